//! Which tiles each table follows.

use std::cmp::Reverse;

use super::pattern::OtherMoves::{self, Charged, Free};
use super::pattern::Pattern;
use crate::puzzle::Variant;

/// The most entries that one table may have.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    /// On 4x4: five tiles, or four if every move is charged.
    Small = 1_100_000,
    /// On 4x4: one tile more, or all of three colours.
    Standard = 20_000_000,
}

/// How many tables charge every move.
const OVERLAPPING: usize = 4;
/// For each partition: how much a row and a column between two goal cells keep their tiles apart.
/// The first goes by cost alone, the second makes wide groups, and the third tall ones.
const STRETCHES: [[usize; 2]; 3] = [[0, 0], [2, 1], [1, 2]];

/// The estimate is the greatest of these sums of tables.
#[derive(Clone, PartialEq)]
pub(crate) struct Views(pub(super) Vec<Vec<Pattern>>);

impl Views {
    /// One table of every board's true distance, if that fits. The tiles of the biggest class need
    /// not be followed, since they fill whichever cells the others leave.
    pub fn exact(variant: &Variant, size: Size) -> Option<Views> {
        let mut classes = Vec::from_iter(0..variant.classes.len());
        classes.sort_by_key(|&class| variant.classes[class].len());
        classes.pop();
        let pattern = Grouper::new(variant, size)?.pattern(&classes, Charged)?;
        Some(Views(vec![vec![pattern]]))
    }

    /// The best tables of this size, unless a single class is too big for one.
    pub fn of(variant: &Variant, size: Size) -> Option<Views> {
        Views::exact(variant, size).or_else(|| {
            let grouper = Grouper::new(variant, size)?;
            // Where many tiles are alike, few have far to go, and most moves only make way for them.
            let has_many_twins = 4 * variant.target.twins() >= variant.target.shape().area() - 1;
            let overlapping = if has_many_twins { grouper.overlapping() } else { Vec::new() };
            // A sum sees more than one table only if that leaves out many of the tiles.
            let needed: usize = grouper.needed().map(|class| variant.classes[class].len()).sum();
            let followed = overlapping.first().map_or(0, |pattern| pattern.tiles().len());
            let mut views = Vec::new();
            for stretch in STRETCHES.into_iter().filter(|_| 2 * followed <= needed) {
                views.extend(Some(grouper.partition(stretch)?).filter(|it| !views.contains(it)));
            }
            views.extend(overlapping.into_iter().map(|pattern| vec![pattern]));
            Some(Views(views))
        })
    }

    /// Each once.
    pub fn patterns(&self) -> Vec<&Pattern> {
        let mut patterns = Vec::from_iter(self.0.iter().flatten());
        patterns.sort_by_cached_key(|pattern| pattern.name());
        patterns.dedup_by_key(|pattern| pattern.name());
        patterns
    }
}

/// It knows the classes by their numbers.
struct Grouper<'a> {
    variant: &'a Variant,
    size: Size,
    /// The dearest first.
    order: Vec<usize>,
    /// By class: the row and column of one of its goal cells.
    homes: Vec<[usize; 2]>,
}

impl Grouper<'_> {
    fn new(variant: &Variant, size: Size) -> Option<Grouper<'_>> {
        let shape = Some(variant.target.shape()).filter(|it| it.area() <= Pattern::MAX_CELLS)?;
        let cells = variant.target.board().cells_by_tile();
        let homes =
            variant.classes.iter().map(|tiles| shape.position(cells[tiles[0].index()]).into());
        let mut order = Vec::from_iter(0..variant.classes.len());
        order.sort_by_key(|&class| Reverse(variant.cost_of(class)));
        Some(Grouper { variant, size, order, homes: homes.collect() })
    }

    fn is_free(&self, class: usize) -> bool {
        self.variant.is_free(self.variant.classes[class][0])
    }

    /// The classes that the goal asks for.
    fn needed(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&class| !self.is_free(class))
    }

    fn pattern(&self, classes: &[usize], others: OtherMoves) -> Option<Pattern> {
        let pattern = Pattern::new(self.variant, classes, others);
        (pattern.entries() <= self.size as u64).then_some(pattern)
    }

    /// How little a class adds to a group. Tiles get in each other's way most if their goal cells
    /// are close, and a dear tile's detour matters more than a cheap one's.
    fn remoteness(&self, group: &[usize], class: usize, stretch: [usize; 2]) -> u64 {
        let apart = |other: usize, axis: usize| {
            stretch[axis] * self.homes[class][axis].abs_diff(self.homes[other][axis])
        };
        let spread: usize = group.iter().map(|&other| apart(other, 0) + apart(other, 1)).sum();
        let [dearest, cost] =
            [self.order[0], class].map(|class| self.variant.cost_of(class) as f64);
        (1000.0 * spread as f64 * (dearest / cost).sqrt()) as u64
    }

    /// For as long as any of these classes fits, adds the one with the least key.
    fn grow<K: Ord>(
        &self,
        classes: &[usize],
        others: OtherMoves,
        key: impl Fn(&[usize], usize) -> K,
    ) -> Option<(Vec<usize>, Pattern)> {
        let (mut group, mut left, mut pattern) = (Vec::new(), classes.to_vec(), None);
        while let Some(best) = (0..left.len()).min_by_key(|&at| key(&group, left[at])) {
            let bigger = [&group[..], &[left.remove(best)]].concat();
            if let Some(fitting) = self.pattern(&bigger, others) {
                (group, pattern) = (bigger, Some(fitting));
            }
        }
        Some((group, pattern?))
    }

    /// Patterns that share no tile, and leave out none that the goal asks for.
    fn partition(&self, stretch: [usize; 2]) -> Option<Vec<Pattern>> {
        let (mut left, mut patterns) = (self.order.clone(), Vec::new());
        let key =
            |group: &[usize], class| (self.is_free(class), self.remoteness(group, class, stretch));
        while let Some((group, pattern)) = self.grow(&left, Free, key) {
            left.retain(|class| !group.contains(class));
            patterns.push(pattern);
        }
        left.iter().all(|&class| self.is_free(class)).then_some(patterns)
    }

    /// Patterns that charge every move. Each prefers the classes that those before it followed least.
    fn overlapping(&self) -> Vec<Pattern> {
        let (mut uses, mut patterns) = (vec![0; self.homes.len()], Vec::new());
        for _ in 0..OVERLAPPING {
            let key = |group: &[usize], class| (uses[class], self.remoteness(group, class, [1, 1]));
            if let Some((group, pattern)) = self.grow(&Vec::from_iter(self.needed()), Charged, key)
            {
                group.iter().for_each(|&class| uses[class] += 1);
                patterns.extend(Some(pattern).filter(|pattern| !patterns.contains(pattern)));
            }
        }
        patterns
    }
}
