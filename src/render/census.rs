//! A census as a histogram, with the hardest boards.

use super::figures::{self, counted, grouped};
use crate::analysis::Census;
use crate::puzzle::{Goal, Metric, Shape};

const BAR_WIDTH: u64 = 50;
const MAX_LISTED: usize = 20;

pub fn text(census: &Census, shape: Shape, goal: &Goal, metric: Metric) -> String {
    let mut heading = figures::puzzle(shape, goal);
    if metric == Metric::Multi {
        heading += ", multi-tile moves";
    }
    let total = census.counts.iter().sum();
    format!("{heading}: {}\n\n{}", counted(total, "solvable board"), histogram(census, total))
}

fn histogram(Census { counts, hardest, .. }: &Census, total: u64) -> String {
    let most = counts.iter().copied().max().unwrap_or(1);
    let width = grouped(most).len().max("Boards".len());
    let mut text = format!("Moves  {:>width$}\n", "Boards");
    for (depth, &count) in counts.iter().enumerate() {
        let bar = "█".repeat(((count * BAR_WIDTH + most / 2) / most) as usize);
        text += format!("{depth:>5}  {:>width$}  {bar}", grouped(count)).trim_end();
        text += "\n";
    }
    let moves: f64 =
        (0_u32..).zip(counts).map(|(depth, &count)| f64::from(depth) * count as f64).sum();
    let deepest = counts.len() - 1;
    text += &format!(
        "\nThe mean is {:.2} moves. The hardest, {} at {}:\n",
        moves / total as f64,
        counted(counts[deepest], "board"),
        counted(deepest as u64, "move"),
    );
    text.extend(hardest.iter().take(MAX_LISTED).map(|board| format!("  {board}\n")));
    if hardest.len() > MAX_LISTED {
        text += "  … --format json lists the rest.\n";
    }
    text
}
