//! Exponentials. For floats the back ends have them, on the hardware's `exp2`.

use wavejit_builder::Val;

use super::coefficients::{EXP, LN_2, LN_10, LOG2_E};
use super::pair::Pair;
use super::real::{Real, intrinsic, times};

/// `2^exponent (1 + excess)`
pub struct Scaled<'k, T> {
    pub exponent: Val<'k, i32>,
    pub excess: Val<'k, T>,
}

impl<'k, T: Real> Scaled<'k, T> {
    /// `2^whole e^rest`, where `rest` is at most half of `ln 2`.
    fn new(whole: Val<'k, T>, rest: Val<'k, T>) -> Self {
        Self { exponent: whole.cast(), excess: (rest * EXP.at(rest)).mul_add(rest, rest) }
    }

    pub fn exp(x: Pair<'k, T>) -> Self {
        let limited = within_range(x.high);
        let (whole, [ln_2, ln_2_low, _]) = ((limited * LOG2_E.0[0]).round_ties_even(), LN_2.parts::<T>());
        let low = whole.mul_add(-ln_2_low, limited.eq(x.high).select(x.low, 0.0));
        Self::new(whole, whole.mul_add(-ln_2, limited) + low)
    }

    pub fn value(self) -> Val<'k, T> {
        (self.excess + 1.0).ldexp(self.exponent)
    }
}

/// Beyond this, a power of two or more overflows or vanishes.
fn within_range<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let limit = x.builder().constant::<T>(T::pick(160.0, 1100.0));
    x.abs().gt(limit).select(limit.copysign(x), x)
}

pub fn exp<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    if T::IS_DOUBLE { Scaled::exp(Pair::of(x)).value() } else { intrinsic("exp", [x]) }
}

pub fn exp2<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    if !T::IS_DOUBLE {
        return intrinsic("exp2", [x]);
    }
    let x = within_range(x);
    let whole = x.round_ties_even();
    Scaled::new(whole, times(x - whole, LN_2)).value()
}

pub fn exp10<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    if T::IS_DOUBLE { Scaled::exp(Pair::constant(x.builder(), LN_10) * x).value() } else { intrinsic("exp10", [x]) }
}

pub fn expm1<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let Scaled { exponent, excess } = Scaled::exp(Pair::of(x));
    // Past this the one no longer counts, and the scale alone could overflow where the result does not.
    let first = exponent.min(64);
    let scale = x.builder().constant::<T>(1.0).ldexp(first);
    scale.mul_add(excess, scale - 1.0).ldexp(exponent - first).copysign(x)
}
