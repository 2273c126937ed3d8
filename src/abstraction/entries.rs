//! How a table's distances are packed into words. `docs/abstraction.md` describes the layout.
//!
//! A distance is handled here as its *code*, a `u64` that is ordered as distances are.

/// The code of a state from which no goal can be reached, as far as is known.
pub(super) const UNKNOWN: u64 = u64::MAX;

/// The words after the entries: their number, and their width.
const TRAILER: usize = 2;

/// The number of entries, and their width. An entry holds the complement of its code, so that
/// memory which was never written says [`UNKNOWN`].
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub size: u64,
    bits: u32,
}

impl Packing {
    /// The narrowest of 8, 16, 32 and 64 bits that can hold this code.
    pub fn to_hold(size: u64, code: u64) -> Packing {
        let bits = (u64::BITS - code.saturating_add(1).leading_zeros()).max(8).next_power_of_two();
        Packing { size, bits }
    }

    /// That of a table's words, if they are one with this many entries.
    pub fn of(words: &[u64], size: u64) -> Option<Packing> {
        let mut packings = [8, 16, 32, 64].into_iter().map(|bits| Packing { size, bits });
        packings
            .find(|packing| words.len() == packing.words() && words.ends_with(&packing.trailer()))
    }

    pub fn trailer(self) -> [u64; TRAILER] {
        [self.size, self.bits.into()]
    }

    /// The table's length, with its trailer.
    pub fn words(self) -> usize {
        let words = self.size.div_ceil((u64::BITS / self.bits).into());
        usize::try_from(words).unwrap_or(usize::MAX).saturating_add(TRAILER)
    }

    #[inline(always)]
    fn mask(self) -> u64 {
        u64::MAX >> (u64::BITS - self.bits)
    }

    #[inline(always)]
    pub fn holds(self, code: u64) -> bool {
        code < self.mask()
    }

    /// The word that holds an entry.
    #[inline(always)]
    pub fn word_of(self, number: u64) -> usize {
        (number * u64::from(self.bits) / 64) as usize
    }

    #[inline(always)]
    fn shift(self, number: u64) -> u64 {
        number * u64::from(self.bits) % 64
    }

    /// An entry's code, from its word.
    #[inline(always)]
    pub fn read(self, word: u64, number: u64) -> u64 {
        match word >> self.shift(number) & self.mask() {
            0 => UNKNOWN,
            entry => self.mask() - entry,
        }
    }

    /// The word with this entry changed.
    #[inline(always)]
    pub fn written(self, word: u64, number: u64, code: u64) -> u64 {
        word & !(self.mask() << self.shift(number)) | (self.mask() - code) << self.shift(number)
    }
}
