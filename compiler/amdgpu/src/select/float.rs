//! Floating-point arithmetic.

use wavejit_ir::{BinOp, CastOp, Denormals, Flags, Intrinsic, Op, Selection, Type, Value};
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Feature, Modifiers, Reg};

use super::copies::Key;
use super::operands::{Halves, Src};
use super::values::{Words, bank_of};
use super::{Pair, Selector};
use crate::mir::{Bank, RegOperand, Word};

/// The opcodes for `half`, `float`, `double` and `<2 x half>`. The list may stop early.
type Family = &'static [Opcode];

const ADD: Family = &[VAddF16, VAddF32, VAddF64, VPkAddF16];
const MUL: Family = &[VMulF16, VMulF32, VMulF64, VPkMulF16];
const FMA: Family = &[VFmaF16, VFmaF32, VFmaF64, VPkFmaF16];
const MIN: Family = &[VMinF16, VMinF32, VMinF64, VPkMinF16];
const MAX: Family = &[VMaxF16, VMaxF32, VMaxF64, VPkMaxF16];

fn member(family: Family, ty: Type) -> Option<Opcode> {
    let place = [Type::F16, Type::F32, Type::F64, Type::V2F16].iter().position(|&each| each == ty)?;
    family.get(place).copied()
}

/// The dword that holds the sign, and the sign bits in it.
fn sign(ty: Type) -> (usize, u32) {
    match ty {
        Type::F16 | Type::BF16 => (0, 0x8000),
        Type::V2F16 => (0, 0x8000_8000),
        Type::F64 => (1, 1 << 31),
        _ => (0, 1 << 31),
    }
}

impl Selector<'_> {
    /// `value` as a source, with any negation and absolute value left to the instruction that reads it.
    pub(super) fn float_src(&mut self, mut value: Value) -> Src {
        let is_packed = self.ty(value) == Type::V2F16;
        let neg = self.ir[value].op == Op::FNeg;
        if neg {
            value = self.arg(value, 0);
        }
        let abs = self.ir[value].op == Op::Intrinsic(Intrinsic::FAbs) && !is_packed;
        if abs {
            value = self.arg(value, 0);
        }
        let mut halves = Halves::InOrder;
        if is_packed && self.ir[value].op == Op::Build && self.arg(value, 0) == self.arg(value, 1) {
            (value, halves) = self.half_of(self.arg(value, 0));
        }
        let words = self.pair(value);
        match words[0] {
            // A constant is plainest when its bits say everything.
            Word::Const(half) if halves == Halves::BothLow => Src { neg, ..Src::from((half & 0xffff) * 0x1_0001) },
            _ => Src { words, neg, abs, halves },
        }
    }

    /// The value whose dword holds the half `value`, and where.
    fn half_of(&self, value: Value) -> (Value, Halves) {
        match self.bytes_of(value) {
            [Some((whole, 2)), Some((other, 3)), ..] if whole == other => (whole, Halves::BothHigh),
            _ => (value, Halves::BothLow),
        }
    }

    fn float_op(&mut self, family: Family, ty: Type, srcs: &[Src]) -> Pair {
        self.vector(member(family, ty).expect("arithmetic exists for every legal float"), srcs).value
    }

    pub(super) fn float_binary(&mut self, inst: Value, op: BinOp) -> Pair {
        let ([x, y], ty) = (self.args(inst), self.ty(inst));
        let (a, b) = (self.float_src(x), self.float_src(y));
        let is_mixed = [x, y].iter().any(|&operand| self.is_widened(operand));
        if op == BinOp::FMul && is_mixed {
            // Only negative zero leaves the sign of every product.
            return self.mixed([Some(x), Some(y), None], [a, b, Src::from(0).negated()]);
        } else if op == BinOp::FMul {
            return self.float_op(MUL, ty, &[a, b]);
        }
        let is_difference = op == BinOp::FSub;
        let addend = if is_difference { b.negated() } else { b };
        if self.ir[inst].flags.contains(Flags::CONTRACT) && self.has_fast_multiply_add(ty) {
            let is_contractible = |this: &Self, value: Value| {
                this.absorb(value, BinOp::FMul).filter(|_| this.ir[value].flags.contains(Flags::CONTRACT))
            };
            if let Some(factors) = is_contractible(self, x) {
                return self.multiply_and_add(ty, factors, false, addend);
            }
            if let Some(factors) = is_contractible(self, y) {
                return self.multiply_and_add(ty, factors, is_difference, a);
            }
        }
        if is_mixed {
            return self.mixed([Some(x), None, Some(y)], [a, 1f32.to_bits().into(), addend]);
        }
        // A subtraction has a short encoding, which a negated source rules out.
        match (member(&[VSubF16, VSubF32], ty), a.neg, addend.neg) {
            (Some(subtract), false, true) => self.vector(subtract, &[a, addend.negated()]).value,
            (Some(subtract), true, false) => self.vector(subtract, &[addend, a.negated()]).value,
            _ => self.float_op(ADD, ty, &[a, addend]),
        }
    }

    /// The unfused instruction flushes denormals whatever the mode.
    fn prefers_unfused(&self, ty: Type) -> bool {
        ty == Type::F32
            && !self.target.supports(Feature::FastFmaF32)
            && self.target.supports(Feature::MadMacF32)
            && self.ir.attributes.denormals_f32 == Denormals::Flush
    }

    fn has_fast_multiply_add(&self, ty: Type) -> bool {
        ty != Type::F32 || self.target.supports(Feature::FastFmaF32) || self.prefers_unfused(ty)
    }

    fn multiply_and_add(&mut self, ty: Type, factors: [Value; 2], is_negated: bool, addend: Src) -> Pair {
        if self.prefers_unfused(ty) {
            let [a, b] = factors.map(|factor| self.float_src(factor));
            return self.vector(VMadF32, &[if is_negated { a.negated() } else { a }, b, addend]).value;
        }
        self.fused(ty, factors, is_negated, addend)
    }

    fn fused(&mut self, ty: Type, factors: [Value; 2], is_negated: bool, addend: Src) -> Pair {
        let [a, b] = factors.map(|factor| self.float_src(factor));
        let srcs = [if is_negated { a.negated() } else { a }, b, addend];
        match factors.iter().any(|&factor| self.is_widened(factor)) {
            true => self.mixed([Some(factors[0]), Some(factors[1]), None], srcs),
            false => self.float_op(FMA, ty, &srcs),
        }
    }

    /// Whether `value` is a half made a float, which its only user can do on the way.
    fn is_widened(&self, value: Value) -> bool {
        self.ir[value].op == Op::Cast(CastOp::FpExt)
            && (self.ty(self.arg(value, 0)), self.ty(value)) == (Type::F16, Type::F32)
            && self.target.supports(Feature::FmaMix)
            && self.can_absorb(value)
    }

    /// A fused multiply-add of `srcs`, in which the halves stand for those of their `values` that are widened.
    fn mixed(&mut self, values: [Option<Value>; 3], mut srcs: [Src; 3]) -> Pair {
        let mut mods = Modifiers::default();
        for (slot, value) in values.into_iter().enumerate() {
            if let Some(value) = value.filter(|&value| self.is_widened(value)) {
                let (holder, halves) = self.half_of(self.arg(value, 0));
                mods.mix_f16 |= 1 << slot;
                srcs[slot] = Src { words: self.pair(holder), halves, ..srcs[slot] };
            }
        }
        self.vector_with(VFmaMixF32, &srcs, mods).value
    }

    pub(super) fn negate(&mut self, inst: Value) -> Pair {
        self.change_sign(inst, BinOp::Xor, |bits| bits)
    }

    fn change_sign(&mut self, inst: Value, op: BinOp, operand: fn(u32) -> u32) -> Pair {
        let (mut words, (part, bits)) = (self.pair(self.arg(inst, 0)), sign(self.ty(inst)));
        words[part] = self.compute(op, words[part], Word::Const(operand(bits)));
        words
    }

    pub(super) fn float_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        let (args, ty) = (self.ir.args(inst), self.ty(inst));
        Some(match intrinsic {
            FAbs => self.change_sign(inst, BinOp::And, |bits| !bits),
            CopySign => self.copy_sign(inst),
            Fma => {
                let addend = self.float_src(args[2]);
                self.fused(ty, self.args(inst), false, addend)
            }
            FMulAdd if self.has_fast_multiply_add(ty) => {
                let addend = self.float_src(args[2]);
                self.multiply_and_add(ty, self.args(inst), false, addend)
            }
            FMulAdd => {
                let [a, b, c] = self.args(inst).map(|arg| self.float_src(arg));
                let product = self.float_op(MUL, ty, &[a, b]);
                self.float_op(ADD, ty, &[product.into(), c])
            }
            MinNum | MaxNum => self.extremum(inst, intrinsic),
            Canonicalize => {
                let src = self.float_src(args[0]);
                self.canonicalize(ty, src)
            }
            DivScale => self.scale_for_division(inst)?,
            DivFmas => self.finish_division(inst)?,
            _ => return None,
        })
    }

    fn copy_sign(&mut self, inst: Value) -> Pair {
        let (part, bits) = sign(self.ty(inst));
        let (mut words, source) = (self.pair(self.arg(inst, 0)), self.pair(self.arg(inst, 1))[part]);
        words[part] = if bank_of(&[words[part], source]) == Bank::Vector {
            self.vector32(VBfiB32, [Word::Const(!bits), words[part], source])
        } else {
            let (size, sign) = (self.and(words[part], Word::Const(!bits)), self.and(source, Word::Const(bits)));
            self.or(size, sign)
        };
        words
    }

    /// A product with one is exact, and obeys the denormal mode on every processor.
    fn canonicalize(&mut self, ty: Type, src: Src) -> Pair {
        let one = match ty {
            Type::F16 => Src::from(0x3c00),
            Type::V2F16 => Src::from(0x3c00_3c00),
            Type::F32 => Src::from(1f32.to_bits()),
            _ => super::values::constant_pair(1f64.to_bits()).into(),
        };
        self.float_op(MUL, ty, &[one, src])
    }

    /// In IEEE mode these instructions return a signalling NaN, where the other operand is wanted.
    fn extremum(&mut self, inst: Value, intrinsic: Intrinsic) -> Pair {
        let (ty, [x, y]) = (self.ty(inst), self.args(inst));
        let (family, of_three) = if intrinsic == Intrinsic::MinNum { (MIN, VMin3F32) } else { (MAX, VMax3F32) };
        let is_careful = self.target.supports(Feature::IeeeMode) && !self.ir[inst].flags.contains(Flags::NNAN);
        let quiet = |this: &mut Self, value: Value| match this.float_src(value) {
            src if is_careful && this.may_signal(value, 3) => this.quieted(value, src).into(),
            src => src,
        };
        let is_alike = |&(inner, _): &(Value, Value)| {
            self.ir[inner].op == self.ir[inst].op
                && self.ir[inner].flags == self.ir[inst].flags
                && self.can_absorb(inner)
        };
        if let Some((inner, other)) = [(x, y), (y, x)].into_iter().find(is_alike).filter(|_| ty == Type::F32) {
            let srcs = [self.arg(inner, 0), self.arg(inner, 1), other].map(|value| quiet(self, value));
            return self.vector(of_three, &srcs).value;
        }
        let srcs = [quiet(self, x), quiet(self, y)];
        self.float_op(family, ty, &srcs)
    }

    /// Once for a whole loop, if `value` is from before it.
    fn quieted(&mut self, value: Value, src: Src) -> Pair {
        let (ty, home) = (self.ty(value), self.ir[value].block);
        let make = |this: &mut Self| this.canonicalize(ty, src);
        if self.is_before_loop(home) { self.shared(Key::Quiet(value), Bank::Vector, home, make) } else { make(self) }
    }

    fn may_signal(&self, value: Value, depth: u32) -> bool {
        let any = |args: &[Value]| depth == 0 || args.iter().any(|&arg| self.may_signal(arg, depth - 1));
        match (self.ir[value].op, self.ty(value)) {
            (Op::Const(bits), Type::F32) => f32::from_bits(bits as u32).is_nan(),
            (Op::Const(bits), Type::F64) => f64::from_bits(bits).is_nan(),
            (Op::Const(bits), _) => bits & 0x7fff > 0x7c00 || bits >> 16 & 0x7fff > 0x7c00,
            (Op::FNeg | Op::Phi(_) | Op::Build | Op::Intrinsic(Intrinsic::FAbs), _) => any(self.ir.args(value)),
            (Op::Select, _) => any(&self.ir.args(value)[1..]),
            (Op::Binary(_), _) => false,
            (Op::Cast(op), _) => op == CastOp::Bitcast,
            (Op::Intrinsic(intrinsic), _) => {
                use Intrinsic::*;
                let is_native = matches!(intrinsic.info().selection, Selection::Native(_));
                !is_native && !matches!(intrinsic, Fma | FMulAdd | MinNum | MaxNum | Canonicalize)
            }
            _ => true,
        }
    }

    fn scale_for_division(&mut self, inst: Value) -> Option<Pair> {
        let [numerator, denominator, scales_numerator] = self.args(inst);
        let ty = self.ty(numerator);
        let op = if ty == Type::F64 { VDivScaleF64 } else { (ty == Type::F32).then_some(VDivScaleF32)? };
        let scaled = if self.ir.as_constant(scales_numerator)? == 1 { numerator } else { denominator };
        let srcs = [scaled, denominator, numerator].map(|value| Src::from(self.pair(value)));
        let made = self.vector(op, &srcs);
        let words: Words = made.value[..self.dwords(ty)].iter().chain(&made.carry).copied().collect();
        Some(self.gather(self.ty(inst), &words))
    }

    fn finish_division(&mut self, inst: Value) -> Option<Pair> {
        let ([a, b, c, scales], ty) = (self.args(inst), self.ty(inst));
        let op = if ty == Type::F64 { VDivFmasF64 } else { (ty == Type::F32).then_some(VDivFmasF32)? };
        let srcs = [self.float_src(a), self.float_src(b), self.float_src(c), self.pair(scales).into()];
        let made = self.vector(op, &srcs);
        self.out.fix(made.inst, RegOperand::FIRST_SOURCE + 3, Reg::VCC.index);
        Some(made.value)
    }
}
