//! `Solver::explain` and `fbound explain`.

use fbound::analysis::Comparison;
use fbound::heuristics::{Explanation, HeuristicSpec};
use fbound::puzzle::{Board, Metric, Scrambler, Tile};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Solver};

use crate::{goals, options};

fn solver(goal: &Board, heuristic: &str) -> Solver {
    Solver::new(options(goal).heuristic(heuristic.parse().unwrap()).algorithm(Algorithm::AStar))
}

fn assert_adds_up(explanation: &Explanation) {
    assert_eq!(explanation.parts.iter().map(|part| part.value).sum::<u32>(), explanation.estimate);
    let greatest = explanation.alternatives.iter().map(|one| one.estimate).max();
    assert!(greatest.is_none_or(|greatest| greatest == explanation.estimate));
    explanation.alternatives.iter().for_each(assert_adds_up);
}

#[test]
fn the_parts_add_up_to_what_a_search_starts_from() {
    let more = ["max(zero,max(walking-distance,pdb:1,2/3),linear-conflict)".parse().unwrap()];
    let heuristics =
        Vec::from_iter(HeuristicSpec::named().map(|(_, spec)| spec).skip(1).chain(more));
    let mut explained = 0;
    for goal in [goals(3, 3), goals(2, 4), goals(1, 5)].concat() {
        let mut scrambler = Scrambler::new(6);
        let boards = Vec::from_iter((0..20).map(|_| scrambler.uniform(&goal)));
        for heuristic in &heuristics {
            let idle = options(&goal).heuristic(heuristic.clone()).limits(Limits::new().nodes(1));
            let Ok(mut comparison) = Comparison::new(&boards, [idle.clone()]) else { continue };
            comparison.run(|_, _, _| ()).unwrap();
            let solver = Solver::new(idle);
            for (board, run) in boards.iter().zip(&comparison.contenders()[0].runs) {
                let explanation = solver.explain(board).unwrap().unwrap();
                assert_eq!(
                    (Some(explanation.estimate), &explanation.name),
                    (run.estimate, &heuristic.to_string())
                );
                assert_adds_up(&explanation);
                explained += 1;
            }
        }
    }
    assert_eq!(explained, 9 * 20 * 9);
}

#[test]
fn without_the_tiles_that_must_leave_every_line_is_in_order() {
    for goal in [goals(4, 4), goals(5, 5), goals(3, 5), goals(2, 9), goals(7, 3)].concat() {
        let (shape, homes, solver) =
            (goal.shape(), goal.cells_by_tile(), solver(&goal, "linear-conflict"));
        let (mut scrambler, linear_conflict) =
            (Scrambler::new(7), fbound::heuristics::LinearConflict::new(&goal));
        for board in (0..100).map(|_| scrambler.uniform(&goal)) {
            let explanation = solver.explain(&board).unwrap().unwrap();
            assert_eq!(explanation.estimate, linear_conflict.estimate(&board));
            for (noun, axis, count) in [("row", 0, shape.rows()), ("column", 1, shape.cols())] {
                for number in 0..count {
                    let part = explanation
                        .parts
                        .iter()
                        .find(|part| part.name == format!("{noun} {}", number + 1));
                    let is_in_line =
                        |cell| <[usize; 2]>::from(shape.position(cell))[axis] == number;
                    let stays = |tile: &Tile| {
                        *tile != Tile::BLANK && part.is_none_or(|part| !part.tiles.contains(tile))
                    };
                    let tiles = shape
                        .cells()
                        .filter(|&cell| is_in_line(cell))
                        .map(|cell| board.tiles()[cell.index()]);
                    let homes = tiles.filter(stays).map(|tile| homes[tile.index()]);
                    assert!(homes.filter(|&home| is_in_line(home)).is_sorted(), "{board}");
                }
            }
        }
    }
}

#[test]
fn a_group_has_the_value_that_it_has_alone() {
    let (board, goal) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), &goals(3, 3)[0]);
    // The mirror that keeps the blank's corner maps each of these groups to itself.
    let explain = |groups| solver(goal, groups).explain(&board).unwrap().unwrap();
    let both = explain("pdb:1,2,4,5/3,6,7,8");
    assert!(both.alternatives.is_empty());
    let parts = Vec::from_iter(
        both.parts.iter().map(|part| (&part.name[..], part.tiles.clone(), part.value)),
    );
    let first = ("group A", [1, 2, 4, 5].map(Tile).to_vec(), explain("pdb:1,2,4,5").estimate);
    assert_eq!(
        parts,
        [first, ("group B", [3, 6, 7, 8].map(Tile).to_vec(), explain("pdb:3,6,7,8").estimate)]
    );
}

#[test]
fn an_unsolvable_board_has_an_estimate_only_where_one_is_defined() {
    let (board, goal) = ("2 1 3/4 5 6/7 8 0".parse().unwrap(), &goals(3, 3)[0]);
    let estimate =
        |solver: Solver| solver.explain(&board).unwrap().map(|explanation| explanation.estimate);
    assert_eq!(estimate(solver(goal, "linear-conflict")), Some(4));
    assert_eq!(estimate(solver(goal, "distance-table")), None);
    assert_eq!(estimate(solver(goal, "pdb:1,2,3,4,5,6,7,8")), None);
    let own = HeuristicSpec::from_fn("own", |_, _| unreachable!("it is promised solvable boards"));
    assert_eq!(estimate(Solver::new(options(goal).heuristic(own))), None);
    assert!(Solver::new(options(goal).metric(Metric::Multi)).explain(goal).is_err());
}

#[cfg(feature = "cli")]
mod command {
    use serde_json::json;

    use crate::run;

    #[test]
    fn json_has_the_parts_and_the_alternatives() {
        let board = r#"{"name": "swapped", "board": [[3, 1, 2], [4, 5, 0]]}"#;
        let output =
            run("explain --format json --heuristic max(misplaced,linear-conflict)", &[board])
                .exits(0);
        let [object] = &output.objects()[..] else { panic!("{}", output.out) };
        assert_eq!(object["board"], json!([3, 1, 2, 4, 5, 0]));
        assert_eq!(object["heuristic"], "max(misplaced,linear-conflict)");
        assert_eq!((&object["estimate"], &object["name"]), (&json!(6), &json!("swapped")));
        assert_eq!(object["parts"][2], json!({ "name": "tile 3", "value": 2, "tiles": [3] }));
        assert_eq!(object["parts"][5], json!({ "name": "row 1", "value": 2, "tiles": [3] }));
        let first = &object["alternatives"][0];
        assert_eq!((&first["heuristic"], &first["estimate"]), (&json!("misplaced"), &json!(3)));
        assert_eq!(object["alternatives"][1]["parts"], object["parts"]);
    }

    #[test]
    fn unsolvable_boards_and_unsuitable_heuristics_have_their_exit_codes() {
        run("explain 213456780", &[])
            .exits(1)
            .prints("linear-conflict estimates 4 moves")
            .notes("unsolvable");
        let output =
            run("explain 213456780 123456708 --heuristic distance-table --format json", &[])
                .exits(1);
        assert_eq!(
            Vec::from_iter(output.objects().iter().map(|one| one["estimate"].as_u64())),
            [None, Some(1)]
        );
        run("explain 123456780 --heuristic pdb:7-8", &[]).exits(2).notes("it is for 4x4 boards");
        run("explain --goal-from-input --heuristic manhattan", &["123456780", "123456078"])
            .exits(0)
            .prints("manhattan estimates 2 moves");
    }
}
