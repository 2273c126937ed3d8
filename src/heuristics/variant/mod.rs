//! Heuristics for partial goals, identical tiles and tile costs.
//!
//! The ordinary puzzle's assume one goal cell for each tile, and moves that cost 1. Here a tile
//! counts the way to the nearest of its goal cells, times its cost; or the tables of
//! [`abstraction`](crate::abstraction) follow some of the tiles.

mod cells;
mod groups;
mod pattern;
mod placings;
mod tile_distances;

pub(crate) use groups::{Size, Views};
pub(crate) use pattern::Pattern;
pub(crate) use tile_distances::TileDistances;

use rustc_hash::FxHashMap;

use super::explanation::{Explanation, Part, Source};
use crate::abstraction::{PatternDatabase, Unnumbered};
use crate::puzzle::{Board, BoardDomain, Layout, Slide, Variant, VariantPuzzle};
use crate::search::{Batch, Error, Estimate, Heuristic};
use crate::tables::{Store, Unavailable};

/// What a variant's heuristic is made from.
#[derive(Clone, PartialEq)]
pub(crate) enum Recipe {
    TileSum(super::TileCost),
    Tables(Views),
}

/// Both kinds are one type, so that the searches are compiled only once for each layout.
pub(crate) enum VariantHeuristic<S: Layout> {
    TileSum(TileDistances),
    /// The greatest of the views' sums; and each of the terms, to explain it.
    Tables(Database<S>, Vec<Vec<(Pattern, Database<S>)>>),
}

type Database<S> = PatternDatabase<VariantPuzzle<S>>;

impl<S: Layout> VariantHeuristic<S> {
    /// Also gives the size of its tables.
    pub fn new(
        recipe: &Recipe,
        variant: &Variant,
        store: &Store,
    ) -> Result<(Self, u64), Unavailable> {
        let views = match recipe {
            &Recipe::TileSum(cost) => {
                return Ok((Self::TileSum(TileDistances::new(cost, variant)), 0));
            }
            Recipe::Tables(views) => &views.0,
        };
        let mut sizes = FxHashMap::default();
        let mut term = |pattern: &Pattern| {
            let (database, bytes) = pattern.database(store)?;
            sizes.insert(pattern.name(), bytes as u64);
            Ok((pattern.clone(), database))
        };
        let views = views.iter().map(|view| view.iter().map(&mut term).collect());
        let views: Vec<Vec<_>> = views.collect::<Result<_, _>>()?;
        let sum = |view: &Vec<(Pattern, Database<S>)>| match &view[..] {
            [(_, only)] => only.clone(),
            _ => Database::sum(view.iter().map(|(_, database)| database.clone())),
        };
        Ok((Self::Tables(Database::max(views.iter().map(sum)), views), sizes.values().sum()))
    }

    /// It also fails where a table shows the board to be unsolvable.
    pub fn explain(&self, puzzle: &VariantPuzzle<S>, board: &Board) -> Result<Explanation, String> {
        let state = puzzle.state(board);
        let value = self.evaluate(&state).map_err(|error| error.to_string())?.value;
        if puzzle.figure(value) == u32::MAX {
            return Err("the estimate is too great to be shown".into());
        }
        let views = match self {
            Self::TileSum(distances) => {
                let term = |tile, cell| puzzle.figure(distances.term(tile, cell));
                return Ok(Explanation::sum(Part::of_each_tile(board, term)));
            }
            Self::Tables(_, views) => views,
        };
        let part = |(letter, (pattern, table)): (char, &(Pattern, Database<S>))| Part {
            name: format!(
                "group {letter}{}",
                if pattern.charges_other_moves() { ", with every move counted" } else { "" }
            ),
            value: table.evaluate(&state).map_or(0, |estimate| puzzle.figure(estimate.value)),
            tiles: pattern.tiles(),
            source: Source::Group(letter),
        };
        let view = |(number, view): (usize, &Vec<_>)| {
            let sum = Explanation::sum(('A'..).zip(view).map(part).collect());
            sum.named(format_args!("partition {number}"))
        };
        let mut views = Vec::from_iter((1..).zip(views).map(view));
        Ok(if views.len() == 1 { views.remove(0) } else { Explanation::greatest(views) })
    }
}

impl<S: Layout> Heuristic<VariantPuzzle<S>> for VariantHeuristic<S> {
    type Memo = ();
    type Error = Unnumbered;

    #[inline]
    fn evaluate(&self, state: &S) -> Result<Estimate<u64>, Unnumbered> {
        match self {
            Self::TileSum(distances) => Ok(Estimate::new(distances.total(state))),
            Self::Tables(database, _) => database.evaluate(state),
        }
    }

    #[inline(always)]
    fn preview(&self, parent: &Estimate<u64>, slide: &Slide, state: &S) -> Option<Estimate<u64>> {
        let Self::TileSum(distances) = self else { return None };
        Some(Estimate::new(distances.after(parent.value, state.tile(slide.from()), *slide)))
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &Estimate<u64>,
        slide: &Slide,
        child: &S,
    ) -> Result<Estimate<u64>, Unnumbered> {
        let Self::TileSum(distances) = self else { return self.evaluate(child) };
        Ok(Estimate::new(distances.after(parent.value, child.tile(slide.to()), *slide)))
    }

    #[inline(always)]
    fn sieve(&self, batch: &mut Batch<'_, VariantPuzzle<S>, ()>) -> Result<(), Error<Unnumbered>> {
        match self {
            Self::TileSum(_) => batch.sieve_one_by_one(self),
            Self::Tables(database, _) => database.sieve(batch),
        }
    }
}
