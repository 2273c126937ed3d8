//! Lays out one frame of `--play` for a window of any size.

use std::ops::Range;

use crate::puzzle::{Move, Name, Tile};
use crate::render::moves::{Script, legend};
use crate::render::{Emphasis, grid};
use crate::text::Notation;

use super::Player;
use crate::cli::console::paint;

const KEYS: &str = "q close   space pause   ← → step   + - speed   home end";
/// The lines of a frame that are not the board.
const TEXT_LINES: usize = 6;

type Line = Vec<(char, Emphasis)>;

pub struct Scene<'a> {
    script: &'a Script<'a>,
    notation: Notation,
    names: &'a [String],
    /// The length of the longest name.
    name_width: usize,
    /// The rows and columns in view, which follow the blank if the window cannot hold them all.
    rows: Range<usize>,
    cols: Range<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(script: &'a Script<'_>) -> Scene<'a> {
        let &Script { notation, ref names, .. } = script;
        let name_width = names.iter().map(String::len).max().unwrap_or(1);
        Scene { script, notation, names, name_width, rows: 0..0, cols: 0..0 }
    }

    pub fn lines(&mut self, player: &Player<'_>, width: usize, height: usize) -> Vec<String> {
        // A character in the last column would make some terminals wrap.
        let width = width.saturating_sub(1);
        let board = self.board(player, width, height.saturating_sub(TEXT_LINES));
        let mut lines = vec![styled(&self.status(player), Emphasis::Strong), Line::new()];
        lines.extend(board);
        lines.extend([
            Line::new(),
            self.ticker(player.done, width),
            styled(legend(self.notation), Emphasis::Faint),
            styled(KEYS, Emphasis::Faint),
        ]);
        lines.iter().take(height).map(|line| painted(&line[..line.len().min(width)])).collect()
    }

    fn status(&self, player: &Player<'_>) -> String {
        let state = match player.is_playing {
            _ if player.is_at_end() && self.script.solves => "solved",
            _ if player.is_at_end() => "not solved",
            true => "playing",
            false => "paused",
        };
        let mut status = format!("Move {} of {}, {state}", player.done, self.names.len());
        let Scene { rows, cols, .. } = self;
        if rows.len() * cols.len() < player.board.shape().area() {
            let span = |range: &Range<usize>| format!("{}-{}", range.start + 1, range.end);
            status += &format!(" (rows {}, columns {})", span(rows), span(cols));
        }
        status
    }

    /// Tiles are boxes where those fit, and bare numbers where not.
    fn board(&mut self, player: &Player<'_>, width: usize, height: usize) -> Vec<Line> {
        let (board, shape) = (&player.board, player.board.shape());
        let digits = grid::digits(board);
        let has_boxes = shape.cols() * (digits + 4) <= width && shape.rows() * 3 <= height;
        let (across, down) = if has_boxes { (digits + 4, 3) } else { (digits + 2, 1) };
        let (blank_row, blank_col) = shape.position(board.blank());
        self.rows = follow(&self.rows, blank_row, height / down, shape.rows());
        self.cols = follow(&self.cols, blank_col, width / across, shape.cols());

        let empty = vec![(' ', Emphasis::Plain); self.cols.len() * across];
        let mut lines = vec![empty; self.rows.len() * down];
        for (cell, &tile) in shape.cells().zip(board.tiles()) {
            let (row, col) = shape.position(cell);
            if tile == Tile::BLANK || !self.rows.contains(&row) || !self.cols.contains(&col) {
                continue;
            }
            let (mut x, mut y) = ((col - self.cols.start) * across, (row - self.rows.start) * down);
            // The tile comes from the side that the blank went to.
            let last = player.last.as_ref().filter(|(moved, _)| moved.contains(&tile));
            let slid = last.map(|&(_, direction)| direction);
            let lag = |length: usize| (player.lag() * length as f64) as usize;
            match slid {
                Some(Move::Down) => y += lag(down),
                Some(Move::Up) => y = y.saturating_sub(lag(down)),
                Some(Move::Right) => x += lag(across),
                Some(Move::Left) => x = x.saturating_sub(lag(across)),
                None => {}
            }
            let is_marked = slid.is_some() && player.done > 0;
            let style = match is_marked {
                true => Emphasis::Notable,
                false if self.script.is_home(tile, cell) => Emphasis::Good,
                false => Emphasis::Plain,
            };
            for (line, text) in
                lines.iter_mut().skip(y).zip(face(board.name(tile), digits, has_boxes, is_marked))
            {
                line.iter_mut().skip(x).zip(text.chars()).for_each(|(at, c)| *at = (c, style));
            }
        }
        lines
    }

    /// The moves around the last one, which is in brackets.
    fn ticker(&self, done: usize, width: usize) -> Line {
        let count = (width.saturating_sub(2) / (1 + self.name_width)).max(1);
        let first = done.saturating_sub(count / 2 + 1).min(self.names.len().saturating_sub(count));
        let step = |(index, step): (usize, &String)| match index + 1 {
            number if number == done => styled(&format!("[{step}]"), Emphasis::Notable),
            number if number == done + 1 && done > 0 => styled(step, Emphasis::Plain),
            number => styled(
                &format!(" {step}"),
                if number < done { Emphasis::Faint } else { Emphasis::Plain },
            ),
        };
        self.names.iter().enumerate().skip(first).take(count).flat_map(step).collect()
    }
}

/// The `room` places out of `all` that keep `focus` and its neighbours in view with the least shift.
fn follow(view: &Range<usize>, focus: usize, room: usize, all: usize) -> Range<usize> {
    let room = room.clamp(1, all);
    let margin = ((room - 1) / 2).min(2);
    let earliest = (focus + margin + 1).saturating_sub(room);
    let start = view.start.clamp(earliest, focus.saturating_sub(margin)).min(all - room);
    start..start + room
}

/// A tile's lines. Its mark shows without colour too.
fn face(tile: Name, digits: usize, is_boxed: bool, is_marked: bool) -> Vec<String> {
    let (number, edge) = (format!("{tile:>digits$}"), |line: &str| line.repeat(digits + 2));
    match (is_boxed, is_marked) {
        (true, true) => {
            vec![format!("╔{}╗", edge("═")), format!("║ {number} ║"), format!("╚{}╝", edge("═"))]
        }
        (true, false) => {
            vec![format!("┌{}┐", edge("─")), format!("│ {number} │"), format!("└{}┘", edge("─"))]
        }
        (false, true) => vec![format!("[{number}]")],
        (false, false) => vec![format!(" {number} ")],
    }
}

fn styled(text: &str, style: Emphasis) -> Line {
    text.chars().map(|character| (character, style)).collect()
}

fn painted(line: &[(char, Emphasis)]) -> String {
    let run =
        |run: &[(char, Emphasis)]| paint(run[0].1, &String::from_iter(run.iter().map(|at| at.0)));
    line.chunk_by(|a, b| a.1 == b.1).map(run).collect()
}
