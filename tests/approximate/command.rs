//! `fbound solve --approximate`.

use serde_json::Value;

use crate::{common, last, random};

fn solve(board: &str, options: &str) -> Value {
    let mut command = common::fbound();
    command.args(["solve", "--approximate", "--format=json", board]).args(options.split(' '));
    serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap()
}

#[test]
fn a_big_board_gets_moves_beside_a_lower_bound() {
    let goal = last(8, 8);
    let board = random(&goal, 0);
    let answer = solve(&board.to_string(), "--node-limit=200000");
    let end = common::replay(&common::numbers(&board), 8, answer["moves"].as_str().unwrap());
    assert_eq!(end, Some(common::numbers(&goal)));
    assert_eq!((&answer["optimal"], &answer["algorithm"]), (&false.into(), &"beam".into()));
    assert!(answer["lower_bound"].as_u64().unwrap() < answer["length"].as_u64().unwrap());
}

#[test]
fn a_small_board_is_solved_optimally_whatever_the_time_limit() {
    let answer = solve("8 6 7/2 5 4/3 0 1", "--time-limit=10h");
    assert_eq!((&answer["length"], &answer["optimal"]), (&31.into(), &true.into()));
}
