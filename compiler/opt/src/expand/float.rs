//! Float intrinsics that are a few instructions on any GPU.

use wavejit_ir::{Flags, FloatCond, Intrinsic, Op, Value};

use super::shorthand::Shorthand;
use crate::Builder;

/// `Minimum` or `Maximum`. The instructions already put -0 below +0, but they prefer a number to a NaN.
pub fn extremum(b: &mut Builder<'_>, function: Intrinsic, x: Value, y: Value, flags: Flags) -> Value {
    let of_numbers = if function == Intrinsic::Minimum { Intrinsic::MinNum } else { Intrinsic::MaxNum };
    let number = b.emit(Op::Intrinsic(of_numbers), b.ty(x), &[x, y], flags & Flags::NNAN);
    if flags.contains(Flags::NNAN) {
        return number;
    }
    let has_nan = b.fcmp(FloatCond::Uno, x, y);
    b.choose(has_nan, b.ty(x), f64::NAN, number)
}

/// A number that truncates to what `x` rounds to, with ties away from zero.
pub fn nudge_outwards(b: &mut Builder<'_>, x: Value) -> Value {
    let ty = b.ty(x);
    // A full half would also carry the number just below it up to one.
    let half = b.fconst(ty, 0.5);
    let below_half = b.iconst(ty, b.possible_ones(half) - 1);
    let nudge = b.apply(Intrinsic::CopySign, [below_half, x]);
    b.fadd(x, nudge)
}
