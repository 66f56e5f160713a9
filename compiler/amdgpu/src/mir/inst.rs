//! Instructions, and all that ties one to its neighbours.

use std::ops::Range;

use bitflags::bitflags;
use wavejit_ir::{Access, AddrSpace, Loc, Symbol};
use wavejit_isa::{self as isa, Flag, Modifiers, Opcode};

use super::{Bank, Virt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Machine(Opcode),
    Pseudo(Pseudo),
}

/// An operation that becomes instructions only once it has its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pseudo {
    /// No code. It holds its operands in their fixed registers, and nothing moves across it.
    Pin,
    /// No code. Only the kinds of instruction in this mask move across it.
    ScheduleBarrier(u16),
    /// No code. Its result fills the place in a tuple that an instruction names and does not read.
    Undefined,
    /// One of the allocator's moves, spills and reloads.
    Copy {
        bank: Bank,
        to: Location,
        from: Location,
    },
    /// Exchanges two VGPRs.
    Swap(u16, u16),
    /// `v_permlane16_swap_b32` or its kin, on the two registers of a pair.
    SwapRows(Opcode),
    Fence(Access),
    /// Closes a group of [`Effects::Asynchronous`] loads.
    Mark,
    /// Waits until at most so many of those groups are unfinished.
    AwaitMarks(u16),
    /// A barrier for the workgroup. It orders no memory: fences do that.
    Barrier,
    /// Its result, a pair of SGPRs, is the address of a symbol.
    Address(Symbol),
    /// `v_movrels_b32` and `v_movreld_b32`, where an indexing mode replaces them. The index is their last source.
    IndexedRead,
    IndexedWrite,
    /// Does the trap handler's work, where `s_trap` may do nothing.
    Abort,
    /// Leaves by the function's [`Guard`](super::Guard) with this number, if SCC is set or a lane's bit in `vcc`.
    Guard(u32),
    /// The function's inline assembly with this number. Its variables are its sources, and some are its results too.
    Assembly(u32),
    /// An instruction for all lanes, active or not. Its physical VGPRs count among those that are set aside for such.
    WholeWave(Opcode),
    /// Copies the active lanes of one of those.
    FromWholeWave(u16),
}

impl From<Opcode> for Op {
    fn from(opcode: Opcode) -> Self {
        Self::Machine(opcode)
    }
}

impl From<Pseudo> for Op {
    fn from(pseudo: Pseudo) -> Self {
        Self::Pseudo(pseudo)
    }
}

/// Where a copy reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Reg(u16),
    /// A lane of a VGPR for a scalar register, and a dword of the frame for any other.
    Slot(u32),
    Const(u32),
    /// The copy's one source, which has no register yet.
    Scalar(Virt),
}

bitflags! {
    /// The memories that can be written.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Memories: u8 {
        const GLOBAL = 1;
        const LDS = 2;
        const PRIVATE = 4;
    }
}

impl Memories {
    /// Those that a pointer into `space` reaches.
    pub fn of(space: AddrSpace) -> Self {
        match space {
            AddrSpace::Constant | AddrSpace::Constant32 => Self::empty(),
            AddrSpace::Global => Self::GLOBAL,
            AddrSpace::Local => Self::LDS,
            AddrSpace::Private => Self::PRIVATE,
            AddrSpace::Flat | AddrSpace::Region => Self::all(),
        }
    }
}

/// What an instruction does besides computing its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    None,
    /// Its result comes late, and may be changed by a store to these memories.
    Load(Memories),
    Store(Memories),
    /// An atomic or volatile access, which the memory model has rules for.
    Ordered(AddrSpace, Access),
    /// A load into LDS that only [`Pseudo::AwaitMarks`] waits for. No other effect passes it.
    Asynchronous,
    /// Anything else. No other effect passes it.
    Other,
}

/// What the allocator must respect, beyond tuples and fixed registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Constraint {
    None,
    /// The results share no register with the sources.
    EarlyClobber,
    /// The result starts where this source does. What lives on of that source is moved away first.
    Tied(u8),
    /// Each result is tied to the source that has its number.
    InPlace,
}

/// An instruction's constants and physical registers, by slot. The slots of virtual registers are empty.
pub type Physical = [isa::Operand; 6];

#[derive(Clone, Copy, Debug)]
pub struct Inst {
    pub op: Op,
    pub mods: Modifiers,
    pub constraint: Constraint,
    pub effects: Effects,
    pub loc: Loc,
    /// Its [`Physical`] operands are kept apart, so that the passes which have no use for them stay in the cache.
    pub(super) physical: u32,
    pub(super) first_operand: u32,
    pub(super) def_count: u8,
    pub(super) use_count: u8,
    /// A bit for each bank that it names, and above those, for each in which it has a tuple or a fixed register.
    pub(super) banks: u8,
}

impl Inst {
    #[inline]
    pub fn opcode(&self) -> Option<Opcode> {
        if let Op::Machine(opcode) = self.op { Some(opcode) } else { None }
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.opcode().is_some_and(|opcode| opcode.is(flag))
    }

    #[inline]
    pub fn is_call(&self) -> bool {
        matches!(self.op, Op::Machine(Opcode::SSwappcB64))
    }

    /// Whether it must run even if nothing uses its results.
    pub fn has_effects(&self) -> bool {
        !matches!(self.effects, Effects::None | Effects::Load(_))
    }

    /// Whether it leaves SCC changed, be that one of its results or not.
    pub fn clobbers_scc(&self) -> bool {
        match self.op {
            Op::Machine(opcode) => opcode.is(Flag::WritesScc) || opcode.is(Flag::Gws) || self.is_call(),
            Op::Pseudo(pseudo) => matches!(pseudo, Pseudo::Address(_) | Pseudo::Abort | Pseudo::Assembly(_)),
        }
    }

    /// Whether the allocation of `bank` has to look at it.
    #[inline]
    pub fn concerns(&self, bank: Bank) -> bool {
        self.banks >> bank as u8 & 1 != 0
    }

    /// Whether it may need some registers of `bank` to be adjacent, or in given places.
    #[inline]
    pub fn constrains(&self, bank: Bank) -> bool {
        self.banks >> (Bank::COUNT + bank as usize) & 1 != 0
    }

    #[inline]
    pub fn defs(&self) -> Range<usize> {
        self.first_operand as usize..self.first_operand as usize + self.def_count as usize
    }

    #[inline]
    pub fn uses(&self) -> Range<usize> {
        self.defs().end..self.defs().end + self.use_count as usize
    }

    #[inline]
    pub fn operands(&self) -> Range<usize> {
        self.defs().start..self.uses().end
    }
}
