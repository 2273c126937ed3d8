//! A solver's answer in sentences: the solution, or why there is none.

use super::Emphasis::{Bad, Good, Notable, Strong};
use super::moves::{Spelling, legend};
use super::{Paint, figures, grid};
use crate::puzzle::{Board, Cell, Goal, Metric, Move, Shape};
use crate::search::Stop;
use crate::solver::{Algorithm, Answer, Status};
use crate::text::Notation;

/// Up to this many cells, every board is solved optimally in seconds.
pub const ALWAYS_QUICK_CELLS: usize = 16;
/// Solutions up to this long stand in one piece. Longer ones go in groups of five.
const UNGROUPED: usize = 10;
const GROUP: usize = 5;

/// Tells of one board after another.
pub struct Prose {
    /// That of the next board.
    pub goal: Goal,
    spelling: Spelling,
    paint: Paint,
    has_printed: bool,
}

impl Prose {
    pub fn new(goal: Goal, spelling: Spelling, paint: Paint) -> Prose {
        Prose { goal, spelling, paint, has_printed: false }
    }

    pub fn answer(&mut self, board: &Board, answer: &Answer, hints: &[String]) -> String {
        self.heading(board)
            + &match &answer.status {
                Status::Solved(_) if !hints.is_empty() => self.hint(answer, hints),
                Status::Solved(moves) => self.length(answer, moves) + &self.grouped(board, moves),
                Status::Unsolvable => {
                    format!(
                        "{} {}\n",
                        (self.paint)(Bad, "Unsolvable."),
                        why_unsolvable(board, &self.goal)
                    )
                }
                Status::Stopped(reason) => {
                    format!(
                        "{} {}\n",
                        (self.paint)(Notable, "Not solved:"),
                        why_stopped(*reason, board, &self.goal, answer)
                    )
                }
            }
    }

    pub fn one_of_all(&mut self, board: &Board, answer: &Answer, earlier: u64) -> String {
        let moves = answer.moves().unwrap_or_default();
        let opening = if earlier == 0 {
            self.heading(board) + &self.length(answer, moves)
        } else {
            String::new()
        };
        format!("{opening}  {}\n", self.spelling.write(board, moves))
    }

    fn heading(&mut self, board: &Board) -> String {
        /// Bigger boards would fill the screen.
        const MAX_CELLS: usize = 36;
        let gap = if std::mem::replace(&mut self.has_printed, true) { "\n" } else { "" };
        let shape = board.shape();
        let show = |tiles: &dyn ToString| match shape.area() {
            ..=MAX_CELLS => tiles.to_string(),
            _ => shape.to_string(),
        };
        let goal = show(&goal_cells(&self.goal, shape));
        let name =
            if self.goal.shape().is_some() { String::new() } else { format!(" ({})", self.goal) };
        format!("{gap}Board: {}\nGoal:  {goal}{name}\n", show(board))
    }

    fn length(&self, answer: &Answer, moves: &[Move]) -> String {
        let (length, least) = (answer.metric.length(moves), answer.lower_bound);
        let (count, key) =
            ((self.paint)(Strong, &figures::moves(answer.metric, length)), self.key());
        if length == 0 {
            return format!("{count}: it is already solved.\n");
        }
        if let Some((cost, least)) = answer.cost.zip(answer.cost_bound) {
            let (cost, least) = ((self.paint)(Strong, &figures::cost(cost)), figures::cost(least));
            let verdict = match answer.optimal {
                true => format!("{}. ", (self.paint)(Good, "optimal")),
                false => format!(
                    "{}. It costs at least {least}.\n",
                    (self.paint)(Notable, "not proven optimal")
                ),
            };
            return format!("{count}, cost {cost}, {verdict}{key}\n");
        }
        if answer.optimal {
            return format!("{count}, {}. {key}\n", (self.paint)(Good, "optimal"));
        }
        let doubt = (self.paint)(Notable, "not proven optimal");
        // Under an `exec:` heuristic, even a length that meets the bound is not called optimal.
        if length == least as usize {
            return format!("{count}, {doubt}. {key}\n");
        }
        let excess = (100 * length).div_ceil(least.max(1) as usize) - 100;
        format!(
            "{count}, {doubt}. It takes at least {least}, so this is at most {excess}% more.\n{key}\n"
        )
    }

    fn hint(&self, answer: &Answer, hints: &[String]) -> String {
        let count = match answer.cost {
            Some(cost) => format!("A cost of {}", figures::cost(cost)),
            None => figures::moves(answer.metric, answer.lower_bound as usize),
        };
        let count = (self.paint)(Strong, &count);
        let best = (self.paint)(Good, &hints.join(" or "));
        format!("{count} to go. Best next: {best}\n{}\n", self.key())
    }

    /// What the letters or numbers mean.
    fn key(&self) -> String {
        let notation = self.spelling.notation;
        let more = match (notation.names_tiles(), self.spelling.metric) {
            (true, Metric::Multi) => ", pushing those between",
            (true, _) => "",
            (_, Metric::Multi) => ": Up, Down, Left, Right; a number, how many tiles slide",
            _ => ": Up, Down, Left, Right",
        };
        format!("{}{more}.", legend(notation))
    }

    fn grouped(&self, board: &Board, moves: &[Move]) -> String {
        let (notation, compact) = (self.spelling.notation, self.spelling.writes_runs());
        let steps = self.spelling.steps(board, moves);
        let (within, between, groups_a_line) = match notation {
            Notation::Words => {
                let width = steps.len().to_string().len();
                return (1..)
                    .zip(steps)
                    .map(|(at, step)| format!("  {at:>width$}. {step}\n"))
                    .collect();
            }
            // Lines stay within 80 columns.
            Notation::Numbers => (" ", "   ", if grid::digits(board) <= 2 { 4 } else { 2 }),
            _ if steps.len() <= UNGROUPED => ("", "", 2),
            _ if compact => ("", " ", 6),
            _ => ("", " ", 10),
        };
        let line = |steps: &[String]| {
            let groups: Vec<String> = steps.chunks(GROUP).map(|group| group.join(within)).collect();
            format!("  {}\n", groups.join(between))
        };
        steps.chunks(GROUP * groups_a_line).map(line).collect()
    }
}

/// A goal that fits this shape, written out as a board is, with `*` for any tile.
pub fn goal_cells(goal: &Goal, shape: Shape) -> String {
    goal.target(shape).map_or(String::new(), |target| target.to_string())
}

pub fn end_of_all(last: &Answer, count: u64) -> String {
    match (&last.status, count) {
        (Status::Stopped(reason), _) => {
            format!("{count} so far, and there may be more: {reason}.\n")
        }
        (_, 1) => "That is the only optimal solution.\n".to_owned(),
        _ => format!("Those are all {count} optimal solutions.\n"),
    }
}

pub fn why_unsolvable(board: &Board, goal: &Goal) -> String {
    let Remedy { advice, other_goal, .. } = remedy(board, goal);
    let wanted =
        if goal.shape().is_some() { "this goal".into() } else { format!("the goal `{goal}`") };
    let other = other_goal
        .map_or(String::new(), |it| format!(" As it stands, it is solvable with --goal {it}."));
    format!("No moves lead to {wanted}: {advice}{other}")
}

/// What to do about a board that cannot be solved.
pub struct Remedy {
    /// Why that is, and how to mend it. It reads on from a colon.
    pub advice: String,
    /// The cells of the two tiles that the advice is to swap.
    pub swap: Option<[Cell; 2]>,
    /// A standard goal that the board can reach as it is.
    pub other_goal: Option<&'static Goal>,
}

pub fn remedy(board: &Board, goal: &Goal) -> Remedy {
    let shape = board.shape();
    let cause =
        if shape.is_line() { ", since in one line, tiles cannot pass each other" } else { "" };
    let tile = |cell: Cell| {
        let (name, (row, col)) = (board.name(board.tiles()[cell.index()]), shape.position(cell));
        match board.named_tiles().filter(|&other| other == name).count() {
            1 => name.to_string(),
            _ => format!("{name} (row {}, column {})", row + 1, col + 1),
        }
    };
    let swap = goal.target(shape).ok().and_then(|target| target.swap_for(board));
    let mending = match swap {
        Some(cells) => format!("take out tiles {} and swap them", figures::listed(cells.map(tile))),
        None => "take the tiles out and put them in order, as no single swap is enough".into(),
    };
    // No other goal has the tiles of a board that has names.
    let other_goal =
        Goal::NAMED.iter().find(|it| board.names().is_none() && it.is_reachable_from(board));
    let advice = format!("no amount of sliding will do it{cause}. To mend it, {mending}.");
    Remedy { advice, swap, other_goal }
}

pub fn why_stopped(reason: Stop, board: &Board, goal: &Goal, answer: &Answer) -> String {
    let is_variant = goal.is_loose() || answer.cost_bound.is_some();
    let advice = match (reason, answer.algorithm) {
        (Stop::Cancelled, _) => "",
        _ if is_variant => " A higher --weight gives a solution sooner, if not the best.",
        _ if board.shape().area() > ALWAYS_QUICK_CELLS => {
            " A short solution comes at once from `fbound solve --approximate`."
        }
        (
            Stop::Memory,
            Algorithm::AStar | Algorithm::Bfs | Algorithm::Dfs | Algorithm::Bidirectional,
        ) => " --algorithm idastar needs next to no memory.",
        _ => "",
    };
    match answer.cost_bound {
        Some(least) => format!("{reason}; it costs at least {}.{advice}", figures::cost(least)),
        None => {
            let least = figures::moves(Metric::Single, answer.lower_bound as usize);
            format!("{reason}; it takes at least {least}.{advice}")
        }
    }
}
