//! Functions that have one right answer, and no intrinsic.

use wavejit_builder::Val;

use super::real::{Real, is_infinite, is_negative, nan_if, negated_if};

/// Long division of `|x|` by `|y|`: the remainder, and the low bits of the quotient.
fn divide<'k, T: Real>(x: Val<'k, T>, y: Val<'k, T>) -> (Val<'k, T>, Val<'k, u32>) {
    let (k, divisor) = (x.builder(), y.abs());
    let (rest, quotient) = (k.var(nan_if(!(x.is_finite() & divisor.gt(0.0)), x.abs())), k.var::<u32>(0));
    k.repeat_while(
        || rest.get().ge(divisor),
        || {
            // So few bits at a time that the digit is right or one too large, and the fused remainder exact.
            let shift = (rest.get().frexp().1 - divisor.frexp().1 - T::pick(20, 30)).max(0);
            let step = divisor.ldexp(shift);
            let digit = (rest.get() / step).trunc();
            let left = (-digit).mul_add(step, rest.get());
            let digit = digit.cast::<u32>() - left.lt(0.0).cast::<u32>();
            quotient.set(quotient.get() + shift.lt(32).select(digit << shift.cast::<u32>(), 0));
            rest.set(left.lt(0.0).select(left + step, left));
        },
    );
    (rest.get(), quotient.get())
}

pub fn fmod<'k, T: Real>(x: Val<'k, T>, y: Val<'k, T>) -> Val<'k, T> {
    divide(x, y).0.copysign(x)
}

/// With the quotient rounded to the nearest, and that quotient's sign and low seven bits.
pub fn remquo<'k, T: Real>(x: Val<'k, T>, y: Val<'k, T>) -> (Val<'k, T>, Val<'k, i32>) {
    let ((rest, quotient), divisor) = (divide(x, y), y.abs());
    let rounds_up = (rest + rest).gt(divisor) | (rest + rest).eq(divisor) & (quotient & 1).eq(1) & y.is_finite();
    let quotient = (quotient + rounds_up.cast::<u32>()).cast::<i32>() & 0x7f;
    let remainder = negated_if(is_negative(x), rounds_up.select(rest - divisor, rest));
    (remainder, (is_negative(x) ^ is_negative(y)).select(-quotient, quotient))
}

pub fn nextafter<'k, T: Real>(x: Val<'k, T>, y: Val<'k, T>) -> Val<'k, T> {
    let start = x.eq(0.0).select::<T>(x.copysign(y), x);
    let step = (x.lt(y) ^ is_negative(start)).select::<i32>(1, -1);
    let next = (start.reinterpret::<T::Bits>() + step.cast::<T::Bits>()).reinterpret::<T>();
    nan_if(x.is_nan() | y.is_nan(), x.eq(y).select(y, next))
}

pub fn ilogb<T: Real>(x: Val<'_, T>) -> Val<'_, i32> {
    x.eq(0.0).select(i32::MIN, x.is_finite().select(x.frexp().1 - 1, i32::MAX))
}

pub fn logb<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    x.eq(0.0).select(f64::NEG_INFINITY, x.is_finite().select((x.frexp().1 - 1).cast::<T>(), x.abs()))
}

/// What `modf` returns.
pub fn fraction<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    is_infinite(x).select(0.0, x - x.trunc()).copysign(x)
}

/// What `fract` returns, which is never one.
pub fn above_floor<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let (rest, limit) = (x - x.floor(), 1.0 - 2f64.powi(-T::DIGITS));
    let zero = x.builder().constant::<T>(0.0).copysign(x);
    (is_infinite(x) | x.eq(0.0)).select(zero, rest.gt(limit).select(limit, rest))
}
