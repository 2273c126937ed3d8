//! `verify --review`, the pictures of someone's own solution, and moves in words.

use serde_json::{Value, json};

use crate::{EASY, HARDEST, feed, run};

fn review(arguments: &[&str]) -> Value {
    run(&[&["verify", "--review", "--format=json"], arguments].concat()).out.parse().unwrap()
}

#[test]
fn a_review_names_each_wasted_move_and_the_best_one() {
    run(&["verify", EASY, "--moves=RUDDR", "--review"])
        .says(0, "1 move led away from the goal:\n  Move 2 (U): best was D. Moves to go: 2 before it, 3 after.");
    run(&["verify", EASY, "--moves=RDR", "--review"]).says(0, "No move led away");
    run(&["verify", EASY, "--moves=RDRU", "--review"]).says(1, "Move 4 (U): it was solved already");
    run(&["verify", EASY, "--moves=RUU", "--review"]).says(1, "Move 2 (U): best was D");
    run(&["verify", EASY, "--moves=4 2 2 5 8", "--review", "--cost=heavy", "--notation=words"])
        .says(0, "Move 2 (slide 2 down): best was slide 5 up. Cost to go: 13 before it, 15 after.");
    let found = review(&["123045786", "--moves=R U D R D", "--metric=multi"]);
    assert_eq!(
        found["review"][0],
        json!({"move": 1, "played": "R", "best": "R2", "before": 2, "after": 2})
    );
    assert_eq!(review(&["213456780", "--moves=U"])["review"], Value::Null);
}

#[test]
fn a_review_that_a_limit_stops_says_which_moves_it_left_out() {
    let moves = run(&["solve", HARDEST, "--format=moves"]).out + "UD";
    let found = review(&[HARDEST, "--moves", &moves, "--node-limit=300"]);
    assert!((1..31).contains(&found["unreviewed"].as_u64().unwrap()), "{found}");
    assert_eq!(found["review"][0]["move"], 32);
    run(&["verify", HARDEST, "--moves", &moves, "--review", "--node-limit=300"])
        .says(0, "are not reviewed");
}

#[test]
fn the_users_own_moves_are_shown_and_drawn_even_if_they_fail() {
    let shown = |command: &[&str]| run(command).out.split_once("Start").unwrap().1.to_owned();
    assert_eq!(
        shown(&["verify", EASY, "--moves=RDR", "--show"]),
        shown(&["solve", EASY, "--show"])
    );
    run(&["verify", EASY, "--moves=RUU", "--show"]).says(1, "Move 2: U\n 1  _  3\n 4 [2] 6\n");
    run(&["verify", EASY, "--moves=R", "--show", "--format=json"]).refuses(2, "--format text");
    run(&["verify", EASY, "--moves=R", "--play"]).refuses(2, "needs a terminal");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.svg");
    for (moves, code, title) in
        [("--moves=RUDDR", 0, ", solved in 5 moves"), ("--moves=RU", 1, "not solved after 2")]
    {
        assert_eq!(run(&["verify", EASY, moves, "--svg", path.to_str().unwrap()]).code, code);
        let picture = std::fs::read_to_string(&path).unwrap();
        assert!(picture.contains(title) && roxmltree::Document::parse(&picture).is_ok());
    }
}

#[test]
fn words_say_what_the_finger_does_and_are_read_back() {
    let words = "slide 4 left, slide 5 up, slide 8 left";
    run(&["solve", EASY, "--notation=words", "--format=moves"]).prints(0, &format!("{words}\n"));
    run(&["solve", "123045786", "--notation=words", "--format=moves", "--metric=multi"])
        .prints(0, "slide 5 left, slide 6 up\n");
    run(&["verify", EASY, "--moves", words]).says(0, "That is optimal");
    run(&["verify", EASY, "--moves=1. Slide tile 4 to the left. 2. Slide 5 up, then slide 8 left"])
        .says(0, "Correct");
    let printed = run(&["solve", HARDEST, "--notation=words", "--cost=inverse"]).out;
    feed(&["verify", HARDEST, "--moves-file=-", "--cost=inverse"], printed)
        .says(0, "which is optimal");

    run(&["verify", EASY, "--moves=slide 4 right"])
        .says(1, "(slide 4 right) is illegal: that tile cannot");
    run(&["verify", EASY, "--moves=slide 9 left"]).says(1, "no such tile");
    run(&["verify", EASY, "--moves=slide 4 left, slide up"]).refuses(2, "at move 2");
}
