//! Perfect hash functions, which give each state its own place in a table.

use std::marker::PhantomData;

/// Numbers the states of a domain from 0: what the literature calls ranking and unranking.
///
/// A pair of numberings is a numbering of pairs.
pub trait Numbering {
    /// What it numbers.
    type State;

    /// Every number is below this. A table has this many entries.
    fn size(&self) -> u64;

    /// The number of `state`, which no other state has.
    fn number(&self, state: &Self::State) -> Option<u64>;

    /// The state that has this number, which is below the size; `None` if no state has.
    fn state(&self, number: u64) -> Option<Self::State>;
}

/// A [`Numbering`] has no number for a state that was looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a state was looked up that the table's numbering has no number for")]
#[non_exhaustive]
pub struct Unnumbered;

/// A list of bytes that can be a state: `[u8; N]`, `Vec<u8>` or the like.
#[diagnostic::on_unimplemented(note = "this numbering takes lists of bytes, such as `[u8; N]`")]
pub trait Bytes: AsRef<[u8]> + for<'a> TryFrom<&'a [u8]> {}

impl<S: AsRef<[u8]> + for<'a> TryFrom<&'a [u8]>> Bytes for S {}

/// The longest list that can be made from a number.
const LONGEST: usize = 256;

/// Numbers the lists of `k` different bytes below `n`, in lexicographic order: partial permutations,
/// such as the places of `k` pieces on `n` cells. `S` is `[u8; K]`, `Vec<u8>` or the like.
///
/// ```
/// use fbound::abstraction::{Numbering, Permutations};
///
/// let places = Permutations::new(5, 2);
/// assert_eq!((places.size(), places.number(&[1, 0]), places.state(19)), (20, Some(4), Some([4, 3])));
/// assert_eq!(places.number(&[2, 2]), None);
/// ```
#[derive(Clone, Debug)]
pub struct Permutations<S> {
    n: u8,
    /// For each place, the number of ways to fill those after it.
    weights: Vec<u64>,
    state: PhantomData<fn(S) -> S>,
}

impl<S> Permutations<S> {
    /// Of `k` out of `n`.
    pub fn new(n: u8, k: u8) -> Self {
        let weights = (1..=k).map(|filled| ways_to_fill(n.saturating_sub(filled), k - filled));
        Permutations { n, weights: weights.collect(), state: PhantomData }
    }
}

fn ways_to_fill(items: u8, places: u8) -> u64 {
    (0..places).map(|taken| items.saturating_sub(taken).into()).fold(1, u64::saturating_mul)
}

impl<S: Bytes> Numbering for Permutations<S> {
    type State = S;

    fn size(&self) -> u64 {
        ways_to_fill(self.n, self.weights.len() as u8)
    }

    /// This is the Lehmer code: each item's digit is its place among those not yet taken.
    #[inline(always)]
    fn number(&self, state: &S) -> Option<u64> {
        let items = Some(state.as_ref()).filter(|items| items.len() == self.weights.len())?;
        let mut number = 0_u64;
        let mut append = |place: usize, item: u8, lower_taken: u64| {
            let digit = u64::from(item) - lower_taken;
            number = number.wrapping_add(digit.wrapping_mul(self.weights[place]));
        };
        if self.n < 64 {
            // The items fit a set of bits, which also shows in the end if one is twice or too great.
            let (mut taken, mut any_bits) = (0_u64, 0);
            for (place, &item) in items.iter().enumerate() {
                let bit = 1_u64.wrapping_shl(item.into());
                append(place, item, (taken & (bit - 1)).count_ones().into());
                (taken, any_bits) = (taken | bit, any_bits | item);
            }
            let in_range = (taken & ((1_u64 << self.n) - 1)).count_ones() as usize;
            return (any_bits < 64 && in_range == items.len()).then_some(number);
        }
        for (place, &item) in items.iter().enumerate() {
            let earlier = &items[..place];
            if item >= self.n || earlier.contains(&item) {
                return None;
            }
            append(place, item, earlier.iter().filter(|&&other| other < item).count() as u64);
        }
        Some(number)
    }

    #[inline]
    fn state(&self, mut number: u64) -> Option<S> {
        let items = &mut [0; LONGEST][..self.weights.len()];
        // From the last item back: the later ones make room for each that is put before them.
        for place in (0..items.len()).rev() {
            let choices = u64::from(self.n.saturating_sub(place as u8));
            let item = number.checked_rem(choices)? as u8;
            number /= choices;
            items[place] = item;
            items[place + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= item));
        }
        S::try_from(items).ok()
    }
}

/// Numbers the arrangements of pieces that are alike in groups: lists in which the byte `kind`
/// stands `counts[kind]` times. `S` is `[u8; N]`, `Vec<u8>` or the like.
///
/// ```
/// use fbound::abstraction::{Multisets, Numbering};
///
/// let rows = Multisets::<[u8; 4]>::new(&[2, 1, 1]);
/// assert_eq!(rows.size(), 12);
/// assert_eq!(rows.state(rows.number(&[2, 0, 1, 0]).unwrap()), Some([2, 0, 1, 0]));
/// assert_eq!(rows.number(&[0, 0, 0, 1]), None);
/// ```
#[derive(Clone, Debug)]
pub struct Multisets<S> {
    counts: Vec<usize>,
    len: usize,
    /// Pascal's triangle: `n` choose `k` is at `[n][k]`.
    binomials: Vec<Vec<u64>>,
    state: PhantomData<fn(S) -> S>,
}

impl<S> Multisets<S> {
    /// Of up to 256 pieces in all, with this many of each kind.
    pub fn new(counts: &[u8]) -> Self {
        let counts = Vec::from_iter(counts.iter().map(|&count| usize::from(count)));
        let len: usize = counts.iter().sum();
        let next_row = |row: &Vec<u64>| {
            let sums = row.windows(2).map(|pair| pair[0].saturating_add(pair[1]));
            Some([1].into_iter().chain(sums).chain([1]).collect())
        };
        let binomials = std::iter::successors(Some(vec![1]), next_row).take(len.min(LONGEST) + 1);
        Multisets { counts, len, binomials: binomials.collect(), state: PhantomData }
    }

    #[inline(always)]
    fn choose(&self, n: usize, k: usize) -> u64 {
        self.binomials.get(n).map_or(u64::MAX, |row| row.get(k).copied().unwrap_or(0))
    }

    /// For each kind, in how many ways it can stand on the places that the lower kinds leave free.
    fn choices(&self) -> impl Iterator<Item = u64> {
        self.counts.iter().scan(self.len, |free, &count| {
            *free -= count;
            Some(self.choose(*free + count, count))
        })
    }
}

impl<S: Bytes> Numbering for Multisets<S> {
    type State = S;

    fn size(&self) -> u64 {
        self.choices().fold(1, u64::saturating_mul)
    }

    /// Each kind's digit is its set of places in the combinatorial number system.
    #[inline]
    fn number(&self, state: &S) -> Option<u64> {
        let (items, mut number, mut weight) = (state.as_ref(), 0_u64, 1_u64);
        for (kind, choices) in self.choices().enumerate() {
            let (mut digit, mut free, mut found) = (0_u64, 0, 0);
            for &item in items {
                if usize::from(item) == kind {
                    found += 1;
                    digit = digit.checked_add(self.choose(free, found))?;
                }
                free += usize::from(usize::from(item) >= kind);
            }
            if found != self.counts[kind] {
                return None;
            }
            number = number.checked_add(digit.checked_mul(weight)?)?;
            weight = weight.checked_mul(choices)?;
        }
        (items.len() == self.len).then_some(number)
    }

    fn state(&self, mut number: u64) -> Option<S> {
        let (mut buffer, mut free) = ([0; LONGEST], self.len);
        let items = buffer.get_mut(..self.len)?;
        for ((kind, choices), &count) in (0..=u8::MAX).zip(self.choices()).zip(&self.counts) {
            let (mut digit, mut left) = (number % choices, count);
            number /= choices;
            // The free places hold this kind by now. Those that it does not take go to the next.
            let places = items.iter_mut().rev().filter(|item| **item == kind);
            for (item, before) in places.zip((0..free).rev()) {
                match digit.checked_sub(self.choose(before, left)) {
                    Some(rest) if left > 0 => (digit, left) = (rest, left - 1),
                    _ => *item = kind.checked_add(1)?,
                }
            }
            free -= count;
        }
        S::try_from(items).ok()
    }
}

/// Numbers the lists in which each byte is below its own base, such as the twists of a cube's
/// corners or the pegs of Hanoi's discs. `S` is `[u8; N]`, `Vec<u8>` or the like.
///
/// ```
/// use fbound::abstraction::{Digits, Numbering};
///
/// let clock = Digits::new(&[24, 60]);
/// assert_eq!((clock.size(), clock.number(&[1, 30]), clock.number(&[0, 60])), (1440, Some(90), None));
/// ```
#[derive(Clone, Debug)]
pub struct Digits<S> {
    bases: Vec<u8>,
    state: PhantomData<fn(S) -> S>,
}

impl<S> Digits<S> {
    /// With these bases, for up to 256 digits. The first digit is the most significant.
    pub fn new(bases: &[u8]) -> Self {
        Digits { bases: bases.to_vec(), state: PhantomData }
    }
}

impl<S: Bytes> Numbering for Digits<S> {
    type State = S;

    fn size(&self) -> u64 {
        self.bases.iter().map(|&base| base.into()).fold(1, u64::saturating_mul)
    }

    #[inline(always)]
    fn number(&self, state: &S) -> Option<u64> {
        let digits = Some(state.as_ref()).filter(|digits| digits.len() == self.bases.len())?;
        let (mut number, mut is_valid) = (0_u64, true);
        for (&digit, &base) in digits.iter().zip(&self.bases) {
            is_valid &= digit < base;
            number = number.wrapping_mul(base.into()).wrapping_add(digit.into());
        }
        is_valid.then_some(number)
    }

    #[inline]
    fn state(&self, mut number: u64) -> Option<S> {
        let mut buffer = [0; LONGEST];
        let digits = buffer.get_mut(..self.bases.len())?;
        for (digit, &base) in digits.iter_mut().zip(&self.bases).rev() {
            *digit = number.checked_rem(base.into())? as u8;
            number /= u64::from(base);
        }
        S::try_from(digits).ok()
    }
}

impl<A: Numbering, B: Numbering> Numbering for (A, B) {
    type State = (A::State, B::State);

    fn size(&self) -> u64 {
        self.0.size().saturating_mul(self.1.size())
    }

    #[inline(always)]
    fn number(&self, (first, second): &Self::State) -> Option<u64> {
        self.0.number(first)?.checked_mul(self.1.size())?.checked_add(self.1.number(second)?)
    }

    #[inline]
    fn state(&self, number: u64) -> Option<Self::State> {
        let size = self.1.size();
        Some((self.0.state(number.checked_div(size)?)?, self.1.state(number % size)?))
    }
}
