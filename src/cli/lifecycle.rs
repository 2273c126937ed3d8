//! Starts what runs in the background of every subcommand, and ends the process in good order.

use std::time::Duration;

use crate::cli::exit::{self, Exit, Outcome};
use crate::cli::{console, interrupt, progress, screen};

const TICK: Duration = Duration::from_millis(25);

pub fn start() {
    crate::tables::share_heaps_under_ulimit();
    interrupt::install();
    std::thread::spawn(|| {
        while !interrupt::should_end() {
            std::thread::sleep(TICK);
            console::flush();
            progress::draw();
        }
        finish(Ok(Exit::Interrupted))
    });
}

/// Ends the process from any thread, even while another waits for input.
pub fn finish(outcome: Outcome) -> ! {
    screen::restore();
    console::close();
    let exit = outcome.unwrap_or_else(|failure| {
        if failure.exit != Exit::Interrupted {
            console::error(&failure.message);
        }
        failure.exit
    });
    exit::at_once(if interrupt::cancel().is_triggered() { Exit::Interrupted } else { exit })
}
