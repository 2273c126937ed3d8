//! The list of the built-in heuristics. To add one, implement [`BuiltIn`] and give it a row here.

use super::built_in::{BuiltIn, Needs, Supplies, Unprepared, Unsuitable};
use super::dispatch::{Job, Puzzles};
use super::room::Room;
use super::tile_sum::TileCost;
use super::{Custom, Explanation, Grouping, pattern};
use crate::puzzle::{Board, Layout, Slide};

/// Each row reads `Variant = "name" => Type(choice)`, where `choice` is what the type is told.
/// From the rows come the variants of [`HeuristicSpec`], their names, and each `match` on them.
macro_rules! catalog {
    ($(
        $(#[$attribute:meta])*
        $variant:ident $(($field:ident: $holds:ty))? $(= $name:literal)?
            => $module:ident::$type:ident($choice:expr),
    )*) => {
        /// Which heuristic to use. It reads and prints as on the command line.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum HeuristicSpec {
            $($(#[$attribute])* $variant $(($holds))?,)*
        }

        /// Those that are no more than a name.
        pub(super) const NAMED: &[(&str, HeuristicSpec)] =
            &[$($(($name, HeuristicSpec::$variant),)?)*];

        /// A heuristic that is ready to search with.
        pub(crate) enum Prepared {
            $($variant(Box<super::$module::$type>),)*
        }

        impl HeuristicSpec {
            /// The heuristic that runs when this one is asked for.
            fn for_goal(&self, goal: &Board) -> HeuristicSpec {
                let equivalent = match self {
                    $(Self::$variant { .. } => super::$module::$type::equivalent(goal.shape()),)*
                };
                equivalent.unwrap_or_else(|| self.clone())
            }

            /// See [`BuiltIn::needs`].
            #[inline]
            pub(crate) fn needs(&self, goal: &Board) -> Result<Needs, Unsuitable> {
                match &self.for_goal(goal) {
                    $(Self::$variant $(($field))? => super::$module::$type::needs($choice, goal),)*
                }
            }
        }

        impl Prepared {
            #[inline]
            pub(super) fn of(spec: &HeuristicSpec, supplies: &Supplies<'_>) -> Result<Self, Unprepared> {
                Ok(match &spec.for_goal(supplies.goal) {
                    $(HeuristicSpec::$variant $(($field))? => {
                        Self::$variant(Box::new(super::$module::$type::prepare($choice, supplies)?))
                    })*
                })
            }

            pub fn reads_big_tables(&self) -> bool {
                match self {
                    $(Self::$variant(_) => super::$module::$type::READS_BIG_TABLES,)*
                }
            }

            pub(super) fn own_bytes(&self) -> u64 {
                match self {
                    $(Self::$variant(heuristic) => heuristic.own_bytes(),)*
                }
            }

            pub fn dispatch<J: Job<Slide>>(&self, puzzles: &Puzzles, job: J) -> J::Output {
                match self {
                    $(Self::$variant(heuristic) => heuristic.dispatch(puzzles, job),)*
                }
            }

            #[inline(always)]
            pub(super) fn as_part<S: Layout>(&self, room: &mut Room<'_, S>) -> Result<u32, String> {
                match self {
                    $(Self::$variant(heuristic) => heuristic.as_part(room),)*
                }
            }

            pub fn explain(&self, puzzles: &Puzzles, board: &Board) -> Result<Explanation, String> {
                match self {
                    $(Self::$variant(heuristic) => heuristic.explain(puzzles, board),)*
                }
            }
        }
    };
}

catalog! {
    /// Starts with what is free, and moves to bigger tables as the work justifies them.
    #[default]
    Auto = "auto" => linear_conflict::LinearConflict(&()),
    /// Always 0.
    Zero = "zero" => tile_sum::TileSum(&TileCost::Zero),
    /// The number of tiles that are not in their goal cells. It is also read as `hamming`.
    Misplaced = "misplaced" => tile_sum::TileSum(&TileCost::Misplaced),
    /// The sum of each tile's rows and columns from its goal cell.
    Manhattan = "manhattan" => tile_sum::TileSum(&TileCost::Manhattan),
    /// Manhattan distance, plus 2 for each tile that must leave its line to let others pass.
    LinearConflict = "linear-conflict" => linear_conflict::LinearConflict(&()),
    /// The fewest vertical moves that sort the tiles into their rows, if any tile of a row may
    /// move, plus the same for columns. For boards of up to 16 cells with no side over 6.
    WalkingDistance = "walking-distance" => walking_distance::WalkingDistance(&()),
    /// The exact distance, for boards of up to 10 cells.
    DistanceTable = "distance-table" => distance_table::DistanceTable(&()),
    /// Additive pattern databases, for boards of up to 25 cells.
    Pdb(grouping: Grouping) => pattern::PatternDatabase(grouping),
    /// `max(H,H,…)`: the greatest of these estimates.
    Max(parts: Vec<HeuristicSpec>) => max::Max(parts),
    /// `exec:COMMAND`: the shell runs this command, which reads a board a line and prints a number
    /// a line. Nothing is proven about it. As it can run anything, do not parse a heuristic from
    /// text that you would not hand to a shell, unless you then check
    /// [`is_proven`](HeuristicSpec::is_proven).
    Exec(command: String) => external::External(command),
    /// Your own, from [`custom`](HeuristicSpec::custom) or [`from_fn`](HeuristicSpec::from_fn).
    /// It prints as its name, and no text parses as it.
    Custom(custom: Custom) => custom::Made(custom),
}

impl Prepared {
    /// Makes a heuristic ready, given its [needs](HeuristicSpec::needs), and gives the size of its
    /// tables. The parts of a `max(…)` may share pattern databases, so those are counted here.
    #[inline]
    pub fn new(
        spec: &HeuristicSpec,
        needs: &Needs,
        supplies: &Supplies<'_>,
    ) -> Result<(Prepared, u64), Unprepared> {
        let mut pattern_bytes = 0;
        for &pattern in &needs.patterns {
            pattern_bytes += pattern::Table::load(pattern, supplies.store)?.bytes();
        }
        let prepared = Prepared::of(spec, supplies)?;
        let bytes = pattern_bytes + prepared.own_bytes();
        Ok((prepared, bytes))
    }
}
