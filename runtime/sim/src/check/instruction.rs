//! What the rules ask about an instruction, worked out when a wave first reaches it.

use std::ops::{BitOrAssign, Index, SubAssign};
use std::sync::Arc;

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Access, Decoded, Feature, Flag, Format, Inst, Operand, Reg, Target, Wait};

use super::defined::Flow;
use super::hazards::Traits;
use super::race::{Role, Roles};
use crate::dispatch::Dispatch;
use crate::observer::Step;
use crate::translate::Setup;

pub(super) const VECTOR_REGISTERS: usize = 512;
/// Room that goes unused costs nothing, whereas growing copies to fresh pages.
const USUAL_INSTRUCTIONS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct InstId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Salu,
    Smem,
    Valu,
    /// Flat, global, scratch and buffer instructions.
    Vmem,
    Ds,
}

/// A set of registers. Accumulators stand among the vector ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RegSet {
    pub scalars: u128,
    vectors: [u64; VECTOR_REGISTERS / 64],
}

/// A bit for each register of a scalar tuple.
pub(super) const fn scalar_bits(reg: Reg) -> u128 {
    ((1 << reg.count) - 1) << reg.index
}

impl RegSet {
    pub fn of(setup: &Setup, regs: impl IntoIterator<Item = Reg>) -> RegSet {
        let mut set = RegSet::default();
        for reg in regs.into_iter().filter(|reg| !reg.is_null()) {
            if reg.is_scalar() {
                set.scalars |= scalar_bits(reg);
                continue;
            }
            let first = setup.vector_index(reg);
            for index in first..VECTOR_REGISTERS.min(first + usize::from(reg.count)) {
                set.vectors[index / 64] |= 1 << (index % 64);
            }
        }
        set
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    #[inline]
    pub fn shares_vectors(&self, other: &RegSet) -> bool {
        self.vectors.iter().zip(&other.vectors).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    #[inline]
    pub fn shares_scalars(&self, other: &RegSet) -> bool {
        self.scalars & other.scalars != 0
    }

    #[inline]
    pub fn meets(&self, other: &RegSet) -> bool {
        self.shares_scalars(other) | self.shares_vectors(other)
    }

    /// The first register of both, as assembly spells it.
    pub fn name_shared(&self, other: &RegSet, setup: &Setup) -> String {
        let shared = |index: &usize| (self.vectors[index / 64] & other.vectors[index / 64]) >> (index % 64) & 1 != 0;
        match (0..VECTOR_REGISTERS).find(shared) {
            Some(index) => vector_name(setup, index),
            None => scalar_name((self.scalars & other.scalars).trailing_zeros() as usize),
        }
    }
}

impl BitOrAssign<&RegSet> for RegSet {
    fn bitor_assign(&mut self, other: &RegSet) {
        self.scalars |= other.scalars;
        self.vectors.iter_mut().zip(&other.vectors).for_each(|(ours, theirs)| *ours |= theirs);
    }
}

impl SubAssign<&RegSet> for RegSet {
    fn sub_assign(&mut self, other: &RegSet) {
        self.scalars &= !other.scalars;
        self.vectors.iter_mut().zip(&other.vectors).for_each(|(ours, theirs)| *ours &= !theirs);
    }
}

pub(super) fn vector_name(setup: &Setup, index: usize) -> String {
    index.checked_sub(setup.first_accumulator).map_or_else(|| format!("v{index}"), |index| format!("a{index}"))
}

pub(super) fn scalar_name(index: usize) -> String {
    match Reg::sgpr(index as u16) {
        Reg::VCC_LO => "vcc_lo".into(),
        Reg::VCC_HI => "vcc_hi".into(),
        Reg::M0 => "m0".into(),
        Reg::EXEC_LO => "exec_lo".into(),
        Reg::EXEC_HI => "exec_hi".into(),
        reg if reg >= Reg::ttmp(0) => format!("ttmp{}", reg.index - Reg::ttmp(0).index),
        _ => format!("s{index}"),
    }
}

pub(super) struct Instruction {
    pub id: InstId,
    pub pc: u64,
    /// Findings at the same place are one: the IR line if that is known, and otherwise the address.
    pub place: u64,
    pub decoded: Arc<Decoded>,
    pub unit: Unit,
    /// It has `exec` only where an operand names it.
    pub reads: RegSet,
    pub writes: RegSet,
    pub wait: Option<Wait>,
    /// Whether a memory counter counts it.
    pub is_counted: bool,
    pub traits: Traits,
    pub flow: Flow,
    pub role: Role,
    role_in_lds: Role,
}

impl Instruction {
    pub fn inst(&self) -> &Inst {
        &self.decoded.inst
    }

    pub fn op(&self) -> Opcode {
        self.decoded.inst.op
    }

    pub fn is(&self, flag: Flag) -> bool {
        self.op().is(flag)
    }

    pub fn source(&self, slot: usize) -> Operand {
        self.inst().srcs[slot]
    }

    #[inline]
    pub fn role_in(&self, lds: bool) -> &Role {
        if lds { &self.role_in_lds } else { &self.role }
    }

    pub fn has_result(&self) -> bool {
        self.inst().defs[0].is_some()
    }

    pub fn loads_to_lds(&self) -> bool {
        matches!(self.op().info().access, Some(Access::LoadToLds(_)))
    }

    /// The SGPRs that it may still be writing when the next instruction issues. A call's return address is not among
    /// them: LLVM's `AMDGPUWaitSGPRHazards.cpp` starts each function with no write pending, and a leaf returns at once.
    pub fn unsettled_writes(&self) -> u128 {
        if self.is(Flag::Jump) { 0 } else { self.writes.scalars }
    }

    pub fn writes_exec(&self) -> bool {
        self.writes.scalars & scalar_bits(Reg::EXEC) != 0
    }
}

/// One operation, or the two of a dual-issue instruction.
pub(super) fn operations(decoded: &Decoded) -> impl Iterator<Item = &Inst> + Clone {
    [&decoded.inst].into_iter().chain(&decoded.dual)
}

/// The instructions that waves have reached.
pub(super) struct Code<'a> {
    pub dispatch: &'a Dispatch<'a>,
    /// What the code must be right for: unlike the simulator, it may leave XNACK open.
    pub target: Target,
    pub setup: Setup,
    roles: Roles<'a>,
    instructions: Vec<Instruction>,
    by_step: Vec<Option<InstId>>,
}

impl<'a> Code<'a> {
    pub fn new(dispatch: &'a Dispatch<'a>) -> Code<'a> {
        let setup = dispatch.setup;
        let compiled_for = dispatch.image.and_then(|image| {
            let named = image.object.target.with_wave_size(setup.target.wave_size()).ok();
            named.filter(|target| !target.supports(Feature::Generic))
        });
        let (target, roles) = (compiled_for.unwrap_or(setup.target), Roles::new(dispatch));
        let target = if dispatch.options.lacks_xnack { target.without_xnack() } else { target };
        Code {
            dispatch,
            target,
            setup,
            roles,
            instructions: Vec::with_capacity(USUAL_INSTRUCTIONS),
            by_step: Vec::new(),
        }
    }

    /// Whether the compiler has left no word of which accesses are atomic.
    pub fn is_inferred(&self) -> bool {
        self.roles.are_inferred()
    }

    #[inline]
    pub fn find(&self, step: &Step) -> Option<InstId> {
        *self.by_step.get(step.number)?
    }

    #[cold]
    pub fn add(&mut self, step: &Step) -> InstId {
        let (&Step { pc, ref decoded, .. }, id, target) = (step, InstId(self.instructions.len() as u32), self.target);
        let (op, info) = (decoded.inst.op, decoded.inst.op.info());
        let unit = match info.format {
            Format::Smem => Unit::Smem,
            Format::Ds => Unit::Ds,
            format if format.is_salu() => Unit::Salu,
            format if format.is_valu() => Unit::Valu,
            _ => Unit::Vmem,
        };
        let bounded = unit == Unit::Ds && info.access.is_some() && target.supports(Feature::LdsNeedsM0);
        let implied = |pairs: [(bool, Reg); 2]| pairs.into_iter().filter_map(|(holds, reg)| holds.then_some(reg));
        let reads = implied([(op.is(Flag::ReadsVcc), target.vcc()), (op.is(Flag::ReadsM0) || bounded, Reg::M0)]);
        let writes = implied([(op.is(Flag::WritesExec), target.exec()), (op.is(Flag::WritesM0), Reg::M0)]);
        let reads = RegSet::of(&self.setup, operations(decoded).flat_map(Inst::src_regs).chain(reads));
        let writes = RegSet::of(&self.setup, operations(decoded).flat_map(Inst::def_regs).chain(writes));
        let line = self.dispatch.image.and_then(|image| {
            Some(image.object.side_table.as_ref()?.line_at(pc.wrapping_sub(image.base))?.ir_line.into())
        });
        let role = self.roles.of(pc, &decoded.inst);
        self.instructions.push(Instruction {
            id,
            pc,
            place: line.unwrap_or(pc),
            decoded: decoded.clone(),
            unit,
            reads,
            writes,
            wait: Wait::from_inst(target, &decoded.inst),
            is_counted: !matches!(unit, Unit::Salu | Unit::Valu) || matches!(op, SSendmsgRtnB32 | SSendmsgRtnB64),
            traits: Traits::of(target, decoded),
            flow: Flow::of(&self.setup, decoded),
            role,
            role_in_lds: role.in_lds(),
        });
        self.by_step.resize(self.by_step.len().max(step.number + 1), None);
        self.by_step[step.number] = Some(id);
        id
    }

    pub fn range(&self, first: InstId, count: usize) -> &[Instruction] {
        &self.instructions[first.0 as usize..][..count]
    }

    /// The registers of one operand.
    pub fn regs(&self, operand: Operand) -> RegSet {
        RegSet::of(&self.setup, operand.reg())
    }
}

impl Index<InstId> for Code<'_> {
    type Output = Instruction;

    #[inline]
    fn index(&self, id: InstId) -> &Instruction {
        &self.instructions[id.0 as usize]
    }
}
