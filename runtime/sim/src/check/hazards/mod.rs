//! Sequences of instructions that the hardware does not interlock.
//!
//! Rules apply to the path that a wave really takes, so they hold across branches and calls. Before gfx10 they are
//! distances between pairs of instructions. From then on they are errata, which last until something cures them.

mod distances;
mod errata;
mod matrix;
mod sgpr_writes;
mod transitions;

use wavejit_isa::Opcode::*;
use wavejit_isa::{Decoded, Feature, Flag, Generation, Operand, OperandType, Target, Wait};

use self::errata::Errata;
use self::sgpr_writes::SgprWrites;
pub(super) use self::transitions::Transitions;
use super::findings::{Verdict, Violation};
use super::instruction::{Code, InstId, Instruction, RegSet, Unit, operations, scalar_bits};
use crate::report::Kind;

/// More than the longest distance, which is 20 wait states.
const HISTORY: usize = 21;
/// How far back a memory clause is followed.
const CLAUSE: usize = 5;

/// What the rules ask about an instruction, besides its registers.
pub(super) struct Traits {
    /// How much distance it puts between its neighbours.
    wait_states: u8,
    /// The SGPRs that it reads as a bit for each lane.
    masks: u128,
}

impl Traits {
    pub fn of(target: Target, decoded: &Decoded) -> Traits {
        let inst = &decoded.inst;
        let is_mask = |ty: &OperandType| *ty == OperandType::Mask;
        let masks = operations(decoded)
            .flat_map(|inst| inst.srcs.iter().zip(&inst.op.info().srcs))
            .filter_map(|(operand, ty)| operand.reg().filter(|_| is_mask(ty)));
        let counted = if target.generation() < Generation::Gfx8 { 7 } else { 15 };
        Traits {
            wait_states: if inst.op == SNop { (inst.mods.imm & counted) as u8 + 1 } else { 1 },
            masks: masks.map(scalar_bits).fold(0, |all, mask| all | mask),
        }
    }
}

fn has_literal(target: Target, decoded: &Decoded) -> bool {
    let inst = &decoded.inst;
    let srcs = inst.srcs.map(|src| if src.constant().is_some() { Operand::Const(0) } else { src });
    inst.op.is(Flag::LiteralFactor)
        || inst.op.is(Flag::LiteralAddend)
        || wavejit_isa::encode(target, &wavejit_isa::Inst { srcs, ..*inst })
            .is_ok_and(|bare| bare.bytes().count() < decoded.size)
}

/// What a wave's latest instructions mean for its next. It holds no more than that, so that waves often have the same.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Hazards {
    /// From the latest backwards.
    recent: [Option<InstId>; HISTORY],
    errata: Errata,
    sgpr_writes: SgprWrites,
}

fn hazard(message: impl Into<std::borrow::Cow<'static, str>>) -> Box<Violation> {
    Violation::new(Kind::Hazard, message)
}

/// Halves that issue together have both read before either writes, and LLVM's code counts on that.
///
/// [`Feature::VopdOverwriteHazard`] has the sources for where it does not hold.
fn check_halves(code: &Code<'_>, inst: &Instruction) -> Verdict {
    let Some(second) = &inst.decoded.dual else { return Ok(()) };
    let two_moves = inst.inst().op == VMovB32 && second.op == VMovB32;
    if two_moves || !inst.inst().srcs.iter().zip(&second.srcs).any(|(x, y)| x.is_vgpr() && x == y) {
        return Ok(());
    }
    let (written, read) = (code.regs(inst.inst().defs[0]), RegSet::of(&code.setup, second.src_regs()));
    if !written.meets(&read) {
        return Ok(());
    }
    let register = written.name_shared(&read, &code.setup);
    Err(hazard(format!("the first half of a dual instruction overwrites {register}, which the second reads")))
}

impl Hazards {
    fn step(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let mut verdict = self.look_back(code, inst);
        let depth = if code.target.supports(Feature::Agprs) { HISTORY } else { CLAUSE.max(distances::LONGEST.into()) };
        self.recent.copy_within(..depth - 1, 1);
        self.recent[0] = Some(inst.id);
        if code.target.supports(Feature::ValuReadSgprHazard) && !code.dispatch.options.excuses_sgpr_waits {
            verdict = verdict.and(self.sgpr_writes.step(inst));
        }
        if code.target.supports(Feature::VopdOverwriteHazard) {
            verdict = verdict.and(check_halves(code, inst));
        }
        if code.target.supports(Feature::DataInterlocks) {
            verdict = verdict.and(self.errata.step(code, inst));
        }
        verdict
    }

    fn history<'c>(&self, code: &'c Code<'_>) -> impl Iterator<Item = &'c Instruction> {
        self.recent.iter().map_while(|&id| Some(&code[id?]))
    }

    /// The wait after GWS is what LLVM's `SITargetLowering::bundleInstWithWaitcnt` puts there.
    fn look_back(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        if let Some(gws) = self.history(code).next().filter(|previous| previous.is(Flag::Gws)) {
            let drains = |wait: Wait| wait.get(wavejit_isa::Counter::Lds) == Some(0);
            if !inst.wait.is_some_and(drains) {
                return Err(hazard("a GWS instruction must be followed at once by a wait for it").after(gws.id, ""));
            }
        }
        self.check_clause(code, inst)?;
        if code.target.supports(Feature::DataInterlocks) {
            return Ok(());
        }
        let mut distance = 0;
        for earlier in self.history(code) {
            let rules = [distances::between, matrix::between].map(|rules| rules(code, earlier, inst));
            if let Some((needed, what)) = rules.into_iter().flatten().max().filter(|&(needed, _)| distance < needed) {
                let plural = if needed == 1 { "" } else { "s" };
                let message = format!("{what} needs {needed} wait state{plural} in between, but has {distance}");
                return Err(hazard(message).after(earlier.id, "comes too shortly before"));
            }
            distance += earlier.traits.wait_states;
            if distance >= if code.target.supports(Feature::Agprs) { matrix::LONGEST } else { distances::LONGEST } {
                break;
            }
        }
        Ok(())
    }

    /// After a page fault, XNACK replays a run of memory instructions from its start.
    ///
    /// `checkSoftClauseHazards` in LLVM's `GCNHazardRecognizer.cpp`.
    fn check_clause(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let replayed =
            inst.unit == Unit::Smem || inst.unit == Unit::Vmem && !code.target.supports(Feature::DataInterlocks);
        if !replayed || !code.target.xnack().may_be_on() {
            return Ok(());
        }
        let (mut reads, mut writes) = (inst.reads, RegSet::default());
        for earlier in self.history(code).take(CLAUSE).take_while(|earlier| earlier.unit == inst.unit) {
            reads |= &earlier.reads;
            writes |= &earlier.writes;
            if earlier.has_result() {
                writes |= &inst.writes;
            }
            if writes.meets(&reads) {
                let register = writes.name_shared(&reads, &code.setup);
                let violation =
                    hazard(format!("a clause of memory instructions overwrites {register}, which it reads"));
                let violation = violation.after(earlier.id, "is in the same clause");
                return Err(
                    violation.noting("with XNACK, a page fault replays the clause; any other instruction ends it")
                );
            }
        }
        Ok(())
    }
}
