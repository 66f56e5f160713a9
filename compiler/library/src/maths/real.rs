//! What lets one algorithm serve both `float` and `double`.

use wavejit_builder::{Float, Integer, Operand, Val};

pub trait Real: Float {
    /// The signed integer of the same width.
    type Bits: Integer;
    const IS_DOUBLE: bool;
    /// Of the significand.
    const DIGITS: i32;

    fn pick<V>(single: V, double: V) -> V {
        if Self::IS_DOUBLE { double } else { single }
    }
}

impl Real for f32 {
    type Bits = i32;
    const IS_DOUBLE: bool = false;
    const DIGITS: i32 = 24;
}

impl Real for f64 {
    type Bits = i64;
    const IS_DOUBLE: bool = true;
    const DIGITS: i32 = 53;
}

/// A sum of doubles, each below the last place of the one before.
#[derive(Clone, Copy)]
pub struct Constant(pub [f64; 3]);

impl Constant {
    /// The same, in parts that `T` holds exactly.
    pub fn parts<T: Real>(self) -> [f64; 3] {
        let round = |value: f64| f64::from(value as f32);
        let [whole, excess, _] = self.0;
        let high = round(whole);
        let middle = round(whole - high);
        T::pick([high, middle, round(whole - high - middle + excess)], self.0)
    }
}

/// Highest power first.
pub struct Polynomial {
    pub single: &'static [f64],
    pub double: &'static [f64],
}

impl Polynomial {
    pub fn at<'k, T: Real>(&self, x: Val<'k, T>) -> Val<'k, T> {
        let terms = T::pick(self.single, self.double);
        terms[1..].iter().fold(x.builder().constant(terms[0]), |sum, &term| sum.mul_add(x, term))
    }

    /// `x + x³ p(x²)`
    pub fn odd<'k, T: Real>(&self, x: Val<'k, T>) -> Val<'k, T> {
        let square = x * x;
        (square * self.at(square)).mul_add(x, x)
    }
}

/// `llvm.NAME`, on values of one type.
pub fn intrinsic<'k, T: Real, const N: usize>(name: &str, args: [Val<'k, T>; N]) -> Val<'k, T> {
    args[0].builder().call(&format!("llvm.{name}.{}", T::pick("f32", "f64")), &args.map(Into::into))
}

/// To a unit or so in the last place, if neither `x` nor the result is subnormal, zero or infinite.
pub fn reciprocal<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let estimate = intrinsic("amdgcn.rcp", [x]);
    (0..T::pick(0, 2)).fold(estimate, |estimate, _| (-estimate).mul_add(x, 1.0).mul_add(estimate, estimate))
}

/// All but correctly rounded, for a divisor that [`reciprocal`] takes, at half the cost of a division.
pub fn quotient<'k, T: Real>(dividend: Val<'k, T>, divisor: Val<'k, T>) -> Val<'k, T> {
    let inverse = reciprocal(divisor);
    let estimate = dividend * inverse;
    (-estimate).mul_add(divisor, dividend).mul_add(inverse, estimate)
}

/// `x` times a constant, rounded once.
pub fn times<T: Real>(x: Val<'_, T>, constant: Constant) -> Val<'_, T> {
    let [high, low, _] = constant.parts::<T>();
    x.mul_add(high, x * low)
}

/// Keeps a NaN, which `min` would not.
pub fn at_most<T: Real>(x: Val<'_, T>, limit: f64) -> Val<'_, T> {
    x.gt(limit).select(limit, x)
}

pub fn is_infinite<T: Real>(x: Val<'_, T>) -> Val<'_, bool> {
    x.abs().eq(f64::INFINITY)
}

/// Counts negative zero too.
pub fn is_negative<T: Real>(x: Val<'_, T>) -> Val<'_, bool> {
    x.reinterpret::<T::Bits>().lt(x.builder().constant::<i32>(0).cast::<T::Bits>())
}

pub fn is_odd<T: Real>(x: Val<'_, T>) -> Val<'_, bool> {
    let half = x * 0.5;
    x.trunc().eq(x) & half.trunc().ne(half)
}

pub fn negated_if<'k, T: Real>(condition: Val<'k, bool>, x: Val<'k, T>) -> Val<'k, T> {
    condition.select(-x, x)
}

pub fn nan_if<'k, T: Real>(condition: Val<'k, bool>, x: impl Operand<'k, T>) -> Val<'k, T> {
    condition.select(f64::NAN, x)
}
