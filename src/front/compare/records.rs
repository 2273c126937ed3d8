//! A comparison's records: one for each run, or for each contender and optimal length.

use serde::Serialize;

use crate::analysis::{Contender, Summary};
use crate::front::record;
use crate::front::solve::Ending;

/// What a comparison adds to the fields of `solve`.
#[derive(Serialize)]
pub struct RunFields {
    pub(crate) name: String,
    estimate: Option<serde_json::Number>,
    peak_memory: usize,
    table_bytes: u64,
    table_seconds: f64,
    weight: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
}

/// A contender that failed has one record, with no figures.
#[derive(Serialize)]
pub struct LengthFields {
    length: Option<usize>,
    pub(crate) name: String,
    algorithm: &'static str,
    heuristic: String,
    boards: usize,
    estimate: Option<f64>,
    generated: Option<f64>,
    expanded: Option<f64>,
    branching: Option<f64>,
    seconds: Option<f64>,
    weight: f64,
    stopped: usize,
    median_generated: Option<f64>,
    median_expanded: Option<f64>,
    median_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
}

/// Calls `write` with the parts of the record for the contender's latest run, or for its failure.
pub fn latest_run<T>(
    name: &str,
    contender: &Contender,
    write: impl FnOnce(Ending<'_>, RunFields) -> T,
) -> T {
    let run = contender.runs.last().filter(|_| contender.failure.is_none());
    let moves = run.and_then(|run| run.answer.moves());
    let moves = moves.map(|moves| String::from_iter(moves.iter().map(|it| it.letter())));
    let more = RunFields {
        name: name.into(),
        estimate: run.and_then(|run| record::number(run.answer.costs.value(run.estimate?))),
        peak_memory: run.map_or(0, |run| run.answer.statistics.peak_memory),
        table_bytes: contender.table_bytes,
        table_seconds: contender.table_time.as_secs_f64(),
        weight: contender.weight.unwrap_or(1.0),
        error: contender.failure.as_ref().map(ToString::to_string),
    };
    let ending = match run {
        Some(run) => Ending::Answer(&run.answer, moves.as_deref()),
        None => Ending::Failure(contender.algorithm, &contender.heuristic),
    };
    write(ending, more)
}

pub fn by_depth(name: &str, contender: &Contender) -> Vec<LengthFields> {
    let (with_stopped, mut only_solved) = (contender.by_depth(), contender.clone());
    only_solved.runs.retain(|run| run.length().is_some());
    let groups = match contender.failure {
        Some(_) => vec![None],
        None => only_solved.by_depth().into_iter().map(Some).collect(),
    };
    let fields = |(length, solved): (Option<usize>, Option<Summary>)| {
        let all = length.map(|length| with_stopped[&length]);
        LengthFields {
            length,
            name: name.into(),
            algorithm: contender.algorithm.name(),
            heuristic: contender.heuristic.to_string(),
            boards: solved.map_or(0, |it| it.boards),
            estimate: solved.map(|it| it.estimate),
            generated: solved.map(|it| it.generated),
            expanded: solved.map(|it| it.expanded),
            branching: solved.and_then(|it| it.branching),
            seconds: solved.map(|it| it.seconds),
            weight: contender.weight.unwrap_or(1.0),
            stopped: all.map_or(0, |it| it.boards - it.solved),
            median_generated: solved.map(|it| it.median_generated.value),
            median_expanded: solved.map(|it| it.median_expanded.value),
            median_seconds: solved.map(|it| it.median_seconds.value),
            error: contender.failure.as_ref().map(ToString::to_string),
        }
    };
    groups.into_iter().map(Option::unzip).map(fields).collect()
}
