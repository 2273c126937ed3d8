//! Takes over the terminal, and gives it back however the process ends.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, MutexGuard, Once};

use crate::search::locked;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

static IS_OPEN: AtomicBool = AtomicBool::new(false);
/// Held while the terminal is changed or drawn on, so that nothing is drawn after it is restored.
static TURN: Mutex<()> = Mutex::new(());

fn turn() -> MutexGuard<'static, ()> {
    locked(&TURN)
}

/// Whether there is a terminal to draw on and to read keys from, even with input from a pipe.
pub fn is_available() -> bool {
    let has_keyboard =
        || !cfg!(unix) || io::stdin().is_terminal() || std::fs::File::open("/dev/tty").is_ok();
    io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        && has_keyboard()
}

/// The columns and rows of the window.
pub fn size() -> (usize, usize) {
    let known = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    known.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

/// The alternate screen, with keys unbuffered and the cursor hidden.
pub struct Screen(());

impl Screen {
    pub fn open() -> io::Result<Screen> {
        static GUARDS: Once = Once::new();
        GUARDS.call_once(|| {
            restore_on_panic();
            #[cfg(unix)]
            restore_on_signals();
        });
        let screen = Screen(());
        enter()?;
        Ok(screen)
    }

    /// Replaces what is shown. Lines are overwritten, since clearing first would flicker.
    pub fn draw(&self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(frame, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let (_turn, mut stdout) = (turn(), io::stdout());
        if IS_OPEN.load(SeqCst) { stdout.write_all(&frame).and(stdout.flush()) } else { Ok(()) }
    }

    /// What Ctrl-Z does outside this screen. It returns when the shell resumes the process.
    pub fn suspend(&self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        enter()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    let _turn = turn();
    terminal::enable_raw_mode()?;
    IS_OPEN.store(true, SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, Hide)
}

/// Puts the terminal back as it was, if it was changed. Any thread may call it.
pub fn restore() {
    let _turn = turn();
    leave();
}

fn leave() {
    if IS_OPEN.swap(false, SeqCst) {
        // A terminal that has gone away needs no restoring.
        let _ = terminal::disable_raw_mode();
        let _ = execute!(io::stdout(), Show, LeaveAlternateScreen);
    }
}

/// The message would otherwise vanish with the alternate screen.
fn restore_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // This thread may be the one that has the turn.
        leave();
        report(panic);
    }));
}

#[cfg(unix)]
fn restore_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM]) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _turn = turn();
            leave();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
