//! One partition's tables, fitted to a goal: a *view* of the board.

use std::sync::Arc;

use super::grid::members;
use super::partition::Partition;
use super::table::{Pattern, Placing, Table};
use crate::puzzle::{Board, Cell, Layout, Shape, Slide, Tile};
use crate::search::cpu;

pub(super) struct View {
    pub groups: Vec<Group>,
    /// By tile.
    pub group_of: [u8; 32],
}

#[derive(Clone)]
pub(super) struct Group {
    pub table: Arc<Table>,
    /// Each cell of the board, in the table's own orientation.
    pub cell_map: [u8; 32],
    /// In the order of their goal cells in that orientation, which numbers them for the table.
    pub tiles: Vec<Tile>,
}

/// The group of the blank, and of any tile that a partition leaves out.
const NO_GROUP: u8 = u8::MAX;

/// Where each tile is, by its number.
pub(super) struct Cells([u8; 32]);

/// A table does not lead to the goal, although its checksum is right.
#[derive(Debug, thiserror::Error)]
#[error("table {0} is wrong; `fbound tables remove {0}` has it built anew")]
pub(crate) struct WrongTable(String);

impl View {
    pub fn new<E>(
        partition: &Partition,
        goal: &Board,
        mut table: impl FnMut(Pattern) -> Result<Arc<Table>, E>,
    ) -> Result<View, E> {
        let mut view = View { groups: Vec::new(), group_of: [NO_GROUP; 32] };
        for (number, homes) in (0..).zip(partition.groups()) {
            let group = Group::new(homes, goal, &mut table)?;
            group.tiles.iter().for_each(|tile| view.group_of[tile.index()] = number);
            view.groups.push(group);
        }
        Ok(view)
    }

    pub fn covers_every_tile(&self, shape: Shape) -> bool {
        !self.group_of[1..shape.area()].contains(&NO_GROUP)
    }
}

impl Cells {
    #[inline(always)]
    pub fn of(state: &impl Layout, shape: Shape) -> Cells {
        let mut cells = [0; 32];
        for cell in shape.cells() {
            cells[state.tile(cell).index() % 32] = cell.0 as u8;
        }
        Cells(cells)
    }

    #[inline(always)]
    fn of_tile(&self, tile: Tile) -> Cell {
        Cell(self.0[tile.index() % 32].into())
    }
}

impl Group {
    /// The tiles whose goal cells are `homes`.
    pub fn new<E>(
        homes: u32,
        goal: &Board,
        table: impl FnOnce(Pattern) -> Result<Arc<Table>, E>,
    ) -> Result<Group, E> {
        let (pattern, symmetry) = Pattern::canonical(goal.shape(), homes, goal.blank());
        let mut cell_map = [0; 32];
        for cell in goal.shape().cells() {
            cell_map[cell.index()] = symmetry.apply(cell).0 as u8;
        }
        let mut homes = Vec::from_iter(members(homes).map(|home| Cell(home as u16)));
        homes.sort_by_key(|home| cell_map[home.index()]);
        let tiles = homes.into_iter().map(|home| goal.tile(home)).collect();
        Ok(Group { table: table(pattern)?, cell_map, tiles })
    }

    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> u32 {
        self.cell_map[cell.index() % 32].into()
    }

    /// Where its tiles are, with nothing noted of their distance.
    #[inline(always)]
    fn placing(&self, cells: &Cells) -> Placing {
        let mut placing = Placing::default();
        for &tile in &self.tiles {
            placing.cells |= 1 << self.cell(cells.of_tile(tile));
        }
        for (number, &tile) in (0..).zip(&self.tiles) {
            let earlier = placing.cells & !(u32::MAX << self.cell(cells.of_tile(tile)));
            placing.order |= number << (3 * earlier.count_ones());
        }
        placing
    }

    /// Its placing and its distance, from scratch.
    pub fn distance(&self, cells: &Cells) -> Result<(Placing, u32), WrongTable> {
        let found = cpu::with_best_instructions(
            #[inline(always)]
            || {
                let (mut placing, blank) = (self.placing(cells), cells.of_tile(Tile::BLANK));
                let distance = self.table.distance(&mut placing, self.cell(blank))?;
                Some((placing, distance))
            },
        );
        found.ok_or_else(|| WrongTable(self.table.pattern.name()))
    }

    /// What a slide of one of its tiles has added to its distance, given only the board after it.
    #[inline(always)]
    pub fn change(&self, slide: &Slide, cells: &Cells) -> i64 {
        let (from, to) = (self.cell(slide.from()), self.cell(slide.to()));
        let mut after = self.placing(cells);
        self.table.note_phase(&mut after, from);
        let mut before = after.moved(to, from);
        -i64::from(before.settle(self.table.read(before, to)))
    }
}
