//! The remainder of a float division.

use wavejit_ir::{FloatCond, IntCond, Intrinsic, Type, Value};

use super::shorthand::Shorthand;
use crate::Builder;

/// The exact remainder of floats or doubles, by long division of the mantissas. A digit may be one too large, which
/// leaves a negative remainder, but never one that needs rounding. An infinite `x` or a zero `y` makes NaN on the way.
pub fn remainder(
    b: &mut Builder<'_>,
    [x, y]: [Value; 2],
    frexp: impl Fn(&mut Builder<'_>, Value) -> (Value, Value),
    round_even: impl Fn(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let ty = b.ty(x);
    let digit_bits = if ty == Type::F64 { 44 } else { 18 };
    let (x_size, y_size) = (b.fabs(x), b.fabs(y));
    let ((dividend, x_exponent), (divisor, y_exponent)) = (frexp(b, x_size), frexp(b, y_size));
    let reciprocal = refined_reciprocal(b, divisor);
    let distance = b.sub(x_exponent, y_exponent);

    let (before, body, after) = (b.block(), b.new_block(), b.new_block());
    b.jump(body);
    b.switch_to(body);
    let (partial, bits_left) = (b.empty_phi(ty), b.empty_phi(Type::I32));
    let step = b.smin(bits_left, digit_bits);
    let raised = b.ldexp(partial, step);
    let estimate = b.fmul(raised, reciprocal);
    let digit = round_even(b, estimate);
    let (reduced, still_left) = (b.residual(digit, divisor, raised), b.sub(bits_left, step));
    b.func.set_incoming(partial, &[(before, dividend), (body, reduced)]);
    b.func.set_incoming(bits_left, &[(before, distance), (body, still_left)]);
    let goes_on = b.icmp(IntCond::Ne, still_left, 0);
    b.branch(goes_on, body, after);

    b.switch_to(after);
    let (is_negative, restored) = (b.compare(FloatCond::Olt, reduced, 0.0), b.fadd(reduced, divisor));
    let mantissa = b.select(is_negative, restored, reduced);
    let size = b.ldexp(mantissa, y_exponent);
    let (signed, is_smaller) = (b.apply(Intrinsic::CopySign, [size, x]), b.fcmp(FloatCond::Olt, x_size, y_size));
    b.select(is_smaller, x, signed)
}

/// Good to about half a unit in the last place.
pub fn refined_reciprocal(b: &mut Builder<'_>, y: Value) -> Value {
    let mut reciprocal = b.apply(Intrinsic::Rcp, [y]);
    for _ in 0..if b.ty(y) == Type::F64 { 2 } else { 1 } {
        let error = b.residual(y, reciprocal, 1.0);
        reciprocal = b.fused(error, reciprocal, reciprocal);
    }
    reciprocal
}
