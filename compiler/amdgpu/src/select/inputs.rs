//! What a wave is given: ids, pointers, and a kernel's arguments.
//!
//! Arguments are loaded on entry, all together, once it is known which of them are really used. Where the hardware can
//! preload the first few, they need no load.

use smallvec::SmallVec;
use wavejit_ir::{BinOp, Block, GlobalId, Intrinsic, Op, Type, Value};
use wavejit_isa::{self as isa, Feature, Opcode, Reg, Space, Special};

use super::values::Words;
use super::{Pair, Selector};
use crate::abi::{ID_BITS, Input};
use crate::mir::{Bank, Operand, Virt, Word};

/// Beyond this many dwords, loads from the kernarg segment stay where they are.
const MAX_EARLY_DWORDS: usize = 40;

impl Selector<'_> {
    pub(super) fn input_intrinsic(&mut self, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        Some(match intrinsic {
            WorkItemIdX => [self.item_id(0); 2],
            WorkItemIdY => [self.item_id(1); 2],
            WorkItemIdZ => [self.item_id(2); 2],
            WorkGroupIdX => [self.group_id(0); 2],
            WorkGroupIdY => [self.group_id(1); 2],
            WorkGroupIdZ => [self.group_id(2); 2],
            DispatchPtr => self.input(Input::DispatchPtr),
            DispatchId => self.input(Input::DispatchId),
            QueuePtr => self.input(Input::QueuePtr),
            KernargSegmentPtr if self.ir.is_kernel => self.kernarg_address(0),
            KernargSegmentPtr => [Word::ZERO; 2],
            ImplicitArgPtr => self.hidden_arguments(),
            GroupStaticSize => [self.dynamic_lds(); 2],
            SharedBase => [self.aperture(Special::SharedBase); 2],
            PrivateBase => [self.aperture(Special::PrivateBase); 2],
            _ => return None,
        })
    }

    pub(super) fn input(&mut self, input: Input) -> Pair {
        let virts = self.inputs.get(input).unwrap_or_else(|| {
            let (_, words) = self.at_end_of(Block::ENTRY, |this| this.result(input.bank(), input.dwords()));
            self.inputs.insert(input, words.map(|word| word.virt().expect("a result is a register")))
        });
        virts.map(Word::Virt)
    }

    /// The most work-items that a group has along an axis.
    pub(super) fn group_extent(&self, axis: usize) -> u32 {
        let required = self.ir.attributes.required_group_size.filter(|_| self.ir.is_kernel);
        required.map_or(self.context.max_group_size, |sizes| sizes[axis]).max(1)
    }

    pub(super) fn item_id(&mut self, axis: usize) -> Word {
        if self.group_extent(axis) == 1 {
            return Word::ZERO;
        }
        if self.ir.is_kernel && !self.target.supports(Feature::PackedWorkItemIds) {
            return self.input(Input::ITEM_IDS[axis])[0];
        }
        let [packed, _] = self.input(Input::ItemIdX);
        let is_alone = self.ir.is_kernel && self.context.usage.reaching(self.context.id).last_item_axis() == 0;
        if is_alone { packed } else { self.extract_field(packed, ID_BITS * axis as u32, ID_BITS, false) }
    }

    fn group_id(&mut self, axis: usize) -> Word {
        if !self.target.supports(Feature::ArchitectedSgprs) {
            return self.input(Input::GROUP_IDS[axis])[0];
        }
        let (op, srcs) = match axis {
            0 => (Opcode::SMovB32, [Reg::ttmp(9).into(), Operand::NONE]),
            1 => (Opcode::SAndB32, [Reg::ttmp(7).into(), Operand::constant(0xffff)]),
            _ => (Opcode::SLshrB32, [Reg::ttmp(7).into(), Operand::constant(16)]),
        };
        self.scalar_with(op, &srcs)[0]
    }

    fn aperture(&mut self, base: Special) -> Word {
        self.scalar_with(Opcode::SMovB64, &[Operand::Physical(isa::Operand::Special(base))])[1]
    }

    pub(super) fn lds_address(&mut self, variable: GlobalId) -> Word {
        self.context.lds.address(variable).map_or_else(|| self.dynamic_lds(), Word::Const)
    }

    pub(super) fn dynamic_lds(&mut self) -> Word {
        if self.ir.is_kernel { Word::Const(self.context.lds.size()) } else { self.input(Input::DynamicLds)[0] }
    }

    pub(super) fn hidden_arguments(&mut self) -> Pair {
        if self.ir.is_kernel { self.kernarg_address(self.hidden_offset()) } else { self.input(Input::Arguments) }
    }

    fn hidden_offset(&self) -> u32 {
        self.context.kernargs.hidden_offset
    }

    fn kernarg_address(&mut self, offset: u32) -> Pair {
        let segment = self.input(Input::Arguments);
        self.displaced(segment, (self.context.platform.first_kernarg() + offset).into())
    }

    pub(super) fn read_kernel_params(&mut self) {
        for (param, slot) in self.ir.params.iter().zip(self.ir.kernarg_layout(&self.context.module.types)) {
            if self.facts(param.value).uses == 0 {
                continue;
            }
            let (ty, offset) = (self.ty(param.value), slot.offset as u32);
            let mut words: Words = (0..self.dwords(ty) as u32).map(|index| self.kernarg(offset / 4 + index)).collect();
            words[0] = self.shift(BinOp::LShr, words[0], 8 * (offset % 4));
            let words = if ty == Type::I1 { self.is_odd(words[0]) } else { self.gather(ty, &words) };
            self.define(param.value, words);
        }
    }

    /// The dwords at `pointer`, if that is a known place in the kernarg segment.
    pub(super) fn kernarg_words(&mut self, pointer: Value, dwords: u32) -> Option<Words> {
        let (base, offset) = self.split_constant(pointer);
        let start = match self.ir[base].op {
            Op::Intrinsic(Intrinsic::KernargSegmentPtr) if self.ir.is_kernel => 0,
            Op::Intrinsic(Intrinsic::ImplicitArgPtr) if self.ir.is_kernel => self.hidden_offset(),
            _ => return None,
        };
        let offset = u32::try_from(offset.checked_add(start.into())?).ok().filter(|offset| offset % 4 == 0)?;
        let places = offset / 4..offset / 4 + dwords;
        let has_room = self.tables.kernargs.len() + places.len() <= MAX_EARLY_DWORDS;
        (has_room && places.end <= self.context.kernargs.size / 4)
            .then(|| places.map(|place| self.kernarg(place)).collect())
    }

    fn kernarg(&mut self, index: u32) -> Word {
        let place = self.tables.kernargs.binary_search_by_key(&index, |&(index, _)| index).unwrap_or_else(|place| {
            let virt = self.at_end_of(Block::ENTRY, |this| this.fresh(Bank::Scalar));
            self.tables.kernargs.insert(place, (index, virt));
            place
        });
        Word::Virt(self.tables.kernargs[place].1)
    }

    /// Runs after dead code has gone.
    pub(super) fn load_kernargs(&mut self) {
        let mut wanted = std::mem::take(&mut self.tables.kernargs);
        wanted.retain(|(_, virt)| self.tables.needed[*virt]);
        if self.context.platform.preloads_arguments() {
            let room = self.inputs.room_to_preload()
                - self.context.platform.sgprs_for_scratch(self.context.usage.reaching(self.context.id));
            for (index, virt) in wanted.extract_if(.., |&mut (index, _)| (index as usize) < room) {
                self.inputs.preloaded[index as usize] = Some(virt);
            }
        }
        (self.block, self.loc) = (Block::ENTRY, self.ir.loc);
        let body = self.out.blocks[0].insts.len();

        let mut rest = &wanted[..];
        while !rest.is_empty() {
            let (start, width) = widest_load(rest, self.context.kernargs.size / 4);
            let mut register = |index: u32| match rest.first() {
                Some(&(next, virt)) if next == index => {
                    rest = &rest[1..];
                    virt
                }
                _ => self.fresh(Bank::Scalar),
            };
            let defs: SmallVec<[Virt; 16]> = (start..start + width).map(&mut register).collect();
            let (segment, offset) = (self.input(Input::Arguments), self.context.platform.first_kernarg() + 4 * start);
            if self.target.offset_range(Space::Scalar).contains(&(offset as i32)) {
                self.scalar_load(&defs, segment, Operand::NONE, offset as i32);
            } else {
                let offset = self.copy(Bank::Scalar, Word::Const(offset));
                self.scalar_load(&defs, segment, offset.into(), 0);
            }
        }
        self.out.blocks[0].insts.rotate_left(body);
        self.tables.kernargs = wanted;
    }
}

/// The start and width of a load for the first of `wanted`. It starts at an even dword, as pointers' registers must.
fn widest_load(wanted: &[(u32, Virt)], end: u32) -> (u32, u32) {
    let (first, start) = (wanted[0].0, wanted[0].0 & !1);
    let count_before = |limit: u32| wanted.partition_point(|&(index, _)| index < limit) as u32;
    let is_worthwhile = |&width: &u32| {
        let count = count_before(start + width);
        start + width <= end && count > count_before(start + width / 2) && count >= (3 * width / 8).max(2)
    };
    [16, 8, 4, 2].into_iter().find(is_worthwhile).map_or((first, 1), |width| (start, width))
}
