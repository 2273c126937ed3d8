//! Remembers how nodes were reached, so that a node need not carry its path.

use super::meter::reserved;

/// Names a path in a [`Trail`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    /// The empty path.
    pub const START: Link = Link(u32::MAX);
}

/// A tree of paths, each stored as a shorter one and one more action.
pub(super) struct Trail<A> {
    steps: Vec<(Link, A)>,
}

impl<A: Clone> Trail<A> {
    pub fn new() -> Trail<A> {
        Trail { steps: Vec::new() }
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

    pub fn actions(&self, mut path: Link) -> Vec<A> {
        let mut actions = Vec::new();
        while let Some((shorter, action)) = self.steps.get(path.0 as usize) {
            actions.push(action.clone());
            path = *shorter;
        }
        actions.reverse();
        actions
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
