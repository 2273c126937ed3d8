//! A* on Moving AI maps. Every side has the same states, move table and octile heuristic.

use std::cmp::Ordering;
use std::ops::Add;
use std::path::PathBuf;

use fbound::search::{AStar, Cost, Domain, Limits, astar, from_fn};
use pathfinding::num_traits::Zero;

use crate::grid::{Map, STEPS, Scenario, scenarios};
use crate::race::{Race, Work};

const MAPS: [&str; 4] = ["16room_000", "Berlin_0_256", "maze512-32-0", "random512-10-0"];
const SCENARIOS_PER_MAP: usize = 30;
/// A cell's number is `y * STRIDE + x`.
const STRIDE: u32 = 512;

type Octile = Scaled<70, 99>;

pub fn races() -> [Race; 8] {
    [
        race::<Octile>("grid-70-99"),
        race::<Scaled<10_000, 14_142>>("grid-10000-14142"),
        race::<Real>("grid-f64"),
        short_race::<Octile, 3, 6>("short-3-6"),
        short_race::<Octile, 6, 15>("short-6-15"),
        short_race::<Octile, 15, 40>("short-15-40"),
        short_race::<Scaled<1, 1>, 3, 40>("short-3-40-unit"),
        short_race::<Real, 3, 40>("short-3-40-f64"),
    ]
}

fn race<M: Metric>(name: &'static str) -> Race {
    let sides: [(_, fn() -> Work); _] = [
        ("pathfinding", || on_maps(spread, peer::<M>)),
        ("closures", || on_maps(spread, closures::<M>)),
        ("Domain", || on_maps(spread, domain::<M>)),
    ];
    Race { name, sides: sides.into() }
}

/// On paths whose length in cells is from `LEAST` to `MOST`.
fn short_race<M: Metric, const LEAST: u8, const MOST: u8>(name: &'static str) -> Race {
    let sides: [(_, fn() -> Work); _] = [
        ("pathfinding", || on_maps(short::<LEAST, MOST>, peer::<M>)),
        ("closures", || on_maps(short::<LEAST, MOST>, closures::<M>)),
        ("Domain", || on_maps(short::<LEAST, MOST>, domain::<M>)),
        ("Domain, restarted", || restarted::<M>(short::<LEAST, MOST>)),
    ];
    Race { name, sides: sides.into() }
}

/// The lengths of a straight and a diagonal step.
trait Metric {
    type Length: Cost + Into<f64>;
    /// The length as the peer needs it: with a total order.
    type Ordered: Zero + Ord + Copy + From<Self::Length> + Into<f64>;
    const STEPS: [Self::Length; 2];

    fn length(straight: u32, diagonal: u32) -> Self::Length;
}

struct Scaled<const STRAIGHT: u32, const DIAGONAL: u32>;

impl<const STRAIGHT: u32, const DIAGONAL: u32> Metric for Scaled<STRAIGHT, DIAGONAL> {
    type Length = u32;
    type Ordered = u32;
    const STEPS: [u32; 2] = [STRAIGHT, DIAGONAL];

    fn length(straight: u32, diagonal: u32) -> u32 {
        straight * STRAIGHT + diagonal * DIAGONAL
    }
}

/// Ordered by its bits, which is right for lengths and faster than comparing floats.
#[derive(Clone, Copy, PartialEq)]
struct Real(f64);

impl Metric for Real {
    type Length = f64;
    type Ordered = Real;
    const STEPS: [f64; 2] = [1.0, std::f64::consts::SQRT_2];

    fn length(straight: u32, diagonal: u32) -> f64 {
        f64::from(straight) + f64::from(diagonal) * std::f64::consts::SQRT_2
    }
}

struct Trip<'a, M> {
    /// For each cell, a bit for each of the steps that are possible there.
    moves: &'a [u8],
    start: u32,
    goal: u32,
    metric: std::marker::PhantomData<M>,
}

impl<M: Metric> Trip<'_, M> {
    #[inline(always)]
    fn steps(&self, cell: u32) -> impl Iterator<Item = u8> + use<M> {
        let mut moves = self.moves[cell as usize];
        std::iter::from_fn(move || {
            let step = (moves != 0).then(|| moves.trailing_zeros() as u8)?;
            moves &= moves - 1;
            Some(step)
        })
    }

    #[inline(always)]
    fn step(cell: u32, step: u8) -> (u32, M::Length) {
        let (dx, dy) = STEPS[usize::from(step % 8)];
        (cell.wrapping_add_signed(dy * STRIDE as i32 + dx), M::STEPS[usize::from(step / 4 % 2)])
    }

    #[inline(always)]
    fn octile(&self, cell: u32) -> M::Length {
        let dx = (cell % STRIDE).abs_diff(self.goal % STRIDE);
        let dy = (cell / STRIDE).abs_diff(self.goal / STRIDE);
        M::length(dx.abs_diff(dy), dx.min(dy))
    }
}

fn peer<M: Metric>(trip: &Trip<'_, M>) -> (f64, u64) {
    let mut expanded = 0;
    let successors = |&cell: &u32| {
        expanded += 1;
        let steps = trip.steps(cell).map(move |step| Trip::<M>::step(cell, step));
        steps.map(|(next, length)| (next, M::Ordered::from(length)))
    };
    let (octile, is_goal) =
        (|&cell: &u32| M::Ordered::from(trip.octile(cell)), |&cell: &u32| cell == trip.goal);
    let (_, cost) = pathfinding::prelude::astar(&trip.start, successors, octile, is_goal).unwrap();
    (cost.into(), expanded)
}

fn closures<M: Metric>(trip: &Trip<'_, M>) -> (f64, u64) {
    let successors = |&cell: &u32| {
        let steps = trip.steps(cell).map(move |step| Trip::<M>::step(cell, step));
        steps.map(|(next, length)| ((), next, length))
    };
    let (octile, is_goal) = (|&cell: &u32| trip.octile(cell), |&cell: &u32| cell == trip.goal);
    let report = astar(trip.start, successors, octile, is_goal, Limits::new()).unwrap();
    (report.solution().unwrap().cost.into(), report.statistics.expanded)
}

fn domain<M: Metric>(trip: &Trip<'_, M>) -> (f64, u64) {
    let octile = from_fn(|&cell: &u32| trip.octile(cell));
    let report = AStar::new(trip, octile, trip.start).run().unwrap();
    (report.solution().unwrap().cost.into(), report.statistics.expanded)
}

impl<M: Metric> Domain for Trip<'_, M> {
    type State = u32;
    type Action = u8;
    type Cost = M::Length;

    #[inline]
    fn actions(&self, &cell: &u32, visit: impl FnMut(u8)) {
        self.steps(cell).for_each(visit);
    }

    fn cost(&self, &cell: &u32, &step: &u8) -> M::Length {
        Self::step(cell, step).1
    }

    fn apply(&self, cell: &mut u32, &step: &u8) {
        *cell = Self::step(*cell, step).0;
    }

    fn is_goal(&self, &cell: &u32) -> bool {
        cell == self.goal
    }

    fn number(&self, &cell: &u32) -> Option<u64> {
        Some(cell.into())
    }
}

fn restarted<M: Metric>(choose: fn(&[Scenario]) -> Vec<Scenario>) -> Work {
    let moves = move_tables();
    let (trips, mut search) = (trips::<M>(&moves, choose), None);
    Work::of(&trips, |trip| {
        let octile = from_fn(move |&cell: &u32| trip.octile(cell));
        let search = search.get_or_insert_with(|| AStar::new(trip, octile, trip.start));
        search.restart(trip, octile, trip.start);
        let report = search.run_within(Limits::new()).unwrap();
        (report.solution().unwrap().cost.into(), report.statistics.expanded)
    })
}

/// Scenario files go from short paths to long, so even strides through them take in all lengths.
fn spread(all: &[Scenario]) -> Vec<Scenario> {
    all.iter().step_by(all.len().div_ceil(SCENARIOS_PER_MAP)).copied().collect()
}

/// Each is turned both ways, and repeated until there are enough to time.
fn short<const LEAST: u8, const MOST: u8>(all: &[Scenario]) -> Vec<Scenario> {
    let chosen = all.iter().filter(|scenario| (LEAST.into()..=MOST.into()).contains(&scenario.2));
    let both_ways =
        chosen.flat_map(|&(start, goal, length)| [(start, goal, length), (goal, start, length)]);
    both_ways.cycle().take(100_000 / usize::from(MOST)).collect()
}

fn on_maps<M>(
    choose: fn(&[Scenario]) -> Vec<Scenario>,
    solve: fn(&Trip<'_, M>) -> (f64, u64),
) -> Work {
    Work::of(&trips(&move_tables(), choose), solve)
}

fn read(name: String) -> String {
    let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/movingai");
    let folder = PathBuf::from(std::env::var_os("MOVINGAI_DIR").unwrap_or(beside.into()));
    std::fs::read_to_string(folder.join(&name))
        .unwrap_or_else(|error| panic!("{name}: {error}; set MOVINGAI_DIR to its folder"))
}

fn move_tables() -> [Vec<u8>; 4] {
    MAPS.map(|name| move_table(&Map::parse(&read(format!("{name}.map"))).unwrap()))
}

fn trips<M>(moves: &[Vec<u8>], choose: fn(&[Scenario]) -> Vec<Scenario>) -> Vec<Trip<'_, M>> {
    let cell = |(x, y)| y as u32 * STRIDE + x as u32;
    let mut trips = Vec::new();
    for (name, moves) in MAPS.iter().zip(moves) {
        for (start, goal, _) in choose(&scenarios(&read(format!("{name}.map.scen"))).unwrap()) {
            trips.push(Trip {
                moves,
                start: cell(start),
                goal: cell(goal),
                metric: <_>::default(),
            });
        }
    }
    trips
}

fn move_table(map: &Map) -> Vec<u8> {
    let points = (0..STRIDE as i32).flat_map(|y| (0..STRIDE as i32).map(move |x| (x, y)));
    let moves = |point| (0..8).map(move |step| u8::from(map.allows(point, STEPS[step])) << step);
    points.map(|point| moves(point).sum()).collect()
}

impl Eq for Real {}

impl Ord for Real {
    fn cmp(&self, other: &Real) -> Ordering {
        self.0.to_bits().cmp(&other.0.to_bits())
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Real {
    type Output = Real;

    fn add(self, other: Real) -> Real {
        Real(self.0 + other.0)
    }
}

impl Zero for Real {
    fn zero() -> Real {
        Real(0.0)
    }

    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl From<f64> for Real {
    fn from(length: f64) -> Real {
        Real(length)
    }
}

impl From<Real> for f64 {
    fn from(length: Real) -> f64 {
        length.0
    }
}
