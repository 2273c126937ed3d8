//! A search tree as an SVG picture: a card for each node, and one tree below the other.

use super::layout::{self, Place};
use super::{SOLUTION_COLOUR, Style, costs, heading, roots, step, style, styles};
use crate::puzzle::Tile;
use crate::render::{grid, markup};
use crate::solver::{SearchTree, TreeNode};
use crate::text::Notation;

/// In pixels.
const MARGIN: f64 = 16.0;
const LINE: f64 = 20.0;
const PADDING: f64 = 7.0;
const GAP: (f64, f64) = (16.0, 32.0);
const NARROWEST: f64 = 560.0;
/// Generous widths for a character of a card and of the heading, since the viewer chooses the font.
const SMALL_CHARACTER: f64 = 6.6;
const CHARACTER: f64 = 9.0;
const INK: &str = "#1e293b";

struct Drawing<'a> {
    tree: &'a SearchTree,
    notation: Notation,
    /// The side of a tile, and the width and height of a card.
    cell: f64,
    card: (f64, f64),
    /// From one column to the next.
    pitch: f64,
}

pub fn svg(tree: &SearchTree, notation: Notation) -> String {
    let drawing = Drawing::new(tree, notation);
    let place = |(root, caption)| (caption, layout::places(&tree.nodes, root));
    let trees = Vec::from_iter(roots(tree).map(place));
    let span = |places: &[Place]| drawing.size(places).0;
    let room = trees.iter().map(|(_, places)| span(places)).fold(NARROWEST, f64::max);

    let (mut body, mut y, heading) = (String::new(), MARGIN, heading(tree, notation));
    for (sentence, is_title) in heading.iter().zip([true, false, false]) {
        for line in markup::lines(sentence, (room / CHARACTER) as usize) {
            body += &text_line(&line, is_title, &mut y);
        }
    }
    body += &key(tree, room, &mut y);
    for (caption, places) in &trees {
        y += LINE / 2.0;
        body.extend(caption.as_ref().map(|caption| text_line(caption, true, &mut y)));
        // A very wide picture opens at its left edge, so a small tree is not centred in it.
        let left = MARGIN + (room.min(2.0 * NARROWEST) - span(places)).max(0.0) / 2.0;
        body += &drawing.one_tree(places, (left, y + PADDING));
        y += drawing.size(places).1 + LINE;
    }
    document(&heading[0], room, y, &body)
}

/// The first tree alone, for a page that has its own words for it.
pub fn bare_svg(tree: &SearchTree, notation: Notation) -> String {
    let (drawing, places) = (Drawing::new(tree, notation), layout::places(&tree.nodes, 0));
    let ((room, height), [title, ..]) = (drawing.size(&places), heading(tree, notation));
    document(&title, room, height + 2.0 * MARGIN, &drawing.one_tree(&places, (MARGIN, MARGIN)))
}

fn document(title: &str, room: f64, height: f64, body: &str) -> String {
    let (width, title) = ((room + 2.0 * MARGIN).ceil(), markup::xml(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica,Arial,sans-serif" font-size="13" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

/// Moves `y` below it.
fn text_line(text: &str, is_bold: bool, y: &mut f64) -> String {
    *y += LINE;
    let weight = if is_bold { r#" font-weight="bold" font-size="14""# } else { "" };
    format!("<text x=\"{MARGIN}\" y=\"{}\"{weight}>{}</text>\n", *y - 6.0, markup::xml(text))
}

/// What the kinds of card mean. Moves `y` below it.
fn key(tree: &SearchTree, room: f64, y: &mut f64) -> String {
    let (mut text, mut x) = (String::new(), 0.0);
    for style in styles(tree) {
        let width = 36.0 + 7.0 * style.meaning.len() as f64;
        if x + width > room {
            (x, *y) = (0.0, *y + LINE);
        }
        text += &format!(
            r#"<g transform="translate({},{})"><rect width="18" height="14" rx="3" {}/><text x="24" y="12">{}</text></g>"#,
            MARGIN + x,
            *y + 4.0,
            outline(style, false),
            style.meaning
        );
        x += width;
    }
    *y += LINE;
    text + "\n"
}

fn outline(Style { fill, stroke, line, .. }: &Style, is_on_solution: bool) -> String {
    let (stroke, width) = if is_on_solution { (SOLUTION_COLOUR, 3) } else { (*stroke, 1) };
    let dashes = match *line {
        "dashed" => r#" stroke-dasharray="5 3""#,
        "dotted" => r#" stroke-dasharray="1 2""#,
        _ => "",
    };
    format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{width}"{dashes}"#)
}

/// `g` and `h` share a line, and `f` has its own.
fn cost_lines(node: &TreeNode) -> Vec<String> {
    costs(node).chunks(2).map(|line| line.join(" ")).collect()
}

impl<'a> Drawing<'a> {
    fn new(tree: &'a SearchTree, notation: Notation) -> Drawing<'a> {
        let root = &tree.nodes[0];
        let (shape, cell) = (root.board.shape(), 10.0 + 6.0 * grid::digits(&root.board) as f64);
        let longest = |texts: Vec<String>| {
            SMALL_CHARACTER * texts.iter().map(String::len).max().unwrap_or(0) as f64
        };
        let text = longest(tree.nodes.iter().flat_map(cost_lines).collect());
        let steps = longest(tree.nodes.iter().filter_map(|it| step(tree, it, notation)).collect());
        let width = (text.max(cell * shape.cols() as f64) + 2.0 * PADDING).ceil();
        let height = cell * shape.rows() as f64 + 13.0 * cost_lines(root).len() as f64;
        let card = (width, height + 2.0 * PADDING);
        Drawing { tree, notation, cell, card, pitch: width.max(steps.ceil()) + GAP.0 }
    }

    /// The width and the height of one tree.
    fn size(&self, places: &[Place]) -> (f64, f64) {
        let columns = places.iter().map(|place| place.column).fold(0.0, f64::max);
        let levels = places.iter().map(|place| place.depth + 1).max().unwrap_or(0);
        (columns * self.pitch + self.card.0, levels as f64 * (self.card.1 + GAP.1) - GAP.1)
    }

    fn one_tree(&self, places: &[Place], (left, top): (f64, f64)) -> String {
        let (width, height) = self.card;
        let corner = |place: &Place| {
            let x = (left + place.column * self.pitch).round();
            (x, top + place.depth as f64 * (height + GAP.1))
        };
        let (mut edges, mut cards) = (String::new(), String::new());
        for place in places {
            let (node, (x, y)) = (&self.tree.nodes[place.node], corner(place));
            let is_parent = |other: &&Place| node.origin.is_some_and(|(at, _)| at == other.node);
            if let Some(parent) = places.iter().find(is_parent) {
                let (from, to) = (corner(parent).0 + width / 2.0, x + width / 2.0);
                edges += &self.edge(node, (from, y - GAP.1), to);
            }
            cards += &self.card(place.node, (x, y));
        }
        format!("<g text-anchor=\"middle\" font-size=\"11\">\n{edges}{cards}</g>\n")
    }

    /// Down from the parent, across, and down to the child, with the move just above that.
    fn edge(&self, child: &TreeNode, (x, y): (f64, f64), to: f64) -> String {
        let (colour, width) =
            if child.is_on_solution { (SOLUTION_COLOUR, 3) } else { ("#94a3b8", 1) };
        let step = markup::xml(&step(self.tree, child, self.notation).unwrap_or_default());
        let (bottom, half) = (y + GAP.1, (SMALL_CHARACTER * step.len() as f64 / 2.0 + 2.0).ceil());
        format!(
            r##"<path d="M{x} {y}v7H{to}V{bottom}" fill="none" stroke="{colour}" stroke-width="{width}"/><rect x="{}" y="{}" width="{}" height="13" fill="#fff"/><text x="{to}" y="{}">{step}</text>
"##,
            to - half,
            y + 12.0,
            2.0 * half,
            y + 22.5
        )
    }

    fn card(&self, at: usize, (x, y): (f64, f64)) -> String {
        let (node, (width, height), cell) = (&self.tree.nodes[at], self.card, self.cell);
        let (style, shape) = (style(node.fate), node.board.shape());
        let solution = if node.is_on_solution { " solution" } else { "" };
        let mut text = format!(
            r#"<g id="n{at}" class="node {}{solution}" transform="translate({x},{y})"><rect width="{width}" height="{height}" rx="6" {}/>"#,
            style.name,
            outline(style, node.is_on_solution)
        );
        let (left, side) = ((width - cell * shape.cols() as f64) / 2.0, cell - 1.0);
        for (place, &tile) in shape.cells().zip(node.board.tiles()) {
            let (row, col) = shape.position(place);
            let (x, y) = (left + 0.5 + col as f64 * cell, PADDING + row as f64 * cell);
            if tile != Tile::BLANK {
                text += &format!(
                    r##"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="2" fill="#475569"/><text x="{}" y="{}" fill="#fff">{}</text>"##,
                    x + side / 2.0,
                    y + side / 2.0 + 4.0,
                    node.board.name(tile)
                );
            }
        }
        for (number, line) in (1..).zip(cost_lines(node)) {
            let y = PADDING + cell * shape.rows() as f64 + 13.0 * f64::from(number);
            text += &format!(r#"<text x="{}" y="{y}">{line}</text>"#, width / 2.0);
        }
        if let Some(turn) = node.turn {
            text += &format!(
                r##"<circle cx="-1" cy="-1" r="10" fill="{}"/><text x="-1" y="2.5" font-size="10" fill="#fff">{turn}</text>"##,
                style.stroke
            );
        }
        text + "</g>\n"
    }
}
