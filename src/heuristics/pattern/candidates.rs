//! Hundreds of views as one heuristic, for a sample that compares them.
//!
//! The views share their groups, so a node keeps each group's distance, and adds those up.

use super::partition::Partition;
use super::pool::place_in;
use super::table::Placing;
use super::view::{Cells, Group, WrongTable};
use crate::puzzle::{Bytes, Layout, Puzzle, Shape, Slide};
use crate::search::{Estimate, Heuristic, cpu};

/// More groups make a sample slower, and its choice hardly better.
const MAX_GROUPS: usize = u8::MAX as usize;
/// Fills up a view of fewer groups. Its distance stays 0.
const NO_GROUP: u8 = u8::MAX;

pub(super) struct Candidates {
    shape: Shape,
    /// Each group's goal cells, and the group.
    homes: Vec<u32>,
    groups: Vec<Group>,
    /// The numbers of each view's groups, and of the groups that each tile is in.
    views: Vec<[u8; 4]>,
    groups_of: [Vec<u8>; 32],
}

#[derive(Clone, Copy)]
pub(super) struct Distances {
    placings: [Placing; MAX_GROUPS],
    of_group: [u8; MAX_GROUPS + 1],
}

impl Candidates {
    pub fn new(shape: Shape) -> Candidates {
        let (homes, groups, views, groups_of) = Default::default();
        Candidates { shape, homes, groups, views, groups_of }
    }

    /// Adds a view of up to four groups, unless there is no room for those.
    pub fn add(&mut self, cover: &Partition, make: impl Fn(u32) -> Group) -> bool {
        let new = cover.groups().filter(|homes| !self.homes.contains(homes)).count();
        if self.groups.len() + new > MAX_GROUPS {
            return false;
        }
        let mut view = [NO_GROUP; 4];
        for (place, homes) in cover.groups().enumerate() {
            view[place] = place_in(&mut self.homes, homes) as u8;
            if self.groups.len() < self.homes.len() {
                let group = make(homes);
                group.tiles.iter().for_each(|tile| self.groups_of[tile.index()].push(view[place]));
                self.groups.push(group);
            }
        }
        self.views.push(view);
        true
    }

    /// Each view's estimate.
    #[inline(always)]
    pub fn sums(&self, distances: &Distances) -> impl Iterator<Item = u32> {
        let distance = |group: u8| u32::from(distances.of_group[usize::from(group)]);
        self.views.iter().map(move |view| view.map(distance).iter().sum())
    }

    #[inline(always)]
    fn greatest(&self, memo: Distances) -> Estimate<u32, Distances> {
        Estimate { value: self.sums(&memo).max().unwrap_or(0), memo }
    }
}

impl Heuristic<Puzzle<Bytes>> for Candidates {
    type Memo = Distances;
    type Error = WrongTable;

    fn evaluate(&self, state: &Bytes) -> Result<Estimate<u32, Distances>, WrongTable> {
        let cells = Cells::of(state, self.shape);
        let mut memo = Distances { placings: [Placing::default(); _], of_group: [0; _] };
        for (number, group) in self.groups.iter().enumerate() {
            let (placing, distance) = group.distance(&cells)?;
            (memo.placings[number], memo.of_group[number]) = (placing, distance as u8);
        }
        Ok(self.greatest(memo))
    }

    /// It takes three passes, so that the groups' cache misses overlap.
    fn update(
        &self,
        parent: &Estimate<u32, Distances>,
        slide: &Slide,
        child: &Bytes,
    ) -> Result<Estimate<u32, Distances>, WrongTable> {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let mut memo = parent.memo;
                let moved = self.groups_of[child.tile(slide.to()).index() % 32].iter();
                let moved =
                    moved.map(|&number| (usize::from(number), &self.groups[usize::from(number)]));
                for (number, group) in moved.clone() {
                    let placing = &mut memo.placings[number];
                    *placing = placing.moved(group.cell(slide.from()), group.cell(slide.to()));
                    cpu::prefetch(group.table.index.row(placing.cells));
                }
                for (number, group) in moved.clone() {
                    group.table.prefetch(memo.placings[number], group.cell(slide.from()));
                }
                for (number, group) in moved {
                    let (placing, distance) =
                        (&mut memo.placings[number], &mut memo.of_group[number]);
                    let change =
                        placing.settle(group.table.read(*placing, group.cell(slide.from())));
                    *distance = distance.wrapping_add_signed(change as i8);
                }
                Ok(self.greatest(memo))
            },
        )
    }
}
