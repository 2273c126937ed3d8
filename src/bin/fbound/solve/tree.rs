//! `--tree`: writes the search tree as SVG, DOT or JSON.

use std::path::Path;

use fbound::render::tree;
use fbound::solver::{SearchTree, TreeNode};
use fbound::text::Notation;
use serde_json::{Value, json};

use crate::exit::Failure;
use crate::{console, picture_path, record};

/// A stream, which has no ending, takes the first.
pub const ENDINGS: &[&str] = &["svg", "dot", "gv", "json"];

pub fn save(tree: Option<&SearchTree>, notation: Notation, path: &Path) -> Result<(), Failure> {
    let Some(tree) = tree else {
        let path = path.display();
        console::note(format_args!("note: nothing was searched, so {path} is not written"));
        return Ok(());
    };
    let text = match picture_path::ending(path, ENDINGS) {
        Some("json") => record::json_line(object(tree, notation)),
        Some("dot" | "gv") => tree::dot(tree, notation),
        _ => tree::svg(tree, notation),
    };
    picture_path::write(path, &text)?;
    if tree.is_truncated {
        let (path, most) = (path.display(), SearchTree::MAX_NODES);
        console::note(format_args!("note: {path} has only the search's first {most} nodes"));
    }
    Ok(())
}

fn object(tree: &SearchTree, notation: Notation) -> Value {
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
    json!({
        "algorithm": tree.algorithm.name(), "heuristic": tree.heuristic.to_string(),
        "weight": tree.weight, "rows": shape.rows(), "cols": shape.cols(),
        "truncated": tree.is_truncated, "nodes": Vec::from_iter(tree.nodes.iter().enumerate().map(node)),
    })
}
