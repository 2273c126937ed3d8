//! The few things that are done for the processor's sake, each behind a safe function.

/// Asks the processor to fetch the memory at `address` into its cache, and does not wait for it.
///
/// It takes a reference too: `prefetch(&table[index])`. One random read from a big table takes far
/// longer than many that overlap, so a [sieve](super::Heuristic::sieve) asks for all of its entries
/// first. Any address is harmless.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(address.cast(), _MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch reads nothing and never faults, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, preserves_flags));
    }
    let _ = address;
}

/// Runs `work`, compiled for this processor's newer instructions if it has them and they are not
/// turned off with `FBOUND_PORTABLE`. A plain x86-64 build lacks even a bit count.
///
/// Only what is inlined into `work` benefits, so mark it and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    // A debug build does without, since this compiles each inner loop twice.
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_modern() {
            // SAFETY: `is_modern` found every feature that `modern` enables.
            return unsafe { modern(work) };
        }
    }
    work()
}

#[cfg(target_arch = "x86_64")]
pub(crate) fn is_modern() -> bool {
    use std::sync::LazyLock;
    static MODERN: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("FBOUND_PORTABLE").is_none_or(|value| value.is_empty())
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    *MODERN
}

/// Moves a long list onto huge pages, where the system has them, since random reads otherwise
/// spend much of their time translating addresses. Returns where in the new list the items begin.
pub(crate) fn on_huge_pages<T: Clone>(items: Vec<T>) -> (Vec<T>, usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = size_of_val(&items[..]);
    if bytes < HUGE_PAGE / 2 || !cfg!(target_os = "linux") {
        return (items, 0);
    }
    let pages = bytes.next_multiple_of(HUGE_PAGE);
    let mut moved = Vec::<T>::with_capacity((pages + HUGE_PAGE).div_ceil(size_of::<T>()));
    let gap = moved.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
    #[cfg(target_os = "linux")]
    // SAFETY: the range is within the list's own room, and this advice changes no content.
    unsafe {
        libc::madvise(moved.as_mut_ptr().byte_add(gap).cast(), pages, libc::MADV_HUGEPAGE);
    }
    let first = gap / size_of::<T>();
    moved.resize(first, items[0].clone());
    moved.extend(items);
    (moved, first)
}
