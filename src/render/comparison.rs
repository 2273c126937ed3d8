//! What a comparison tells people: tables, ratios, failures and disagreements.

use std::collections::BTreeSet;

use super::figures::{self, counted, grouped, rounded, time};
use super::page::{Column, Page};
use crate::analysis::{Contender, Median, Ratio, Run, Summary};
use crate::search::Limits;
use crate::tables::ByteSize;

/// A contender, and what it is called.
pub type Named<'a> = (String, &'a Contender);

const MAX_DISPUTES: usize = 5;
/// A browser's clock ticks more slowly than a small search ends, so there only mean times are shown.
pub(super) const HAS_FINE_CLOCK: bool = !cfg!(target_family = "wasm");
const NONE: &str = "-";

/// `source` says what the boards are. There must be a contender.
pub fn write(page: &mut Page, source: &str, limits: &Limits, all: &[Named<'_>], by_depth: bool) {
    page.paragraph(&format!("{}.\n{}", heading(source, all), self::limits(limits)));
    let rows = Vec::from_iter(all.iter().map(|(_, contender)| (*contender, contender.summary())));
    page.table(&columns(all, &rows));

    let named = without_failures(all);
    let finished = rows.iter().filter(|(contender, _)| contender.failure.is_none());
    let summaries = Vec::from_iter(finished.map(|&(_, summary)| summary));
    let mut key =
        "Means for a board; a median is of the column before it. h is the estimate, b* the \
                   effective branching factor, and Memory the peak."
            .to_owned();
    if summaries.iter().any(|summary| summary.solved < summary.boards) {
        key +=
            "\n≥ includes searches that a limit stopped. Length and b* are for solved boards only.";
    }
    if named.iter().any(|(_, contender)| contender.was_cached) {
        key += "\n(load) is the time to read cached tables; an empty --cache-dir times the build.";
    }
    page.paragraph(&key);
    let is_hopeless = |summary: &Summary| summary.solved == 0 && summary.boards > 0;
    if !named.is_empty() && summaries.iter().all(is_hopeless) {
        page.paragraph(
            "No board was solved. Raise the limits, or make easier boards with --depth.",
        );
    } else if by_depth && !named.is_empty() {
        let length = depth_name(&named).to_lowercase();
        page.paragraph(&format!("Mean nodes generated, and in brackets b*, by the {length}:"));
        page.table(&depth_columns(&named));
        doubts_on_depth(&named).iter().for_each(|doubt| page.paragraph(doubt));
    }
    ratios(page, &named, &summaries);
    if named.len() < all.len() {
        page.list("FAILED:", &failures(all));
    }
}

pub(super) fn without_failures<'a>(all: &[Named<'a>]) -> Vec<Named<'a>> {
    all.iter().filter(|(_, contender)| contender.failure.is_none()).cloned().collect()
}

/// A line for each contender that failed.
pub fn failures(all: &[Named<'_>]) -> Vec<String> {
    let line = |(name, contender): &Named<'_>| {
        let (fault, heuristic) = (contender.failure.as_ref()?, contender.heuristic.to_string());
        let names_it = name.contains(&heuristic) && fault.to_string().contains(&heuristic);
        Some(if names_it { fault.to_string() } else { format!("{name}: {fault}") })
    };
    all.iter().filter_map(line).collect()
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

fn columns(all: &[Named<'_>], rows: &[(&Contender, Summary)]) -> Vec<Column> {
    let column = |header: &str, cell: &dyn Fn(&Contender, &Summary) -> Option<String>| {
        let cells = rows.iter().map(|(contender, summary)| {
            let has_figures = contender.failure.is_none() && summary.boards > 0;
            cell(contender, summary).filter(|_| has_figures).unwrap_or_else(|| NONE.into())
        });
        Column::new(header, cells)
    };
    let mean = |header, figure: fn(&Summary) -> String| {
        column(header, &|_, it| Some(at_least(it.solved == it.boards, figure(it))))
    };
    let median = |median: fn(&Summary) -> Median, shown: fn(f64) -> String| {
        column("Median", &|_, it| Some(at_least(median(it).is_exact, shown(median(it).value))))
    };
    let solved = rows.iter().map(|(contender, summary)| match contender.failure {
        Some(_) => "failed".into(),
        None => format!("{}/{}", summary.solved, summary.boards),
    });
    let mut columns = vec![
        Column::new("Contender", all.iter().map(|(name, _)| name.clone())),
        Column::new("Solved", solved),
        column("Length", &|_, it| Some(format!("{:.2}", it.length?))),
    ];
    if rows.iter().any(|(_, summary)| summary.cost.is_some()) {
        columns.push(column("Cost", &|_, it| Some(format!("{:.2}", it.cost?))));
    }
    columns.extend([
        column("Start h", &|one, it| {
            one.algorithm.is_informed().then(|| format!("{:.2}", it.estimate))
        }),
        mean("Expanded", |it| nodes(it.expanded)),
        mean("Generated", |it| nodes(it.generated)),
        median(|it| it.median_generated, nodes).tied(),
        column("b*", &|_, it| Some(format!("{:.3}", it.branching?))),
        mean("Time", |it| time(it.seconds)),
    ]);
    columns.extend(HAS_FINE_CLOCK.then(|| median(|it| it.median_seconds, time).tied()));
    columns.extend([
        column("Memory", &|_, it| Some(ByteSize(it.peak_memory as u64).to_string())),
        column("Tables", &|one, _| {
            (one.table_bytes > 0).then(|| ByteSize(one.table_bytes).to_string())
        }),
        column("Build", &|one, _| build_time(one)).tied(),
    ]);
    columns
}

fn build_time(contender: &Contender) -> Option<String> {
    let loaded = if contender.was_cached { " (load)" } else { "" };
    let takes_time = contender.table_bytes > 0 || !contender.heuristic.is_proven();
    takes_time.then(|| time(contender.table_time.as_secs_f64()) + loaded)
}

fn at_least(is_exact: bool, figure: String) -> String {
    if is_exact { figure } else { format!("≥{figure}") }
}

fn nodes(mean: f64) -> String {
    grouped(mean.round() as u64)
}

fn depth_columns(named: &[Named<'_>]) -> Vec<Column> {
    let groups = Vec::from_iter(named.iter().map(|(_, contender)| contender.by_depth()));
    let depths = BTreeSet::from_iter(groups.iter().flat_map(|groups| groups.keys()));
    let boards = |depth: &usize| groups.iter().filter_map(|it| Some(it.get(depth)?.boards)).max();
    let mut columns = vec![
        Column::new("Length", depths.iter().map(ToString::to_string)),
        Column::new("Boards", depths.iter().map(|depth| boards(depth).unwrap_or(0).to_string())),
    ];
    for ((name, _), groups) in named.iter().zip(&groups) {
        let cell = |depth: &&usize| match groups.get(depth) {
            None => NONE.to_owned(),
            Some(it) if Some(it.solved) < boards(depth) => {
                format!("≥{} ({} solved)", nodes(it.generated), it.solved)
            }
            Some(it) => {
                let factor = it.branching.map(|factor| format!(" ({factor:.2})"));
                nodes(it.generated) + &factor.unwrap_or_default()
            }
        };
        columns.push(Column::new(name, depths.iter().map(cell)));
    }
    columns
}

/// What the boards are grouped by.
pub(super) fn depth_name(named: &[Named<'_>]) -> &'static str {
    let mut runs = named.iter().flat_map(|(_, contender)| &contender.runs);
    match runs.all(|run| run.is_depth_proven || run.depth.is_none()) {
        true => "Optimal length",
        false => "Shortest known length",
    }
}

/// Sentences on the boards whose optimal length is not known.
pub(super) fn doubts_on_depth(named: &[Named<'_>]) -> Vec<String> {
    let runs = named.iter().map(|(_, contender)| &contender.runs[..]).max_by_key(|it| it.len());
    let boards = |is_counted: fn(&Run) -> bool| {
        let doubtful = runs.into_iter().flatten().filter(|run| !run.is_depth_proven);
        let count = doubtful.filter(|run| run.estimate.is_some() && is_counted(run)).count();
        (count > 0).then(|| counted(count as u64, "board"))
    };
    let unsolved = boards(|run| run.depth.is_none()).map(|boards| {
        format!("Left out: {boards} that no contender solved, and whose length is unknown. That flatters all.")
    });
    let unproven = boards(|run| run.depth.is_some())
        .map(|boards| format!("For {boards}, the length is the shortest found, and not proven."));
    unsolved.into_iter().chain(unproven).collect()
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
    let others = named.iter().enumerate().filter(|&(number, _)| number != best);
    let ratios = Vec::from_iter(others.map(|(_, (name, one))| (name, one.ratio_to(named[best].1))));
    let shared = BTreeSet::from_iter(ratios.iter().map(|(_, it)| it.map_or(0, |it| it.boards)));
    let boards = |count: usize| counted(count as u64, "board");
    let time = |ratio: &Ratio| {
        HAS_FINE_CLOCK.then(|| format!(" and takes {} times as long", rounded(ratio.time)))
    };
    let line = |(name, ratio): &(&String, Option<Ratio>)| match ratio {
        Some(ratio) => format!(
            "{name} generates {} times the nodes{}{}",
            rounded(ratio.generated),
            time(ratio).unwrap_or_default(),
            if shared.len() > 1 { format!(" ({})", boards(ratio.boards)) } else { String::new() },
        ),
        None => format!("{name} has no solved board in common with it"),
    };
    let scope = match shared.first() {
        Some(&count @ 1..) if shared.len() == 1 => boards(count),
        _ => "boards".into(),
    };
    let heading = format!("Against {}, on the {scope} that both solved:", named[best].0);
    page.list(&heading, &Vec::from_iter(ratios.iter().map(line)));
}

/// A heading and a line for each of the first few disputed boards, if there are any.
/// `called` writes a board, given its number.
pub fn disputes(
    named: &[Named<'_>],
    called: impl Fn(usize) -> String,
    disputed: &[usize],
) -> Option<(String, Vec<String>)> {
    let line = |&board: &usize| {
        let claim = |(name, contender): &Named<'_>| {
            let answer = &contender.runs.get(board)?.answer;
            let found = match answer.cost {
                Some(cost) => format!("a cost of {}", figures::cost(cost)),
                None => format!("{} moves", answer.length()?),
            };
            contender.is_exact().then(|| format!("{found} by {name}"))
        };
        let claims: Vec<String> = named.iter().filter_map(claim).collect();
        format!("{}: {}", called(board), claims.join(", "))
    };
    let heading = format!(
        "DISAGREEMENT on the optimal length of {}{}:",
        counted(disputed.len() as u64, "board"),
        if disputed.len() > MAX_DISPUTES { ", among them" } else { "" },
    );
    (!disputed.is_empty())
        .then(|| (heading, disputed.iter().take(MAX_DISPUTES).map(line).collect()))
}
