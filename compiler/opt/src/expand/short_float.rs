//! Conversions to and from halves and bfloats, by way of floats. Each rounds once.

use wavejit_ir::{CastOp, FloatCond, Intrinsic, Type, Value};

use super::shorthand::Shorthand;
use crate::Builder;

/// A half or a bfloat as a float. Other floats stay as they are.
pub fn widen(b: &mut Builder<'_>, x: Value) -> Value {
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
pub fn narrow(b: &mut Builder<'_>, mut x: Value, to: Type) -> Value {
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

/// The high half, with its last bit set if any of the low half is. It rounds as the whole does.
pub fn sticky_high_half(b: &mut Builder<'_>, x: Value) -> Value {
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
