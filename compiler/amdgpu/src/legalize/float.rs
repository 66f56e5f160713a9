//! Sends each float operation to its expansion. One that has none for halves is done in floats, and rounded.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wavejit_ir::{BinOp, CastOp, Error, Flags, FloatCond, IntCond, Intrinsic, Op, Type, Value};
use wavejit_isa::{Feature, Target};
use wavejit_opt::expand::{Shorthand, extremum, integer::clamp, narrow, remainder, transcendental, widen};
use wavejit_opt::{Builder, Rewrite};

use super::convert::saturate;
use super::{float_division, rounding, square_root};

pub(super) struct Floats {
    target: Target,
    /// The operand and flags of each approximate square root so far, by its expansion.
    roots: FxHashMap<Value, (Value, Flags)>,
}

impl Floats {
    pub(super) fn new(target: Target) -> Self {
        Self { target, roots: FxHashMap::default() }
    }

    pub(super) fn expand(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Rewrite, Error> {
        use Intrinsic::*;
        let (op, ty, flags) = (b.op(inst), b.ty(inst), b.func[inst].flags);
        if let Op::Intrinsic(function @ (Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Pow | Sin | Cos)) = op {
            transcendental::require_instruction(b, function, ty)?;
        }
        let args = SmallVec::<[Value; 4]>::from_slice(b.func.args(inst));
        Ok(Rewrite::Replace(self.emit(b, op, ty, &args, flags)))
    }

    fn emit(&mut self, b: &mut Builder<'_>, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        use Intrinsic::*;
        let (target, x) = (self.target, args[0]);
        let is_half = b.ty(x) == Type::F16;
        let lacks_half = is_half && !target.supports(Feature::Insts16Bit);
        let few_turns = target.supports(Feature::TrigReducedRange);
        let function = match op {
            Op::Extract(index) => return frexp_part(b, target, b.arg(x, 0), index, ty),
            Op::FCmp(always @ (FloatCond::False | FloatCond::True)) => return b.bool(always == FloatCond::True),
            Op::Binary(BinOp::FDiv) => return self.divide(b, x, args[1], flags),
            Op::Binary(BinOp::FRem) if !is_half => {
                let round_even = |b: &mut Builder<'_>, x| rounding::round(b, target, RoundEven, x);
                return remainder(b, [x, args[1]], |b, x| rounding::frexp(b, target, x), round_even);
            }
            Op::Intrinsic(function) => function,
            _ if is_half => return self.emit_in_floats(b, op, ty, args, flags),
            _ => return b.emit(op, ty, args, flags),
        };
        match function {
            FpToSiSat => saturate(b, target, CastOp::FpToSi, x, ty),
            FpToUiSat => saturate(b, target, CastOp::FpToUi, x, ty),
            Exp | Exp10 => transcendental::evaluate(b, function, x, flags, few_turns),
            IsFpClass | Class => {
                let x = if lacks_half { float_of_same_class(b, x) } else { x };
                b.intrinsic(Class, ty, &[x, args[1]])
            }
            CopySign if lacks_half => {
                let (size, sign) = (b.bits_of(x), b.bits_of(args[1]));
                let (size, sign) = (b.and(size, 0x7fff), b.and(sign, 0x8000));
                let bits = b.or(size, sign);
                b.value_of(bits, ty)
            }
            Fma if lacks_half => {
                // Floats would round the sum, and then round it again.
                let [x, y, z] = [x, args[1], args[2]].map(|half| {
                    let float = widen(b, half);
                    b.cast(CastOp::FpExt, float, Type::F64)
                });
                let sum = b.fma(x, y, z);
                narrow(b, sum, ty)
            }
            Sqrt if is_half => self.emit(b, Op::Intrinsic(NativeSqrt), ty, args, flags),
            Pow | Ldexp | FrexpExp | FMed3 if is_half => self.emit_in_floats(b, op, ty, args, flags),
            _ if lacks_half => self.emit_in_floats(b, op, ty, args, flags),

            Sqrt => {
                let root = square_root::square_root(b, x, flags);
                if ty == Type::F32 && square_root::is_approximate(flags) {
                    self.roots.insert(root, (x, flags));
                }
                root
            }
            Exp2 | Log | Log2 | Log10 | Sin | Cos => transcendental::evaluate(b, function, x, flags, few_turns),
            Pow => transcendental::power(b, x, args[1]),
            Floor | Ceil | FTrunc | RoundEven | Round => rounding::round(b, target, function, x),
            Minimum | Maximum => extremum(b, function, x, args[1], flags),
            Ldexp => {
                let exponent = exponent_as_i32(b, args[1]);
                b.ldexp(x, exponent)
            }
            FrexpExp => {
                let exponent = b.intrinsic(FrexpExp, Type::I32, &[x]);
                resize_signed(b, exponent, ty)
            }
            _ => b.emit(op, ty, args, flags),
        }
    }

    fn emit_in_floats(&mut self, b: &mut Builder<'_>, op: Op, ty: Type, args: &[Value], flags: Flags) -> Value {
        let args: SmallVec<[Value; 4]> = args.iter().map(|&arg| widen(b, arg)).collect();
        if ty != Type::F16 {
            return self.emit(b, op, ty, &args, flags);
        }
        let float = self.emit(b, op, Type::F32, &args, flags);
        narrow(b, float, ty)
    }

    /// Where both may be inexact, a division by a square root is a product with its reciprocal, which is closer.
    fn divide(&self, b: &mut Builder<'_>, x: Value, y: Value, flags: Flags) -> Value {
        match self.roots.get(&y) {
            Some(&(square, root_flags)) if float_division::allows_reciprocal(b, x, flags) => {
                let reciprocal = square_root::approximate(b, Intrinsic::Rsq, square, root_flags);
                float_division::scale(b, x, reciprocal)
            }
            _ => float_division::divide(b, self.target, x, y, flags),
        }
    }
}

fn frexp_part(b: &mut Builder<'_>, target: Target, x: Value, index: u32, ty: Type) -> Value {
    let x = widen(b, x);
    let (mantissa, exponent) = rounding::frexp(b, target, x);
    if index == 0 { narrow(b, mantissa, ty) } else { resize_signed(b, exponent, ty) }
}

fn resize_signed(b: &mut Builder<'_>, x: Value, to: Type) -> Value {
    if b.types.bits(to) > b.types.bits(b.ty(x)) { b.sext(x, to) } else { b.trunc(x, to) }
}

fn exponent_as_i32(b: &mut Builder<'_>, mut exponent: Value) -> Value {
    if b.ty(exponent) == Type::I64 {
        let [lowest, highest] = [i32::MIN, i32::MAX].map(|limit| b.iconst(Type::I64, limit as u64));
        exponent = clamp(b, exponent, lowest, highest);
    }
    resize_signed(b, exponent, Type::I32)
}

/// A conversion would make a subnormal half normal, and a signalling NaN quiet.
fn float_of_same_class(b: &mut Builder<'_>, half: Value) -> Value {
    const EXPONENT: u64 = 0x7c00;
    let bits = b.bits_of(half);
    let (sign, size, exponent) = (b.and(bits, 0x8000), b.and(bits, 0x7fff), b.and(bits, EXPONENT));
    let is_special = b.icmp(IntCond::Eq, exponent, EXPONENT);
    let (sign, size, filler) = (b.shl(sign, 16), b.shl(size, 13), b.number_if(is_special, 0x7000_0000));
    let signed = b.or(sign, size);
    let bits = b.or(signed, filler);
    b.bitcast(bits, Type::F32)
}
