//! Partial goals, identical tiles and tile costs, against a plain Dijkstra on the tiles' names.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::ops::ControlFlow;

use fbound::analysis::{Sample, check};
use fbound::puzzle::{Board, Goal, Move, Scrambler, TileCosts};
use fbound::solver::{Algorithm, Options, SolveError, Solver, Status};
use fbound::tables::Cache;
use fbound::text::{Reader, parse_goal};

use crate::common::{self, dice::Dice};
use crate::letters;

/// Every tile's inverse is a whole number of these, for the names that occur here.
const PARTS: u64 = 232_792_560;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Ordinary,
    Renamed,
    Identical,
    Partial,
    PartialWithBlank,
    PartialAndIdentical,
}

const KINDS: [Kind; 6] = {
    use Kind::*;
    [Ordinary, Renamed, Identical, Partial, PartialWithBlank, PartialAndIdentical]
};

#[derive(Debug)]
struct Case {
    size: (usize, usize),
    /// One solved board, and the cells that the goal leaves open.
    solved: Vec<u16>,
    open: Vec<bool>,
    costs: TileCosts,
}

impl Case {
    /// `costs` counts through unit, heavy, inverse and a list.
    fn new(size: (usize, usize), kind: Kind, costs: usize, dice: &mut Dice) -> Case {
        let area = size.0 * size.1;
        let mut names = Vec::from_iter(1..if let Kind::Renamed = kind { 21 } else { area as u16 });
        dice.shuffle(&mut names);
        let mut solved = [&[0], &names[..area - 1]].concat();
        let mut open = vec![false; area];
        if let Kind::Identical | Kind::PartialAndIdentical = kind {
            let colours = 2 + dice.below(area / 2);
            solved[1..].iter_mut().for_each(|name| *name = 1 + dice.below(colours) as u16);
            solved[2] = solved[1];
        }
        match kind {
            Kind::Partial => open[..2 + dice.below(area - 2)].fill(true),
            Kind::PartialWithBlank => open[1..2 + dice.below(area - 1)].fill(true),
            Kind::PartialAndIdentical => {
                (open[0], open[area - 1], solved[area - 1]) = (dice.below(2) == 0, true, 19)
            }
            _ => {}
        }
        let mut cells = Vec::from_iter(solved.into_iter().zip(open));
        dice.shuffle(&mut cells);
        let (solved, open): (Vec<u16>, Vec<bool>) = cells.into_iter().unzip();
        let list =
            BTreeSet::from_iter(&solved).into_iter().skip(1).map(|_| 1 + dice.below(30) as u32);
        let all = [
            TileCosts::Unit,
            TileCosts::Heavy,
            TileCosts::Inverse,
            TileCosts::List(list.collect()),
        ];
        let costs = all[costs].clone();
        Case { size, solved, open, costs }
    }

    fn text(&self, cells: impl Iterator<Item = String>) -> String {
        Vec::from_iter(Vec::from_iter(cells).chunks(self.size.1).map(|row| row.join(" "))).join("/")
    }

    fn goal(&self) -> Goal {
        let cell =
            |(name, &is_open): (&u16, _)| if is_open { "*".into() } else { name.to_string() };
        let text = self.text(self.solved.iter().zip(&self.open).map(cell));
        parse_goal(text.as_bytes(), Some(common::shape(self.size.0, self.size.1))).unwrap()
    }

    fn options(&self) -> Options {
        Options::new().goal(self.goal()).costs(self.costs.clone()).cache(Cache::none()).threads(1)
    }

    fn board(&self, names: &[u16]) -> Board {
        let text = self.text(names.iter().map(u16::to_string));
        let board = Reader::new(text.as_bytes()).goal(self.goal()).next().unwrap().unwrap();
        assert_eq!(board.to_string(), text);
        board
    }

    fn is_goal(&self, names: &[u16]) -> bool {
        (0..names.len()).all(|cell| self.open[cell] || names[cell] == self.solved[cell])
    }

    /// The board after a move, and the move's cost in parts.
    fn step(&self, names: &[u16], letter: char) -> Option<(Vec<u16>, u64)> {
        let after = common::slide(names, self.size.1, letter)?;
        let tile = after[names.iter().position(|&name| name == 0)?];
        let cost = match &self.costs {
            TileCosts::Heavy => PARTS * u64::from(tile),
            TileCosts::Inverse => PARTS / u64::from(tile),
            TileCosts::List(list) => {
                let place = BTreeSet::from_iter(self.solved.clone()).range(..tile).count() - 1;
                PARTS * u64::from(list[place])
            }
            _ => PARTS,
        };
        Some((after, cost))
    }

    /// Every different board, solvable or not.
    fn boards(&self) -> Vec<Vec<u16>> {
        let mut all = BTreeSet::from([Vec::new()]);
        for &name in &self.solved {
            let longer = all.iter().flat_map(|names: &Vec<u16>| {
                (0..=names.len()).map(move |at| [&names[..at], &[name], &names[at..]].concat())
            });
            all = longer.collect();
        }
        all.into_iter().collect()
    }

    fn distances(&self, boards: &[Vec<u16>]) -> HashMap<Vec<u16>, u64> {
        let goals = boards.iter().filter(|names| self.is_goal(names));
        let mut open = BinaryHeap::from_iter(goals.map(|goal| (Reverse(0), goal.clone())));
        let mut distances = HashMap::new();
        while let Some((Reverse(distance), names)) = open.pop() {
            if !distances.contains_key(&names) {
                let steps = "DLRU".chars().filter_map(|letter| self.step(&names, letter));
                let steps = steps.filter(|(next, _)| !distances.contains_key(next));
                open.extend(steps.map(|(next, cost)| (Reverse(distance + cost), next)));
                distances.insert(names, distance);
            }
        }
        distances
    }

    fn best_moves(&self, names: &[u16], distances: &HashMap<Vec<u16>, u64>) -> Vec<char> {
        let is_best = |&letter: &char| {
            self.step(names, letter)
                .is_some_and(|(next, cost)| cost + distances[&next] == distances[names])
        };
        "DLRU".chars().filter(is_best).collect()
    }

    fn assert_optimal(&self, solver: &Solver, names: &[u16], distance: Option<u64>) {
        let (board, context) = (self.board(names), format!("{names:?} in {self:?}"));
        let answer = solver.solve(&board).unwrap();
        assert_eq!(self.goal().is_reachable_from(&board), distance.is_some(), "{context}");
        let Some(distance) = distance else {
            assert_eq!((answer.status, answer.statistics.generated), (Status::Unsolvable, 0));
            return;
        };
        let (mut end, mut cost, letters) = (names.to_vec(), 0, letters(&answer).unwrap());
        for letter in letters.chars() {
            let (next, more) = self.step(&end, letter).unwrap();
            (end, cost) = (next, cost + more);
        }
        assert!(self.is_goal(&end) && answer.optimal, "{context}");
        assert_eq!(cost, distance, "{letters} on {context}");
        if self.costs == TileCosts::Unit {
            assert_eq!((answer.cost, answer.lower_bound as usize), (None, letters.len()));
        } else {
            assert!((answer.cost.unwrap() - distance as f64 / PARTS as f64).abs() < 1e-9);
            assert!(
                answer.cost == answer.cost_bound && answer.lower_bound as usize <= letters.len()
            );
        }
    }
}

/// One for each kind of goal and each kind of costs.
fn cases(size: (usize, usize), dice: &mut Dice) -> Vec<Case> {
    let pairs = KINDS.into_iter().flat_map(|kind| (0..4).map(move |costs| (kind, costs)));
    pairs.map(|(kind, costs)| Case::new(size, kind, costs, dice)).collect()
}

fn with(options: &Options, algorithm: Algorithm, heuristic: &str) -> Solver {
    Solver::new(options.clone().algorithm(algorithm).heuristic(heuristic.parse().unwrap()))
}

#[test]
fn every_board_of_the_smallest_shapes_is_solved_optimally_or_found_unsolvable() {
    let dice = &mut Dice::new(18);
    for size in [(2, 2), (2, 2), (2, 2), (2, 3), (3, 2), (1, 4), (5, 1)] {
        for case in cases(size, dice) {
            let (boards, options) = (case.boards(), case.options());
            let distances = case.distances(&boards);
            let solvers = [
                Solver::new(options.clone()),
                with(&options, Algorithm::IdaStar, "manhattan"),
                with(&options, Algorithm::AStar, "misplaced"),
                with(&options, Algorithm::IdaStar, "pdb"),
            ];
            for names in &boards {
                for solver in &solvers {
                    case.assert_optimal(solver, names, distances.get(names).copied());
                }
            }
        }
    }
}

#[test]
fn seeded_2x4_boards_are_solved_optimally() {
    let dice = &mut Dice::new(24);
    cases((2, 4), dice).iter().for_each(|case| assert_sample_is_optimal(case, dice));
}

#[test]
fn seeded_3x3_boards_are_solved_optimally() {
    let dice = &mut Dice::new(33);
    for (kind, costs) in KINDS.into_iter().zip([2, 1, 3, 0, 1, 0]) {
        assert_sample_is_optimal(&Case::new((3, 3), kind, costs, dice), dice);
    }
}

fn assert_sample_is_optimal(case: &Case, dice: &mut Dice) {
    let (boards, options) = (case.boards(), case.options());
    let distances = case.distances(&boards);
    let solvers = [Solver::new(options.clone()), with(&options, Algorithm::AStar, "manhattan")];
    for names in (0..30).map(|_| &boards[dice.below(boards.len())]) {
        solvers.iter().for_each(|it| case.assert_optimal(it, names, distances.get(names).copied()));
    }
}

#[test]
fn hints_listings_and_reviews_know_every_best_move() {
    let dice = &mut Dice::new(5);
    for case in cases((2, 3), dice) {
        let (boards, solver) = (case.boards(), Solver::new(case.options()));
        let distances = case.distances(&boards);
        for names in boards.iter().step_by(7).filter(|&names| distances.contains_key(names)) {
            let (board, best) = (case.board(names), case.best_moves(names, &distances));
            let hints = solver.hint(&board).unwrap().first_moves;
            assert_eq!(Vec::from_iter(hints.iter().map(|steps| steps[0].letter())), best);
            let mut firsts = BTreeSet::new();
            let visit = |answer: &fbound::solver::Answer| {
                firsts.extend(answer.moves().unwrap().first().map(|first| first.letter()));
                ControlFlow::Continue(())
            };
            solver.for_each_solution(&board, visit).unwrap();
            assert_eq!(Vec::from_iter(firsts), best, "{names:?} in {case:?}");

            let (mut walk, mut wasted, mut at) = (Vec::new(), Vec::new(), names.clone());
            for way in (0..16).map(|_| Move::ALL[dice.below(4)]) {
                let Some((next, _)) = case.step(&at, way.letter()) else { continue };
                let best = case.best_moves(&at, &distances);
                wasted.extend((!best.contains(&way.letter())).then_some((
                    walk.len(),
                    best,
                    distances[&at],
                )));
                walk.push(way);
                at = next;
            }
            let detours = solver.review(&board, &walk).unwrap().unwrap().detours;
            assert_eq!(detours.len(), wasted.len(), "{walk:?} on {names:?} in {case:?}");
            for (detour, (index, best, distance)) in detours.iter().zip(wasted) {
                assert_eq!(detour.index, index);
                assert!((detour.before - distance as f64 / PARTS as f64).abs() < 1e-9);
                assert!(
                    detour.best.first().map_or(distance == 0, |it| best.contains(&it.letter()))
                );
            }
        }
    }
}

/// One table would hold every board of the shapes above. These need several, and each layout.
#[test]
fn tables_of_some_of_the_tiles_give_what_uniform_cost_search_gives() {
    let dice = &mut Dice::new(9);
    let sizes = [(3, 4), (2, 6), (3, 4), (3, 6), (3, 4), (2, 6)];
    for ((size, kind), costs) in sizes.into_iter().zip(KINDS).zip([2, 3, 1, 0, 1, 0]) {
        let case = Case::new(size, kind, costs, dice);
        assert_tables_agree(&case.options(), &case.board(&case.solved));
    }
    for (size, goal) in [("5x5", Goal::Fringe), ("4x9", Goal::Rows(1))] {
        let solved = goal.board(size.parse().unwrap()).unwrap();
        let start = solved.after(&[Move::Up; 3]).unwrap();
        assert_tables_agree(&Options::new().goal(goal).cache(Cache::none()), &start);
    }
}

fn assert_tables_agree(options: &Options, start: &Board) {
    let tables = with(options, Algorithm::IdaStar, "pdb:small");
    let (plain, mut scrambler) = (with(options, Algorithm::AStar, "zero"), Scrambler::new(3));
    for board in (0..12).map(|_| scrambler.walk(start, 11)) {
        let [found, expected] = [&tables, &plain].map(|solver| solver.solve(&board).unwrap());
        assert_eq!(found.cost, expected.cost, "{board} under {options:?}");
        assert!(found.optimal && (found.cost.is_some() || found.length() == expected.length()));
    }
}

#[test]
fn a_check_counts_the_boards_and_distances_of_the_plain_search() {
    // With no board to tell it, a check cannot know that a free tile is called 19.
    let is_known =
        |case: &Case| !case.solved.iter().zip(&case.open).any(|cell| cell == (&19, &true));
    let cases = cases((2, 3), &mut Dice::new(2)).into_iter();
    for case in cases.filter(|case| case.costs == TileCosts::Unit || is_known(case)) {
        let distances = case.distances(&case.boards());
        for heuristic in ["manhattan", "distance-table"] {
            let options = case.options().heuristic(heuristic.parse().unwrap());
            let check = check(common::shape(2, 3), &options, Sample::new(1, 1), |_| ()).unwrap();
            assert!(
                check.exhaustive && check.overestimate.is_none() && check.inconsistency.is_none()
            );
            assert!(heuristic == "manhattan" || check.exact == check.states);
            // It takes one of the boards that differ only in free tiles, and each has as many.
            let mean =
                distances.values().sum::<u64>() as f64 / (PARTS * distances.len() as u64) as f64;
            let found = case.costs.value(check.total_distance as f64) / check.states as f64;
            assert!((found - mean).abs() < 1e-6, "{found} and {mean} in {case:?}");
        }
    }
}

#[test]
fn a_goal_that_only_renames_the_tiles_takes_the_ordinary_search() {
    let goal: Goal = "1 2 _/4 5 6/7 8 9".parse().unwrap();
    let board = Reader::new(&b"9 8 7/6 5 4/2 _ 1"[..]).goal(goal.clone()).next().unwrap().unwrap();
    let solve = |goal, board| {
        Solver::new(Options::new().goal(goal).cache(Cache::none())).solve(board).unwrap()
    };
    let renumbered = "8 7 6/5 4 3/2 0 1".parse().unwrap();
    let (named, plain) = (solve(goal, &board), solve("120345678".parse().unwrap(), &renumbered));
    assert!(named.optimal && named.moves() == plain.moves() && named.heuristic == plain.heuristic);
    assert_eq!(named.statistics.generated, plain.statistics.generated);
}

#[test]
fn big_boards_have_exact_fractions_and_single_tiles_to_bring_home() {
    let solve =
        |options: Options, board: &Board| Solver::new(options.cache(Cache::none())).solve(board);
    let near = |size: &str| {
        Goal::Last.board(size.parse().unwrap()).unwrap().after(&[Move::Left, Move::Up]).unwrap()
    };
    let inverse = || Options::new().costs(TileCosts::Inverse);
    let cost = solve(inverse(), &near("6x6")).unwrap().cost.unwrap();
    assert!((cost - (1.0 / 29.0 + 1.0 / 35.0)).abs() < 1e-15);
    assert!(matches!(solve(inverse(), &near("7x7")), Err(SolveError::Costs(_))));

    // The blank is beside the tile, which takes one move for its first step and three for the rest.
    let goal = format!("99{}", " *".repeat(99)).parse().unwrap();
    let solved = Goal::Last.board(common::shape(10, 10)).unwrap();
    let board = solved.after(&[Move::Up, Move::Left]).unwrap();
    assert_eq!(solve(Options::new().goal(goal), &board).unwrap().length(), Some(1 + 3 * 16));
}
