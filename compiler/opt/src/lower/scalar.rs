//! Operations that work on each lane alone.

use smallvec::SmallVec;
use wavejit_ir::{BinOp, CastOp, Error, Flags, FloatCond, IntCond, Intrinsic, Op, Type, TypeKind, Value};

use super::integer::Int;
use super::legality::is_legal;
use super::{Lowering, Parts, convert};
use crate::Builder;
use crate::expand::Shorthand;

/// A scalar operand as the source has it, and its parts.
#[derive(Clone, Copy)]
pub(super) struct Scalar<'a> {
    pub ty: Type,
    pub parts: &'a [Value],
}

impl Scalar<'_> {
    pub fn int(self, b: &mut Builder<'_>) -> Int {
        Int::from_parts(b, self.ty, self.parts)
    }
}

fn lane_count(b: &Builder<'_>, ty: Type) -> usize {
    match *b.types.kind(ty) {
        TypeKind::Vector { len, .. } => len as usize,
        _ => 1,
    }
}

fn has_packed_form(op: Op) -> bool {
    use Intrinsic::{FMulAdd, Fma, MaxNum, MinNum};
    matches!(
        op,
        Op::Binary(BinOp::FAdd | BinOp::FSub | BinOp::FMul) | Op::FNeg | Op::Intrinsic(Fma | FMulAdd | MinNum | MaxNum)
    )
}

/// Whether its struct is made lane by lane. Any other intrinsic's is the processor's own, and stays whole.
fn has_two_results(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, UAddOverflow | SAddOverflow | USubOverflow | SSubOverflow | UMulOverflow | SMulOverflow | Frexp)
}

impl Lowering<'_> {
    pub(super) fn lower_lanes(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let (op, ty, flags) = (b.op(inst), b.ty(inst), b.func[inst].flags);
        let mut operands = SmallVec::<[(Type, Parts); 3]>::new();
        for index in 0..b.func.args(inst).len() {
            let arg = b.arg(inst, index);
            operands.push((b.ty(arg), self.parts(b, arg)?));
        }
        match op {
            Op::Freeze => {
                return Ok(operands[0].1.iter().map(|&part| b.emit(op, b.ty(part), &[part], flags)).collect());
            }
            Op::Select if operands[0].0 == Type::I1 => {
                let pairs = operands[1].1.iter().zip(&operands[2].1);
                return Ok(pairs.map(|(&x, &y)| b.select(operands[0].1[0], x, y)).collect());
            }
            Op::Intrinsic(Intrinsic::CvtPkRtz) => {
                let pair = b.emit(op, ty, &[operands[0].1[0], operands[1].1[0]], flags);
                let word = b.bitcast(pair, Type::I32);
                return self.repack(b, Type::I32, &[word], ty);
            }
            Op::Intrinsic(intrinsic)
                if matches!(b.types.kind(ty), TypeKind::Struct { .. }) && !has_two_results(intrinsic) =>
            {
                let args: Parts = operands.into_iter().flat_map(|(_, parts)| parts).collect();
                let whole = b.emit(op, ty, &args, flags);
                return Ok((0..)
                    .zip(&*self.slots(b, ty)?)
                    .map(|(index, slot)| b.extract(whole, index, slot.ty))
                    .collect());
            }
            _ if has_packed_form(op) && self.is_packed(b, ty) => {
                let mut halves = Parts::new();
                for lane in (0..lane_count(b, ty)).step_by(2) {
                    let args: Parts =
                        operands.iter().map(|(_, parts)| b.build(Type::V2F16, &parts[lane..][..2])).collect();
                    let pair = b.emit(op, Type::V2F16, &args, flags);
                    halves.extend([0, 1].map(|index| b.extract(pair, index, Type::F16)));
                }
                return Ok(halves);
            }
            _ if self.computes_on_pairs(b, op, ty) => {
                return self.lower_pairs(b, op, ty, [&operands[0].1, &operands[1].1]);
            }
            _ => {}
        }

        // A struct of two results has all the lanes of the first before those of the second.
        let (first_type, second_type) = match *b.types.kind(ty) {
            TypeKind::Struct { ref fields, .. } if fields.len() == 2 => (fields[0], Some(b.types.scalar(fields[1]))),
            _ => (ty, None),
        };
        let (lanes, element) = (lane_count(b, first_type), b.types.scalar(first_type));
        let (mut first, mut second) = (Parts::new(), Parts::new());
        for lane in 0..lanes {
            b.charge_expansion(0)?;
            let in_lane = |(ty, parts): &'_ (Type, Parts)| {
                let width = parts.len() / lane_count(b, *ty);
                (b.types.scalar(*ty), lane % lane_count(b, *ty) * width, width)
            };
            let args = operands.iter().map(|operand| {
                let (ty, start, width) = in_lane(operand);
                Scalar { ty, parts: &operand.1[start..][..width] }
            });
            let args: SmallVec<[Scalar<'_>; 3]> = args.collect();
            if let (Op::Intrinsic(intrinsic), Some(second_type)) = (op, second_type) {
                let results = super::intrinsic::with_two_results(b, intrinsic, [element, second_type], &args, flags);
                first.extend_from_slice(&results[0]);
                second.extend_from_slice(&results[1]);
            } else {
                first.extend(self.lower_scalar(b, op, element, &args, flags)?);
            }
        }
        first.extend(second);
        Ok(first)
    }

    fn lower_scalar(
        &self,
        b: &mut Builder<'_>,
        op: Op,
        ty: Type,
        args: &[Scalar<'_>],
        flags: Flags,
    ) -> Result<Parts, Error> {
        let one = |value| Parts::from_slice(&[value]);
        if is_legal(op, ty, args.iter().map(|arg| arg.ty)) {
            let args: Parts = args.iter().map(|arg| arg.parts[0]).collect();
            return Ok(one(b.emit(op, ty, &args, flags)));
        }
        Ok(match (op, args) {
            (Op::Intrinsic(Intrinsic::WavefrontSize), _) => one(b.i32(self.capabilities.wave_size)),
            (Op::Select, [condition, x, y]) => {
                x.parts.iter().zip(y.parts).map(|(&x, &y)| b.select(condition.parts[0], x, y)).collect()
            }
            (Op::Cast(op), &[source]) => convert::cast(b, op, source, ty),
            (Op::FNeg | Op::Intrinsic(Intrinsic::FAbs | Intrinsic::CopySign), _) => one(set_bfloat_sign(b, op, args)),
            (Op::Intrinsic(Intrinsic::Fma), [x, y, z]) => one(fuse_bfloats(b, [x, y, z].map(|arg| arg.parts[0]))),
            _ if args.first().is_some_and(|arg| arg.ty == Type::BF16) => {
                let widen = |arg: &Scalar<'_>| match arg.ty {
                    Type::BF16 => (Type::F32, one(b.cast(CastOp::FpExt, arg.parts[0], Type::F32))),
                    ty => (ty, arg.parts.into()),
                };
                let wide: SmallVec<[_; 3]> = args.iter().map(widen).collect();
                let wide: SmallVec<[_; 3]> = wide.iter().map(|(ty, parts)| Scalar { ty: *ty, parts }).collect();
                let result = self.lower_scalar(b, op, if ty == Type::BF16 { Type::F32 } else { ty }, &wide, flags)?;
                if ty == Type::BF16 { one(b.cast(CastOp::FpTrunc, result[0], ty)) } else { result }
            }
            (Op::Binary(BinOp::Add | BinOp::Sub), [x, y]) if ty == Type::I1 => one(b.xor(x.parts[0], y.parts[0])),
            (Op::Binary(op), [x, y]) => {
                let (x, y) = (x.int(b), y.int(b));
                x.binary(b, op, &y).into_parts(b)
            }
            (Op::ICmp(condition), [x, y]) => {
                let (x, y) = (x.int(b), y.int(b));
                one(x.compare(b, condition, &y))
            }
            (Op::Intrinsic(intrinsic), _) => super::intrinsic::lower(b, intrinsic, ty, args, flags)?,
            _ => return Err(Error::new(b.loc, "this instruction is not supported on operands of these types")),
        })
    }
}

/// In floats. A sum that has been rounded onto a bfloat's midpoint is moved off it again, towards its true value.
///
/// That happens only where the product is the larger term, and then its difference from the sum is exact.
fn fuse_bfloats(b: &mut Builder<'_>, args: [Value; 3]) -> Value {
    let [x, y, z] = args.map(|arg| b.cast(CastOp::FpExt, arg, Type::F32));
    let sum = b.fma(x, y, z);
    let negated = b.fneg(sum);
    let difference = b.fma(x, y, negated);
    let error = b.fadd(difference, z);
    let [bits, error_bits] = [sum, error].map(|float| b.bits_of(float));
    let (dropped, signs) = (b.and(bits, 0xffff), b.xor(bits, error_bits));
    let (is_midpoint, is_inexact) = (b.icmp(IntCond::Eq, dropped, 0x8000), b.compare(FloatCond::One, error, 0.0));
    let (moves, inwards) = (b.and(is_midpoint, is_inexact), b.ashr(signs, 31));
    let step = b.or(inwards, 1);
    let step = b.select(moves, step, 0);
    let moved = b.add(bits, step);
    let moved = b.bitcast(moved, Type::F32);
    b.cast(CastOp::FpTrunc, moved, Type::BF16)
}

/// As integer operations, which unlike a trip through `float` leave a NaN's payload alone.
fn set_bfloat_sign(b: &mut Builder<'_>, op: Op, args: &[Scalar<'_>]) -> Value {
    const SIGN: u64 = 0x8000;
    let word = |b: &mut Builder<'_>, index: usize| {
        let short = b.bitcast(args[index].parts[0], Type::I16);
        b.zext(short, Type::I32)
    };
    let x = word(b, 0);
    let mut result = if op == Op::FNeg { b.xor(x, SIGN) } else { b.and(x, SIGN - 1) };
    if op == Op::Intrinsic(Intrinsic::CopySign) {
        let y = word(b, 1);
        let sign = b.and(y, SIGN);
        result = b.or(result, sign);
    }
    let short = b.trunc(result, Type::I16);
    b.bitcast(short, Type::BF16)
}
