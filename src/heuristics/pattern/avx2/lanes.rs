//! Eight 32-bit numbers at a time.

use std::arch::x86_64::*;
use std::marker::PhantomData;

use bytemuck::cast;

use crate::search::{MAX_CHILDREN, cpu};

pub(super) const LANES: usize = 8;

pub(super) type Lanes = __m256i;
/// A number for each child.
pub(super) type Column = [u32; MAX_CHILDREN];

/// For each set of lanes, their numbers: the permutation that packs them to the front.
static PACKINGS: [[u8; LANES]; 1 << LANES] = {
    let mut packings = [[0; LANES]; 1 << LANES];
    let mut bit = 0;
    while bit < packings.len() * LANES {
        let (set, lane) = (bit / LANES, bit % LANES);
        if set >> lane & 1 == 1 {
            packings[set][(set % (1 << lane)).count_ones() as usize] = lane as u8;
        }
        bit += 1;
    }
    packings
};

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn packing(set: u8) -> Lanes {
    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(PACKINGS[usize::from(set)])))
}

#[inline(always)]
pub(super) fn load(column: &Column, start: usize) -> Lanes {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&column[start..start + LANES]))
}

#[inline(always)]
pub(super) fn store(column: &mut Column, start: usize, lanes: Lanes) {
    column[start..start + LANES].copy_from_slice(&cast::<_, [u32; LANES]>(lanes));
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn all(value: u32) -> Lanes {
    _mm256_set1_epi32(value as i32)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn low_bits(lanes: Lanes, bits: usize) -> Lanes {
    _mm256_and_si256(lanes, all((1 << bits) - 1))
}

/// Three times the number of bits set in each lane.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn thrice_the_count(lanes: Lanes) -> Lanes {
    let counts: Lanes = cast([[0_u8, 3, 3, 6, 3, 6, 6, 9, 3, 6, 6, 9, 6, 9, 9, 12]; 2]);
    let of_nibbles = |lanes| _mm256_shuffle_epi8(counts, _mm256_and_si256(lanes, all(0x0f0f_0f0f)));
    let of_bytes = _mm256_add_epi32(of_nibbles(lanes), of_nibbles(_mm256_srli_epi32::<4>(lanes)));
    _mm256_madd_epi16(_mm256_maddubs_epi16(of_bytes, all(0x0101_0101)), all(0x0001_0001))
}

/// Keeps the compiler from picking a lane out of its register, which is slower than reading it.
#[inline(always)]
fn from_memory<T: Copy>(lane: &T) -> T {
    // SAFETY: a reference is valid for reads.
    unsafe { std::ptr::read_volatile(lane) }
}

/// Eight places in one table, to be read one by one. The processor's own gather is no faster on
/// AMD's, and several times slower where microcode guards it against the Downfall attack.
pub(super) struct Places<'a>(&'a [u32], [u32; LANES]);

impl<'a> Places<'a> {
    /// A place past the end stands for the last entry.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn new(table: &'a [u32], places: Lanes) -> Places<'a> {
        Places(table, cast(_mm256_min_epu32(places, all(last_place(table)))))
    }

    #[inline(always)]
    pub fn read(&self, lane: usize) -> u32 {
        // SAFETY: every place is clamped to the table's last.
        unsafe { *self.0.get_unchecked(from_memory(&self.1[lane]) as usize) }
    }
}

#[inline(always)]
fn last_place(table: &[u32]) -> u32 {
    assert!(!table.is_empty());
    (table.len() - 1) as u32
}

/// A table for each lane's number, as the halves of its address and its last place.
pub(in crate::heuristics::pattern) struct Tables<'a>([[u32; LANES]; 3], PhantomData<&'a u32>);

impl<'a> Tables<'a> {
    pub fn new(tables: [&'a [u32]; LANES]) -> Tables<'a> {
        let starts = tables.map(|table| table.as_ptr().expose_provenance() as u64);
        let [low, high] = [0, 32].map(|shift| starts.map(|start| (start >> shift) as u32));
        Tables([low, high, tables.map(last_place)], PhantomData)
    }

    /// Finds a word in one of the tables for each lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn find(&self, tables: Lanes, places: Lanes) -> [&'a u32; LANES] {
        let [low, high, last] = self.0.map(|part| _mm256_permutevar8x32_epi32(cast(part), tables));
        let (places, zero) = (_mm256_min_epu32(places, last), all(0));
        let address = |start, place| _mm256_add_epi64(start, _mm256_slli_epi64::<2>(place));
        let a = address(_mm256_unpacklo_epi32(low, high), _mm256_unpacklo_epi32(places, zero));
        let b = address(_mm256_unpackhi_epi32(low, high), _mm256_unpackhi_epi32(places, zero));
        let halves =
            [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)];
        let addresses = cast::<_, [u64; LANES]>(halves);
        // SAFETY: each is the start of a table, plus a place that is clamped to that table's last.
        addresses.map(|at| unsafe { &*std::ptr::with_exposed_provenance(at as usize) })
    }
}

#[inline(always)]
pub(super) fn prefetch(words: &[&u32; LANES]) {
    words.iter().for_each(|word| cpu::prefetch(from_memory::<&u32>(word)));
}
