//! Conversions that take more than one instruction. Each rounds once.
//!
//! Where two narrowing steps are needed, the first only cuts bits off, and sets the last bit kept if any of them was
//! set. That keeps the value on its side of every midpoint that the second step knows.

use wavejit_ir::{CastOp, FloatCond, Intrinsic, Type, Value};
use wavejit_isa::{Opcode, Target};
use wavejit_opt::Builder;
use wavejit_opt::expand::{Shorthand, TWO_TO_32, narrow, sticky_high_half, widen};

#[inline]
pub(super) fn is_native(target: Target, op: CastOp, from: Type, to: Type) -> bool {
    let is_long = |ty| matches!(ty, Type::F32 | Type::F64);
    match op {
        CastOp::FpExt => matches!((from, to), (Type::F16, Type::F32) | (Type::F32, Type::F64)),
        CastOp::FpTrunc if to == Type::BF16 => from == Type::F32 && target.has(Opcode::VCvtPkBf16F32),
        CastOp::FpTrunc => matches!((from, to), (Type::F32, Type::F16) | (Type::F64, Type::F32)),
        CastOp::FpToSi | CastOp::FpToUi => is_long(from) && to == Type::I32,
        CastOp::SiToFp | CastOp::UiToFp => from == Type::I32 && is_long(to),
        _ => true,
    }
}

pub(super) fn convert(b: &mut Builder<'_>, target: Target, op: CastOp, x: Value, to: Type) -> Value {
    use CastOp::*;
    match (op, b.ty(x), to) {
        (_, from, _) if from == to || is_native(target, op, from, to) => b.cast(op, x, to),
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
