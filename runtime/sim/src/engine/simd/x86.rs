//! What AVX2 and AVX-512 need spelled out.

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
    let (low, high) =
        ([_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)], [_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)]);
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
