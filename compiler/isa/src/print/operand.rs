//! Registers and constants.

use std::fmt;

use super::Printer;
use crate::constant::FIRST_FLOAT;
use crate::{Generation, Operand, OperandType, Reg, RegFile, Special};

impl Printer<'_, '_> {
    /// Writes a destination, if there is one.
    pub(super) fn def(&mut self, slot: usize) -> fmt::Result {
        if self.inst.defs[slot].is_none() {
            return Ok(());
        }
        self.separator()?;
        self.operand(self.inst.defs[slot], self.info.defs[slot])
    }

    pub(super) fn source(&mut self, slot: usize) -> fmt::Result {
        self.separator()?;
        self.source_value(slot)
    }

    pub(super) fn source_value(&mut self, slot: usize) -> fmt::Result {
        let (operand, ty) = (self.inst.srcs[slot], self.inst.src_type(slot));
        match operand.constant() {
            Some(bits) if self.info.literal_slot() == Some(slot) => {
                write!(self.out, "{:#x}", self.target.truncate(bits, ty))
            }
            _ => self.operand(operand, ty),
        }
    }

    fn operand(&mut self, operand: Operand, ty: OperandType) -> fmt::Result {
        match operand {
            Operand::None => self.out.write_str("off"),
            Operand::Reg(reg) => self.register(reg),
            Operand::Const(bits) => match self.target.inline_code(bits, ty) {
                Some(code) => self.inline_constant(bits, code, ty),
                None => self.literal(bits, ty),
            },
            Operand::Literal(bits) => match self.symbol {
                Some(symbol) => write!(self.out, "{symbol}"),
                None => self.literal(bits, ty),
            },
            Operand::Special(special) => self.out.write_str(match special {
                Special::SharedBase => "src_shared_base",
                Special::SharedLimit => "src_shared_limit",
                Special::PrivateBase => "src_private_base",
                Special::PrivateLimit => "src_private_limit",
                Special::Vccz => "src_vccz",
                Special::Execz => "src_execz",
                Special::Scc => "src_scc",
            }),
        }
    }

    fn inline_constant(&mut self, bits: u64, code: u16, ty: OperandType) -> fmt::Result {
        let width = self.target.constant_width(ty);
        let inv_2pi = if width == 64 { "0.15915494309189532" } else { "0.15915494" };
        let floats = ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", inv_2pi];
        match code.checked_sub(FIRST_FLOAT) {
            Some(at) => self.out.write_str(floats[usize::from(at)]),
            None => write!(self.out, "{}", (bits << (64 - width)) as i64 >> (64 - width)),
        }
    }

    fn literal(&mut self, bits: u64, ty: OperandType) -> fmt::Result {
        let written = self.target.literal_dword(bits, ty).map_or(bits, u64::from);
        // The assembler would make an inline constant of the bare number. It takes a half's exponent for a half.
        let assumed =
            if ty == OperandType::B16 && self.info.srcs[0] == OperandType::F16 { OperandType::F16 } else { ty };
        if self.target.is_inline(bits, assumed) || self.target.is_inline(written, ty) {
            write!(self.out, "lit({written:#x})")
        } else {
            write!(self.out, "{written:#x}")
        }
    }

    fn register(&mut self, reg: Reg) -> fmt::Result {
        let generation = self.target.generation();
        let first_ttmp = if generation < Generation::Gfx9 { 112 } else { Reg::ttmp(0).index };
        let pair = match reg.index & !1 {
            _ if !reg.is_scalar() || reg.count > 2 => None,
            106 => Some("vcc"),
            126 => Some("exec"),
            low if self.target.flat_scratch().is_some_and(|pair| pair.index == low) => Some("flat_scratch"),
            104 if matches!(generation, Generation::Gfx8 | Generation::Gfx9) => Some("xnack_mask"),
            108 if generation < Generation::Gfx9 => Some("tba"),
            110 if generation < Generation::Gfx9 => Some("tma"),
            _ => None,
        };
        let (prefix, first) = match (reg.file, pair) {
            (_, Some(pair)) if reg.count == 2 => return self.out.write_str(pair),
            (_, Some(pair)) => return write!(self.out, "{pair}_{}", ["lo", "hi"][usize::from(reg.index & 1)]),
            _ if reg.is_null() => return self.out.write_str("null"),
            _ if reg == Reg::M0 => return self.out.write_str("m0"),
            (RegFile::Scalar, _) if reg.index >= first_ttmp => ("ttmp", reg.index - first_ttmp),
            (RegFile::Scalar, _) => ("s", reg.index),
            (RegFile::Vector, _) => ("v", reg.index),
            (RegFile::Acc, _) => ("a", reg.index),
        };
        match reg.count {
            1 => write!(self.out, "{prefix}{first}"),
            count => write!(self.out, "{prefix}[{first}:{}]", i32::from(first) + i32::from(count) - 1),
        }
    }
}
