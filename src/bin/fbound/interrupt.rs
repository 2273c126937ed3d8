//! Ctrl-C: the first lets work in hand report what it has, and a second ends the process at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use fbound::search::Cancel;

use crate::exit::{self, Exit};

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static BUSY: AtomicUsize = AtomicUsize::new(0);

pub fn install() {
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        if CANCEL.is_triggered() {
            exit::at_once(Exit::Interrupted);
        }
        CANCEL.trigger();
    });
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

/// Ends an interrupted process that has nothing to wind up, such as one that waits for input.
pub fn end_if_idle() {
    if CANCEL.is_triggered() && BUSY.load(SeqCst) == 0 {
        exit::finish(Ok(Exit::Interrupted));
    }
}
