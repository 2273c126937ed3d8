use serde_json::Value;

use crate::{common, run};

fn field(objects: &[Value], name: &str) -> Vec<u64> {
    objects.iter().map(|object| object[name].as_u64().unwrap()).collect()
}

fn mean(objects: &[Value], name: &str) -> f64 {
    field(objects, name).iter().sum::<u64>() as f64 / objects.len() as f64
}

/// The cells of the table's row that starts with `first`.
fn row(text: &str, first: &str) -> Vec<String> {
    let line = text.lines().find(|line| line.starts_with(&format!("{first}  "))).unwrap();
    line.split("  ")
        .filter(|cell| !cell.is_empty())
        .map(|cell| cell.trim().replace(',', ""))
        .collect()
}

#[test]
fn with_no_arguments_it_compares_the_usual_heuristics_on_3x3() {
    let output = run("compare", &[]).exits(0).prints("100 random boards of 3x3");
    for heuristic in ["misplaced", "manhattan", "linear-conflict", "walking-distance", "pdb"] {
        assert_eq!(row(&output.out, heuristic)[1], "100/100");
    }
    assert!(output.out.trim_end().ends_with("times as long"));
}

#[test]
fn every_pairing_runs_on_the_boards_that_scramble_makes() {
    let boards = "--size 2x4 --depth 10..11 --count 2 --seed 9";
    let contenders = "--algorithm astar --algorithm bfs --algorithm idastar --heuristic manhattan --heuristic pdb";
    let objects =
        run(&format!("compare {boards} {contenders} --format json"), &[]).exits(0).objects();
    let names = ["astar manhattan", "astar pdb", "bfs", "idastar manhattan", "idastar pdb"];
    let scrambles = run(&format!("scramble {boards}"), &[]).out;
    assert_eq!(objects.len(), 4 * names.len());
    for (runs, name) in objects.chunks(4).zip(names) {
        assert_eq!(field(runs, "length"), [10, 10, 11, 11]);
        for (object, board) in runs.iter().zip(scrambles.lines()) {
            assert_eq!(object["name"], name);
            assert_eq!(object["board"], Value::from(common::numbers(&board.parse().unwrap())));
        }
    }
}

#[test]
fn boards_come_from_a_pipe_too_and_in_any_size() {
    let mut command = common::fbound();
    let command =
        command.args(["compare", "--heuristic", "manhattan"]).write_stdin("867254301\n1 2/0 3\n");
    let text = String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap();
    assert_eq!(row(&text, "manhattan")[1..4], ["2/2", "16.00", "11.00"]);
}

/// Each pair has equal values, but `solve` would search the two in different ways.
#[test]
fn equal_estimates_give_equal_counts_whatever_the_threads() {
    let pairs = [
        ("3x3", "manhattan", "pdb:1/2/3/4/5/6/7/8"),
        ("3x3", "auto", "pdb:1,2,3,4,5,6,7,8"),
        ("3x4", "manhattan", "max(zero,manhattan)"),
    ];
    for (size, first, second) in pairs {
        let words = format!(
            "compare --size {size} --count 4 --format json --heuristic {first} --heuristic {second}"
        );
        let [one, four] =
            ["1", "4"].map(|threads| run(&words, &["--threads", threads]).exits(0).objects());
        for count in ["generated", "expanded"] {
            assert_eq!(field(&one[..4], count), field(&one[4..], count), "{second}");
            assert_eq!(field(&one, count), field(&four, count));
        }
    }
}

#[test]
fn astar_breaks_ties_alike_whatever_the_size_of_its_nodes() {
    let words = "compare --count 20 --format json --algorithm astar --heuristic manhattan \
                 --heuristic max(manhattan) --open-list";
    for list in ["buckets", "heap"] {
        let objects = run(words, &[list]).exits(0).objects();
        assert_eq!(
            field(&objects[..20], "generated"),
            field(&objects[20..], "generated"),
            "{list}"
        );
    }
}

#[test]
fn the_table_holds_the_means_and_ratios_use_only_boards_that_both_solved() {
    let words = "compare --count 30 --node-limit 20000 --heuristic misplaced --heuristic manhattan";
    let objects = run(words, &["--format", "json"]).exits(0).objects();
    let (weak, strong) = objects.split_at(30);
    let both = weak
        .iter()
        .cloned()
        .zip(strong.iter().cloned())
        .filter(|(weak, _)| weak["status"] == "solved");
    let (weak_solved, strong_solved): (Vec<_>, Vec<_>) = both.unzip();
    let solved = weak_solved.len();
    assert!((2..29).contains(&solved));

    let ratio = mean(&weak_solved, "generated") / mean(&strong_solved, "generated");
    let output = run(words, &[]).exits(0).prints("limited to 20,000 nodes").prints("both solved");
    let output = output
        .prints(&format!("misplaced generates {ratio:.1} times"))
        .prints(&format!("on the {solved} boards"));
    let expected = [
        format!("{solved}/30"),
        format!("{:.2}", mean(&weak_solved, "length")),
        format!("{:.2}", mean(weak, "estimate")),
        format!("≥{}", mean(weak, "expanded").round()),
        format!("≥{}", mean(weak, "generated").round()),
    ];
    assert_eq!(row(&output.out, "misplaced")[1..6], expected);
}

#[test]
fn big_boards_get_limits_unless_some_are_given() {
    let words = "compare --size 4x4 --depth 8 --count 1 --heuristic manhattan";
    run(words, &[]).exits(0).notes("limited to 20,000,000 nodes").prints("20,000,000 nodes");
    assert!(!run(words, &["--time-limit", "1h"]).exits(0).err.contains("limited"));
}

#[test]
fn by_depth_groups_the_runs_by_length() {
    let words = "compare --depth 12..13 --count 3 --heuristic misplaced";
    let runs = run(words, &["--format", "json"]).objects();
    let groups = run(words, &["--format", "json", "--by-depth"]).objects();
    assert_eq!((field(&groups, "length"), field(&groups, "boards")), (vec![12, 13], vec![3, 3]));
    let expected = mean(&runs[3..], "generated");
    assert!((groups[1]["generated"].as_f64().unwrap() - expected).abs() < 1e-9);
    let text = run(words, &["--by-depth"]).out;
    assert!(row(&text, "13")[2].starts_with(&format!("{} (1.", expected.round())));
}

#[test]
fn a_name_stays_text_in_every_format() {
    let name = "=A1,\"<b>&|*x*\"\n[y]";
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let print = |format: &str| {
        let words = format!(
            "compare --count 2 --heuristic manhattan --heuristic pdb --format {format} --name"
        );
        run(&words, &[name, "--plot", plot.to_str().unwrap()]).exits(0)
    };
    let shown = name.replace('\n', " ");
    assert_eq!(print("json").objects()[0]["name"], shown);
    for format in ["csv", "csv --by-depth"] {
        let text = print(format).out;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let column = reader.headers().unwrap().iter().position(|name| name == "name").unwrap();
        let records: Vec<_> = reader.records().map(Result::unwrap).collect();
        assert_eq!(records[0][column], format!("'{shown}"));
    }
    print("markdown")
        .prints(r#"| =A1,"&lt;b&gt;&amp;\|\*x\*" \[y\] |"#)
        .prints("- =A1,\"&lt;b&gt;");
    print("latex").prints(r#"=A1,\texttt{"}\textless{}b\textgreater{}\&\textbar{}*x*"#);

    let svg = std::fs::read_to_string(&plot).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> =
        document.descendants().filter_map(|node| Some(node.text()?.trim())).collect();
    for label in
        [&shown, "pdb", "Optimal length (moves)", "Mean nodes generated (log scale)", "100"]
    {
        assert!(texts.contains(&label), "{label} is not among {texts:?}");
    }
}

#[test]
fn the_plot_s_path_is_checked_first_and_left_alone_by_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    assert_eq!(run("compare --plot", &[&path("missing/plot.svg")]).exits(4).out, "");
    run("compare --plot", &[&path("plot.png")]).exits(2).notes(".svg");

    std::fs::write(path("old.svg"), "old").unwrap();
    for name in ["old.svg", "new.svg"] {
        run("compare --heuristic pdb:7-8 --plot", &[&path(name)]).exits(2);
    }
    assert_eq!(std::fs::read_to_string(path("old.svg")).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn unsolvable_boards_count_in_no_mean() {
    let output = run("compare 123456870 867254301 --heuristic manhattan", &[]).exits(1);
    assert_eq!(row(&output.notes("1 unsolvable board").out, "manhattan")[1..3], ["1/1", "31.00"]);
}

#[test]
fn what_cannot_run_is_refused_before_any_search() {
    let cases = [
        ("--heuristic manhattan --heuristic pdb:1,2/2", "tile 2"),
        (
            "--size 4x4 --memory-limit 9M --heuristic manhattan --heuristic pdb:1,2,3,4,5,6,7,9",
            "memory limit",
        ),
        ("--name mine", "more names"),
        ("--algorithm bfs --heuristic manhattan", "uses no --heuristic"),
        ("--algorithm astar --textbook", "IDA*"),
        ("--open-list heap", "for A*"),
        ("--algorithm greedy --weight 2", "--weight is for"),
        ("--depth 2..8:0", "a step is"),
        ("867254301 --count 3", "cannot be used with"),
        ("--count 1000000 --depth 1..2", "at most 1,000,000 boards"),
        ("--depth 30..32", "the farthest are 31"),
    ];
    for (words, expected) in cases {
        assert_eq!(run(&format!("compare {words}"), &[]).exits(2).notes(expected).out, "");
    }
}

#[test]
fn weights_trade_length_for_nodes_and_are_no_disagreement() {
    let command = "compare --algorithm astar --heuristic manhattan --weight 1 --weight 2";
    let objects = run(command, &["--format=json"]).exits(0).objects();
    let (exact, weighted) = objects.split_at(100);
    assert_eq!(
        (&exact[0]["name"], &weighted[0]["name"]),
        (&"manhattan".into(), &"manhattan w=2".into())
    );
    assert!(mean(weighted, "generated") < mean(exact, "generated"));
    assert!(mean(weighted, "length") > mean(exact, "length"));
    let mut lengths = field(exact, "length").into_iter().zip(field(weighted, "length"));
    assert!(lengths.all(|(least, found)| (least..=2 * least).contains(&found)));
}

#[test]
fn inexact_contenders_are_grouped_by_the_optimal_length() {
    let lengths = |words: &str| {
        let groups =
            run(&format!("compare {words} --by-depth --format json"), &[]).exits(0).objects();
        Vec::from_iter(field(&groups, "length").into_iter().zip(field(&groups, "boards")))
    };
    let weighted = "--algorithm astar --heuristic manhattan --weight 3";
    assert_eq!(lengths(&format!("{weighted} --weight 1 --depth 20 --count 6")), [(20, 6); 2]);
    assert_eq!(lengths(&format!("{weighted} --size 4x4 --depth 24 --count 3")), [(24, 3)]);
    assert_eq!(
        lengths("867254301 --algorithm greedy --algorithm dfs --heuristic manhattan"),
        [(31, 1); 2]
    );
    run("compare fe169b4c0a73d852 --algorithm greedy --heuristic manhattan --by-depth", &[])
        .prints("shortest found, and not proven");
}

#[test]
fn by_depth_shows_the_searches_that_were_stopped() {
    let words =
        "compare --depth 4..24:20 --count 3 --node-limit 100 --heuristic manhattan --by-depth";
    let last = row(&run(words, &[]).exits(0).out, "24");
    assert!(last[1] == "3" && last[2].starts_with("≥10") && last[2].ends_with("(0 solved)"));
}

#[test]
fn a_median_is_marked_only_if_a_stopped_search_could_move_it() {
    let words = "compare --count 6 --heuristic manhattan";
    let mut nodes = field(&run(words, &["--format=json"]).objects(), "generated");
    nodes.sort();
    let median = (nodes[2] + nodes[3]).div_ceil(2).to_string();
    let under =
        |limit: u64| row(&run(words, &["--node-limit", &limit.to_string()]).out, "manhattan");
    assert_eq!(under(nodes[3] + 9)[1..7].iter().filter(|cell| cell.starts_with('≥')).count(), 2);
    assert_eq!(under(nodes[3] + 9)[6], median);
    assert!(under(nodes[2] + 9)[6].starts_with('≥'));
}

#[test]
fn text_fits_80_columns_whatever_the_names() {
    let name = "submissions/week-3/".repeat(6);
    let words = "compare --size 4x4 --depth 20..40:20 --count 2 --node-limit 1e5 --by-depth \
                 --algorithm astar --algorithm iddfs --heuristic manhattan --heuristic linear-conflict --name";
    for name in ["short", &name[..40], &name.replace("/", "/ ")] {
        let text = run(words, &[name]).exits(0).out;
        assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    }
}

#[test]
fn latex_is_tables_and_comments() {
    let words =
        "compare --count 2 --by-depth --format latex --heuristic pdb --heuristic zero --name";
    let text =
        run(words, &["[a_b] 50% --x α₂"]).exits(0).prints(r"{}[a\_b] 50\% -{}-x $\alpha$$_2$").out;
    let mut columns = None;
    for line in text.lines().filter(|line| !line.is_empty() && *line != r"\hline") {
        match (line.split_once(r"\begin{tabular}"), columns) {
            (Some((_, kinds)), None) => columns = Some(kinds.len() - 2),
            (_, Some(_)) if line.starts_with(r"\end{tabular}") => columns = None,
            (_, Some(count)) => {
                assert!(line.ends_with(r"\\") && line.split(" & ").count() == count)
            }
            (_, None) => assert!(line.starts_with("% "), "{line}"),
        }
    }
    assert!(columns.is_none() && text.is_ascii());
}

#[test]
fn every_record_has_the_input_s_name_for_its_board() {
    let folder = tempfile::tempdir().unwrap();
    let texts = ["867254301", "easy: 123406758", "7 1 2 3 4 0 6 7 5 8"];
    let files = [0, 1, 2].map(|at| {
        let path = folder.path().join(format!("{at}.txt"));
        std::fs::write(&path, texts[at]).unwrap();
        path.to_str().unwrap().to_owned()
    });
    let words = "compare --heuristic manhattan --heuristic pdb --format csv";
    let text = run(words, &files.each_ref().map(String::as_str)).exits(0).out;
    let ends =
        [format!(",{},,", files[0]), format!(",{},easy,", files[1]), format!(",{},,7", files[2])];
    assert!(text.lines().next().unwrap().ends_with(",file,board_name,id"));
    assert!(text.lines().skip(1).zip(ends.iter().cycle()).all(|(line, end)| line.ends_with(end)));
    assert_eq!(text.lines().count(), 7);
}
