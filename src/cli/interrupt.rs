//! Ctrl-C: the first lets work in hand report what it has, and a second ends the process at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use crate::search::Cancel;

use crate::cli::exit::{self, Exit};

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static BUSY: AtomicUsize = AtomicUsize::new(0);

pub fn install() {
    let mut was_pressed = false;
    // This declines where SIGINT is ignored, as a shell does for a script's background job.
    let _ = ctrlc::try_set_handler(move || {
        if std::mem::replace(&mut was_pressed, true) {
            exit::at_once(Exit::Interrupted);
        }
        CANCEL.trigger();
    });
}

/// From now on SIGTERM acts as a first Ctrl-C, however often it comes.
pub fn on_termination() {
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || signals.forever().for_each(|_| CANCEL.trigger()));
    }
}

pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// While one of these lives, Ctrl-C only triggers [`cancel`], and its owner winds up by itself.
pub struct Busy(());

impl Busy {
    pub fn new() -> Busy {
        BUSY.fetch_add(1, SeqCst);
        Busy(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, SeqCst);
    }
}

/// Whether the process was interrupted and has nothing to wind up, as when it waits for input.
pub fn should_end() -> bool {
    CANCEL.is_triggered() && BUSY.load(SeqCst) == 0
}
