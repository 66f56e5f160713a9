//! Exponentials, logarithms, powers and sines of floats and halves, on the hardware's base-2 instructions.
//!
//! Those are good to one unit in the last place, and treat subnormal floats as zero, both coming in and going out.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2, TAU};

use wavejit_ir::{CastOp, Error, Flags, FloatCond, Intrinsic, Type, Value};

use super::short_float::{narrow, widen};
use super::shorthand::Shorthand;
use crate::Builder;

/// Two to the power of this overflows, and of its negative vanishes, whatever the mantissa.
const BEYOND_RANGE: f64 = 256.0;

/// No GPU computes these functions on doubles.
pub fn require_instruction(b: &Builder<'_>, function: Intrinsic, ty: Type) -> Result<(), Error> {
    if ty != Type::F64 {
        return Ok(());
    }
    let name = function.name();
    Err(Error::new(b.loc, format!("`{name}` has no instruction for `double`: use `float`, or link a maths library")))
}

/// `function` is one of the exponentials or logarithms, `Sin` or `Cos`. With `few_turns`, the hardware's sine takes
/// only small angles.
pub fn evaluate(b: &mut Builder<'_>, function: Intrinsic, x: Value, flags: Flags, few_turns: bool) -> Value {
    use Intrinsic::*;
    match function {
        Exp2 => exp2(b, x),
        Exp => exponential(b, x, LOG2_E, flags),
        Exp10 => exponential(b, x, LOG2_10, flags),
        Log2 => log2(b, x),
        Log => logarithm(b, x, LN_2, flags),
        Log10 => logarithm(b, x, LOG10_2, flags),
        _ => {
            let mut turns = b.times(x, 1.0 / TAU);
            if few_turns {
                turns = b.apply(Fract, [turns]);
            }
            b.apply(if function == Sin { NativeSin } else { NativeCos }, [turns])
        }
    }
}

fn needs_scaling(b: &Builder<'_>, x: Value) -> bool {
    b.ty(x) == Type::F32 && b.keeps_float_denormals()
}

fn exp2(b: &mut Builder<'_>, x: Value) -> Value {
    if !needs_scaling(b, x) {
        return b.apply(Intrinsic::NativeExp2, [x]);
    }
    let is_subnormal = b.compare(FloatCond::Olt, x, -126.0);
    let (raise, lower) = (b.choose(is_subnormal, Type::F32, 64.0, 0.0), b.number_if(is_subnormal, -64));
    let raised = b.fadd(x, raise);
    let power = b.apply(Intrinsic::NativeExp2, [raised]);
    b.ldexp(power, lower)
}

fn log2(b: &mut Builder<'_>, x: Value) -> Value {
    let is_widened_half = b.as_cast(x, CastOp::FpExt).is_some();
    if !needs_scaling(b, x) || is_widened_half {
        return b.apply(Intrinsic::NativeLog2, [x]);
    }
    let is_subnormal = b.compare(FloatCond::Olt, x, f64::from(f32::MIN_POSITIVE));
    let (raise, lower) = (b.number_if(is_subnormal, 32), b.choose(is_subnormal, Type::F32, 32.0, 0.0));
    let raised = b.ldexp(x, raise);
    let log = b.apply(Intrinsic::NativeLog2, [raised]);
    b.fsub(log, lower)
}

/// The positive `constant` as a sum of two positive floats. As their signs agree, an infinite factor makes no NaN.
fn in_two_parts(constant: f64) -> (f64, f64) {
    let nearest = constant as f32;
    let head = f64::from(if f64::from(nearest) < constant { nearest } else { nearest.next_down() });
    (head, constant - head)
}

/// Two to the power of `x * log2_base`.
fn exponential(b: &mut Builder<'_>, x: Value, log2_base: f64, flags: Flags) -> Value {
    let ty = b.ty(x);
    if ty == Type::F16 || flags.contains(Flags::AFN) {
        let float = widen(b, x);
        // Squaring reaches the subnormals in one step, and loses less than the product with the constant does.
        let squares = needs_scaling(b, x);
        let exponent = b.times(float, if squares { log2_base / 2.0 } else { log2_base });
        let power = b.apply(Intrinsic::NativeExp2, [exponent]);
        return if squares { b.fmul(power, power) } else { narrow(b, power, ty) };
    }

    // Only the whole part is limited. The rest then takes a huge or infinite `x`, or a NaN, to the right result.
    let (head, tail) = in_two_parts(log2_base);
    let (exponent, highest) = (b.times(x, head), b.fconst(ty, BEYOND_RANGE));
    let lowest = b.fneg(highest);
    let limited = b.apply(Intrinsic::FMed3, [exponent, lowest, highest]);
    let whole = b.apply(Intrinsic::RoundEven, [limited]);
    let negated = b.fneg(whole);
    let rest = b.fused(x, head, negated);
    let rest = b.fused(x, tail, rest);
    let (power, whole) = (b.apply(Intrinsic::NativeExp2, [rest]), b.cast(CastOp::FpToSi, whole, Type::I32));
    b.ldexp(power, whole)
}

fn logarithm(b: &mut Builder<'_>, x: Value, log_of_two: f64, flags: Flags) -> Value {
    let log = log2(b, x);
    if b.ty(x) == Type::F16 || flags.contains(Flags::AFN) {
        return b.times(log, log_of_two);
    }
    let (head, tail) = in_two_parts(log_of_two);
    let correction = b.times(log, tail);
    b.fused(log, head, correction)
}

/// `exp2(y * log2|x|)` for floats, with C's special cases. Most of their tests fold away if either is a constant.
pub fn power(b: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let size = b.fabs(x);
    let log = log2(b, size);
    let exponent = b.fmul(y, log);
    let (is_zeroth, is_of_one) = (b.compare(FloatCond::Oeq, y, 0.0), b.compare(FloatCond::Oeq, size, 1.0));
    let is_trivial = b.or(is_zeroth, is_of_one);
    let exponent = b.choose(is_trivial, Type::F32, 0.0, exponent);
    let magnitude = exp2(b, exponent);
    if size == x {
        return magnitude;
    }

    let is_whole = |b: &mut Builder<'_>, y: Value| {
        let whole = b.apply(Intrinsic::FTrunc, [y]);
        b.fcmp(FloatCond::Oeq, whole, y)
    };
    let halved = b.times(y, 0.5);
    let (is_integer, is_even) = (is_whole(b, y), is_whole(b, halved));
    let (is_odd, signed) = (b.xor(is_integer, is_even), b.apply(Intrinsic::CopySign, [magnitude, x]));
    let result = b.select(is_odd, signed, magnitude);

    let (is_negative, is_finite) = (b.compare(FloatCond::Olt, x, 0.0), b.compare(FloatCond::Ogt, x, f64::NEG_INFINITY));
    let (needs_integer, is_fraction) = (b.and(is_negative, is_finite), b.not(is_integer));
    let is_complex = b.and(needs_integer, is_fraction);
    b.choose(is_complex, Type::F32, f64::NAN, result)
}
