use std::collections::{HashMap, VecDeque};

use fbound::analysis::{Comparison, Sample, check};
use fbound::heuristics::HeuristicSpec;
use fbound::puzzle::{Board, Scrambler};
use fbound::search::Limits;
use fbound::solver::{Algorithm, Options, Solver, Trace};

use crate::common::{distances, numbers};
use crate::{goals, options};

fn with(goal: &Board, heuristic: &str) -> Options {
    options(goal).heuristic(heuristic.parse().unwrap())
}

/// The boards that A* expands on its way, each with the estimate that it reached step by step.
fn expansions(goal: &Board, heuristic: &str) -> Vec<(Board, u32)> {
    let limited = with(goal, heuristic).limits(Limits::new().nodes(600));
    let (solver, mut seen) = (Solver::new(limited.algorithm(Algorithm::AStar)), Vec::new());
    let mut scrambler = Scrambler::new(3);
    for _ in 0..4 {
        let watch = |step: Trace<'_>| {
            if let Trace::Expansion(node) = step {
                seen.push((node.state, node.h));
            }
        };
        solver.trace(&scrambler.uniform(goal), watch).unwrap();
    }
    assert!(seen.len() > 4);
    seen
}

/// Each board's estimate from scratch.
fn estimates(goal: &Board, heuristic: &str, boards: &[Board]) -> Vec<u32> {
    let idle = with(goal, heuristic).algorithm(Algorithm::AStar).limits(Limits::new().nodes(1));
    let mut comparison = Comparison::new(boards, [idle]).unwrap();
    comparison.run(|_, _, _| ()).unwrap();
    comparison.contenders()[0].runs.iter().map(|run| run.estimate.unwrap()).collect()
}

/// For each row (axis 0) or column, the sorted goal lines of its tiles; `None` is the blank.
fn lines(board: &Board, goal: &Board, axis: usize) -> Vec<Vec<Option<usize>>> {
    let line = |cell| <[usize; 2]>::from(goal.shape().position(cell))[axis];
    let homes = goal.cells_by_tile();
    let mut lines = vec![Vec::new(); [goal.shape().rows(), goal.shape().cols()][axis]];
    for (cell, tile) in goal.shape().cells().zip(board.tiles()) {
        lines[line(cell)].push((tile.0 != 0).then(|| line(homes[tile.index()])));
    }
    lines.iter_mut().for_each(|line| line.sort());
    lines
}

fn walks(goal: &Board, axis: usize) -> HashMap<Vec<Vec<Option<usize>>>, u32> {
    let (mut walks, mut queue) = (HashMap::new(), VecDeque::from([(lines(goal, goal, axis), 0)]));
    while let Some((lines, distance)) = queue.pop_front() {
        if walks.contains_key(&lines) {
            continue;
        }
        let blank = lines.iter().position(|line| line[0].is_none()).unwrap();
        for other in (0..lines.len()).filter(|other| other.abs_diff(blank) == 1) {
            for tile in 0..lines[other].len() {
                let mut next = lines.clone();
                next[blank][0] = next[other][tile].take();
                next.iter_mut().for_each(|line| line.sort());
                queue.push_back((next, distance + 1));
            }
        }
        walks.insert(lines, distance);
    }
    walks
}

#[test]
fn walking_distance_follows_its_definition() {
    let [_, _, snail] = goals(4, 4);
    let small = [(1, 5), (2, 2), (3, 3), (2, 4), (4, 3)].map(|(rows, cols)| goals(rows, cols));
    for goal in small.into_iter().flatten().chain([snail]) {
        let tables = [0, 1].map(|axis| walks(&goal, axis));
        if goal.shape().area() == 16 {
            assert_eq!(tables[0].len(), 24_964, "Takahashi's count");
        }
        for (board, estimate) in expansions(&goal, "walking-distance") {
            let [rows, cols] = [0, 1].map(|axis| tables[axis][&lines(&board, &goal, axis)]);
            assert_eq!(estimate, rows + cols, "{board} to {goal}");
        }
    }
}

#[test]
fn max_is_the_greatest_of_its_parts() {
    let [_, _, goal] = goals(3, 3);
    // The second has more parts of each kind than are updated step by step.
    let few = ["linear-conflict", "walking-distance", "pdb:1,2,3/4,5,6/7,8"];
    let many = [
        "zero",
        "misplaced",
        "linear-conflict",
        "walking-distance",
        "walking-distance",
        "pdb:1,5/2",
        "pdb:1/2/3/4/5/6,7,8",
        "max(pdb:8,1,2,3,manhattan)",
        "pdb:2,4,6,8/1,3,5,7",
    ];
    for parts in [&few[..], &many] {
        let (boards, found): (Vec<_>, Vec<_>) =
            expansions(&goal, &format!("max({})", parts.join(","))).into_iter().unzip();
        let each: Vec<_> = parts.iter().map(|part| estimates(&goal, part, &boards)).collect();
        let greatest =
            (0..boards.len()).map(|board| each.iter().map(|one| one[board]).max().unwrap());
        assert_eq!(found, Vec::from_iter(greatest));
    }
}

#[test]
fn single_tiles_as_groups_give_manhattan_and_one_group_of_all_the_distance() {
    for goal in goals(3, 3) {
        let (boards, found): (Vec<_>, Vec<_>) =
            expansions(&goal, "pdb:1/2/3/4/5/6/7/8").into_iter().unzip();
        assert_eq!(found, estimates(&goal, "manhattan", &boards));
    }
    for goal in goals(2, 4) {
        let distances = distances(&goal);
        for (board, estimate) in expansions(&goal, "pdb:7,6,5,4,3,2,1") {
            assert_eq!(estimate as usize, distances[&numbers(&board)]);
        }
    }
}

#[test]
fn each_is_admissible_and_consistent_and_solves_optimally() {
    let heuristics =
        ["walking-distance", "pdb:1,7/2,3,4", "pdb:1,2/3,4/5/6/7", "max(pdb,walking-distance)"];
    for goal in goals(2, 4).into_iter().chain(goals(4, 2)).step_by(2) {
        let (distances, mut scrambler) = (distances(&goal), Scrambler::new(5));
        for heuristic in heuristics {
            let (options, sample) = (with(&goal, heuristic), Sample::new(0, 0));
            let check = check(goal.shape(), &options, sample, |_| ()).unwrap();
            assert_eq!((check.overestimate, check.inconsistency), (None, None), "{heuristic}");
            assert_eq!(check.total_distance, distances.values().sum::<usize>() as u64);
            for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                let solver = Solver::new(options.clone().algorithm(algorithm));
                for board in (0..10).map(|_| scrambler.uniform(&goal)) {
                    let answer = solver.solve(&board).unwrap();
                    assert_eq!(answer.moves().unwrap().len(), distances[&numbers(&board)]);
                    assert!(answer.optimal);
                }
            }
        }
    }
}

#[test]
fn names_read_back_as_they_print() {
    let cases = [
        (" PDB: 1, 2 / 3 ", "pdb:1,2/3"),
        ("Max( pdb:1, 2/3 , max(zero) )", "max(pdb:1,2/3,max(zero))"),
        ("exec:./h --weights=1,2", "exec:./h --weights=1,2"),
        ("max(exec:h 'a,)' $(f x,y), pdb:7-8)", "max(exec:h 'a,)' $(f x,y),pdb:7-8)"),
    ];
    for (text, printed) in cases {
        let spec: HeuristicSpec = text.parse().unwrap();
        assert_eq!(spec.to_string(), printed);
        assert_eq!(printed.parse(), Ok(spec.clone()));
        assert_eq!(spec.is_proven(), !text.contains("exec"));
    }
}

#[test]
fn a_bad_name_is_explained() {
    let nested = |depth: usize| format!("{}zero{}", "max(".repeat(depth), ")".repeat(depth));
    assert!(nested(8).parse::<HeuristicSpec>().is_ok());
    let cases = [
        ("max(zero,manhatan)", "`manhatan` is no heuristic"),
        ("max(zero", "closing )"),
        ("max(exec:a 'b)", "closing '"),
        ("max(zero,)", "missing"),
        ("max(zero)x", "`x` follows"),
        ("pdb:5-5-5", "`5-5-5` is not a tile"),
        ("pdb:1,2//3", "a tile is missing"),
        ("exec: ", "needs a command"),
        ("ééé", "no heuristic"),
        (&nested(9), "at most 8 deep"),
    ];
    for (text, expected) in cases {
        let error = text.parse::<HeuristicSpec>().unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn what_does_not_suit_the_board_is_refused_by_name() {
    let [goal, ..] = goals(5, 5);
    let cases = [
        ("pdb:1,2/3,2", "tile 2 is in groups 1 and 2"),
        ("pdb:1,1", "tile 1 is twice in group 1"),
        ("pdb:1,25", "tile 25 is not on a 5x5 board"),
        ("pdb:0,1", "the blank"),
        ("pdb:1/2,3,4,5,6,7,8,9,10", "group 2 has 9 tiles"),
        ("pdb:1,2,3,4,5,6,7", "the memory limit leaves 64 MB"),
        ("max(zero,pdb:1,2,3,4,5,6,7)", "the memory limit leaves 64 MB"),
        ("walking-distance", "too big on 5x5"),
        ("max(auto)", "auto is no fixed heuristic"),
    ];
    for (heuristic, expected) in cases {
        let solver = Solver::new(with(&goal, heuristic).limits(Limits::new().memory(64 << 20)));
        let error = solver.solve(&goal).unwrap_err().to_string();
        assert!(error.contains(heuristic) && error.contains(expected), "{error}");
    }
}
