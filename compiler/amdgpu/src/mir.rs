//! Machine IR: real instructions in SSA form, on virtual registers of one dword each.
//!
//! No value is wider than a register. An operand that takes several is a *tuple* of values, which the allocator must
//! bring side by side at that instruction. So a wide value needs no splitting or joining, and half of one can die.
//!
//! Blocks are in the order of their code: edges go forward, but for the one from a loop's last block to its first.
//! No edge is critical, and blocks take parameters in place of phis.

use std::ops::{Index, IndexMut, Range};

use cranelift_entity::packed_option::ReservedValue;
use smallvec::SmallVec;
use wavejit_ir::{AddrSpace, Loc};
use wavejit_isa::{self as isa, Opcode};

use crate::code::Note;
use crate::tables::push_in_place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Scalar,
    Vector,
}

/// A virtual register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Virt(u32);

impl Virt {
    pub fn new(bank: Bank, index: usize) -> Self {
        Self((index as u32) << 1 | bank as u32)
    }

    pub fn bank(self) -> Bank {
        if self.0 & 1 == 0 { Bank::Scalar } else { Bank::Vector }
    }

    /// Its place in a table of one bank's registers.
    pub fn index(self) -> usize {
        self.0 as usize >> 1
    }

    /// Its place in a table of both banks' registers.
    pub fn key(self) -> usize {
        self.0 as usize
    }
}

impl ReservedValue for Virt {
    fn reserved_value() -> Self {
        Self(u32::MAX)
    }

    fn is_reserved_value(&self) -> bool {
        *self == Self::reserved_value()
    }
}

impl std::fmt::Debug for Virt {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "%{}{}", ["s", "v"][self.bank() as usize], self.index())
    }
}

/// One dword of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Virt(Virt),
    Const(u32),
}

impl Word {
    pub const ZERO: Self = Self::Const(0);

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Virt(virt) if virt.bank() == Bank::Vector)
    }

    pub fn virt(self) -> Option<Virt> {
        if let Self::Virt(virt) = self { Some(virt) } else { None }
    }

    pub fn constant(self) -> Option<u32> {
        if let Self::Const(bits) = self { Some(bits) } else { None }
    }
}

/// What fills one slot of an instruction that is being built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<'a> {
    One(Virt),
    Pair([Virt; 2]),
    Tuple(&'a [Virt]),
    Physical(isa::Operand),
}

impl Operand<'_> {
    pub const NONE: Self = Self::Physical(isa::Operand::None);

    pub fn constant(bits: u64) -> Self {
        Self::Physical(isa::Operand::Const(bits))
    }

    pub fn virts(&self) -> &[Virt] {
        match self {
            Self::One(virt) => std::slice::from_ref(virt),
            Self::Pair(pair) => pair,
            Self::Tuple(virts) => virts,
            Self::Physical(_) => &[],
        }
    }
}

impl From<Virt> for Operand<'_> {
    fn from(virt: Virt) -> Self {
        Self::One(virt)
    }
}

impl From<Word> for Operand<'_> {
    fn from(word: Word) -> Self {
        match word {
            Word::Virt(virt) => Self::One(virt),
            Word::Const(bits) => Self::constant(bits.into()),
        }
    }
}

impl From<isa::Reg> for Operand<'_> {
    fn from(reg: isa::Reg) -> Self {
        Self::Physical(reg.into())
    }
}

/// A lane mask. In wave32 both entries are the same register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask(pub [Virt; 2]);

impl From<Mask> for Operand<'_> {
    fn from(Mask([low, high]): Mask) -> Self {
        if low == high { Self::One(low) } else { Self::Pair([low, high]) }
    }
}

/// A mention of a virtual register by an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Ref {
    pub virt: Virt,
    /// The two results count first, then the sources.
    pub slot: u8,
    /// Its position in its tuple, and the tuple's length. A tuple's mentions are adjacent.
    pub part: u8,
    pub width: u8,
    /// Whether `reg` was dictated from the start.
    pub is_fixed: bool,
    pub reg: u16,
    /// The position of the register's next use after this instruction.
    pub next_use: u32,
}

impl Ref {
    pub const FIRST_SOURCE: u8 = 2;
    /// The slot of a mention that the encoding does not show, such as a call's argument.
    pub const IMPLICIT: u8 = u8::MAX;
}

/// A set of memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memories(u8);

impl Memories {
    pub const NONE: Self = Self(0);
    pub const LDS: Self = Self(2);
    pub const ALL: Self = Self(7);

    /// Those that can be written, among the ones that a pointer into `space` reaches.
    pub fn of(space: AddrSpace) -> Self {
        match space {
            AddrSpace::Constant | AddrSpace::Constant32 => Self::NONE,
            AddrSpace::Global => Self(1),
            AddrSpace::Local => Self::LDS,
            AddrSpace::Private => Self(4),
            AddrSpace::Flat | AddrSpace::Region => Self::ALL,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// How freely an instruction may be moved or dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pure,
    /// Pure, but it reads the SCC of the instruction before it. The allocator's copies leave SCC alone.
    ReadsScc,
    /// Its result comes late, and may be changed by a store to these memories.
    Load(Memories),
    Store(Memories),
    Effect,
}

/// Where a copy reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Reg(u16),
    /// A dword of the frame for a vector register, a lane of a VGPR for a scalar one.
    Slot(u32),
    Const(u32),
    /// The scalar register that the copy mentions.
    Scalar(Virt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Machine,
    /// Its results may share no register with its sources.
    EarlyClobber,
    /// Its result starts where this source does. What lives on of that source is moved away first.
    Tied(u8),
    Call,
    /// No code: it only holds values in fixed registers.
    Marker,
    Copy {
        bank: Bank,
        to: Location,
        from: Location,
    },
    /// Exchanges two vector registers.
    Swap(u16, u16),
}

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    /// The instruction, with the slots of virtual registers still empty.
    pub code: isa::Inst,
    pub kind: Kind,
    pub role: Role,
    pub note: Note,
    pub loc: Loc,
    first_ref: u32,
    def_count: u8,
    use_count: u8,
    /// A bit for each bank that it mentions, and two places up, for each in which it has a tuple or a fixed register.
    banks: u8,
}

impl Inst {
    /// Whether the allocation of `bank` has to look at it.
    pub fn concerns(&self, bank: Bank) -> bool {
        self.banks >> bank as u8 & 1 != 0
    }

    /// Whether it may need some registers of `bank` to be adjacent, or in given places.
    pub fn constrains(&self, bank: Bank) -> bool {
        self.banks >> (2 + bank as u8) & 1 != 0
    }

    pub fn defs(&self) -> Range<usize> {
        self.first_ref as usize..self.first_ref as usize + self.def_count as usize
    }

    pub fn uses(&self) -> Range<usize> {
        self.defs().end..self.defs().end + self.use_count as usize
    }

    pub fn refs(&self) -> Range<usize> {
        self.defs().start..self.uses().end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstId(u32);

/// How a block ends. A branch goes to its first target if its condition holds.
#[derive(Clone, Copy, Debug, Default)]
pub enum Exit {
    Jump(usize),
    /// Each lane goes its own way. An `exact` mask has no bit set for an inactive lane.
    Divergent {
        mask: Mask,
        exact: bool,
        to: [usize; 2],
    },
    /// `test` sets SCC. It is kept apart so that nothing can come between it and the branch.
    Uniform {
        test: InstId,
        to: [usize; 2],
    },
    /// The form of all branches once control flow is linear.
    Wave {
        on: Condition,
        to: [usize; 2],
    },
    #[default]
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Scc,
    AnyLane,
}

impl Exit {
    pub fn targets(&self) -> &[usize] {
        match self {
            Self::Jump(to) => std::slice::from_ref(to),
            Self::Divergent { to, .. } | Self::Uniform { to, .. } | Self::Wave { to, .. } => to,
            Self::End => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [usize] {
        match self {
            Self::Jump(to) => std::slice::from_mut(to),
            Self::Divergent { to, .. } | Self::Uniform { to, .. } | Self::Wave { to, .. } => to,
            Self::End => &mut [],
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

#[derive(Debug, Default)]
pub struct Function {
    pub blocks: Vec<Block>,
    pub refs: Vec<Ref>,
    /// The values that are in registers on entry.
    pub incoming: Vec<(Virt, u16)>,
    insts: Vec<Inst>,
    /// The lists of earlier blocks.
    spare_lists: Vec<Vec<InstId>>,
    virt_counts: [usize; 2],
}

impl Function {
    /// Starts another function, of empty blocks.
    pub fn reset(&mut self, blocks: usize) {
        let mut old = std::mem::take(&mut self.blocks);
        self.recycle(&mut old);
        self.blocks = old;
        (0..blocks).for_each(|_| _ = self.add_block());
        self.refs.clear();
        self.incoming.clear();
        self.insts.clear();
        self.virt_counts = [0; 2];
    }

    pub fn add_block(&mut self) -> &mut Block {
        let mut insts = self.spare_lists.pop().unwrap_or_default();
        insts.clear();
        push_in_place(&mut self.blocks, || Block { insts, ..Block::default() })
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

    /// The size of a table indexed by [`Virt::key`].
    pub fn key_count(&self) -> usize {
        2 * self.virt_counts[0].max(self.virt_counts[1])
    }

    /// Makes a pure instruction that stands in no block yet.
    pub fn create(&mut self, op: Opcode, defs: &[Operand], srcs: &[Operand], loc: Loc) -> InstId {
        let first_ref = self.refs.len();
        let inst = push_in_place(&mut self.insts, || Inst {
            code: isa::Inst::new(op, [], []),
            kind: Kind::Machine,
            role: Role::Pure,
            note: Note::None,
            loc,
            first_ref: first_ref as u32,
            def_count: 0,
            use_count: 0,
            banks: 0,
        });
        inst.banks = fill(&mut self.refs, &mut inst.code.defs, 0, defs);
        inst.def_count = (self.refs.len() - first_ref) as u8;
        inst.banks |= fill(&mut self.refs, &mut inst.code.srcs, Ref::FIRST_SOURCE, srcs);
        inst.use_count = (self.refs.len() - first_ref) as u8 - inst.def_count;
        InstId(self.insts.len() as u32 - 1)
    }

    /// Makes an instruction whose virtual registers must be in given places, and that shows none of them.
    pub fn create_fixed(&mut self, code: isa::Inst, defs: &[(Virt, u16)], uses: &[(Virt, u16)], loc: Loc) -> InstId {
        let id = self.create(code.op, &[], &[], loc);
        let fixed =
            |&(virt, reg)| Ref { virt, slot: Ref::IMPLICIT, part: 0, width: 1, is_fixed: true, reg, next_use: 0 };
        self.refs.extend(defs.iter().chain(uses).map(fixed));
        self[id] = Inst {
            code,
            role: Role::Effect,
            def_count: defs.len() as u8,
            use_count: uses.len() as u8,
            banks: u8::MAX,
            ..self[id]
        };
        id
    }

    pub fn create_copy(&mut self, bank: Bank, to: Location, from: Location, loc: Loc) -> InstId {
        let source = if let Location::Scalar(virt) = from { Operand::One(virt) } else { Operand::NONE };
        let id = self.create(Opcode::SNop, &[], &[source], loc);
        self[id].kind = Kind::Copy { bank, to, from };
        id
    }

    /// Dictates the registers of one of an instruction's sources.
    pub fn fix_source(&mut self, inst: InstId, source: u8, first_reg: u16) {
        let uses = self[inst].uses();
        self[inst].banks = u8::MAX;
        for used in self.refs[uses].iter_mut().filter(|used| used.slot == Ref::FIRST_SOURCE + source) {
            (used.is_fixed, used.reg) = (true, first_reg + u16::from(used.part));
        }
    }

    /// How many instructions have been made.
    pub fn inst_count(&self) -> usize {
        self.insts.len()
    }

    pub fn defs(&self, inst: InstId) -> &[Ref] {
        &self.refs[self[inst].defs()]
    }

    pub fn uses(&self, inst: InstId) -> &[Ref] {
        &self.refs[self[inst].uses()]
    }
}

/// Returns the bits for [`Inst::banks`].
#[inline(always)]
fn fill(refs: &mut Vec<Ref>, slots: &mut [isa::Operand], first_slot: u8, operands: &[Operand]) -> u8 {
    let mut banks = 0;
    for (index, operand) in operands.iter().enumerate() {
        let mut mention = |virt: Virt, part, width| {
            refs.push(Ref { virt, slot: first_slot + index as u8, part, width, is_fixed: false, reg: 0, next_use: 0 });
            banks |= (1 | u8::from(width > 1) << 2) << virt.bank() as u8;
        };
        match *operand {
            Operand::Physical(physical) => slots[index] = physical,
            Operand::One(virt) => mention(virt, 0, 1),
            _ => (0..).zip(operand.virts()).for_each(|(part, &virt)| mention(virt, part, operand.virts().len() as u8)),
        }
    }
    banks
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
