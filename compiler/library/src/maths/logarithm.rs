//! Logarithms. With `x = 2^e m` and `m` near one, `ln m = 2 atanh(s)` where `s = (m - 1) / (m + 1)`.

use std::f64::consts::FRAC_1_SQRT_2;

use wavejit_builder::Val;

use super::coefficients::{ATANH, ATANH_TAIL, LN_2, LOG2_E, LOG10_2, LOG10_E, TWO_THIRDS};
use super::pair::Pair;
use super::real::{Real, intrinsic, nan_if, quotient, times};

/// `m` and `e`.
fn around_one<T: Real>(x: Val<'_, T>) -> (Val<'_, T>, Val<'_, i32>) {
    let (fraction, exponent) = x.frexp();
    let shift = fraction.lt(FRAC_1_SQRT_2).cast::<i32>();
    (fraction.ldexp(shift), exponent - shift)
}

/// `ln m` as the exact `m - 1` and a correction, and then `s`.
fn near_one<T: Real>(m: Val<'_, T>) -> [Val<'_, T>; 3] {
    let excess = m - 1.0;
    let s = quotient(excess, m + 1.0);
    let square = s * s;
    [excess, s * square.mul_add(ATANH.at(square), -excess), s]
}

/// `log`, unless `x` is not positive and finite.
pub fn with_edges<'k, T: Real>(x: Val<'k, T>, log: Val<'k, T>) -> Val<'k, T> {
    let log = x.lt(f64::INFINITY).select(log, x);
    nan_if(x.lt(0.0), x.eq(0.0).select(f64::NEG_INFINITY, log))
}

/// `combine` gets `e` and `ln m`. Floats are left to the back ends' intrinsic of this name.
fn in_base<'k, T: Real>(name: &str, x: Val<'k, T>, combine: fn(Val<'k, T>, Val<'k, T>) -> Val<'k, T>) -> Val<'k, T> {
    if !T::IS_DOUBLE {
        return intrinsic(name, [x]);
    }
    let (m, exponent) = around_one(x);
    let [excess, correction, _] = near_one(m);
    with_edges(x, combine(exponent.cast(), excess + correction))
}

pub fn log<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    in_base("log", x, |e, log| e.mul_add(LN_2.0[0], e.mul_add(LN_2.0[1], log)))
}

pub fn log2<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    in_base("log2", x, |e, log| e + times(log, LOG2_E))
}

pub fn log10<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    in_base("log10", x, |e, log| e.mul_add(LOG10_2.0[0], e.mul_add(LOG10_2.0[1], times(log, LOG10_E))))
}

pub fn log1p<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    log1p_scaled(x, x.builder().constant(0))
}

/// The logarithm of `2^scale (1 + x)`.
pub fn log1p_scaled<'k, T: Real>(x: Val<'k, T>, scale: Val<'k, i32>) -> Val<'k, T> {
    let sum = x + 1.0;
    let (m, exponent) = around_one(sum);
    let [excess, correction, s] = near_one(m);
    // What the sum lost, times a rough `1 / m`.
    let lost = (x - (sum - 1.0)).ldexp(-exponent);
    let correction = lost.mul_add((s + s).mul_add(s - 1.0, 1.0), correction);
    let (exponent, [ln_2, ln_2_low, _]) = ((exponent + scale).cast::<T>(), LN_2.parts::<T>());
    with_edges(sum, exponent.mul_add(ln_2, excess + exponent.mul_add(ln_2_low, correction)).copysign(x))
}

/// Of a positive, finite `x`, with ten more bits than `T` has: an exponential magnifies the error that much.
pub fn precise_log<T: Real>(x: Val<'_, T>) -> Pair<'_, T> {
    let (k, (m, exponent)) = (x.builder(), around_one(x));
    let s = Pair::of(m - 1.0) / Pair::ordered_sum(k.constant(1.0), m);
    let square = s * s;
    let series = Pair::constant(k, TWO_THIRDS) + Pair::of(square.high * ATANH_TAIL.at(square.high));
    let doubled = Pair { high: s.high + s.high, low: s.low + s.low };
    Pair::constant(k, LN_2) * exponent.cast::<T>() + (doubled + s * square * series)
}
