//! Checks an instruction's operands against its row, and gives the numbers that stand for them.

use super::{Problem, require};
use crate::layout::{renumber_scalar, source};
use crate::{Feature, Flag, Generation, Inst, OpInfo, Opcode, Operand, OperandType, Reg, RegFile, Target};

pub(super) struct Operands<'a> {
    pub target: Target,
    pub inst: &'a Inst,
    pub info: &'static OpInfo,
    /// The one literal that all sources must share.
    pub literal: Option<u32>,
}

impl<'a> Operands<'a> {
    /// Checks that no unused slot is filled, that a tied source is the destination, and that a constant
    /// which has to be a literal is one.
    #[inline(always)]
    pub fn new(target: Target, inst: &'a Inst) -> Result<Operands<'a>, Problem> {
        let info = inst.op.info();
        for slot in 0..2 {
            require(info.defs[slot] != OperandType::None || inst.defs[slot].is_none(), Problem::Def(slot as u8))?;
        }
        for slot in 0..4 {
            require(info.srcs[slot] != OperandType::None || inst.srcs[slot].is_none(), Problem::Source(slot as u8))?;
        }
        if let Some(slot) = info.tied {
            require(inst.srcs[usize::from(slot)] == inst.defs[0], Problem::Tied(slot))?;
            require(!info.is(Flag::Exchanges) || inst.defs[1] == inst.srcs[0], Problem::Tied(0))?;
        }
        let mut operands = Operands { target, inst, info, literal: None };
        if let Some(slot) = info.literal_slot() {
            operands.literal(slot)?;
        }
        Ok(operands)
    }

    /// The number of `reg`, if it is a well-formed operand of type `ty`.
    #[inline(never)]
    pub fn number(&self, reg: Reg, ty: OperandType) -> Option<u32> {
        let target = self.target;
        let (start, count) = (u32::from(reg.index), u32::from(reg.count));
        if reg.is_null() {
            return target.supports(Feature::NullRegister).then(|| renumber_scalar(target, start));
        }
        if reg.count != ty.dwords(target.mask_dwords()) {
            return None;
        }
        if !reg.is_scalar() {
            let aligned = count == 1 || start % 2 == 0 || !target.supports(Feature::AlignedVgprs);
            return (aligned && start + count <= 256).then_some(start);
        }
        let end_of_group = match start {
            0..106 if target.generation() == Generation::Gfx6 => 104,
            0..106 => 106,
            106..108 => 108,
            108..124 => 124,
            124 => 125,
            _ => 128,
        };
        let aligned = start & (count.next_power_of_two().min(4) - 1) == 0;
        (aligned && start + count <= end_of_group).then(|| renumber_scalar(target, start))
    }

    #[inline(always)]
    fn register(&self, operand: Operand, file: RegFile, ty: OperandType) -> Option<u32> {
        let reg = operand.reg().filter(|reg| reg.file == file)?;
        // Most operands are one ordinary register, which no rule of alignment or numbering concerns.
        let is_usual = reg.count == 1
            && reg.index < if reg.is_scalar() { 104 } else { 256 }
            && ty.dwords(self.target.mask_dwords()) == 1;
        if is_usual { Some(reg.index.into()) } else { self.number(reg, ty) }
    }

    #[inline(always)]
    pub fn def(&self, slot: usize, file: RegFile) -> Result<u32, Problem> {
        self.register(self.inst.defs[slot], file, self.info.defs[slot]).ok_or(Problem::Def(slot as u8))
    }

    /// A source that must be a register of `file`.
    #[inline(always)]
    pub fn source_in(&self, slot: usize, file: RegFile) -> Result<u32, Problem> {
        self.register(self.inst.srcs[slot], file, self.inst.src_type(slot)).ok_or(Problem::Source(slot as u8))
    }

    /// A source that may be anything but a vector register.
    #[inline]
    pub fn scalar_source(&mut self, slot: usize) -> Result<u32, Problem> {
        match self.inst.srcs[slot] {
            Operand::Const(bits) => match self.target.inline_code(bits, self.inst.src_type(slot)) {
                Some(code) => Ok(code.into()),
                None => self.literal(slot),
            },
            Operand::Literal(_) => self.literal(slot),
            Operand::Special(special) if !special.is_aperture() || self.target.supports(Feature::ApertureRegisters) => {
                Ok(special as u32)
            }
            _ => self.source_in(slot, RegFile::Scalar),
        }
    }

    /// A nine-bit source field.
    #[inline(always)]
    pub fn any_source(&mut self, slot: usize) -> Result<u32, Problem> {
        let file = match self.inst.op {
            Opcode::VAccvgprReadB32 | Opcode::VAccvgprMovB32 => RegFile::Acc,
            _ if self.inst.srcs[slot].is_vgpr() => RegFile::Vector,
            _ => return self.scalar_source(slot),
        };
        Ok(source::FIRST_VGPR + self.source_in(slot, file)?)
    }

    pub fn literal(&mut self, slot: usize) -> Result<u32, Problem> {
        let bits = self.inst.srcs[slot].constant().ok_or(Problem::Source(slot as u8))?;
        let dword = self.target.literal_dword(bits, self.inst.src_type(slot));
        require(
            dword.is_some() && self.literal.is_none_or(|other| Some(other) == dword),
            Problem::Constant(slot as u8),
        )?;
        self.literal = dword;
        Ok(source::LITERAL)
    }
}

/// How many different scalar registers and special values `sources` has.
#[inline]
pub(super) fn scalar_values(sources: &[Operand; 4]) -> u32 {
    let is_scalar = |source: &Operand| match source {
        Operand::Reg(reg) => reg.is_scalar() && !reg.is_null(),
        Operand::Special(_) => true,
        _ => false,
    };
    let is_new = |at: usize| is_scalar(&sources[at]) && !sources[..at].contains(&sources[at]);
    match sources.each_ref().map(is_scalar).map(u32::from).iter().sum() {
        few @ ..2 => few,
        _ => (0..4).filter(|&at| is_new(at)).count() as u32,
    }
}
