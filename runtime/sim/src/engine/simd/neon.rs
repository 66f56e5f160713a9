//! What AArch64 needs spelled out.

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
