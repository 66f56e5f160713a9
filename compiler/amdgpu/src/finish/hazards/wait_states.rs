//! The wait states that software must supply before gfx10 (Vega and CDNA3 ISA, section 4.5, "Manually Inserted Wait
//! States").
//!
//! The state lists what the last few instructions did, on any path. Each instruction is one wait state.

use wavejit_isa::{Feature, Flag, Form, Format, Modifiers, Opcode, Operand, Reg, SdwaSelect, Special, Target, Wait};

use super::matrix;
use crate::code::{Code, EXEC, Pairing, Setting, Slot, VCC, scalar_bits};
use crate::finish::flow::{Flow, State, join_events};

#[derive(Default)]
pub(super) struct Recent(Vec<Event>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Event {
    cause: Cause,
    reg: Reg,
    /// The wait states since.
    age: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    VectorWritesSgpr,
    ScalarWritesSgpr,
    WritesVgpr,
    /// On gfx908.
    WritesAgpr,
    Transcendental,
    /// Writes some of a VGPR's bytes.
    PartialWrite,
    Dot(Opcode),
    /// Has more than eight bytes to store, which it reads late. A scalar offset in a register does not save it on CDNA 3
    /// (llvm/llvm-project#197267).
    WideStore,
    SetsHardwareRegister,
    /// An MFMA, which takes this many passes to write its result.
    MatrixResult(Opcode, u8),
    /// The same, reading its addend meanwhile.
    MatrixAddend(u8),
}

impl Cause {
    /// The most wait states that anything needs after it.
    fn reach(self) -> u8 {
        match self {
            Self::MatrixResult(_, passes) => passes + 4,
            Self::MatrixAddend(passes) => passes,
            Self::VectorWritesSgpr => 5,
            Self::ScalarWritesSgpr => 4,
            Self::Dot(_) | Self::WritesAgpr => 3,
            Self::WritesVgpr | Self::WideStore | Self::SetsHardwareRegister => 2,
            Self::Transcendental | Self::PartialWrite => 1,
        }
    }
}

impl State for Recent {
    fn clear(&mut self) {
        self.0.clear();
    }

    fn join(&mut self, other: &Self) -> bool {
        let younger =
            |a: Event, b: Event| (a.cause == b.cause && a.reg == b.reg).then_some(Event { age: a.age.min(b.age), ..a });
        join_events(&mut self.0, &other.0, younger)
    }
}

pub(super) fn fix(code: &mut Code, flow: &mut Flow<Recent>) {
    let Setting { target, is_kernel, .. } = code.setting;
    if target.supports(Feature::DataInterlocks) {
        return;
    }
    let rules = Rules {
        target,
        guards_smem: target.supports(Feature::SmemReadSgprHazard),
        guards_m0: target.supports(Feature::ReadM0Hazard),
        is_cdna2: target.supports(Feature::Cdna2Insts),
        is_cdna3: target.supports(Feature::Cdna3Insts),
        crosses_lanes: code.slots.iter().any(|slot| {
            is_dpp(slot) || matrix::uses_unit(target, slot) || target.supports(Feature::Cdna3Insts) && picks_lanes(slot)
        }),
    };
    let enter = |recent: &mut Recent| {
        if !is_kernel {
            recent.assume_the_worst();
        }
    };
    flow.run(code, enter, |recent, slot| {
        if !recent.0.is_empty() {
            // The scales of a product issue with it, so neither they nor their wait come in between.
            let is_whole = slot.pairing != Pairing::X;
            let waits = u8::from(slot.prelude.wait != Wait::NONE && is_whole);
            let missing = recent.0.iter().map(|event| rules.needed(event, slot).saturating_sub(event.age + waits));
            slot.prelude.wait_states = missing.max().unwrap_or(0);
            let own = if slot.inst.op == Opcode::SNop { slot.inst.mods.imm as u8 % 8 + 1 } else { is_whole.into() };
            recent.0.retain_mut(|event| {
                event.age += waits + slot.prelude.wait_states + own;
                event.age < event.cause.reach()
            });
        }
        rules.record(slot, |cause, reg| recent.0.push(Event { cause, reg, age: 0 }));
        if slot.is_call() {
            recent.assume_the_worst();
        }
    });
}

impl Recent {
    /// The other function may have written any register just before it jumped here.
    fn assume_the_worst(&mut self) {
        let everything = [
            (Cause::VectorWritesSgpr, Reg::sgprs(0, 64)),
            (Cause::VectorWritesSgpr, Reg::sgprs(64, 64)),
            (Cause::WritesVgpr, Reg::vgprs(0, 128)),
            (Cause::WritesVgpr, Reg::vgprs(128, 128)),
            (Cause::SetsHardwareRegister, Reg::NULL),
        ];
        self.0.extend(everything.map(|(cause, reg)| Event { cause, reg, age: 1 }));
    }
}

fn is_dpp(slot: &Slot) -> bool {
    matches!(slot.inst.mods.form, Form::Dpp(_))
}

fn swaps_lanes(slot: &Slot) -> bool {
    matches!(slot.inst.op, Opcode::VPermlane16SwapB32 | Opcode::VPermlane32SwapB32)
}

fn picks_lanes(slot: &Slot) -> bool {
    matches!(slot.inst.op, Opcode::VReadlaneB32 | Opcode::VReadfirstlaneB32 | Opcode::VWritelaneB32)
        || swaps_lanes(slot)
}

struct Rules {
    target: Target,
    guards_smem: bool,
    guards_m0: bool,
    is_cdna2: bool,
    is_cdna3: bool,
    /// Without such an instruction, ordinary VGPR writes need not be tracked.
    crosses_lanes: bool,
}

impl Rules {
    fn record(&self, slot: &Slot, mut add: impl FnMut(Cause, Reg)) {
        let (inst, format) = (&slot.inst, slot.format());
        if let Some(shape) = inst.op.info().matrix {
            let passes = matrix::passes(self.target, inst, shape);
            inst.def_regs().for_each(|reg| add(Cause::MatrixResult(inst.op, passes), reg));
            inst.srcs[shape.addend()].reg().into_iter().for_each(|reg| add(Cause::MatrixAddend(passes), reg));
        } else if format.is_valu() {
            if slot.is(Flag::WritesExec) {
                add(Cause::VectorWritesSgpr, Reg::EXEC);
            }
            for reg in inst.def_regs() {
                if reg.is_scalar() {
                    add(Cause::VectorWritesSgpr, reg);
                    continue;
                }
                if self.crosses_lanes {
                    add(Cause::WritesVgpr, reg);
                }
                if inst.op == Opcode::VAccvgprWriteB32 && !self.is_cdna2 {
                    add(Cause::WritesAgpr, reg);
                }
                if self.is_cdna2 && slot.is(Flag::Dot) {
                    add(Cause::Dot(inst.op), reg);
                }
                if self.is_cdna3 && slot.is(Flag::Trans) {
                    add(Cause::Transcendental, reg);
                }
                if self.is_cdna3 && writes_part(slot) {
                    add(Cause::PartialWrite, reg);
                }
            }
        } else if matches!(inst.op, Opcode::SSetregB32 | Opcode::SSetregImm32B32) {
            add(Cause::SetsHardwareRegister, Reg::NULL);
        } else if format.is_salu() {
            inst.def_regs()
                .filter(|&reg| self.guards_smem || reg == Reg::M0)
                .for_each(|reg| add(Cause::ScalarWritesSgpr, reg));
        } else if format.is_vmem()
            && let Some(data) = inst.srcs[1].reg().filter(|data| data.count > 2)
        {
            add(Cause::WideStore, data);
        }
    }

    /// The wait states that must lie between `event` and `slot`.
    fn needed(&self, event: &Event, slot: &Slot) -> u8 {
        let (reg, op, is_valu) = (event.reg, slot.inst.op, slot.format().is_valu());
        let touches = || slot.reads(reg) || slot.writes(reg);
        match event.cause {
            Cause::VectorWritesSgpr => self.after_vector_writes_sgpr(reg, slot),
            Cause::ScalarWritesSgpr if self.guards_smem && slot.is(Flag::Descriptor) && slot.reads(reg) => 4,
            Cause::ScalarWritesSgpr if self.guards_m0 && reg == Reg::M0 && slot.is(Flag::ReadsM0) => 1,
            Cause::WritesVgpr if (is_dpp(slot) || swaps_lanes(slot)) && touches() => 2,
            Cause::WritesVgpr if self.is_cdna3 && picks_lanes(slot) && slot.is(Flag::ScalarDst) && slot.reads(reg) => 1,
            Cause::WritesVgpr if matrix::waits_for_vgprs(self.target, slot) && slot.reads(reg) => 2,
            Cause::WritesAgpr if slot.reads(reg) && slot.inst.srcs[2].reg().is_none_or(|sum| !sum.overlaps(reg)) => 3,
            Cause::MatrixResult(writer, passes) => matrix::after_result(self.target, writer, passes, reg, slot),
            Cause::MatrixAddend(passes) => matrix::after_addend(passes, reg, slot),
            Cause::Transcendental if is_valu && !slot.is(Flag::Trans) && slot.reads(reg) => 1,
            Cause::PartialWrite if is_valu && touches() => 1,
            // A chain of the same dot product forwards its sum.
            Cause::Dot(dot) if dot == op && !slot.inst.srcs[..2].contains(&reg.into()) => 0,
            Cause::Dot(_) if touches() => 3,
            Cause::WideStore if is_valu && slot.writes(reg) => 1 + u8::from(self.is_cdna3),
            Cause::SetsHardwareRegister
                if matches!(op, Opcode::SGetregB32 | Opcode::SSetregB32 | Opcode::SSetregImm32B32) =>
            {
                2
            }
            _ => 0,
        }
    }

    fn after_vector_writes_sgpr(&self, reg: Reg, slot: &Slot) -> u8 {
        let (written, format, srcs) = (scalar_bits(reg), slot.format(), &slot.inst.srcs);
        let (exec, vcc) = (written & EXEC != 0, written & VCC != 0);
        let selects_lane = || slot.is(Flag::IgnoresExec) && srcs[1].reg().is_some_and(|lane| lane.overlaps(reg));
        match format {
            _ if format.is_vmem() && slot.scalar_reads() & written != 0 => 5,
            Format::Smem if self.guards_smem && slot.reads(reg) => 4,
            _ if !format.is_valu() => 0,
            _ if exec && (is_dpp(slot) || srcs.contains(&Operand::Special(Special::Execz))) => 5,
            _ if vcc && srcs.contains(&Operand::Special(Special::Vccz)) => 5,
            // Only `v_div_fmas` reads `vcc` in this way.
            _ if vcc && slot.is(Flag::ReadsVcc) || selects_lane() => 4,
            _ if exec && (matrix::uses_unit(self.target, slot) || self.is_cdna3 && picks_lanes(slot)) => 4,
            _ if self.is_cdna3 && slot.reads(reg) => 2,
            _ => 0,
        }
    }
}

fn writes_part(slot: &Slot) -> bool {
    match slot.inst.mods.form {
        Form::Sdwa(sdwa) => sdwa.dst != SdwaSelect::Dword,
        _ if slot.inst.op.info().conversion.is_some_and(|conversion| conversion.choices()[1] > 1) => true,
        _ => slot.is(Flag::PartialDst) || slot.inst.mods.op_sel & Modifiers::DST_HIGH != 0,
    }
}
