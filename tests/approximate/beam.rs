//! The generic beam search.

use fbound::puzzle::Puzzle;
use fbound::search::{
    AStar, Beam, Bfs, Cancel, Domain, Error, Estimate, Heuristic, IdaStar, Limits, Outcome, Stop,
    from_fn, graph,
};

use crate::{common, last, manhattan, random};

#[test]
fn a_beam_that_drops_nothing_finds_the_fewest_moves() {
    let goal = last(2, 3);
    let puzzle = Puzzle::new(&goal);
    for (tiles, distance) in common::distances(&goal) {
        let board = fbound::puzzle::Board::new(goal.shape(), tiles).unwrap();
        let report = Beam::new(&puzzle, from_fn(|_: &_| 0), board, 1000).run().unwrap();
        assert_eq!(report.solution().unwrap().cost as usize, distance);
    }
}

#[test]
fn a_narrow_beam_s_actions_lead_to_the_goal() {
    let goal = last(4, 4);
    let (puzzle, ranking) =
        (Puzzle::new(&goal), from_fn(|board: &_| manhattan(board, &goal) as u32));
    for seed in 0..10 {
        let board = random(&goal, seed);
        let report = Beam::new(&puzzle, ranking, board.clone(), 100).run().unwrap();
        let solution = report.solution().unwrap();
        let letters = String::from_iter(solution.actions.iter().map(|s| s.direction().letter()));
        assert_eq!(
            common::replay(&common::numbers(&board), 4, &letters),
            Some(common::numbers(&goal))
        );
        assert_eq!(solution.cost as usize, letters.len());
        assert!(report.statistics.expanded <= 100 * letters.len() as u64);
    }
}

#[test]
fn a_beam_that_dies_out_starts_again_wider() {
    // Of the start's five children, only the one that is ranked worst leads on.
    let successors = |&n: &u32| match n {
        0 => (1..=5).map(|child| ((), child, 1_u32)).collect(),
        5 => vec![((), 6, 1)],
        _ => Vec::new(),
    };
    let tree = graph(successors, |&n| n == 6);
    for width in [0, 1, 4, 5] {
        let report = Beam::new(&tree, from_fn(|&n: &u32| n), 0, width).run().unwrap();
        assert_eq!(report.solution().unwrap().cost, 2);
    }
}

#[test]
fn no_solution_is_claimed_once_everything_was_searched() {
    let ring = graph(|&n: &u32| [((), (n + 1) % 9, 1_u32), ((), (n + 4) % 9, 1)], |_| false);
    let report = Beam::new(&ring, from_fn(|_: &_| 0), 0, 1).run().unwrap();
    assert_eq!(report.outcome, Outcome::NoSolution);
}

#[test]
fn the_cheapest_goal_of_a_level_is_taken() {
    let fork = graph(|_: &u32| [('a', 1, 2.5), ('b', 2, 0.5), ('c', 1, 1.5)], |&n| n > 0);
    let report = Beam::new(&fork, from_fn(|_: &_| 0.0), 0, 3).run().unwrap();
    assert_eq!(report.solution().unwrap().cost, 0.5);
}

#[test]
fn each_limit_stops_a_beam() {
    let endless =
        graph(|&n: &u64| [1, 2, 3].map(|k| ((), n.wrapping_mul(3) ^ k, 1_u32)), |_| false);
    let cancel = Cancel::new();
    cancel.trigger();
    for (limits, reason) in [
        (Limits::new().nodes(5000), Stop::Nodes),
        (Limits::new().memory(1 << 20), Stop::Memory),
        (Limits::new().time(std::time::Duration::ZERO), Stop::Time),
        (Limits::new().cancel(cancel), Stop::Cancelled),
    ] {
        let beam = Beam::new(&endless, from_fn(|_: &_| 7), 1, 1 << 20).limits(limits);
        assert_eq!(beam.run().unwrap().outcome, Outcome::Stopped { reason, lower_bound: 7 });
    }
}

#[test]
fn faults_of_the_domain_and_the_heuristic_end_a_beam() {
    struct FailsAtTwo;
    impl<D: Domain<State = u32, Cost = f64>> Heuristic<D> for FailsAtTwo {
        type Memo = ();
        type Error = &'static str;
        fn evaluate(&self, &n: &u32) -> Result<Estimate<f64>, &'static str> {
            if n == 2 { Err("two") } else { Ok(Estimate::new(0.0)) }
        }
    }
    let line = |cost: f64| graph(move |&n: &u32| [((), n + 1, cost)], |&n| n == 5);
    assert_eq!(Beam::new(&line(1.0), FailsAtTwo, 0, 1).run(), Err(Error::Heuristic("two")));
    assert_eq!(Beam::new(&line(-1.0), FailsAtTwo, 0, 1).run(), Err(Error::InvalidCost));
}

#[test]
fn states_with_equal_hashes_are_told_apart() {
    let corridor = [(0.0, 2.0), (2.0, 0.0), (2.0, 2.0), (4.0, 0.0)]
        .map(|(x, y): (f64, f64)| (x.to_bits(), y.to_bits()));
    let onward = |place: &(u64, u64)| {
        corridor.iter().skip_while(|other| *other != place).nth(1).map(|&next| ((), next, 1_u32))
    };
    let domain = graph(onward, |place| *place == corridor[3]);
    let report = Beam::new(&domain, from_fn(|_: &_| 0), corridor[0], 10).run().unwrap();
    assert_eq!(report.solution().unwrap().cost, 3);
}

#[test]
fn no_search_is_misled_by_a_hash_that_tells_nothing() {
    #[derive(Clone, Debug, PartialEq, Eq)]
    struct Room(u32);
    impl std::hash::Hash for Room {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    let doors = |room: &Room| [1, 8].map(|step| ((), Room((room.0 + step) % 9), 1_u32));
    for (goal, cost) in [(4, Some(4)), (6, Some(3)), (9, None)] {
        let (ring, zero) = (graph(doors, |room| room.0 == goal), from_fn(|_: &_| 0));
        for report in [
            Beam::new(&ring, zero, Room(0), 10).run(),
            AStar::new(&ring, zero, Room(0)).run(),
            IdaStar::new(&ring, zero, Room(0)).run(),
            Bfs::new(&ring, Room(0)).run(),
        ] {
            let report = report.unwrap();
            assert_eq!(report.solution().map(|solution| solution.cost), cost);
            assert_eq!(report.outcome == Outcome::NoSolution, cost.is_none());
        }
    }
}
