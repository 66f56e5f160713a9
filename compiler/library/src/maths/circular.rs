//! Sines, cosines and tangents, and their inverses.

use wavejit_builder::Val;

use super::coefficients::{ASIN, ATAN, COS, HALF_PI, PI, SIN};
use super::real::{Constant, Real, is_negative, nan_if, negated_if};
use super::reduction::Angle;

impl<'k, T: Real> Angle<'k, T> {
    fn sine(self) -> Val<'k, T> {
        let square = self.rest * self.rest;
        let size = (self.quarters & 1).eq(0).select(SIN.odd(self.rest), square.mul_add(COS.at(square), 1.0));
        negated_if((self.quarters & 2).ne(0), size)
    }

    fn cosine(self) -> Val<'k, T> {
        Self { quarters: self.quarters + 1, ..self }.sine()
    }
}

pub fn sin<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    negated_if(is_negative(x), Angle::in_radians(x.abs()).sine())
}

pub fn cos<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    Angle::in_radians(x.abs()).cosine()
}

pub fn tan<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let angle = Angle::in_radians(x.abs());
    negated_if(is_negative(x), angle.sine() / angle.cosine())
}

/// Adding zero makes the exact zeros positive, as OpenCL asks.
pub fn sinpi<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    negated_if(is_negative(x), Angle::in_half_turns(x.abs()).sine() + 0.0)
}

pub fn cospi<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    Angle::in_half_turns(x.abs()).cosine() + 0.0
}

pub fn tanpi<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    sinpi(x) / cospi(x)
}

fn taken_from<T: Real>(constant: Constant, angle: Val<'_, T>) -> Val<'_, T> {
    let [high, low, _] = constant.parts::<T>();
    high - (angle - low)
}

/// Whether `|x|` is below a half, and then `asin |x|`, or else `acos |x|`.
fn smaller_arc<T: Real>(x: Val<'_, T>) -> (Val<'_, bool>, Val<'_, T>) {
    let (size, is_small) = (x.abs(), x.abs().lt(0.5));
    let square = is_small.select(size * size, size.mul_add(-0.5, 0.5));
    let chord = is_small.select(size, square.sqrt() * 2.0);
    (is_small, (square * ASIN.at(square)).mul_add(chord, chord))
}

pub fn asin<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let (is_small, arc) = smaller_arc(x);
    is_small.select(arc, taken_from(HALF_PI, arc)).copysign(x)
}

pub fn acos<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let (is_small, arc) = smaller_arc(x);
    is_small.select(taken_from(HALF_PI, arc.copysign(x)), x.lt(0.0).select(taken_from(PI, arc), arc))
}

pub fn atan<T: Real>(x: Val<'_, T>) -> Val<'_, T> {
    let (size, is_steep) = (x.abs(), x.abs().gt(1.0));
    let angle = ATAN.odd(is_steep.select(1.0 / size, size));
    is_steep.select(taken_from(HALF_PI, angle), angle).copysign(x)
}

pub fn atan2<'k, T: Real>(y: Val<'k, T>, x: Val<'k, T>) -> Val<'k, T> {
    let (rise, run) = (y.abs(), x.abs());
    // Two zeros or two infinities have no quotient.
    let slope = rise.eq(0.0).select(0.0, rise.eq(run).select(1.0, rise.min(run) / rise.max(run)));
    let angle = ATAN.odd(slope);
    let angle = rise.gt(run).select(taken_from(HALF_PI, angle), angle);
    nan_if(x.is_nan() | y.is_nan(), is_negative(x).select(taken_from(PI, angle), angle).copysign(y))
}

/// A division keeps right angles exact.
pub fn in_half_turns<T: Real>(radians: Val<'_, T>) -> Val<'_, T> {
    radians / PI.0[0]
}
