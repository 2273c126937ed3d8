//! Which tiles each table follows.

use std::cmp::Reverse;

use super::Pattern;
use crate::puzzle::Variant;

/// The most entries that one table may have.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    /// On 4x4: five tiles, or four and the blank.
    Small = 600_000,
    /// On 4x4: six tiles, five and the blank, or all of three colours.
    Standard = 20_000_000,
}

/// The most tables that follow the blank. One more costs more in reads than it saves in nodes.
const OVERLAPPING: usize = 4;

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
        let grouper = Grouper::new(variant, size)?;
        Some(Views(vec![vec![grouper.pattern(&classes, true)?]]))
    }

    /// The best tables of this size, unless a single class is too big for one.
    pub fn of(variant: &Variant, size: Size) -> Option<Views> {
        Views::exact(variant, size).or_else(|| {
            let (grouper, mut views) = (Grouper::new(variant, size)?, Vec::new());
            // Where many tiles are alike, few have far to go, and most moves only make way for them.
            let tiles = variant.target.shape().area() - 1;
            if 4 * variant.target.twins() >= tiles {
                views.extend(grouper.overlapping().into_iter().map(|pattern| vec![pattern]));
            }
            // A sum sees more than one table only if that leaves out many of the tiles.
            let sizes = grouper.classes.iter().map(|&class| variant.classes[class].len());
            let followed = views.first().map_or(0, |view| view[0].tiles().len());
            if 2 * followed <= sizes.sum() {
                let partitions = [grouper.partition([2, 1])?, grouper.partition([1, 2])?];
                views.splice(0..0, partitions);
                views.dedup();
            }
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

struct Grouper<'a> {
    variant: &'a Variant,
    size: Size,
    /// The numbers of the classes that are not free, the dearest first.
    classes: Vec<usize>,
    /// By class: the row and column of a goal cell.
    homes: Vec<[usize; 2]>,
}

impl Grouper<'_> {
    fn new(variant: &Variant, size: Size) -> Option<Grouper<'_>> {
        let (shape, cells) = (variant.target.shape(), variant.target.board().cells_by_tile());
        let first = |class: usize| variant.classes[class][0];
        let all = 0..variant.classes.len();
        let homes = all.clone().map(|class| shape.position(cells[first(class).index()]).into());
        let mut classes = Vec::from_iter(all.filter(|&class| !variant.is_free(first(class))));
        classes.sort_by_key(|&class| Reverse(variant.weights.of(first(class))));
        (shape.area() <= Pattern::MAX_CELLS).then(|| Grouper {
            variant,
            size,
            classes,
            homes: homes.collect(),
        })
    }

    fn pattern(&self, classes: &[usize], follows_blank: bool) -> Option<Pattern> {
        let pattern = Pattern::new(self.variant, classes, follows_blank);
        (pattern.entries() <= self.size as u64).then_some(pattern)
    }

    /// Tiles get in each other's way most if their goal cells are close. `stretch` weighs the rows
    /// and the columns between them.
    fn spread(&self, group: &[usize], class: usize, stretch: [usize; 2]) -> usize {
        let apart =
            |other: usize, axis: usize| self.homes[class][axis].abs_diff(self.homes[other][axis]);
        group.iter().map(|&other| stretch[0] * apart(other, 0) + stretch[1] * apart(other, 1)).sum()
    }

    /// For as long as any of these classes fits, adds the one with the least key.
    fn grow<K: Ord>(
        &self,
        classes: &[usize],
        follows_blank: bool,
        key: impl Fn(&[usize], usize) -> K,
    ) -> Vec<usize> {
        let mut group = Vec::new();
        loop {
            let fits = |&class: &usize| {
                let with_it = [&group[..], &[class]].concat();
                !group.contains(&class) && self.pattern(&with_it, follows_blank).is_some()
            };
            let Some(best) = classes.iter().copied().filter(fits).min_by_key(|&it| key(&group, it))
            else {
                return group;
            };
            group.push(best);
        }
    }

    /// Patterns that share no tile, and leave out none. The dearest tiles get the biggest.
    fn partition(&self, stretch: [usize; 2]) -> Option<Vec<Pattern>> {
        let (mut left, mut patterns) = (self.classes.clone(), Vec::new());
        while !left.is_empty() {
            let group = self.grow(&left, false, |group, class| self.spread(group, class, stretch));
            left.retain(|class| !group.contains(class));
            patterns.push(self.pattern(&group, false).filter(|_| !group.is_empty())?);
        }
        Some(patterns)
    }

    /// Patterns with the blank. Each prefers the classes that those before it have followed least.
    fn overlapping(&self) -> Vec<Pattern> {
        let (mut uses, mut patterns) = (vec![0; self.homes.len()], Vec::new());
        for _ in 0..OVERLAPPING {
            let key = |group: &[usize], class| (uses[class], self.spread(group, class, [1, 1]));
            let group = self.grow(&self.classes, true, key);
            group.iter().for_each(|&class| uses[class] += 1);
            let pattern =
                self.pattern(&group, true).filter(|it| !group.is_empty() && !patterns.contains(it));
            patterns.extend(pattern);
        }
        patterns
    }
}
