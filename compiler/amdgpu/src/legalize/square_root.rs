//! Square roots and their reciprocals.
//!
//! The hardware's are good to one unit in the last place of a float, and treat subnormals as zero. Small operands are
//! therefore scaled by an even power of two, and the result by half of that.

use wavejit_ir::{Flags, FloatCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::Shorthand;

/// The class mask of both zeros and positive infinity.
const ZERO_OR_INFINITE: u32 = 0x260;

/// `x` is a float or a double.
pub(super) fn square_root(b: &mut Builder<'_>, x: Value, flags: Flags) -> Value {
    if b.ty(x) == Type::F64 {
        scaled(b, x, 2f64.powi(-767), (256, -128), exact_double)
    } else if is_approximate(flags) {
        approximate(b, Intrinsic::NativeSqrt, x, flags)
    } else {
        // Above the threshold no residual is subnormal, so none is flushed.
        scaled(b, x, 2f64.powi(-64), (64, -32), exact_float)
    }
}

pub(super) fn is_approximate(flags: Flags) -> bool {
    flags.contains(Flags::AFN) || flags.contains(Flags::ULP_1)
}

/// `instruction` is `NativeSqrt` or `Rsq`, and `x` a float.
pub(super) fn approximate(b: &mut Builder<'_>, instruction: Intrinsic, x: Value, flags: Flags) -> Value {
    if flags.contains(Flags::AFN) || !b.keeps_float_denormals() {
        return b.apply(instruction, [x]);
    }
    let back = if instruction == Intrinsic::Rsq { 16 } else { -16 };
    scaled(b, x, f32::MIN_POSITIVE.into(), (32, back), |b, x| b.apply(instruction, [x]))
}

fn scaled(
    b: &mut Builder<'_>,
    x: Value,
    threshold: f64,
    (there, back): (i32, i32),
    root: impl FnOnce(&mut Builder<'_>, Value) -> Value,
) -> Value {
    let is_small = b.compare(FloatCond::Olt, x, threshold);
    let (there, back) = (b.number_if(is_small, there), b.number_if(is_small, back));
    let x = b.ldexp(x, there);
    let root = root(b, x);
    b.ldexp(root, back)
}

/// The estimate's product with a neighbour is the square of the midpoint between them, to within less than `x` can
/// resolve. For zero and infinity both tests fail.
fn exact_float(b: &mut Builder<'_>, x: Value) -> Value {
    let estimate = b.apply(Intrinsic::NativeSqrt, [x]);
    let bits = b.bits_of(estimate);
    [(u64::MAX, FloatCond::Ole), (1, FloatCond::Ogt)].into_iter().fold(estimate, |root, (step, condition)| {
        let neighbour = b.add(bits, step);
        let neighbour = b.bitcast(neighbour, Type::F32);
        let excess = b.residual(neighbour, estimate, x);
        let is_closer = b.compare(condition, excess, 0.0);
        b.select(is_closer, neighbour, root)
    })
}

/// One Goldschmidt step for the root and half its reciprocal, then two Newton steps for the root.
fn exact_double(b: &mut Builder<'_>, x: Value) -> Value {
    let inverse = b.apply(Intrinsic::Rsq, [x]);
    let (root, half_inverse) = (b.fmul(x, inverse), b.times(inverse, 0.5));
    let error = b.residual(half_inverse, root, 0.5);
    let (mut root, half_inverse) = (b.fused(root, error, root), b.fused(half_inverse, error, half_inverse));
    for _ in 0..2 {
        let excess = b.residual(root, root, x);
        root = b.fused(excess, half_inverse, root);
    }
    let mask = b.i32(ZERO_OR_INFINITE);
    let is_own_root = b.intrinsic(Intrinsic::Class, Type::I1, &[x, mask]);
    b.select(is_own_root, x, root)
}
