//! All shortest paths, and all distances, in seeded 41x41 mazes that have loops.

use fbound::search::{AStar, Limits, from_fn, graph};
use pathfinding::prelude::{astar_bag, dijkstra_all};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::race::{Race, Work};

const SIDE: usize = 41;
const START: usize = SIDE + 1;
const GOAL: usize = SIDE * SIDE - 1 - START;

/// Which cells are open. The border is all wall.
struct Maze(Vec<bool>);

impl Maze {
    /// Each room opens north or west, which joins them all up; one in four opens both ways.
    fn seeded(seed: u64) -> Maze {
        let (mut random, mut open) = (ChaCha8Rng::seed_from_u64(seed), vec![false; SIDE * SIDE]);
        let rooms = || (1..SIDE).step_by(2);
        for (y, x) in rooms().flat_map(|y| rooms().map(move |x| (y, x))) {
            let (room, dice) = (y * SIDE + x, random.next_u32() % 8);
            open[room] = true;
            open[room - SIDE] = y > 1 && (x == 1 || dice < 5);
            open[room - 1] = x > 1 && (y == 1 || dice > 2);
        }
        Maze(open)
    }

    fn neighbors(&self, cell: usize) -> impl Iterator<Item = usize> {
        [cell + 1, cell + SIDE, cell - 1, cell - SIDE].into_iter().filter(|&next| self.0[next])
    }
}

fn blocks(&cell: &usize) -> u32 {
    (GOAL / SIDE - cell / SIDE + GOAL % SIDE - cell % SIDE) as u32
}

/// The sides must agree on the number that `solve` returns.
fn on_mazes(solve: fn(&Maze) -> u64) -> Work {
    Work::of(&Vec::from_iter((0..1000).map(Maze::seeded)), |maze| (solve(maze) as f64, 1))
}

pub fn races() -> [Race; 2] {
    let all_paths: [(_, fn() -> Work); _] =
        [("pathfinding", || on_mazes(peer_paths)), ("closures", || on_mazes(paths))];
    let all_distances: [(_, fn() -> Work); _] =
        [("pathfinding", || on_mazes(peer_distances)), ("closures", || on_mazes(distances))];
    [
        Race { name: "maze-all-paths", sides: all_paths.into() },
        Race { name: "maze-all-distances", sides: all_distances.into() },
    ]
}

/// The peer can count paths only by listing them, so both sides just give the length of the first.
fn peer_paths(maze: &Maze) -> u64 {
    let steps = |&cell: &usize| maze.neighbors(cell).map(|next| (next, 1));
    let (mut paths, _) = astar_bag(&START, steps, blocks, |&cell| cell == GOAL).unwrap();
    paths.next().unwrap().len() as u64 - 1
}

fn paths(maze: &Maze) -> u64 {
    let space = graph(|&cell| maze.neighbors(cell).map(|next| ((), next, 1)), |&cell| cell == GOAL);
    let paths = AStar::new(&space, from_fn(blocks), START).shortest_paths().unwrap();
    paths.paths().next().unwrap().actions.len() as u64
}

fn peer_distances(maze: &Maze) -> u64 {
    let steps = |&cell: &usize| maze.neighbors(cell).map(|next| (next, 1));
    dijkstra_all(&START, steps).values().map(|&(_, distance): &(_, u64)| distance).sum()
}

fn distances(maze: &Maze) -> u64 {
    let space = graph(|&cell| maze.neighbors(cell).map(|next| ((), next, 1)), |_| false);
    let mut search = AStar::new(&space, from_fn(|_: &usize| 0), START);
    search.run_within(Limits::new()).unwrap();
    search.reached().iter().map(|(_, distance): (_, u64)| distance).sum()
}
