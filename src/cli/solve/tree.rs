//! `--tree`: writes the search tree as SVG, DOT or JSON.

use std::path::Path;

use crate::front;
use crate::render::tree;
use crate::solver::SearchTree;
use crate::text::Notation;

use crate::cli::exit::Failure;
use crate::cli::{console, picture_path};

/// A stream, which has no ending, takes the first.
pub const ENDINGS: &[&str] = &["svg", "dot", "gv", "json"];

pub fn save(tree: Option<&SearchTree>, notation: Notation, path: &Path) -> Result<(), Failure> {
    let Some(tree) = tree else {
        let path = path.display();
        console::note(format_args!("note: nothing was searched, so {path} is not written"));
        return Ok(());
    };
    let text = match picture_path::ending(path, ENDINGS) {
        Some("json") => front::tree::record(tree, notation),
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
