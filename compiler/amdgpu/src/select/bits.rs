//! Integer intrinsics.

use wavejit_ir::{BinOp, Intrinsic, Op, Value};
use wavejit_isa::Modifiers;
use wavejit_isa::Opcode::{self, *};

use super::operands::Src;
use super::values::bank_of;
use super::{Pair, Selector};
use crate::mir::{Bank, Word};

impl Selector<'_> {
    pub(super) fn bit_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        let x = *self.ir.args(inst).first()?;
        let low = match intrinsic {
            Abs => match self.word(x) {
                word if word.is_vector() => {
                    let negated = self.compute(BinOp::Sub, Word::ZERO, word);
                    self.compute(BinOp::SMax, word, negated)
                }
                word => self.scalar32(SAbsI32, [word]),
            },
            Ctpop => self.count_ones(x),
            Ctlz | Cttz => self.count_zeros(inst, intrinsic == Ctlz),
            Bswap => self.swap_bytes(x),
            BitReverse => self.unary_of(x, SBrevB32, VBfrevB32),
            Sffbh => self.unary_of(x, SClsI32, VClsI32),
            Fshr => match self.args(inst).map(|arg| self.word(arg)) {
                // The upper half of a wide rotation. Its dwords would have to change places, and then go back.
                [high, low, Word::Const(amount @ 1..32)]
                    if bank_of(&[high, low]) == Bank::Scalar && self.ir[x].op == Op::Extract(0) && high != low =>
                {
                    let (high, low) = (self.shift(BinOp::Shl, high, 32 - amount), self.shift(BinOp::LShr, low, amount));
                    self.or(high, low)
                }
                [high, low, amount] if bank_of(&[high, low, amount]) == Bank::Scalar => {
                    let amount = self.and(amount, Word::Const(31));
                    self.scalar(SLshrB64, [[low, high], [amount; 2]])[0]
                }
                srcs => self.vector32(VAlignbitB32, srcs),
            },
            UAddSat => self.saturating(inst, VAddNcU32),
            USubSat => self.saturating(inst, VSubNcU32),
            SAddSat => self.saturating(inst, VAddNcI32),
            SSubSat => self.saturating(inst, VSubNcI32),
            _ => return None,
        };
        Some([low, Word::ZERO])
    }

    fn saturating(&mut self, inst: Value, op: Opcode) -> Word {
        let srcs = self.args::<2>(inst).map(|arg| Src::from(self.word(arg)));
        self.vector_with(op, &srcs, Modifiers { clamp: true, ..Modifiers::default() }).value[0]
    }

    fn unary_of(&mut self, value: Value, scalar: Opcode, vector: Opcode) -> Word {
        let word = self.word(value);
        self.unary(word, scalar, vector)
    }

    fn unary(&mut self, word: Word, scalar: Opcode, vector: Opcode) -> Word {
        if word.is_vector() { self.vector32(vector, [word]) } else { self.scalar32(scalar, [word]) }
    }

    fn count_ones(&mut self, value: Value) -> Word {
        match self.words(value)[..] {
            [word] | [word, Word::ZERO] if !word.is_vector() => self.scalar32(SBcnt1I32B32, [word]),
            [low, high] if bank_of(&[low, high]) == Bank::Scalar => self.scalar(SBcnt1I32B64, [[low, high]])[0],
            ref words => words.iter().fold(Word::ZERO, |sum, &word| self.vector32(VBcntU32B32, [word, sum])),
        }
    }

    /// The instructions give all ones for zero, which an unsigned minimum passes over.
    fn count_zeros(&mut self, inst: Value, from_top: bool) -> Word {
        let [value, zero_is_poison] = self.args(inst);
        let [scalar, wide_scalar, vector] = match from_top {
            true => [SClzI32U32, SClzI32U64, VClzI32U32],
            false => [SCtzI32B32, SCtzI32B64, VCtzI32B32],
        };
        let words = self.words(value);
        let count = match words[..] {
            [low, high] if bank_of(&words) == Bank::Scalar => self.scalar(wide_scalar, [[low, high]])[0],
            [low, high] => {
                let [near, far] =
                    if from_top { [high, low] } else { [low, high] }.map(|word| self.unary(word, scalar, vector));
                let far = self.or(far, Word::Const(32));
                self.compute(BinOp::UMin, near, far)
            }
            _ => self.unary(words[0], scalar, vector),
        };
        match self.ir.as_constant(zero_is_poison) {
            Some(1) => count,
            _ => self.compute(BinOp::UMin, count, Word::Const(32 * words.len() as u32)),
        }
    }

    fn swap_bytes(&mut self, value: Value) -> Word {
        let word = self.word(value);
        if self.target.has(VPermB32) {
            return self.vector32(VPermB32, [Word::ZERO, word, Word::Const(0x0001_0203)]);
        }
        let [even, odd] = [24, 8].map(|amount| self.vector32(VAlignbitB32, [word, word, Word::Const(amount)]));
        self.vector32(VBfiB32, [Word::Const(0x00ff_00ff), even, odd])
    }
}
