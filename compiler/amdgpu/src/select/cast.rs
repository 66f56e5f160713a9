//! Conversions.

use wavejit_ir::{CastOp, Op, Type, Value};
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Feature, Form, Modifiers, Sdwa, SdwaSelect};

use super::{Pair, Selector};
use crate::divergence::Uniformity;
use crate::mir::Word;

impl Selector<'_> {
    pub(super) fn cast(&mut self, inst: Value, op: CastOp) -> Pair {
        use CastOp::*;
        let (x, to) = (self.arg(inst, 0), self.ty(inst));
        let opcode = match (op, self.ty(x), to) {
            (Trunc, _, Type::I1) => {
                let word = self.word(x);
                return self.is_odd(word);
            }
            (Trunc | Bitcast | PtrToInt | IntToPtr | AddrSpace, ..) => return self.pair(x),
            (ZExt, ..) => return [self.extend(x, false), Word::ZERO],
            (SExt, ..) => {
                let low = self.extend(x, true);
                return if to == Type::I64 && self.range(x).min < 0 {
                    self.extend_sign(low)
                } else {
                    [low, Word::ZERO]
                };
            }
            (SiToFp | UiToFp, _, Type::F32) if let Some(float) = self.small_integer_to_float(x, op) => return float,
            (SiToFp | UiToFp, ..) => {
                let opcode = match (op, to) {
                    (SiToFp, Type::F32) => VCvtF32I32,
                    (SiToFp, _) => VCvtF64I32,
                    (_, Type::F32) => VCvtF32U32,
                    _ => VCvtF64U32,
                };
                let word = self.word(x);
                return self.vector(opcode, &[word.into()]).value;
            }
            (FpExt, Type::F16, _) if let Some(widened) = self.widen_high_half(x) => return widened,
            (FpExt, Type::F16, _) => VCvtF32F16,
            (FpExt, ..) => VCvtF64F32,
            (FpTrunc, _, Type::F16) if let Some(half) = self.short_to_half(x) => return half,
            (FpTrunc, _, Type::F16) => VCvtF16F32,
            (FpTrunc, _, Type::BF16) => return [self.round_pair(VCvtPkBf16F32, [x; 2]); 2],
            (FpTrunc, ..) => VCvtF32F64,
            (FpToSi, Type::F32, _) => VCvtI32F32,
            (FpToSi, ..) => VCvtI32F64,
            (FpToUi, Type::F32, _) => VCvtU32F32,
            (FpToUi, ..) => VCvtU32F64,
        };
        let src = self.float_src(x);
        let result = self.vector(opcode, &[src]).value;
        if to == Type::I32 && self.divergence.of(inst) == Uniformity::Scalar {
            [self.uniform(result[0]); 2]
        } else {
            result
        }
    }

    /// A boolean chooses between two constants, and a byte is converted where it lies.
    fn small_integer_to_float(&mut self, x: Value, op: CastOp) -> Option<Pair> {
        if let Op::Cast(extension @ (CastOp::ZExt | CastOp::SExt)) = self.ir[x].op
            && self.ty(self.arg(x, 0)) == Type::I1
            && self.can_absorb(x)
        {
            let when_true: f32 = match (extension, op) {
                (CastOp::ZExt, _) => 1.0,
                (_, CastOp::SiToFp) => -1.0,
                _ => return None,
            };
            return Some([self.flag(self.arg(x, 0), when_true.to_bits()); 2]);
        }
        let [Some((whole, byte)), None, None, None] = self.bytes_of(x) else { return None };
        let opcode = [VCvtF32Ubyte0, VCvtF32Ubyte1, VCvtF32Ubyte2, VCvtF32Ubyte3][usize::from(byte)];
        let word = self.word(whole);
        Some(self.vector(opcode, &[word.into()]).value)
    }

    /// A float holds an integer of 16 bits exactly, so going straight to a half rounds the same way.
    fn short_to_half(&mut self, float: Value) -> Option<Pair> {
        let Op::Cast(op @ (CastOp::SiToFp | CastOp::UiToFp)) = self.ir[float].op else { return None };
        let integer = self.arg(float, 0);
        let opcode = match self.range(integer) {
            range if range.fits_unsigned(16) => VCvtF16U16,
            range if range.fits_signed(16) && op == CastOp::SiToFp => VCvtF16I16,
            _ => return None,
        };
        let word = Some(self.word(integer)).filter(|word| word.is_vector() && self.target.has(opcode))?;
        Some(self.vector(opcode, &[word.into()]).value)
    }

    /// The low half of the result is from the first.
    pub(super) fn round_pair(&mut self, op: Opcode, floats: [Value; 2]) -> Word {
        let srcs = floats.map(|float| self.float_src(float));
        self.vector(op, &srcs).value[0]
    }

    /// SDWA reads a half where it lies, and so does `op_sel`, which takes its place on gfx11.
    fn widen_high_half(&mut self, half: Value) -> Option<Pair> {
        let mods = if self.target.supports(Feature::Sdwa) {
            let form = Form::Sdwa(Sdwa { srcs: [SdwaSelect::Word1, SdwaSelect::Dword], ..Sdwa::default() });
            Modifiers { form, ..Modifiers::default() }
        } else {
            self.target.supports(Feature::True16Syntax).then_some(Modifiers { op_sel: 1, ..Modifiers::default() })?
        };
        let [Some((whole, 2)), Some((other, 3)), ..] = self.bytes_of(half) else { return None };
        let word = Some(self.word(whole)).filter(|word| whole == other && word.is_vector())?;
        Some(self.vector_with(VCvtF32F16, &[word.into()], mods).value)
    }

    /// An integer of at most 32 bits, as a dword.
    fn extend(&mut self, x: Value, is_signed: bool) -> Word {
        let bits = self.ty(x).common_bits().expect("an integer has a width");
        if bits == 1 {
            return self.flag(x, if is_signed { u32::MAX } else { 1 });
        }
        let word = self.word(x);
        let is_extended = match self.ir[x].op {
            _ if bits == 32 => true,
            Op::Load(_) => self.facts(x).is_sign_extended == is_signed,
            Op::Cast(CastOp::Trunc) => {
                let range = self.range(self.arg(x, 0));
                if !(if is_signed { range.fits_signed(bits) } else { range.fits_unsigned(bits) }) {
                    return self.field_of(self.arg(x, 0), 0, bits, is_signed);
                }
                true
            }
            _ => false,
        };
        if is_extended { word } else { self.extract_field(word, 0, bits, is_signed) }
    }
}
