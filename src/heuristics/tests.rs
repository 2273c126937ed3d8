//! What must hold for every heuristic.

use std::collections::{HashSet, VecDeque};
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use super::built_in::BuiltIn;
use super::pattern::Lookup;
use super::tile_sum::{TileCost, TileSum};
use super::{
    Evaluation, Grouping, HeuristicSpec, LinearConflict, PatternDatabase, Prepared, Puzzles,
    Supplies, WalkingDistance,
};
use crate::puzzle::{Board, Bytes, Goal, Layout, Move, Packed, Puzzle, Scrambler, Shape};
use crate::search::{Cancel, Domain, Heuristic};
use crate::tables::{Cache, Resources, Store};

const TILE_COSTS: [TileCost; 3] = [TileCost::Zero, TileCost::Misplaced, TileCost::Manhattan];

fn with_supplies<T>(goal: &Board, make: impl FnOnce(&Supplies<'_>) -> T) -> T {
    let store =
        &Store::new(Cache::none(), Arc::new(|_| ()), Cancel::new(), Resources::granted(2, None));
    make(&Supplies { goal, store, exec_timeout: Duration::ZERO })
}

fn small_tables(goal: &Board) -> PatternDatabase {
    with_supplies(goal, |supplies| {
        PatternDatabase::prepare(&Grouping::Small, supplies).ok().unwrap()
    })
}

/// This takes the heuristics from the catalog, so a new one is tested with no change here.
#[test]
fn every_heuristic_is_admissible_on_every_3x3_board() {
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "5 0 1/2 8 7/3 4 6"] {
        let (goal, mut heuristics) = (goal.parse::<Board>().unwrap(), Vec::new());
        for (name, spec) in HeuristicSpec::named() {
            let Ok(needs) = spec.needs(&goal) else { continue };
            let prepared = with_supplies(&goal, |supplies| Prepared::new(&spec, &needs, supplies));
            heuristics.push((name, prepared.ok().unwrap().0));
        }
        let (puzzles, mut seen) = (Puzzles::new(goal.clone()), HashSet::from([goal.clone()]));
        let mut queue = VecDeque::from([(goal, 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            let estimate = |one: &Prepared| one.dispatch(&puzzles, Evaluation(&board)).unwrap();
            let values =
                Vec::from_iter(heuristics.iter().map(|(name, one)| (*name, estimate(one))));
            assert!(values.iter().all(|&(_, value)| value <= distance), "{board}: {values:?}");
            let of = |name| values.iter().find(|(other, _)| *other == name).unwrap().1;
            for stronger in ["linear-conflict", "walking-distance", "pdb:small"] {
                assert!(
                    ["zero", "misplaced", "manhattan", stronger].map(of).is_sorted(),
                    "{board}"
                );
            }
            assert_eq!(of("distance-table"), distance);
            let neighbors =
                Move::ALL.into_iter().filter_map(|direction| board.after(&[direction]).ok());
            queue.extend(
                neighbors.filter(|next| seen.insert(next.clone())).map(|next| (next, distance + 1)),
            );
        }
        assert_eq!(seen.len(), 181_440);
    }
}

fn assert_incremental<S: Layout, H>(heuristic: &H, goal: &Board)
where
    H: Heuristic<Puzzle<S>, Error: Debug, Memo: Debug + PartialEq>,
{
    let (puzzle, mut scrambler) = (Puzzle::<S>::with_layout(goal), Scrambler::new(1));
    let mut state = S::pack(&scrambler.uniform(goal));
    let mut estimate = heuristic.evaluate(&state).unwrap();
    for _ in 0..3000 {
        let mut slides = Vec::new();
        puzzle.actions(&state, |slide| slides.push(slide));
        let slide = slides[scrambler.below(slides.len())];
        let preview = heuristic.preview(&estimate, &slide, &state);
        puzzle.apply(&mut state, &slide);
        estimate = heuristic.update(&estimate, &slide, &state).unwrap();
        assert_eq!(preview.unwrap_or(estimate), estimate);
        assert_eq!(estimate, heuristic.evaluate(&state).unwrap(), "{}", state.unpack(goal.shape()));
    }
}

fn assert_all_incremental<S: Layout>(rows: usize, cols: usize) {
    for goal in [Goal::Last, Goal::Snail] {
        let goal = goal.board(Shape::new(rows, cols).unwrap()).unwrap();
        for cost in TILE_COSTS {
            assert_incremental::<S, _>(&TileSum::new(cost, &goal), &goal);
        }
        assert_incremental::<S, _>(&LinearConflict::new(&goal), &goal);
        if rows * cols <= super::pattern::MAX_CELLS {
            let tables = small_tables(&goal);
            assert_incremental::<S, _>(&Lookup::<4, 6>::new(&tables.0), &goal);
            assert_incremental::<S, _>(&tables, &goal);
        }
        if let Ok(walking_distance) = WalkingDistance::new(&goal) {
            assert_incremental::<S, _>(&walking_distance, &goal);
        }
    }
}

#[test]
fn updates_equal_values_from_scratch_on_seeded_walks() {
    for (rows, cols) in [(3, 3), (4, 4), (3, 5), (5, 2), (2, 6), (1, 5), (1, 6)] {
        assert_all_incremental::<Packed>(rows, cols);
    }
    for (rows, cols) in [(5, 5), (4, 5), (5, 6)] {
        assert_all_incremental::<Bytes>(rows, cols);
    }
    for (rows, cols) in [(7, 6), (2, 100), (17, 17)] {
        assert_all_incremental::<Board>(rows, cols);
    }
}
