//! Eight 32-bit numbers at a time.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::search::MAX_CHILDREN;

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

/// Eight plain reads; a place past the end reads the last entry. The processor's own gather is no
/// faster on AMD's, and several times slower where microcode guards it against the Downfall attack.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn gather(table: &[u32], places: Lanes) -> Lanes {
    let last = u32::try_from(table.len()).ok().and_then(|len| len.checked_sub(1));
    let places = _mm256_min_epu32(places, all(last.expect("a table of a sensible size")));
    // SAFETY: every place is clamped to the table's last.
    let read = |place: u32| unsafe { *table.get_unchecked(place as usize) };
    let pairs: [u64; LANES / 2] = cast(places);
    cast(pairs.map(|pair| [read(pair as u32), read((pair >> 32) as u32)]))
}
