//! The abstraction behind one table: the cells of the blank, and of a few classes of tiles.

use arrayvec::ArrayVec;
use xxhash_rust::xxh3::xxh3_128;

use super::cells::{Cells, Grid, each};
use super::placings::{MAX_PIECES, Placing, Placings, Regions, arrangements, choose};
use crate::abstraction::{Hints, PatternDatabase, Table};
use crate::puzzle::{Layout, Shape, Tile, Variant, VariantPuzzle};
use crate::search::Domain;
use crate::tables::{Store, Unavailable};

/// Smaller tables are built in a few milliseconds, and are not worth a file.
const LEAST_STORED: u64 = 30_000;
/// The most places in an index of regions. A bigger one takes too long to make for each run.
const LARGEST_INDEX: u64 = 3_000_000;

/// What a pattern charges for the move of a tile that it does not follow.
#[derive(Clone, Copy)]
pub(super) enum OtherMoves {
    /// Nothing. Such tables add up if they share no tile.
    Free,
    /// The least that any such tile costs. The table sees the long ways round that the blank must
    /// go, but cannot be added to another.
    Charged,
}

/// A class of tiles that a pattern follows.
#[derive(Clone, PartialEq)]
struct Piece {
    tiles: Vec<Tile>,
    cost: u64,
    homes: Cells,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Pattern {
    shape: Shape,
    pieces: Vec<Piece>,
    blank_homes: Cells,
    /// What any other tile's move is charged.
    other_cost: u64,
    /// Whether the blank stands for its whole region, so that only the pattern's tiles move.
    by_region: bool,
}

impl Pattern {
    pub const MAX_CELLS: usize = Cells::BITS as usize;

    /// Follows these of the variant's classes, by their numbers.
    pub(super) fn new(variant: &Variant, classes: &[usize], others: OtherMoves) -> Pattern {
        let homes = |tile| variant.target.homes(tile).map(|cell| 1 << cell.0).sum();
        let cost = |class| variant.cost_of(class);
        let piece = |class: usize| {
            let tiles = variant.classes[class].clone();
            Piece { homes: homes(tiles[0]), cost: cost(class), tiles }
        };
        let (own, rest): (Vec<_>, Vec<_>) =
            (0..variant.classes.len()).partition(|it| classes.contains(it));
        let (shape, pieces) = (variant.target.shape(), own.into_iter().map(piece).collect());
        let other_cost = match others {
            OtherMoves::Free => 0,
            OtherMoves::Charged => rest.into_iter().map(cost).min().unwrap_or(0),
        };
        let by_region = other_cost == 0;
        let pattern =
            Pattern { shape, pieces, blank_homes: homes(Tile::BLANK), other_cost, by_region };
        Pattern { by_region: by_region && pattern.index_size() <= LARGEST_INDEX, ..pattern }
    }

    pub fn charges_other_moves(&self) -> bool {
        self.other_cost > 0
    }

    pub fn tiles(&self) -> Vec<Tile> {
        self.pieces.iter().flat_map(|piece| piece.tiles.clone()).collect()
    }

    /// About how many entries its table has; `u64::MAX` if it can have none.
    pub fn entries(&self) -> u64 {
        /// On average, a few tiles leave the blank fewer regions than this.
        const REGIONS: usize = 2;
        let (area, tiles) = (self.shape.area(), self.tiles().len());
        let blanks = if self.by_region { REGIONS } else { area - tiles };
        let parts = [choose(area, tiles), blanks as u64, arrangements(&self.counts())];
        if self.pieces.len() > MAX_PIECES {
            u64::MAX
        } else {
            parts.into_iter().fold(1, u64::saturating_mul)
        }
    }

    /// The places in its index of regions, or 0 if it has an entry for each cell of the blank.
    pub fn index_size(&self) -> u64 {
        let area = self.shape.area();
        let size = choose(area, self.tiles().len()).saturating_mul(area as u64);
        if self.by_region { size } else { 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.hints().bytes(self.entries())
    }

    /// It ends in a hash of all that the table depends on.
    pub fn name(&self) -> String {
        let mut facts = vec![self.index_size(), self.other_cost, self.blank_homes];
        facts.extend(self.pieces.iter().flat_map(|it| [it.tiles.len() as u64, it.cost, it.homes]));
        let hash = xxh3_128(&Vec::from_iter(facts.into_iter().flat_map(u64::to_le_bytes)));
        format!("variant-{}-{}tiles-{hash:032x}", self.shape, self.tiles().len())
    }

    /// Loads or builds its table. Also gives the size of that.
    pub(super) fn database<S: Layout>(
        &self,
        store: &Store,
    ) -> Result<(PatternDatabase<VariantPuzzle<S>>, usize), Unavailable> {
        let firsts = ArrayVec::<_, MAX_PIECES>::from_iter(self.pieces.iter().map(|it| it.tiles[0]));
        let table = self.table(store)?;
        let database = table.heuristic(
            #[inline(always)]
            move |state: &S| {
                let mut cells = [0; MAX_PIECES];
                for at in 0..MAX_PIECES.min(firsts.len()) {
                    cells[at] = state.cells_of(firsts[at]);
                }
                Placing { cells, blank: 1 << state.blank().0 }
            },
        );
        Ok((database, table.bytes()))
    }

    #[inline]
    fn table(&self, store: &Store) -> Result<Table<Placings, u64>, Unavailable> {
        let store = if self.entries() < LEAST_STORED { &store.unstored() } else { store };
        let (grid, tiles) = (Grid::new(self.shape), self.tiles().len());
        let index = || {
            store.once(&format!("regions-{}-{tiles}", self.shape), || Ok(Regions::new(grid, tiles)))
        };
        let numbering = Placings::new(
            self.shape.area(),
            self.counts(),
            self.by_region.then(index).transpose()?,
        );
        let domain = Abstraction { pattern: self, grid };
        Table::from_store(&domain, numbering, self.hints(), &self.name(), store)
    }

    fn counts(&self) -> Vec<usize> {
        self.pieces.iter().map(|piece| piece.tiles.len()).collect()
    }

    fn hints(&self) -> Hints {
        /// Few patterns need more moves than this.
        const MOVES: u64 = 100;
        let all = self.pieces.iter().map(|piece| piece.cost).chain([self.other_cost]);
        let costs = all.filter(|&cost| cost > 0);
        let likely_distance = costs.clone().max().unwrap_or(0).saturating_mul(MOVES);
        let has_free_moves = self.other_cost == 0 && !self.by_region;
        Hints { least_cost: costs.min().filter(|_| !has_free_moves).unwrap_or(0), likely_distance }
    }
}

/// A pattern as a state space.
struct Abstraction<'a> {
    pattern: &'a Pattern,
    grid: Grid,
}

#[derive(Clone)]
struct Step {
    /// Unless the pattern does not follow the tile.
    piece: Option<usize>,
    from: Cells,
    to: Cells,
}

impl Abstraction<'_> {
    #[inline(always)]
    fn blank_cells(&self, placing: &Placing) -> Cells {
        if self.pattern.by_region {
            self.grid.region(placing.blank, placing.taken())
        } else {
            placing.blank
        }
    }
}

impl Domain for Abstraction<'_> {
    type State = Placing;
    type Action = Step;
    type Cost = u64;

    #[inline(always)]
    fn actions(&self, placing: &Placing, mut visit: impl FnMut(Step)) {
        let blanks = self.blank_cells(placing);
        for from in each(self.grid.beside(blanks) & !blanks) {
            let piece = placing.cells.iter().position(|cells| cells & from != 0);
            each(self.grid.beside(from) & blanks).for_each(|to| visit(Step { piece, from, to }));
        }
    }

    #[inline(always)]
    fn cost(&self, _: &Placing, step: &Step) -> u64 {
        step.piece.map_or(self.pattern.other_cost, |piece| self.pattern.pieces[piece].cost)
    }

    #[inline(always)]
    fn apply(&self, placing: &mut Placing, &Step { piece, from, to }: &Step) {
        piece.into_iter().for_each(|piece| placing.cells[piece] ^= from | to);
        placing.blank = from;
    }

    fn is_goal(&self, placing: &Placing) -> bool {
        let mut pieces = self.pattern.pieces.iter().zip(placing.cells);
        pieces.all(|(piece, cells)| cells & !piece.homes == 0)
            && self.blank_cells(placing) & self.pattern.blank_homes != 0
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::abstraction::Numbering;
    use crate::puzzle::{Goal, TileCosts, Weights};
    use crate::search::Cancel;
    use crate::tables::{Cache, Resources};

    /// Only tables that are too big for a test go without an index of regions by themselves.
    #[test]
    fn an_entry_for_a_region_is_that_for_each_of_its_cells() {
        let goal: Goal = "2 2 3 4/5 5 7 8/9 10 * *".parse().unwrap();
        let target = goal.target(goal.shape().unwrap()).unwrap();
        let weights = Weights::new(&TileCosts::Inverse, target.board()).unwrap();
        let by_region = Pattern::new(&Variant::new(target, weights), &[1, 2, 3], OtherMoves::Free);
        let by_cell = Pattern { by_region: false, ..by_region.clone() };
        let store =
            Store::new(Cache::none(), Arc::new(|_| ()), Cancel::new(), Resources::granted(2, None));
        let [small, big] =
            [&by_region, &by_cell].map(|pattern| pattern.table(&store).ok().unwrap());
        assert!(by_region.by_region && small.bytes() < big.bytes() / 3);
        let placings = Placings::new(12, by_cell.counts(), None);
        for placing in (0..placings.size()).filter_map(|number| placings.state(number)) {
            assert_eq!(small.distance(&placing), big.distance(&placing));
        }
    }
}
