//! Hyperbolic functions and their inverses.

use wavejit_builder::Val;

use super::coefficients::{SINH, TANH};
use super::exponential::{Scaled, exp};
use super::logarithm::log1p_scaled;
use super::pair::Pair;
use super::real::{Real, at_most, nan_if, quotient};

/// Half of `e^|x|`, which can be finite where the whole is not.
fn half_exp<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let whole = Scaled::exp(Pair::of(x.abs()));
    Scaled { exponent: whole.exponent - 1, ..whole }.value()
}

pub fn sinh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let half = half_exp(x);
    x.abs().lt(1.0).select(SINH.odd(x), half - 0.25 / half).copysign(x)
}

pub fn cosh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let half = half_exp(x);
    half + 0.25 / half
}

pub fn tanh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let size = at_most(x.abs(), 20.0);
    let far = 1.0 - quotient(x.builder().constant(2.0), exp(size + size) + 1.0);
    size.lt(0.625).select(TANH.odd(size), far).copysign(x)
}

/// `ln(1 + excess)`, or `ln(2 size)` where that is the same and the squares in `excess` could overflow.
fn area<'k, T: Real>(size: Val<'k, T>, excess: Val<'k, T>) -> Val<'k, T> {
    let is_huge = size.gt(2f64.powi(T::DIGITS));
    log1p_scaled(is_huge.select(size, excess), is_huge.cast())
}

pub fn asinh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let size = x.abs();
    area(size, size.mul_add(quotient(size, size.mul_add(size, 1.0).sqrt() + 1.0), size)).copysign(x)
}

pub fn acosh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let excess = x - 1.0;
    nan_if(x.lt(1.0), area(x, excess + excess.mul_add(excess, excess + excess).sqrt()))
}

pub fn atanh<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let size = x.abs();
    let doubled = log1p_scaled((size + size) / (1.0 - size), x.builder().constant(0));
    (doubled * 0.5).copysign(x)
}
