//! Vector instructions on integers and bits.

use wavejit_isa::Opcode::{self, *};

use super::scalar::{bit_mask, leading_signs, or_none};
use crate::engine::lanes::{Imm, Lane, Uniform, fast, plain};
use crate::engine::{Handler, Simd};

#[inline(always)]
fn u24(x: u32) -> u32 {
    x & 0xff_ffff
}

#[inline(always)]
fn i24(x: i32) -> i32 {
    x << 8 >> 8
}

fn median<T: Ord + Copy>(a: T, b: T, c: T) -> T {
    a.min(b).max(a.max(b).min(c))
}

#[inline(always)]
fn add_with_carry(a: u32, b: u32, carry: bool) -> (u32, bool) {
    let partial = a.wrapping_add(b);
    let sum = partial.wrapping_add(carry as u32);
    (sum, (partial < a) | (sum < partial))
}

/// Adds `c` to the product whose halves are given, and tells the carry. Hosts are slow to put 64-bit lanes together.
#[inline(always)]
fn add_wide(low: u32, high: u32, c: u64) -> (u64, bool) {
    let (low, carry) = add_with_carry(low, c as u32, false);
    let (high, carry) = add_with_carry(high, (c >> 32) as u32, carry);
    (u64::from(low) | u64::from(high) << 32, carry)
}

#[inline(always)]
fn mul_high(a: u32, b: u32) -> u32 {
    ((a as u64 * b as u64) >> 32) as u32
}

#[inline(always)]
fn mul_high_signed(a: i32, b: i32) -> i32 {
    ((a as i64 * b as i64) >> 32) as i32
}

#[inline(always)]
fn sub_with_borrow(a: u32, b: u32, borrow: bool) -> (u32, bool) {
    (a.wrapping_sub(b).wrapping_sub(borrow as u32), (a < b) | (a == b) & borrow)
}

/// The sum of the products of `bits`-wide fields. Bits 0 and 1 of `signed` stand for `a` and `b`.
fn dot(a: u32, b: u32, bits: u32, signed: u32) -> i64 {
    let field = |x: u32, at: u32, signed: bool| {
        let top = x << (32 - bits - at);
        if signed { i64::from(top as i32 >> (32 - bits)) } else { i64::from(top >> (32 - bits)) }
    };
    (0..32 / bits).map(|n| field(a, n * bits, signed & 1 != 0) * field(b, n * bits, signed & 2 != 0)).sum()
}

/// The sum of absolute differences. If `masked`, a zero byte of the reference counts for nothing.
fn sad(a: [u8; 4], reference: [u8; 4], masked: bool) -> u32 {
    a.into_iter().zip(reference).filter(|&(_, b)| !masked || b != 0).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

fn sad16(a: [u16; 2], b: [u16; 2]) -> u32 {
    u32::from(a[0].abs_diff(b[0])) + u32::from(a[1].abs_diff(b[1]))
}

fn quad_sad(a: u64, reference: [u8; 4], sums: u64, masked: bool, add: fn(u16, u16) -> u16) -> u64 {
    (0..4).fold(0, |result, n| {
        let difference = sad(((a >> (8 * n)) as u32).to_le_bytes(), reference, masked);
        result | u64::from(add((sums >> (16 * n)) as u16, difference as u16)) << (16 * n)
    })
}

pub(super) fn arithmetic(op: Opcode, simd: Simd) -> Option<Handler> {
    Some(match op {
        VAddNcU32 | VAddNcI32 => fast(simd, u32::wrapping_add),
        VSubNcU32 | VSubNcI32 => fast(simd, u32::wrapping_sub),
        VAddNcU16 | VAddNcI16 => fast(simd, u16::wrapping_add),
        VSubNcU16 | VSubNcI16 => fast(simd, u16::wrapping_sub),
        VAddCoU32 => fast(simd, |a: u32, b: u32| add_with_carry(a, b, false)),
        VSubCoU32 => fast(simd, |a: u32, b: u32| (a.wrapping_sub(b), a < b)),
        VAddCoCiU32 => fast(simd, add_with_carry),
        VSubCoCiU32 => fast(simd, sub_with_borrow),
        VAdd3U32 => fast(simd, |a: u32, b: u32, c: u32| a.wrapping_add(b).wrapping_add(c)),
        VAddLshlU32 => fast(simd, |a: u32, b: u32, n: u32| a.wrapping_add(b) << (n & 31)),
        VLshlAddU32 => fast(simd, |a: u32, n: u32, c: u32| (a << (n & 31)).wrapping_add(c)),
        VLshlAddU64 => fast(simd, |a: u64, n: u32, c: u64| (a << (n & 7)).wrapping_add(c)),
        VXadU32 => fast(simd, |a: u32, b: u32, c: u32| (a ^ b).wrapping_add(c)),

        VMulLoU32 => fast(simd, u32::wrapping_mul),
        VMulLoU16 => fast(simd, u16::wrapping_mul),
        VMulHiU32 => fast(simd, mul_high),
        VMulHiI32 => fast(simd, mul_high_signed),
        VMulU32U24 => fast(simd, |a: u32, b: u32| u24(a).wrapping_mul(u24(b))),
        VMulI32I24 => fast(simd, |a: i32, b: i32| i24(a).wrapping_mul(i24(b))),
        VMulHiU32U24 => plain(|a: u32, b: u32| ((u24(a) as u64 * u24(b) as u64) >> 32) as u32),
        VMulHiI32I24 => plain(|a: i32, b: i32| ((i24(a) as i64 * i24(b) as i64) >> 32) as i32),
        VMadU32U24 => fast(simd, |a: u32, b: u32, c: u32| u24(a).wrapping_mul(u24(b)).wrapping_add(c)),
        VMadI32I24 => fast(simd, |a: i32, b: i32, c: i32| i24(a).wrapping_mul(i24(b)).wrapping_add(c)),
        VMadU16 | VMadI16 | VMadLegacyU16 | VMadLegacyI16 => {
            plain(|a: u16, b: u16, c: u16| a.wrapping_mul(b).wrapping_add(c))
        }
        VMadU32U16 => fast(simd, |a: u16, b: u16, c: u32| (a as u32 * b as u32).wrapping_add(c)),
        VMadI32I16 => plain(|a: i16, b: i16, c: i32| (a as i32 * b as i32).wrapping_add(c)),
        VMadU64U32 => fast(simd, |a: u32, b: u32, c: u64| add_wide(a.wrapping_mul(b), mul_high(a, b), c)),
        // The flag is the 65th bit of the sum.
        VMadI64I32 => fast(simd, |a: i32, b: i32, c: u64| {
            let high = mul_high_signed(a, b);
            let (sum, carry) = add_wide(a.wrapping_mul(b) as u32, high as u32, c);
            (sum, carry ^ (high ^ (c >> 32) as i32).is_negative())
        }),

        VMinU32 => fast(simd, u32::min),
        VMinI32 => fast(simd, i32::min),
        VMaxU32 => fast(simd, u32::max),
        VMaxI32 => fast(simd, i32::max),
        VMinU16 => plain(u16::min),
        VMinI16 => plain(i16::min),
        VMaxU16 => plain(u16::max),
        VMaxI16 => plain(i16::max),
        VMin3U32 => fast(simd, |a: u32, b: u32, c: u32| a.min(b).min(c)),
        VMin3I32 => fast(simd, |a: i32, b: i32, c: i32| a.min(b).min(c)),
        VMin3U16 => plain(|a: u16, b: u16, c: u16| a.min(b).min(c)),
        VMin3I16 => plain(|a: i16, b: i16, c: i16| a.min(b).min(c)),
        VMax3U32 => fast(simd, |a: u32, b: u32, c: u32| a.max(b).max(c)),
        VMax3I32 => fast(simd, |a: i32, b: i32, c: i32| a.max(b).max(c)),
        VMax3U16 => plain(|a: u16, b: u16, c: u16| a.max(b).max(c)),
        VMax3I16 => plain(|a: i16, b: i16, c: i16| a.max(b).max(c)),
        VMed3U32 => plain(median::<u32>),
        VMed3I32 => fast(simd, median::<i32>),
        VMed3U16 => plain(median::<u16>),
        VMed3I16 => plain(median::<i16>),
        VMinmaxU32 => plain(|a: u32, b: u32, c: u32| a.min(b).max(c)),
        VMinmaxI32 => fast(simd, |a: i32, b: i32, c: i32| a.min(b).max(c)),
        VMaxminU32 => plain(|a: u32, b: u32, c: u32| a.max(b).min(c)),
        VMaxminI32 => fast(simd, |a: i32, b: i32, c: i32| a.max(b).min(c)),

        VSadU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| sad(a, b, false).wrapping_add(c)),
        VSadHiU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| (sad(a, b, false) << 16).wrapping_add(c)),
        VMsadU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| sad(a, b, true).wrapping_add(c)),
        VSadU16 => plain(|a: [u16; 2], b: [u16; 2], c: u32| sad16(a, b).wrapping_add(c)),
        VSadU32 => plain(|a: u32, b: u32, c: u32| a.abs_diff(b).wrapping_add(c)),
        VQsadPkU16U8 => plain(|a: u64, b: [u8; 4], c: u64| quad_sad(a, b, c, false, u16::wrapping_add)),
        VMqsadPkU16U8 => plain(|a: u64, b: [u8; 4], c: u64| quad_sad(a, b, c, true, u16::wrapping_add)),
        VLerpU8 => plain(|a: [u8; 4], b: [u8; 4], c: [u8; 4]| {
            [0, 1, 2, 3].map(|n| ((a[n] as u16 + b[n] as u16 + (c[n] & 1) as u16) >> 1) as u8)
        }),

        VDot2I32I16 | VDot2cI32I16 => plain(|a: u32, b: u32, c: i32| (dot(a, b, 16, 3) + c as i64) as i32),
        VDot2U32U16 => plain(|a: u32, b: u32, c: u32| (dot(a, b, 16, 0) + c as i64) as u32),
        VDot4I32I8 | VDot4cI32I8 => plain(|a: u32, b: u32, c: i32| (dot(a, b, 8, 3) + c as i64) as i32),
        VDot4U32U8 => plain(|a: u32, b: u32, c: u32| (dot(a, b, 8, 0) + c as i64) as u32),
        VDot4I32Iu8 => plain(|a: u32, b: u32, c: i32, Imm(signed)| (dot(a, b, 8, signed) + c as i64) as i32),
        VDot8I32I4 | VDot8cI32I4 => plain(|a: u32, b: u32, c: i32| (dot(a, b, 4, 3) + c as i64) as i32),
        VDot8U32U4 => plain(|a: u32, b: u32, c: u32| (dot(a, b, 4, 0) + c as i64) as u32),
        VDot8I32Iu4 => plain(|a: u32, b: u32, c: i32, Imm(signed)| (dot(a, b, 4, signed) + c as i64) as i32),
        _ => return None,
    })
}

pub(super) fn to_u32(x: i64) -> u32 {
    x.clamp(0, u32::MAX.into()) as u32
}

pub(super) fn to_i32(x: i64) -> i32 {
    x.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub(super) fn to_u16(x: i64) -> u16 {
    x.clamp(0, u16::MAX.into()) as u16
}

pub(super) fn to_i16(x: i64) -> i16 {
    x.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// The same instructions with `clamp`.
pub(super) fn saturating(op: Opcode) -> Option<Handler> {
    fn or_limit((value, overflowed): (u32, bool), limit: u32) -> (u32, bool) {
        (if overflowed { limit } else { value }, overflowed)
    }
    Some(match op {
        VAddNcU32 => plain(u32::saturating_add),
        VAddNcI32 => plain(i32::saturating_add),
        VAddNcU16 => plain(u16::saturating_add),
        VAddNcI16 => plain(i16::saturating_add),
        VSubNcU32 => plain(u32::saturating_sub),
        VSubNcI32 => plain(i32::saturating_sub),
        VSubNcU16 => plain(u16::saturating_sub),
        VSubNcI16 => plain(i16::saturating_sub),
        VAddCoU32 => plain(|a: u32, b: u32| or_limit(a.overflowing_add(b), u32::MAX)),
        VSubCoU32 => plain(|a: u32, b: u32| or_limit(a.overflowing_sub(b), 0)),
        VAddCoCiU32 => plain(|a: u32, b: u32, c: bool| or_limit(add_with_carry(a, b, c), u32::MAX)),
        VSubCoCiU32 => plain(|a: u32, b: u32, c: bool| or_limit(sub_with_borrow(a, b, c), 0)),
        VMulU32U24 => plain(|a: u32, b: u32| u24(a).saturating_mul(u24(b))),
        VMulI32I24 => plain(|a: i32, b: i32| i24(a).saturating_mul(i24(b))),
        VMadU32U24 => plain(|a: u32, b: u32, c: u32| u24(a).saturating_mul(u24(b)).saturating_add(c)),
        VMadI32I24 => plain(|a: i32, b: i32, c: i32| to_i32(i24(a) as i64 * i24(b) as i64 + c as i64)),
        VMadU16 | VMadLegacyU16 => plain(|a: u16, b: u16, c: u16| a.saturating_mul(b).saturating_add(c)),
        VMadI16 | VMadLegacyI16 => plain(|a: i16, b: i16, c: i16| to_i16(a as i64 * b as i64 + c as i64)),
        VMadU32U16 => plain(|a: u16, b: u16, c: u32| (a as u32 * b as u32).saturating_add(c)),
        VMadI32I16 => plain(|a: i16, b: i16, c: i32| (a as i32 * b as i32).saturating_add(c)),
        VMadU64U32 => plain(|a: u32, b: u32, c: u64| {
            let product = a as u64 * b as u64;
            (product.saturating_add(c), product.overflowing_add(c).1)
        }),
        VMadI64I32 => plain(|a: i32, b: i32, c: i64| {
            let sum = (a as i64 * b as i64).saturating_add(c);
            (sum, sum < 0)
        }),
        VSadU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| sad(a, b, false).saturating_add(c)),
        VSadHiU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| (sad(a, b, false) << 16).saturating_add(c)),
        VMsadU8 => plain(|a: [u8; 4], b: [u8; 4], c: u32| sad(a, b, true).saturating_add(c)),
        VSadU16 => plain(|a: [u16; 2], b: [u16; 2], c: u32| sad16(a, b).saturating_add(c)),
        VSadU32 => plain(|a: u32, b: u32, c: u32| a.abs_diff(b).saturating_add(c)),
        VQsadPkU16U8 => plain(|a: u64, b: [u8; 4], c: u64| quad_sad(a, b, c, false, u16::saturating_add)),
        VMqsadPkU16U8 => plain(|a: u64, b: [u8; 4], c: u64| quad_sad(a, b, c, true, u16::saturating_add)),
        VDot2I32I16 => plain(|a: u32, b: u32, c: i32| to_i32(dot(a, b, 16, 3) + c as i64)),
        VDot2U32U16 => plain(|a: u32, b: u32, c: u32| to_u32(dot(a, b, 16, 0) + c as i64)),
        VDot4I32I8 => plain(|a: u32, b: u32, c: i32| to_i32(dot(a, b, 8, 3) + c as i64)),
        VDot4U32U8 => plain(|a: u32, b: u32, c: u32| to_u32(dot(a, b, 8, 0) + c as i64)),
        VDot4I32Iu8 => plain(|a: u32, b: u32, c: i32, Imm(signed)| to_i32(dot(a, b, 8, signed) + c as i64)),
        VDot8I32I4 => plain(|a: u32, b: u32, c: i32| to_i32(dot(a, b, 4, 3) + c as i64)),
        VDot8U32U4 => plain(|a: u32, b: u32, c: u32| to_u32(dot(a, b, 4, 0) + c as i64)),
        VDot8I32Iu4 => plain(|a: u32, b: u32, c: i32, Imm(signed)| to_i32(dot(a, b, 4, signed) + c as i64)),
        _ => return None,
    })
}

/// Applies a truth table whose index has `a` as its highest bit.
#[inline(always)]
fn truth_table(a: u32, b: u32, c: u32, Imm(table): Imm) -> u32 {
    let entry = |index: u32| (table >> index & 1).wrapping_neg();
    let by_c = |index| c & entry(index + 1) | !c & entry(index);
    let by_b = |index| b & by_c(index + 2) | !b & by_c(index);
    a & by_b(4) | !a & by_b(0)
}

#[inline(always)]
fn permute_bytes(high: u32, low: u32, selectors: u32) -> u32 {
    let byte = |selector: u32| {
        let plain = (if selector & 4 != 0 { high } else { low }) >> (8 * (selector & 3));
        let sign = (((if selector & 2 != 0 { high } else { low }) << (16 * (!selector & 1))) as i32 >> 31) as u32;
        let constant = u32::from(selector > 12).wrapping_neg();
        let special = if selector < 12 { sign } else { constant };
        (if selector < 8 { plain } else { special }) & 0xff
    };
    let field = |at: u32| byte(selectors >> at & 0xff) << at;
    field(0) | field(8) | field(16) | field(24)
}

#[inline(always)]
fn funnel_shift(high: u32, low: u32, n: u32) -> u32 {
    high << 1 << (!n & 31) | low >> (n & 31)
}

/// Quicker forms, for where the source that says how to move the bits is the same in all lanes.
pub(super) fn uniform_bits(op: Opcode, simd: Simd, uniform: [bool; 3]) -> Option<Handler> {
    Some(match (op, uniform) {
        (VLshlrevB32, [true, ..]) => fast(simd, |Uniform(n), a: u32| a << (n & 31)),
        (VLshrrevB32, [true, ..]) => fast(simd, |Uniform(n), a: u32| a >> (n & 31)),
        (VAshrrevI32, [true, ..]) => fast(simd, |Uniform(n), a: i32| a >> (n & 31)),
        (VLshlrevB64, [true, ..]) => fast(simd, |Uniform(n), a: u64| {
            let (low, high, m) = (a as u32, (a >> 32) as u32, n & 31);
            let (low, high) = (low << m, high << m | low >> 1 >> (31 - m));
            let (low, high) = if n & 32 == 0 { (low, high) } else { (0, low) };
            u64::from(low) | u64::from(high) << 32
        }),
        (VLshlAddU32, [_, true, _]) => fast(simd, |a: u32, Uniform(n), c: u32| (a << (n & 31)).wrapping_add(c)),
        (VBfeU32, [_, true, true]) => {
            fast(simd, |a: u32, Uniform(offset), Uniform(width)| a >> (offset & 31) & bit_mask(width, 0))
        }
        (VAlignbitB32, [.., true]) => fast(simd, |high: u32, low: u32, Uniform(n)| funnel_shift(high, low, n)),
        (VPermB32, [.., true]) => fast(simd, |high: u32, low: u32, Uniform(n)| permute_bytes(high, low, n)),
        _ => return None,
    })
}

pub(super) fn bits(op: Opcode, simd: Simd) -> Option<Handler> {
    Some(match op {
        VMovB32 | VMovB16 | VAccvgprReadB32 | VAccvgprWriteB32 | VAccvgprMovB32 => fast(simd, |a: u32| a),
        VMovB64 => fast(simd, |a: u64| a),
        VCndmaskB32 | VCndmaskB16 => fast(simd, |a: u32, b: u32, second: bool| if second { b } else { a }),
        VAndB32 | VAndB16 => fast(simd, |a: u32, b: u32| a & b),
        VOrB32 | VOrB16 => fast(simd, |a: u32, b: u32| a | b),
        VXorB32 | VXorB16 => fast(simd, |a: u32, b: u32| a ^ b),
        VXnorB32 => fast(simd, |a: u32, b: u32| !(a ^ b)),
        VNotB32 | VNotB16 => fast(simd, |a: u32| !a),
        VOr3B32 => fast(simd, |a: u32, b: u32, c: u32| a | b | c),
        VXor3B32 => fast(simd, |a: u32, b: u32, c: u32| a ^ b ^ c),
        VAndOrB32 => fast(simd, |a: u32, b: u32, c: u32| a & b | c),
        VBfiB32 => fast(simd, |mask: u32, a: u32, b: u32| mask & a | !mask & b),
        VBitop3B32 | VBitop3B16 => fast(simd, truth_table),

        VLshlrevB32 => fast(simd, |n: u32, a: u32| a << (n & 31)),
        VLshrrevB32 => fast(simd, |n: u32, a: u32| a >> (n & 31)),
        VAshrrevI32 => fast(simd, |n: u32, a: i32| a >> (n & 31)),
        VLshlrevB16 => fast(simd, |n: u32, a: u32| a << (n & 15) & 0xffff),
        VLshrrevB16 => fast(simd, |n: u32, a: u32| (a & 0xffff) >> (n & 15)),
        VAshrrevI16 => fast(simd, |n: u32, a: i16| a >> (n & 15)),
        VLshlrevB64 => fast(simd, |n: u32, a: u64| a << (n & 63)),
        VLshrrevB64 => fast(simd, |n: u32, a: u64| a >> (n & 63)),
        VAshrrevI64 => fast(simd, |n: u32, a: i64| a >> (n & 63)),
        VLshlOrB32 => fast(simd, |a: u32, n: u32, c: u32| a << (n & 31) | c),
        VAlignbitB32 => fast(simd, funnel_shift),
        VAlignbyteB32 => {
            plain(|high: u32, low: u32, n: u32| (((high as u64) << 32 | low as u64) >> (n % 4 * 8)) as u32)
        }
        VPermB32 => fast(simd, permute_bytes),
        VAshrPkI8I32 => {
            plain(|a: i32, b: i32, n: u32| u16::from_le_bytes([a, b].map(|x| (x >> (n & 31)).clamp(-128, 127) as u8)))
        }
        VAshrPkU8I32 => {
            plain(|a: i32, b: i32, n: u32| u16::from_le_bytes([a, b].map(|x| (x >> (n & 31)).clamp(0, 255) as u8)))
        }

        VBfeU32 => fast(simd, |a: u32, offset: u32, width: u32| a >> (offset & 31) & bit_mask(width, 0)),
        VBfeI32 => fast(simd, |a: i32, offset: u32, width: u32| {
            let unused = width.wrapping_neg() & 31;
            if width & 31 == 0 { 0 } else { a >> (offset & 31) << unused >> unused }
        }),
        VBfmB32 => plain(bit_mask),
        VBfrevB32 => fast(simd, u32::reverse_bits),
        VBcntU32B32 => fast(simd, |a: u32, b: u32| a.count_ones().wrapping_add(b)),
        VMbcntLoU32B32 => fast(simd, |a: u32, b: u32, Lane(n)| (a & bit_mask(n, 0)).count_ones().wrapping_add(b)),
        VClzI32U32 => fast(simd, |a: u32| or_none(a.leading_zeros(), 32)),
        VCtzI32B32 => fast(simd, |a: u32| or_none(a.trailing_zeros(), 32)),
        VClsI32 => plain(|a: i32| leading_signs(a.into(), 32)),
        _ => return None,
    })
}
