//! Places a tree's nodes as Reingold and Tilford (1981) do: each subtree as close to the one on
//! its left as their outlines allow, and each parent over the middle of its children.

use crate::solver::TreeNode;

/// A node's index, its column in widths of a node from the left, and its depth.
pub(super) struct Place {
    pub node: usize,
    pub column: f64,
    pub depth: usize,
}

/// The places of the nodes under `root`.
pub(super) fn places(nodes: &[TreeNode], root: usize) -> Vec<Place> {
    let mut places = around(nodes, root, 0);
    let left = places.iter().map(|place| place.column).fold(0.0, f64::min);
    places.iter_mut().for_each(|place| place.column -= left);
    places
}

/// The same, with `root` in column 0.
fn around(nodes: &[TreeNode], root: usize, depth: usize) -> Vec<Place> {
    let (mut places, mut last_child) = (Vec::<Place>::new(), 0.0);
    for &child in &nodes[root].children {
        let subtree = around(nodes, child, depth + 1);
        let clearance = |own: &Place| {
            let beside = places.iter().filter(|other| other.depth == own.depth);
            beside.map(|other| other.column + 1.0 - own.column).fold(0.0, f64::max)
        };
        last_child = subtree.iter().map(clearance).fold(0.0, f64::max);
        let moved = |place: Place| Place { column: place.column + last_child, ..place };
        places.extend(subtree.into_iter().map(moved));
    }
    places.iter_mut().for_each(|place| place.column -= last_child / 2.0);
    places.push(Place { node: root, column: 0.0, depth });
    places
}
