//! What the test of a heuristic found, in sentences.

use super::figures::{self, counted, grouped};
use crate::analysis::{Check, Inconsistency, Judged, Sample};
use crate::puzzle::{Goal, Shape, TileCosts};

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
    format!("{heading}\n{}{alike}\n\n{}", scope(check, sample), verdict(check))
}

fn scope(check: &Check, Sample { count, seed, .. }: Sample) -> String {
    let boards = counted(check.states, "board");
    if check.exhaustive {
        return format!("Exhaustive: tested {boards}, all that are solvable, and every move.");
    }
    let left_out = match check.unsolved {
        0 => String::new(),
        unsolved => format!("\nLeft out: {} that a limit stopped.", counted(unsolved, "scramble")),
    };
    format!(
        "A sample, so a pass is no proof: tested {boards} and every move from them,\n\
         along the optimal solutions of {} (seed {seed}).{left_out}",
        counted(count - check.unsolved, "scramble"),
    )
}

fn verdict(check: &Check) -> String {
    let scope = if check.exhaustive { "" } else { " in this sample" };
    let shown = |figure: u32| figures::cost(check.costs.value(figure));
    let step = if check.costs == TileCosts::Unit { "1" } else { "it costs" };
    let judged = |Judged { board, estimate, distance, .. }: &Judged| {
        let (estimate, distance) = (shown(*estimate), shown(*distance));
        format!("  {board}   estimate {estimate}, true distance {distance}\n")
    };
    let mut text = match &check.overestimate {
        None => format!("Admissible{scope}: no estimate is above the true distance.\n"),
        Some(shallowest) => format!(
            "NOT ADMISSIBLE: it overestimates {}. The nearest to the goal:\n{}",
            counted(check.overestimated, "board"),
            judged(shallowest),
        ),
    };
    text += &match &check.inconsistency {
        None => format!("Consistent{scope}: no move changes the estimate by more than {step}.\n"),
        Some(Inconsistency { from, neighbor, neighbor_estimate, .. }) => format!(
            "NOT CONSISTENT: one move changes the estimate by {}. The nearest to the goal:\n\
             {}  {neighbor}   estimate {}\n",
            shown(from.estimate.abs_diff(*neighbor_estimate)),
            judged(from),
            shown(*neighbor_estimate),
        ),
    };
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
