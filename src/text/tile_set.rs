//! The tiles that a board must hold, where the goal names its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::puzzle::{Board, Goal, Name, Shape, Target, Tile};

/// A letter is written as this much more than its character's code, so that no number passes for it.
const LETTERS: u32 = Name::GREATEST as u32;

/// The reader finds a board by looking for a permutation. This turns what is written into the tile's
/// own number, so that it still can.
pub(super) struct TileSet {
    target: Target,
    /// The tiles that are written in each way.
    named: FxHashMap<u32, Vec<u32>>,
    /// Those that a partial goal leaves free. They may have any other name.
    others: Vec<u32>,
    has_letters: bool,
}

impl TileSet {
    /// `None` for a goal that is not written out, or is an ordinary board.
    pub fn of(goal: &Goal) -> Option<Arc<TileSet>> {
        let Goal::Custom(target) = goal else { return None };
        let (mut named, mut others) = (FxHashMap::from_iter([(0, vec![0])]), Vec::new());
        for tile in 1..target.shape().area() as u16 {
            match target.kind(Tile(tile)) {
                Some(name) => named.entry(TileSet::written(name)).or_default().push(tile.into()),
                None => others.push(tile.into()),
            }
        }
        let has_letters = target.board().has_letters();
        Some(Arc::new(TileSet { target: target.clone(), named, others, has_letters }))
    }

    /// Whether the goal has some of the ordinary tiles, and no others. Its boards are read as ordinary
    /// ones if they can be. Otherwise their numbers may have gaps, but still no repeats.
    pub fn is_ordinary(&self) -> bool {
        self.target.board().names().is_none()
    }

    pub fn shape(&self) -> Shape {
        self.target.shape()
    }

    pub fn written(name: Name) -> u32 {
        match name {
            Name::Number(number) => number.into(),
            Name::Letter(letter) => LETTERS + u32::from(letter),
        }
    }

    fn name(written: u32) -> Option<Name> {
        match written {
            ..=LETTERS => Some(Name::Number(written as u16)),
            _ => {
                char::from_u32(written - LETTERS).filter(char::is_ascii_uppercase).map(Name::Letter)
            }
        }
    }

    /// The tiles that what is written could be.
    pub fn tiles(&self, written: u32) -> &[u32] {
        match (self.named.get(&written), TileSet::name(written)) {
            (Some(tiles), _) => tiles,
            (_, Some(name)) if matches!(name, Name::Letter(_)) == self.has_letters => &self.others,
            _ => &[],
        }
    }

    /// The board that is written so, which must hold these tiles. Those of one name are numbered as
    /// they come, and the free ones in the order of their names.
    pub fn board(&self, written: &[u32]) -> Board {
        let mut cells = Vec::from_iter(0..written.len());
        cells.sort_by_key(|&cell| written[cell]);
        let (mut tiles, mut names) =
            (vec![Tile::BLANK; cells.len()], vec![Name::BLANK; cells.len()]);
        let mut others = self.others.iter();
        for alike in cells.chunk_by(|&a, &b| written[a] == written[b]) {
            let own = &mut self.named.get(&written[alike[0]]).map(|own| own.iter());
            for (&cell, &tile) in alike.iter().zip(own.as_mut().unwrap_or(&mut others)) {
                tiles[cell] = Tile(tile as u16);
                names[tile as usize] = TileSet::name(written[cell]).unwrap_or(Name::BLANK);
            }
        }
        Board::from_permutation(self.shape(), tiles.into()).with_names(Some(Arc::new(names)))
    }

    /// Whether a word is one tile, one row or one board of letters, with at most one that is wrong.
    pub fn is_spelled_by(&self, word: &[u8], is_blank: impl Fn(u8) -> bool) -> bool {
        let letters = || word.iter().filter(|&&byte| !is_blank(byte));
        let written =
            |letter: &u8| TileSet::written(Name::Letter(letter.to_ascii_uppercase().into()));
        self.has_letters
            && [1, self.shape().cols(), self.shape().area()].contains(&word.len())
            && letters().count() >= 1.max(word.len() - 1)
            && (letters().all(u8::is_ascii_uppercase) || letters().all(u8::is_ascii_lowercase))
            && letters().filter(|letter| self.tiles(written(letter)).is_empty()).count() <= 1
    }

    /// Why there is no room for this tile, among all that are written.
    pub fn misfit(&self, tile: u32, written: &[u32]) -> String {
        let count = |tile| written.iter().filter(|&&it| it == tile).count();
        let shown = |tile| TileSet::name(tile).map_or(tile.to_string(), |name| name.to_string());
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
            _ if self.tiles(tile).is_empty() => {
                format!("a tile {} that is not in the goal", shown(tile))
            }
            _ => "more other tiles than the goal has room for".into(),
        };
        format!("the board has {fault}{lack}; {}", self.advice())
    }

    pub fn advice(&self) -> String {
        format!("a board must hold the tiles of the goal, {}", self.target)
    }
}
