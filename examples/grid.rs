//! Shortest paths on the grid maps of the Moving AI benchmarks (movingai.com/benchmarks).
//!
//! `cargo run --release --example grid -- Berlin_0_256.map Berlin_0_256.map.scen`

use std::{error::Error, f64::consts::SQRT_2, fs};

use fbound::search::{Limits, astar};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// `x` and `y`.
pub type Point = (i32, i32);
/// A start, a goal, and the published length of the path.
pub type Scenario = (Point, Point, f64);

/// The straight steps, then the diagonal ones.
pub const STEPS: [Point; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Which cells are passable, row by row.
pub struct Map(pub Vec<Vec<bool>>);

impl Map {
    /// Reads the text of a `.map` file.
    pub fn parse(text: &str) -> Fallible<Map> {
        let mut lines = text.lines();
        lines.find(|line| line.trim() == "map").ok_or("not a map: no line says `map`")?;
        Ok(Map(lines.map(|row| row.chars().map(|cell| ".GS".contains(cell)).collect()).collect()))
    }

    fn is_free(&self, (x, y): Point) -> bool {
        self.0.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true)
    }

    /// A diagonal step may not cut a corner.
    pub fn allows(&self, (x, y): Point, (dx, dy): Point) -> bool {
        self.is_free((x + dx, y + dy)) && self.is_free((x + dx, y)) && self.is_free((x, y + dy))
    }

    /// The length of a shortest path, if there is one.
    pub fn distance(&self, start: Point, goal: Point) -> Fallible<Option<f64>> {
        let successors = |&(x, y): &Point| {
            let steps = STEPS.into_iter().filter(move |&step| self.allows((x, y), step));
            steps.map(move |(dx, dy)| {
                ((), (x + dx, y + dy), if dx == 0 || dy == 0 { 1.0 } else { SQRT_2 })
            })
        };
        // The octile distance: the length of the path if nothing blocked it.
        let heuristic = |&(x, y): &Point| {
            let (dx, dy) = (f64::from(x.abs_diff(goal.0)), f64::from(y.abs_diff(goal.1)));
            dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)
        };
        let report = astar(start, successors, heuristic, |&point| point == goal, Limits::new())?;
        Ok(report.solution().map(|solution| solution.cost))
    }
}

/// The start, the goal and the published length on each line of a `.scen` file.
pub fn scenarios(text: &str) -> Fallible<Vec<Scenario>> {
    let parse = |line: &str| {
        let [_, _, _, _, x, y, to_x, to_y, length] = *Vec::from_iter(line.split_whitespace())
        else {
            return None;
        };
        let point =
            |x: &str, y: &str| Some((x.parse::<u16>().ok()?.into(), y.parse::<u16>().ok()?.into()));
        Some((point(x, y)?, point(to_x, to_y)?, length.parse().ok()?))
    };
    let is_scenario = |line: &str| !line.trim().is_empty() && !line.starts_with("version");
    let lines = text.lines().zip(1..).filter(|(line, _)| is_scenario(line));
    lines
        .map(|(line, at)| parse(line).ok_or(format!("line {at} is not a scenario").into()))
        .collect()
}

/// Solves every scenario, and counts them. A length other than the published one is an error.
pub fn check(map: &Map, scenarios: &[Scenario]) -> Fallible<usize> {
    for &(start, goal, published) in scenarios {
        let found =
            map.distance(start, goal)?.ok_or(format!("no path from {start:?} to {goal:?}"))?;
        // Lengths are rounded: in some sets to two decimals, in others to six or more digits.
        let has_two_decimals = (100.0 * published).round() / 100.0 == published;
        let tolerance = 1e-5 * found + if has_two_decimals { 0.005 } else { 0.0 };
        if !(found - tolerance..=found + tolerance).contains(&published) {
            return Err(format!("{start:?} to {goal:?} takes {found}, not {published}").into());
        }
    }
    Ok(scenarios.len())
}

fn main() -> Fallible<()> {
    let [_, map, list] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a .map file and its .scen file".into());
    };
    let read = |path| fs::read_to_string(path).map_err(|error| format!("{path}: {error}"));
    let count = check(&Map::parse(&read(map)?)?, &scenarios(&read(list)?)?)?;
    println!("all {count} paths have their published lengths");
    Ok(())
}
