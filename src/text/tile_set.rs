//! The tiles that a board must hold, where the goal names its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::puzzle::{Board, Goal, Name, Shape, Target, Tile};

/// The reader finds a board by looking for a permutation. This turns what is written, a number or
/// a letter's place in the alphabet, into the tile's own number, so that it still can.
pub(super) struct TileSet {
    target: Target,
    /// The tiles that have each name.
    named: FxHashMap<u32, Vec<u32>>,
    /// Those that a partial goal leaves free. They may have any other name.
    others: Vec<u32>,
    has_letters: bool,
}

impl TileSet {
    /// `None` if the goal has the ordinary tiles.
    pub fn of(goal: &Goal) -> Option<Arc<TileSet>> {
        let Goal::Custom(target) = goal else { return None };
        let (mut named, mut others) = (FxHashMap::from_iter([(0, vec![0])]), Vec::new());
        let names = target.board().names().as_ref()?;
        for (tile, name) in (0..).zip(names.iter()).skip(1) {
            match target.kind(Tile(tile)) {
                Some(_) => named.entry(name.number().into()).or_default().push(tile.into()),
                None => others.push(tile.into()),
            }
        }
        let has_letters = names.iter().any(|name| matches!(name, Name::Letter(_)));
        Some(Arc::new(TileSet { target: target.clone(), named, others, has_letters }))
    }

    pub fn shape(&self) -> Shape {
        self.target.shape()
    }

    /// The tiles that what is written could be.
    pub fn tiles(&self, written: u32) -> &[u32] {
        match self.named.get(&written) {
            Some(tiles) => tiles,
            None if self.name(written).is_some() => &self.others,
            None => &[],
        }
    }

    fn name(&self, written: u32) -> Option<Name> {
        match written.try_into() {
            Ok(0) => Some(Name::BLANK),
            _ if self.has_letters => Name::letter(written),
            number => number.ok().filter(|&number| number <= Name::GREATEST).map(Name::Number),
        }
    }

    /// Gives a board's tiles the names that are written in their cells.
    pub fn with_names(&self, board: Board, written: &[u32]) -> Board {
        let mut names = vec![Name::BLANK; written.len()];
        for (tile, &written) in board.tiles().iter().zip(written) {
            names[tile.index()] = self.name(written).unwrap_or(Name::BLANK);
        }
        board.with_names(Some(Arc::new(names)))
    }

    /// Whether a word is one tile, one row or one board of this goal's letters, in one case.
    pub fn is_spelled_by(&self, word: &[u8], is_blank: impl Fn(u8) -> bool) -> bool {
        let letters = || word.iter().copied().filter(|&byte| !is_blank(byte));
        let is_tile = |letter: u8| !self.tiles((letter % 32).into()).is_empty();
        self.has_letters
            && [1, self.shape().cols(), self.shape().area()].contains(&word.len())
            && letters().count() >= 1.max(word.len() - 1)
            && [u8::is_ascii_uppercase, u8::is_ascii_lowercase]
                .iter()
                .any(|is_in_case| letters().all(|letter| is_in_case(&letter) && is_tile(letter)))
    }

    /// Why there is no room for this tile, among all that are written.
    pub fn misfit(&self, tile: u32, written: &[u32]) -> String {
        let count = |tile| written.iter().filter(|&&it| it == tile).count();
        let shown = |tile| self.name(tile).map_or(tile.to_string(), |name| name.to_string());
        let lacking = self.named.iter().filter(|&(&name, tiles)| count(name) < tiles.len());
        let lack = match lacking.map(|(&name, _)| name).min() {
            Some(0) => ", and the blank is missing".into(),
            Some(name) if count(name) == 0 => format!(", and {} is missing", shown(name)),
            Some(name) => format!(", and too few of {}", shown(name)),
            None => String::new(),
        };
        let fault = match (tile, self.named.get(&tile)) {
            (0, _) => "two blanks".into(),
            (_, Some(tiles)) => {
                format!(
                    "{} of tile {} where the goal has {}",
                    count(tile),
                    shown(tile),
                    tiles.len()
                )
            }
            (_, None) => format!("a tile {} that is not in the goal", shown(tile)),
        };
        format!("the board has {fault}{lack}; {}", self.advice())
    }

    pub fn advice(&self) -> String {
        format!("a board must hold the tiles of the goal, {}", self.target)
    }
}
