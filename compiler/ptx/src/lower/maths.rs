//! AMD's float instructions, in terms of NVIDIA's.

use std::f64::consts::LOG2_E;

use wavejit_ir::{BinOp, Flags, FloatCond, IntCond, Intrinsic, Type, Value};
use wavejit_opt::Builder;
use wavejit_opt::expand::{Shorthand, integer::clamp};

#[derive(Clone, Copy)]
struct Format {
    fraction_bits: u64,
    bias: u64,
}

impl Format {
    fn of(ty: Type) -> Self {
        let (fraction_bits, bias) = match ty {
            Type::F16 => (10, 15),
            Type::F32 => (23, 127),
            _ => (52, 1023),
        };
        Self { fraction_bits, bias }
    }

    /// The bits of infinity, which are also the mask of the exponent.
    fn infinity(self) -> u64 {
        (2 * self.bias + 1) << self.fraction_bits
    }

    fn sign(self) -> u64 {
        (2 * self.bias + 2) << self.fraction_bits
    }
}

pub(super) fn primitive(b: &mut Builder<'_>, intrinsic: Intrinsic, inst: Value) -> Option<Value> {
    use Intrinsic::*;
    let (&x, ty) = (b.func.args(inst).first()?, b.ty(inst));
    Some(match intrinsic {
        Ldexp => ldexp(b, b.args(inst)),
        FrexpMant => frexp(b, x).0,
        FrexpExp => {
            let exponent = frexp(b, x).1;
            if ty == Type::I64 { b.sext(exponent, ty) } else { b.trunc(exponent, ty) }
        }
        Class | IsFpClass => is_of_class(b, b.args(inst)),
        FMed3 => median(b, b.args(inst)),
        Fract => {
            let (floor, one) = (b.apply(Intrinsic::Floor, [x]), b.fconst(ty, 1.0));
            let (fraction, below_one) = (b.fsub(x, floor), b.iconst(ty, b.possible_ones(one) - 1));
            let has_rounded_up = b.fcmp(FloatCond::Oeq, fraction, one);
            b.select(has_rounded_up, below_one, fraction)
        }
        NativeLog2 if !b.func[inst].flags.contains(Flags::AFN) => log2(b, x),
        _ => return None,
    })
}

/// Three products reach across the whole range. Only the last can round a number that does not then vanish.
fn ldexp(b: &mut Builder<'_>, [x, mut exponent]: [Value; 2]) -> Value {
    let (ty, Format { fraction_bits, bias }) = (b.ty(x), Format::of(b.ty(x)));
    let (lowest, highest) = (b.i32(1u32.wrapping_sub(bias as u32)), b.i32(bias as u32));
    let steps = [(); 3].map(|()| {
        let step = clamp(b, exponent, lowest, highest);
        exponent = b.sub(exponent, step);
        step
    });
    steps.into_iter().rfold(x, |x, step| {
        let (biased, integer) = (b.add(step, bias), b.int_type(ty));
        let biased = b.zext(biased, integer);
        let power = b.shl(biased, fraction_bits);
        let power = b.bitcast(power, ty);
        b.fmul(x, power)
    })
}

/// The mantissa, from a half up to one, and the exponent. Zero, infinity and NaN give themselves and zero.
pub(super) fn frexp(b: &mut Builder<'_>, x: Value) -> (Value, Value) {
    const LIFT: i32 = 64;
    let (ty, format) = (b.ty(x), Format::of(b.ty(x)));
    let size = b.fabs(x);
    let is_small = b.compare(FloatCond::Olt, size, 1.0);
    let (factor, lift) = (b.choose(is_small, ty, 2f64.powi(LIFT), 1.0), b.number_if(is_small, LIFT));
    let normal = b.fmul(x, factor);

    let bits = b.bits_of(normal);
    let (field, rest) = (b.and(bits, format.infinity()), b.and(bits, !format.infinity()));
    let mantissa = b.or(rest, (format.bias - 1) << format.fraction_bits);
    let (mantissa, biased) = (b.bitcast(mantissa, ty), b.lshr(field, format.fraction_bits));
    let (biased, excess) = (b.trunc(biased, Type::I32), b.add(lift, format.bias - 1));
    let exponent = b.sub(biased, excess);

    let from_one = b.sub(biased, 1);
    let is_ordinary = b.icmp(IntCond::Ult, from_one, 2 * format.bias);
    (b.select(is_ordinary, mantissa, normal), b.select(is_ordinary, exponent, 0))
}

/// Each class is a range of bit patterns. The tests that a constant mask leaves out fold away.
fn is_of_class(b: &mut Builder<'_>, [x, mask]: [Value; 2]) -> Value {
    let format = Format::of(b.ty(x));
    let (infinity, normal) = (format.infinity(), 1 << format.fraction_bits);
    let bits = b.bits_of(x);
    let size = b.and(bits, format.sign() - 1);
    let nans = [infinity + 1..infinity + normal / 2, infinity + normal / 2..format.sign()];
    let numbers = [0..1, 1..normal, normal..infinity, infinity..infinity + 1];
    let negative = numbers.clone().into_iter().rev().map(|range| (bits, format.sign(), range));
    let positive = numbers.into_iter().map(|range| (bits, 0, range));
    let classes = nans.into_iter().map(|range| (size, 0, range)).chain(negative).chain(positive);
    classes.enumerate().fold(b.bool(false), |any, (index, (bits, sign, range))| {
        let (distance, wanted) = (b.sub(bits, sign | range.start), b.and(mask, 1 << index));
        let (is_inside, is_wanted) =
            (b.icmp(IntCond::Ult, distance, range.end - range.start), b.icmp(IntCond::Ne, wanted, 0));
        let counts = b.and(is_inside, is_wanted);
        b.or(any, counts)
    })
}

/// With a NaN among them, it is the least of the others.
fn median(b: &mut Builder<'_>, [x, y, z]: [Value; 3]) -> Value {
    let (low, high) = (b.apply(Intrinsic::MinNum, [x, y]), b.apply(Intrinsic::MaxNum, [x, y]));
    let (least, capped) = (b.apply(Intrinsic::MinNum, [low, z]), b.apply(Intrinsic::MinNum, [high, z]));
    let middle = b.apply(Intrinsic::MaxNum, [low, capped]);
    let (first_is_nan, last_is_nan) = (b.fcmp(FloatCond::Uno, x, y), b.fcmp(FloatCond::Uno, z, z));
    let has_nan = b.or(first_is_nan, last_is_nan);
    b.select(has_nan, least, middle)
}

/// Between a half and two, the error of `lg2` is absolute, and swamps a small result. There, the series of
/// `atanh((x - 1) / (x + 1))` takes over.
fn log2(b: &mut Builder<'_>, x: Value) -> Value {
    const TERMS: u32 = 8;
    let rough = b.apply(Intrinsic::NativeLog2, [x]);
    let (below, above) = (b.plus(x, -1.0), b.plus(x, 1.0));
    let ratio = b.binary(BinOp::FDiv, below, above, Flags::NONE);
    let square = b.fmul(ratio, ratio);
    let coefficient = |term: u32| 2.0 * LOG2_E / f64::from(2 * term + 1);
    let last = b.fconst(Type::F32, coefficient(TERMS - 1));
    let sum = (0..TERMS - 1).rfold(last, |sum, term| b.fused(sum, square, coefficient(term)));
    let (fine, size) = (b.fmul(sum, ratio), b.fabs(rough));
    let is_near_one = b.compare(FloatCond::Olt, size, 1.0 - 1e-6);
    b.select(is_near_one, fine, rough)
}
