//! Addressing modes: how much of a pointer's arithmetic the memory instruction can do itself.

use wavejit_ir::{AddrSpace, BinOp, CastOp, Flags, Op, Value};
use wavejit_isa::{BufferAddressing, Feature, Space};

use super::copies::Key;
use super::values::{bank_of, constant_pair};
use super::{Pair, Selector};
use crate::abi::SCRATCH_DESCRIPTOR;
use crate::mir::{Bank, Operand, Virt, Word};

/// The last dword of a descriptor for plain dwords, and the bit that HSA adds to go through its address translation.
const RAW_BUFFER: u32 = 0xf000;
const TRANSLATED: u32 = 1 << 24;

pub(super) struct Address {
    pub space: Space,
    pub vector: Operand<'static>,
    /// The scalar base, or a buffer's descriptor if that is in fixed registers.
    pub scalar: Operand<'static>,
    pub descriptor: Option<[Virt; 4]>,
    pub addressing: BufferAddressing,
    pub offset: i32,
}

impl Address {
    fn new(space: Space, vector: Operand<'static>, scalar: Operand<'static>, offset: i32) -> Self {
        Self { space, vector, scalar, descriptor: None, addressing: BufferAddressing::None, offset }
    }
}

impl Selector<'_> {
    /// The address of an access whose last piece starts `reach` bytes after `pointer`.
    pub(super) fn address(&mut self, pointer: Value, reach: i32) -> Address {
        match self.space(pointer) {
            Space::Lds => self.lds_address_of(pointer, reach),
            Space::Buffer if !self.is_wide(pointer) => self.scratch_address_of(pointer, reach),
            Space::Scratch => self.scratch_address_of(pointer, reach),
            space => self.wide_address(space, pointer, reach),
        }
    }

    /// The instructions that reach what `pointer` points to.
    pub(super) fn space(&self, pointer: Value) -> Space {
        match self.ty(pointer).addr_space() {
            Some(AddrSpace::Local) => Space::Lds,
            Some(AddrSpace::Private) => self.context.platform.scratch_space(),
            Some(AddrSpace::Flat) => Space::Flat,
            _ if self.target.supports(Feature::GlobalInsts) => Space::Global,
            _ if self.target.supports(Feature::FlatAddressing) => Space::Flat,
            _ => Space::Buffer,
        }
    }

    /// `pointer` as another plus a constant.
    pub(super) fn split_constant(&self, pointer: Value) -> (Value, i64) {
        match self.ir[pointer].op {
            Op::PtrAdd if self.ir.as_constant(self.arg(pointer, 1)).is_some() => {
                (self.arg(pointer, 0), self.range(self.arg(pointer, 1)).min)
            }
            _ => (pointer, 0),
        }
    }

    fn fits(&self, space: Space, offset: i64, reach: i32) -> Option<i32> {
        let (range, offset) = (self.target.offset_range(space), i32::try_from(offset).ok()?);
        (range.contains(&offset) && range.contains(&offset.checked_add(reach)?)).then_some(offset)
    }

    /// A 32-bit `pointer` as a word and an offset. Some hardware checks the word alone against its bounds.
    fn split_narrow(&mut self, space: Space, pointer: Value, reach: i32, checks_base: bool) -> (Word, i32) {
        if let Word::Const(address) = self.word(pointer)
            && let Some(offset) = self.fits(space, address.into(), reach)
        {
            return (Word::ZERO, offset);
        }
        let (base, constant) = self.split_constant(pointer);
        if self.ir[base].op == Op::PtrAdd
            && let [variable, index] = self.args(base)
            && let Word::Const(start) = self.word(variable)
            && let Some(offset) = self.fits(space, i64::from(start) + constant, reach)
            && (!checks_base || self.range(index).min >= 0)
        {
            return (self.word(index), offset);
        }
        let is_in_bounds = self.range(base).min >= 0 || self.ir[pointer].flags.contains(Flags::INBOUNDS);
        match self.fits(space, constant, reach) {
            Some(offset) if !checks_base || is_in_bounds => (self.word(base), offset),
            _ => (self.word(pointer), 0),
        }
    }

    fn lds_address_of(&mut self, pointer: Value, reach: i32) -> Address {
        let checks_base = self.target.supports(Feature::LdsNegativeBaseBug);
        let (base, offset) = self.split_narrow(Space::Lds, pointer, reach, checks_base);
        Address::new(Space::Lds, self.in_vector(base).into(), Operand::NONE, offset)
    }

    fn scratch_address_of(&mut self, pointer: Value, reach: i32) -> Address {
        let (base, offset) = self.split_narrow(self.context.platform.scratch_space(), pointer, reach, true);
        self.scratch_address(base, offset)
    }

    pub(super) fn scratch_address(&mut self, base: Word, offset: i32) -> Address {
        let space = self.context.platform.scratch_space();
        let mut address = Address::new(space, Operand::NONE, Operand::NONE, offset);
        if space == Space::Buffer {
            address.scalar = SCRATCH_DESCRIPTOR.into();
            if base != Word::ZERO {
                (address.vector, address.addressing) = (self.in_vector(base).into(), BufferAddressing::Offset);
            }
        } else if base.is_vector() {
            address.vector = base.into();
        } else if base != Word::ZERO || !self.target.supports(Feature::ScratchWithoutAddress) {
            address.scalar = self.in_bank(Bank::Scalar, base, 0).into();
        }
        address
    }

    fn wide_address(&mut self, space: Space, pointer: Value, reach: i32) -> Address {
        // A flat instruction picks its memory before it adds the offset.
        let may_split =
            space != Space::Flat || self.ir[pointer].flags.contains(Flags::INBOUNDS) || self.is_from_host(pointer);
        let (mut base, mut constant) = if may_split { self.split_constant(pointer) } else { (pointer, 0) };
        let window = i64::from(*self.target.offset_range(space).end()) + 1;
        let mut offset = self.fits(space, constant, reach);
        if offset.is_none() && space != Space::Flat {
            offset = self.fits(space, constant.rem_euclid(window), reach);
        }
        if offset.is_none() {
            (base, constant) = (pointer, 0);
        }
        let offset = offset.unwrap_or(0);
        let excess = constant.wrapping_sub(offset.into());

        if space == Space::Global
            && let Some((start, index)) = self.base_and_index(base).filter(|(_, index)| index.is_vector())
        {
            let start = self.displaced(start, excess);
            return Address::new(space, index.into(), self.pair_in(Bank::Scalar, start), offset);
        }
        let words = self.pair(base);
        let words = self.displaced(words, excess);
        self.address_in(space, words, offset)
    }

    /// Whether `pointer` is an offset from a kernel's argument, and so far from the edge of any aperture.
    fn is_from_host(&self, pointer: Value) -> bool {
        let base = |&pointer: &Value| (self.ir[pointer].op == Op::PtrAdd).then(|| self.arg(pointer, 0));
        let mut bases = std::iter::successors(Some(pointer), base).take(4);
        self.ir.is_kernel && bases.any(|base| matches!(self.ir[base].op, Op::Param(_)))
    }

    pub(super) fn address_in(&mut self, space: Space, words: Pair, offset: i32) -> Address {
        match (space, bank_of(&words)) {
            (Space::Global, Bank::Scalar) => {
                Address::new(space, self.in_vector(Word::ZERO).into(), self.pair_in(Bank::Scalar, words), offset)
            }
            (Space::Buffer, bank) => {
                let format = RAW_BUFFER | if self.context.platform.is_hsa() { TRANSLATED } else { 0 };
                let mut address = Address::new(space, Operand::NONE, Operand::NONE, offset);
                let mut descriptor = [words[0], words[1], Word::Const(u32::MAX), Word::Const(format)];
                if bank == Bank::Vector {
                    descriptor[..3].fill(Word::ZERO);
                    (address.vector, address.addressing) = (self.pair_in(bank, words), BufferAddressing::Addr64);
                }
                address.descriptor =
                    Some(std::array::from_fn(|part| self.in_bank(Bank::Scalar, descriptor[part], part)));
                address
            }
            _ => Address::new(space, self.pair_in(Bank::Vector, words), Operand::NONE, offset),
        }
    }

    /// `pointer` as a scalar base and an unsigned dword.
    fn base_and_index(&mut self, pointer: Value) -> Option<(Pair, Word)> {
        let [base, index] = (self.ir[pointer].op == Op::PtrAdd).then(|| self.args(pointer))?;
        let base = self.range(index).fits_unsigned(32).then(|| self.pair(base))?;
        (bank_of(&base) == Bank::Scalar).then(|| (base, self.word(index)))
    }

    /// Neighbouring accesses that are too far from their base share the sum.
    pub(super) fn displaced(&mut self, base: Pair, distance: i64) -> Pair {
        if distance == 0 {
            return base;
        }
        let add = |this: &mut Self| this.add_wide(base, constant_pair(distance as u64));
        self.shared(Key::Sum(base, distance), bank_of(&base), self.block, add)
    }

    /// The base, the offset register and the offset of a scalar load, if the scalar unit has `pointer`.
    pub(super) fn scalar_address(&mut self, pointer: Value, reach: i32) -> Option<(Pair, Operand<'static>, i32)> {
        let (base, constant) = self.split_constant(pointer);
        let (base, offset) = match self.fits(Space::Scalar, constant, reach) {
            Some(offset) if offset >= 0 && offset % 4 == 0 => (base, offset),
            _ => (pointer, 0),
        };
        let words = Some(self.pair(base)).filter(|words| bank_of(words) == Bank::Scalar)?;
        let takes_both = offset + reach == 0 || self.target.supports(Feature::SmemBothOffsets);
        // The hardware drops the low two bits of each part.
        let is_scaled = |this: &Self| {
            let index = this.arg(base, 1);
            let index = if this.ir[index].op == Op::Cast(CastOp::ZExt) { this.arg(index, 0) } else { index };
            this.with_constant(index, BinOp::Shl).is_some_and(|(_, amount)| amount >= 2)
                || [BinOp::Mul, BinOp::And]
                    .iter()
                    .any(|&op| this.with_constant(index, op).is_some_and(|(_, c)| c % 4 == 0))
        };
        match self.base_and_index(base) {
            Some((start, index @ Word::Virt(_))) if takes_both && is_scaled(self) => {
                Some((start, index.into(), offset))
            }
            _ => Some((words, Operand::NONE, offset)),
        }
    }
}
