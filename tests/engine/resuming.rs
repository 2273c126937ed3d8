//! Searches that are stored, stopped, taken up again and restarted.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use fbound::search::{
    AStar, Beam, Bfs, Domain, Error, FromFn, IdaStar, Limits, NoPruner, OpenList, Outcome, Report,
    Stop, from_fn, graph,
};

use crate::network::*;
use crate::searches::stop_of;

type Found = Result<Report<Step, u32>, Error>;

/// The outcome and the counts at the end, and the number of stops on the way.
fn in_slices(
    limits: &Limits,
    mut run: impl FnMut(Limits) -> Found,
) -> ((Outcome<Step, u32>, u64, u64), usize) {
    let mut proven = 0;
    for stops in 0..1_000_000 {
        let report = run(limits.clone()).unwrap();
        let Some((_, lower_bound)) = stop_of(&report) else {
            return (
                (report.outcome, report.statistics.generated, report.statistics.expanded),
                stops,
            );
        };
        assert!(std::mem::replace(&mut proven, lower_bound) <= lower_bound);
    }
    panic!("the search does not get on");
}

#[test]
fn a_search_in_slices_does_just_what_it_does_in_one_piece() {
    fn check<const MODE: u8>(network: &Network, stops: &mut [usize; 5]) {
        let (space, heuristic) =
            (network.space::<u32, MODE>(), from_fn(|&at: &usize| network.estimates[at]));
        let searches = |limits: Limits| {
            let (mut astar, mut bfs) = (AStar::new(&space, heuristic, 0), Bfs::new(&space, 0));
            let (mut ida, mut beam) =
                (IdaStar::new(&space, heuristic, 0), Beam::new(&space, heuristic, 0, 30));
            let mut batched = IdaStar::new(&space, heuristic, 0).batched(true);
            [
                in_slices(&limits, |limits| astar.run_within(limits)),
                in_slices(&limits, |limits| bfs.run_within(limits)),
                in_slices(&limits, |limits| ida.run_within(limits)),
                in_slices(&limits, |limits| batched.run_within(limits)),
                in_slices(&limits, |limits| beam.run_within(limits)),
            ]
        };
        let whole = searches(Limits::new()).map(|(end, _)| end);
        for limits in
            [Limits::new().nodes(1), Limits::new().nodes(7), Limits::new().time(Duration::ZERO)]
        {
            let sliced = searches(limits);
            stops.iter_mut().zip(&sliced).for_each(|(total, (_, stops))| *total += stops);
            assert_eq!(sliced.map(|(end, _)| end), whole, "{network:?}");
        }
    }
    let mut stops = [0; 5];
    for seed in 0..150 {
        check::<PLAIN>(&Network::random(seed, 9), &mut stops);
        check::<TUNED>(&Network::random(seed, 9), &mut stops);
        check::<UNCHECKED>(&Network::layered(seed, 4), &mut stops);
    }
    assert!(stops.iter().all(|&count| count > 1000), "{stops:?}");
}

#[test]
fn threads_lose_no_subtree_between_slices() {
    for (seed, batched) in (0..4).zip([false, true, true, false]) {
        let network = Network::layered(seed, 10);
        let space = network.space::<u32, UNCHECKED>();
        let search = IdaStar::new(&space, from_fn(|&at: &usize| network.estimates[at]), 0);
        let mut search = search.batched(batched).threads(3);
        let ((outcome, ..), stops) =
            in_slices(&Limits::new().nodes(9000), |limits| search.run_within(limits));
        let Outcome::Solved(solution) = outcome else { panic!("{outcome:?}") };
        assert!(Some(network.replay(&solution.actions)) == network.optimal_cost() && stops > 5);
    }

    // Every leaf is seen, although no goal draws the search there.
    let leaves = Vec::from_iter((0..1 << 17).map(|_| std::sync::atomic::AtomicBool::new(false)));
    let children =
        |&n: &usize| (0..2).filter(move |_| n < 1 << 17).map(move |bit| ((), 2 * n + bit, 1_u32));
    let tree = graph(children, |&n| {
        n.checked_sub(1 << 17)
            .inspect(|&leaf| leaves[leaf].store(true, std::sync::atomic::Ordering::Relaxed));
        false
    });
    let mut search = IdaStar::new(&tree, from_fn(|_: &usize| 0), 1).threads(3);
    while search.run_within(Limits::new().nodes(3000)).unwrap().outcome != Outcome::NoSolution {}
    assert!(leaves.into_iter().all(|leaf| leaf.into_inner()));
}

const TREE: Tree = Tree { children: 3, goal_depth: 6 };
type Zero = FromFn<fn(&(u32, u64)) -> u32>;

fn zero() -> Zero {
    from_fn(|_| 0)
}

#[test]
fn new_limits_let_a_stopped_search_go_on() {
    let (few, none) = (|| Limits::new().nodes(20), Limits::new);
    let (mut astar, mut ida) = (
        AStar::new(&TREE, zero(), (0, 0)).limits(few()),
        IdaStar::new(&TREE, zero(), (0, 0)).limits(few()),
    );
    while astar.step().unwrap().is_some() {}
    while ida.step().unwrap().is_some() {}
    for report in [astar.limits(none()).run(), ida.limits(none()).run()] {
        assert_eq!(report.unwrap().solution().unwrap().cost, 6);
    }
}

#[test]
fn a_search_that_has_lost_a_node_to_an_error_does_not_go_on() {
    let line = graph(|&n: &i32| [((), n + 1, 2 - n)], |&n| n == 5);
    let mut astar = AStar::new(&line, from_fn(|_: &i32| 0), 0);
    assert_eq!(astar.run_within(Limits::new()), Err(Error::InvalidCost));
    assert_eq!(stop_of(&astar.run_within(Limits::new()).unwrap()), Some((Stop::Cancelled, 3)));
    let (mut bfs, mut beam) = (Bfs::new(&line, 0), Beam::new(&line, from_fn(|_: &i32| 0), 0, 1));
    for _ in 0..2 {
        assert_eq!(bfs.run_within(Limits::new()), Err(Error::InvalidCost));
        assert_eq!(beam.run_within(Limits::new()), Err(Error::InvalidCost));
    }
}

#[test]
fn the_clock_stands_still_between_slices() {
    let mut search = AStar::new(&TREE, zero(), (0, 0));
    let first = search.run_within(Limits::new().nodes(20)).unwrap().statistics;
    std::thread::sleep(Duration::from_millis(20));
    assert_eq!(search.statistics(), first);
    let began = std::time::Instant::now();
    let second = search.run_within(Limits::new().nodes(20)).unwrap().statistics;
    assert!(second.elapsed - first.elapsed <= began.elapsed());
    assert!(second.generated >= first.generated + 20);
}

#[test]
fn the_limits_of_a_slice_end_with_it() {
    let (few, own) = (|| Limits::new().nodes(20), || Limits::new().nodes(200));
    for (own, stop) in [(Limits::new(), None), (own(), Some(Stop::Nodes))] {
        let mut astar = AStar::new(&TREE, zero(), (0, 0)).limits(own.clone());
        let mut ida = IdaStar::new(&TREE, zero(), (0, 0)).limits(own.clone());
        let mut bfs = Bfs::new(&TREE, (0, 0)).limits(own.clone());
        let mut beam = Beam::new(&TREE, zero(), (0, 0), 999).limits(own);
        let slices = [
            astar.run_within(few()),
            ida.run_within(few()),
            bfs.run_within(few()),
            beam.run_within(few()),
        ];
        for (slice, rest) in slices.into_iter().zip([astar.run(), ida.run(), bfs.run(), beam.run()])
        {
            let (slice, rest) = (slice.unwrap().statistics, rest.unwrap());
            assert_eq!(stop_of(&rest).map(|stop| stop.0), stop);
            assert!(rest.statistics.generated >= 220 && rest.statistics.elapsed > slice.elapsed);
        }
    }
}

#[test]
fn a_slice_ends_among_nodes_that_have_no_children() {
    let star =
        graph(|&n: &u32| (1..=1000).filter(move |_| n == 0).map(|to| ((), to, 1)), |_| false);
    let mut search = AStar::new(&star, from_fn(|_: &u32| 0), 0);
    let mut slice = || search.run_within(Limits::new().time(Duration::ZERO)).unwrap().outcome;
    assert!((0..10).all(|_| slice() != Outcome::NoSolution));
}

#[test]
fn a_beam_keeps_its_best_partial_path_when_it_starts_over() {
    // The way that seems best ends at 5, and the beam must widen to find the other.
    let steps = |&n: &i32| {
        [n + 1, n - 1]
            .into_iter()
            .filter(move |to| *to <= 5 && to.abs() > n.abs())
            .map(|to| ((), to, 1))
    };
    let fork = graph(steps, |_| false);
    let mut beam = Beam::new(&fork, from_fn(|&n: &i32| 9 - n), 0, 1);
    let lengths = [(); 30].map(|()| {
        beam.run_within(Limits::new().nodes(1)).unwrap();
        beam.best_partial_path().unwrap().cost
    });
    assert!(lengths.is_sorted() && lengths[29] == 5, "{lengths:?}");
}

#[test]
fn searches_that_own_their_domains_can_be_returned_and_sent() {
    type Stored =
        (AStar<'static, Tree, Zero, Box<Tree>>, IdaStar<'static, Tree, Zero, NoPruner, Arc<Tree>>);
    fn stored() -> Stored {
        let ida = IdaStar::owning(Arc::new(TREE), zero(), &NoPruner, (0, 0)).threads(2);
        (AStar::owning(Box::new(TREE), zero(), (0, 0)), ida)
    }
    let (astar, ida) = stored();
    let sent =
        std::thread::spawn(|| (astar.run(), ida.solutions().unwrap().count())).join().unwrap();
    assert_eq!((sent.0.unwrap().solution().unwrap().cost, sent.1), (6, 729));
    let shared = Rc::new(TREE);
    assert!(Bfs::owning(shared.clone(), (0, 0)).run().unwrap().solution().is_some());
    assert!(Beam::owning(shared, zero(), (0, 0), 1).run().unwrap().solution().is_some());
}

#[test]
fn the_best_partial_path_ends_beside_the_wall() {
    let steps = |&(x, y): &(i32, i32)| {
        let neighbors = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
        neighbors.filter(|&(x, y)| (0..5).contains(&x) && (0..9).contains(&y)).map(|to| ((), to, 1))
    };
    let (room, distance) = (
        graph(steps, |&at| at == (8, 3)),
        from_fn(|&(x, y): &(i32, i32)| (8 - x).abs() + (3 - y).abs()),
    );
    let (mut astar, mut beam) =
        (AStar::new(&room, distance, (0, 0)), Beam::new(&room, distance, (0, 0), 99));
    assert!(astar.best_partial_path().is_none() && beam.best_partial_path().is_none());
    assert_eq!(astar.run_within(Limits::new()).unwrap().outcome, Outcome::NoSolution);
    beam.run_within(Limits::new().nodes(1000)).unwrap();
    for path in [astar.best_partial_path().unwrap(), beam.best_partial_path().unwrap()] {
        assert_eq!(
            (path.actions.last().unwrap().state, path.cost, path.actions.len()),
            ((4, 3), 7, 7)
        );
    }
}

#[test]
fn the_best_partial_path_of_idastar_leads_to_the_least_estimate_that_it_came_to() {
    let tree = Tree { children: 3, goal_depth: u32::MAX };
    let estimate = |&(depth, place): &(u32, u64)| u32::from(depth != 11 || place != 100_000);
    for (batched, threads) in [(false, 1), (true, 1), (false, 3), (true, 3)] {
        let search = IdaStar::new(&tree, from_fn(estimate), (0, 0));
        let mut search = search.batched(batched).threads(threads).max_cost(11).track_partial_path();
        search.run_within(Limits::new().nodes(500)).unwrap();
        assert!(search.best_partial_path().unwrap().actions.is_empty());
        let mut slice = || stop_of(&search.run_within(Limits::new().nodes(50_000)).unwrap());
        while slice().unwrap().0 != Stop::Cost {}
        let path = search.best_partial_path().unwrap();
        let end = path.actions.iter().fold((0, 0), |at, action| tree.successor(&at, action));
        assert_eq!((end, path.cost), ((11, 100_000), 11));
    }
}

/// A square field, big enough for the open list and the closed set to outgrow their first forms.
#[derive(Clone, Copy)]
struct Field {
    goal: u32,
    is_numbered: bool,
}

impl Domain for Field {
    type State = u32;
    type Action = u32;
    type Cost = u32;

    fn actions(&self, &cell: &u32, visit: impl FnMut(u32)) {
        let moves = [
            (cell % 300 > 0, 1_u32.wrapping_neg()),
            (cell % 300 < 299, 1),
            (cell >= 300, 300_u32.wrapping_neg()),
            (cell < 89_700, 300),
        ];
        moves.into_iter().filter(|step| step.0).map(|step| step.1).for_each(visit);
    }
    fn cost(&self, _: &u32, _: &u32) -> u32 {
        1
    }
    fn apply(&self, cell: &mut u32, &step: &u32) {
        *cell = cell.wrapping_add(step);
    }
    fn is_goal(&self, &cell: &u32) -> bool {
        cell == self.goal
    }
    fn number(&self, &cell: &u32) -> Option<u64> {
        self.is_numbered.then_some(cell.into())
    }
}

#[test]
fn a_restarted_search_is_as_a_new_one() {
    let (zero, mut dice) = (from_fn(|_: &u32| 0), Dice::new(3));
    let work = |report: Report<u32, u32>| {
        (report.outcome, report.statistics.generated, report.statistics.expanded)
    };
    for (is_numbered, kind) in [(false, None), (true, None), (true, Some(OpenList::Heap))] {
        let new = |field, start| {
            let search = AStar::owning(Box::new(field), zero, start);
            kind.into_iter().fold(search, AStar::open_list)
        };
        let field = Field { goal: 0, is_numbered };
        let (mut astar, mut bfs) = (new(field, 0), Bfs::owning(Box::new(field), 0));
        for reach in [3, 299, 2, 40, 200, 5, 1] {
            let [x, y, goal_x, goal_y] = [0; 4].map(|_| dice.below(reach + 1) as u32);
            let (start, field) = (300 * y + x, Field { goal: 300 * goal_y + goal_x, is_numbered });
            astar.restart(Box::new(field), zero, start);
            bfs.restart(Box::new(field), start);
            let report = astar.run_within(Limits::new()).unwrap();
            assert_eq!(report.solution().unwrap().cost, x.abs_diff(goal_x) + y.abs_diff(goal_y));
            assert_eq!(astar.reached().iter().len() as u64, report.statistics.expanded + 1);
            assert_eq!(work(report), work(new(field, start).run().unwrap()));
            assert_eq!(
                work(bfs.run_within(Limits::new()).unwrap()),
                work(Bfs::new(&field, start).run().unwrap())
            );
        }
    }
}
