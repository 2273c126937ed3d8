//! `--play`: the solution as an animation that keys control.

mod scene;

use std::io;
use std::time::{Duration, Instant};

use crate::puzzle::{Board, Move, Tile};
use crate::render::moves::{Script, slide};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::cli::interrupt;
use crate::cli::screen::{self, Screen};
use scene::Scene;

const FRAME: Duration = Duration::from_millis(25);
const FIRST_PACE: Duration = Duration::from_millis(500);
const FASTEST_PACE: Duration = Duration::from_micros(50);
const SLOWEST_PACE: Duration = Duration::from_secs(4);

/// A place in a solution, and how it moves on.
struct Player<'a> {
    moves: &'a [&'a [Move]],
    /// The board after the moves that are done.
    board: Board,
    done: usize,
    /// The tiles that slid last, forward or back, and where the blank went.
    last: Option<(Vec<Tile>, Move)>,
    since_last: Duration,
    /// The time from one move to the next.
    pace: Duration,
    is_playing: bool,
}

/// Plays until the user closes it.
pub fn run(script: &Script<'_>) -> io::Result<()> {
    let mut player = Player::new(script.start, &script.moves);
    let mut scene = Scene::new(script);
    let screen = Screen::open()?;
    let (mut shown, mut clock) = (Vec::new(), Instant::now());
    while !interrupt::cancel().is_triggered() {
        player.pass(std::mem::replace(&mut clock, Instant::now()).elapsed().min(4 * FRAME));
        let (width, height) = screen::size();
        let lines = scene.lines(&player, width, height);
        if lines != shown {
            screen.draw(&lines)?;
            shown = lines;
        }
        match event::poll(FRAME)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c'), true) => interrupt::cancel().trigger(),
                    (KeyCode::Char('z'), true) => {
                        screen.suspend()?;
                        shown.clear();
                    }
                    (KeyCode::Char('q' | 'Q') | KeyCode::Esc, _) | (KeyCode::Char('d'), true) => {
                        break;
                    }
                    (code, _) => player.press(code),
                }
            }
            Some(Event::Resize(..)) => shown.clear(),
            _ => {}
        }
    }
    Ok(())
}

impl<'a> Player<'a> {
    fn new(start: &Board, moves: &'a [&'a [Move]]) -> Player<'a> {
        Player {
            moves,
            board: start.clone(),
            done: 0,
            last: None,
            since_last: Duration::ZERO,
            pace: FIRST_PACE,
            is_playing: true,
        }
    }

    fn is_at_end(&self) -> bool {
        self.done == self.moves.len()
    }

    fn pass(&mut self, time: Duration) {
        self.since_last += time;
        if self.is_playing && !self.is_at_end() && self.since_last >= self.pace {
            self.go_to(self.done + self.since_last.div_duration_f64(self.pace) as usize);
        }
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ' | 'p') if self.is_at_end() => {
                self.go_to(0);
                self.is_playing = true;
            }
            KeyCode::Char(' ' | 'p') => self.is_playing = !self.is_playing,
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('l') => self.pause_at(self.done + 1),
            KeyCode::Left | KeyCode::Backspace | KeyCode::Char('h') => {
                self.pause_at(self.done.saturating_sub(1));
            }
            KeyCode::Home | KeyCode::Char('g') => self.pause_at(0),
            KeyCode::End | KeyCode::Char('G') => self.pause_at(self.moves.len()),
            KeyCode::Up | KeyCode::Char('+' | '=') => self.pace = FASTEST_PACE.max(self.pace / 2),
            KeyCode::Down | KeyCode::Char('-') => self.pace = SLOWEST_PACE.min(self.pace * 2),
            _ => {}
        }
    }

    fn pause_at(&mut self, done: usize) {
        self.is_playing = false;
        self.go_to(done);
    }

    fn go_to(&mut self, done: usize) {
        let done = done.min(self.moves.len());
        while self.done != done {
            let next = if self.done < done { self.done + 1 } else { self.done - 1 };
            let run = self.moves[next.min(self.done)];
            let direction = if next > self.done { run[0] } else { run[0].opposite() };
            self.last = Some((slide(&mut self.board, direction, run.len()), direction));
            (self.done, self.since_last) = (next, Duration::ZERO);
        }
    }

    /// The share of a cell that the last tiles have yet to slide.
    fn lag(&self) -> f64 {
        const LONGEST_SLIDE: Duration = Duration::from_millis(150);
        1.0 - self.since_last.div_duration_f64(LONGEST_SLIDE.min(self.pace / 2)).min(1.0)
    }
}
