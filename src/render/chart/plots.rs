//! What each kind of chart shows.

use super::axis::Scale;
use super::canvas::{Figure, Mark, Panel, Point, Series};
use crate::analysis::{Contender, Run, Summary};
use crate::render::comparison::{HAS_FINE_CLOCK, Named, depth_name, doubts_on_depth};

/// One of the two kinds of work, each of which has a panel.
struct Work {
    name: &'static str,
    scale: Scale,
    of_run: fn(&Run) -> f64,
    mean: fn(&Summary) -> f64,
}

const WORK: [Work; 2] = [
    Work {
        name: "nodes generated",
        scale: Scale::LogNodes,
        of_run: |run| run.answer.statistics.generated as f64,
        mean: |summary| summary.generated,
    },
    Work {
        name: "search time",
        scale: Scale::LogSeconds,
        of_run: |run| run.answer.statistics.elapsed.as_secs_f64(),
        mean: |summary| summary.seconds,
    },
];

fn kinds_of_work() -> impl Iterator<Item = &'static Work> {
    WORK.iter().take(if HAS_FINE_CLOCK { 2 } else { 1 })
}

/// Each contender's name and, if any search was stopped, how many boards it solved.
fn legend(named: &[Named<'_>]) -> Vec<String> {
    let has_stops = has_stops(named);
    let entry = |(name, contender): &Named<'_>| match has_stops.then(|| contender.summary()) {
        Some(summary) => format!("{name} (solved {} of {})", summary.solved, summary.boards),
        None => name.clone(),
    };
    named.iter().map(entry).collect()
}

fn has_stops(named: &[Named<'_>]) -> bool {
    named.iter().flat_map(|(_, contender)| &contender.runs).any(is_stopped)
}

fn is_stopped(run: &Run) -> bool {
    run.estimate.is_some() && run.length().is_none()
}

/// A stopped search counts with the work that it had done. Leaving it out would make a weak
/// contender, which solves only the easy boards, look as good as a strong one.
pub(super) fn by_depth(named: &[Named<'_>]) -> Figure {
    let groups = Vec::from_iter(named.iter().map(|(_, contender)| contender.by_depth()));
    let x = || (format!("{} (moves)", depth_name(named)), Scale::Whole);
    let mut panels = Vec::from_iter(kinds_of_work().map(|work| {
        let point = |(&depth, it): (&usize, &Summary)| {
            let mark = if it.solved < it.boards { Mark::Higher } else { Mark::Exact };
            Point { x: depth as f64, y: (work.mean)(it), mark }
        };
        let series = groups.iter().map(|one| Series::Line(one.iter().map(point).collect()));
        Panel::new(x(), (format!("Mean {} (log scale)", work.name), work.scale), series)
    }));
    let mut notes = doubts_on_depth(named);
    if has_stops(named) {
        // As a share of all boards, so that those whose length is unknown count too.
        let series = named.iter().zip(&groups).map(|((_, contender), groups)| {
            let (boards, mut solved) = (contender.summary().boards as f64, 0);
            let point = |(&depth, it): (&usize, &Summary)| {
                solved += it.solved;
                Point { x: depth as f64, y: 100.0 * solved as f64 / boards, mark: Mark::Exact }
            };
            Series::Line(groups.iter().map(point).collect())
        });
        let y = ("Solved up to this length, of all boards".into(), Scale::Percent);
        panels.push(Panel::new(x(), y, series));
        let key = "A hollow triangle is a lower bound: a limit stopped some of its searches.";
        notes.insert(0, key.into());
    }
    Figure { panels, legend: legend(named), notes }
}

pub(super) fn cactus(named: &[Named<'_>]) -> Figure {
    let boards = named.iter().map(|(_, contender)| contender.summary().boards).max().unwrap_or(0);
    let panel = |work: &Work| {
        let line = |contender: &Contender| {
            let solved = contender.runs.iter().filter(|run| run.length().is_some());
            let mut amounts = Vec::from_iter(solved.map(work.of_run));
            amounts.sort_by(f64::total_cmp);
            let point = |(count, y): (u32, f64)| Point { x: count.into(), y, mark: Mark::Exact };
            Series::Line((1..).zip(amounts).map(point).collect())
        };
        let x = (format!("Boards solved, of {boards}"), Scale::Whole);
        let y = (format!("Limit on {} (log scale)", work.name), work.scale);
        let series = named.iter().map(|(_, contender)| line(contender));
        Panel { x_includes: vec![0.0, boards as f64], ..Panel::new(x, y, series) }
    };
    let mut notes = vec!["Each contender's boards are sorted by its own work on them.".to_owned()];
    notes.extend(has_stops(named).then(|| "A line ends at the last board solved.".into()));
    Figure { panels: kinds_of_work().map(panel).collect(), legend: legend(named), notes }
}

pub(super) fn scatter(named: &[Named<'_>]) -> Figure {
    let (first_name, first) = named.first().map_or(("", &[][..]), |(name, one)| (name, &one.runs));
    let panel = |work: &Work| {
        let point = |(own, first): (&Run, &Run)| Point {
            x: (work.of_run)(first),
            y: (work.of_run)(own),
            mark: match (is_stopped(first), is_stopped(own)) {
                (false, false) => Mark::Exact,
                (false, true) => Mark::Higher,
                (true, false) => Mark::FurtherRight,
                (true, true) => Mark::Unknown,
            },
        };
        let others = named.iter().skip(1).map(|(_, contender)| {
            let pairs = contender.runs.iter().zip(first).filter(|(own, _)| own.estimate.is_some());
            Series::Cloud(pairs.map(point).collect())
        });
        let side = |whose| (format!("{whose}: {} (log scale)", work.name), work.scale);
        let series = [Series::Diagonal].into_iter().chain(others);
        Panel::new(side("First contender"), side("Other"), series)
    };
    let mut notes = vec![format!(
        "Each mark is one board. Below the diagonal, it took less work than with the first contender, {first_name}."
    )];
    notes.extend(has_stops(named).then(|| {
        "A hollow triangle points to where a stopped search would have ended; at a cross, both were stopped."
            .into()
    }));
    Figure { panels: kinds_of_work().map(panel).collect(), legend: legend(named), notes }
}
