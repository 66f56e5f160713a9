//! What each `atomicrmw` operation computes, as ordinary code.

use wavejit_ir::{FloatCond, IntCond, Intrinsic, RmwOp, Type, Value};

use super::short_float::{narrow, widen};
use super::shorthand::Shorthand;
use crate::Builder;

/// The bits that `op` leaves in a location of type `ty`. `old` and `operand` are bits too, zero-extended to at least
/// 32; above the width of `ty`, the result may hold anything.
pub(super) fn update(b: &mut Builder<'_>, op: RmwOp, ty: Type, old: Value, operand: Value) -> Value {
    use RmwOp::*;
    match op {
        Xchg => operand,
        Add => b.add(old, operand),
        Sub => b.sub(old, operand),
        And => b.and(old, operand),
        Or => b.or(old, operand),
        Xor => b.xor(old, operand),
        Nand => {
            let both = b.and(old, operand);
            b.not(both)
        }
        UMax => b.umax(old, operand),
        UMin => b.umin(old, operand),
        SMax | SMin => {
            let [old, operand] = [old, operand].map(|bits| {
                let value = b.value_of(bits, ty);
                b.sext(value, b.ty(bits))
            });
            if op == SMax { b.smax(old, operand) } else { b.smin(old, operand) }
        }
        UIncWrap => {
            let (is_below, next) = (b.icmp(IntCond::Ult, old, operand), b.add(old, 1));
            b.select(is_below, next, 0)
        }
        UDecWrap => {
            // Zero wraps to the largest number, so the minimum takes both ways of starting over.
            let previous = b.sub(old, 1);
            b.umin(previous, operand)
        }
        USubCond => {
            let (fits, difference) = (b.icmp(IntCond::Uge, old, operand), b.sub(old, operand));
            b.select(fits, difference, old)
        }
        USubSat => {
            let taken = b.umin(old, operand);
            b.sub(old, taken)
        }
        FAdd | FSub | FMax | FMin | FMaximum | FMinimum if ty.is_float() => update_float(b, op, ty, old, operand),
        FAdd | FSub | FMax | FMin | FMaximum | FMinimum => {
            let [low, high] = [0, 16].map(|shift| {
                let [old, operand] = [old, operand].map(|pair| b.lshr(pair, shift));
                let element = update_float(b, op, b.types.scalar(ty), old, operand);
                b.shl(element, shift)
            });
            b.or(high, low)
        }
    }
}

/// Halves and bfloats are done in floats, which have enough bits that the second rounding changes nothing.
fn update_float(b: &mut Builder<'_>, op: RmwOp, ty: Type, old: Value, operand: Value) -> Value {
    let [x, y] = [old, operand].map(|bits| {
        let value = b.value_of(bits, ty);
        widen(b, value)
    });
    let mut result = match op {
        RmwOp::FAdd => b.fadd(x, y),
        RmwOp::FSub => b.fsub(x, y),
        RmwOp::FMax | RmwOp::FMaximum => b.apply(Intrinsic::MaxNum, [x, y]),
        _ => b.apply(Intrinsic::MinNum, [x, y]),
    };
    if matches!(op, RmwOp::FMaximum | RmwOp::FMinimum) {
        let has_nan = b.fcmp(FloatCond::Uno, x, y);
        result = b.choose(has_nan, b.ty(x), f64::NAN, result);
    }
    let result = narrow(b, result, ty);
    b.bits_of(result)
}
