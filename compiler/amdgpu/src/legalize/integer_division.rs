//! Integer division, from a float reciprocal that may be off by one unit in the last place.
//!
//! There are three methods, chosen by how large the operands can be. None branches, and each starts with work on the
//! divisor alone, so a quotient and its remainder share nearly everything and a fixed divisor's part leaves the loop.

use wavejit_ir::{BinOp, CastOp, IntCond, Intrinsic, Op, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::{Shorthand, TWO_TO_32};

/// Every integer up to this is a float.
const EXACT_IN_FLOAT: u64 = 1 << 24;

/// Twelve roundings' worth below one. An estimate times this is never too large, as no method has more than eight.
const UNDERESTIMATE: f64 = 1.0 - 12.0 / EXACT_IN_FLOAT as f64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Quotient,
    Remainder,
}

pub(super) fn expand(b: &mut Builder<'_>, inst: Value) -> Value {
    let [x, y] = b.args(inst);
    match b.op(inst) {
        Op::Binary(BinOp::UDiv) => unsigned(b, Part::Quotient, x, y, b.possible_ones(x)),
        Op::Binary(BinOp::URem) => unsigned(b, Part::Remainder, x, y, b.possible_ones(x)),
        Op::Binary(BinOp::SDiv) => signed(b, Part::Quotient, x, y),
        Op::Binary(BinOp::SRem) => signed(b, Part::Remainder, x, y),
        op => high_product(b, x, y, op == Op::Binary(BinOp::SMulHi)),
    }
}

fn signed(b: &mut Builder<'_>, part: Part, x: Value, y: Value) -> Value {
    let (ty, x_max) = (b.ty(x), largest_magnitude(b, x));
    if ty == Type::I32 && x_max < EXACT_IN_FLOAT {
        return through_float(b, part, x, y, (CastOp::SiToFp, CastOp::FpToSi));
    }
    let (x_magnitude, y_magnitude) = (magnitude(b, x), magnitude(b, y));
    let result = unsigned(b, part, x_magnitude, y_magnitude, x_max);
    if b.is_non_negative(x) && (part == Part::Remainder || b.is_non_negative(y)) {
        return result;
    }
    let signs = if part == Part::Quotient { b.xor(x, y) } else { x };
    let sign = b.ashr(signs, b.types.bits(ty) - 1);
    b.with_sign(result, sign)
}

fn magnitude(b: &mut Builder<'_>, x: Value) -> Value {
    if b.is_non_negative(x) {
        return x;
    }
    if b.ty(x) == Type::I64 && largest_magnitude(b, x) > 1 << 31 {
        let sign = b.ashr(x, 63);
        return b.with_sign(x, sign);
    }
    let (low, wraps) = (b.trunc(x, Type::I32), b.bool(false));
    let low = b.apply(Intrinsic::Abs, [low, wraps]);
    b.zext(low, b.ty(x))
}

/// A bound on the absolute value of the signed `x`.
fn largest_magnitude(b: &Builder<'_>, mut x: Value) -> u64 {
    while let Some(narrow) = b.as_cast(x, CastOp::SExt) {
        x = narrow;
    }
    if b.is_non_negative(x) {
        return b.possible_ones(x);
    }
    let bits = b.types.bits(b.ty(x));
    let shift = b.as_binary_constant(x, BinOp::AShr).map_or(0, |(_, amount)| amount % bits);
    1 << (bits - 1 - shift)
}

/// `x` is at most `x_max`.
fn unsigned(b: &mut Builder<'_>, part: Part, x: Value, y: Value, x_max: u64) -> Value {
    let ty = b.ty(x);
    if x_max.max(b.possible_ones(y)) > u32::MAX.into() {
        return long_division(b, part, x, y, x_max);
    }
    let (x, y) = (b.trunc(x, Type::I32), b.trunc(y, Type::I32));
    let result = if x_max < EXACT_IN_FLOAT {
        through_float(b, part, x, y, (CastOp::UiToFp, CastOp::FpToUi))
    } else {
        by_fixed_point(b, part, x, y, x_max)
    };
    b.zext(result, ty)
}

/// For 24 bits. One Newton step makes a whole quotient exact, and any other is at least `1 / y` short of the next
/// integer, which is more than rounding can add.
fn through_float(b: &mut Builder<'_>, part: Part, x: Value, y: Value, (to_float, back): (CastOp, CastOp)) -> Value {
    let divisor = b.cast(to_float, y, Type::F32);
    let reciprocal = b.apply(Intrinsic::Rcp, [divisor]);
    let dividend = b.cast(to_float, x, Type::F32);
    let estimate = b.times(dividend, reciprocal);
    let error = b.residual(estimate, divisor, dividend);
    let refined = b.fused(error, reciprocal, estimate);
    let quotient = b.cast(back, refined, Type::I32);
    if part == Part::Quotient {
        return quotient;
    }
    let product = b.mul(quotient, y);
    b.sub(x, product)
}

/// For 32 bits, after Rodeheffer. One Newton step in fixed point leaves `2^32 / y` short by less than two, so the
/// quotient is short by at most two, or by one if `x` is at most `2^31`.
fn by_fixed_point(b: &mut Builder<'_>, part: Part, x: Value, y: Value, x_max: u64) -> Value {
    let divisor = b.unsigned_to(y, Type::F32);
    let reciprocal = b.apply(Intrinsic::Rcp, [divisor]);
    let scaled = b.times(reciprocal, TWO_TO_32 * UNDERESTIMATE);
    let (estimate, negated) = (b.as_unsigned(scaled), b.neg(y));
    let error = b.mul(negated, estimate);
    let step = b.umulhi(estimate, error);
    let inverse = b.add(estimate, step);

    let mut quotient = b.umulhi(x, inverse);
    let product = b.mul(quotient, y);
    let mut remainder = b.sub(x, product);
    for _ in 0..if x_max <= 1 << 31 { 1 } else { 2 } {
        quotient = count_if_fits(b, quotient, remainder, y);
        // The difference wraps to something larger exactly when `y` does not fit.
        let reduced = b.sub(remainder, y);
        remainder = b.umin(remainder, reduced);
    }
    if part == Part::Quotient { quotient } else { remainder }
}

fn count_if_fits(b: &mut Builder<'_>, quotient: Value, remainder: Value, y: Value) -> Value {
    let fits = b.icmp(IntCond::Uge, remainder, y);
    let one = b.zext(fits, Type::I32);
    b.add(quotient, one)
}

/// For 64 bits. Each digit is a float estimate that is never too large and takes 19 bits off the quotient that is
/// left: at most 64 bits, then 45, 25 and 6, and at last less than two.
fn long_division(b: &mut Builder<'_>, part: Part, x: Value, y: Value, x_max: u64) -> Value {
    let divisor = roughly_as_float(b, y);
    let reciprocal = b.apply(Intrinsic::Rcp, [divisor]);
    let reciprocal = b.times(reciprocal, UNDERESTIMATE);
    let negated = b.neg(y);

    let (mut remainder, mut top_digit) = (x, b.i32(0));
    if x_max >= 1 << 48 {
        // This digit is worth `2^32`. It is zero unless `y` fits its low half, so only the high half of `x` changes.
        let ([low, high], [y_low, _]) = (b.split(x), b.split(y));
        let dividend = b.unsigned_to(high, Type::F32);
        let estimate = b.times(dividend, reciprocal);
        top_digit = b.as_unsigned(estimate);
        let product = b.mul(top_digit, y_low);
        let high = b.sub(high, product);
        remainder = b.join(low, high, Type::I64);
    }
    let mut take_digit = |shift: u64| {
        let dividend = roughly_as_float(b, remainder);
        let (factor, unit) = (b.times(reciprocal, 1.0 / f64::from(1 << shift)), b.shl(negated, shift));
        let estimate = b.times(dividend, factor);
        let digit = b.as_unsigned(estimate);
        let wide = b.zext(digit, Type::I64);
        let product = b.mul(unit, wide);
        remainder = b.add(product, remainder);
        digit
    };
    let [upper, lower, last] = [16, 0, 0].map(&mut take_digit);

    if part == Part::Remainder {
        let (fits, reduced) = (b.icmp(IntCond::Uge, remainder, y), b.sub(remainder, y));
        return b.select(fits, reduced, remainder);
    }
    let low = b.add(lower, last);
    let low = count_if_fits(b, low, remainder, y);
    let (ends, upper) = (b.join(low, top_digit, Type::I64), b.zext(upper, Type::I64));
    let middle = b.shl(upper, 16);
    b.add(middle, ends)
}

/// Within two roundings.
fn roughly_as_float(b: &mut Builder<'_>, x: Value) -> Value {
    let [low, high] = b.split(x).map(|half| b.unsigned_to(half, Type::F32));
    if b.possible_ones(x) <= u32::MAX.into() {
        return low;
    }
    let unit = b.fconst(Type::F32, TWO_TO_32);
    b.apply(Intrinsic::FMulAdd, [high, unit, low])
}

/// The high half of a product of `i64`s, which division by a constant needs. No partial sum overflows.
fn high_product(b: &mut Builder<'_>, x: Value, y: Value, is_signed: bool) -> Value {
    let [[x_low, x_high], [y_low, y_high]] = [x, y].map(|value| b.split(value));
    let multiply_add = |b: &mut Builder<'_>, factors: [Value; 2], addend: Value| {
        let [p, q, addend] = [factors[0], factors[1], addend].map(|half| b.zext(half, Type::I64));
        let product = b.mul(p, q);
        b.add(product, addend)
    };
    let carry = b.umulhi(x_low, y_low);
    let first = multiply_add(b, [x_high, y_low], carry);
    let [first_low, first_high] = b.split(first);
    let second = multiply_add(b, [x_low, y_high], first_low);
    let [_, second_high] = b.split(second);
    let (top, carry) = (multiply_add(b, [x_high, y_high], first_high), b.zext(second_high, Type::I64));
    let mut high = b.add(top, carry);
    if is_signed {
        // Read as unsigned, a negative factor is `2^64` too large.
        for (factor, other) in [(x, y), (y, x)] {
            let sign = b.ashr(factor, 63);
            let excess = b.and(sign, other);
            high = b.sub(high, excess);
        }
    }
    high
}
