//! Conversions that take more than one instruction. Each rounds once.
//!
//! Where two narrowing steps are needed, the first only cuts bits off, and sets the last bit kept if any of them was
//! set. That keeps the value on its side of every midpoint that the second step knows.

use wavejit_ir::{CastOp, FloatCond, Intrinsic, Type, Value};
use wavejit_isa::{Opcode, Target};
use wavejit_opt::Builder;

use super::shorthand::{Shorthand, TWO_TO_32};

#[inline]
pub(super) fn is_native(op: CastOp, from: Type, to: Type) -> bool {
    let is_long = |ty| matches!(ty, Type::F32 | Type::F64);
    match op {
        CastOp::FpExt => matches!((from, to), (Type::F16, Type::F32) | (Type::F32, Type::F64)),
        CastOp::FpTrunc => matches!((from, to), (Type::F32, Type::F16) | (Type::F64, Type::F32)),
        CastOp::FpToSi | CastOp::FpToUi => is_long(from) && to == Type::I32,
        CastOp::SiToFp | CastOp::UiToFp => from == Type::I32 && is_long(to),
        _ => true,
    }
}

pub(super) fn convert(b: &mut Builder<'_>, target: Target, op: CastOp, x: Value, to: Type) -> Value {
    use CastOp::*;
    match (op, b.ty(x), to) {
        (_, from, _) if from == to || is_native(op, from, to) => b.cast(op, x, to),
        (FpExt, ..) => {
            let float = widen(b, x);
            b.cast(FpExt, float, to)
        }
        (FpTrunc, ..) => narrow(b, x, to),

        (FpToSi | FpToUi, Type::F16, _) => {
            let float = widen(b, x);
            let low = b.cast(op, float, Type::I32);
            b.cast(if op == FpToSi { SExt } else { ZExt }, low, to)
        }
        (FpToUi, ..) => to_unsigned_long(b, x),
        (FpToSi, ..) => to_signed_long(b, target, x),

        // An integer that a float cannot hold is too large for a half either way.
        (.., Type::F16) => {
            let float = convert(b, target, op, x, Type::F32);
            b.cast(FpTrunc, float, to)
        }
        (.., Type::F32) => long_to_float(b, op, x),
        _ => {
            let [low, high] = b.split(x);
            let (low, high) = (b.unsigned_to(low, to), b.cast(op, high, to));
            b.fused(high, TWO_TO_32, low)
        }
    }
}

/// A half or a bfloat as a float. Other floats stay as they are.
pub(super) fn widen(b: &mut Builder<'_>, x: Value) -> Value {
    match b.ty(x) {
        Type::F16 => b.cast(CastOp::FpExt, x, Type::F32),
        Type::BF16 => {
            let bits = b.bits_of(x);
            let raised = b.shl(bits, 16);
            b.bitcast(raised, Type::F32)
        }
        _ => x,
    }
}

/// A float or a double as the no wider `to`.
pub(super) fn narrow(b: &mut Builder<'_>, mut x: Value, to: Type) -> Value {
    if b.ty(x) == Type::F64 && matches!(to, Type::F16 | Type::BF16) {
        if to == Type::BF16 {
            x = round_tiny_to_bfloat(b, x);
        }
        let (zero, high) = (b.i32(0), sticky_high_half(b, x));
        let short = b.join(zero, high, Type::F64);
        x = b.cast(CastOp::FpTrunc, short, Type::F32);
    }
    if to == Type::BF16 { float_to_bfloat(b, x) } else { b.cast(CastOp::FpTrunc, x, to) }
}

fn sticky_high_half(b: &mut Builder<'_>, x: Value) -> Value {
    let [low, high] = b.split(x);
    let sticky = b.umin(low, 1);
    b.or(high, sticky)
}

/// Subnormal floats have no room for the sticky bit, so in their range an addition rounds to bfloat's last place.
fn round_tiny_to_bfloat(b: &mut Builder<'_>, x: Value) -> Value {
    let ballast = 2f64.powi(52 - 133);
    let size = b.fabs(x);
    let is_tiny = b.compare(FloatCond::Olt, size, f64::from(f32::MIN_POSITIVE));
    let sum = b.plus(size, ballast);
    let rounded = b.plus(sum, -ballast);
    let rounded = b.apply(Intrinsic::CopySign, [rounded, x]);
    b.select(is_tiny, rounded, x)
}

fn float_to_bfloat(b: &mut Builder<'_>, x: Value) -> Value {
    let bits = b.bits_of(x);
    let kept = b.lshr(bits, 16);
    let odd = b.and(kept, 1);
    let tie_broken = b.add(bits, odd);
    let rounded = b.add(tie_broken, 0x7fff);
    let (is_nan, quieted) = (b.fcmp(FloatCond::Uno, x, x), b.or(bits, 0x40_0000));
    let chosen = b.select(is_nan, quieted, rounded);
    let lowered = b.lshr(chosen, 16);
    b.value_of(lowered, Type::BF16)
}

/// Shifts the significant bits into the high half, converts that, and scales it back.
fn long_to_float(b: &mut Builder<'_>, op: CastOp, x: Value) -> Value {
    let [low, mut leading] = b.split(x);
    if op == CastOp::SiToFp {
        // Zero wherever a bit only repeats the one below it.
        let distance = b.i32(31);
        let doubled = b.apply(Intrinsic::Fshr, [leading, low, distance]);
        leading = b.xor(leading, doubled);
    }
    let zero_is_poison = b.bool(false);
    let spare = b.apply(Intrinsic::Ctlz, [leading, zero_is_poison]);
    let amount = b.zext(spare, Type::I64);
    let raised = b.shl(x, amount);
    let (high, width) = (sticky_high_half(b, raised), b.i32(32));
    let (float, exponent) = (b.cast(op, high, Type::F32), b.sub(width, spare));
    b.ldexp(float, exponent)
}

fn to_unsigned_long(b: &mut Builder<'_>, x: Value) -> Value {
    let scaled = b.times(x, 1.0 / TWO_TO_32);
    let high = b.as_unsigned(scaled);
    let taken = b.unsigned_to(high, b.ty(x));
    join_with_rest(b, x, taken, high)
}

fn to_signed_long(b: &mut Builder<'_>, target: Target, x: Value) -> Value {
    // A negative number's low half needs all 32 bits, which only a double has.
    if b.ty(x) == Type::F64 && target.has(Opcode::VFloorF64) {
        let whole = b.apply(Intrinsic::FTrunc, [x]);
        let scaled = b.times(whole, 1.0 / TWO_TO_32);
        let taken = b.apply(Intrinsic::Floor, [scaled]);
        let high = b.cast(CastOp::FpToSi, taken, Type::I32);
        return join_with_rest(b, whole, taken, high);
    }
    let (size, top) = (b.fabs(x), if b.ty(x) == Type::F64 { b.split(x)[1] } else { b.bits_of(x) });
    let (magnitude, sign) = (to_unsigned_long(b, size), b.ashr(top, 31));
    let sign = b.join(sign, sign, Type::I64);
    b.with_sign(magnitude, sign)
}

/// `taken` is `high` as a float.
fn join_with_rest(b: &mut Builder<'_>, x: Value, taken: Value, high: Value) -> Value {
    let rest = b.residual(taken, TWO_TO_32, x);
    let low = b.as_unsigned(rest);
    b.join(low, high, Type::I64)
}

/// `llvm.fptosi.sat` and `llvm.fptoui.sat`. The hardware's conversions to 32 bits are these already.
pub(super) fn saturate(b: &mut Builder<'_>, target: Target, op: CastOp, x: Value, to: Type) -> Value {
    let x = widen(b, x);
    let plain = convert(b, target, op, x, to);
    if to == Type::I32 {
        return plain;
    }
    let (min, max) = if op == CastOp::FpToSi { (i64::MIN.into(), i64::MAX.into()) } else { (0, i128::from(u64::MAX)) };
    let limits = [
        (b.compare(FloatCond::Ole, x, min as f64), min),
        (b.compare(FloatCond::Oge, x, max as f64), max),
        (b.fcmp(FloatCond::Uno, x, x), 0),
    ];
    limits.into_iter().fold(plain, |result, (is_reached, limit)| {
        let limit = b.iconst(to, limit as u64);
        b.select(is_reached, limit, result)
    })
}
