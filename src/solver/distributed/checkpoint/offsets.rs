//! Where in the file each board's latest line begins. This is all that a board keeps in memory.

use std::collections::BTreeMap;

const PAGE: u64 = 256;
/// The header is there, so no line is.
const NONE: u64 = 0;

/// The numbers come from a file, and may be any. So this is in pages, and not one array.
#[derive(Default)]
pub(super) struct Offsets(BTreeMap<u64, Box<[u64; PAGE as usize]>>);

impl Offsets {
    pub fn set(&mut self, number: u64, offset: u64) {
        let page = self.0.entry(number / PAGE).or_insert_with(|| Box::new([NONE; _]));
        page[(number % PAGE) as usize] = offset;
    }

    pub fn get(&self, number: u64) -> Option<u64> {
        Some(self.0.get(&(number / PAGE))?[(number % PAGE) as usize]).filter(|&at| at != NONE)
    }

    /// Those that have a line, in rising order.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        let all = self.0.keys().flat_map(|page| (0..PAGE).map(move |place| page * PAGE + place));
        all.filter(|&number| self.get(number).is_some())
    }
}
