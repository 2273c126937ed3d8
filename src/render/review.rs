//! Someone's wasted moves, each with the best move in its place.

use super::Emphasis::{Bad, Good};
use super::moves::{Script, slide};
use super::{Paint, figures};
use crate::solver::{Detour, Review};

/// A detour, with the names of the move that was made and of the best one, if any was needed.
pub struct Remark<'a> {
    pub detour: &'a Detour,
    pub played: &'a str,
    pub best: Option<String>,
}

pub fn remarks<'a>(review: &'a Review, script: &'a Script<'_>) -> Vec<Remark<'a>> {
    let (mut board, mut done) = (script.start.clone(), 0);
    let remark = |detour: &'a Detour| {
        for run in &script.moves[std::mem::replace(&mut done, detour.index)..detour.index] {
            slide(&mut board, run[0], run.len());
        }
        let best = script.notation.moves(&board, &detour.best, script.metric).pop();
        Remark { detour, played: &script.names[detour.index], best }
    };
    review.detours.iter().map(remark).collect()
}

pub fn text(review: &Review, script: &Script<'_>, has_costs: bool, paint: Paint) -> String {
    let (all, first) = (script.moves.len(), review.unreviewed + 1);
    let scope = match review.stop {
        _ if all == 0 => return String::new(),
        None => String::new(),
        Some(reason) => {
            let moves = if first == 2 {
                "Move 1 is".into()
            } else {
                format!("Moves 1 to {} are", first - 1)
            };
            format!(
                "{moves} not reviewed: {reason}. A higher --time-limit or --node-limit reaches further back.\n"
            )
        }
    };
    let reviewed = if first == 1 { String::new() } else { format!(" from move {first} on") };
    let fault = match review.detours.iter().all(|detour| detour.after > detour.before) {
        true => "led away from the goal",
        false => "did not lead straight to the goal",
    };
    let heading = match review.detours.len() {
        _ if first > all => String::new(),
        0 => format!("No move{reviewed} led away from the goal.\n"),
        count => format!("{}{reviewed} {fault}:\n", figures::counted(count as u64, "move")),
    };
    let line = |Remark { detour, played, best }: Remark<'_>| {
        let (before, after) = (figures::cost(detour.before), figures::cost(detour.after));
        let best = best
            .map_or("it was solved already".into(), |it| format!("best was {}", paint(Good, &it)));
        let (number, unit) = (detour.index + 1, if has_costs { "Cost" } else { "Moves" });
        format!(
            "  Move {number} ({}): {best}. {unit} to go: {before} before it, {after} after.\n",
            paint(Bad, played)
        )
    };
    scope + &heading + &String::from_iter(remarks(review, script).into_iter().map(line))
}
