//! `Max`, `Sum` and `Weighted`, on a domain that is no puzzle.

use std::cell::Cell;

use fbound::search::{
    AStar, Cost, Domain, Error, Estimate, Heuristic, IdaStar, Max, PartError, Sum, Weighted,
    from_fn, graph,
};

const GOAL: [u32; 2] = [7, 4];

/// A step goes along one axis, and costs 1 more than the axis's number.
struct Streets;

impl Domain for Streets {
    type State = [u32; 2];
    type Action = usize;
    type Cost = u32;

    fn actions(&self, at: &[u32; 2], visit: impl FnMut(usize)) {
        (0..2).filter(|&axis| at[axis] < GOAL[axis]).for_each(visit);
    }
    fn cost(&self, _: &[u32; 2], &axis: &usize) -> u32 {
        1 + axis as u32
    }
    fn apply(&self, at: &mut [u32; 2], &axis: &usize) {
        at[axis] += 1;
    }
    fn is_goal(&self, at: &[u32; 2]) -> bool {
        *at == GOAL
    }
}

/// The cost that is left along one axis. Its updates trust the parent's value and memo alone.
#[derive(Default)]
struct Along {
    axis: usize,
    evaluated: Cell<u32>,
    previewed: Cell<u32>,
    fails_at: Option<u32>,
}

impl Along {
    fn new(axis: usize) -> Along {
        Along { axis, ..Along::default() }
    }

    fn after(&self, parent: &Estimate<u32, u32>, axis: usize) -> Estimate<u32, u32> {
        let steps = u32::from(axis == self.axis);
        Estimate { value: parent.value - steps * (1 + axis as u32), memo: parent.memo - steps }
    }
}

impl Heuristic<Streets> for Along {
    /// The steps that are left.
    type Memo = u32;
    type Error = usize;

    fn evaluate(&self, at: &[u32; 2]) -> Result<Estimate<u32, u32>, usize> {
        self.evaluated.set(self.evaluated.get() + 1);
        let steps = GOAL[self.axis] - at[self.axis];
        Ok(Estimate { value: steps * (1 + self.axis as u32), memo: steps })
    }

    fn update(
        &self,
        parent: &Estimate<u32, u32>,
        &axis: &usize,
        _: &[u32; 2],
    ) -> Result<Estimate<u32, u32>, usize> {
        Some(self.after(parent, axis))
            .filter(|next| Some(next.memo) != self.fails_at)
            .ok_or(self.axis)
    }

    fn preview(
        &self,
        parent: &Estimate<u32, u32>,
        &axis: &usize,
        _: &[u32; 2],
    ) -> Option<Estimate<u32, u32>> {
        self.previewed.set(self.previewed.get() + 1);
        Some(self.after(parent, axis))
    }
}

/// Holds every estimate that A* meets against `expected` of the two parts' values.
fn assert_estimates(heuristic: impl Heuristic<Streets>, expected: impl Fn(u32, u32) -> u32) {
    let (mut search, mut steps) = (AStar::new(&Streets, &heuristic, [0, 0]), 0);
    while let Some(node) = search.step().ok().unwrap() {
        let [x, y] = node.state;
        assert_eq!(node.h, expected(7 - x, 2 * (4 - y)));
        steps += 1;
    }
    assert!(steps >= 12);
    let report = IdaStar::new(&Streets, &heuristic, [0, 0]).run().ok().unwrap();
    assert_eq!(report.solution().unwrap().cost, 15);
}

#[test]
fn the_parts_go_on_updating_and_previewing() {
    let (x, y) = (&Along::new(0), &Along::new(1));
    assert_estimates(Max(x, y), |x, y| x.max(y));
    assert_estimates(Sum(x, y), |x, y| x + y);
    assert_estimates(Weighted::new(Sum(x, y), 1.5), |x, y| (x + y) * 3 / 2);
    assert_estimates(Sum(Weighted::new(x, 0.5), Weighted::new(y, 1.001)), |x, y| x / 2 + y);
    // Once for the start of each of the eight searches.
    assert_eq!((x.evaluated.get(), y.evaluated.get()), (8, 8));
    assert!(x.previewed.get() >= 44 && y.previewed.get() >= 44);

    // A part with no preview leaves the other its updates.
    assert_estimates(Max(x, from_fn(|at: &[u32; 2]| 4 - at[1])), |x, y| x.max(y / 2));
    assert_eq!(x.evaluated.get(), 10);
}

#[test]
fn an_error_tells_which_part_failed() {
    let failing = |axis| Along { fails_at: Some(2), ..Along::new(axis) };
    let first = AStar::new(&Streets, Max(failing(0), Along::new(1)), [0, 0]).run();
    assert_eq!(first, Err(Error::Heuristic(PartError::First(0))));
    let second = AStar::new(&Streets, Sum(Along::new(0), failing(1)), [0, 0]).run();
    assert_eq!(second, Err(Error::Heuristic(PartError::Second(1))));
}

#[test]
fn an_estimate_that_is_not_valid_is_not_hidden() {
    let line = graph(|&n: &u32| [((), n + 1, 1.0)], |&n| n == 3);
    let constant = |value: f64| from_fn(move |_: &u32| value);
    for wrong in [f64::NAN, -1.0] {
        for (a, b) in [(wrong, 2.0), (2.0, wrong)] {
            let max = AStar::new(&line, Max(constant(a), constant(b)), 0).run();
            let sum = AStar::new(&line, Sum(constant(a), constant(b)), 0).run();
            assert_eq!(
                [max.err(), sum.err()],
                [Some(Error::InvalidEstimate), Some(Error::InvalidEstimate)]
            );
        }
        for weight in [0.0, 2.0] {
            let weighted = AStar::new(&line, Weighted::new(constant(wrong), weight), 0).run();
            assert_eq!(weighted.err(), Some(Error::InvalidEstimate));
        }
    }
}

fn weighted<C: Cost>(value: C, weight: f64) -> C {
    let point = graph(move |_: &()| [((), (), value)], |_| true);
    let heuristic = Weighted::new(from_fn(move |_: &()| value), weight);
    AStar::new(&point, heuristic, ()).step().unwrap().unwrap().h
}

#[test]
fn weights_are_exact_and_nothing_overflows() {
    assert_eq!(weighted(1000_u32, 1.001), 1001);
    assert_eq!(weighted(10_u8, 1.99), 19);
    assert_eq!(weighted(2.0, 1.25), 2.5);
    assert_eq!(weighted(7_u16, 1e9), 7000);
    assert_eq!(weighted(100_u8, 3.0), 192);
    assert_eq!(weighted(u64::MAX, 3.0), u64::MAX);
    assert_eq!(weighted(u128::MAX, 3.0), u128::MAX);
    assert_eq!(weighted(f64::INFINITY, 2.0), f64::INFINITY);
    assert_eq!(weighted(f64::INFINITY, 0.0), 0.0);

    let huge = from_fn(|_: &[u32; 2]| u32::MAX - 1);
    assert_eq!(AStar::new(&Streets, Sum(huge, huge), [0, 0]).step().unwrap().unwrap().h, u32::MAX);
}
