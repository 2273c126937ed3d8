//! The manual draws the groups of each pattern database as they are.

use fbound::heuristics::Explanation;
use fbound::solver::{Algorithm, Options, Solver};
use fbound::tables::Cache;

use crate::common::cache_dir;

/// Each drawing in the manual is a block of rows under a line that names its heuristic and size.
fn assert_drawn(is_big: bool) {
    let page = include_str!("../../docs/heuristics.md");
    let mut presets = Vec::new();
    for block in page.split("```").filter_map(|block| block.strip_prefix("text\n")) {
        for drawing in block.split("\n\n") {
            let (title, rows) = drawing.split_once('\n').unwrap();
            let (names, size) = title.split_once(" on ").unwrap();
            for name in names.split(" and ") {
                presets.push(name);
                if is_big
                    == (size == "5x5" && name != "pdb:small"
                        || name == "pdb:7-8"
                        || (name, size) == ("pdb", "4x4"))
                {
                    assert_eq!(
                        Vec::from_iter(rows.lines().map(str::trim)),
                        drawn(name, size),
                        "{title}"
                    );
                }
            }
        }
    }
    let mut named = fbound::heuristics::HeuristicSpec::named().map(|(name, _)| name);
    // A pool has no fixed groups.
    let is_fixed = |name: &str| name.starts_with("pdb") && !name.ends_with("pool");
    assert!(named.all(|name| !is_fixed(name) || presets.contains(&name)));
}

/// The partitions side by side, with each cell of the goal as its group's letter.
fn drawn(heuristic: &str, size: &str) -> Vec<String> {
    let goal = fbound::puzzle::Goal::Last.board(size.parse().unwrap()).unwrap();
    let options =
        Options::new().heuristic(heuristic.parse().unwrap()).cache(Cache::at(cache_dir()));
    let explanation =
        Solver::new(options.algorithm(Algorithm::AStar)).explain(&goal).unwrap().unwrap();
    let views = if explanation.alternatives.is_empty() {
        vec![explanation]
    } else {
        explanation.alternatives
    };
    let row = |tiles: &[fbound::puzzle::Tile]| {
        let in_view = |view: &Explanation| {
            let group = |tile| view.parts.iter().find(|part| part.tiles.contains(tile));
            Vec::from_iter(tiles.iter().map(|tile| group(tile).map_or(".", |part| &part.name[6..])))
                .join(" ")
        };
        Vec::from_iter(views.iter().map(in_view)).join("    ")
    };
    goal.tiles().chunks(goal.shape().cols()).map(row).collect()
}

#[test]
fn the_manual_draws_the_groups_of_the_small_presets() {
    assert_drawn(false);
}

#[test]
#[ignore = "builds big tables"]
fn and_those_of_the_big_ones() {
    assert_drawn(true);
}
