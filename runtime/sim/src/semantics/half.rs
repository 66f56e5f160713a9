//! 16-bit floats, computed in double precision and rounded once.

use crate::engine::lanes::Value;

/// An `f16`, widened. Sums, products and fused multiply-adds of these round as if computed exactly.
#[derive(Clone, Copy)]
pub(super) struct Half(pub f64);

/// A `bf16`, widened.
#[derive(Clone, Copy)]
pub(super) struct Brain(pub f32);

pub(super) const MAX: f64 = 65504.0;
pub(super) const MIN_NORMAL: f64 = 1.0 / (1 << 14) as f64;
const MIN_DENORMAL: f64 = 1.0 / (1 << 24) as f64;
/// The difference between the two formats' exponent biases, in the place of an `f16`'s exponent.
const REBIAS: u64 = (1023 - 15) << 10;
/// How many more bits a double's fraction has.
const EXTRA: u32 = 42;

impl Half {
    /// The nearest `f16` that is no farther from zero.
    pub fn toward_zero(value: f64) -> Half {
        Half(match value.abs() {
            size if !size.is_finite() => value,
            size if size < MIN_NORMAL => (value / MIN_DENORMAL).trunc() * MIN_DENORMAL,
            size => f64::from_bits(size.min(MAX).to_bits() >> EXTRA << EXTRA).copysign(value),
        })
    }

    /// The value after a trip through a register.
    pub fn rounded(value: f64) -> f64 {
        Half::from_words(Half(value).to_words().0, 0).0
    }
}

impl Value for Half {
    #[inline(always)]
    fn from_words(bits: u32, _: u32) -> Half {
        let (sign, size) = (u64::from(bits & 0x8000) << 48, u64::from(bits & 0x7fff));
        let denormal = ((bits & 0x3ff) as i32 as f64 * MIN_DENORMAL).to_bits();
        let normal = (size + if size >= 0x7c00 { 2 * REBIAS } else { REBIAS }) << EXTRA;
        Half(f64::from_bits(sign | if size < 0x400 { denormal } else { normal }))
    }

    #[inline(always)]
    fn to_words(self) -> (u32, u32) {
        let (size, bits) = (self.0.abs(), self.0.abs().to_bits());
        // Adding this leaves the value in the lowest bits, in units of the smallest denormal.
        let denormal = (size + MIN_DENORMAL * (1u64 << 52) as f64).to_bits() & 0x7ff;
        let to_even = (1 << (EXTRA - 1)) - 1 + (bits >> EXTRA & 1);
        let normal = ((bits + to_even) >> EXTRA).wrapping_sub(REBIAS).min(0x7c00);
        let number = if size < MIN_NORMAL { denormal } else { normal };
        let magnitude = if size.is_nan() { 0x7e00 | bits >> EXTRA & 0x1ff } else { number };
        ((self.0.to_bits() >> 48 & 0x8000 | magnitude) as u32, 0)
    }
}

impl Value for Brain {
    fn from_words(bits: u32, _: u32) -> Brain {
        Brain(f32::from_bits(bits << 16))
    }

    fn to_words(self) -> (u32, u32) {
        let bits = self.0.to_bits();
        (if self.0.is_nan() { bits >> 16 | 0x40 } else { (bits + 0x7fff + (bits >> 16 & 1)) >> 16 }, 0)
    }
}
