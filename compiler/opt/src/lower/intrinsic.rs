//! Intrinsics on integers of any width, and those with two results.

use wavejit_ir::{BinOp, CastOp, Error, Flags, IntCond, Intrinsic, Op, Type, TypeKind, Value};

use super::integer::Int;
use super::legality::is_plain;
use super::scalar::Scalar;
use super::{Parts, convert};
use crate::Builder;

pub(super) fn lower(
    b: &mut Builder<'_>,
    intrinsic: Intrinsic,
    ty: Type,
    args: &[Scalar<'_>],
    flags: Flags,
) -> Result<Parts, Error> {
    use Intrinsic::*;
    let bits = b.types.bits(ty) as u32;
    let result = match (intrinsic, args) {
        (Abs, [x, ..]) => {
            let x = x.int(b);
            let is_negative = x.is_negative(b);
            x.negated_if(b, is_negative)
        }
        (Ctpop | Ctlz | Cttz, [x, ..]) => {
            let x = x.int(b);
            let count = if intrinsic == Ctpop { count_ones(b, &x) } else { count_zeros(b, intrinsic, &x) };
            Int::from_word(b, count).resize(b, bits, false)
        }
        (Bswap | BitReverse, [x]) => {
            let x = x.int(b);
            let limbs = x.limbs.iter().rev().map(|&limb| b.intrinsic(intrinsic, b.ty(limb), &[limb])).collect();
            let padded = Int { bits: bits + x.padding(), limbs };
            padded.with_constant(b, BinOp::LShr, x.padding().into()).resize(b, bits, false)
        }
        (Fshl | Fshr, [high, low, amount]) => {
            let amount = amount.int(b).resize(b, bits.max(32), false);
            let amount = if bits.is_power_of_two() {
                amount.with_constant(b, BinOp::And, (bits - 1).into())
            } else {
                amount.with_constant(b, BinOp::URem, bits.into())
            };
            let [high, low, amount] =
                [high.int(b), low.int(b), amount].map(|int| int.resize(b, (2 * bits).max(32), false));
            let both = high.with_constant(b, BinOp::Shl, bits.into()).binary(b, BinOp::Or, &low);
            let shifted = match intrinsic {
                Fshl => both.binary(b, BinOp::Shl, &amount).with_constant(b, BinOp::LShr, bits.into()),
                _ => both.binary(b, BinOp::LShr, &amount),
            };
            shifted.resize(b, bits, false)
        }
        (USubSat, [x, y]) => {
            let (x, y) = (x.int(b), y.int(b));
            x.binary(b, BinOp::UMax, &y).binary(b, BinOp::Sub, &y)
        }
        (UAddSat | SAddSat | SSubSat, [x, y]) => {
            let signed = intrinsic != UAddSat;
            let [x, y] = [x, y].map(|arg| arg.int(b).resize(b, (bits + 1).next_multiple_of(32), signed));
            let exact = x.binary(b, if intrinsic == SSubSat { BinOp::Sub } else { BinOp::Add }, &y);
            clamp(b, &exact, bits, signed)
        }
        (FpToSiSat | FpToUiSat, [x]) => convert::to_integer_saturating(b, intrinsic, x.parts[0], bits),
        (Ldexp, [x, exponent]) => {
            let exponent = exponent.int(b);
            let exponent = exponent.resize(b, exponent.bits.max(32), true);
            let exponent = clamp(b, &exponent, 32, true).low();
            return Ok(Parts::from_slice(&[b.emit(Op::Intrinsic(Ldexp), ty, &[x.parts[0], exponent], flags)]));
        }
        (PtrMask, [pointer, mask]) => {
            let (integer, mask) = (b.int_type(ty), mask.int(b).resize(b, bits, false).low());
            let address = b.cast(CastOp::PtrToInt, pointer.parts[0], integer);
            let masked = b.and(address, mask);
            return Ok(Parts::from_slice(&[b.cast(CastOp::IntToPtr, masked, ty)]));
        }
        _ => return with_declared_types(b, intrinsic, ty, args, flags),
    };
    Ok(result.into_parts(b))
}

/// An intrinsic of the processor's own, whose operands are what they must be.
fn with_declared_types(
    b: &mut Builder<'_>,
    intrinsic: Intrinsic,
    ty: Type,
    args: &[Scalar<'_>],
    flags: Flags,
) -> Result<Parts, Error> {
    if args.iter().map(|arg| arg.ty).chain([ty]).any(|ty| ty != Type::VOID && ty.common_bits().is_none()) {
        return Err(Error::new(b.loc, format!("`{}` is not supported on this type", intrinsic.name())));
    }
    let args: Parts = args.iter().map(|arg| b.trunc(arg.parts[0], arg.ty)).collect();
    let result = b.emit(Op::Intrinsic(intrinsic), ty, &args, flags);
    Ok(Parts::from_slice(&[if is_plain(ty) { result } else { b.zext(result, Type::I32) }]))
}

pub(super) fn with_two_results(
    b: &mut Builder<'_>,
    intrinsic: Intrinsic,
    types: [Type; 2],
    args: &[Scalar<'_>],
    flags: Flags,
) -> [Parts; 2] {
    use Intrinsic::*;
    let op = match intrinsic {
        UAddOverflow | SAddOverflow => BinOp::Add,
        USubOverflow | SSubOverflow => BinOp::Sub,
        UMulOverflow | SMulOverflow => BinOp::Mul,
        _ => return frexp(b, types, args[0].parts[0], flags),
    };
    let (x, y) = (args[0].int(b), args[1].int(b));
    let (result, zero) = (x.binary(b, op, &y), Int::constant(b, x.bits, 0));
    let overflows = match intrinsic {
        UAddOverflow => result.compare(b, IntCond::Ult, &x),
        USubOverflow => x.compare(b, IntCond::Ult, &y),
        SAddOverflow | SSubOverflow => {
            let should_fall = y.compare(b, if op == BinOp::Add { IntCond::Slt } else { IntCond::Sgt }, &zero);
            let fell = result.compare(b, IntCond::Slt, &x);
            b.xor(should_fall, fell)
        }
        UMulOverflow => x.binary(b, BinOp::UMulHi, &y).compare(b, IntCond::Ne, &zero),
        _ => {
            let sign = result.with_constant(b, BinOp::AShr, (x.bits - 1).into());
            x.binary(b, BinOp::SMulHi, &y).compare(b, IntCond::Ne, &sign)
        }
    };
    [result.into_parts(b), Parts::from_slice(&[overflows])]
}

/// It keeps its struct, with an `i32` for the exponent.
fn frexp(b: &mut Builder<'_>, [float, exponent_type]: [Type; 2], x: Value, flags: Flags) -> [Parts; 2] {
    let computed = if float == Type::BF16 { Type::F32 } else { float };
    let ty = b.types.intern(TypeKind::Struct { fields: [computed, Type::I32].into(), packed: false });
    let x = b.cast(CastOp::FpExt, x, computed);
    let both = b.emit(Op::Intrinsic(Intrinsic::Frexp), ty, &[x], flags);
    let (fraction, exponent) = (b.extract(both, 0, computed), b.extract(both, 1, Type::I32));
    let (fraction, bits) = (b.cast(CastOp::FpTrunc, fraction, float), b.types.bits(exponent_type) as u32);
    [Parts::from_slice(&[fraction]), Int::from_word(b, exponent).resize(b, bits, true).into_parts(b)]
}

/// The least and the greatest number of `bits` bits, as integers of `width` bits.
pub(super) fn limits(b: &mut Builder<'_>, bits: u32, width: u32, signed: bool) -> [Int; 2] {
    let ones = Int::constant(b, bits, -1).resize(b, width, false);
    if !signed {
        return [Int::constant(b, width, 0), ones];
    }
    let max = ones.with_constant(b, BinOp::LShr, 1);
    [max.with_constant(b, BinOp::Xor, -1), max]
}

/// Narrows `int` to the nearest number of `bits` bits.
pub(super) fn clamp(b: &mut Builder<'_>, int: &Int, bits: u32, signed: bool) -> Int {
    if int.bits == bits {
        return int.clone();
    }
    let [min, max] = limits(b, bits, int.bits, signed);
    let clamped = if signed {
        int.binary(b, BinOp::SMax, &min).binary(b, BinOp::SMin, &max)
    } else {
        int.binary(b, BinOp::UMin, &max)
    };
    clamped.resize(b, bits, false)
}

fn count_ones(b: &mut Builder<'_>, int: &Int) -> Value {
    let zero = b.i32(0);
    int.zero_extended(b).limbs.into_iter().fold(zero, |sum, limb| {
        let count = b.intrinsic(Intrinsic::Ctpop, b.ty(limb), &[limb]);
        let count = b.resize(count, Type::I32);
        b.add(sum, count)
    })
}

/// `Ctlz` or `Cttz`, as an `i32`.
pub(super) fn count_zeros(b: &mut Builder<'_>, intrinsic: Intrinsic, int: &Int) -> Value {
    let mut limbs = int.zero_extended(b).limbs;
    if intrinsic == Intrinsic::Cttz {
        limbs.reverse();
    }
    // From the far end: an empty limb lets the count run on.
    let (mut total, zero_is_poison) = (b.i32(0), b.bool(false));
    for limb in limbs {
        let count = b.intrinsic(intrinsic, b.ty(limb), &[limb, zero_is_poison]);
        let (count, is_empty) = (b.resize(count, Type::I32), b.icmp(IntCond::Eq, limb, 0));
        let beyond = b.select(is_empty, total, 0);
        total = b.add(count, beyond);
    }
    if intrinsic == Intrinsic::Ctlz {
        b.sub(total, u64::from(int.padding()))
    } else {
        b.umin(total, u64::from(int.bits))
    }
}
