//! Seeded random graphs, a plain Dijkstra to judge by, and a domain over them.

use std::marker::PhantomData;

use fbound::search::{Cost, Domain, Undo};

pub use crate::common::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub cost: u32,
    /// Tells parallel edges apart.
    pub label: usize,
}

/// A directed graph. Searches start at vertex 0.
#[derive(Debug)]
pub struct Network {
    pub steps: Vec<Vec<Step>>,
    pub goals: Vec<usize>,
    pub estimates: Vec<u32>,
    pub is_numbered: bool,
}

impl Network {
    pub fn new(size: usize, edges: &[(usize, usize, u32)], goals: &[usize]) -> Network {
        let mut steps = vec![Vec::new(); size];
        for (label, &(from, to, cost)) in edges.iter().enumerate() {
            steps[from].push(Step { from, to, cost, label });
        }
        Network { steps, goals: goals.to_vec(), estimates: vec![0; size], is_numbered: false }
    }

    /// Up to `most` vertices, with loops, parallel edges, free edges, and zero to three goals.
    /// Costs range from many ties to none.
    pub fn random(seed: u64, most: usize) -> Network {
        let mut dice = Dice::new(seed);
        let size = 1 + dice.below(most);
        let costs = [2, 4, 30, 3000, 100_000][dice.below(5)];
        let count = size + dice.below(3 * size);
        let edge = |_| {
            let cost = if dice.below(8) == 0 { 0 } else { dice.below(costs) as u32 };
            (dice.below(size), dice.below(size), cost)
        };
        let edges: Vec<_> = (0..count).map(edge).collect();
        let goals: Vec<_> = (0..dice.below(4)).map(|_| dice.below(size)).collect();
        Network::new(size, &edges, &goals).with_estimates(&mut dice, 4)
    }

    /// No cycles, but `4^layers` paths and weak estimates. Every other graph has a goal one dear
    /// step from the start, which is just the cheapest or just not.
    pub fn layered(seed: u64, layers: usize) -> Network {
        const WIDTH: usize = 6;
        let mut dice = Dice::new(seed);
        let costs = [2, 10_000][dice.below(2)];
        let size = WIDTH * (layers + 1);
        let mut edges = Vec::new();
        for from in (0..WIDTH * layers).flat_map(|from| [from; 4]) {
            let to = (from / WIDTH + 1) * WIDTH + dice.below(WIDTH);
            let toll = if to >= WIDTH * layers { 4 * costs } else { costs };
            edges.push((from, to, (toll + dice.below(costs)) as u32));
        }
        let goals = [size - 1, size - 2];
        if let (Some(cost), 0) = (Network::new(size, &edges, &goals).optimal_cost(), seed % 2) {
            edges.push((0, size - 1, cost + dice.below(3) as u32 - 1));
        }
        Network::new(size, &edges, &goals).with_estimates(&mut dice, 0)
    }

    /// Admissible, but far from consistent: each is the truth times up to `quarters / 4`.
    fn with_estimates(mut self, dice: &mut Dice, quarters: usize) -> Network {
        for vertex in 0..self.steps.len() {
            let truth = self.distance_from(vertex).unwrap_or(dice.below(1000) as u32);
            let weak = dice.below(truth as usize / 16 + 1) as u32;
            self.estimates[vertex] = weak.max(truth * dice.below(quarters + 1) as u32 / 4);
        }
        self
    }

    pub fn optimal_cost(&self) -> Option<u32> {
        self.distance_from(0)
    }

    /// To the nearest goal.
    pub fn distance_from(&self, start: usize) -> Option<u32> {
        let distances = self.distances_from(&[start]);
        self.goals.iter().filter_map(|&goal| distances[goal]).min()
    }

    /// Dijkstra's algorithm, with no heap.
    pub fn distances_from(&self, starts: &[usize]) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.steps.len()];
        let mut settled = vec![false; self.steps.len()];
        starts.iter().for_each(|&start| distances[start] = Some(0));
        loop {
            let open = (0..settled.len()).filter(|&vertex| !settled[vertex]);
            let nearest = open.filter_map(|at| Some((distances[at]?, at))).min();
            let Some((distance, vertex)) = nearest else { return distances };
            settled[vertex] = true;
            for step in &self.steps[vertex] {
                let known = distances[step.to].unwrap_or(u32::MAX);
                distances[step.to] = Some(known.min(distance + step.cost));
            }
        }
    }

    /// The cost of `path`, which must lead from the start to a goal.
    pub fn replay(&self, path: &[Step]) -> u32 {
        let (end, cost) = self.follow(0, path);
        assert!(self.goals.contains(&end), "{end} is no goal");
        cost
    }

    /// Where `path` leads, and its cost.
    pub fn follow(&self, start: usize, path: &[Step]) -> (usize, u32) {
        path.iter().fold((start, 0), |(vertex, cost), step| {
            assert!(self.steps[vertex].contains(step), "{step:?} does not leave {vertex}");
            (step.to, cost + step.cost)
        })
    }

    /// Every path from `start` that repeats no vertex and ends at its first goal, in the order of
    /// the edges, if it begins as `path` does.
    pub fn simple_paths(&self, start: usize, path: Vec<Step>) -> Vec<Vec<Step>> {
        let vertex = path.last().map_or(start, |step| step.to);
        if self.goals.contains(&vertex) {
            return vec![path];
        }
        let is_new = |next: &&Step| next.to != start && path.iter().all(|step| step.to != next.to);
        let steps = self.steps[vertex].iter().filter(is_new);
        steps.flat_map(|&step| self.simple_paths(start, [&path[..], &[step]].concat())).collect()
    }

    pub fn space<C, const MODE: u8>(&self) -> Space<'_, C, MODE> {
        Space(self, PhantomData)
    }
}

/// A cost type to search in. The judge always counts in whole units.
pub trait Units: Cost {
    fn of(units: u32) -> Self;
    fn units(self) -> u32;
}

impl Units for u32 {
    fn of(units: u32) -> u32 {
        units
    }

    fn units(self) -> u32 {
        self
    }
}

impl Units for i32 {
    fn of(units: u32) -> i32 {
        units as i32
    }

    fn units(self) -> u32 {
        self as u32
    }
}

/// Quarters, which add up exactly.
impl Units for f32 {
    fn of(units: u32) -> f32 {
        units as f32 / 4.0
    }

    fn units(self) -> u32 {
        (self * 4.0) as u32
    }
}

/// Tenths, so that sums are rounded.
impl Units for f64 {
    fn of(units: u32) -> f64 {
        f64::from(units) / 10.0
    }

    fn units(self) -> u32 {
        (self * 10.0).round() as u32
    }
}

pub const PLAIN: u8 = 0;
/// `UNDO` for IDA*, and `FEW_DUPLICATES` for A*.
pub const TUNED: u8 = 1;
/// No cycle checks, which allows batches.
pub const UNCHECKED: u8 = 2;

/// A network as a domain, with the optional parts that `MODE` names.
pub struct Space<'a, C, const MODE: u8>(&'a Network, PhantomData<C>);

impl<C: Units, const MODE: u8> Domain for Space<'_, C, MODE> {
    type State = usize;
    type Action = Step;
    type Cost = C;

    const UNDO: Option<Undo<Self>> = match MODE & TUNED {
        0 => None,
        _ => Some(|_, vertex, step| assert_eq!(std::mem::replace(vertex, step.from), step.to)),
    };
    const CHECK_CYCLES: bool = MODE & UNCHECKED == 0;
    const FEW_DUPLICATES: bool = MODE & TUNED != 0;

    fn actions(&self, &vertex: &usize, visit: impl FnMut(Step)) {
        self.0.steps[vertex].iter().copied().for_each(visit);
    }

    fn cost(&self, &vertex: &usize, step: &Step) -> C {
        assert_eq!(vertex, step.from);
        C::of(step.cost)
    }

    fn apply(&self, vertex: &mut usize, step: &Step) {
        assert_eq!(std::mem::replace(vertex, step.to), step.from);
    }

    fn is_goal(&self, vertex: &usize) -> bool {
        self.0.goals.contains(vertex)
    }

    fn reverses(&self, last: &Step, next: &Step) -> bool {
        MODE != PLAIN && next.to == last.from
    }

    /// Spread over many pages, up to the greatest number, and with some vertices left out.
    fn number(&self, &vertex: &usize) -> Option<u64> {
        (self.0.is_numbered && vertex % 7 != 6).then(|| u64::MAX - 32 * vertex as u64)
    }
}

/// A tree whose states are a depth and a place at that depth.
pub struct Tree {
    pub children: u64,
    pub goal_depth: u32,
}

impl Domain for Tree {
    type State = (u32, u64);
    type Action = u64;
    type Cost = u32;
    const CHECK_CYCLES: bool = false;

    fn actions(&self, _: &(u32, u64), visit: impl FnMut(u64)) {
        (0..self.children).for_each(visit);
    }
    fn cost(&self, _: &(u32, u64), _: &u64) -> u32 {
        1
    }
    fn apply(&self, (depth, place): &mut (u32, u64), child: &u64) {
        (*depth, *place) = (*depth + 1, *place * self.children + child);
    }
    fn is_goal(&self, &(depth, _): &(u32, u64)) -> bool {
        depth == self.goal_depth
    }
}
