//! The host's vector instructions, chosen once at run time.
//!
//! Arithmetic is written for one lane and vectorised by the compiler, once for each level. Only what it would do
//! badly is spelled out here: going between lanes and bit masks, and between rows and elements of four words.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use super::{LANES, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// A level that this host is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    pub const PORTABLE: Simd = Simd(Level::Portable);

    /// From the least capable to the most.
    pub fn available() -> Vec<Simd> {
        #[cfg(target_arch = "x86_64")]
        let levels = x86::available();
        #[cfg(target_arch = "aarch64")]
        let levels = std::arch::is_aarch64_feature_detected!("neon").then_some(Level::Neon);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let levels = None;
        [Level::Portable].into_iter().chain(levels).map(Simd).collect()
    }

    pub fn best() -> Simd {
        static BEST: LazyLock<Simd> = LazyLock::new(|| Simd::available().pop().unwrap_or(Simd::PORTABLE));
        *BEST
    }

    /// # Safety
    /// The host must have `level`.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(super) const unsafe fn assume(level: Level) -> Simd {
        Simd(level)
    }

    pub(super) fn level(self) -> Level {
        self.0
    }

    pub fn has_avx2(self) -> bool {
        cfg!(target_arch = "x86_64") && self != Simd::PORTABLE
    }

    /// The top bit of each lane.
    #[inline(always)]
    pub fn signs(self, row: &Row) -> u32 {
        match self.0 {
            Level::Portable => portable_signs(row),
            // SAFETY: `self` proves that the host has the level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::signs_avx2(row) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::signs_avx512(row) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Level::Neon => unsafe { neon::signs(row) },
        }
    }

    /// The lanes for which `holds`.
    #[inline(always)]
    pub fn lanes_where(self, holds: impl Fn(usize) -> bool) -> u32 {
        self.signs(&Row::from_fn(
            #[inline(always)]
            |lane| u32::from(holds(lane)).wrapping_neg(),
        ))
    }

    /// Whether it `holds` for any lane, which is cheaper to tell than for which.
    #[inline(always)]
    pub fn any(self, holds: impl Fn(usize) -> bool) -> bool {
        let lanes = Row::from_fn(
            #[inline(always)]
            |lane| u32::from(holds(lane)).wrapping_neg(),
        );
        match self.0 {
            // SAFETY: `self` proves that the host has the level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::any_avx2(&lanes) },
            _ => self.signs(&lanes) != 0,
        }
    }

    /// A row for each word of the lanes' elements.
    #[inline(always)]
    pub fn rows_of(self, element: impl Fn(usize) -> [u32; 4]) -> [Row; 4] {
        let mut rows = [Row::splat(0); 4];
        for first in (0..LANES).step_by(8) {
            let mut elements = [[0; 4]; 8];
            for (lane, place) in elements.iter_mut().enumerate() {
                *place = element(first + lane);
            }
            let words: [[u32; 8]; 4] = match self.0 {
                // SAFETY: `self` proves that the host has the level.
                #[cfg(target_arch = "x86_64")]
                Level::Avx2 | Level::Avx512 => unsafe { x86::words_of(elements) },
                _ => std::array::from_fn(|word| elements.map(|element| element[word])),
            };
            for (row, words) in rows.iter_mut().zip(&words) {
                row.0[first..first + 8].copy_from_slice(words);
            }
        }
        rows
    }

    /// The inverse of [`rows_of`](Self::rows_of).
    #[inline(always)]
    pub fn elements_of(self, rows: &[Row; 4], elements: &mut [[u32; 4]; LANES]) {
        match self.0 {
            // SAFETY: `self` proves that the host has the level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { x86::elements_of(rows, elements) },
            _ => *elements = std::array::from_fn(|lane| rows.each_ref().map(|row| row.0[lane])),
        }
    }

    /// Copies the lanes in `mask`.
    #[inline(always)]
    pub fn merge(self, into: &mut Row, from: &Row, mask: u32) {
        if mask == u32::MAX {
            return *into = *from;
        }
        match self.0 {
            Level::Portable => portable_merge(into, from, mask),
            // SAFETY: `self` proves that the host has the level.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::merge_avx2(into, from, mask) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::merge_avx512(into, from, mask) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Level::Neon => unsafe { neon::merge(into, from, mask) },
        }
    }
}

/// Has `place` written out and read back. The compiler then vectorises the loops before and after it one by one,
/// where it would pick single lanes out of vectors. Unlike `black_box`, it lets a handler end in a jump.
#[inline(always)]
pub(super) fn settle<T>(place: &mut T) -> &mut T {
    // SAFETY: there is no instruction in it.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    unsafe {
        std::arch::asm!("/* {} */", in(reg) std::ptr::from_mut(place), options(nostack, preserves_flags));
    }
    place
}

#[inline(never)]
fn portable_signs(row: &Row) -> u32 {
    (0..LANES).fold(0, |mask, lane| mask | (row.0[lane] >> 31) << lane)
}

#[inline(never)]
fn portable_merge(into: &mut Row, from: &Row, mask: u32) {
    *into = Row::from_fn(|lane| if mask & 1 << lane != 0 { from.0[lane] } else { into.0[lane] });
}
