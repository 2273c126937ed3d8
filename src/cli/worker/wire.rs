//! Tasks and replies as JSON lines; `docs/cluster.md` describes them.

use std::collections::HashMap;
use std::time::Duration;

use crate::puzzle::{Board, Move, Shape};
use crate::search::{Statistics, Stop};
use crate::solver::distributed::{Direction, Reply, Task, Units, Work, letters, parse_letters};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::MAX_LINE_BYTES;
use crate::front::record;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const STOPS: [(Stop, &str); 4] = [
    (Stop::Time, "time"),
    (Stop::Nodes, "nodes"),
    (Stop::Memory, "memory"),
    (Stop::Cancelled, "cancelled"),
];

/// Kept as it was written, since a number may have more digits than any of our types holds.
type Id = Option<Box<RawValue>>;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Solve,
    Plan,
    Split,
    Search,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    id: Id,
    version: Option<String>,
    op: Op,
    board: Vec<u16>,
    rows: Option<usize>,
    cols: Option<usize>,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    foreseen: Option<u64>,
    pruning: Option<String>,
    bound: Option<u32>,
    count: Option<usize>,
    lookahead: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backward: Option<bool>,
    prefixes: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    id: Id,
    version: String,
    pruning: Option<String>,
    heuristic: Option<String>,
    moves: Option<String>,
    next_bound: Option<u32>,
    finished: usize,
    stopped: Option<String>,
    generated: u64,
    expanded: u64,
    seconds: f64,
    units: Vec<Unit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<Plan>,
}

#[derive(Serialize, Deserialize)]
struct Plan {
    backward: bool,
    foreseen: u64,
}

#[derive(Serialize)]
struct Refusal {
    error: String,
    id: Id,
    version: &'static str,
}

#[derive(Serialize, Deserialize)]
struct Unit {
    prefix: String,
    f: u32,
}

pub fn write_request(id: u64, task: &Task) -> String {
    let mut bound = None;
    let (op, units, count, lookahead) = match &task.work {
        Work::Solve => (Op::Solve, None, None, None),
        Work::Plan { bound: planned } => {
            bound = Some(*planned);
            (Op::Plan, None, None, None)
        }
        Work::Split { units, count } => (Op::Split, Some(units), Some(*count), None),
        Work::Search { units, lookahead } => (Op::Search, Some(units), None, Some(*lookahead)),
    };
    record::json_line(Request {
        id: to_raw_value(&id).ok(),
        version: Some(VERSION.into()),
        op,
        board: task.board.tiles().iter().map(|tile| tile.0).collect(),
        rows: Some(task.board.shape().rows()),
        cols: Some(task.board.shape().cols()),
        time_limit: task.time.map(|time| time.as_secs_f64()),
        node_limit: task.nodes,
        foreseen: Some(task.foreseen),
        pruning: units.and_then(|units| units.pruning.clone()),
        bound: units.map(|units| units.bound).or(bound),
        count,
        lookahead,
        backward: units.and_then(|units| (units.direction == Direction::Backward).then_some(true)),
        prefixes: units.map(|units| units.prefixes.iter().map(|one| letters(one)).collect()),
    })
}

/// The request's id, as far as it can be read, and its task. `size` serves where it names none.
pub fn read_request(line: &[u8], size: Option<Shape>) -> (Id, Result<Task, String>) {
    if line.len() as u64 > MAX_LINE_BYTES {
        return (None, Err(format!("a line has at most {} MiB", MAX_LINE_BYTES >> 20)));
    }
    let mut fields = match serde_json::from_slice::<HashMap<String, Box<RawValue>>>(line) {
        Ok(fields) => fields,
        Err(error) if error.is_data() => return (None, Err("a request is a JSON object".into())),
        Err(error) => return (None, Err(format!("this is not JSON: {error}"))),
    };
    let version =
        fields.get("version").and_then(|raw| serde_json::from_str::<String>(raw.get()).ok());
    // Another release may have other fields, so the version comes first.
    let task = match version {
        Some(other) if other != VERSION => {
            Err(format!("this worker is fbound {VERSION}, not {other}"))
        }
        // From the line, since a map keeps only the last of two fields of one name.
        _ => serde_json::from_slice(line)
            .map_err(|error| error.to_string())
            .and_then(|request| Request::into_task(request, size)),
    };
    (fields.remove("id"), task)
}

impl Request {
    fn into_task(self, size: Option<Shape>) -> Result<Task, String> {
        let side = self.board.len().isqrt();
        let shape = match (self.rows, self.cols, size) {
            (Some(rows), Some(cols), _) => Shape::new(rows, cols),
            (None, None, Some(size)) => Ok(size),
            (None, None, None) if side * side == self.board.len() => Shape::new(side, side),
            _ => return Err("give both rows and cols, unless the board is square".into()),
        };
        let board = Board::new(shape.map_err(|error| error.to_string())?, self.board);

        let has_units = matches!(self.op, Op::Split | Op::Search);
        let needless = [
            ("bound", self.bound.is_some() && self.op == Op::Solve),
            ("prefixes", self.prefixes.is_some() && !has_units),
            ("backward", self.backward.is_some() && !has_units),
            ("count", self.count.is_some() && self.op != Op::Split),
            ("lookahead", self.lookahead.is_some() && self.op != Op::Search),
        ];
        if let Some((name, _)) = needless.iter().find(|(_, is_needless)| *is_needless) {
            return Err(format!("this op takes no `{name}`"));
        }
        let bound = self.bound.ok_or("missing field `bound`");
        let units = || -> Result<Units, String> {
            let prefixes = self.prefixes.unwrap_or_else(|| vec![String::new()]);
            Ok(Units {
                prefixes: prefixes.iter().map(|text| moves(text)).collect::<Result<_, _>>()?,
                bound: bound?,
                direction: direction(self.backward == Some(true)),
                pruning: self.pruning,
            })
        };
        let work = match self.op {
            Op::Solve => Work::Solve,
            Op::Plan => Work::Plan { bound: bound? },
            Op::Split => {
                Work::Split { units: units()?, count: self.count.ok_or("missing field `count`")? }
            }
            Op::Search => Work::Search { units: units()?, lookahead: self.lookahead == Some(true) },
        };
        Ok(Task {
            board: board.map_err(|error| error.to_string())?,
            work,
            time: self.time_limit.map(duration).transpose()?,
            nodes: self.node_limit,
            foreseen: self.foreseen.unwrap_or(0),
            deadline: None,
        })
    }
}

pub fn write_reply(id: Id, reply: Result<Reply, String>) -> String {
    let reply = match reply {
        Ok(reply) => reply,
        Err(error) => {
            return record::json_line(Refusal { error, id, version: VERSION });
        }
    };
    let unit = |(prefix, f): &(Vec<Move>, u32)| Unit { prefix: letters(prefix), f: *f };
    record::json_line(Answer {
        id,
        version: VERSION.into(),
        pruning: reply.pruning,
        heuristic: reply.heuristic.map(|spec| spec.to_string()),
        moves: reply.moves.as_deref().map(letters),
        next_bound: reply.next_bound,
        finished: reply.finished,
        stopped: STOPS
            .iter()
            .find(|(stop, _)| reply.stop == Some(*stop))
            .map(|(_, name)| (*name).into()),
        generated: reply.statistics.generated,
        expanded: reply.statistics.expanded,
        seconds: reply.statistics.elapsed.as_secs_f64(),
        units: reply.units.iter().map(unit).collect(),
        plan: (reply.plan)
            .map(|(end, foreseen)| Plan { backward: end == Direction::Backward, foreseen }),
    })
}

/// An error reads on from "a worker".
pub fn read_reply(fields: Value) -> Result<Reply, String> {
    if let Some(error) = fields["error"].as_str() {
        return Err(format!("refused its task: {error}"));
    }
    if fields["version"] != VERSION {
        return Err(format!(
            "is fbound {}, not {VERSION}",
            fields["version"].as_str().unwrap_or("?")
        ));
    }
    let reply = serde_json::from_value(fields).map_err(|error| error.to_string());
    reply.and_then(Answer::into_reply).map_err(|error| format!("answered nonsense: {error}"))
}

impl Answer {
    fn into_reply(self) -> Result<Reply, String> {
        let mut statistics = Statistics::default();
        (statistics.generated, statistics.expanded) = (self.generated, self.expanded);
        statistics.elapsed = duration(self.seconds)?;
        let unit = |unit: &Unit| Ok((moves(&unit.prefix)?, unit.f));
        let stop = STOPS.iter().find(|(_, name)| self.stopped.as_deref() == Some(name));
        Ok(Reply {
            finished: self.finished,
            units: self.units.iter().map(unit).collect::<Result<_, String>>()?,
            moves: self.moves.as_deref().map(moves).transpose()?,
            next_bound: self.next_bound,
            plan: self.plan.map(|plan| (direction(plan.backward), plan.foreseen)),
            stop: stop.map(|(stop, _)| *stop),
            heuristic: self.heuristic.and_then(|name| name.parse().ok()),
            pruning: self.pruning,
            statistics,
        })
    }
}

fn direction(is_backward: bool) -> Direction {
    if is_backward { Direction::Backward } else { Direction::Forward }
}

fn moves(text: &str) -> Result<Vec<Move>, String> {
    parse_letters(text).ok_or_else(|| "moves are the letters D, L, R and U".into())
}

fn duration(seconds: f64) -> Result<Duration, String> {
    Duration::try_from_secs_f64(seconds).map_err(|_| format!("{seconds} is no time in seconds"))
}
