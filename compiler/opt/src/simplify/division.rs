//! Division by a constant, as multiplication by its reciprocal (Granlund and Montgomery).
//!
//! With `m = ceil(2^p / d)` and the excess `e = m * d - 2^p`, `x * m >> p` is the quotient while `e * x < 2^p`. So
//! the fewer bits `x` is known to have, the cheaper the code.

use wavejit_ir::{BinOp, IntCond, Op, Type, Value};

use crate::Builder;
use crate::builder::{mask, sign_extend};

pub(super) fn by_constant(b: &mut Builder<'_>, inst: Value) -> Option<Value> {
    let ([x, divisor], bits) = (b.args(inst), b.ty(inst).common_bits()?);
    let divisor = b.func.as_constant(divisor).filter(|&divisor| divisor != 0)?;
    let is_signed = matches!(b.op(inst), Op::Binary(BinOp::SDiv | BinOp::SRem))
        && !(b.is_non_negative(x) && sign_extend(divisor, bits) > 0);
    let is_quotient = matches!(b.op(inst), Op::Binary(BinOp::UDiv | BinOp::SDiv));
    let fits_32_bits = bits == 64 && (b.possible_ones(x) | divisor) >> 32 == 0;
    let quotient = match is_signed {
        true => signed(b, x, sign_extend(divisor, bits), bits),
        false if divisor.is_power_of_two() => return None,
        false if fits_32_bits => {
            let low = b.trunc(x, Type::I32);
            let quotient = unsigned(b, low, divisor, 32);
            b.zext(quotient, Type::I64)
        }
        false => unsigned(b, x, divisor, bits),
    };
    if is_quotient {
        return Some(quotient);
    }
    if !is_signed && bits == 64 && divisor >> 32 == 0 {
        let [x, quotient] = [x, quotient].map(|value| b.trunc(value, Type::I32));
        let remainder = remainder(b, x, quotient, divisor, false);
        return Some(b.zext(remainder, Type::I64));
    }
    Some(remainder(b, x, quotient, divisor, is_signed))
}

fn remainder(b: &mut Builder<'_>, x: Value, quotient: Value, divisor: u64, is_signed: bool) -> Value {
    let product = b.mul(quotient, divisor);
    let remainder = b.sub(x, product);
    if !is_signed {
        b.restrict_ones(remainder, mask(u64::BITS - divisor.leading_zeros()));
    }
    remainder
}

/// The multiplier for a shift of `shift`, if it is exact up to `max`.
fn multiplier(divisor: u64, shift: u32, max: u64) -> Option<u128> {
    let (power, divisor) = (1u128 << shift, u128::from(divisor));
    let multiplier = power.div_ceil(divisor);
    ((multiplier * divisor - power) * u128::from(max) < power).then_some(multiplier)
}

/// The first shift from `least` on that has a multiplier, with it.
fn first_multiplier(divisor: u64, least: u32, max: u64) -> (u32, u128) {
    let found = (least..128).find_map(|shift| Some((shift, multiplier(divisor, shift, max)?)));
    found.expect("the widths of the divisor and the dividend together are always enough")
}

/// `divisor` is no power of two.
fn unsigned(b: &mut Builder<'_>, x: Value, divisor: u64, bits: u32) -> Value {
    let max = b.possible_ones(x);
    if max / 2 < divisor {
        let fits = b.icmp(IntCond::Uge, x, divisor);
        return b.zext(fits, b.ty(x));
    }
    if max >> 16 == 0 {
        let (shift, multiplier) = first_multiplier(divisor, 0, max);
        if shift < bits && multiplier * u128::from(max) <= mask(bits).into() {
            let product = b.mul(x, multiplier as u64);
            return b.lshr(product, u64::from(shift));
        }
    }
    let (shift, multiplier) = first_multiplier(divisor, bits, max);
    let shift = u64::from(shift - bits);
    if multiplier >> bits == 0 {
        let high = b.umulhi(x, multiplier as u64);
        return b.lshr(high, shift);
    }
    if divisor.is_multiple_of(2) {
        let halved = b.lshr(x, u64::from(divisor.trailing_zeros()));
        return unsigned(b, halved, divisor >> divisor.trailing_zeros(), bits);
    }
    // The multiplier has one bit too many, which stands for adding `x`. The mean of the two cannot overflow.
    let high = b.umulhi(x, multiplier as u64);
    let gap = b.sub(x, high);
    let half_gap = b.lshr(gap, 1);
    let mean = b.add(high, half_gap);
    b.lshr(mean, shift - 1)
}

fn signed(b: &mut Builder<'_>, x: Value, divisor: i64, bits: u32) -> Value {
    let (magnitude, top) = (divisor.unsigned_abs(), u64::from(bits - 1));
    let quotient = if magnitude.is_power_of_two() {
        let sign = b.ashr(x, top);
        let bias = b.and(sign, magnitude - 1);
        let biased = b.add(x, bias);
        b.ashr(biased, u64::from(magnitude.trailing_zeros()))
    } else {
        let (shift, multiplier) = first_multiplier(magnitude, bits, 1 << top);
        let mut high = b.smulhi(x, multiplier as u64);
        if multiplier >> top != 0 {
            high = b.add(high, x);
        }
        let (floor, is_negative) = (b.ashr(high, u64::from(shift - bits)), b.lshr(x, top));
        b.add(floor, is_negative)
    };
    if divisor < 0 { b.neg(quotient) } else { quotient }
}
