//! A user's own heuristic, wherever a `HeuristicSpec` goes.

use std::collections::HashSet;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::panic::catch_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use fbound::analysis::{Comparison, Sample, check};
use fbound::heuristics::{HeuristicSpec, WalkingDistance};
use fbound::puzzle::{Board, Cell, Layout, Puzzle, Scrambler, Slide, Tile};
use fbound::search::{Estimate, Heuristic, Limits, Stop};
use fbound::solver::{Algorithm, Options, SolveError, Solver, Status};

use crate::common::{arrangements, distances, numbers};
use crate::{goals, options};

/// An incremental Manhattan distance that tells how it was used.
struct Own {
    goal: Board,
    homes: Vec<Cell>,
    log: Arc<Log>,
}

#[derive(Default)]
struct Log {
    evaluations: AtomicU64,
    state_sizes: Mutex<HashSet<usize>>,
    /// It fails at this value.
    allergy: Option<u32>,
}

impl Own {
    fn distance(&self, tile: Tile, cell: Cell) -> u32 {
        if tile == Tile::BLANK {
            0
        } else {
            self.goal.shape().distance(cell, self.homes[tile.index()])
        }
    }
}

impl<S: Layout> Heuristic<Puzzle<S>> for Own {
    type Memo = ();
    type Error = &'static str;

    fn evaluate(&self, board: &S) -> Result<Estimate<u32>, &'static str> {
        self.log.evaluations.fetch_add(1, Relaxed);
        self.log.state_sizes.lock().unwrap().insert(size_of::<S>());
        assert_eq!(board.tile(board.blank()), Tile::BLANK);
        Ok(Estimate::new(
            self.goal.shape().cells().map(|at| self.distance(board.tile(at), at)).sum(),
        ))
    }

    fn update(
        &self,
        parent: &Estimate<u32>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u32>, &'static str> {
        let tile = child.tile(slide.to());
        let value =
            parent.value + self.distance(tile, slide.to()) - self.distance(tile, slide.from());
        if Some(value) == self.log.allergy { Err("atchoo") } else { Ok(Estimate::new(value)) }
    }
}

fn own(log: &Arc<Log>) -> HeuristicSpec {
    let log = log.clone();
    HeuristicSpec::custom("own", move |goal| {
        // Only for its refusal of single lines.
        if goal.shape().rows() == 1 {
            WalkingDistance::new(goal)?;
        }
        Ok(Own { goal: goal.clone(), homes: goal.cells_by_tile(), log: log.clone() })
    })
}

fn manhattan(board: &Board, goal: &Board) -> u32 {
    let cells = board.cells_by_tile().into_iter().zip(goal.cells_by_tile()).skip(1);
    cells.map(|(cell, home)| goal.shape().distance(cell, home)).sum()
}

fn closure() -> HeuristicSpec {
    HeuristicSpec::from_fn("closure", manhattan)
}

fn hard() -> (Board, Options) {
    ("8 6 7/2 5 4/3 0 1".parse().unwrap(), options(&goals(3, 3)[0]))
}

#[test]
fn it_solves_every_board_as_a_plain_bfs_does() {
    for goal in goals(2, 3) {
        let distances = distances(&goal);
        for heuristic in [own(&Arc::default()), closure()] {
            for algorithm in [Algorithm::IdaStar, Algorithm::AStar] {
                let solver =
                    Solver::new(options(&goal).heuristic(heuristic.clone()).algorithm(algorithm));
                for board in arrangements(goal.shape()) {
                    let answer = solver.solve(&board).unwrap();
                    assert_eq!(answer.length(), distances.get(&numbers(&board)).copied());
                    assert_eq!(answer.heuristic, heuristic);
                }
            }
        }
    }
}

#[test]
fn it_runs_on_packed_boards_with_the_pruning_and_the_counts_of_the_built_in_one() {
    for (side, state_size) in [(3, 8), (4, 8), (5, 32), (6, size_of::<Board>())] {
        let (goal, mut scrambler, log) = (&goals(side, side)[2], Scrambler::new(4), Arc::default());
        let boards = Vec::from_iter((0..5).map(|_| scrambler.walk(goal, 30)));
        for base in [options(goal), options(goal).textbook(true), options(goal).weight(2.0)] {
            let all = [HeuristicSpec::Manhattan, own(&log), closure()];
            let mut comparison =
                Comparison::new(&boards, all.map(|one| base.clone().heuristic(one))).unwrap();
            comparison.run(|_, _, _| ()).unwrap();
            let results =
                Vec::from_iter(comparison.contenders().iter().map(|contender| {
                    let runs = contender.runs.iter();
                    Vec::from_iter(runs.map(|run| {
                        (run.estimate, &run.answer.status, run.answer.statistics.generated)
                    }))
                }));
            assert_eq!([&results[1], &results[2]], [&results[0]; 2]);
        }
        assert_eq!(*log.state_sizes.lock().unwrap(), HashSet::from([state_size]));
        assert!(
            log.evaluations.load(Relaxed) <= 3 * 3 * 5,
            "only the starts are estimated from scratch"
        );
    }
}

#[test]
fn a_big_search_calls_it_from_several_threads() {
    let callers = Arc::new(Mutex::new(HashSet::new()));
    let seen = callers.clone();
    let zero = HeuristicSpec::from_fn("zero", move |_, _| {
        seen.lock().unwrap().insert(std::thread::current().id());
        0
    });
    let (board, options) = hard();
    let answer = Solver::new(options.heuristic(zero).threads(2)).solve(&board).unwrap();
    assert_eq!(answer.length(), Some(31));
    assert!(callers.lock().unwrap().len() > 1);
}

#[test]
fn only_its_author_can_make_its_answers_optimal() {
    let (board, options) = hard();
    let with_another = HeuristicSpec::Max(vec![HeuristicSpec::LinearConflict, closure()]);
    for heuristic in [closure(), with_another] {
        let solver = Solver::new(options.clone().heuristic(heuristic.clone()));
        let answer = solver.solve(&board).unwrap();
        assert_eq!((answer.length(), answer.optimal, answer.lower_bound), (Some(31), false, 21));
        assert!(matches!(solver.hint(&board), Err(SolveError::Unsuitable { .. })));

        let solver = Solver::new(options.clone().heuristic(heuristic.admissible()));
        let answer = solver.solve(&board).unwrap();
        assert_eq!((answer.length(), answer.optimal, answer.lower_bound), (Some(31), true, 31));
        assert_eq!(solver.hint(&board).unwrap().first_moves.len(), 3);
        let mut count = 0;
        let visit = |_: &_| {
            count += 1;
            ControlFlow::Continue(())
        };
        solver.for_each_solution(&board, visit).unwrap();
        assert_eq!(count, 40);
    }
    assert!(!HeuristicSpec::Exec("true".into()).admissible().is_proven());
}

#[test]
fn check_passes_a_good_one_and_catches_a_bad_one() {
    let goal = &goals(2, 3)[0];
    let checked = |heuristic| {
        check(goal.shape(), &options(goal).heuristic(heuristic), Sample::new(1, 1), |_| ()).unwrap()
    };
    let good = checked(own(&Arc::default()));
    assert_eq!((good.states, good.overestimate, good.inconsistency), (360, None, None));
    let double = HeuristicSpec::from_fn("double", |board, goal| 2 * manhattan(board, goal));
    let bad = checked(double.admissible());
    let nearest = bad.overestimate.unwrap();
    assert_eq!((nearest.estimate, nearest.distance), (2, 1));
    assert_eq!(bad.heuristic.to_string(), "double");
}

/// Its `evaluate` is right: the blank's cell. It keeps that as its memo too.
struct Faulty(&'static str);

impl<S: Layout> Heuristic<Puzzle<S>> for Faulty {
    type Memo = u16;
    type Error = Infallible;

    fn evaluate(&self, board: &S) -> Result<Estimate<u32, u16>, Infallible> {
        Ok(Estimate { value: board.blank().0.into(), memo: board.blank().0 })
    }

    fn update(
        &self,
        parent: &Estimate<u32, u16>,
        slide: &Slide,
        _: &S,
    ) -> Result<Estimate<u32, u16>, Infallible> {
        let cell = (parent.memo + slide.from().0).saturating_sub(slide.to().0);
        let value = u32::from(cell) + u32::from(self.0 == "update");
        Ok(Estimate { value, memo: if self.0 == "memo" { parent.memo } else { cell } })
    }

    fn preview(&self, parent: &Estimate<u32, u16>, _: &Slide, _: &S) -> Option<Estimate<u32, u16>> {
        (self.0 == "preview").then_some(*parent)
    }
}

#[test]
fn check_catches_an_update_or_a_preview_that_differs_from_evaluate() {
    for goal in [&goals(2, 3)[0], &goals(2, 13)[0]] {
        let checked = |fault| {
            let options = options(goal)
                .heuristic(HeuristicSpec::custom("faulty", move |_| Ok(Faulty(fault))));
            check(goal.shape(), &options, Sample::new(1, 1), |_| ())
        };
        assert!(checked("none").is_ok());
        for (fault, method) in [("update", "update"), ("memo", "update"), ("preview", "preview")] {
            let error = checked(fault).unwrap_err().to_string();
            assert!(error.starts_with(&format!("the heuristic's {method} from ")), "{error}");
        }
    }
}

#[test]
fn a_false_claim_to_be_admissible_is_blamed_on_the_heuristic() {
    let goal = &goals(3, 3)[0];
    let tenfold = HeuristicSpec::from_fn("tenfold", |board, goal| 10 * manhattan(board, goal));
    let solver = Solver::new(options(goal).heuristic(tenfold.admissible()).weight(2.0));
    let error = solver.solve(&"123456708".parse().unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "tenfold was declared admissible, but it overestimates");
}

#[test]
fn a_comparison_meets_its_refusal_before_any_contender_runs() {
    let boards = [goals(3, 3)[0].clone(), goals(5, 5)[0].clone()];
    let walking = HeuristicSpec::custom("walking", |goal| Ok(WalkingDistance::new(goal)?));
    let contenders = [HeuristicSpec::Manhattan, walking].map(|one| Options::new().heuristic(one));
    let mut comparison = Comparison::new(&boards, contenders).unwrap();
    assert!(matches!(comparison.run(|_, _, _| ()), Err(SolveError::Unsuitable { .. })));
    assert!(comparison.contenders().is_empty());
}

#[cfg(feature = "cli")]
#[test]
fn work_units_refuse_it_even_under_a_known_name() {
    let (_, options) = hard();
    let namesake = HeuristicSpec::from_fn("manhattan", manhattan).admissible();
    let conflict = options.heuristic(namesake).conflict_with(&[fbound::solver::Choice::WorkUnits]);
    assert!(conflict.unwrap().reason.contains("only by its name"));
}

#[test]
fn its_refusal_and_its_error_reach_the_caller() {
    let (board, options) = hard();
    let allergic = own(&Arc::new(Log { allergy: Some(5), ..Log::default() }));
    let solver = Solver::new(options.heuristic(allergic.clone()));
    assert!(solver.solve(&board).unwrap_err().to_string().contains("atchoo"));

    let refusal =
        Solver::new(crate::options(&goals(1, 3)[0]).heuristic(allergic)).solve(&goals(1, 3)[1]);
    assert!(
        refusal
            .unwrap_err()
            .to_string()
            .starts_with("cannot use own: cannot use walking distance: on 1x3")
    );
}

#[test]
fn its_panic_reaches_the_caller_and_leaves_the_solver_usable() {
    let (board, options) = hard();
    let calls = AtomicU64::new(0);
    let fragile = HeuristicSpec::from_fn("fragile", move |_, _| {
        assert!(calls.fetch_add(1, Relaxed) != 500_000, "once, in a search on two threads");
        0
    });
    let solver = Solver::new(options.heuristic(fragile).threads(2));
    assert!(catch_unwind(std::panic::AssertUnwindSafe(|| solver.solve(&board))).is_err());
    assert_eq!(solver.solve(&"413726058".parse().unwrap()).unwrap().length(), Some(6));
}

#[test]
fn the_greatest_estimate_overflows_nothing() {
    let (board, options) = hard();
    let hopeless = options.heuristic(HeuristicSpec::from_fn("hopeless", |_, _| u32::MAX));
    for options in
        [hopeless.clone(), hopeless.clone().algorithm(Algorithm::AStar), hopeless.weight(3.0)]
    {
        let answer = Solver::new(options.limits(Limits::new().nodes(1000))).solve(&board).unwrap();
        assert_eq!((answer.status, answer.lower_bound), (Status::Stopped(Stop::Nodes), 21));
    }
}

#[test]
fn it_equals_only_its_clones_and_prints_as_its_name() {
    let one = closure();
    assert!(one == one.clone() && one != closure() && one != one.clone().admissible());
    assert_eq!(HeuristicSpec::Max(vec![one, HeuristicSpec::Zero]).to_string(), "max(closure,zero)");
}
