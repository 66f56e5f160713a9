//! Numbers of twice the precision, as sums of two. The rounding error of a sum or a product is itself a float.

use std::ops::{Add, Div, Mul, Neg};

use wavejit_builder::{Builder, Val};

use super::real::{Constant, Real, reciprocal};

/// `low` is near or below the last place of `high`, and means nothing where that is not finite.
#[derive(Clone, Copy)]
pub struct Pair<'k, T> {
    pub high: Val<'k, T>,
    pub low: Val<'k, T>,
}

impl<'k, T: Real> Pair<'k, T> {
    /// Adding negative zero changes nothing, so those additions fold away.
    pub fn of(high: Val<'k, T>) -> Self {
        Self { high, low: high.builder().constant(-0.0) }
    }

    pub fn constant(k: Builder<'k>, constant: Constant) -> Self {
        let [high, low, _] = constant.parts::<T>();
        Self { high: k.constant(high), low: k.constant(low) }
    }

    pub fn sum(a: Val<'k, T>, b: Val<'k, T>) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self { high, low: (a - (high - from_b)) + (b - from_b) }
    }

    pub fn ordered_sum(larger: Val<'k, T>, smaller: Val<'k, T>) -> Self {
        let high = larger + smaller;
        Self { high, low: smaller - (high - larger) }
    }

    pub fn product(a: Val<'k, T>, b: Val<'k, T>) -> Self {
        let high = a * b;
        Self { high, low: a.mul_add(b, -high) }
    }

    pub fn select(condition: Val<'k, bool>, yes: Self, no: Self) -> Self {
        Self { high: condition.select(yes.high, no.high), low: condition.select(yes.low, no.low) }
    }

    pub fn rounded(self) -> Val<'k, T> {
        self.high + self.low
    }
}

impl<T: Real> Neg for Pair<'_, T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl<T: Real> Add for Pair<'_, T> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let Self { high, low } = Self::sum(self.high, other.high);
        Self::ordered_sum(high, low + (self.low + other.low))
    }
}

impl<T: Real> Mul for Pair<'_, T> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let Self { high, low } = Self::product(self.high, other.high);
        Self { high, low: self.high.mul_add(other.low, self.low.mul_add(other.high, low)) }
    }
}

impl<'k, T: Real> Mul<Val<'k, T>> for Pair<'k, T> {
    type Output = Self;

    fn mul(self, factor: Val<'k, T>) -> Self {
        let Self { high, low } = Self::product(self.high, factor);
        Self { high, low: self.low.mul_add(factor, low) }
    }
}

/// For a divisor that [`reciprocal`] takes.
impl<T: Real> Div for Pair<'_, T> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let inverse = reciprocal(divisor.high);
        let high = self.high * inverse;
        let rest = (-high).mul_add(divisor.low, (-high).mul_add(divisor.high, self.high) + self.low);
        Self::ordered_sum(high, rest * inverse)
    }
}
