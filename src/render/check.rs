//! What the tests of heuristics found: in sentences for one, and in a table for several.

use super::figures::{self, counted, grouped};
use super::markup;
use super::page::{Column, Page};
use crate::analysis::{Check, Inconsistency, Judged, Sample};
use crate::puzzle::{Goal, Shape, TileCosts};
use crate::search::Stop;

/// A heuristic's name, and its findings or what went wrong.
pub type Graded = (String, Result<Check, String>);

/// A row for each heuristic, and below that, whatever a row has no room for.
pub fn table(page: &mut Page, puzzle: &str, sample: Sample, graded: &[Graded]) {
    let checks = || graded.iter().filter_map(|(name, check)| Some((name, check.as_ref().ok()?)));
    let whole = checks().find(|(_, check)| check.stopped.is_none());
    let scope_of_all = whole.map_or(String::new(), |(_, check)| scope(check, sample));
    page.paragraph(&format!(
        "{} on {puzzle}\n{scope_of_all}",
        counted(graded.len() as u64, "heuristic")
    ));

    let column = |header, if_failed: &str, cell: fn(&Check) -> String| {
        let cells = graded.iter().map(|(_, check)| match check {
            Ok(check) if check.states > 0 => cell(check),
            Ok(_) => "-".into(),
            Err(_) => if_failed.into(),
        });
        Column::new(header, cells)
    };
    page.table(&[
        Column::new("Heuristic", graded.iter().map(|(name, _)| name.clone())),
        column("Admissible", "failed", |it| passes(it, it.overestimate.is_none())),
        column("Consistent", "-", |it| passes(it, it.inconsistency.is_none())),
        column("Boards", "-", |it| grouped(it.states)),
        column("Mean h", "-", |it| format!("{:.2}", means(it).0)),
        column("Exact", "-", |it| format!("{:.1}%", 100.0 * it.exact as f64 / it.states as f64)),
    ]);
    for (name, check) in graded {
        let remarks = match check {
            Ok(check) => {
                let stop = check.stopped.map(|_| scope(check, sample).replace('\n', " ") + "\n");
                String::from_iter(
                    [stop, overestimate(check), inconsistency(check)].into_iter().flatten(),
                )
            }
            Err(fault) => format!("FAILED: {}", markup::printable(fault)),
        };
        if !remarks.is_empty() {
            page.list(&format!("{name}:"), &Vec::from_iter(remarks.lines().map(String::from)));
        }
    }
}

fn passes(check: &Check, has_passed: bool) -> String {
    match (has_passed, check.stopped) {
        (false, _) => "NO".into(),
        (true, Some(_)) => "so far".into(),
        (true, None) => "yes".into(),
    }
}

pub fn text(check: &Check, sample: Sample, shape: Shape, goal: &Goal) -> String {
    let heading = format!(
        "{} on {}{}",
        check.heuristic,
        figures::puzzle(shape, goal),
        figures::with_costs(&check.costs)
    );
    let alike = match check.exhaustive && goal.is_loose() {
        true => "\nBoards that differ only in tiles which are alike for the goal count once.",
        false => "",
    };
    let verdict = if check.states > 0 { format!("\n{}", verdict(check)) } else { String::new() };
    format!("{heading}\n{}{alike}\n{verdict}", scope(check, sample))
}

fn scope(check: &Check, Sample { count, seed, .. }: Sample) -> String {
    let boards = counted(check.states, "board");
    if check.exhaustive {
        return format!("Exhaustive: tested {boards}, all that are solvable, and every move.");
    }
    let stop = check.stopped.map_or(String::new(), |reason| {
        let cause = if reason == Stop::Time { "Stopped at the time limit" } else { "Interrupted" };
        format!("{cause}, so a pass is no proof: ")
    });
    if let Some(total) = check.total {
        let nearer = match check.farthest {
            0 => String::new(),
            far => format!(
                ",\namong them all that are nearer the goal than {}",
                figures::amount(far, &check.costs)
            ),
        };
        return format!(
            "{stop}tested {} of {}{nearer}.",
            grouped(check.states),
            counted(total, "board")
        );
    }
    let left_out = match check.unsolved {
        0 => String::new(),
        unsolved => format!("\nLeft out: {} that a limit stopped.", counted(unsolved, "scramble")),
    };
    let (opening, scrambles) = match check.stopped {
        Some(_) => {
            (&stop[..], format!("{} of {}", grouped(check.scrambles), counted(count, "scramble")))
        }
        None => ("A sample, so a pass is no proof: ", counted(check.scrambles, "scramble")),
    };
    format!(
        "{opening}tested {boards} and every move from them,\n\
         along the optimal solutions of {scrambles} (seed {seed}).{left_out}",
    )
}

fn shown(check: &Check, figure: u32) -> String {
    figures::cost(check.costs.value(figure))
}

fn judged(check: &Check, Judged { board, estimate, distance, .. }: &Judged) -> String {
    let (estimate, distance) = (shown(check, *estimate), shown(check, *distance));
    format!("  {board}   estimate {estimate}, true distance {distance}\n")
}

fn overestimate(check: &Check) -> Option<String> {
    Some(format!(
        "NOT ADMISSIBLE: it overestimates {}. The nearest to the goal:\n{}",
        counted(check.overestimated, "board"),
        judged(check, check.overestimate.as_ref()?),
    ))
}

fn inconsistency(check: &Check) -> Option<String> {
    let Inconsistency { from, neighbor, neighbor_estimate, .. } = check.inconsistency.as_ref()?;
    Some(format!(
        "NOT CONSISTENT: one move changes the estimate by {}. The nearest to the goal:\n\
         {}  {neighbor}   estimate {}\n",
        shown(check, from.estimate.abs_diff(*neighbor_estimate)),
        judged(check, from),
        shown(check, *neighbor_estimate),
    ))
}

fn verdict(check: &Check) -> String {
    let scope = match check.stopped {
        _ if check.exhaustive => "",
        Some(_) => " so far",
        None => " in this sample",
    };
    let step = if check.costs == TileCosts::Unit { "1" } else { "it costs" };
    let mut text = overestimate(check)
        .unwrap_or_else(|| format!("Admissible{scope}: no estimate is above the true distance.\n"));
    text += &inconsistency(check).unwrap_or_else(|| {
        format!("Consistent{scope}: no move changes the estimate by more than {step}.\n")
    });
    if check.overestimate.is_none() && check.total_distance > 0 {
        let (estimate, distance) = means(check);
        text += &format!(
            "\nThe mean estimate is {estimate:.2}, which is {:.1}% of the mean distance, {distance:.2}.\n\
             It is exact on {} of the boards ({:.1}%), and at worst {} short.\n",
            100.0 * estimate / distance,
            grouped(check.exact),
            100.0 * check.exact as f64 / check.states as f64,
            figures::amount(check.widest_gap, &check.costs),
        );
    }
    text
}

/// The mean estimate, and the mean distance.
pub fn means(check: &Check) -> (f64, f64) {
    let mean = |total: u64| check.costs.value(total as f64) / check.states as f64;
    (mean(check.total_estimate), mean(check.total_distance))
}
