//! An instruction together with what must come before it.

use wavejit_ir::{Access, Loc, Symbol};
use wavejit_isa::{Dependency, Flag, Format, Inst, Opcode, Operand, Reg, Target, Wait};
use wavejit_object::Half;

use super::Label;

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub inst: Inst,
    pub loc: Loc,
    pub note: Note,
    pub pairing: Pairing,
    pub anchor: Anchor,
    pub prelude: Prelude,
}

/// What the encoder must record or fill in for an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    None,
    Branch(Label),
    /// It is an atomic or volatile access.
    Ordered(Access),
    /// It is a load into LDS that only marks wait for.
    Asynchronous,
    /// Its literal is half of the distance from the last `s_getpc_b64` to a symbol, plus an addend.
    PcRelative(Half, Symbol, i32),
    /// Its literal is the distance from the last `s_getpc_b64` to a label.
    Distance(Label),
}

/// What belongs to a place in the code, whichever instruction stands there. No instruction is moved across one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchor {
    pub label: Option<Label>,
    /// How many of the function's fences take effect here.
    pub fences: u32,
    /// The kinds of access that must be complete. It costs a wait only if one may be in flight.
    pub order: Wait,
    /// How many of the earlier marks may stay unfinished, and how many new ones are then set here.
    pub unfinished_marks: u8,
    pub marks: u8,
    /// The author wants nothing to pass here.
    pub is_pinned: bool,
}

impl Anchor {
    pub const NONE: Self =
        Self { label: None, fences: 0, order: Wait::NONE, unfinished_marks: u8::MAX, marks: 0, is_pinned: false };
}

/// Two neighbouring slots may be the halves of one dual-issue instruction, or a matrix product after its scales. That
/// has both their preludes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pairing {
    Single,
    X,
    Y,
}

/// Instructions that do no work, in the order in which they are emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prelude {
    pub wait: Wait,
    /// The immediate of `s_waitcnt_depctr`.
    pub dependencies: u16,
    /// A scalar instruction must come between.
    pub scalar_filler: bool,
    /// A vector instruction must come between. It copies the first source to itself.
    pub vector_filler: bool,
    pub wait_states: u8,
    /// The immediate of `s_delay_alu`.
    pub delay: u16,
    /// How many later instructions form a clause with this one.
    pub clause: u8,
}

const LONGEST_NOP: u8 = 8;

impl Prelude {
    pub const NONE: Self = Self {
        wait: Wait::NONE,
        dependencies: u16::MAX,
        scalar_filler: false,
        vector_filler: false,
        wait_states: 0,
        delay: 0,
        clause: 0,
    };

    pub fn drain(&mut self, dependency: Dependency) {
        self.dependencies &= dependency.drained();
    }

    pub fn drains(&self, dependency: Dependency) -> bool {
        dependency.count(self.dependencies) == 0
    }

    /// The prelude of a dual-issue instruction. Its second half can need only waits and wait states.
    pub fn join(self, second: Self) -> Self {
        let (wait, wait_states) = (self.wait.join(second.wait), self.wait_states + second.wait_states);
        Self { wait, dependencies: self.dependencies & second.dependencies, wait_states, ..self }
    }

    pub fn for_each_inst(&self, target: Target, before: &Inst, mut emit: impl FnMut(&Inst)) {
        if self.wait != Wait::NONE {
            self.wait.insts(target).for_each(|wait| emit(&wait));
        }
        if self.dependencies != u16::MAX {
            emit(&Inst::with_imm(Opcode::SWaitcntDepctr, self.dependencies));
        }
        if self.scalar_filler {
            emit(&Inst::new(Opcode::SMovB32, [Reg::NULL.into()], [Operand::Const(0)]));
        }
        if self.vector_filler
            && let Some(source) = before.srcs[0].reg().map(|reg| reg.dword(0).into())
        {
            emit(&Inst::new(Opcode::VMovB32, [source], [source]));
        }
        for left in (1..=self.wait_states).rev().step_by(LONGEST_NOP.into()) {
            emit(&Inst::with_imm(Opcode::SNop, u16::from(left.min(LONGEST_NOP)) - 1));
        }
        if self.delay != 0 {
            emit(&Inst::with_imm(Opcode::SDelayAlu, self.delay));
        }
        if self.clause != 0 {
            emit(&Inst::with_imm(Opcode::SClause, self.clause.into()));
        }
    }
}

impl Slot {
    pub fn new(inst: Inst, loc: Loc, note: Note) -> Self {
        Self { inst, loc, note, pairing: Pairing::Single, anchor: Anchor::NONE, prelude: Prelude::NONE }
    }

    pub fn format(&self) -> Format {
        self.inst.op.info().format
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.inst.op.is(flag)
    }

    pub fn is_call(&self) -> bool {
        self.inst.op == Opcode::SSwappcB64
    }

    /// Vector memory and LDS instructions, which start only when all vector arithmetic before them has ended.
    pub fn is_vector_access(&self) -> bool {
        self.format().is_vmem() || self.format() == Format::Ds
    }

    /// The scalar registers that its operands read, one bit each.
    pub fn scalar_operands(&self) -> u128 {
        self.inst.src_regs().fold(0, |bits, reg| bits | scalar_bits(reg))
    }

    /// The scalar registers that it reads, named or not.
    pub fn scalar_reads(&self) -> u128 {
        self.scalar_operands()
            | self.implied(Flag::ReadsExec, Reg::EXEC)
            | self.implied(Flag::ReadsVcc, Reg::VCC)
            | self.implied(Flag::ReadsM0, Reg::M0)
    }

    /// The scalar registers that it writes, named or not.
    pub fn scalar_writes(&self) -> u128 {
        let implied = self.implied(Flag::WritesExec, Reg::EXEC) | self.implied(Flag::WritesM0, Reg::M0);
        self.inst.def_regs().fold(implied, |bits, reg| bits | scalar_bits(reg))
    }

    fn implied(&self, flag: Flag, reg: Reg) -> u128 {
        if self.is(flag) { scalar_bits(reg) } else { 0 }
    }

    /// Whether an operand reads any part of `reg`.
    pub fn reads(&self, reg: Reg) -> bool {
        self.inst.src_regs().any(|src| src.overlaps(reg))
    }

    /// Whether an operand writes any part of `reg`.
    pub fn writes(&self, reg: Reg) -> bool {
        self.inst.def_regs().any(|def| def.overlaps(reg))
    }
}

/// One bit for each scalar register of `reg`.
pub const fn scalar_bits(reg: Reg) -> u128 {
    if reg.is_scalar() { ((1u128 << reg.count) - 1) << reg.index } else { 0 }
}

pub const EXEC: u128 = scalar_bits(Reg::EXEC);
pub const VCC: u128 = scalar_bits(Reg::VCC);

/// A Bloom filter of registers, in which those 64 apart share a bit. Sets that overlap have filters that do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RegFilter([u64; 2]);

impl std::ops::BitOr for RegFilter {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

impl RegFilter {
    pub fn add(&mut self, reg: Reg) {
        *self = *self | Self(if reg.is_scalar() { [0, Self::bits(reg)] } else { [Self::bits(reg), 0] });
    }

    pub fn of(regs: impl Iterator<Item = Reg>) -> Self {
        let mut filter = Self::default();
        regs.for_each(|reg| filter.add(reg));
        filter
    }

    pub fn may_hold(self, reg: Reg) -> bool {
        self.0[usize::from(reg.is_scalar())] & Self::bits(reg) != 0
    }

    pub fn may_overlap(self, other: Self) -> bool {
        self.0[0] & other.0[0] | self.0[1] & other.0[1] != 0
    }

    fn bits(reg: Reg) -> u64 {
        ((1u64 << reg.count) - 1).rotate_left(reg.index.into())
    }
}
