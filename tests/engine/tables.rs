//! Tables of distances for any domain: their values, their limits and their cache.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fbound::abstraction::{BuildError, Digits, Enumeration, Numbering, Permutations, TableBuilder};
use fbound::search::{Cancel, Cost, Error, Limits, Stop, from_fn, graph};
use fbound::tables::Cache;

use crate::hanoi::Hanoi;
use crate::network::*;

/// Each number below the size is its own state.
pub struct Below(pub usize);

impl Numbering for Below {
    type State = usize;

    fn size(&self) -> u64 {
        self.0 as u64
    }
    fn number(&self, &state: &usize) -> Option<u64> {
        Some(state as u64)
    }
    fn state(&self, number: u64) -> Option<usize> {
        Some(number as usize)
    }
}

fn both_ways(network: &Network) -> Network {
    let steps = network.steps.iter().flatten();
    let edges =
        steps.flat_map(|step| [(step.from, step.to, step.cost), (step.to, step.from, step.cost)]);
    Network::new(network.steps.len(), &Vec::from_iter(edges), &network.goals)
}

#[test]
fn distances_are_those_of_dijkstras_algorithm_whether_or_not_actions_can_be_undone() {
    fn check<C: Units>(network: &Network) {
        let table =
            TableBuilder::new(&network.space::<C, TUNED>(), Below(network.steps.len())).build();
        if network.goals.is_empty() {
            return assert_eq!(table.unwrap_err(), BuildError::NoGoal);
        }
        let table = table.unwrap();
        for vertex in 0..network.steps.len() {
            let distance = table.distance(&vertex).unwrap().map(C::units);
            assert_eq!(distance, network.distance_from(vertex), "{vertex} in {network:?}");
        }
    }
    for seed in 0..1200 {
        let directed = Network::random(seed, if seed % 2 == 0 { 6 } else { 20 });
        // One odd edge is the hardest to notice.
        let (undirected, mut nearly) = (both_ways(&directed), both_ways(&directed));
        let odd = &mut nearly.steps[seed as usize % directed.steps.len()];
        odd.pop_if(|step| {
            step.cost += 1;
            seed % 3 == 0
        });
        for network in [directed, undirected, nearly] {
            check::<u32>(&network);
            check::<f64>(&network);
        }
    }
}

#[test]
fn a_free_cycle_that_the_goal_only_leads_to_has_no_distance() {
    let network = Network::new(3, &[(0, 1, 5), (0, 2, 5), (1, 2, 0), (2, 1, 0)], &[0]);
    let table = TableBuilder::new(&network.space::<u32, PLAIN>(), Below(3)).build().unwrap();
    assert_eq!(table.counts(), [(0, 1)]);
}

/// On a 256 x 256 torus, with costs by column. Were it not built outward, it would take hundreds of sweeps.
#[test]
fn threads_expand_each_state_about_once_even_with_free_actions() {
    let calls = AtomicU64::new(0);
    let steps = |&[x, y]: &[u8; 2]| {
        calls.fetch_add(1, Relaxed);
        let wrap = |at: u8, by: u32| ((u32::from(at) + by) % 255) as u8;
        let along = [1, 254].map(|by| ((), [x, wrap(y, by)], u32::from(x % 2)));
        along.into_iter().chain([1, 254].map(|by| ((), [wrap(x, by), y], 1)))
    };
    let torus = graph(steps, |&[x, y]| x == 0 && y % 5 == 0);
    let table = TableBuilder::new(&torus, Digits::new(&[255, 255])).threads(3).build().unwrap();
    assert_eq!(
        table.counts(),
        Vec::from_iter((0..128).map(|x| (x, if x == 0 { 255 } else { 510 })))
    );
    assert!(calls.into_inner() < 2 * 255 * 255);
}

#[test]
fn entries_are_as_wide_as_the_greatest_distance_needs() {
    fn bytes<C: Cost>(cost: C) -> Result<usize, BuildError> {
        let pairs = graph(|&n: &usize| [((), n ^ 1, cost)], |&n| n % 2 == 0);
        let table = TableBuilder::new(&pairs, Below(800)).build()?;
        assert_eq!(table.counts(), [(C::NOTHING, 400), (cost, 400)]);
        Ok(table.bytes() / 800)
    }
    assert_eq!([254, 255, 65_534, 65_535, 1 << 40].map(bytes::<u64>), [1, 2, 2, 4, 8].map(Ok));
    assert_eq!((bytes(255_u8), bytes(0.5_f32)), (Ok(2), Ok(4)));
    assert_eq!(
        (bytes(1_u128 << 64), bytes(-1)),
        (Err(Error::CostOverflow.into()), Err(Error::InvalidCost.into()))
    );
    let line = graph(|&n: &usize| [((), n.saturating_sub(1), 100_u8)], |&n| n == 0);
    assert_eq!(TableBuilder::new(&line, Below(4)).build().err(), Some(Error::CostOverflow.into()));
}

#[test]
fn a_faulty_numbering_is_an_error() {
    struct Halves;
    impl Numbering for Halves {
        type State = usize;
        fn size(&self) -> u64 {
            4
        }
        fn number(&self, &state: &usize) -> Option<u64> {
            Some(state as u64 / 2)
        }
        fn state(&self, number: u64) -> Option<usize> {
            Some(number as usize)
        }
    }
    let ring = graph(|&n: &usize| [((), (n + 1) % 4, 1)], |&n| n == 0);
    assert_eq!(TableBuilder::new(&ring, Halves).build().unwrap_err(), BuildError::Misnumbered(1));
    let short = TableBuilder::new(&ring, Below(3)).build();
    assert_eq!(short.unwrap_err(), BuildError::UnnumberedSuccessor(2));
    // Tokens counted from 1, and lists of another length.
    let pair = graph(|&[a, b]: &[u8; 2]| [((), [b, a], 1)], |&pair| pair == [1, 2]);
    for (n, k) in [(2, 2), (3, 1), (1, 2)] {
        let table = TableBuilder::new(&pair, Permutations::new(n, k)).build();
        assert_eq!(table.unwrap_err(), BuildError::NoGoal);
    }
    assert!(TableBuilder::new(&ring, Below(4)).build().unwrap().distance(&4).is_err());
}

#[test]
fn each_limit_stops_a_build_and_leaves_no_table() {
    let (folder, cancel, towers) =
        (tempfile::tempdir().unwrap(), Cancel::new(), Hanoi { discs: 9 });
    let trigger = cancel.clone();
    let cancelling = Limits::new().cancel(cancel).progress(move |progress| {
        if progress.lower_bound > 20.0 {
            trigger.trigger();
        }
    });
    for (limits, reason) in [
        (Limits::new().nodes(100_000), Stop::Nodes),
        (Limits::new().time(Duration::ZERO), Stop::Time),
        (Limits::new().memory(200_000), Stop::Memory),
        (cancelling, Stop::Cancelled),
    ] {
        let builder = TableBuilder::new(&towers, towers).cached(Cache::at(folder.path()), "towers");
        match builder.limits(limits.clone()).build().unwrap_err() {
            BuildError::TooBig { bytes, limit, .. } => {
                assert_eq!((bytes >> 18, limit), (1, 200_000))
            }
            error => assert_eq!(error, reason.into()),
        }
        assert!(
            reason == Stop::Cancelled
                || Enumeration::new(&towers, [0], limits).err() == Some(Error::Stopped(reason))
        );
    }
    assert_eq!(Cache::at(folder.path()).list().unwrap(), []);
    let stacks = graph(|_: &Vec<u8>| [((), Vec::new(), 1)], |_| true);
    let vast = TableBuilder::new(&stacks, Permutations::new(30, 30)).build();
    assert!(matches!(vast, Err(BuildError::TooBig { .. })));
}

#[test]
fn a_cached_table_is_loaded_unless_it_is_damaged_or_stale() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    // Tells whether it was built.
    let obtain = |key: &str, size: usize, goal: usize, cost: u32| {
        let calls = AtomicU64::new(0);
        let steps = |&n: &usize| {
            calls.fetch_add(1, Relaxed);
            (0..size.ilog2()).map(move |bit| ((), n ^ 1 << bit, cost))
        };
        let cube = graph(steps, |&n| n == goal);
        let table =
            TableBuilder::new(&cube, Below(size)).cached(cache.clone(), key).build().unwrap();
        assert!((0..size).all(|n| table.distance(&n) == Ok(Some(cost * (n ^ goal).count_ones()))));
        calls.into_inner() >= size as u64
    };
    assert!(obtain("cube", 8192, 5, 1) && !obtain("cube", 8192, 5, 1));
    assert!(
        obtain("cube", 8192, 6, 1) && obtain("cube", 8192, 6, 100) && obtain("cube", 4096, 6, 100)
    );
    let [stored] = &cache.list().unwrap()[..] else { panic!("one key is one file") };
    let mut bytes = std::fs::read(&stored.path).unwrap();
    bytes[200] ^= 1;
    std::fs::write(&stored.path, bytes).unwrap();
    assert!(obtain("cube", 4096, 6, 100) && stored.verify().is_ok());

    let keys = ["", "../a", "..:a", "Würfel", &"long".repeat(99)];
    assert!(keys.iter().all(|key| obtain(key, 4096, 0, 1) && !obtain(key, 4096, 0, 1)));
    assert_eq!(cache.list().unwrap().len(), 1 + keys.len());
}

/// Later releases must load these files, so their name and their words are as docs/abstraction.md says.
#[test]
fn a_stored_table_has_the_documented_layout() {
    let folder = tempfile::tempdir().unwrap();
    let line = graph(|&n: &usize| (n == 1 || n == 2).then(|| ((), n - 1, 3)), |&n| n == 0);
    TableBuilder::new(&line, Below(4)).cached(Cache::at(folder.path()), "a line").build().unwrap();
    let name = format!("user-a_line-{:016x}.fbt", xxhash_rust::xxh3::xxh3_64(b"a line"));
    let words = [[255, 252, 249, 0, 0, 0, 0, 0], 4_u64.to_le_bytes(), 8_u64.to_le_bytes()];
    assert_eq!(std::fs::read(folder.path().join(name)).unwrap()[128..], *words.as_flattened());
}

#[test]
fn a_check_finds_just_the_faults_that_there_are() {
    let mut verdicts = [0; 4];
    for seed in 0..600 {
        let mut network = Network::random(seed, 8);
        let size = network.steps.len();
        network.estimates[seed as usize % size] += (seed % 3) as u32;
        let (space, h) = (network.space::<u32, PLAIN>(), &network.estimates);
        if network.goals.is_empty() {
            continue;
        }
        let table = TableBuilder::new(&space, Below(size)).build().unwrap();
        let verdict = table.check(&space, from_fn(|&at: &usize| h[at])).unwrap();

        let solvable = Vec::from_iter((0..size).filter(|&at| network.distance_from(at).is_some()));
        let too_high = solvable.iter().copied().find(|&at| Some(h[at]) > network.distance_from(at));
        let mut steps = solvable.iter().flat_map(|&at| &network.steps[at]);
        let too_steep = steps.find(|step| h[step.from] > step.cost + h[step.to]);
        assert_eq!((verdict.states, verdict.overestimated), (solvable.len() as u64, too_high));
        assert_eq!(verdict.inconsistent, too_steep.map(|step| (step.from, step.to)));
        assert_eq!(verdict.wrongly_updated, None);
        verdicts[2 * usize::from(too_high.is_some()) + usize::from(too_steep.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

#[test]
fn a_check_finds_a_wrong_update_and_a_false_dead_end() {
    use fbound::search::{Domain, Estimate, Heuristic};
    struct Sloppy;
    impl<D: Domain<State = usize, Cost = u32>> Heuristic<D> for Sloppy {
        type Memo = ();
        type Error = std::convert::Infallible;
        fn evaluate(&self, &n: &usize) -> Result<Estimate<u32>, Self::Error> {
            Ok(Estimate::new(n as u32))
        }
        fn preview(&self, _: &Estimate<u32>, _: &D::Action, &n: &usize) -> Option<Estimate<u32>> {
            (n == 3).then_some(Estimate::new(0))
        }
        fn is_dead_end(&self, estimate: &Estimate<u32>) -> bool {
            estimate.value == 4
        }
    }
    let line = graph(|&n: &usize| n.checked_sub(1).map(|less| ((), less, 1_u32)), |&n| n == 0);
    let verdict = TableBuilder::new(&line, Below(6)).build().unwrap().check(&line, Sloppy).unwrap();
    assert_eq!((verdict.overestimated, verdict.wrongly_updated), (Some(4), Some((3, 2))));
}
