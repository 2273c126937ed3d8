//! A search tree as a picture, and the words that its two forms share.

mod dot;
mod layout;
mod svg;

pub use dot::dot;
pub use svg::{bare_svg, svg};

use super::figures::{self, counted};
use crate::solver::{Algorithm, Fate, SearchTree, TreeNode};
use crate::text::Notation;

const SOLUTION_COLOUR: &str = "#047857";

/// How nodes of one fate look. Each differs from the others in more than its colour.
struct Style {
    fate: Fate,
    /// In JSON, and as a class.
    name: &'static str,
    meaning: &'static str,
    fill: &'static str,
    stroke: &'static str,
    line: &'static str,
}

#[rustfmt::skip]
const STYLES: [Style; 6] = [
    Style { fate: Fate::Closed, name: "closed", meaning: "closed: expanded, in the numbered turn", fill: "#dbeafe", stroke: "#1d4ed8", line: "solid" },
    Style { fate: Fate::Open, name: "open", meaning: "open: still waiting", fill: "#ffffff", stroke: "#334155", line: "solid" },
    Style { fate: Fate::CutOff, name: "cut-off", meaning: "cut off by the bound", fill: "#fee2e2", stroke: "#b91c1c", line: "dashed" },
    Style { fate: Fate::Duplicate, name: "duplicate", meaning: "cut off as a duplicate", fill: "#e5e7eb", stroke: "#6b7280", line: "dotted" },
    Style { fate: Fate::Goal, name: "goal", meaning: "goal", fill: "#a7f3d0", stroke: SOLUTION_COLOUR, line: "solid" },
    Style { fate: Fate::Meeting, name: "meeting", meaning: "where the two searches meet", fill: "#a7f3d0", stroke: SOLUTION_COLOUR, line: "solid" },
];

fn style(fate: Fate) -> &'static Style {
    STYLES.iter().find(|style| style.fate == fate).expect("every fate has one")
}

/// Those that the tree has.
fn styles(tree: &SearchTree) -> impl Iterator<Item = &'static Style> {
    STYLES.iter().filter(|style| tree.nodes.iter().any(|node| node.fate == style.fate))
}

pub fn name(fate: Fate) -> &'static str {
    style(fate).name
}

/// What the search is called, and what it goes by.
pub fn title(algorithm: Algorithm, heuristic: &str, weight: f64) -> String {
    let weighted = match weight {
        ..=1.0 => String::new(),
        _ if weight.fract() == 0.0 => format!(", f = g + {weight}·h"),
        _ => format!(", f = g + {weight}·h rounded down"),
    };
    match algorithm {
        Algorithm::AStar => format!("A* with {heuristic}{weighted}"),
        Algorithm::Greedy => format!("Greedy best-first search with {heuristic}, f = h"),
        Algorithm::Bfs => "Breadth-first search".into(),
        Algorithm::Dfs => "Depth-first search".into(),
        Algorithm::Iddfs => "Iterative deepening".into(),
        Algorithm::Bidirectional => "Bidirectional breadth-first search".into(),
        _ => format!("IDA* with {heuristic}{weighted}"),
    }
}

/// The title, and sentences on what is drawn.
fn heading(tree: &SearchTree, notation: Notation) -> [String; 3] {
    let nodes = counted(tree.nodes.len() as u64, "node");
    let is_solved = tree.nodes.iter().any(|node| node.is_on_solution);
    let extent = match (tree.is_truncated, is_solved) {
        (true, true) => {
            format!("Only the first {nodes} are drawn; thick lines begin the solution.")
        }
        (true, false) => format!("Only the first {nodes} are drawn."),
        (false, true) => format!("All {nodes}; thick lines are the solution."),
        (false, false) => format!("The {nodes} before a limit stopped it."),
    };
    let title = title(tree.algorithm, &tree.heuristic.to_string(), tree.weight);
    [title, extent, format!("{}.", super::moves::legend(notation))]
}

/// Each root's index, and what to call its tree.
fn roots(tree: &SearchTree) -> impl Iterator<Item = (usize, Option<String>)> {
    let roots = tree.nodes.iter().enumerate().filter(|(_, node)| node.origin.is_none());
    roots.map(|(at, root)| {
        let caption = match (tree.algorithm, root.bound) {
            (Algorithm::Bidirectional, _) if at == 0 => Some("From the board".into()),
            (Algorithm::Bidirectional, _) => Some("From the goal".into()),
            (Algorithm::Iddfs, Some(depth)) => Some(format!("Depth limit {depth}")),
            (_, bound) => bound.map(|bound| format!("Bound {}", figures::cost(bound))),
        };
        (at, caption)
    })
}

/// `g=2`, `h=4` and `f=6`, as far as the search has them.
fn costs(node: &TreeNode) -> Vec<String> {
    let named = [("g", Some(node.g)), ("h", node.h), ("f", node.f)].into_iter();
    named.filter_map(|(name, cost)| Some(format!("{name}={}", figures::cost(cost?)))).collect()
}

/// The move that led to a node.
pub fn step(tree: &SearchTree, node: &TreeNode, notation: Notation) -> Option<String> {
    let (parent, direction) = node.origin?;
    Some(notation.write(&tree.nodes[parent].board, &[direction], false))
}
