//! Finds operands a place in the register file, and makes small operations on them.

use wavejit_isa::{Opcode, Operand, Reg, RegFile, Special};

use super::{MALFORMED, Result, Translator, UNKNOWN};
use crate::engine::lanes::scalar;
use crate::engine::{Flow, Handler, Op, RowSlot, Slot};
use crate::fault::Problem;
use crate::memory::{PRIVATE_APERTURE, SHARED_APERTURE};
use crate::semantics::{self, Variant, cross_lane};

/// The low and high words of a value. They are neighbours, or the same row if it has one word.
pub(super) type Rows = [RowSlot; 2];

pub(super) fn words(rows: Rows) -> impl Iterator<Item = (usize, RowSlot)> {
    rows.into_iter().take(1 + usize::from(rows[0] != rows[1])).enumerate()
}

/// An argument of a helper operation.
#[derive(Clone, Copy)]
pub(super) enum Arg {
    Row(RowSlot),
    Const(u32),
}

impl From<RowSlot> for Arg {
    fn from(row: RowSlot) -> Arg {
        Arg::Row(row)
    }
}

impl Translator<'_> {
    pub(super) fn temporary_rows(&mut self, wide: bool) -> Result<Rows> {
        let first = self.rows_used;
        self.rows_used += 1 + usize::from(wide);
        Ok([RowSlot::temporary(first).ok_or(MALFORMED)?, RowSlot::temporary(self.rows_used - 1).ok_or(MALFORMED)?])
    }

    pub(super) fn temporary_row(&mut self) -> Result<RowSlot> {
        Ok(self.temporary_rows(false)?[0])
    }

    pub(super) fn temporary_pair(&mut self) -> Result<Slot> {
        self.scalars_used += 2;
        Slot::temporary(self.scalars_used - 2).ok_or(MALFORMED)
    }

    /// Word `word` of a vector or accumulator operand, all of which the descriptor must grant.
    pub(super) fn vector_register(&self, operand: Operand, word: usize, half: usize) -> Result<RowSlot> {
        let reg = operand.reg().filter(|reg| !reg.is_scalar()).ok_or(MALFORMED)?;
        let setup = &self.program.setup;
        let (letter, granted) = match reg.file {
            RegFile::Acc => ('a', setup.layout.vgprs() - setup.first_accumulator),
            _ => ('v', setup.first_accumulator),
        };
        if reg.indices().end > granted {
            return Err(Problem::Register { name: format!("{letter}{}", granted.max(reg.index.into())), granted });
        }
        setup.layout.vgpr(setup.vector_index(reg) + word, half).ok_or(MALFORMED)
    }

    pub(super) fn vector_rows(&self, operand: Operand, wide: bool, half: usize) -> Result<Rows> {
        Ok([self.vector_register(operand, 0, half)?, self.vector_register(operand, wide.into(), half)?])
    }

    /// One word of a register in both halves of the wave, or twice in the only one.
    pub(super) fn whole_wave(&mut self, operand: Operand, word: usize) -> Result<[RowSlot; 2]> {
        let last = self.halves().end - 1;
        Ok([self.rows(operand, word > 0, 0)?[word], self.rows(operand, word > 0, last)?[word]])
    }

    /// Any source as rows. An absent one reads as zero.
    pub(super) fn rows(&mut self, operand: Operand, wide: bool, half: usize) -> Result<Rows> {
        match operand {
            Operand::Reg(reg) if !reg.is_scalar() => return self.vector_rows(operand, wide, half),
            Operand::Reg(reg) if !reg.is_null() && reg.index < 128 && reg.index & u16::from(wide) == 0 => {
                return Ok([self.broadcast(reg.index), self.broadcast(reg.index + u16::from(wide))]);
            }
            _ => {}
        }
        let value = if operand.is_none() { Some(0) } else { operand.constant() };
        if let Some(rows) = value.and_then(|value| self.program.constants.rows(value, wide)) {
            return Ok(rows);
        }
        let (mark, rows) = (self.scalars_used, self.temporary_rows(wide)?);
        let slot = self.scalar_source(operand)?;
        for (word, row) in words(rows) {
            self.emit_broadcast(row, slot.plus(word));
        }
        self.scalars_used = mark;
        Ok(rows)
    }

    fn broadcast(&mut self, sgpr: u16) -> RowSlot {
        let row = self.program.constants.broadcast(sgpr);
        if self.broadcast >> sgpr & 1 == 0 {
            self.broadcast |= 1 << sgpr;
            self.emit_broadcast(row, Slot(sgpr));
        }
        row
    }

    fn emit_broadcast(&mut self, dst: RowSlot, from: Slot) {
        self.emit(cross_lane::broadcast(self.simd), Op { dst, scalars: [from; 2], ..Op::default() });
    }

    /// A scalar source of any width. An absent one reads as zero.
    pub(super) fn scalar_source(&mut self, operand: Operand) -> Result<Slot> {
        match operand {
            Operand::None => Ok(Slot::ZERO),
            Operand::Reg(reg) if reg.is_null() => Ok(Slot::ZERO),
            Operand::Reg(reg) => architectural(reg),
            Operand::Const(value) | Operand::Literal(value) => self.scalar_constant(value),
            // As on hardware, the low half of an aperture says nothing.
            Operand::Special(Special::SharedBase) => self.scalar_constant(SHARED_APERTURE),
            Operand::Special(Special::PrivateBase) => self.scalar_constant(PRIVATE_APERTURE),
            Operand::Special(Special::SharedLimit) => self.scalar_constant(SHARED_APERTURE | u64::from(u32::MAX)),
            Operand::Special(Special::PrivateLimit) => self.scalar_constant(PRIVATE_APERTURE | u64::from(u32::MAX)),
            Operand::Special(Special::Scc) => self.derived(scalar(|scc: u32| u64::from(scc)), [Slot::SCC; 2]),
            Operand::Special(special @ (Special::Vccz | Special::Execz)) => {
                let mask = if special == Special::Vccz { Slot::VCC } else { Slot::EXEC };
                self.derived(scalar(|low: u32, high: u32| u64::from(low | high == 0)), self.mask_words(mask))
            }
        }
    }

    /// The two words of a lane mask, or its only one twice.
    pub(super) fn mask_words(&self, mask: Slot) -> [Slot; 2] {
        [mask, mask.plus(self.halves().end - 1)]
    }

    /// A temporary that `handler` computes.
    pub(super) fn derived(&mut self, handler: Handler, scalars: [Slot; 2]) -> Result<Slot> {
        let result = self.temporary_pair()?;
        self.emit(handler, Op { result, scalars, ..Op::default() });
        Ok(result)
    }

    pub(super) fn scalar_constant(&mut self, value: u64) -> Result<Slot> {
        if let Some(slot) = self.program.constants.scalar(value) {
            return Ok(slot);
        }
        let result = self.temporary_pair()?;
        self.set_pair(result, value);
        Ok(result)
    }

    pub(super) fn set_pair(&mut self, result: Slot, value: u64) {
        let handler = Handler::portable(|_, wave, op, _| {
            wave.regs.set_pair(op.result, op.imm);
            Flow::Next
        });
        self.emit(handler, Op { result, imm: value, ..Op::default() });
    }

    pub(super) fn copy_scalar(&mut self, result: Slot, from: Slot) {
        self.emit(scalar(|value: u32| value), Op { result, scalars: [from; 2], ..Op::default() });
    }

    pub(super) fn scalar_destination(&self, operand: Operand) -> Result<Slot> {
        match operand {
            Operand::Reg(reg) if !reg.is_null() => architectural(reg),
            _ => Ok(Slot::DISCARD),
        }
    }

    /// That of an operation on `srcs` without modifiers.
    pub(super) fn variant(&self, srcs: [RowSlot; 3]) -> Variant {
        let uniform = srcs.map(|row| self.program.setup.layout.is_uniform(row));
        Variant { simd: self.simd, ieee: false, clamp: false, uniform }
    }

    /// Emits a vector instruction without modifiers.
    pub(super) fn apply(&mut self, op: Opcode, dst: RowSlot, mask: Slot, args: &[Arg]) -> Result<()> {
        let mut srcs = [RowSlot::default(); 3];
        for (slot, &arg) in srcs.iter_mut().zip(args) {
            *slot = match arg {
                Arg::Row(row) => row,
                Arg::Const(value) => self.rows(Operand::Const(value.into()), false, 0)?[0],
            };
        }
        let handler = semantics::vector(op, self.variant(srcs)).ok_or(UNKNOWN)?;
        self.emit_plain(op, handler, Op { dst, srcs, mask, ..Op::default() });
        Ok(())
    }

    /// The same for one word, on every lane of a new temporary.
    pub(super) fn compute(&mut self, op: Opcode, args: &[Arg]) -> Result<RowSlot> {
        let dst = self.temporary_row()?;
        self.apply(op, dst, Slot::ALL, args)?;
        Ok(dst)
    }

    pub(super) fn high_half(&mut self, row: RowSlot) -> Result<RowSlot> {
        self.compute(Opcode::VLshrrevB32, &[Arg::Const(16), row.into()])
    }

    /// Writes the low `bits` of `value` at bit `shift` of `dst`, and keeps the rest.
    pub(super) fn insert(&mut self, dst: RowSlot, mask: Slot, mut value: RowSlot, shift: u32, bits: u32) -> Result<()> {
        if shift > 0 {
            value = self.compute(Opcode::VLshlrevB32, &[Arg::Const(shift), value.into()])?;
        }
        self.apply(
            Opcode::VBfiB32,
            dst,
            mask,
            &[Arg::Const(u32::MAX >> (32 - bits) << shift), value.into(), dst.into()],
        )
    }

    pub(super) fn copy_rows(&mut self, dst: RowSlot, mask: Slot, from: Rows) -> Result<()> {
        self.apply(if from[0] == from[1] { Opcode::VMovB32 } else { Opcode::VMovB64 }, dst, mask, &[from[0].into()])
    }
}

fn architectural(reg: Reg) -> Result<Slot> {
    (reg.is_scalar() && reg.indices().end <= 128).then_some(Slot(reg.index)).ok_or(MALFORMED)
}
