//! A division of a goal's tiles into patterns.

use super::MAX_TILES;
use super::grid::{image, mask};
use super::table::Pattern;
use crate::puzzle::{Board, Cell, Move, Shape, Symmetry, Tile};

/// Groups of goal cells that do not overlap, and leave out the blank's. Each is a bit mask.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Partition(Vec<u32>);

/// A goal's shape and blank, flipped and turned to be the least that they can. Partitions are made
/// in this frame, so that goals which are images of each other get the same tables.
pub(super) struct Frame {
    pub shape: Shape,
    pub blank: Cell,
    source: Shape,
    symmetry: Symmetry,
}

impl Frame {
    pub fn new(source: Shape, blank: Cell) -> Frame {
        let frames = Symmetry::all(source).map(|symmetry| Frame {
            shape: symmetry.target(),
            blank: symmetry.apply(blank),
            source,
            symmetry,
        });
        frames.min_by_key(|frame| (frame.shape, frame.blank)).expect("there are eight")
    }

    /// The goal's partition that stands for one in this frame.
    pub fn to_goal(&self, partition: &Partition) -> Partition {
        Partition::new(partition.groups().map(|group| {
            mask(self.source.cells().filter(|&cell| group >> self.symmetry.apply(cell).0 & 1 == 1))
        }))
    }
}

impl Partition {
    pub(super) fn new(groups: impl IntoIterator<Item = u32>) -> Partition {
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|group| group.trailing_zeros());
        Partition(groups)
    }

    /// A user's own groups.
    #[inline]
    pub(super) fn of_tiles(groups: &[Vec<Tile>], goal: &Board) -> Result<Partition, String> {
        let (shape, homes) = (goal.shape(), goal.cells_by_tile());
        if groups.is_empty() || groups.iter().any(Vec::is_empty) {
            return Err("a group needs at least one tile".into());
        }
        // The user knows the tiles by their names.
        let numbered = |named: Tile| {
            (0..homes.len()).find(|&at| goal.name(Tile(at as u16)).number() == named.0)
        };
        let mut group_of = vec![None; homes.len()];
        for (number, group) in (1..).zip(groups) {
            for &tile in group {
                let problem = match numbered(tile).map(|at| group_of[at].replace(number)) {
                    _ if tile == Tile::BLANK => "is the blank, which belongs in no group".into(),
                    None if goal.names().is_some() => "is not in the goal".into(),
                    None => format!(
                        "is not on a {shape} board, whose tiles go up to {}",
                        homes.len() - 1
                    ),
                    Some(Some(other)) if other == number => format!("is twice in group {number}"),
                    Some(Some(other)) => {
                        format!("is in groups {other} and {number}, so its moves would count twice")
                    }
                    Some(None) => continue,
                };
                return Err(format!("tile {tile} {problem}"));
            }
            if group.len() > MAX_TILES {
                let tiles = group.len();
                return Err(format!(
                    "group {number} has {tiles} tiles, and the most is {MAX_TILES}"
                ));
            }
        }
        let cells =
            |group: &Vec<Tile>| mask(group.iter().filter_map(|&tile| Some(homes[numbered(tile)?])));
        Ok(Partition::new(groups.iter().map(cells)))
    }

    /// Reads a drawing in which a letter for each cell names its group, and the blank is in the
    /// first. If the frame's blank is elsewhere, it slides there, which keeps the groups compact.
    pub(super) fn drawn(drawing: &str, Frame { shape, blank: home, .. }: &Frame) -> Partition {
        let mut letters = drawing.replace(' ', "").into_bytes();
        let ((row, col), mut blank) = (shape.position(*home), Cell(0));
        for direction in
            std::iter::repeat_n(Move::Right, col).chain(std::iter::repeat_n(Move::Down, row))
        {
            let next = shape.neighbor(blank, direction).expect("on the way to a cell");
            letters.swap(blank.index(), next.index());
            blank = next;
        }
        let group = |letter| mask(shape.cells().filter(|cell| letters[cell.index()] == letter));
        Partition::new((b'a'..=b'z').map(group).filter(|&group| group != 0))
    }

    /// A symmetry that leaves the blank's cell alone gives a second partition with the same tables.
    pub(super) fn with_mirror(self, shape: Shape, blank: Cell) -> Vec<Partition> {
        let mirror = Symmetry::all(shape)
            .filter(|mirror| mirror.target() == shape && mirror.apply(blank) == blank)
            .map(|mirror| Partition::new(self.groups().map(|group| image(group, mirror))))
            .find(|image| *image != self);
        [self].into_iter().chain(mirror).collect()
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = u32> {
        self.0.iter().copied()
    }

    /// The pattern of each group.
    pub fn patterns(&self, shape: Shape, blank: Cell) -> impl Iterator<Item = Pattern> {
        self.groups().map(move |group| Pattern::canonical(shape, group, blank).0)
    }
}
