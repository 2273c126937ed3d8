//! The number types that actions can cost.

use std::fmt::Debug;

/// The cost of an action or a path: any integer type, `f32` or `f64`.
///
/// An action whose cost is negative, NaN or infinite, and a path whose cost overflows, end the
/// search with an [`Error`](super::Error). An estimate may be infinite, or the type's maximum.
///
/// A bare `1` is an `i32` unless something else decides. A bare `1.0` is an `f64`, so for the other
/// write `1.0_f32`.
///
/// ```
/// use fbound::search::Cost;
///
/// fn total<C: Cost>(costs: &[C]) -> Option<C> {
///     costs.iter().try_fold(C::NOTHING, |sum, &cost| sum.checked_sum(cost))
/// }
/// assert_eq!(total(&[1.5, 2.0]), Some(3.5));
/// assert_eq!(total(&[200_u8, 100]), None);
/// ```
#[diagnostic::on_unimplemented(note = "a cost is an integer, an `f32` or an `f64`")]
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static + Arithmetic {
    /// Zero.
    #[doc(alias = "zero")]
    const NOTHING: Self;
    /// No cost is greater: the type's maximum, or infinity.
    const CEILING: Self;

    /// The sum, unless it overflows or is infinite.
    #[doc(alias = "add")]
    fn checked_sum(self, other: Self) -> Option<Self>;
}

/// What else the searches need of a cost. It cannot be named outside the crate, which seals [`Cost`].
pub trait Arithmetic: Sized {
    /// An integer that is ordered as valid costs are, and is quicker to compare than a float.
    type Rank: Ord + Copy;

    /// False for negatives and NaN.
    fn is_valid(&self) -> bool;
    fn clamped_sum(self, other: Self) -> Self;
    fn clamped_difference(self, other: Self) -> Self;
    fn halved(self) -> Self;
    /// Times a number of millionths. A value that is not valid stays so.
    fn times(self, millionths: u32) -> Self;
    /// The greatest value that is less than this positive one.
    fn just_below(self) -> Self;
    /// The greatest value that may be this one summed in another order.
    fn with_rounding_margin(self) -> Self;
    /// The greatest `f` of a node on a path of this cost. Rounding adds up along a path, so `g` and
    /// an exact `h` drift apart; this allows for 16,000 steps in `f32`, and millions in `f64`.
    fn with_drift_margin(self) -> Self;
    /// The value as a bucket's number, if it is an integer that fits.
    fn bucket(self) -> Option<usize>;
    fn to_f64(self) -> f64;
    fn rank(self) -> Self::Rank;
    /// A valid cost as a table stores it: an integer as itself, and a float as its bits. Codes are
    /// ordered as the costs are. An integer that does not fit gives `u64::MAX`.
    fn to_table_code(self) -> u64;
    fn from_table_code(code: u64) -> Self;
}

macro_rules! integer_costs {
    ($($integer:ty),*) => {$(
        impl Cost for $integer {
            const NOTHING: Self = 0;
            const CEILING: Self = Self::MAX;

            #[inline]
            fn checked_sum(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }

        impl Arithmetic for $integer {
            type Rank = Self;

            #[inline]
            fn is_valid(&self) -> bool {
                *self >= Self::NOTHING
            }
            #[inline]
            fn clamped_sum(self, other: Self) -> Self {
                self.saturating_add(other)
            }
            #[inline]
            fn clamped_difference(self, other: Self) -> Self {
                self.saturating_sub(other).max(0)
            }
            fn halved(self) -> Self {
                self / 2
            }
            #[inline]
            fn times(self, millionths: u32) -> Self {
                if !self.is_valid() {
                    return self;
                }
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
            fn with_drift_margin(self) -> Self {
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
            #[inline]
            fn to_table_code(self) -> u64 {
                u64::try_from(self).unwrap_or(u64::MAX)
            }
            #[inline]
            fn from_table_code(code: u64) -> Self {
                Self::try_from(code).unwrap_or(Self::MAX)
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

/// `f32` or `f64`.
pub trait Float: Copy + PartialOrd + Debug + Send + Sync + 'static + Arithmetic {
    const ZERO_AND_INFINITY: [Self; 2];
}

/// Makes a cost that is a bare `1.0` an `f64` at once. Given just two implementations of [`Cost`],
/// the compiler would put the choice off, and refuse a call such as `cost.sqrt()`. But it prefers
/// what a `dyn` type implements by itself to any `impl`.
pub trait Accepts<F> {
    type Same;
}

impl<T: ?Sized> Accepts<f32> for T {
    type Same = f32;
}

impl<F: Float> Cost for F
where
    dyn Accepts<f64, Same = f64>: Accepts<F, Same = F>,
{
    const NOTHING: F = F::ZERO_AND_INFINITY[0];
    const CEILING: F = F::ZERO_AND_INFINITY[1];

    #[inline]
    fn checked_sum(self, other: F) -> Option<F> {
        Some(self.clamped_sum(other)).filter(|&sum| sum < F::CEILING)
    }
}

macro_rules! float_cost {
    ($float:ty, $rank:ty, $relative_margin:expr) => {
        impl Float for $float {
            const ZERO_AND_INFINITY: [Self; 2] = [0.0, Self::INFINITY];
        }

        impl Arithmetic for $float {
            type Rank = $rank;

            #[inline]
            fn is_valid(&self) -> bool {
                *self >= 0.0
            }
            #[inline]
            fn clamped_sum(self, other: Self) -> Self {
                self + other
            }
            #[inline]
            fn clamped_difference(self, other: Self) -> Self {
                (self - other).max(0.0)
            }
            fn halved(self) -> Self {
                self / 2.0
            }
            #[inline]
            fn times(self, millionths: u32) -> Self {
                // Zero times infinity would not be valid.
                if millionths == 0 && self.is_valid() {
                    0.0
                } else {
                    self * (millionths.max(1) as Self / 1e6)
                }
            }
            fn just_below(self) -> Self {
                self.next_down()
            }
            fn with_rounding_margin(self) -> Self {
                self * (1.0 + $relative_margin)
            }
            fn with_drift_margin(self) -> Self {
                self * (1.0 + 1000.0 * $relative_margin)
            }
            #[inline]
            fn bucket(self) -> Option<usize> {
                None
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
            #[inline]
            fn rank(self) -> $rank {
                self.to_bits().cast_signed()
            }
            #[inline]
            fn to_table_code(self) -> u64 {
                self.abs().to_bits().into()
            }
            #[inline]
            fn from_table_code(code: u64) -> Self {
                Self::from_bits(code as _)
            }
        }
    };
}

float_cost!(f32, i32, 1e-6);
float_cost!(f64, i64, 1e-12);

/// The cost of a path of cost `g` and one more action.
#[inline(always)]
pub(crate) fn extend<C: Cost, E>(g: C, action_cost: C) -> Result<C, super::Error<E>> {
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
pub(crate) fn min<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

#[inline(always)]
pub(crate) fn max<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}
