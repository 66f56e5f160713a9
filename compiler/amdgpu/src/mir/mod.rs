//! Machine IR: instructions in SSA form, on virtual registers of one dword each.
//!
//! No value is wider than a register. An operand that takes several is a *tuple* of values, which the allocator must
//! bring side by side at that instruction. So a wide value needs no splitting or joining, and half of one can die.
//!
//! Nothing ties an instruction to its neighbours but its operands and its [`Effects`]. SCC holds values of a bank of its
//! own, and what an instruction finds in `vcc` or `m0` is a scalar value with a fixed register.
//!
//! Blocks are in the order of their code: edges go forward, but for the one from a loop's last block to its first.
//! No edge is critical, and blocks take parameters in place of phis.

mod inst;
mod operand;
mod physical;
mod print;
mod verify;

use std::ops::{Index, IndexMut};

pub use inst::{Constraint, Effects, Inst, Location, Memories, Op, Physical, Pseudo};
pub use operand::{Bank, Mask, Operand, RegOperand, Virt, Word};
use smallvec::SmallVec;
use wavejit_ir::{FuncId, Loc, Symbol};
use wavejit_isa::{self as isa, Modifiers};

use crate::assembly::Statement;
use crate::tables::reset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InstId(u32);

/// How a block ends.
#[derive(Clone, Copy, Debug, Default)]
pub enum Exit {
    Jump(usize),
    /// To the first target if the condition holds.
    Branch(Condition, [usize; 2]),
    #[default]
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Scc(Virt),
    /// Each lane goes its own way, until linearisation. An `exact` mask has no bit set for an inactive lane.
    PerLane {
        mask: Mask,
        exact: bool,
    },
    /// `exec` is not empty.
    AnyLane,
}

impl Exit {
    pub fn targets(&self) -> &[usize] {
        match self {
            Self::Jump(to) => std::slice::from_ref(to),
            Self::Branch(_, to) => to,
            Self::End => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [usize] {
        match self {
            Self::Jump(to) => std::slice::from_mut(to),
            Self::Branch(_, to) => to,
            Self::End => &mut [],
        }
    }

    /// The values that decide where it goes.
    pub fn uses(&self) -> &[Virt] {
        match self {
            Self::Branch(Condition::Scc(scc), _) => std::slice::from_ref(scc),
            Self::Branch(Condition::PerLane { mask, .. }, _) => &mask.0,
            _ => &[],
        }
    }
}

#[derive(Debug, Default)]
pub struct Block {
    pub params: SmallVec<[Virt; 4]>,
    pub insts: Vec<InstId>,
    pub exit: Exit,
    /// What a jump passes to each parameter of its target. `None` is undefined.
    pub args: SmallVec<[Option<Word>; 4]>,
}

/// A way out to a function that ends the wave. Nothing lives on there, so its arguments are put in place only once it
/// is taken.
#[derive(Debug)]
pub struct Guard {
    pub handler: FuncId,
    pub arguments: Vec<(Bank, u16, Argument)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The next of the instruction's unplaced operands.
    Operand,
    Const(u32),
    /// It fills this register and the next.
    Address(Symbol, i32),
}

/// An author's wish that `size` instructions of the kinds in `mask` come next, before `pin`.
#[derive(Clone, Copy, Debug)]
pub struct ScheduleGroup {
    pub pin: InstId,
    pub mask: u32,
    pub size: u32,
}

#[derive(Debug, Default)]
pub struct Function {
    pub blocks: Vec<Block>,
    /// Those of all instructions.
    pub operands: Vec<RegOperand>,
    /// The values that are in registers on entry.
    pub incoming: Vec<(Virt, u16)>,
    pub guards: Vec<Guard>,
    pub assembly: Vec<Statement>,
    /// In the order in which their pins were made.
    pub schedule_groups: Vec<ScheduleGroup>,
    pub has_schedule_barriers: bool,
    /// The pairs of VGPRs that [`Pseudo::WholeWave`] needs for itself.
    pub whole_wave_pairs: u32,
    insts: Vec<Inst>,
    /// The first is empty, and serves all instructions that have none.
    physicals: Vec<Physical>,
    /// The lists of earlier blocks.
    spare_lists: Vec<Vec<InstId>>,
    virt_counts: [usize; Bank::COUNT],
}

impl Function {
    /// Starts another function, of empty blocks.
    pub fn reset(&mut self, blocks: usize) {
        let mut old = std::mem::take(&mut self.blocks);
        self.recycle(&mut old);
        self.blocks = old;
        (0..blocks).for_each(|_| _ = self.add_block());
        self.operands.clear();
        self.incoming.clear();
        self.guards.clear();
        self.assembly.clear();
        self.schedule_groups.clear();
        (self.has_schedule_barriers, self.whole_wave_pairs) = (false, 0);
        self.insts.clear();
        reset(&mut self.physicals, 1, [isa::Operand::None; _]);
        self.virt_counts = [0; _];
    }

    pub fn add_block(&mut self) -> &mut Block {
        let mut insts = self.spare_lists.pop().unwrap_or_default();
        insts.clear();
        self.blocks.push_mut(Block { insts, ..Block::default() })
    }

    /// Empties `blocks`, and keeps their lists for new ones. Long lists go, or in time every list would be long.
    pub fn recycle(&mut self, blocks: &mut Vec<Block>) {
        let lists = blocks.drain(..).rev().map(|block| block.insts);
        self.spare_lists.extend(lists.filter(|list| list.capacity() <= 1024));
    }

    pub fn virt(&mut self, bank: Bank) -> Virt {
        self.virt_counts[bank as usize] += 1;
        Virt::new(bank, self.virt_counts[bank as usize] - 1)
    }

    pub fn mask(&mut self, target: isa::Target) -> Mask {
        let low = self.virt(Bank::Scalar);
        Mask([low, if target.wave_size() == 64 { self.virt(Bank::Scalar) } else { low }])
    }

    /// The size of a table indexed by [`Virt::index`].
    pub fn virt_count(&self, bank: Bank) -> usize {
        self.virt_counts[bank as usize]
    }

    /// Makes an instruction with no effects, that stands in no block yet. Implicit operands come last in each list.
    pub fn create(&mut self, op: impl Into<Op>, defs: &[Operand], srcs: &[Operand], loc: Loc) -> InstId {
        self.create_op(op.into(), defs, srcs, loc)
    }

    fn create_op(&mut self, op: Op, defs: &[Operand], srcs: &[Operand], loc: Loc) -> InstId {
        let first = self.operands.len();
        let (mut physical, mut banks) = (0, 0);
        self.add_operands(0, defs, &mut physical, &mut banks);
        let def_count = (self.operands.len() - first) as u8;
        self.add_operands(RegOperand::FIRST_SOURCE, srcs, &mut physical, &mut banks);
        let inst = self.insts.push_mut(Inst {
            op,
            physical,
            mods: Modifiers::default(),
            constraint: Constraint::None,
            effects: Effects::None,
            loc,
            first_operand: first as u32,
            def_count,
            use_count: (self.operands.len() - first) as u8 - def_count,
            banks,
        });
        // A call clobbers registers of every bank.
        if inst.is_call() {
            inst.banks = u8::MAX;
        }
        InstId(self.insts.len() as u32 - 1)
    }

    /// Keeps `physical` and `banks` up to date, for the [`Inst`] that they belong to.
    #[inline(always)]
    fn add_operands(&mut self, first_slot: u8, operands: &[Operand], physical: &mut u32, banks: &mut u8) {
        for (slot, operand) in (first_slot..).zip(operands) {
            let mut add = |operand: RegOperand| {
                *banks |= bank_bits(&operand);
                self.operands.push(operand);
            };
            let single =
                |virt: Virt| RegOperand { virt, slot, part: 0, width: 1, is_fixed: false, reg: 0, next_use: 0 };
            match *operand {
                Operand::Physical(isa::Operand::None) => {}
                Operand::Physical(operand) => {
                    if *physical == 0 {
                        *physical = self.physicals.len() as u32;
                        self.physicals.push([isa::Operand::None; _]);
                    }
                    self.physicals[*physical as usize][usize::from(slot)] = operand;
                }
                Operand::One(virt) => add(single(virt)),
                Operand::Implicit(virt, reg) => {
                    add(RegOperand { slot: RegOperand::IMPLICIT, is_fixed: true, reg, ..single(virt) });
                }
                Operand::Unplaced(virt) | Operand::Scc(virt) => {
                    add(RegOperand { slot: RegOperand::IMPLICIT, ..single(virt) })
                }
                Operand::Pair(_) | Operand::Tuple(_) => {
                    let width = operand.virts().len() as u8;
                    (0..)
                        .zip(operand.virts())
                        .for_each(|(part, &virt)| add(RegOperand { part, width, ..single(virt) }));
                }
            }
        }
    }

    /// Makes `model` again with other operands, of which the first few are results.
    pub fn create_like(&mut self, model: Inst, physical: Physical, defs: usize, operands: &[RegOperand]) -> InstId {
        let (first_operand, def_count, use_count) =
            (self.operands.len() as u32, defs as u8, (operands.len() - defs) as u8);
        let banks = operands.iter().fold(0, |banks, operand| banks | bank_bits(operand));
        self.operands.extend(operands);
        self.insts.push(Inst {
            physical: self.physicals.len() as u32,
            first_operand,
            def_count,
            use_count,
            banks,
            ..model
        });
        self.physicals.push(physical);
        InstId(self.insts.len() as u32 - 1)
    }

    pub fn create_copy(&mut self, bank: Bank, to: Location, from: Location, loc: Loc) -> InstId {
        let source = if let Location::Scalar(virt) = from { Operand::One(virt) } else { Operand::NONE };
        self.create(Pseudo::Copy { bank, to, from }, &[], &[source], loc)
    }

    /// Dictates the registers of one slot of an instruction.
    pub fn fix(&mut self, inst: InstId, slot: u8, first_reg: u16) {
        let inst = &mut self.insts[inst.0 as usize];
        let side = if slot < RegOperand::FIRST_SOURCE { inst.defs() } else { inst.uses() };
        for operand in self.operands[side].iter_mut().filter(|operand| operand.slot == slot) {
            (operand.is_fixed, operand.reg) = (true, first_reg + u16::from(operand.part));
            inst.banks |= bank_bits(operand);
        }
    }

    /// Has one of an instruction's operands name another register, of any bank.
    pub fn rename(&mut self, inst: InstId, operand: usize, virt: Virt) {
        self.operands[operand].virt = virt;
        self.insts[inst.0 as usize].banks |= bank_bits(&self.operands[operand]);
    }

    /// How many instructions have been made.
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    /// How often instructions and jumps name each value.
    pub fn count_uses(&self) -> VirtMap<u32> {
        let mut uses = VirtMap::default();
        uses.reset(self, 0);
        for block in &self.blocks {
            let operands = block.insts.iter().flat_map(|&inst| self.uses(inst)).map(|used| used.virt);
            operands.chain(block.args.iter().filter_map(|arg| arg.and_then(Word::virt))).for_each(|it| uses[it] += 1);
        }
        uses
    }

    /// The instructions of `block`, beside the operands of all, to be changed.
    pub fn insts_and_operands(&mut self, block: usize) -> (impl DoubleEndedIterator<Item = &Inst>, &mut [RegOperand]) {
        (self.blocks[block].insts.iter().map(|id| &self.insts[id.0 as usize]), &mut self.operands)
    }

    pub fn defs(&self, inst: InstId) -> &[RegOperand] {
        &self.operands[self[inst].defs()]
    }

    #[inline]
    pub fn defs_and_uses(&self, inst: &Inst) -> (&[RegOperand], &[RegOperand]) {
        self.operands[inst.operands()].split_at(inst.def_count.into())
    }

    pub fn uses(&self, inst: InstId) -> &[RegOperand] {
        &self.operands[self[inst].uses()]
    }
}

#[inline(always)]
fn bank_bits(operand: &RegOperand) -> u8 {
    (1 | u8::from(operand.width > 1 || operand.is_fixed) << Bank::COUNT) << operand.virt.bank() as u8
}

impl Index<InstId> for Function {
    type Output = Inst;

    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id.0 as usize]
    }
}

impl IndexMut<InstId> for Function {
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id.0 as usize]
    }
}

/// A table with an entry for each virtual register of a function.
#[derive(Default)]
pub struct VirtMap<T> {
    entries: Vec<T>,
    starts: [usize; Bank::COUNT],
}

impl<T: Clone> VirtMap<T> {
    pub fn reset(&mut self, func: &Function, entry: T) {
        let mut len = 0;
        for (start, count) in self.starts.iter_mut().zip(func.virt_counts) {
            *start = len;
            len += count;
        }
        reset(&mut self.entries, len, entry);
    }
}

impl<T> Index<Virt> for VirtMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, virt: Virt) -> &T {
        &self.entries[self.starts[virt.bank() as usize] + virt.index()]
    }
}

impl<T> IndexMut<Virt> for VirtMap<T> {
    #[inline]
    fn index_mut(&mut self, virt: Virt) -> &mut T {
        &mut self.entries[self.starts[virt.bank() as usize] + virt.index()]
    }
}
