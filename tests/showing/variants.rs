//! Partial goals, named tiles and tile costs on the command line.

use serde_json::{Value, json};

use crate::{EASY, HARDEST, feed, run};

const PICTURE: &str = "--goal=1 2 _/4 5 6/7 8 9";
const NEAR_PICTURE: &str = "1 2 6/4 5 9/7 _ 8";

fn record(arguments: &[&str]) -> Value {
    let run = run(&[arguments, &["--format=json"]].concat());
    run.out.parse().unwrap_or_else(|_| panic!("{run:?}"))
}

#[test]
fn named_goals_are_the_grids_that_they_stand_for() {
    for (name, grid) in
        [("rows:1", "1 2 3/* * */* * *"), ("fringe", "1 2 3/4 * */7 * *"), ("rows:3", "123456780")]
    {
        let count = |goal| run(&["solve", HARDEST, "--goal", goal, "--format=count"]).out;
        assert_eq!(count(name), count(grid));
    }
    run(&["solve", "123456870", "--goal=rows:2"])
        .says(0, "Goal:  1 2 3/4 5 6/* * * (rows:2)\n0 moves");
    run(&["solve", EASY, "--goal=rows:4"]).refuses(2, "has only 3");
}

#[test]
fn tiles_keep_their_names_wherever_they_are_shown() {
    let solved = record(&["solve", NEAR_PICTURE, PICTURE, "--notation=numbers", "--cost=heavy"]);
    assert_eq!(solved["board"], json!([1, 2, 6, 4, 5, 9, 7, 0, 8]));
    assert_eq!((&solved["moves"], &solved["cost"]), (&json!("8 9 6"), &json!(23)));
    run(&["verify", NEAR_PICTURE, PICTURE, "--moves=8 9 6", "--show"])
        .says(0, "Move 2: 9\n 1  2  6\n 4  5  _\n 7  8 [9]");
    run(&["explain", NEAR_PICTURE, PICTURE, "--heuristic=pdb:1,2,4/6,8,9"])
        .says(0, "3  group B: tiles 6, 8 and 9");
    run(&["solve", NEAR_PICTURE, PICTURE, "--algorithm=astar", "--trace"])
        .says(0, "  1 2 6/4 5 0/7 8 9\n");
    run(&["solve", NEAR_PICTURE, PICTURE, "--metric=multi", "--format=moves"]).prints(0, "RU2\n");
    run(&["solve", NEAR_PICTURE, PICTURE, "--approximate", "--format=count"]).prints(0, "3\n");
    run(&["scramble", PICTURE, "--depth=1", "--seed=1"]).says(0, "/7 8 9\n");
    assert_eq!(
        record(&["solve", "RRG/G_B", "--goal=RRG/GB_"])["board"],
        json!(["R", "R", "G", "G", 0, "B"])
    );

    let folder = tempfile::tempdir().unwrap();
    let [picture, checkpoint] =
        ["a.svg", "checkpoint"].map(|name| folder.path().join(name).display().to_string());
    run(&["solve", "RRG/G_B", "--goal=RRG/GB_", "--svg", &picture]).says(0, "1 move");
    assert_eq!(std::fs::read_to_string(picture).unwrap().matches(">R</text>").count(), 2);
    for _ in 0..2 {
        run(&["solve", NEAR_PICTURE, PICTURE, "--checkpoint", &checkpoint])
            .says(0, "Board: 1 2 6/4 5 9/7 0 8");
    }
}

#[test]
fn free_tiles_cost_by_the_names_that_each_board_gives_them() {
    let boards = "1 2 6/4 5 9/7 _ 8\n1 2 3/4 5 6/7 _ 8\n1 2 40/4 5 9/7 _ 8\n";
    let table =
        feed(&["solve", "--goal=1 2 _/* * */* * *", "--cost=heavy", "--format=json"], boards).out;
    let costs = table.lines().map(|line| line.parse::<Value>().unwrap()["cost"].clone());
    assert_eq!(Vec::from_iter(costs), [20, 14, 54]);
    assert_eq!(record(&["solve", "GR/R0", "--goal=R R/* *", "--cost=heavy"])["cost"], 3 * 18 + 7);
}

#[test]
fn small_variants_have_boards_of_every_depth_that_there_is() {
    let boards = run(&["scramble", "--goal=RRG/GB_", "--depth=0..3", "--seed=1"]).out;
    feed(&["solve", "--goal=RRG/GB_", "--format=count"], boards).prints(0, "0\n1\n2\n3\n");
    run(&["scramble", "--goal=11/1_", "--depth=3"]).refuses(2, "the farthest are 2");
}

#[test]
fn identical_tiles_are_never_guessed_between() {
    let verify = |moves| run(&["verify", "1 2 1/2 0 2", "--goal=1 0 1/2 2 2", "--moves", moves]);
    verify("slide 2 down").says(0, "Correct");
    verify("1 2 1/2 0 2\n1 0 1/2 2 2").says(0, "Correct");
    verify("2").refuses(2, "two tiles named 2 could slide");
    run(&["verify", "AB/_D", "--goal=AB/D_", "--moves=D left"]).refuses(2, "a tile or a direction");
}

#[test]
fn records_gain_the_cost_and_its_bound_only_under_the_option() {
    assert!(record(&["solve", EASY, "--goal=fringe"]).get("cost").is_none());
    for (costs, cost) in [
        ("unit", json!(3)),
        ("heavy", json!(17)),
        ("inverse", json!(0.575)),
        ("1,1,1,2,3,1,1,4", json!(9)),
    ] {
        for command in ["solve", "compare"] {
            let found = record(&[command, EASY, "--cost", costs, "--heuristic=manhattan"]);
            assert_eq!(
                [&found["cost"], &found["cost_bound"], &found["length"]],
                [&cost, &cost, &json!(3)]
            );
        }
        assert_eq!(record(&["explain", EASY, "--cost", costs])["estimate"], cost);
        let found = record(&["verify", EASY, "--cost", costs, "--moves=RUDDR"]);
        assert_eq!((&found["optimal_cost"], &found["optimal"]), (&cost, &json!(false)));
    }
    let table = feed(
        &["solve", "--cost=heavy", "--hint", "--format=csv"],
        "name,board\na,123046758\nb,213456780\n",
    )
    .out;
    let ends = ["seconds,hints,cost,cost_bound,name", ",R,17,17,a", ",,,,b"];
    assert!(
        table.lines().zip(ends).filter(|(line, end)| line.ends_with(end)).count() == 3,
        "{table}"
    );
    run(&["solve", EASY, "--cost=heavy", "--hint", "--format=moves"]).prints(0, "17 R\n");

    let optimum = record(&["solve", HARDEST, "--cost=heavy"])["cost"].as_u64().unwrap();
    for less in ["--node-limit=100", "--weight=3"] {
        let found = record(&["solve", HARDEST, "--cost=heavy", less]);
        assert!(
            found["optimal"] == false && found["cost_bound"].as_u64().unwrap() <= optimum,
            "{found}"
        );
    }
}

#[test]
fn what_cannot_serve_a_variant_says_so_by_name() {
    for (variant, name) in [("--goal=rows:1", "--goal"), ("--cost=heavy", "--cost")] {
        for option in ["--approximate", "--metric=multi", "--checkpoint=never-written"] {
            let refusal = run(&["solve", EASY, variant, option]);
            refusal.refuses(2, option.split('=').next().unwrap());
            refusal.refuses(2, name);
        }
        for heuristic in
            ["linear-conflict", "walking-distance", "pdb:6-6-3", "max(manhattan,pdb)", "exec:cat"]
        {
            run(&["solve", EASY, variant, "--heuristic", heuristic])
                .refuses(2, &format!("cannot use {heuristic}"));
        }
        run(&["forecast", EASY, variant]).refuses(2, "forecast cannot be used with");
    }
    run(&["census", "--size=2x3", "--goal=fringe"]).refuses(2, "census");
    run(&["solve", EASY, "--cost=heavy", "--algorithm=bfs"]).refuses(2, "--algorithm bfs cannot");
    run(&["solve", EASY, "--cost=1,2,3"]).refuses(2, "3 costs, and the board has 8 tiles");
    run(&["solve", EASY, "--cost=0,1,1,1,1,1,1,1"]).refuses(2, "from 1 to");
    run(&["solve", "1 2/1 0", "--goal=1 1/2 0", "--cost=1,2,3"]).refuses(2, "must cost the same");
    run(&["verify", EASY, "--moves=R", "--cost=heavy", "--metric=multi"]).refuses(2, "--cost");
}

#[test]
fn the_two_tiles_that_an_unsolvable_board_is_told_to_swap_make_it_solvable() {
    run(&["solve", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"]).says(
        1,
        "no amount of sliding will do it. To mend it, take out tiles 15 and 14 and swap them.",
    );
    for (board, goal) in [
        ("8 6 7/2 5 4/1 0 3", "last"),
        ("2 0 1/3 4 5", "first"),
        ("9 4/0 7", "4 9/7 0"),
        ("2 1/0 3", "1 2/* *"),
    ] {
        let out = run(&["solve", board, "--goal", goal]).says(1, "take out tiles ").out.clone();
        let words = Vec::from_iter(out.split_once("take out tiles ").unwrap().1.split(' '));
        let swapped =
            board.replace(words[0], "t").replace(words[2], words[0]).replace('t', words[2]);
        run(&["solve", &swapped, "--goal", goal]).says(0, "move");
    }
    run(&["solve", "2 3 1 0", "--size=1x4"]).says(1, "no single swap is enough");
    run(&["solve", "1 2 1 0", "--size=1x4", "--goal=1 1 2 0"])
        .says(1, "tiles 2 and 1 (row 1, column 3)");
}

#[test]
fn a_variants_table_is_stored_once_and_under_a_name_that_lasts() {
    let folder = tempfile::tempdir().unwrap();
    let cache = format!("--cache-dir={}", folder.path().display());
    run(&["tables", "build", "--size=3x3", "--goal=rows:2", &cache]).says(0, "is ready");
    run(&["tables", "list", &cache])
        .says(0, "variant-3x3-6tiles-b0ab2131a328d95060394700a8c371c3\n");
    let file = folder.path().join("variant-3x3-6tiles-b0ab2131a328d95060394700a8c371c3.fbt");
    // Other entries under the same name would misread the tables that users have stored.
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&std::fs::read(file).unwrap()), 0xe38efbbb03da53ab);
    let again =
        run(&["solve", HARDEST, "--goal=rows:2", "--heuristic=pdb", "--format=count", &cache]);
    assert_eq!((&again.out[..], &again.err[..]), ("29\n", ""));
    run(&["tables", "remove", "--size=3x3", &cache]).says(0, "Removed 1 table");
}
