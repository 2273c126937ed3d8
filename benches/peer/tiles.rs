//! A* and IDA* on the 15-puzzle, with Manhattan distance and a board packed into a `u64`.

use std::convert::Infallible;

use fbound::search::{
    self, AStar, ActionTable, Domain, Estimate, Heuristic, IdaStar, Limits, Report,
};

use crate::race::{Race, Work};

/// Korf's boards 2, 5, 9 and 12, with a hexadecimal digit a tile. The blank goes first.
const BOARDS: [&str; 4] =
    ["d54a9c8e23710fb6", "47eda39cb56f1280", "3e9b5482dc67a1f0", "e19648c57230abdf"];
const GOAL: u64 = 0xfedc_ba98_7654_3210;

pub fn races() -> [Race; 2] {
    let astar: [(_, fn() -> Work); _] = [
        ("pathfinding", || on(&BOARDS, peer_astar)),
        ("closures", || {
            on(&BOARDS, |start| {
                done(search::astar(start, edges, manhattan, is_goal, Limits::new()))
            })
        }),
        ("Domain", || on(&BOARDS, |start| done(AStar::new(&Fifteen, Manhattan, start).run()))),
    ];
    let idastar: [(_, fn() -> Work); _] = [
        ("pathfinding", || on(&BOARDS, peer_idastar)),
        ("closures", || {
            on(&BOARDS, |start| {
                done(search::idastar(start, edges, manhattan, is_goal, Limits::new()))
            })
        }),
        ("Domain", || on(&BOARDS, |start| done(IdaStar::new(&Fifteen, Manhattan, start).run()))),
        ("Domain, ActionTable", || on(&BOARDS, |start| with_action_table(start, false))),
        ("the same in batches", || on(&BOARDS, |start| with_action_table(start, true))),
    ];
    [
        Race { name: "fifteen-astar", sides: astar.into() },
        Race { name: "fifteen-idastar", sides: idastar.into() },
    ]
}

/// A situation is the blank's cell and the one before it. This prunes just what `reverses` does.
fn with_action_table(start: u64, batched: bool) -> (f64, u64) {
    let table = ActionTable::new((blank(start), None), |&(to, last): &(u8, Option<u8>)| {
        let onward = NEIGHBORS[usize::from(to)].iter().filter(move |&&from| Some(from) != last);
        onward.map(move |&from| (Slide { from, to }, (from, Some(to))))
    });
    done(IdaStar::with_pruner(&Fifteen, Manhattan, &table, start).batched(batched).run())
}

pub fn on(boards: &[&str], solve: impl Fn(u64) -> (f64, u64)) -> Work {
    let pack = |digits: &&str| u64::from_str_radix(&String::from_iter(digits.chars().rev()), 16);
    Work::of(boards, |digits| solve(pack(digits).unwrap()))
}

fn done<A>(report: Result<Report<A, u32>, search::Error>) -> (f64, u64) {
    let report = report.unwrap();
    (report.solution().unwrap().cost.into(), report.statistics.expanded)
}

pub fn peer_astar(start: u64) -> (f64, u64) {
    let mut expanded = 0;
    let successors = |board: &u64| {
        expanded += 1;
        edges(board).map(|((), next, cost)| (next, cost))
    };
    let found = pathfinding::prelude::astar(&start, successors, manhattan, is_goal);
    (found.unwrap().1.into(), expanded)
}

fn peer_idastar(start: u64) -> (f64, u64) {
    let mut expanded = 0;
    let successors = |board: &u64| {
        expanded += 1;
        edges(board).map(|((), next, cost)| (next, cost))
    };
    let found = pathfinding::prelude::idastar(&start, successors, manhattan, is_goal);
    (found.unwrap().1.into(), expanded)
}

/// The cells next to each cell: up, left, right and down.
const NEIGHBORS: [&[u8]; 16] = [
    &[1, 4],
    &[0, 2, 5],
    &[1, 3, 6],
    &[2, 7],
    &[0, 5, 8],
    &[1, 4, 6, 9],
    &[2, 5, 7, 10],
    &[3, 6, 11],
    &[4, 9, 12],
    &[5, 8, 10, 13],
    &[6, 9, 11, 14],
    &[7, 10, 15],
    &[8, 13],
    &[9, 12, 14],
    &[10, 13, 15],
    &[11, 14],
];

/// By tile and cell.
static DISTANCES: [[u8; 16]; 16] = {
    let (mut distances, mut entry) = ([[0; 16]; 16], 16_usize);
    while entry < 256 {
        let (tile, cell) = (entry / 16, entry % 16);
        distances[tile][cell] =
            ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as u8;
        entry += 1;
    }
    distances
};

#[derive(Clone, Copy, PartialEq)]
struct Slide {
    from: u8,
    to: u8,
}

#[inline(always)]
fn blank(board: u64) -> u8 {
    const ONES: u64 = u64::MAX / 15;
    ((board.wrapping_sub(ONES) & !board & (ONES << 3)).trailing_zeros() / 4 % 16) as u8
}

#[inline(always)]
fn slides(board: u64) -> impl Iterator<Item = Slide> {
    let to = blank(board);
    NEIGHBORS[usize::from(to)].iter().map(move |&from| Slide { from, to })
}

#[inline(always)]
fn tile(board: u64, cell: u8) -> u64 {
    board >> (4 * cell) & 15
}

#[inline(always)]
fn after(board: u64, Slide { from, to }: Slide) -> u64 {
    board ^ tile(board, from) << (4 * from) ^ tile(board, from) << (4 * to)
}

#[inline(always)]
fn distance(tile: u64, cell: u8) -> u32 {
    DISTANCES[tile as usize][usize::from(cell % 16)].into()
}

#[inline(always)]
fn edges(&board: &u64) -> impl Iterator<Item = ((), u64, u32)> + use<> {
    slides(board).map(move |slide| ((), after(board, slide), 1))
}

#[inline(always)]
fn manhattan(&board: &u64) -> u32 {
    (0..16).map(|cell| distance(tile(board, cell), cell)).sum()
}

#[inline(always)]
fn is_goal(&board: &u64) -> bool {
    board == GOAL
}

struct Fifteen;

impl Domain for Fifteen {
    type State = u64;
    type Action = Slide;
    type Cost = u32;

    const CHECK_CYCLES: bool = false;
    const FEW_DUPLICATES: bool = true;

    #[inline(always)]
    fn actions(&self, &board: &u64, visit: impl FnMut(Slide)) {
        slides(board).for_each(visit);
    }

    fn cost(&self, _: &u64, _: &Slide) -> u32 {
        1
    }

    fn apply(&self, board: &mut u64, &slide: &Slide) {
        *board = after(*board, slide);
    }

    fn is_goal(&self, board: &u64) -> bool {
        is_goal(board)
    }

    fn reverses(&self, last: &Slide, next: &Slide) -> bool {
        next.from == last.to
    }
}

struct Manhattan;

impl Heuristic<Fifteen> for Manhattan {
    type Memo = ();
    type Error = Infallible;

    fn evaluate(&self, board: &u64) -> Result<Estimate<u32>, Infallible> {
        Ok(Estimate::new(manhattan(board)))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u32>,
        &Slide { from, to }: &Slide,
        &child: &u64,
    ) -> Result<Estimate<u32>, Infallible> {
        let moved = tile(child, to);
        Ok(Estimate::new(parent.value + distance(moved, to) - distance(moved, from)))
    }

    #[inline(always)]
    fn preview(
        &self,
        parent: &Estimate<u32>,
        &Slide { from, to }: &Slide,
        &board: &u64,
    ) -> Option<Estimate<u32>> {
        let moved = tile(board, from);
        Some(Estimate::new(parent.value + distance(moved, to) - distance(moved, from)))
    }
}
