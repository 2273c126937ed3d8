//! Tests a heuristic, and makes the record of it.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Failure, Listener, record};
use crate::analysis::{Check, Judged, Sample, check_within};
use crate::heuristics::HeuristicSpec;
use crate::puzzle::Shape;
use crate::render::check::{self, has_figures, means};
use crate::render::figures::{counted, rough_time};
use crate::render::markup;
use crate::search::{Instant, Stop};
use crate::solver::Options;

/// After this long, a test's pace is known. One that will take ten times as long says so.
const TRIAL: Duration = Duration::from_secs(3);
/// The nodes to spend on one of the sample's scrambles, where no limit is given.
const NODE_LIMIT: u64 = 10_000_000;

/// The boards to test heuristics on, and the limits.
pub struct Test {
    shape: Shape,
    options: Options,
    pub sample: Sample,
}

impl Test {
    pub fn new(shape: Shape, mut options: Options, count: Option<u64>, seed: Option<u64>) -> Test {
        if !options.limits.bound_the_work() {
            options.limits.nodes = Some(NODE_LIMIT);
        }
        Test { shape, options, sample: Sample::new(count.unwrap_or(200), seed.unwrap_or(1)) }
    }

    pub fn run(
        &self,
        heuristic: &HeuristicSpec,
        listener: &dyn Listener,
    ) -> Result<Check, Failure> {
        let (options, time) =
            (self.options.clone().heuristic(heuristic.clone()), self.options.limits.time);
        let (name, mut started, mut may_warn) =
            (markup::printable(&heuristic.to_string()), None, time.is_none());
        let check = check_within(self.shape, &options, self.sample, time, |so_far, share| {
            listener
                .task(&format!("{} tested; {name}", counted(so_far.states, "board")), Some(share));
            let spent = started.get_or_insert_with(Instant::now).elapsed();
            if spent > TRIAL && share > 0.0 && std::mem::take(&mut may_warn) && share < 0.1 {
                listener.note(&format!(
                    "note: at this pace, testing {name} takes about {}. --time-limit or Ctrl-C ends it \
                     sooner, with the findings so far",
                    rough_time(spent.as_secs_f64() / share)
                ));
            }
        });
        listener.end_task();
        if check.as_ref().is_ok_and(|check| check.unsolved == self.sample.count) {
            listener.note("The limits let no scramble be solved, so only the goal was tested.");
        }
        Ok(check?)
    }

    pub fn text(&self, check: &Check) -> String {
        check::text(check, self.sample, self.shape, &self.options.goal)
    }

    pub fn record(&self, check: &Check) -> String {
        record::json_line(object(check, self.shape))
    }
}

fn object(check: &Check, shape: Shape) -> Value {
    let value = |figure: u32| record::number(check.costs.value(figure));
    let example = |kind: &str, Judged { board, estimate, distance, .. }: &Judged| {
        let board = record::tiles(board);
        json!({ "kind": kind, "board": board, "estimate": value(*estimate), "distance": value(*distance) })
    };
    let overestimate = check.overestimate.as_ref().map(|board| example("inadmissible", board));
    let inconsistency = check.inconsistency.as_ref().map(|fault| {
        let mut example = example("inconsistent", &fault.from);
        example["neighbor"] = json!(record::tiles(&fault.neighbor));
        example["neighbor_estimate"] = value(fault.neighbor_estimate).into();
        example
    });
    let verdict =
        |fault: &Option<Value>| (fault.is_some() || has_figures(check)).then_some(fault.is_none());
    let (mean_estimate, mean_distance) = means(check);
    let mut object = json!({
        "heuristic": check.heuristic.to_string(), "rows": shape.rows(), "cols": shape.cols(),
        "admissible": verdict(&overestimate), "consistent": verdict(&inconsistency),
        "exhaustive": check.exhaustive, "states": check.states, "unsolved": check.unsolved,
        "overestimated": check.overestimated, "exact": check.exact, "widest_gap": value(check.widest_gap),
        "mean_estimate": mean_estimate, "mean_distance": mean_distance,
        "stopped": check.stopped.map(|reason| if reason == Stop::Time { "time" } else { "interrupted" }),
        "total": check.total, "farthest": value(check.farthest),
    });
    if let Some(failure) = &check.failure {
        object["error"] = failure.to_string().into();
    }
    if let Some(example) = overestimate.or(inconsistency.clone()) {
        object["counterexample"] = example;
    }
    if let Some(example) = inconsistency {
        object["inconsistency"] = example;
    }
    object
}
