//! Arithmetic that reads a byte or a short where it lies (Vega ISA, section 12.19.2, "SDWA").

use wavejit_ir::{BinOp, CastOp, Op, Type, Value};
use wavejit_isa::Opcode::*;
use wavejit_isa::{Feature, Form, Modifiers, OperandType, Sdwa, SdwaSelect};

use super::Selector;
use super::operands::Src;
use crate::mir::Word;

impl Selector<'_> {
    /// `op` in one instruction, if that saves extracting one of its operands.
    pub(super) fn on_fields(&mut self, op: BinOp, operands: [Value; 2]) -> Option<Word> {
        self.target.supports(Feature::SdwaScalar).then_some(())?;
        let fields = Some(operands.map(|value| self.field_in_place(value))).filter(|fields| *fields != [None; 2])?;
        let mut srcs =
            [0, 1].map(|side| fields[side].unwrap_or_else(|| (self.word(operands[side]), SdwaSelect::Dword)));
        let opcode = match op {
            BinOp::Add => VAddNcU32,
            BinOp::Sub => VSubNcU32,
            BinOp::Mul if operands.iter().all(|&factor| self.range(factor).fits_unsigned(24)) => VMulU32U24,
            BinOp::And => VAndB32,
            BinOp::Or => VOrB32,
            BinOp::Xor => VXorB32,
            BinOp::UMin => VMinU32,
            BinOp::UMax => VMaxU32,
            BinOp::Shl => {
                srcs.reverse();
                VLshlrevB32
            }
            _ => return None,
        };
        let is_literal =
            |word: Word| word.constant().is_some_and(|it| !self.target.is_inline(it.into(), OperandType::B32));
        if srcs.iter().any(|&(word, _)| is_literal(word)) {
            return None;
        }
        let form = Form::Sdwa(Sdwa { srcs: srcs.map(|(_, select)| select), ..Sdwa::default() });
        let srcs = srcs.map(|(word, _)| Src::from(word));
        Some(self.vector_with(opcode, &srcs, Modifiers { form, ..Modifiers::default() }).value[0])
    }

    /// The VGPR that `value` is an unsigned part of, if nothing else needs it on its own.
    fn field_in_place(&mut self, value: Value) -> Option<(Word, SdwaSelect)> {
        use SdwaSelect::*;
        let extracts = matches!(self.ir[value].op, Op::Binary(BinOp::And | BinOp::LShr) | Op::Cast(CastOp::ZExt));
        (extracts && self.ty(value) == Type::I32 && self.can_absorb(value)).then_some(())?;
        let (whole, select) = match self.bytes_of(value) {
            [Some((whole, byte)), None, None, None] => (whole, [Byte0, Byte1, Byte2, Byte3][usize::from(byte)]),
            [Some((whole, byte @ (0 | 2))), high, None, None] if high == Some((whole, byte + 1)) => {
                (whole, [Word0, Word1][usize::from(byte / 2)])
            }
            _ => return None,
        };
        // A load has extended its result already.
        let word = Some(self.word(whole)).filter(|&word| word.is_vector() && word != self.word(value))?;
        Some((word, select))
    }
}
