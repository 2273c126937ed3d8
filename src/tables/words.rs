//! Memory for a table.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::atomic::AtomicU64;

use super::Unavailable;

/// An array of 64-bit words. A big one lies on huge pages where the system has them, because
/// random reads otherwise spend most of their time translating addresses.
pub(crate) struct Words {
    /// Points into `_memory`, and saves finding the aligned part of that at every read.
    words: NonNull<[u64]>,
    #[cfg(not(target_family = "wasm"))]
    _memory: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    _memory: Vec<u64>,
}

// SAFETY: `Words` owns the memory that it points to, as a `Box<[u64]>` does.
unsafe impl Send for Words {}
// SAFETY: as for `Send`; the words change only through `&mut self`.
unsafe impl Sync for Words {}

impl Words {
    #[cfg(target_family = "wasm")]
    pub fn zeroed(len: usize) -> Result<Words, Unavailable> {
        let mut memory = Vec::new();
        memory.try_reserve_exact(len).map_err(|_| Unavailable::OutOfMemory)?;
        memory.resize(len, 0);
        Ok(Words { words: NonNull::from(&mut memory[..]), _memory: memory })
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn zeroed(len: usize) -> Result<Words, Unavailable> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(8).filter(|&bytes| bytes < isize::MAX as usize);
        let bytes = bytes.ok_or(Unavailable::OutOfMemory)?;
        let alignment = if bytes >= HUGE_PAGE / 4 { HUGE_PAGE } else { 8 };
        let mut map = memmap2::MmapMut::map_anon(bytes.next_multiple_of(alignment) + alignment)
            .map_err(|_| Unavailable::OutOfMemory)?;
        #[cfg(target_os = "linux")]
        if alignment == HUGE_PAGE {
            // Without them, the table is only slower.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let start = map.as_ptr().addr().wrapping_neg() % alignment;
        let words = NonNull::from(bytemuck::cast_slice_mut(&mut map[start..start + bytes]));
        Ok(Words { words, _memory: map })
    }

    pub fn collect(words: impl ExactSizeIterator<Item = u64>) -> Result<Words, Unavailable> {
        let mut collected = Words::zeroed(words.len())?;
        collected.iter_mut().zip(words).for_each(|(place, word)| *place = word);
        Ok(collected)
    }

    /// The words, for threads to change together.
    pub fn as_atomic(&mut self) -> &[AtomicU64] {
        // SAFETY: the words are aligned to 8 bytes, as atomic ones are, and borrowed exclusively.
        unsafe { std::slice::from_raw_parts(self.words.as_ptr().cast(), self.words.len()) }
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        // SAFETY: the memory lives, unmoved, as long as `self`, and is reached in no other way.
        unsafe { self.words.as_ref() }
    }
}

impl DerefMut for Words {
    fn deref_mut(&mut self) -> &mut [u64] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { self.words.as_mut() }
    }
}
