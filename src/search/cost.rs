//! The number types that actions can cost.

use std::fmt::Debug;

/// The cost of an action or a path: any unsigned integer, or `f64`.
///
/// An action whose cost is negative, NaN or infinite, and a path whose cost overflows, end the
/// search with an [`Error`](super::Error). An estimate may be infinite, or the type's maximum.
#[diagnostic::on_unimplemented(
    note = "costs are unsigned integers or `f64`: write `1_u32`, not `1`"
)]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static + Arithmetic {}

/// What the searches need of a cost. It cannot be named outside the crate, which seals [`Cost`].
pub trait Arithmetic: Sized {
    /// An integer that is ordered as valid costs are, and is quicker to compare than a float.
    type Rank: Ord + Copy;

    const NOTHING: Self;
    /// No cost is greater.
    const CEILING: Self;

    /// False for negatives and NaN.
    fn is_valid(&self) -> bool;
    fn checked_sum(self, other: Self) -> Option<Self>;
    fn clamped_sum(self, other: Self) -> Self;
    fn clamped_difference(self, other: Self) -> Self;
    fn halved(self) -> Self;
    /// Times a number of millionths. A value that is not valid stays so.
    fn times(self, millionths: u32) -> Self;
    /// The greatest value that is less than this positive one.
    fn just_below(self) -> Self;
    /// The greatest value that may be this one summed in another order.
    fn with_rounding_margin(self) -> Self;
    /// The value as a bucket's number, if it is an integer that fits.
    fn bucket(self) -> Option<usize>;
    fn to_f64(self) -> f64;
    fn rank(self) -> Self::Rank;
}

macro_rules! unsigned_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {}

        impl Arithmetic for $integer {
            type Rank = Self;

            const NOTHING: Self = 0;
            const CEILING: Self = Self::MAX;

            #[inline]
            fn is_valid(&self) -> bool {
                true
            }
            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn clamped_sum(self, other: Self) -> Self {
                self.saturating_add(other)
            }
            #[inline]
            fn clamped_difference(self, other: Self) -> Self {
                self.saturating_sub(other)
            }
            fn halved(self) -> Self {
                self / 2
            }
            #[inline]
            fn times(self, millionths: u32) -> Self {
                // Room is left for `g`: where `g + h` is clamped, a search cannot tell nodes apart.
                let most = self.max(Self::MAX - Self::MAX / 4);
                let product = (self as u128).checked_mul(millionths.into());
                product.map_or(most, |product| (product / 1_000_000).min(most as u128) as Self)
            }
            fn just_below(self) -> Self {
                self - 1
            }
            fn with_rounding_margin(self) -> Self {
                self
            }
            #[inline]
            fn bucket(self) -> Option<usize> {
                // A sum that was clamped has lost its estimate, which buckets would need back.
                usize::try_from(self).ok().filter(|&number| self < Self::MAX && number < usize::MAX)
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline]
            fn rank(self) -> Self {
                self
            }
        }
    )*};
}

unsigned_costs!(u8, u16, u32, u64, u128, usize);

impl Cost for f64 {}

impl Arithmetic for f64 {
    type Rank = i64;

    const NOTHING: f64 = 0.0;
    const CEILING: f64 = f64::INFINITY;

    #[inline]
    fn is_valid(&self) -> bool {
        *self >= 0.0
    }
    #[inline]
    fn checked_sum(self, other: f64) -> Option<f64> {
        Some(self + other).filter(|&sum| sum < f64::INFINITY)
    }
    #[inline]
    fn clamped_sum(self, other: f64) -> f64 {
        self + other
    }
    #[inline]
    fn clamped_difference(self, other: f64) -> f64 {
        (self - other).max(0.0)
    }
    fn halved(self) -> f64 {
        self / 2.0
    }
    #[inline]
    fn times(self, millionths: u32) -> f64 {
        // Zero times infinity would not be valid.
        if millionths == 0 && self.is_valid() {
            0.0
        } else {
            self * (f64::from(millionths.max(1)) / 1e6)
        }
    }
    fn just_below(self) -> f64 {
        self.next_down()
    }
    fn with_rounding_margin(self) -> f64 {
        self * (1.0 + 1e-12)
    }
    #[inline]
    fn bucket(self) -> Option<usize> {
        None
    }
    #[inline]
    fn to_f64(self) -> f64 {
        self
    }
    #[inline]
    fn rank(self) -> i64 {
        self.to_bits().cast_signed()
    }
}

/// The cost of a path of cost `g` and one more action.
#[inline(always)]
pub(super) fn extend<C: Cost, E>(g: C, action_cost: C) -> Result<C, super::Error<E>> {
    #[cold]
    fn fault<E>(is_valid: bool) -> super::Error<E> {
        if is_valid { super::Error::CostOverflow } else { super::Error::InvalidCost }
    }
    let is_valid = action_cost.is_valid();
    match g.checked_sum(action_cost) {
        Some(sum) if is_valid => Ok(sum),
        _ => Err(fault(is_valid)),
    }
}

#[inline(always)]
pub(super) fn min<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

#[inline(always)]
pub(super) fn max<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}
