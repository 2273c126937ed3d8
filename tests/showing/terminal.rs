//! The binary on a pseudo-terminal: `--play`, and what differs from a pipe.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus, Stdio};
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::{EASY, HARDEST, big_board, common};

const SCREEN_LEFT: &str = "\x1b[?25h\x1b[?1049l";
const FRAME_START: &str = "\x1b[1;1H";
const FRAME_END: &str = "\x1b[J";

struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    fn solve(arguments: &[&str], piped: Option<&str>, has_colour: bool) -> Terminal {
        Terminal::run(&[&["solve"], arguments].concat(), piped, has_colour)
    }

    /// Runs `fbound` in a window of 60 by 20, with `piped` as standard input if it is given.
    fn run(arguments: &[&str], piped: Option<&str>, has_colour: bool) -> Terminal {
        let mut size = libc::winsize { ws_row: 20, ws_col: 60, ws_xpixel: 0, ws_ypixel: 0 };
        let (mut outer, mut inner) = (0, 0);
        // SAFETY: the pointers are valid or null, and the new descriptors have no other owner.
        let (keyboard, device) = unsafe {
            assert_eq!(
                libc::openpty(&mut outer, &mut inner, null_mut(), null_mut(), &raw mut size),
                0
            );
            (File::from_raw_fd(outer), File::from_raw_fd(inner))
        };
        let end = || Stdio::from(device.try_clone().unwrap());
        let mut command = common::process();
        command.args(arguments).stdout(end()).stderr(end());
        command.stdin(piped.map_or_else(end, |_| Stdio::piped())).env("TERM", "xterm");
        command.env_remove("CLICOLOR_FORCE").env("NO_COLOR", if has_colour { "" } else { "1" });
        // SAFETY: both calls are allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(1, libc::TIOCSCTTY as _, 0);
                Ok(())
            })
        };
        let mut child = command.spawn().unwrap();
        if let Some(text) = piped {
            child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        }
        let (mut display, (sender, output)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = display.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Terminal { child, keyboard, output, unread: Vec::new() }
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// What is written up to and including `text`.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|at| at == text.as_bytes()) {
                return String::from_utf8(self.unread.drain(..at + text.len()).collect()).unwrap();
            }
            match self.output.recv_timeout(Duration::from_secs(60)) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// The lines of the first frame that has this status and in which `tiles` stand in this order.
    #[track_caller]
    fn frame(&mut self, status: &str, tiles: &str) -> Vec<String> {
        loop {
            self.until(&format!("{FRAME_START}{status}"));
            let frame = format!("H{status}{}", self.until(FRAME_END));
            let lines = frame.split("\x1b[K").filter_map(|line| Some(line.split_once('H')?.1));
            let lines: Vec<String> = lines.map(Into::into).collect();
            let board = lines[1..lines.len() - 3].join(" ");
            let numbers = board.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
            if numbers.collect::<Vec<_>>().join(" ").contains(tiles) {
                return lines;
            }
        }
    }

    fn edits_lines(&self) -> bool {
        // SAFETY: zeros are a valid `termios`, and the descriptor is open.
        let modes = unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(self.keyboard.as_raw_fd(), &mut modes), 0);
            modes.c_lflag
        };
        modes & (libc::ICANON | libc::ECHO) == libc::ICANON | libc::ECHO
    }

    #[track_caller]
    fn ends_restored(&mut self) -> ExitStatus {
        self.until(SCREEN_LEFT);
        let status = self.child.wait().unwrap();
        assert!(self.edits_lines());
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn play_runs_to_the_end_and_steps_both_ways_with_a_piped_board() {
    let mut terminal = Terminal::solve(&["--play"], Some(EASY), false);
    terminal.until("  RDR");
    terminal.frame("Move 0 of 3, playing", "1 2 3 4 6 7 5 8");
    terminal.frame("Move 3 of 3, solved", "1 2 3 4 5 6 7 8");
    let lines = terminal.press("\x1b[D\x1b[D").frame("Move 1 of 3, paused", "1 2 3 4 6 7 5 8");
    assert!(lines.iter().any(|line| line == "[R]D R"), "{lines:?}");
    terminal.press("\x1b[C").frame("Move 2 of 3, paused", "1 2 3 4 5 6 7 8");
    terminal.press("\x1b[H").frame("Move 0 of 3, paused", "1 2 3 4 6 7 5 8");
    terminal.press(" ").frame("Move 3 of 3, solved", "1 2 3 4 5 6 7 8");
    assert_eq!(terminal.press("q").ends_restored().code(), Some(0));
}

#[test]
fn q_goes_on_to_the_next_board_and_ctrl_c_ends_the_run() {
    let mut terminal = Terminal::solve(&[EASY, HARDEST, EASY, "--play"], None, false);
    terminal.until("of 3, playing");
    terminal.press("q").until("of 31, playing");
    terminal.press(" ").until("of 31, paused");
    assert_eq!(terminal.press("\x03").ends_restored().code(), Some(130));
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let mut terminal = Terminal::solve(&[HARDEST, "--play"], None, false);
        terminal.until("playing");
        assert!(!terminal.edits_lines());
        // SAFETY: it takes no pointers, and the child has not been waited for.
        unsafe { libc::kill(terminal.child.id() as i32, signal) };
        let status = terminal.ends_restored();
        assert_eq!(status.code().or(status.signal().map(|by| 128 + by)), Some(128 + signal));
    }
}

#[test]
fn a_board_bigger_than_the_window_scrolls_with_the_blank() {
    let mut terminal = Terminal::solve(&["--play"], Some(&big_board(30)), false);
    let first = terminal.frame("Move 0 of 58", "2 3 4");
    let last = terminal.press("G").frame("Move 58 of 58", "897 898 899");
    assert!(first[0].contains("(rows 1-14, columns 1-11)"), "{first:?}");
    assert!(last[0].contains("(rows 17-30, columns 20-30)"), "{last:?}");
    for lines in [first, last] {
        assert!(lines.len() <= 20 && lines.iter().all(|line| line.chars().count() < 60));
    }
}

#[test]
fn show_sets_boards_side_by_side_in_colour_unless_that_is_turned_off() {
    let text = Terminal::solve(&[EASY, "--show"], None, false).until("[8] _");
    assert!(
        text.contains("Start       Move 1: R   Move 2: D   Move 3: R") && !text.contains('\x1b')
    );
    Terminal::solve(&[EASY, "--show"], None, true).until("\x1b[33m[8]");
}

#[test]
fn a_long_search_gets_a_warning_and_a_line_that_tell_its_forecast() {
    let board = common::fbound().args(["scramble", "--size=6x6", "--seed=1"]).unwrap().stdout;
    let mut terminal = Terminal::solve(&[], Some(str::from_utf8(&board).unwrap()), false);
    let warning = terminal.until("--approximate").replace("\r\n", " ");
    let lengths = warning.split_once("solving this 6x6 board optimally is out of reach, at ");
    assert!(lengths.unwrap().1.contains(" to "), "{warning}");
    terminal.until(" moves, about ");
    terminal.until(" years to go; ");
}

#[test]
fn without_input_it_says_what_to_type_and_answers_it() {
    let mut terminal = Terminal::solve(&[], None, false);
    terminal.until("Type a board");
    terminal.press("1 2 3\n0 4 6\n7 5 8\n\n").until("3 moves");
    assert!(terminal.press("\x04").child.wait().unwrap().success());
}

#[test]
fn removing_all_tables_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let (table, cache) = (folder.path().join("any.fbt"), folder.path().to_str().unwrap());
    let remove = ["tables", "remove", "--cache-dir", cache, "--all"];
    for (keys, stays) in
        [("\n", true), ("n\n", true), ("\x04", true), ("\x03", true), ("Yes\n", false)]
    {
        std::fs::write(&table, "").unwrap();
        let mut terminal = Terminal::run(&remove[..4], None, false);
        assert!(terminal.until("[y/N]").contains("Remove 1 table"));
        terminal.press(keys).child.wait().unwrap();
        assert_eq!(table.exists(), stays, "{keys:?}");
    }
    std::fs::write(&table, "").unwrap();
    assert!(!Terminal::run(&remove, None, false).until("Removed 1 table").contains("[y/N]"));
}

#[test]
fn no_line_is_wider_than_the_window() {
    for (words, last) in [
        ("solve 213456780", "swap"),
        ("solve 123456708 --algorithm bfs --trace", "much"),
        ("compare --count 3 --node-limit 50 --by-depth", "Against"),
        ("check --size 2x2 --heuristic manhattan --count 3", "short."),
    ] {
        let mut terminal = Terminal::run(&Vec::from_iter(words.split(' ')), None, false);
        let shown = terminal.until(last);
        // A line of progress, or the note on a table that is built, may come between.
        let mut lines = shown.lines().filter(|line| !line.contains(['\x1b', '/']));
        assert!(lines.clone().count() > 1 && lines.all(|it| it.chars().count() <= 60), "{shown}");
        terminal.child.wait().unwrap();
    }
}
