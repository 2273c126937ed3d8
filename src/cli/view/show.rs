//! `--show`: the board after each move.

use std::io::IsTerminal;

use crate::render::Emphasis;
use crate::render::grid::{digits, rows};
use crate::render::moves::{Script, slide};

use crate::cli::console::{self, paint};
use crate::cli::{interrupt, screen};

const GAP: usize = 3;

/// The boards stand side by side on a terminal, and one below another in a file or pipe.
pub fn print(&Script { start, ref moves, ref names, .. }: &Script<'_>) {
    let caption = |done: usize| match done {
        0 => "Start".to_owned(),
        _ => format!("Move {done}: {}", names[done - 1]),
    };
    let grid_width = start.shape().cols() * (digits(start) + 2);
    let width =
        (0..=moves.len()).map(|done| caption(done).len()).fold(grid_width, usize::max) + GAP;
    let abreast = match std::io::stdout().is_terminal() {
        true => ((screen::size().0 + GAP) / width).max(1),
        false => 1,
    };

    let mut board = start.clone();
    for first in (0..=moves.len()).step_by(abreast) {
        let mut lines = vec![String::new(); 1 + start.shape().rows()];
        for done in first..(first + abreast).min(moves.len() + 1) {
            let moved = match done.checked_sub(1) {
                Some(last) => slide(&mut board, moves[last][0], moves[last].len()),
                None => Vec::new(),
            };
            let caption = caption(done);
            lines[0] += &(paint(Emphasis::Strong, &caption) + &" ".repeat(width - caption.len()));
            for (line, row) in lines[1..].iter_mut().zip(rows(&board, &moved, paint)) {
                *line += &(row + &" ".repeat(width - grid_width));
            }
        }
        console::print("\n");
        lines.iter().for_each(|line| console::print(&format!("{}\n", line.trim_end())));
        if interrupt::cancel().is_triggered() {
            return;
        }
    }
}
