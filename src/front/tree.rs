//! A search tree's record.

use serde_json::json;

use super::record;
use crate::render::tree;
use crate::solver::{SearchTree, TreeNode};
use crate::text::Notation;

pub fn record(tree: &SearchTree, notation: Notation) -> String {
    let node = |(id, node): (usize, &TreeNode)| {
        let [g, h, f, bound] =
            [Some(node.g), node.h, node.f, node.bound].map(|cost| cost.and_then(record::number));
        json!({
            "id": id, "parent": node.origin.map(|(parent, _)| parent), "children": node.children,
            "board": record::tiles(&node.board), "move": tree::step(tree, node, notation),
            "g": g, "h": h, "f": f, "bound": bound, "turn": node.turn,
            "status": tree::name(node.fate), "solution": node.is_on_solution,
        })
    };
    let shape = tree.nodes[0].board.shape();
    record::json_line(json!({
        "algorithm": tree.algorithm.name(), "heuristic": tree.heuristic.to_string(),
        "weight": tree.weight, "rows": shape.rows(), "cols": shape.cols(),
        "truncated": tree.is_truncated, "nodes": Vec::from_iter(tree.nodes.iter().enumerate().map(node)),
    }))
}
