//! Remembers how nodes were reached, so that a node need not carry its path.

use super::Solution;
use super::meter::reserved;

/// Names a path in a [`Trail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    /// The empty path.
    pub const START: Link = Link::start(0);

    /// The empty path at one of several starts. These are numbered down from the greatest link.
    pub const fn start(number: usize) -> Link {
        Link(u32::MAX - number as u32)
    }
}

/// A tree of paths, each stored as a shorter one and one more action.
#[derive(Clone, Debug)]
pub(super) struct Trail<A> {
    steps: Vec<(Link, A)>,
}

impl<A: Clone> Trail<A> {
    pub fn new() -> Trail<A> {
        Trail { steps: Vec::new() }
    }

    pub fn with_capacity(steps: usize) -> Trail<A> {
        Trail { steps: Vec::with_capacity(steps) }
    }

    #[inline(always)]
    pub fn extend(&mut self, path: Link, action: A) -> Link {
        self.steps.push((path, action));
        Link(self.steps.len() as u32 - 1)
    }

    /// Room for `count` steps, to be filled by a loop that then need not be ready to allocate.
    /// Afterwards, [`truncate`](Trail::truncate) drops what was not used.
    #[inline(always)]
    pub fn room(&mut self, count: usize, filler: &A) -> TrailWriter<'_, A> {
        let len = self.steps.len();
        self.steps.resize(len + count, (Link::START, filler.clone()));
        TrailWriter { steps: &mut self.steps, len }
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.steps.truncate(len);
    }

    #[inline(always)]
    pub fn last_action(&self, path: Link) -> Option<&A> {
        self.steps.get(path.0 as usize).map(|(_, action)| action)
    }

    /// The newest path's last action, and the number of the path before it, unless that is empty.
    pub fn newest(&self) -> Option<(Option<usize>, &A)> {
        let (Link(shorter), action) = self.steps.last()?;
        Some((Some(*shorter as usize).filter(|&number| number < self.len()), action))
    }

    /// The actions of a path that has this cost.
    pub fn solution<C>(&self, path: Link, cost: C) -> Solution<A, C> {
        let shorter = |path: &Link| self.steps.get(path.0 as usize).map(|step| step.0);
        let paths = std::iter::successors(Some(path), shorter);
        let (length, empty) = paths.clone().enumerate().last().unwrap_or((0, path));
        let mut actions = Vec::with_capacity(length);
        actions.extend(paths.filter_map(|path| self.last_action(path).cloned()));
        actions.reverse();
        Solution { actions, cost, start: (u32::MAX - empty.0) as usize }
    }

    /// Works out a value for every path, shorter ones first: `extend` is given that of the path one
    /// action shorter. `starts` holds those of the empty paths.
    pub fn fold<T>(&self, starts: &[T], mut extend: impl FnMut(&T, &A, Link) -> T) {
        let mut values: Vec<T> = Vec::with_capacity(self.len());
        for (Link(shorter), action) in &self.steps {
            let before = values.get(*shorter as usize);
            let before = before.unwrap_or_else(|| &starts[(u32::MAX - shorter) as usize]);
            values.push(extend(before, action, Link(values.len() as u32)));
        }
    }

    /// Forgets every path but these, and renames them in place.
    pub fn retain<'a>(&mut self, paths: impl Iterator<Item = &'a mut Link>) {
        let mut kept = Trail::new();
        let mut renamed = vec![Link::START; self.steps.len()];
        let mut missing = Vec::new();
        for path in paths {
            let mut old = *path;
            while renamed.get(old.0 as usize) == Some(&Link::START) {
                missing.push(old.0 as usize);
                old = self.steps[old.0 as usize].0;
            }
            *path = renamed.get(old.0 as usize).copied().unwrap_or(Link::START);
            for step in missing.drain(..).rev() {
                *path = kept.extend(*path, self.steps[step].1.clone());
                renamed[step] = *path;
            }
        }
        self.steps.clear();
        self.steps.append(&mut kept.steps);
    }

    pub fn clear(&mut self) {
        self.steps.clear();
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether links are about to run out. A search treats that as running out of memory.
    pub fn is_nearly_full(&self) -> bool {
        self.steps.len() > (u32::MAX - u32::MAX / 16) as usize
    }

    pub fn bytes(&self) -> usize {
        reserved(&self.steps)
    }
}

/// The end of a [`Trail`].
pub(super) struct TrailWriter<'a, A> {
    steps: &'a mut [(Link, A)],
    pub len: usize,
}

impl<A> TrailWriter<'_, A> {
    #[inline(always)]
    pub fn extend(&mut self, path: Link, action: A) -> Link {
        self.steps[self.len] = (path, action);
        self.len += 1;
        Link(self.len as u32 - 1)
    }
}
