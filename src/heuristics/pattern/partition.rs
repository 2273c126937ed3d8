//! Divides a goal's tiles into patterns.

use super::table::Pattern;
use super::{MAX_CELLS, MAX_TILES};
use crate::heuristics::Grouping;
use crate::puzzle::{Board, Cell, Move, Shape, Symmetry, Tile};

/// Groups of goal cells that do not overlap, and leave out the blank's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Partition(pub(super) Vec<Vec<Cell>>);

// A letter for each cell, row by row, names its group. The blank is in the first cell.
const SIX_SIX_THREE: &str = ".aaa bbcc bbcc bbcc";
const SEVEN_EIGHT: &str = ".aaa aaaa bbbb bbbb";
const FOUR_SIXES: &str = ".aabb aaabb ccabb ccddd ccddd";
/// The pair that did best in sampling; `docs/performance.md` has the method.
const TWICE_FOUR_SIXES: [&str; 2] =
    [".aaab aaabb ccdbb ccddb ccddd", ".aabb aaabb accbb cccdd cdddd"];

/// The partitions that a grouping stands for, each with its mirror image where that differs.
#[inline]
pub(crate) fn partitions(grouping: &Grouping, goal: &Board) -> Result<Vec<Partition>, String> {
    let shape = goal.shape();
    if shape.area() > MAX_CELLS {
        return Err(format!(
            "pattern databases serve boards of up to {MAX_CELLS} cells, not {shape}"
        ));
    }
    let sides = (shape.rows(), shape.cols());
    let drawn = |map: &str| map.bytes().filter(|&letter| letter != b' ').collect();
    let labels = match (grouping, sides) {
        (Grouping::Tiles(groups), _) => {
            return Ok(Partition::of_tiles(groups, goal)?.with_mirror(goal));
        }
        (Grouping::SixSixThree | Grouping::Small, (4, 4)) => drawn(SIX_SIX_THREE),
        (Grouping::SevenEight | Grouping::Standard, (4, 4)) => drawn(SEVEN_EIGHT),
        (Grouping::FourSixes, (5, 5)) => drawn(FOUR_SIXES),
        (Grouping::Standard, (5, 5)) => {
            let fitted = |map| Partition::fitted(drawn(map), goal).with_mirror(goal);
            return Ok(TWICE_FOUR_SIXES.into_iter().flat_map(fitted).collect());
        }
        (Grouping::SixSixThree | Grouping::SevenEight, _) => {
            return Err(format!("it is for 4x4 boards; on {shape}, use pdb"));
        }
        (Grouping::FourSixes, _) => {
            return Err(format!("it is for 5x5 boards; on {shape}, use pdb"));
        }
        (Grouping::Small | Grouping::Standard, _) => strips(shape, group_size(grouping, shape)),
    };
    Ok(Partition::fitted(labels, goal).with_mirror(goal))
}

fn group_size(grouping: &Grouping, shape: Shape) -> usize {
    // A narrow board falls into many regions, and each multiplies a table's size.
    let is_narrow = shape.rows().min(shape.cols()) <= 2;
    match (grouping, shape.area()) {
        _ if shape.is_line() => 4,
        (_, ..=10) => shape.area() / 2,
        (Grouping::Small, ..=15) => 6,
        (Grouping::Small, _) => 5,
        (_, ..=16) => MAX_TILES,
        (_, ..=20) if !is_narrow || shape.area() <= 18 => 7,
        _ => 6,
    }
}

/// Labels compact groups of `size` cells, from the far corner on, so that the short group is the
/// one beside the blank.
#[inline]
fn strips(shape: Shape, size: usize) -> Vec<u8> {
    let is_tall = shape.rows() >= shape.cols();
    let (length, width) = (shape.rows().max(shape.cols()), shape.rows().min(shape.cols()));
    // Wide boards are cut into two lanes, walked out and back, or the groups would be thin.
    let lane = if width >= 4 && size < 2 * width { width.div_ceil(2) } else { width };
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.sort_by_key(|&cell| {
        let (row, col) = shape.position(cell);
        let (along, across) = if is_tall { (row, col) } else { (col, row) };
        (across / lane, if across < lane { along } else { length - along }, across)
    });
    let mut labels = vec![0; shape.area()];
    for (place, cell) in cells.into_iter().rev().enumerate() {
        labels[cell.index()] = (place / size) as u8;
    }
    labels
}

impl Partition {
    /// A user's own groups.
    #[inline]
    fn of_tiles(groups: &[Vec<Tile>], goal: &Board) -> Result<Partition, String> {
        let (shape, homes) = (goal.shape(), goal.cells_by_tile());
        if groups.is_empty() || groups.iter().any(Vec::is_empty) {
            return Err("a group needs at least one tile".into());
        }
        let mut group_of = vec![None; homes.len()];
        for (number, group) in (1..).zip(groups) {
            for &tile in group {
                let problem = match group_of.get_mut(tile.index()).map(|of| of.replace(number)) {
                    _ if tile == Tile::BLANK => "is the blank, which belongs in no group".into(),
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
        let cells = |group: &Vec<Tile>| group.iter().map(|tile| homes[tile.index()]).collect();
        Ok(Partition::sorted(groups.iter().map(cells).collect()))
    }

    /// Adapts labels drawn for a blank in the first cell: turns them so that this corner is the
    /// nearest to the goal's blank, then slides the blank there, which keeps the groups compact.
    #[inline]
    fn fitted(mut labels: Vec<u8>, goal: &Board) -> Partition {
        let shape = goal.shape();
        let turns = Symmetry::all(shape).filter(|turn| turn.target() == shape);
        let turn = turns.min_by_key(|turn| turn.apply(goal.blank())).expect("the identity is one");
        let (row, col) = shape.position(turn.apply(goal.blank()));
        let mut blank = Cell(0);
        for direction in
            std::iter::repeat_n(Move::Right, col).chain(std::iter::repeat_n(Move::Down, row))
        {
            let next = shape.neighbor(blank, direction).expect("on the way to a cell");
            labels.swap(blank.index(), next.index());
            blank = next;
        }
        let label = |cell: &Cell| labels[turn.apply(*cell).index()];
        let mut cells: Vec<Cell> = shape.cells().filter(|&cell| cell != goal.blank()).collect();
        cells.sort_by_key(label);
        Partition::sorted(
            cells.chunk_by(|a, b| label(a) == label(b)).map(<[Cell]>::to_vec).collect(),
        )
    }

    #[inline]
    fn sorted(mut groups: Vec<Vec<Cell>>) -> Partition {
        groups.iter_mut().for_each(|group| group.sort());
        groups.sort();
        Partition(groups)
    }

    /// A symmetry that leaves the blank's cell alone gives a second partition with the same tables.
    #[inline]
    fn with_mirror(self, goal: &Board) -> Vec<Partition> {
        let (shape, blank) = (goal.shape(), goal.blank());
        let mirror = Symmetry::all(shape)
            .filter(|mirror| mirror.target() == shape && mirror.apply(blank) == blank)
            .map(|mirror| {
                let image =
                    |group: &Vec<Cell>| group.iter().map(|&cell| mirror.apply(cell)).collect();
                Partition::sorted(self.0.iter().map(image).collect())
            })
            .find(|image| *image != self);
        [self].into_iter().chain(mirror).collect()
    }

    /// The pattern of each group.
    pub fn patterns(&self, goal: &Board) -> impl Iterator<Item = Pattern> {
        self.0.iter().map(|group| Pattern::canonical(goal.shape(), group, goal.blank()).0)
    }
}
