//! One board's estimate and its parts, on a drawing of the board.

use super::figures::{self, listed};
use super::{Emphasis, Paint, grid};
use crate::heuristics::{Explanation, Part, Source};
use crate::puzzle::{Board, Tile, TileCosts};

const INDENT: &str = "  ";

pub fn text(explanation: &Explanation, board: &Board, costs: &TileCosts, paint: Paint) -> String {
    lines(explanation, board, costs, paint)
        .iter()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

fn lines(explanation: &Explanation, board: &Board, costs: &TileCosts, paint: Paint) -> Vec<String> {
    let Explanation { name, estimate, parts, alternatives } = explanation;
    let mut heading =
        format!("{name} estimates {}", paint(Emphasis::Strong, &figures::amount(*estimate, costs)));
    let body = if alternatives.is_empty() {
        [
            vec![String::new()],
            drawing(parts, board, costs, paint),
            vec![String::new()],
            terms(parts, board, costs),
        ]
        .concat()
    } else {
        if alternatives.len() > 1 {
            let estimates = alternatives.iter().map(|one| shown(one.estimate, costs));
            heading += &format!(", the greatest of {}", listed(estimates));
        }
        let each =
            alternatives.iter().map(|one| [vec![String::new()], lines(one, board, costs, paint)]);
        each.flatten().flatten().collect()
    };
    [heading].into_iter().chain(body.into_iter().map(|line| format!("{INDENT}{line}"))).collect()
}

/// The board in boxes. Under each tile is what the parts say of it.
fn drawing(parts: &[Part], board: &Board, costs: &TileCosts, paint: Paint) -> Vec<String> {
    let mut notes = vec![String::new(); board.shape().area()];
    for part in parts {
        part.tiles.iter().for_each(|tile| notes[tile.index()] += &mark(part, costs));
    }
    let longest = notes.iter().map(|note| note.chars().count()).max().unwrap_or(0);
    let width = longest.max(grid::digits(board));
    let border = format!("+{}", format!("{}+", "-".repeat(width + 2)).repeat(board.shape().cols()));
    let line = |row: &[Tile], text: &dyn Fn(Tile) -> String, emphasis| {
        let cell = |&tile| format!(" {} |", paint(emphasis, &format!("{:<width$}", text(tile))));
        format!("|{}", String::from_iter(row.iter().map(cell)))
    };
    let number =
        |tile: Tile| if tile == Tile::BLANK { String::new() } else { board.name(tile).to_string() };
    let mut lines = vec![border.clone()];
    for row in board.tiles().chunks(board.shape().cols()) {
        lines.push(line(row, &number, Emphasis::Strong));
        if longest > 0 {
            lines.push(line(row, &|tile| notes[tile.index()].clone(), Emphasis::Notable));
        }
        lines.push(border.clone());
    }
    lines
}

/// What a part writes under each of its tiles.
fn mark(part: &Part, costs: &TileCosts) -> String {
    match part.source {
        Source::Tile => format!("+{}", shown(part.value, costs)),
        Source::Row => "R".into(),
        Source::Column => "C".into(),
        Source::Group(letter) => letter.into(),
        Source::Board => String::new(),
    }
}

/// A line for each part, and one for all the single tiles together.
fn terms(parts: &[Part], board: &Board, costs: &TileCosts) -> Vec<String> {
    let (tiles, others): (Vec<&Part>, Vec<&Part>) =
        parts.iter().partition(|part| part.source == Source::Tile);
    let mut terms = Vec::new();
    if !tiles.is_empty() {
        let sum = tiles.iter().map(|part| part.value).sum();
        let what = if *costs == TileCosts::Unit { "moves" } else { "costs" };
        terms.push((shown(sum, costs), format!("the {what} counted for each tile (+), added up")));
    }
    for part in others {
        let (name, tiles) = (&part.name, listed(part.tiles.iter().map(|&tile| board.name(tile))));
        let noun = if part.tiles.len() == 1 { "tile" } else { "tiles" };
        let words = match part.source {
            Source::Row | Source::Column => {
                format!(
                    "{name}: {noun} {tiles} must leave it and come back ({})",
                    mark(part, costs)
                )
            }
            Source::Group(_) => format!("{name}: {noun} {tiles}"),
            Source::Tile | Source::Board => name.clone(),
        };
        terms.push((shown(part.value, costs), words));
    }
    let width = terms.iter().map(|(value, _)| value.len()).max().unwrap_or(0);
    terms.iter().map(|(value, words)| format!("{value:>width$}  {words}")).collect()
}

fn shown(figure: u32, costs: &TileCosts) -> String {
    figures::cost(costs.value(figure))
}
