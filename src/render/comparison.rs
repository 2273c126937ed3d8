//! What a comparison tells people: a table, ratios, and disagreements.

use std::collections::BTreeSet;

use super::figures::{self, counted, grouped, rounded, time};
use super::page::Page;
use crate::analysis::{Contender, Summary};
use crate::puzzle::Board;
use crate::search::Limits;
use crate::tables::ByteSize;

/// A contender, and what it is called.
pub type Named<'a> = (String, &'a Contender);

const HEADER: [&str; 11] = [
    "Contender",
    "Solved",
    "Length",
    "Start h",
    "Expanded",
    "Generated",
    "b*",
    "Time",
    "Memory",
    "Tables",
    "Build",
];
/// Under tile costs, it follows the length.
const COST_COLUMN: usize = 3;
const MAX_DISPUTES: usize = 5;

/// `source` says what the boards are. There must be a contender.
pub fn write(page: &mut Page, source: &str, limits: &Limits, named: &[Named<'_>], by_depth: bool) {
    page.paragraph(format!("{}.\n{}", heading(source, named), self::limits(limits)).trim_end());
    let summaries: Vec<Summary> = named.iter().map(|(_, contender)| contender.summary()).collect();
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    rows.extend(named.iter().zip(&summaries).map(|(named, summary)| row(named, summary)));
    if summaries.iter().any(|summary| summary.cost.is_some()) {
        let costs =
            summaries.iter().map(|it| it.cost.map_or("-".into(), |cost| format!("{cost:.2}")));
        let column = ["Cost".to_owned()].into_iter().chain(costs);
        rows.iter_mut().zip(column).for_each(|(row, cost)| row.insert(COST_COLUMN, cost));
    }
    page.table(&rows);

    let mut key = "Means for a board. h is the estimate, b* the effective branching factor, and Memory the peak.".to_owned();
    if summaries.iter().any(|summary| summary.solved < summary.boards) {
        key +=
            "\n≥ includes searches that a limit stopped. Length and b* are for solved boards only.";
    }
    if named.iter().any(|(_, contender)| contender.was_cached) {
        key += "\n(load) is the time to read tables from the cache; an empty --cache-dir times their build.";
    }
    page.paragraph(&key);
    if summaries.iter().all(|summary| summary.solved == 0 && summary.boards > 0) {
        page.paragraph(
            "No board was solved. Raise the limits, or make easier boards with --depth.",
        );
    } else if by_depth {
        page.paragraph("Mean nodes generated, and in brackets b*, by the length of the solution:");
        page.table(&depth_rows(named));
    }
    ratios(page, named, &summaries);
}

/// What the boards are, and the algorithm if the contenders' names leave it out.
pub fn heading(source: &str, named: &[Named<'_>]) -> String {
    let algorithm = named[0].1.algorithm;
    match named.iter().all(|(_, contender)| contender.algorithm == algorithm) {
        true => format!("{source}; {algorithm} on one thread"),
        false => format!("{source}; each search on one thread"),
    }
}

/// A sentence, or nothing if there are no limits.
pub fn limits(limits: &Limits) -> String {
    let nodes = limits.nodes.map(|nodes| counted(nodes, "node"));
    let time = limits.time.map(|time| format!("{time:?}"));
    match Vec::from_iter(nodes.into_iter().chain(time)).join(" and ") {
        both if both.is_empty() => both,
        both => format!("Each search is limited to {both}."),
    }
}

fn row((name, contender): &Named<'_>, summary: &Summary) -> Vec<String> {
    let at_least = if summary.solved < summary.boards { "≥" } else { "" };
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let measured = |text: String| or_dash((summary.boards > 0).then_some(text));
    let has_tables = contender.table_bytes > 0;
    let loaded = if contender.was_cached { " (load)" } else { "" };
    let build = time(contender.table_time.as_secs_f64()) + loaded;
    vec![
        name.clone(),
        format!("{}/{}", summary.solved, summary.boards),
        or_dash(summary.length.map(|length| format!("{length:.2}"))),
        measured(format!("{:.2}", summary.estimate)),
        measured(format!("{at_least}{}", nodes(summary.expanded))),
        measured(format!("{at_least}{}", nodes(summary.generated))),
        or_dash(summary.branching.map(|factor| format!("{factor:.3}"))),
        measured(format!("{at_least}{}", time(summary.seconds))),
        measured(ByteSize(summary.peak_memory as u64).to_string()),
        or_dash(has_tables.then(|| ByteSize(contender.table_bytes).to_string())),
        or_dash((has_tables || !contender.heuristic.is_proven()).then_some(build)),
    ]
}

fn nodes(mean: f64) -> String {
    grouped(mean.round() as u64)
}

fn depth_rows(named: &[Named<'_>]) -> Vec<Vec<String>> {
    let columns: Vec<_> = named.iter().map(|(_, contender)| contender.by_length()).collect();
    let lengths: BTreeSet<usize> =
        columns.iter().flat_map(|column| column.keys().copied()).collect();
    let names = named.iter().map(|(name, _)| name.clone());
    let mut rows = vec![["Length", "Boards"].map(String::from).into_iter().chain(names).collect()];
    for length in lengths {
        let cells = || columns.iter().map(|column| column.get(&length));
        let boards = cells().flatten().map(|summary| summary.boards).max().unwrap_or(0);
        let cell = |summary: Option<&Summary>| {
            let Some(summary) = summary else { return "-".to_owned() };
            let factor =
                summary.branching.map_or(String::new(), |factor| format!(" ({factor:.2})"));
            let share = match summary.boards < boards {
                true => format!("{} of {boards}: ", summary.boards),
                false => String::new(),
            };
            format!("{share}{}{factor}", nodes(summary.generated))
        };
        rows.push(
            [length.to_string(), boards.to_string()].into_iter().chain(cells().map(cell)).collect(),
        );
    }
    rows
}

/// Measures everyone against the contender that solved the most boards with the fewest nodes.
fn ratios(page: &mut Page, named: &[Named<'_>], summaries: &[Summary]) {
    let best = (0..named.len()).min_by(|&a, &b| {
        let (a, b) = (&summaries[a], &summaries[b]);
        b.solved.cmp(&a.solved).then(a.generated.total_cmp(&b.generated))
    });
    let Some(best) = best.filter(|&best| named.len() > 1 && summaries[best].solved > 0) else {
        return;
    };
    let line = |(name, contender): &Named<'_>| match contender.ratio_to(named[best].1) {
        Some(ratio) => format!(
            "{name} generates {} times the nodes and takes {} times as long ({})",
            rounded(ratio.generated),
            rounded(ratio.time),
            counted(ratio.boards as u64, "board"),
        ),
        None => format!("{name} has no solved board in common with it"),
    };
    let others = named.iter().enumerate().filter(|&(number, _)| number != best);
    let lines: Vec<String> = others.map(|(_, other)| line(other)).collect();
    page.list(&format!("Against {}, on the boards that both solved:", named[best].0), &lines);
}

/// A heading and a line for each of the first few disputed boards, if there are any.
pub fn disputes(
    named: &[Named<'_>],
    boards: &[Board],
    disputed: &[usize],
) -> Option<(String, Vec<String>)> {
    let line = |&board: &usize| {
        let claim = |(name, contender): &Named<'_>| {
            let answer = &contender.runs.get(board)?.answer;
            let found = match answer.cost {
                Some(cost) => format!("a cost of {}", figures::cost(cost)),
                None => format!("{} moves", answer.length()?),
            };
            contender.weight.is_none().then(|| format!("{found} by {name}"))
        };
        let claims: Vec<String> = named.iter().filter_map(claim).collect();
        format!("{}: {}", boards[board], claims.join(", "))
    };
    let heading = format!(
        "DISAGREEMENT on the optimal length of {}{}:",
        counted(disputed.len() as u64, "board"),
        if disputed.len() > MAX_DISPUTES { ", among them" } else { "" },
    );
    (!disputed.is_empty())
        .then(|| (heading, disputed.iter().take(MAX_DISPUTES).map(line).collect()))
}
