//! `fbound solve --checkpoint`.

use std::fs::File;

use crate::{Ended, HARDEST, KORF_2, KORF_12, MANHATTAN, Saved, common, sealed};

const SMALL_UNITS: [&str; 2] = ["--unit-nodes", "2000"];
/// Written by release 0.1.0, which was stopped in the middle of its second board.
const STORED: &str = include_str!("../fixtures/checkpoint-1.txt");

#[track_caller]
fn assert_refused(saved: &Saved, arguments: &[&[&str]], words: &str) {
    let before = std::fs::read(&saved.path).unwrap();
    saved.solve(arguments).refuses(2, words);
    assert_eq!(std::fs::read(&saved.path).unwrap(), before);
}

#[test]
fn a_finished_run_is_printed_again_without_a_search() {
    let (saved, boards) = (Saved::new(), [HARDEST, "1 2/3 0", "2 1 3/4 5 6/7 8 0", "1 2/0 3"]);
    let first = saved.solve(&[&boards]);
    let lengths = first.records.iter().map(|record| record["length"].as_u64());
    assert_eq!((first.code, lengths.collect()), (Some(1), vec![Some(31), Some(0), None, Some(1)]));
    let text = saved.text();

    let again = saved.solve(&[&boards, &["--node-limit", "0"]]);
    assert_eq!((again.code, &again.records), (Some(1), &first.records));
    assert!(again.err.contains("with 3 boards solved"), "{again:?}");
    assert_eq!(saved.text(), text);
}

#[test]
fn runs_that_are_each_too_short_add_up_whatever_their_threads() {
    for (heuristic, limit) in [("manhattan", "500000"), ("pdb:6-6-3", "5000"), ("auto", "45000")] {
        let options = ["--goal", "first", "--heuristic", heuristic, "--node-limit", limit];
        let (saved, mut threads) = (Saved::new(), ["1", "3", "2"].into_iter().cycle().take(60));
        let (mut bound, mut runs) = (0, 0);
        let last = loop {
            let threads = ["--threads", threads.next().expect("it never ends")];
            let ended = saved.solve(&[&[KORF_2.0], &options, &threads, &SMALL_UNITS]);
            if ended.code != Some(3) {
                break ended;
            }
            assert!((bound..=KORF_2.1).contains(&ended.count("lower_bound")), "{ended:?}");
            assert!(ended.records[0]["moves"].is_null(), "{ended:?}");
            (bound, runs) = (ended.count("lower_bound"), runs + 1);
        };
        assert_eq!(last.lengths(), [KORF_2.1]);
        // How soon `auto` moves to tables depends on the cache.
        assert!(runs > usize::from(heuristic != "auto"), "{heuristic}");
    }
}

#[test]
fn a_checkpoint_of_the_first_release_resumes() {
    let arguments: [&[&str]; 2] = [&[KORF_12.0, KORF_2.0], &MANHATTAN];
    let ended = Saved::holding(STORED).solve(&arguments);
    assert_eq!(ended.lengths(), [KORF_12.1, KORF_2.1]);

    // Its units are taken up, and not only its bound.
    let saved = Saved::holding(STORED);
    let before = saved.last_record();
    saved.solve(&[arguments[0], arguments[1], &["--node-limit", "1"]]);
    let iteration_nodes = |record: &[String]| record[11].parse::<u64>().unwrap();
    assert!(iteration_nodes(&saved.last_record()) > iteration_nodes(&before));
}

#[test]
fn units_of_another_pruning_are_searched_again_but_the_bound_is_kept() {
    // With no unit left, the iteration for 55 would count as done, and the solution be missed.
    let record = format!("1\t{}\t55\t-\tmanhattan\t9\t9\t9\t99-0123\t9\t9\t9\t", KORF_2.0);
    let text = format!("fbound checkpoint 1\n{}{}", sealed("first\tmanhattan"), sealed(&record));
    let stopped = Saved::holding(&text).solve(&[&[KORF_2.0, "--node-limit", "1"], &MANHATTAN]);
    assert_eq!(stopped.count("lower_bound"), 55);
    assert_eq!(Saved::holding(&text).solve(&[&[KORF_2.0], &MANHATTAN]).lengths(), [KORF_2.1]);
}

#[test]
fn a_backward_iteration_resumes_backward_and_its_solution_starts_at_the_board() {
    let lines = Vec::from_iter(STORED.lines());
    let whole_iteration = lines[5].split_once('\t').unwrap().1.replacen('2', "1", 1);
    let record = whole_iteration.replace("503ec9\t", "503ec9 backward\t");
    let saved = Saved::holding(format!("{}\n{}\n{}", lines[0], lines[1], sealed(&record)));
    let arguments: [&[&str]; 3] = [&[KORF_2.0], &MANHATTAN, &SMALL_UNITS];

    saved.solve(&[&arguments.concat(), &["--node-limit", "200000"]]);
    let record = saved.last_record();
    assert!(record[8].ends_with(" backward"), "{record:?}");
    // The goal's blank is in the top left corner.
    let prefixes =
        Vec::from_iter(record[12].split(' ').filter(|word| word.starts_with(char::is_uppercase)));
    assert!(prefixes.len() > 1 && prefixes.iter().all(|prefix| prefix.starts_with(['D', 'R'])));

    let ended = saved.solve(&arguments);
    assert_eq!(ended.lengths(), [KORF_2.1]);
    let (board, moves) = (KORF_2.0.parse().unwrap(), ended.records[0]["moves"].as_str().unwrap());
    assert_eq!(common::replay(&common::numbers(&board), 4, moves), Some(Vec::from_iter(0..16)));
}

#[test]
#[ignore = "needs big tables"]
fn planned_iterations_add_up_over_runs_that_are_each_too_short() {
    // A seeded board that is 8 times cheaper from the goal's end.
    const BOARD: &str = "1 6 4 16 0/9 10 2 23 21/14 17 3 24 12/13 18 7 8 22/15 11 19 5 20";
    let (saved, mut was_backward) = (Saved::new(), false);
    let ended = loop {
        let ended =
            saved.solve(&[&[BOARD, "--goal=first", "--heuristic=pdb:pool", "--node-limit=5e7"]]);
        was_backward |= saved.text().contains(" backward\t");
        if ended.code != Some(3) {
            break ended;
        }
    };
    assert_eq!((ended.lengths(), was_backward), (vec![92], true));
}

#[test]
fn a_file_that_is_cut_off_anywhere_resumes() {
    let arguments: [&[&str]; 2] = [&[HARDEST, "--heuristic", "manhattan"], &["--unit-nodes", "99"]];
    let whole = Saved::new();
    whole.solve(&arguments).lengths();
    let text = whole.text();
    for end in (0..text.len()).step_by(text.len() / 40).chain([5, 20, 30, text.len() - 1]) {
        let saved = Saved::holding(&text[..end]);
        assert_eq!(saved.solve(&arguments).lengths(), [31], "cut at {end}");
        let again = saved.solve(&arguments);
        assert!(
            again.err.contains("1 board solved") && !again.err.contains("damaged"),
            "{again:?}"
        );
    }
}

#[test]
fn a_damaged_line_is_passed_over_and_its_work_done_again() {
    let saved = Saved::new();
    saved.solve(&[&[HARDEST]]).lengths();
    let ended = Saved::holding(saved.text().replace("\t31\t", "\t29\t")).solve(&[&[HARDEST]]);
    assert_eq!(ended.lengths(), [31]);
    assert!(ended.err.contains("1 damaged line"), "{ended:?}");
}

#[test]
fn another_input_goal_or_heuristic_is_refused_and_the_file_left_alone() {
    // Even its torn end stays.
    let saved = Saved::holding(format!("{STORED}0123"));
    let boards = [KORF_12.0, KORF_2.0];
    assert_refused(&saved, &[&[KORF_2.0, KORF_12.0], &MANHATTAN], "whose board 1 is 14 1 9 6/");
    assert_refused(&saved, &[&[KORF_12.0, HARDEST], &MANHATTAN], "whose board 2 is 13 5 4 10/");
    assert_refused(&saved, &[&[KORF_12.0], &MANHATTAN], "another input");
    let setup = "made with --goal 'first' --heuristic 'manhattan'";
    assert_refused(&saved, &[&boards, &["--heuristic", "manhattan"]], setup);
    assert_refused(&saved, &[&boards, &["--goal", "first"]], setup);
}

#[test]
fn boards_may_be_added_to_the_end_of_the_input() {
    let saved = Saved::new();
    saved.solve(&[&[HARDEST]]).lengths();
    assert_eq!(saved.solve(&[&[HARDEST, "1 2/0 3"]]).lengths(), [31, 1]);
}

#[test]
fn a_file_that_is_no_checkpoint_is_refused_and_left_alone() {
    let cases: [(&[u8], &str); 5] = [
        (b"8 6 7/2 5 4/3 0 1\n", "not an fbound checkpoint"),
        (b"\n", "not an fbound checkpoint"),
        (&[0xff; 5000], "not an fbound checkpoint"),
        (b"fbound checkpoint 2\nwho knows\n", "format version, 2,"),
        (b"fbound checkpoint 1\n0\tlast\tauto\n", "line 2 cannot be read"),
    ];
    for (bytes, words) in cases {
        assert_refused(&Saved::holding(bytes), &[&[HARDEST]], words);
    }
    let folder = Saved::new();
    std::fs::create_dir(&folder.path).unwrap();
    folder.solve(&[&[HARDEST]]).refuses(2, "not an fbound checkpoint");
    let nowhere = Saved { path: folder.path.join("no/such"), ..folder };
    nowhere.solve(&[&[HARDEST]]).refuses(4, "checkpoint ");
}

#[test]
fn recorded_moves_are_replayed_before_they_are_trusted() {
    let holding = |moves: &str| {
        let record = sealed(&format!("1\t1 2 3/0 4 6/7 5 8\t3\t{moves}\tzero\t9\t9\t9"));
        Saved::holding(format!("fbound checkpoint 1\n{}{record}", sealed("last\tauto")))
    };
    assert_eq!(holding("RDR").solve(&[&["123046758"]]).count("generated"), 9);
    assert_refused(&holding("DRR"), &[&["123046758"]], "does not fit that board");
    assert_refused(&holding("LLL"), &[&["123046758"]], "does not fit that board");
}

#[test]
fn a_checkpoint_in_use_is_refused() {
    let saved = Saved::holding(STORED);
    let file = File::open(&saved.path).unwrap();
    file.lock().unwrap();
    saved.solve(&[&[KORF_12.0, KORF_2.0], &MANHATTAN]).refuses(2, "another process is using it");
}

#[test]
fn what_a_checkpoint_cannot_honour_is_refused_before_the_file_is_made() {
    let saved = Saved::new();
    let options = "--approximate|--metric multi|--weight 2|--hint|--all|--canonical|--trace|\
        --textbook|--algorithm astar|--algorithm bfs|--heuristic max(zero,exec:cat)";
    for option in options.split('|') {
        let ended = saved.solve(&[&[HARDEST], &Vec::from_iter(option.split(' '))]);
        ended.refuses(2, "--checkpoint cannot be used with");
    }
    assert!(!saved.path.exists());
}

#[test]
fn outdated_lines_do_not_pile_up() {
    let saved = Saved::new();
    saved.solve(&[&[HARDEST]]).lengths();
    let text = saved.text();
    let (header, lines) = text.split_at(text.match_indices('\n').nth(1).unwrap().0 + 1);
    let saved = Saved::holding(header.to_owned() + &lines.repeat(20_000));
    let boards = [HARDEST, "1 2/0 3"];
    let first = saved.solve(&[&boards]);
    assert!(saved.text().len() < 1000);
    assert_eq!(std::fs::read_dir(&saved.folder).unwrap().count(), 1);
    assert_eq!(saved.solve(&[&boards, &["--node-limit", "0"]]).records, first.records);
}

#[test]
fn an_easy_5x5_board_builds_no_table() {
    let saved = Saved::new();
    let mut command =
        saved.command(&[&["1 2 3 4 5/6 7 8 9 10/11 0 12 13 15/16 17 18 14 19/21 22 23 24 20"]]);
    let output = command.env("FBOUND_CACHE_DIR", saved.folder.path().join("cache")).output();
    assert_eq!(Ended::from(output.unwrap()).lengths(), [5]);
    assert!(!saved.folder.path().join("cache").exists());
}

#[test]
#[ignore = "needs the public data"]
fn korfs_boards_have_their_published_lengths_in_small_units() {
    let rows = common::shared_rows("data/korf100.tsv");
    let boards = Vec::from_iter(rows.iter().map(|row| row[1].as_str()));
    let options = ["--goal", "first", "--heuristic", "pdb:6-6-3", "--unit-nodes", "500"];
    let expected = Vec::from_iter(rows.iter().map(|row| row[2].parse::<u64>().unwrap()));
    assert_eq!(Saved::new().solve(&[&boards, &options]).lengths(), expected);
}

/// So many that the file is written anew several times, and that the input goes to a temporary file.
#[test]
fn a_long_batch_resumes_whole_and_names_its_boards_places() {
    let (saved, all) = (Saved::new(), common::arrangements(common::shape(2, 3)));
    let distances = common::distances(&"1 2 3/4 5 0".parse().unwrap());
    let distance = |board| distances.get(&common::numbers(board)).map(|&length| length as u64);
    let (solvable, unsolvable): (Vec<_>, Vec<_>) =
        all.iter().partition(|board| distance(board).is_some());
    let boards = Vec::from_iter(solvable.into_iter().cycle().take(30_000).chain([unsolvable[0]]));
    let input = saved.folder.path().join("boards.txt");
    std::fs::write(&input, String::from_iter(boards.iter().map(|board| format!("{board}\n"))))
        .unwrap();
    let [first, again] = [(); 2].map(|()| saved.solve(&[&[input.to_str().unwrap()]]));
    let lengths = first.records.iter().map(|record| record["length"].as_u64());
    assert!(lengths.eq(boards.into_iter().map(distance)));
    assert!(again.records == first.records);
    assert!(again.err.contains("with 30,000 boards solved"), "{}", again.err);
    assert!(again.err.contains("boards.txt: line 30001: unsolvable"), "{}", again.err);
}
