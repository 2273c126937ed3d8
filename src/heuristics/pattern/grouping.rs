//! The partitions that each [`Grouping`] stands for.

use super::partition::{Frame, Partition};
use super::pool::Pool;
use super::{MAX_CELLS, MAX_TILES, cover};
use crate::heuristics::Grouping;
use crate::puzzle::{Board, Shape};

// The published partitions, row by row.
const SIX_SIX_THREE: &str = ".aaa bbcc bbcc bbcc";
const SEVEN_EIGHT: &str = ".aaa aaaa bbbb bbbb";
const FOUR_SIXES: &str = ".aabb aaabb ccabb ccddd ccddd";

/// How many of the most compact covers the fixed partitions are picked from.
const COVERS: usize = 50;
/// The most bytes of tables for the fixed partitions, unless the first one alone takes more.
const BUDGET: u64 = 200_000_000;

impl Grouping {
    /// The level of its [`Pool`], if it has one.
    pub(crate) fn pool_level(&self) -> Option<usize> {
        Grouping::POOLS.iter().position(|pool| pool == self)
    }

    /// Those that serve every board alike. A search may choose others from a pool.
    #[inline]
    pub(super) fn partitions(&self, goal: &Board) -> Result<Vec<Partition>, String> {
        let shape = goal.shape();
        if shape.area() > MAX_CELLS {
            return Err(format!(
                "pattern databases serve boards of up to {MAX_CELLS} cells, not {shape}"
            ));
        }
        let frame = Frame::new(shape, goal.blank());
        let drawn = |map| Partition::drawn(map, &frame).with_mirror(frame.shape, frame.blank);
        let picked = |covers: &[_], bytes| {
            cover::complementary(covers, &frame, views(shape, &covers[0]), bytes)
        };
        let partitions = match (self, (shape.rows(), shape.cols()), self.pool_level()) {
            (Grouping::Tiles(groups), ..) => {
                return Ok(Partition::of_tiles(groups, goal)?.with_mirror(shape, goal.blank()));
            }
            (Grouping::SixSixThree | Grouping::Small, (4, 4), _) => drawn(SIX_SIX_THREE),
            (Grouping::SevenEight | Grouping::Standard, (4, 4), _) => drawn(SEVEN_EIGHT),
            (Grouping::FourSixes, (5, 5), _) => drawn(FOUR_SIXES),
            (Grouping::SixSixThree | Grouping::SevenEight, ..) => {
                return Err(format!("it is for 4x4 boards; on {shape}, use pdb"));
            }
            (Grouping::FourSixes, ..) => {
                return Err(format!("it is for 5x5 boards; on {shape}, use pdb"));
            }
            (.., Some(_)) if !Pool::serves(shape) => {
                return Err(format!("it is for rectangles of over 16 cells; on {shape}, use pdb"));
            }
            (.., Some(level)) => picked(Pool::of(shape, level).covers(&frame), u64::MAX),
            (.., None) => {
                let largest = self.group_size(shape) as u32;
                picked(&cover::compact(frame.shape, frame.blank, largest, COVERS), BUDGET)
            }
        };
        Ok(partitions.iter().map(|partition| frame.to_goal(partition)).collect())
    }

    fn group_size(&self, shape: Shape) -> usize {
        match (self, shape.area()) {
            (_, ..=10) => shape.area() / 2,
            (Grouping::Small, ..=15) => 6,
            (Grouping::Small, _) => 5,
            (_, ..=16) => MAX_TILES,
            _ => 6,
        }
    }
}

/// One more view than this costs as much in reads, and in the size of a node, as it saves in nodes.
fn views(shape: Shape, cover: &Partition) -> usize {
    if shape.area() <= 16 || cover.groups().count() > 4 { 2 } else { super::MAX_VIEWS }
}
