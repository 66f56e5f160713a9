//! Integer intrinsics that have no instruction at their width, or none on this target.

use wavejit_ir::{Intrinsic, Type, Value};

use super::shorthand::Shorthand;
use crate::Builder;

/// `Fshl`, a saturating sum, `PtrMask` or a 24-bit product; on `i64` also `Abs`, `Bswap`, `BitReverse` and `Fshr`.
pub fn expand(b: &mut Builder<'_>, intrinsic: Intrinsic, inst: Value) -> Value {
    use Intrinsic::*;
    let (x, ty) = (b.arg(inst, 0), b.ty(inst));
    match intrinsic {
        Abs => {
            let sign = b.ashr(x, 63);
            b.with_sign(x, sign)
        }
        Bswap | BitReverse => {
            let [low, high] = b.split(x).map(|half| b.apply(intrinsic, [half]));
            b.join(high, low, ty)
        }
        Fshl if ty == Type::I32 => funnel_left(b, b.args(inst)),
        Fshl | Fshr => wide_funnel(b, intrinsic == Fshl, b.args(inst)),
        PtrMask => {
            let (address, mask) = (b.bits_of(x), b.arg(inst, 1));
            let mask = b.resize(mask, b.ty(address));
            let masked = b.and(address, mask);
            b.value_of(masked, ty)
        }
        MulU24 | MulI24 => {
            let [x, y] = b.args(inst).map(|factor| {
                let raised = b.shl(factor, 8);
                let field = if intrinsic == MulI24 { b.ashr(raised, 8) } else { b.lshr(raised, 8) };
                b.sext(field, ty)
            });
            b.mul(x, y)
        }
        _ => saturating(b, intrinsic, b.args(inst)),
    }
}

fn funnel_left(b: &mut Builder<'_>, [high, low, amount]: [Value; 3]) -> Value {
    // Only a shift by nothing tells left from right.
    if high == low || b.func.as_constant(amount).is_some_and(|amount| amount % 32 != 0) {
        let negated = b.neg(amount);
        let right = if b.func.as_constant(amount).is_some() { b.and(negated, 31) } else { negated };
        return b.apply(Intrinsic::Fshr, [high, low, right]);
    }
    let one = b.i32(1);
    let halved = [b.lshr(high, one), b.apply(Intrinsic::Fshr, [high, low, one]), b.not(amount)];
    b.apply(Intrinsic::Fshr, halved)
}

fn wide_funnel(b: &mut Builder<'_>, is_left: bool, [high, low, amount]: [Value; 3]) -> Value {
    if let Some(amount) = b.func.as_constant(amount).filter(|amount| amount % 64 != 0) {
        let right = (if is_left { amount.wrapping_neg() } else { amount }) % 64;
        let (words, shift) = ([b.split(low), b.split(high)].concat(), b.i32(right as u32 % 32));
        let first = right as usize / 32;
        let [low, high] = [first, first + 1].map(|at| b.apply(Intrinsic::Fshr, [words[at + 1], words[at], shift]));
        return b.join(low, high, Type::I64);
    }
    let amount = b.and(amount, 63);
    let rest = b.xor(amount, 63);
    let (high, low) = if is_left {
        let halved = b.lshr(low, 1);
        (b.shl(high, amount), b.lshr(halved, rest))
    } else {
        let doubled = b.shl(high, 1);
        (b.shl(doubled, rest), b.lshr(low, amount))
    };
    b.or(high, low)
}

/// Limits `y` to what `x` has room for.
fn saturating(b: &mut Builder<'_>, intrinsic: Intrinsic, [x, y]: [Value; 2]) -> Value {
    let ty = b.ty(x);
    let min = 1 << (b.types.bits(ty) - 1);
    let (min, max) = (b.iconst(ty, min), b.iconst(ty, min - 1));
    match intrinsic {
        Intrinsic::UAddSat => {
            let room = b.not(x);
            let y = b.umin(y, room);
            b.add(x, y)
        }
        Intrinsic::USubSat => {
            let y = b.umin(y, x);
            b.sub(x, y)
        }
        Intrinsic::SAddSat => {
            let (negative, positive) = (b.smin(x, 0), b.smax(x, 0));
            let (lowest, highest) = (b.sub(min, negative), b.sub(max, positive));
            let y = clamp(b, y, lowest, highest);
            b.add(x, y)
        }
        _ => {
            let (negative, positive) = (b.smin(x, u64::MAX), b.smax(x, u64::MAX));
            let (lowest, highest) = (b.sub(positive, max), b.sub(negative, min));
            let y = clamp(b, y, lowest, highest);
            b.sub(x, y)
        }
    }
}

pub fn clamp(b: &mut Builder<'_>, x: Value, lowest: Value, highest: Value) -> Value {
    let raised = b.smax(x, lowest);
    b.smin(raised, highest)
}
