//! `fbound apply`.

use crate::{EASY, feed, run};

#[test]
fn a_scramble_starts_from_the_goal_or_from_a_board() {
    run(&["apply", "--size=3x3", "--moves=LUL"]).prints(0, "1 2 3/0 4 6/7 5 8\n");
    run(&["apply", "--size=3x3", "--moves=R D R", "--notation=tile"])
        .prints(0, "1 2 3/0 4 6/7 5 8\n");
    run(&["apply", "--goal=RRG/GB_", "--moves=slide g down"]).prints(0, "R R _/G B G\n");
    run(&["apply", "--moves", "R", EASY]).prints(0, "1 2 3/4 0 6/7 5 8\n");
    feed(&["apply", "-", "--moves=4 5", "--format=json"], EASY)
        .prints(0, "{\"board\":[1,2,3,4,5,6,7,0,8],\"cols\":3,\"rows\":3}\n");
    run(&["apply", "--size=1x4", "--moves=L"]).prints(0, "1x4\n1 2 0 3\n");
    run(&["apply", "--size=3x3", "--moves=7", "--metric=multi"]).prints(0, "1 2 3/4 5 6/0 7 8\n");
}

#[test]
fn a_solution_in_any_notation_gives_back_its_board() {
    for board in run(&["scramble", "--size=2x4", "--count=3", "--seed=1"]).out.lines() {
        for notation in ["blank", "tile", "numbers", "words"] {
            let moves = run(&["solve", board, "--format=moves", "--notation", notation]).out;
            run(&["apply", "--size=2x4", "--reverse", "--notation", notation, "--moves", &moves])
                .prints(0, &format!("{board}\n"));
        }
    }
    run(&["apply", "--size=3x3", "--moves=458", "--reverse"]).prints(0, "1 2 3/0 4 6/7 5 8\n");
}

#[test]
fn moves_that_cannot_be_played_are_refused() {
    let apply = |more: &[&str]| run(&[&["apply", "--size=3x3"], more].concat());
    apply(&["--moves=RDR"]).refuses(2, "legal with --reverse, or with --notation tile");
    apply(&["--moves=UUU"]).refuses(2, "move 3 (U) is illegal");
    apply(&["--moves=RRRD", "--reverse"]).refuses(2, "move 1 cannot be undone");
    apply(&["--moves=8", "--reverse", "--metric=multi"]).refuses(2, "multi-tile");
    run(&["apply", "--moves=U"]).refuses(2, "give --size");
    feed(&["apply", "--size=2x2", "--moves=U"], EASY).says(0, "1 0/3 2");
}
