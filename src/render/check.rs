//! What the tests of heuristics found: in sentences for one, and in a table for several.

use super::figures::{self, counted, grouped};
use super::markup;
use super::page::{Column, Page};
use crate::analysis::{Check, Inconsistency, Judged, Sample};
use crate::puzzle::{Goal, Shape, TileCosts};
use crate::search::Stop;

/// A row for each heuristic, and below that, whatever a row has no room for.
pub fn table(page: &mut Page, puzzle: &str, sample: Sample, checks: &[Check]) {
    let whole = checks.iter().find(|check| check.stopped.is_none() && check.failure.is_none());
    let scope_of_all = whole.map_or(String::new(), |check| scope(check, sample));
    let heuristics = counted(checks.len() as u64, "heuristic");
    page.paragraph(&format!("{heuristics} on {puzzle}\n{scope_of_all}"));

    let column = |header, cell: fn(&Check) -> Option<String>| {
        Column::new(header, checks.iter().map(|check| cell(check).unwrap_or_else(|| "-".into())))
    };
    page.table(&[
        column("Heuristic", |it| Some(it.heuristic.to_string())),
        column("Admissible", |it| grade(it, it.overestimate.is_some())),
        column("Consistent", |it| grade(it, it.inconsistency.is_some())),
        column("Boards", |it| Some(grouped(it.states))),
        column("Mean h", |it| has_figures(it).then(|| format!("{:.2}", means(it).0))),
        column("Exact", |it| has_figures(it).then(|| format!("{:.1}%", exact_share(it)))),
    ]);
    for check in checks {
        let failure = check.failure.as_ref().map(|it| markup::printable(&format!("FAILED: {it}")));
        let stop = check.stopped.map(|_| scope(check, sample).replace('\n', " "));
        let remarks = [failure, stop, overestimate(check), inconsistency(check)];
        let lines =
            Vec::from_iter(remarks.iter().flatten().flat_map(|it| it.lines()).map(Into::into));
        if !lines.is_empty() {
            page.list(&format!("{}:", check.heuristic), &lines);
        }
    }
}

/// Whether a test that found no fault tells anything.
pub fn has_figures(check: &Check) -> bool {
    check.states > 0 && check.failure.is_none()
}

fn grade(check: &Check, has_fault: bool) -> Option<String> {
    match (has_fault, &check.failure, check.stopped) {
        (true, ..) => Some("NO".into()),
        (_, Some(_), _) => Some("failed".into()),
        (_, _, Some(_)) => has_figures(check).then(|| "so far".into()),
        _ => Some("yes".into()),
    }
}

fn exact_share(check: &Check) -> f64 {
    100.0 * check.exact as f64 / check.states as f64
}

/// Of a heuristic that failed, it gives only the faults that were found before.
pub fn text(check: &Check, sample: Sample, shape: Shape, goal: &Goal) -> String {
    if check.failure.is_some() {
        return String::from_iter(overestimate(check).into_iter().chain(inconsistency(check)));
    }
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
    let opening = match check.stopped {
        None => "A sample",
        Some(Stop::Time) => "Stopped at the time limit",
        Some(_) => "Interrupted",
    };
    let (mut scrambles, mut left_out) = (counted(check.scrambles, "scramble"), String::new());
    if check.stopped.is_some() {
        scrambles = format!("{} of {}", grouped(check.scrambles), counted(count, "scramble"));
    }
    if check.unsolved > 0 {
        left_out =
            format!("\nLeft out: {} that a limit stopped.", counted(check.unsolved, "scramble"));
    }
    let covered = match (check.total, check.farthest) {
        _ if check.states == 0 => return format!("{opening} before any board was tested."),
        (Some(total), 0) => format!("{} of {}.", grouped(check.states), counted(total, "board")),
        (Some(total), farthest) => format!(
            "{} of {},\namong them all that are nearer the goal than {}.",
            grouped(check.states),
            counted(total, "board"),
            figures::amount(farthest, &check.costs)
        ),
        (None, _) => format!(
            "{boards} and every move from them,\n\
             along the optimal solutions of {scrambles} (seed {seed}).{left_out}"
        ),
    };
    format!("{opening}, so a pass is no proof.\nIt tested {covered}")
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
            exact_share(check),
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
