//! Tells the user, while a big board is being solved, how long that is likely to go on.

use std::sync::Once;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::puzzle::Board;
use crate::render::answer::ALWAYS_QUICK_CELLS;
use crate::render::{figures, forecast};
use crate::search::{Cancel, threads};
use crate::solver::{Forecast, SolveError, Solver};

use crate::cli::console;
use crate::cli::input::Place;
use crate::cli::progress::BoardInHand;

/// A search that is expected to take less gets no warning, until it has outlasted this.
const SOON: Duration = Duration::from_secs(10);

/// Runs `solve`. If that takes long, the progress line gets a forecast; and once in a run, a board
/// whose `place` is given gets a warning.
pub fn around<T>(
    solver: &Solver,
    board: &Board,
    place: Option<&Place>,
    solve: impl FnOnce() -> T,
) -> T {
    static WARNING: Once = Once::new();
    let in_hand = BoardInHand::new();
    let delay = match board.shape().area() {
        ..=ALWAYS_QUICK_CELLS => return solve(),
        ..=25 => Duration::from_secs(3),
        _ => Duration::from_millis(500),
    };
    let to_warn_of = || place.filter(|_| !WARNING.is_completed());
    if in_hand.is_none() && to_warn_of().is_none() {
        return solve();
    }
    let cancel = Cancel::new();
    let look_ahead = |goes_on_for: &dyn Fn(Duration) -> bool| {
        let forecast = match solver.glance(board, cancel.clone()) {
            Err(SolveError::Cancelled) => return,
            glanced => glanced.ok().flatten(),
        };
        in_hand.iter().zip(forecast.clone()).for_each(|(board, forecast)| board.expect(forecast));
        let is_soon = forecast.as_ref().is_some_and(|one| all_seconds(one) < SOON.as_secs_f64());
        if (!is_soon || goes_on_for(SOON))
            && let Some(place) = to_warn_of()
        {
            WARNING.call_once(|| warn(solver, board, place, forecast.filter(|_| !is_soon)));
        }
    };
    threads::with_helpers(|helpers| {
        let (_solving, ended) = channel::<()>();
        let goes_on_for = move |time| ended.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        // Without a thread there is only no outlook.
        let _ = helpers.start(move || {
            if goes_on_for(delay) {
                look_ahead(&goes_on_for);
            }
        });
        let solved = solve();
        cancel.trigger();
        solved
    })
}

fn all_seconds(forecast: &Forecast) -> f64 {
    forecast.seconds + forecast.seconds_to_build
}

fn warn(solver: &Solver, board: &Board, place: &Place, forecast: Option<Forecast>) {
    const YEAR: f64 = 3.2e7;
    let outlook = forecast.map_or("may take long".into(), |forecast| {
        let lengths = forecast::lengths(forecast.length_low, forecast.length_high);
        match all_seconds(&forecast) {
            YEAR.. => format!("is out of reach, at {lengths}"),
            seconds => format!("may take about {}, for {lengths}", figures::rough_time(seconds)),
        }
    });
    let advice = match solver.options().is_variant() {
        true => "--weight 2 finds a solution sooner, if not the best.",
        false => "--approximate finds a short solution at once.",
    };
    console::note(format_args!(
        "{place}: solving this {} board optimally {outlook}. {advice}",
        board.shape()
    ))
}
