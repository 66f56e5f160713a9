//! What each instruction computes, written for one lane.

pub(crate) mod atomic;
pub(crate) mod compare;
pub(crate) mod convert;
pub(crate) mod cross_lane;
pub(crate) mod float;
mod half;
mod integer;
pub(crate) mod matrix;
mod real;
pub(crate) mod scalar;
pub(crate) mod small_float;
pub(crate) mod transpose;

use wavejit_isa::Opcode;

use crate::engine::{Handler, Registers, Simd};

/// What has too many operands to be an operation on rows. The scheduler computes it between traces.
pub(crate) enum Bulk {
    Product(matrix::Product),
    /// One for each half of the wave, as for the next.
    Conversion(Vec<small_float::Converter>),
    Transposition(Vec<transpose::Transposition>),
}

impl Bulk {
    pub fn compute(&self, regs: &mut Registers) {
        match self {
            Self::Product(product) => product.compute(regs),
            Self::Conversion(halves) => halves.iter().for_each(|half| half.compute(regs)),
            Self::Transposition(halves) => halves.iter().for_each(|half| half.compute(regs)),
        }
    }
}

/// What, besides the opcode, decides an operation's handler.
#[derive(Clone, Copy)]
pub(crate) struct Variant {
    pub simd: Simd,
    /// A minimum or maximum turns a signalling NaN into a quiet one, where it would otherwise ignore it.
    pub ieee: bool,
    /// An integer result saturates.
    pub clamp: bool,
    /// The sources that are the same in all lanes.
    pub uniform: [bool; 3],
}

/// The handler of a vector instruction that works on each lane alone.
pub(crate) fn vector(op: Opcode, variant: Variant) -> Option<Handler> {
    let Variant { simd, ieee, clamp, uniform } = variant;
    (clamp.then(|| integer::saturating(op)).flatten())
        .or_else(|| integer::arithmetic(op, simd))
        .or_else(|| integer::uniform_bits(op, simd, uniform))
        .or_else(|| integer::bits(op, simd))
        .or_else(|| float::arithmetic(op, simd))
        .or_else(|| if ieee { float::extremes::<true>(op, simd) } else { float::extremes::<false>(op, simd) })
        .or_else(|| convert::conversion(op, simd))
}
