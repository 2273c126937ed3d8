//! A client of the whole public API of 0.1.0. It must compile against every later release, with
//! and without default features, so never edit it: if it stops compiling, the change to the library
//! is a breaking one. Nothing here runs.
//!
//! Generic items are used with just the bounds that were released. What a compatible release may
//! change is left free: hidden items, new items, and additions to `#[non_exhaustive]` types.

#![allow(dead_code, deprecated, unused, clippy::all)]

use std::{
    collections::BTreeMap,
    convert::{Infallible, identity},
    error::Error as StdError,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    marker::PhantomData,
    ops::{ControlFlow, RangeInclusive},
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use fbound::{
    analysis::{
        AnalysisError, Census, Check, Comparison, Contender, Excess, Inconsistency, Judged, Ratio,
        Run, Sample, Summary, Verification, census, check, scrambles, verify,
    },
    heuristics::{Grouping, HeuristicSpec, SpecError},
    puzzle::{
        Board, BoardError, Cell, Goal, GoalError, IllegalMove, Metric, Move, Puzzle, Scrambler,
        Shape, ShapeError, Slide, Tile,
    },
    search::{
        AStar, ActionTable, Batch, Beam, Bfs, Cancel, Cost, Domain, Edge, Error, Estimate,
        Expansion, FromFn, Graph, Heuristic, IdaStar, Iteration, Limits, MAX_CHILDREN, NoPruner,
        OpenList, Outcome, Progress, Pruner, Report, Solution, Solutions, Statistics, Stop, Undo,
        astar, from_fn, graph, idastar,
    },
    solver::{Algorithm, Answer, Hint, Options, Ready, SolveError, Solver, Status, Trace},
    tables::{ByteSize, Cache, Damage, Event, StoredTable},
    text::{
        Judge, MoveList, MovesError, Notation, ReadError, Reader, Replay, UnknownName, parse_board,
    },
};

/// All five auto traits.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

/// Each type has these traits, for every choice of the parameters after `where`.
macro_rules! impls {
    ($($type:ty: $($trait:path),+ $(where [$($parameters:tt)+])?;)+) => {$(
        const _: () = {
            fn holds<$($($parameters)+)?>(value: $type) -> impl $($trait +)+ {
                value
            }
        };
    )+};
}

/// Each type has each of these traits, and each auto trait, whenever all of its parameters do.
macro_rules! inherits {
    ($($name:ident $parameters:tt: $($trait:path),+;)+) => {$(
        inherits!(@each $name $parameters $($trait,)+ Send, Sync, Unpin, UnwindSafe, RefUnwindSafe);
    )+};
    (@each $name:ident $parameters:tt $($trait:path),+) => {
        $(inherits!(@one $name $parameters $trait);)+
    };
    (@one $name:ident [$($parameter:ident),+] $trait:path) => {
        impls! { $name<$($parameter),+>: $trait where [$($parameter: $trait),+]; }
    };
}

/// Each struct or variant has at least these fields. The tuple keeps their types from coercing.
macro_rules! fields {
    ($($name:path { $($field:ident: $type:ty),+ $(,)? })+) => {$(
        let _ = |value| match value {
            $name { $($field,)+ .. } => {
                let found = ($($field,)+);
                let _: ($($type,)+) = found;
            }
            _ => {}
        };
    )+};
}

/// Each enum has at least these unit and tuple variants, which a client can build and match.
macro_rules! variants {
    ($($name:ident: $($variant:ident $(($type:ty))?),+;)+) => {$($(
        $(let _: fn($type) -> _ = $name::$variant;)?
        let _ = matches!($name::$variant $((any::<$type>()))?, $name::$variant { .. });
    )+)+};
}

/// Each constant has this type. The tuple keeps it from coercing.
macro_rules! constants {
    ($($name:path: $type:ty;)+) => {$(
        const _: ($type,) = {
            let found = ($name,);
            found
        };
    )+};
}

fn any<T>() -> T {
    unreachable!()
}

// fbound::analysis

impls! {
    AnalysisError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
    AnalysisError: From<SolveError>, From<GoalError>;
    Census: Auto, Clone, Debug, PartialEq, Eq;
    Check: Auto, Clone, Debug, Default, PartialEq;
    Comparison<'_>: Send, Sync, Unpin;
    Contender: Auto, Clone, Debug, Default, PartialEq;
    Excess: Auto, Clone, Copy, Debug, PartialEq, Eq;
    Inconsistency: Auto, Clone, Debug, PartialEq, Eq;
    Judged: Auto, Clone, Debug, PartialEq, Eq;
    Ratio: Auto, Clone, Copy, Debug, PartialEq;
    Run: Auto, Clone, Debug, PartialEq;
    Sample: Auto, Clone, Copy, Debug, PartialEq, Eq;
    Summary: Auto, Clone, Copy, Debug, PartialEq;
    Verification: Auto, Clone, Debug, PartialEq, Eq;
}

fn analysis_data(excess: Excess) {
    variants! {
        AnalysisError: Solve(SolveError);
        Excess: Exactly(usize), AtMost(usize);
    }
    let (Excess::Exactly(_) | Excess::AtMost(_)) = excess;
    fields! {
        AnalysisError::TooManyBoards { shape: Shape, needed: Option<ByteSize>, limit: ByteSize }
        AnalysisError::NoSuchDepth { shape: Shape, depth: u16, deepest: u32 }
        AnalysisError::DepthNotReached { depth: u16, deepest: u32, reason: Stop }
        Census { counts: Vec<u64>, hardest: Vec<Board> }
        Check {
            heuristic: HeuristicSpec, exhaustive: bool, states: u64, unsolved: u64,
            overestimated: u64, overestimate: Option<Judged>, inconsistency: Option<Inconsistency>,
            exact: u64, total_estimate: u64, total_distance: u64, widest_gap: u32,
        }
        Contender {
            algorithm: Algorithm, heuristic: HeuristicSpec, weight: Option<f64>, table_bytes: u64,
            table_time: Duration, was_cached: bool, runs: Vec<Run>,
        }
        Inconsistency { from: Judged, neighbor: Board, neighbor_estimate: u32 }
        Judged { board: Board, estimate: u32, distance: u32 }
        Ratio { boards: usize, generated: f64, time: f64 }
        Run { answer: Answer, estimate: Option<u32> }
        Sample { count: u64, seed: u64 }
        Summary {
            boards: usize, solved: usize, length: Option<f64>, estimate: f64, expanded: f64,
            generated: f64, branching: Option<f64>, seconds: f64, peak_memory: usize,
        }
        Verification {
            replay: Replay, solves: bool, works_with: Option<(Notation, Goal)>,
            solved_after: Option<usize>,
        }
    }
}

fn analysis_functions<'a, F, I, V>()
where
    F: FnMut(f64),
    I: IntoIterator<Item = Options>,
    V: FnMut(usize, &Contender, &Board),
{
    let _: fn(Shape, &Options, F) -> Result<Census, AnalysisError> = census;
    let _: fn(Shape, &Options, Sample, F) -> Result<Check, AnalysisError> = check;
    let _: fn(&Board, &Goal, &MoveList, Notation) -> Result<Verification, GoalError> = verify;
    let _: fn(&'a [Board], I) -> Result<Comparison<'a>, SolveError> = Comparison::new;
    let _: fn(&mut Comparison<'a>, V) -> Result<(), SolveError> = Comparison::run;
    let _: for<'b> fn(&'b Comparison<'a>) -> &'b [Contender] = Comparison::contenders;
    let _: fn(&Comparison<'a>) -> Vec<usize> = Comparison::disagreements;
    let _: fn(&Contender) -> Summary = Contender::summary;
    let _: fn(&Contender) -> BTreeMap<usize, Summary> = Contender::by_length;
    let _: fn(&Contender, &Contender) -> Option<Ratio> = Contender::ratio_to;
    let _: fn(usize, &Answer) -> Excess = Excess::of;
    let _: fn(&Run) -> Option<usize> = Run::length;
    let _: fn(u64, u64) -> Sample = Sample::new;
}

fn analysis_scrambles() -> impl Iterator<Item = Result<Board, AnalysisError>> + Send + Sync + Unpin
{
    let call: fn(Shape, &Options, RangeInclusive<u16>, u64, u64) -> Result<_, AnalysisError> =
        scrambles;
    call(any(), &any(), any(), any(), any()).unwrap()
}

// fbound::heuristics

impls! {
    Grouping: Auto, Clone, Debug, Default, PartialEq, Eq, Hash;
    HeuristicSpec: Auto, Clone, Debug, Default, PartialEq, Eq, Hash, Display;
    HeuristicSpec: FromStr<Err = SpecError>;
    SpecError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
}

fn heuristics() {
    variants! {
        Grouping: Standard, Small, SixSixThree, SevenEight, FourSixes, Tiles(Vec<Vec<Tile>>);
        HeuristicSpec: Auto, Zero, Misplaced, Manhattan, LinearConflict, Pdb(Grouping),
            DistanceTable, WalkingDistance, Max(Vec<HeuristicSpec>), Exec(String);
    }
    let _: fn(&HeuristicSpec) -> bool = HeuristicSpec::is_proven;
}

// fbound::puzzle

impls! {
    Board: Auto, Clone, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = ReadError>;
    BoardError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
    Cell: Auto, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash;
    Goal: Auto, Clone, Debug, Default, PartialEq, Eq, Display;
    GoalError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
    IllegalMove: Auto, Clone, Copy, Debug, PartialEq, Eq, Display, StdError;
    Metric: Auto, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display;
    Move: Auto, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display;
    Puzzle: Domain<State = Board, Action = Slide, Cost = u32>;
    Scrambler: Auto, Clone, Debug;
    Shape: Auto, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display;
    Shape: FromStr<Err = ShapeError>;
    ShapeError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
    Slide: Auto, Clone, Copy, Debug, PartialEq, Eq, Hash;
    Tile: Auto, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display;
}

inherits! {
    Puzzle[S]: Clone, Debug;
}

constants! {
    Goal::NAMED: &[Goal];
    Metric::ALL: &[Metric];
    Move::ALL: [Move; 4];
    Shape::MAX_SIDE: usize;
    Tile::BLANK: Tile;
}

const _: () = assert!(matches!(
    [Move::Down as u8, Move::Left as u8, Move::Right as u8, Move::Up as u8],
    [0, 1, 2, 3]
));

fn puzzle_data(way: Move, Cell(_): Cell, Tile(_): Tile) {
    variants! {
        Goal: Last, First, Snail, Board(Board);
        Metric: Single, Multi;
        Move: Down, Left, Right, Up;
        ShapeError: Empty, TooLarge, Unreadable;
    }
    let (Move::Down | Move::Left | Move::Right | Move::Up) = way;
    fields! {
        BoardError::WrongCount { found: usize, shape: Shape }
        BoardError::OutOfRange { tile: Tile, shape: Shape }
        BoardError::Repeated { tile: Tile, missing: Tile }
        IllegalMove { index: usize, attempted: Move }
    }
    let _: fn(u16) -> Cell = Cell;
    let _: fn(u16) -> Tile = Tile;
    let _ = matches!(any(), Tile::BLANK);
    let _: fn(Puzzle) -> Puzzle<Board> = identity;
}

fn puzzle_functions<I: IntoIterator<Item = u16>>() {
    let _: fn(Shape, I) -> Result<Board, BoardError> = Board::new;
    let _: fn(&Board) -> Shape = Board::shape;
    let _: fn(&Board) -> &[Tile] = Board::tiles;
    let _: fn(&Board) -> Cell = Board::blank;
    let _: fn(&Board) -> Vec<Cell> = Board::cells_by_tile;
    let _: fn(&mut Board, Move) -> Option<Tile> = Board::slide;
    let _: fn(&Board, &[Move]) -> Result<Board, IllegalMove> = Board::after;
    let _: fn(&Board, &Board) -> bool = Board::can_reach;
    let _: fn(Cell) -> usize = Cell::index;
    let _: fn(&Goal, Shape) -> Result<Board, GoalError> = Goal::board;
    let _: fn(Metric) -> &'static str = Metric::name;
    let _: fn(Metric, &[Move]) -> usize = Metric::length;
    let _: fn(Move) -> Move = Move::opposite;
    let _: fn(Move) -> char = Move::letter;
    let _: fn(&Board) -> Puzzle = Puzzle::new;
    let _: fn(u64) -> Scrambler = Scrambler::new;
    let _: fn(&mut Scrambler, &Board) -> Board = Scrambler::uniform;
    let _: fn(&mut Scrambler, &Board, usize) -> Board = Scrambler::walk;
    let _: fn(usize, usize) -> Result<Shape, ShapeError> = Shape::new;
    let _: fn(Shape) -> usize = Shape::rows;
    let _: fn(Shape) -> usize = Shape::cols;
    let _: fn(Shape) -> usize = Shape::area;
    let _: fn(Shape, Cell) -> (usize, usize) = Shape::position;
    let _: fn(Shape, Cell, Cell) -> u32 = Shape::distance;
    let _: fn(Shape, Cell, Move) -> Option<Cell> = Shape::neighbor;
    let _: fn(Slide) -> Cell = Slide::from;
    let _: fn(Slide) -> Cell = Slide::to;
    let _: fn(Slide) -> Move = Slide::direction;
    let _: fn(Tile) -> usize = Tile::index;
}

fn puzzle_split<'a>(moves: &'a [Move]) -> impl Iterator<Item = &'a [Move]> + Auto {
    let call: fn(Metric, &'a [Move]) -> _ = Metric::split;
    call(any(), moves)
}

fn puzzle_cells() -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone + Auto {
    let call: fn(Shape) -> _ = Shape::cells;
    call(any())
}

// fbound::search

impls! {
    Cancel: Auto, Clone, Debug, Default;
    Limits: Send, Sync, Unpin, Clone, Debug, Default;
    NoPruner: Auto, Clone, Copy, Debug, Default;
    OpenList: Auto, Clone, Copy, Debug, Default, PartialEq, Eq;
    Progress: Auto, Clone, Copy, Debug;
    Statistics: Auto, Clone, Copy, Debug, Default, PartialEq, Eq;
    Stop: Auto, Clone, Copy, Debug, PartialEq, Eq, Display;
    Error<E>: StdError where [E: Debug + Display];

    u8: Cost;
    u16: Cost;
    u32: Cost;
    u64: Cost;
    u128: Cost;
    usize: Cost;
    f64: Cost;
    Graph<S, F, G>: Domain<State = S, Action = Edge<A, S, C>, Cost = C> where [
        A: Clone, S: Clone + Eq + Hash, C: Cost, I: IntoIterator<Item = (A, S, C)>,
        F: Fn(&S) -> I, G: Fn(&S) -> bool
    ];
    &H: Heuristic<D, Memo = H::Memo, Error = H::Error> where [D: Domain, H: Heuristic<D>];
    FromFn<F>: Heuristic<D, Memo = (), Error = Infallible>
        where [D: Domain, F: Fn(&D::State) -> D::Cost];
    NoPruner: Pruner<D> where [D: Domain];
    ActionTable<D::Action>: Pruner<D> where [D: Domain<Action: PartialEq>];
    Solutions<'_, D, H, P>: Iterator<Item = Result<Solution<D::Action, D::Cost>, Error<H::Error>>>
        where [D: Domain, H: Heuristic<D>, P: Pruner<D>];

    // What the traits promise to generic code.
    C: Copy, PartialOrd, Debug, Send, Sync, std::any::Any where [C: Cost];
    D::State: Clone, Eq, Hash where [D: Domain + ?Sized];
    D::Action: Clone where [D: Domain + ?Sized];
    D::Cost: Cost where [D: Domain + ?Sized];
    H::Memo: Copy where [D: Domain, H: Heuristic<D> + ?Sized];
    H::Error: Sized where [D: Domain, H: Heuristic<D> + ?Sized];

    Graph<S, F, G>: Send where [S, F: Send, G: Send];
    Graph<S, F, G>: Sync where [S, F: Sync, G: Sync];
    Graph<S, F, G>: Unpin where [S, F: Unpin, G: Unpin];
    Graph<S, F, G>: UnwindSafe where [S, F: UnwindSafe, G: UnwindSafe];
    Graph<S, F, G>: RefUnwindSafe where [S, F: RefUnwindSafe, G: RefUnwindSafe];

    AStar<'_, D, H>: Send
        where [D: Domain<State: Send, Action: Send> + Sync, H: Heuristic<D, Memo: Send> + Send];
    AStar<'_, D, H>: Sync
        where [D: Domain<State: Sync, Action: Sync> + Sync, H: Heuristic<D, Memo: Sync> + Sync];
    AStar<'_, D, H>: Unpin where [
        D: Domain<State: Unpin, Action: Unpin, Cost: Unpin>, H: Heuristic<D, Memo: Unpin> + Unpin
    ];
    Bfs<'_, D>: Send where [D: Domain<State: Send, Action: Send> + Sync];
    Bfs<'_, D>: Sync where [D: Domain<State: Sync, Action: Sync> + Sync];
    Bfs<'_, D>: Unpin where [D: Domain<State: Unpin, Action: Unpin, Cost: Unpin>];
    IdaStar<'_, D, H, P>: Send where [
        D: Domain<State: Send, Action: Send> + Sync, H: Heuristic<D, Memo: Send> + Send,
        P: Pruner<D> + Sync
    ];
    IdaStar<'_, D, H, P>: Sync where [
        D: Domain<State: Sync, Action: Sync> + Sync, H: Heuristic<D, Memo: Sync> + Sync,
        P: Pruner<D> + Sync
    ];
    IdaStar<'_, D, H, P>: Unpin where [
        D: Domain<State: Unpin, Action: Unpin, Cost: Unpin>, H: Heuristic<D, Memo: Unpin> + Unpin,
        P: Pruner<D>
    ];
    Solutions<'_, D, H, P>: Send where [
        D: Domain<State: Send, Action: Send> + Sync, H: Heuristic<D, Memo: Send> + Send, P: Sync
    ];
    Solutions<'_, D, H, P>: Sync where [
        D: Domain<State: Sync, Action: Sync> + Sync, H: Heuristic<D, Memo: Sync> + Sync, P: Sync
    ];
    Solutions<'_, D, H, P>: Unpin where [
        D: Domain<State: Unpin, Action: Unpin, Cost: Unpin>, H: Heuristic<D, Memo: Unpin> + Unpin, P
    ];
    Batch<'_, D, M>: Send
        where [D: Domain<State: Send + Sync, Action: Send + Sync> + Sync, M: Send + Sync];
    Batch<'_, D, M>: Sync where [D: Domain<State: Sync, Action: Sync> + Sync, M: Sync];
    Batch<'_, D, M>: Unpin where [D: Domain<Cost: Unpin>, M];
    Batch<'_, D, M>: RefUnwindSafe where [
        D: Domain<State: RefUnwindSafe, Action: RefUnwindSafe, Cost: RefUnwindSafe> + RefUnwindSafe,
        M: RefUnwindSafe
    ];
}

/// A beam's auto traits depend on a private part of its cost, so they are stated cost by cost.
macro_rules! beams {
    ($($cost:ty),+) => {$(impls! {
        Beam<'_, D, H>: Send where [
            D: Domain<State: Send, Action: Send, Cost = $cost> + Sync,
            H: Heuristic<D, Memo: Send> + Send
        ];
        Beam<'_, D, H>: Sync where [
            D: Domain<State: Sync, Action: Sync, Cost = $cost> + Sync,
            H: Heuristic<D, Memo: Sync> + Sync
        ];
        Beam<'_, D, H>: Unpin where [
            D: Domain<State: Unpin, Action: Unpin, Cost = $cost>,
            H: Heuristic<D, Memo: Unpin> + Unpin
        ];
    })+};
}

beams!(u8, u16, u32, u64, u128, usize, f64);

inherits! {
    ActionTable[A]: Clone;
    Edge[A, S, C]: Clone, Debug, PartialEq;
    Error[E]: Clone, Debug, PartialEq, Eq, Display;
    Estimate[C, M]: Clone, Copy, Debug, PartialEq;
    Expansion[S, C]: Clone, Debug, PartialEq;
    FromFn[F]: Clone, Copy, Debug;
    Iteration[C]: Clone, Copy, Debug, PartialEq;
    Outcome[A, C]: Clone, Debug, PartialEq;
    Report[A, C]: Clone, Debug, PartialEq;
    Solution[A, C]: Clone, Debug, PartialEq;
}

constants! {
    MAX_CHILDREN: usize;
}

fn search_data<A, S, C, M, E>(error: Error<E>, outcome: Outcome<A, C>, estimate: Estimate<C, M>) {
    variants! {
        OpenList: Buckets, Heap;
        Stop: Time, Nodes, Memory, Cancelled;
    }
    fields! {
        Edge<A, S, C> { action: A, state: S, cost: C }
        Estimate<C, M> { value: C, memo: M }
        Expansion<S, C> { state: S, g: C, h: C, f: C }
        Iteration<C> { bound: C, generated: u64, expanded: u64, abandoned: bool }
        Outcome::<A, C>::Stopped { reason: Stop, lower_bound: C }
        Progress {
            lower_bound: f64, statistics: Statistics, share: Option<f64>,
            remaining: Option<Duration>,
        }
        Report<A, C> { outcome: Outcome<A, C>, statistics: Statistics }
        Solution<A, C> { actions: Vec<A>, cost: C }
        Statistics { generated: u64, expanded: u64, peak_memory: usize, elapsed: Duration }
    }
    let _: fn(E) -> Error<E> = Error::Heuristic;
    let _: Error<E> = match error {
        Error::InvalidCost => Error::InvalidCost,
        Error::CostOverflow => Error::CostOverflow,
        Error::InvalidEstimate => Error::InvalidEstimate,
        Error::Heuristic(error) => Error::Heuristic(error),
        other => other,
    };
    let _: fn(Solution<A, C>) -> Outcome<A, C> = Outcome::Solved;
    let _: Outcome<A, C> = match outcome {
        Outcome::Solved(solution) => Outcome::Solved(solution),
        Outcome::NoSolution => Outcome::NoSolution,
        Outcome::Stopped { reason, lower_bound } => Outcome::Stopped { reason, lower_bound },
    };
    let Estimate { value, memo } = estimate;
    let _: Estimate<C, M> = Estimate { value, memo };
    let NoPruner {} = NoPruner;
    let _: fn(Error) -> Error<Infallible> = identity;
    let _: fn(Estimate<C>) -> Estimate<C, ()> = identity;
    let _: fn(C) -> Estimate<C> = Estimate::new;
    let _: fn(&Report<A, C>) -> Option<&Solution<A, C>> = Report::solution;
}

fn search_limits<T, N, M, F>()
where
    T: Into<Option<Duration>>,
    N: Into<Option<u64>>,
    M: Into<Option<usize>>,
    F: Fn(&Progress) + Send + Sync + 'static,
{
    let _: fn() -> Cancel = Cancel::new;
    let _: fn(&Cancel) = Cancel::trigger;
    let _: fn(&Cancel) -> bool = Cancel::is_triggered;
    let _: fn() -> Limits = Limits::new;
    let _: fn(Limits, T) -> Limits = Limits::time;
    let _: fn(Limits, N) -> Limits = Limits::nodes;
    let _: fn(Limits, M) -> Limits = Limits::memory;
    let _: fn(Limits, Cancel) -> Limits = Limits::cancel;
    let _: fn(Limits, F) -> Limits = Limits::progress;
}

fn search_with_closures<A: Clone, S: Clone + Eq + Hash, C: Cost, I, F, H, G>()
where
    I: IntoIterator<Item = (A, S, C)>,
    F: FnMut(&S) -> I,
    H: FnMut(&S) -> C,
    G: FnMut(&S) -> bool,
{
    let _: fn(S, F, H, G, Limits) -> Result<Report<Edge<A, S, C>, C>, Error> = astar::<A, S, C, I>;
    let _: fn(S, F, H, G, Limits) -> Result<Report<Edge<A, S, C>, C>, Error> =
        idastar::<A, S, C, I>;
}

fn search_adapters<S, T, F: Fn(&S) -> T, G: Fn(&S) -> bool>() {
    let _: fn(F, G) -> Graph<S, F, G> = graph::<S, T, F, G>;
    let _: fn(F) -> FromFn<F> = from_fn::<S, T, F>;
}

fn search_action_table<A: Clone, S: Clone + Eq + Hash, I, F>()
where
    I: IntoIterator<Item = (A, S)>,
    F: FnMut(&S) -> I,
{
    let _: fn(S, F) -> ActionTable<A> = ActionTable::new::<S, I>;
}

type Found<D, E> = Result<Report<<D as Domain>::Action, <D as Domain>::Cost>, Error<E>>;

fn searches<'a, D: Domain + 'a, H: Heuristic<D>, P: Pruner<D> + 'a>() {
    let _: fn(&'a D, H, D::State) -> AStar<'a, D, H> = AStar::new;
    let _: fn(AStar<'a, D, H>, Limits) -> AStar<'a, D, H> = AStar::limits;
    let _: fn(AStar<'a, D, H>, OpenList) -> AStar<'a, D, H> = AStar::open_list;
    let _: fn(AStar<'a, D, H>) -> Found<D, H::Error> = AStar::run;
    let _: fn(
        &mut AStar<'a, D, H>,
    ) -> Result<Option<Expansion<D::State, D::Cost>>, Error<H::Error>> = AStar::step;

    let _: fn(&'a D, H, D::State, usize) -> Beam<'a, D, H> = Beam::new;
    let _: fn(Beam<'a, D, H>, Limits) -> Beam<'a, D, H> = Beam::limits;
    let _: fn(Beam<'a, D, H>) -> Found<D, H::Error> = Beam::run;

    let _: fn(&'a D, D::State) -> Bfs<'a, D> = Bfs::new;
    let _: fn(Bfs<'a, D>, Limits) -> Bfs<'a, D> = Bfs::limits;
    let _: fn(Bfs<'a, D>) -> Found<D, Infallible> = Bfs::run;

    let _: fn(IdaStar<'a, D, H>) -> IdaStar<'a, D, H, NoPruner> = identity;
    let _: fn(&'a D, H, D::State) -> IdaStar<'a, D, H> = IdaStar::new;
    let _: fn(&'a D, H, &'a P, D::State) -> IdaStar<'a, D, H, P> = IdaStar::with_pruner;
    let _: fn(IdaStar<'a, D, H, P>, Limits) -> IdaStar<'a, D, H, P> = IdaStar::limits;
    let _: fn(IdaStar<'a, D, H, P>, bool) -> IdaStar<'a, D, H, P> = IdaStar::batched;
    let _: fn(IdaStar<'a, D, H, P>, bool) -> IdaStar<'a, D, H, P> = IdaStar::minimal_bounds;
    let _: fn(IdaStar<'a, D, H, P>, D::Cost) -> IdaStar<'a, D, H, P> = IdaStar::lower_bound;
    let _: fn(IdaStar<'a, D, H, P>) -> Found<D, H::Error> = IdaStar::run;
    let _: fn(&mut IdaStar<'a, D, H, P>) -> Result<Option<Iteration<D::Cost>>, Error<H::Error>> =
        IdaStar::step;
    let _: fn(IdaStar<'a, D, H, P>) -> Result<Solutions<'a, D, H, P>, Error<H::Error>> =
        IdaStar::solutions;
}

fn search_threads<'a, D, H, P>()
where
    D: Domain<State: Sync, Action: Send + Sync> + Sync + 'a,
    H: Heuristic<D, Memo: Sync, Error: Send> + Sync,
    P: Pruner<D> + Sync + 'a,
{
    let _: fn(IdaStar<'a, D, H, P>, usize) -> IdaStar<'a, D, H, P> = IdaStar::threads;
}

fn search_solutions<'a, D: Domain + 'a, H: Heuristic<D>, P: 'a>() {
    let _: fn(&Solutions<'a, D, H, P>) -> Option<Stop> = Solutions::stopped;
    let _: fn(&mut Solutions<'a, D, H, P>) -> Statistics = Solutions::statistics;
}

fn search_batch<'a, D: Domain + 'a, M: Copy + 'a>() {
    let _: fn(&Batch<'a, D, M>) -> usize = Batch::len;
    let _: fn(&Batch<'a, D, M>) -> D::Cost = Batch::bound;
    let _: fn(&Batch<'a, D, M>, usize) -> (&'a D::State, &'a Estimate<D::Cost, M>) = Batch::parent;
    let _: fn(&Batch<'a, D, M>, usize) -> &'a D::Action = Batch::action;
    let _: fn(&Batch<'a, D, M>, usize) -> D::Cost = Batch::g;
    let _: for<'b> fn(&'b mut Batch<'a, D, M>, usize) -> &'b mut Estimate<D::Cost, M> = Batch::keep;
    let _: fn(&mut Batch<'a, D, M>, D::Cost) = Batch::cut;
}

fn search_domain<D: Domain + ?Sized, F: FnMut(D::Action)>() {
    let _: fn(Undo<D>) -> fn(&D, &mut D::State, &D::Action) = identity;
    let _: Option<Undo<D>> = D::UNDO;
    let _: bool = D::CHECK_CYCLES;
    let _: bool = D::FEW_DUPLICATES;
    let _: fn(&D, &D::State, F) = D::actions;
    let _: fn(&D, &D::State, &D::Action) -> D::Cost = D::cost;
    let _: fn(&D, &mut D::State, &D::Action) = D::apply;
    let _: fn(&D, &D::State) -> bool = D::is_goal;
    let _: fn(&D, &D::State, &D::Action) -> D::State = D::successor;
    let _: fn(&D, &D::Action, &D::Action) -> bool = D::reverses;
    let _: fn(&D, &D::State) -> Option<u64> = D::number;
    let _: fn(&D) -> usize = D::heap_bytes;
}

fn search_heuristic<D, H, C, M, E>(_: &dyn Heuristic<D, Memo = M, Error = E>)
where
    D: Domain<Cost = C>,
    H: Heuristic<D, Memo = M, Error = E> + ?Sized,
{
    let _: fn(&H, &D::State) -> Result<Estimate<C, M>, E> = H::evaluate;
    let _: fn(&H, &Estimate<C, M>, &D::Action, &D::State) -> Result<Estimate<C, M>, E> = H::update;
    let _: fn(&H, &Estimate<C, M>, &D::Action, &D::State) -> Option<Estimate<C, M>> = H::preview;
    let _: fn(&H, &mut Batch<'_, D, M>) -> Result<(), Error<E>> = H::sieve;
}

fn search_pruner<D: Domain, P: Pruner<D> + ?Sized>(_: &dyn Pruner<D>) {
    let _: fn(&P, &D::State) -> u32 = P::start;
    let _: fn(&P, u32, &D::Action) -> Option<u32> = P::step;
}

/// Implements only what the traits require. With `T` unknown, it has no other trait, nor a size.
struct Least<X, T: ?Sized>(PhantomData<X>, T);

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, T: ?Sized> Domain for Least<(S, A, C), T> {
    type State = S;
    type Action = A;
    type Cost = C;

    fn actions(&self, _: &S, _: impl FnMut(A)) {}
    fn cost(&self, _: &S, _: &A) -> C {
        any()
    }
    fn apply(&self, _: &mut S, _: &A) {}
    fn is_goal(&self, _: &S) -> bool {
        any()
    }
}

impl<D: Domain, M: Copy, E, T: ?Sized> Heuristic<D> for Least<(M, E), T> {
    type Memo = M;
    type Error = E;

    fn evaluate(&self, _: &D::State) -> Result<Estimate<D::Cost, M>, E> {
        any()
    }
}

impl<D: Domain, T: ?Sized> Pruner<D> for Least<(), T> {
    fn start(&self, _: &D::State) -> u32 {
        any()
    }
    fn step(&self, _: u32, _: &D::Action) -> Option<u32> {
        any()
    }
}

/// Overrides everything that the traits provide.
struct Most<X>(PhantomData<X>);

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Domain for Most<(S, A, C)> {
    type State = S;
    type Action = A;
    type Cost = C;

    const UNDO: Option<Undo<Self>> = Some(|_: &Self, _: &mut S, _: &A| {});
    const CHECK_CYCLES: bool = false;
    const FEW_DUPLICATES: bool = true;

    fn actions(&self, _: &S, mut visit: impl FnMut(A)) {
        visit(any())
    }
    fn cost(&self, _: &S, _: &A) -> C {
        any()
    }
    fn apply(&self, _: &mut S, _: &A) {}
    fn is_goal(&self, _: &S) -> bool {
        any()
    }
    fn successor(&self, _: &S, _: &A) -> S {
        any()
    }
    fn reverses(&self, _: &A, _: &A) -> bool {
        any()
    }
    fn number(&self, _: &S) -> Option<u64> {
        any()
    }
    fn heap_bytes(&self) -> usize {
        any()
    }
}

impl<D: Domain<Cost = C>, C, M: Copy, E> Heuristic<D> for Most<(M, E)> {
    type Memo = M;
    type Error = E;

    fn evaluate(&self, _: &D::State) -> Result<Estimate<C, M>, E> {
        any()
    }
    fn update(&self, _: &Estimate<C, M>, _: &D::Action, _: &D::State) -> Result<Estimate<C, M>, E> {
        any()
    }
    fn preview(&self, _: &Estimate<C, M>, _: &D::Action, _: &D::State) -> Option<Estimate<C, M>> {
        any()
    }
    fn sieve(&self, _: &mut Batch<'_, D, M>) -> Result<(), Error<E>> {
        any()
    }
}

// fbound::solver

impls! {
    Algorithm: Auto, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display;
    Answer: Auto, Clone, Debug, PartialEq;
    Hint: Auto, Clone, Debug, PartialEq;
    Options: Send, Sync, Unpin, Clone, Debug, Default;
    Ready: Auto, Clone, Debug, PartialEq, Eq;
    SolveError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError, From<GoalError>;
    Solver: Send, Sync, Unpin;
    Status: Auto, Clone, Debug, PartialEq, Eq;
    Trace<'_>: Auto, Clone, Debug;
}

constants! {
    Algorithm::ALL: &[Algorithm];
}

fn solver_data<'a>(status: Status) {
    variants! {
        Algorithm: Auto, AStar, IdaStar, Bfs, Beam;
        SolveError: Goal(GoalError), Unsupported(String), Heuristic(String), OutOfMemory,
            Cancelled, WrongSolution;
        Status: Solved(Vec<Move>), Unsolvable, Stopped(Stop);
        Trace: Began(&'a HeuristicSpec), Expansion(Expansion<Board, u32>),
            Iteration(Iteration<u32>);
    }
    let (Status::Solved(_) | Status::Unsolvable | Status::Stopped(_)) = status;
    fields! {
        Answer {
            status: Status, metric: Metric, optimal: bool, lower_bound: u32, algorithm: Algorithm,
            heuristic: HeuristicSpec, statistics: Statistics,
        }
        Hint { answer: Answer, first_moves: Vec<Vec<Move>> }
        Ready { heuristic: HeuristicSpec, table_bytes: u64 }
        SolveError::Unsuitable { heuristic: HeuristicSpec, reason: String }
    }
}

fn solver_options<F: Fn(&Event<'_>) + Send + Sync + 'static>() {
    let _: fn() -> Options = Options::new;
    let _: fn(Options, Goal) -> Options = Options::goal;
    let _: fn(Options, Metric) -> Options = Options::metric;
    let _: fn(Options, f64) -> Options = Options::weight;
    let _: fn(Options, bool) -> Options = Options::approximate;
    let _: fn(Options, Algorithm) -> Options = Options::algorithm;
    let _: fn(Options, HeuristicSpec) -> Options = Options::heuristic;
    let _: fn(Options, OpenList) -> Options = Options::open_list;
    let _: fn(Options, bool) -> Options = Options::textbook;
    let _: fn(Options, Duration) -> Options = Options::exec_timeout;
    let _: fn(Options, usize) -> Options = Options::threads;
    let _: fn(Options, Limits) -> Options = Options::limits;
    let _: fn(Options, Cache) -> Options = Options::cache;
    let _: fn(Options, u64) -> Options = Options::build_limit;
    let _: fn(Options, F) -> Options = Options::on_table_event;
}

fn solver_functions<F: FnMut(&Answer) -> ControlFlow<()>, T: FnMut(Trace<'_>)>() {
    let _: fn(Algorithm) -> &'static str = Algorithm::name;
    let _: fn(&Answer) -> Option<&[Move]> = Answer::moves;
    let _: fn(&Answer) -> Option<usize> = Answer::length;
    let _: fn(Options) -> Solver = Solver::new;
    let _: fn(&Solver, Shape) -> Result<Ready, SolveError> = Solver::prepare;
    let _: fn(&Solver, &Board) -> Result<Answer, SolveError> = Solver::solve;
    let _: fn(&Solver, &Board) -> Result<Answer, SolveError> = Solver::solve_canonical;
    let _: fn(&Solver, &Board) -> Result<Hint, SolveError> = Solver::hint;
    let _: fn(&Solver, &Board, F) -> Result<Answer, SolveError> = Solver::for_each_solution;
    let _: fn(&Solver, &Board, T) -> Result<Answer, SolveError> = Solver::trace;
}

fn solver_in_order<T, R: Send, I, W, F>()
where
    I: Iterator<Item = T> + Send,
    W: Fn(T) -> R + Sync,
    F: FnMut(R) -> ControlFlow<()> + Send,
{
    let _: fn(&Solver, I, W, F) = Solver::in_order::<T, R>;
}

// fbound::tables

impls! {
    ByteSize: Auto, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display;
    ByteSize: FromStr<Err = &'static str>;
    Cache: Auto, Clone, Debug, Default, PartialEq, Eq;
    Damage: Send, Sync, Unpin, Debug, Display, StdError, From<io::Error>;
    Event<'_>: Send, Sync, Unpin, Debug;
    StoredTable: Auto, Clone, Debug, PartialEq, Eq;
}

fn tables<'a, P: Into<PathBuf>>(ByteSize(_): ByteSize) {
    variants! {
        Damage: Foreign, Version(u64), Misnamed, Length, Checksum, Unreadable(io::Error);
    }
    fields! {
        Event::Building { name: &'a str, bytes: Option<u64>, path: Option<&'a Path> }
        Event::Progress { name: &'a str, share: f64 }
        Event::Built { name: &'a str, elapsed: Duration }
        Event::Waiting { name: &'a str }
        Event::Damaged { path: &'a Path, damage: &'a Damage }
        Event::NotSaved { path: &'a Path, error: &'a io::Error }
        StoredTable { name: String, path: PathBuf, bytes: u64 }
    }
    let _: fn(u64) -> ByteSize = ByteSize;
    let _: fn(P) -> Cache = Cache::at;
    let _: fn() -> Cache = Cache::none;
    let _: fn(&Cache) -> Option<&Path> = Cache::folder;
    let _: fn(&Cache) -> io::Result<Vec<StoredTable>> = Cache::list;
    let _: fn(&StoredTable) -> Result<(), Damage> = StoredTable::verify;
    let _: fn(&StoredTable) -> io::Result<()> = StoredTable::remove;
}

// fbound::text

impls! {
    Judge: Auto, Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = UnknownName>;
    MoveList: Auto, Clone, Debug, PartialEq, Eq, FromStr<Err = MovesError>;
    MovesError: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
    Notation: Auto, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display;
    Notation: FromStr<Err = UnknownName>;
    ReadError: Send, Sync, Unpin, Debug, Display, StdError;
    Reader<R>: Debug where [R];
    Reader<R>: Send where [R: Send];
    Reader<R>: Unpin where [R: Unpin];
    Reader<R>: Iterator<Item = Result<Board, ReadError>> where [R: io::Read];
    Replay: Auto, Clone, Debug, PartialEq, Eq;
    UnknownName: Auto, Clone, Debug, PartialEq, Eq, Display, StdError;
}

constants! {
    Judge::ALL: &[Judge];
    Notation::ALL: &[Notation];
}

fn text<R: io::Read, F: FnMut(&str) + Send + 'static>() {
    variants! {
        Judge: Boj1525, Boj11112, Poj1077, Uva10181;
        Notation: Blank, Tile, Numbers;
    }
    fields! {
        Replay { moves: Vec<Move>, metric: Metric, board: Board, error: Option<MovesError> }
    }
    let _: fn(&str, Option<Shape>) -> Result<Board, ReadError> = parse_board;
    let _: fn(Judge) -> &'static str = Judge::name;
    let _: fn(Judge, Option<&[Move]>) -> String = Judge::answer;
    let _: fn(&[u8]) -> Result<MoveList, MovesError> = MoveList::from_bytes;
    let _: fn(&MoveList) -> bool = MoveList::names_tiles;
    let _: fn(MoveList, Metric) -> MoveList = MoveList::metric;
    let _: fn(&MoveList, &Board, Notation) -> Replay = MoveList::replay;
    let _: fn(&MovesError) -> Option<usize> = MovesError::index;
    let _: fn(Notation) -> &'static str = Notation::name;
    let _: fn(Notation, &Board, &[Move], bool) -> String = Notation::write;
    let _: fn(Notation, &Board, &[Move], Metric) -> Vec<String> = Notation::moves;
    let _: fn(&ReadError) -> bool = ReadError::is_io;
    let _: fn(&ReadError) -> Option<u64> = ReadError::line;
    let _: fn(R) -> Reader<R> = Reader::new;
    let _: fn(Reader<R>, Option<Shape>) -> Reader<R> = Reader::size;
    let _: fn(Reader<R>, Option<Judge>) -> Reader<R> = Reader::judge;
    let _: fn(Reader<R>, Goal) -> Reader<R> = Reader::goal;
    let _: fn(Reader<R>, F) -> Reader<R> = Reader::on_notice;
    let _: fn(&Reader<R>) -> u64 = Reader::line;
    let _: fn(&Replay) -> usize = Replay::length;
}

// A longer borrow serves for a shorter one.

fn covariance<'a>(
    longer: (Comparison<'static>, Event<'static>, Trace<'static>),
) -> (Comparison<'a>, Event<'a>, Trace<'a>) {
    longer
}
