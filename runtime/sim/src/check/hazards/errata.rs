//! The errata of gfx10 and gfx11. Each is begun by one instruction, triggered by another, and cured by a third.
//!
//! Each rule names the function of LLVM's `GCNHazardRecognizer.cpp` that has it.

use wavejit_isa::Opcode::*;
use wavejit_isa::{Counter, Dependency, Feature, Flag, Format, Reg, Wait};

use super::hazard;
use crate::check::findings::Verdict;
use crate::check::instruction::Unit::*;
use crate::check::instruction::{Code, InstId, Instruction, scalar_bits};

const EXEC: u128 = scalar_bits(Reg::EXEC);
/// A transcendental result is safe to use once this many vector instructions have followed it.
const TRANS_DISTANCE: u8 = 6;
/// How many vector instructions can be in the pipeline that forwards results.
const PIPELINE: usize = 8;

/// Some SGPRs, and the last instruction that added to them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Pending {
    pub sgprs: u128,
    pub by: InstId,
}

impl Pending {
    pub fn begin(&mut self, sgprs: u128, inst: &Instruction) {
        if sgprs != 0 {
            *self = Pending { sgprs: self.sgprs | sgprs, by: inst.id };
        }
    }

    /// Reports the hazard if it concerns `sgprs`, and only once.
    pub fn trigger(&mut self, sgprs: u128, message: &'static str, cure: &'static str) -> Verdict {
        if self.sgprs & sgprs == 0 {
            return Ok(());
        }
        self.sgprs = 0;
        Err(hazard(message).after(self.by, "starts the hazard").noting(cure))
    }
}

pub(super) fn drains(inst: &Instruction, dependency: Dependency) -> bool {
    inst.op() == SWaitcntDepctr && dependency.count(inst.inst().mods.imm) == 0
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Errata {
    read_by_vector_memory: Pending,
    read_by_scalar_load: Pending,
    exec_read: Pending,
    read_as_mask: Pending,
    rewritten_mask: Pending,
    /// The last LDS or vector memory instruction, and whether a branch has followed.
    last_access: Option<(InstId, bool)>,
    previous_vector: Option<InstId>,
    /// The vector instructions under way, from the latest, each with whether a scalar write to `exec` came next.
    pipeline: [Option<(InstId, bool)>; PIPELINE],
    /// The last two transcendental ones, if under way, each with the number of vector instructions since.
    transcendentals: [Option<(InstId, u8)>; 2],
}

impl Errata {
    pub fn step(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let has = |feature| code.target.supports(feature);
        let mut verdict = if inst.unit == Valu { self.vector(code, inst) } else { Ok(()) };
        if matches!(inst.unit, Vmem | Ds) || drains(inst, Dependency::ValuVgprWrites) {
            (self.pipeline, self.transcendentals) = Default::default();
        }
        if let Some((_, exec_follows)) = &mut self.pipeline[0] {
            *exec_follows |= inst.unit == Salu && inst.writes_exec();
        }
        if has(Feature::VmemToScalarWriteHazard) {
            verdict = verdict.and(self.vector_memory_sources(inst));
        }
        if has(Feature::SmemToVectorWriteHazard) {
            verdict = verdict.and(self.scalar_load_sources(inst));
        }
        if has(Feature::VcmpxExecWarHazard) {
            verdict = verdict.and(self.exec_readers(inst));
        }
        if has(Feature::LdsBranchVmemWarHazard) {
            verdict = verdict.and(self.accesses_around_branch(code, inst));
        }
        if has(Feature::ValuMaskWriteHazard) && code.target.wave_size() == 64 {
            verdict = verdict.and(self.masks(code, inst));
        }
        verdict
    }

    fn vector(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let has = |feature| code.target.supports(feature);
        let mut verdict = Ok(());
        if inst.is(Flag::Permlane) || inst.op().info().matrix.is_some() {
            verdict = self.check_neighbour(code, inst);
        }
        if has(Feature::TransUseHazard) {
            verdict = verdict.and(self.check_transcendentals(code, inst));
            let age = |(earlier, since)| (since + 1 < TRANS_DISTANCE).then_some((earlier, since + 1));
            self.transcendentals = self.transcendentals.map(|under_way| under_way.and_then(age));
            if inst.is(Flag::Trans) {
                self.transcendentals = [Some((inst.id, 0)), self.transcendentals[0]];
            }
        }
        if has(Feature::ValuPartialForwardingHazard) && code.target.wave_size() == 64 {
            verdict = verdict.and(self.check_forwarding(code, inst));
            self.pipeline.rotate_right(1);
            self.pipeline[0] = Some((inst.id, false));
        }
        // `v_nop` is dropped too early to cure what `v_cmpx` starts.
        if inst.op() != VNop || self.previous_vector.is_some_and(|previous| !code[previous].writes_exec()) {
            self.previous_vector = Some(inst.id);
        }
        verdict
    }

    /// `fixVcmpxPermlaneHazards` and `fixWMMAHazards`.
    fn check_neighbour(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let Some(previous) = self.previous_vector.map(|previous| &code[previous]) else { return Ok(()) };
        let is_factor = (0..2).any(|slot| previous.writes.meets(&code.regs(inst.source(slot))));
        let message = match inst.is(Flag::Permlane) {
            true if previous.writes_exec() && code.target.supports(Feature::VcmpxPermlaneHazard) => {
                "v_permlane follows v_cmpx with no other vector instruction in between"
            }
            false if previous.op().info().matrix.is_some() && is_factor => {
                "a matrix product multiplies the last one's result, with no vector instruction in between"
            }
            _ => return Ok(()),
        };
        Err(hazard(message).after(previous.id, "comes too shortly before"))
    }

    /// `fixVALUTransUseHazard`.
    fn check_transcendentals(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        for &(earlier, _) in self.transcendentals.iter().flatten() {
            if code[earlier].writes.shares_vectors(&inst.reads) {
                let violation = hazard("a transcendental result is used too soon").after(earlier, "computes it");
                return Err(violation.noting("it needs six vector instructions in between, or a wait for va_vdst(0)"));
            }
        }
        Ok(())
    }

    /// Two sources that were written just before and just after a change of `exec`.
    ///
    /// `fixVALUPartialForwardingHazard`.
    fn check_forwarding(&self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        let depth = self.pipeline.iter().flatten().count();
        let at = |age: usize| self.pipeline[age].unwrap_or_default();
        let feeds = |age: &usize| code[at(*age).0].writes.shares_vectors(&inst.reads);
        let Some(newer) = (0..depth.min(5)).find(feeds) else { return Ok(()) };
        let is_live =
            |age: usize| (0..age).all(|later| !code[at(later).0].writes.shares_vectors(&code[at(age).0].writes));
        let spans_exec = |age: usize| (newer + 1..=age).any(|between| at(between).1);
        let older = (newer + 1..depth.min(newer + 4)).filter(feeds).find(|&age| spans_exec(age) && is_live(age));
        older.map_or(Ok(()), |older| {
            let violation = hazard("two sources were written just before and just after a change of exec");
            Err(violation.after(at(older).0, "writes the first").noting("it needs a wait for va_vdst(0)"))
        })
    }

    /// `fixVMEMtoScalarWriteHazards`.
    fn vector_memory_sources(&mut self, inst: &Instruction) -> Verdict {
        let pending = &mut self.read_by_vector_memory;
        match inst.unit {
            Vmem | Ds if !inst.is(Flag::CacheControl) => pending.begin(inst.reads.scalars | EXEC, inst),
            Vmem | Ds => {}
            Valu => pending.sgprs = 0,
            _ if inst.op() == SWaitcnt && inst.inst().mods.imm == 0 => pending.sgprs = 0,
            _ if drains(inst, Dependency::VmemSourceReads) => pending.sgprs = 0,
            Salu | Smem => {
                // The `saveexec` instructions write `exec` late enough.
                let named = if inst.is(Flag::WritesExec) { inst.writes.scalars & !EXEC } else { inst.writes.scalars };
                return pending.trigger(
                    named,
                    "a scalar instruction overwrites an SGPR that a memory instruction may still be reading",
                    "it needs a vector instruction in between, or a wait for vm_vsrc(0)",
                );
            }
        }
        Ok(())
    }

    /// `fixSMEMtoVectorWriteHazards`.
    fn scalar_load_sources(&mut self, inst: &Instruction) -> Verdict {
        let pending = &mut self.read_by_scalar_load;
        let finishes = |wait: Wait| wait.get(Counter::Lds) == Some(0);
        match inst.unit {
            Smem => pending.begin(inst.reads.scalars, inst),
            Salu if inst.wait.map_or(inst.op().info().format != Format::Sopp, finishes) => pending.sgprs = 0,
            Valu => {
                return pending.trigger(
                    inst.writes.scalars,
                    "a vector instruction overwrites an SGPR that a scalar load may still be reading",
                    "it needs scalar arithmetic in between, or a wait for lgkmcnt(0)",
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// `fixVcmpxExecWARHazard`.
    fn exec_readers(&mut self, inst: &Instruction) -> Verdict {
        let pending = &mut self.exec_read;
        match inst.unit {
            Valu if inst.writes_exec() => {
                return pending.trigger(
                    EXEC,
                    "a vector instruction writes exec while another kind may still be reading it",
                    "it needs a wait for sa_sdst(0), or a vector instruction that writes an SGPR, in between",
                );
            }
            Valu if inst.writes.scalars != 0 => pending.sgprs = 0,
            Valu => {}
            _ if drains(inst, Dependency::SaluSgprWrites) => pending.sgprs = 0,
            _ if inst.is(Flag::ReadsExec) || inst.reads.scalars & EXEC != 0 => pending.begin(EXEC, inst),
            _ => {}
        }
        Ok(())
    }

    /// `fixLdsBranchVmemWARHazard`.
    fn accesses_around_branch(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        if inst.unit == Ds || inst.unit == Vmem && inst.op().info().format != Format::Flat {
            let last = self.last_access.replace((inst.id, false));
            if let Some((earlier, _)) = last.filter(|&(earlier, branched)| branched && code[earlier].unit != inst.unit)
            {
                let violation = hazard("an LDS access and a vector memory access have only a branch between them");
                return Err(violation.after(earlier, "is the other").noting("it needs a wait for vscnt(0)"));
            }
        } else if inst.unit == Vmem
            || inst.is(Flag::Jump)
            || inst.wait.is_some_and(|wait| wait.get(Counter::Store) == Some(0))
        {
            self.last_access = None;
        } else if inst.is(Flag::Branch) {
            self.last_access = self.last_access.map(|(earlier, _)| (earlier, true));
        }
        Ok(())
    }

    /// `fixVALUMaskWriteHazard`.
    fn masks(&mut self, code: &Code<'_>, inst: &Instruction) -> Verdict {
        if drains(inst, Dependency::SaluSgprWrites) {
            (self.read_as_mask.sgprs, self.rewritten_mask.sgprs) = (0, 0);
        }
        let verdict = self.rewritten_mask.trigger(
            if matches!(inst.unit, Salu | Valu) { inst.reads.scalars } else { 0 },
            "an SGPR is read that was a vector instruction's mask, and has just been overwritten",
            "it needs a wait for sa_sdst(0) after the write",
        );
        match inst.unit {
            Valu if inst.reads.scalars & !EXEC != 0 || super::has_literal(code.target, &inst.decoded) => {
                self.read_as_mask = Pending { sgprs: inst.traits.masks & !EXEC, by: inst.id };
            }
            Salu => self.rewritten_mask.begin(inst.unsettled_writes() & self.read_as_mask.sgprs, inst),
            _ => {}
        }
        verdict
    }
}
