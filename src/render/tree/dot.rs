//! A search tree for Graphviz.

use super::{SOLUTION_COLOUR, Style, costs, heading, roots, step, style, styles};
use crate::render::{grid, markup};
use crate::solver::{SearchTree, TreeNode};
use crate::text::Notation;

pub fn dot(tree: &SearchTree, notation: Notation) -> String {
    let heading = heading(tree, notation).into_iter().flat_map(|it| markup::lines(&it, 100));
    let mut text = format!(
        "digraph search {{\n  label={};\n  labelloc=t;\n  ordering=out;\n  \
         node [shape=box, fontname=monospace];\n",
        label(heading)
    );
    for (root, caption) in roots(tree) {
        text += &format!("  subgraph cluster_{root} {{\n    label={};\n", label(caption));
        for (at, node) in tree.nodes.iter().enumerate().filter(|(_, node)| node.root == root) {
            let thick = match node.is_on_solution {
                true => format!(", penwidth=3, color=\"{SOLUTION_COLOUR}\""),
                false => String::new(),
            };
            text +=
                &format!("    n{at} [label={}, {}{thick}];\n", card(node), look(style(node.fate)));
            if let Some((parent, _)) = node.origin {
                let step = label(step(tree, node, notation).map(|step| format!(" {step}")));
                text += &format!("    n{parent} -> n{at} [label={step}{thick}];\n");
            }
        }
        text += "  }\n";
    }
    let entry = |it: &Style| format!("<tr><td bgcolor=\"{}\">{}</td></tr>", it.fill, it.meaning);
    let entries = String::from_iter(styles(tree).map(entry));
    text + &format!(
        "  key [shape=plain, label=<<table border=\"0\" cellborder=\"1\">{entries}</table>>];\n}}\n"
    )
}

fn card(node: &TreeNode) -> String {
    let turn = node.turn.map(|turn| format!("turn {turn}"));
    let rows = grid::rows(&node.board, &[], |_, text| text.into());
    label(turn.into_iter().chain(rows).chain([costs(node).join(" ")]))
}

fn look(Style { name, fill, stroke, line, .. }: &Style) -> String {
    format!("class=\"{name}\", style=\"filled,{line}\", fillcolor=\"{fill}\", color=\"{stroke}\"")
}

fn label(lines: impl IntoIterator<Item = String>) -> String {
    format!("\"{}\"", Vec::from_iter(lines.into_iter().map(|line| markup::dot(&line))).join("\\n"))
}
