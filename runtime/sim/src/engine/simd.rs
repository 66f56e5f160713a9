//! The host's vector instructions, chosen once at run time.
//!
//! Arithmetic is written for one lane and vectorised by the compiler, once for each level. Only what it would do
//! badly is spelled out here: going between lanes and bit masks, and between rows and elements of four words.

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

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    use super::Row;

    #[inline(always)]
    fn eighths(row: &Row) -> [uint32x4_t; 8] {
        // SAFETY: both are 128 bytes of plain data.
        unsafe { transmute(*row) }
    }

    /// Each lane has its own bit of a mask.
    #[inline(always)]
    fn bits() -> [uint32x4_t; 8] {
        eighths(&Row::from_fn(|lane| 1 << lane))
    }

    /// There is no instruction that gathers sign bits, so the bits of the negative lanes are summed.
    #[inline]
    #[target_feature(enable = "neon")]
    pub fn signs(row: &Row) -> u32 {
        let (lanes, bits, mut mask) = (eighths(row), bits(), vdupq_n_u32(0));
        for eighth in 0..8 {
            mask = vbslq_u32(bits[eighth], vcltzq_s32(vreinterpretq_s32_u32(lanes[eighth])), mask);
        }
        vaddvq_u32(mask)
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn merge(into: &mut Row, from: &Row, mask: u32) {
        let (mut merged, new, bits) = (eighths(into), eighths(from), bits());
        for eighth in 0..8 {
            merged[eighth] = vbslq_u32(vtstq_u32(vdupq_n_u32(mask), bits[eighth]), new[eighth], merged[eighth]);
        }
        // SAFETY: both are 128 bytes of plain data.
        *into = unsafe { transmute::<[uint32x4_t; 8], Row>(merged) };
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{LANES, Level, Row};

    /// Checks every feature that the handlers of a level are compiled with.
    pub fn available() -> impl Iterator<Item = Level> {
        let avx2 = has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
        let avx512 = has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512dq") && has!("avx512vl");
        [avx2.then_some(Level::Avx2), (avx2 && avx512).then_some(Level::Avx512)].into_iter().flatten()
    }

    #[inline(always)]
    fn quarters(row: &Row) -> [__m256; 4] {
        // SAFETY: both are 128 bytes of plain data.
        unsafe { transmute(*row) }
    }

    #[inline(always)]
    fn halves(row: &Row) -> [__m512i; 2] {
        // SAFETY: both are 128 bytes of plain data.
        unsafe { transmute(*row) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn signs_avx2(row: &Row) -> u32 {
        let [a, b, c, d] = quarters(row);
        let low = _mm256_movemask_ps(a) | _mm256_movemask_ps(b) << 8;
        (low | _mm256_movemask_ps(c) << 16 | _mm256_movemask_ps(d) << 24) as u32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn any_avx2(row: &Row) -> bool {
        let [a, b, c, d] = quarters(row);
        _mm256_movemask_ps(_mm256_or_ps(_mm256_or_ps(a, b), _mm256_or_ps(c, d))) != 0
    }

    /// Four by four words, in each half of the vectors.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn transpose([a, b, c, d]: [__m256; 4]) -> [__m256; 4] {
        let (low, high) = (
            [_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)],
            [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)],
        );
        [
            _mm256_shuffle_ps::<0x44>(low[0], low[1]),
            _mm256_shuffle_ps::<0xee>(low[0], low[1]),
            _mm256_shuffle_ps::<0x44>(high[0], high[1]),
            _mm256_shuffle_ps::<0xee>(high[0], high[1]),
        ]
    }

    /// Eight lanes of each row.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn words_of(elements: [[u32; 4]; 8]) -> [[u32; 8]; 4] {
        // SAFETY: both are 128 bytes of plain data.
        let elements = unsafe { transmute::<[[u32; 4]; 8], [__m128; 8]>(elements) };
        let pair = |lane: usize| _mm256_set_m128(elements[lane + 4], elements[lane]);
        // SAFETY: as above.
        unsafe { transmute(transpose([pair(0), pair(1), pair(2), pair(3)])) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn elements_of(rows: &[Row; 4], elements: &mut [[u32; 4]; LANES]) {
        for (quarter, elements) in elements.chunks_exact_mut(8).enumerate() {
            let word = |word: usize| quarters(&rows[word])[quarter];
            for (lane, pair) in transpose([word(0), word(1), word(2), word(3)]).into_iter().enumerate() {
                // SAFETY: both are 32 bytes of plain data.
                [elements[lane], elements[lane + 4]] = unsafe { transmute::<__m256, [[u32; 4]; 2]>(pair) };
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    pub fn signs_avx512(row: &Row) -> u32 {
        let [low, high] = halves(row);
        u32::from(_mm512_movepi32_mask(low)) | u32::from(_mm512_movepi32_mask(high)) << 16
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn merge_avx2(into: &mut Row, from: &Row, mask: u32) {
        let mut merged = quarters(from);
        let (mask, to_sign) = (_mm256_set1_epi32(mask as i32), quarters(&Row::from_fn(|lane| 31 - lane as u32)));
        for quarter in 0..4 {
            let signs = _mm256_sllv_epi32(mask, _mm256_castps_si256(to_sign[quarter]));
            // A plain read would make this a masked store, which is slow on AMD's processors and stalls the next load.
            // SAFETY: it is a part of the row, which is aligned for it.
            let old = unsafe { std::ptr::from_ref(into).cast::<__m256>().add(quarter).read_volatile() };
            merged[quarter] = _mm256_blendv_ps(old, merged[quarter], _mm256_castsi256_ps(signs));
        }
        // SAFETY: both are 128 bytes of plain data.
        *into = unsafe { transmute::<[__m256; 4], Row>(merged) };
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn merge_avx512(into: &mut Row, from: &Row, mask: u32) {
        let (old, new) = (halves(into), halves(from));
        let low = _mm512_mask_mov_epi32(old[0], mask as u16, new[0]);
        let high = _mm512_mask_mov_epi32(old[1], (mask >> 16) as u16, new[1]);
        // SAFETY: both are 128 bytes of plain data.
        *into = unsafe { transmute::<[__m512i; 2], Row>([low, high]) };
    }
}
