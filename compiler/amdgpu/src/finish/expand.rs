//! Turns code into slots: expands pseudo-instructions, drops idle labels and jumps, and numbers the other labels.

use wavejit_ir::{Error, Loc, Symbol};
use wavejit_isa::{Counter, Feature, Flag, Generation, HwReg, Inst, Opcode, Operand, Reg, Target, Wait};
use wavejit_object::Half;

use super::slot::VCC;
use super::{Body, Needs, Slot};
use crate::code::{Code, CodeInst, Label, Note};
use crate::tables::push_in_place;

#[derive(Default)]
pub(super) struct Scratch {
    /// For each label of the code, its new number once it is placed.
    labels: Vec<Option<Label>>,
    /// The slots that branch to a label of the code.
    branches: Vec<usize>,
}

const UNPLACED: Label = 0;

/// Every counter but that of stores, which write no register.
pub(super) fn all_results() -> Wait {
    [Counter::Load, Counter::Lds, Counter::Scalar, Counter::Export]
        .into_iter()
        .fold(Wait::NONE, |wait, counter| wait.with(counter, 0))
}

pub(super) fn expand(target: Target, code: &Code, body: &mut Body, scratch: &mut Scratch) -> Result<(), Error> {
    let Scratch { labels, branches } = scratch;
    labels.clear();
    branches.clear();
    for (index, each) in code.insts.iter().enumerate() {
        if let Note::Branch(label) = each.note
            && !falls_into(label, &code.insts[index + 1..])
        {
            labels.resize(labels.len().max(label as usize + 1), None);
            labels[label as usize] = Some(UNPLACED);
        }
    }

    body.slots.clear();
    body.slots.reserve(code.insts.len() + 8);
    (body.labels, body.needs) = (1, Needs::default());
    let mut out = Expander {
        target,
        body,
        loc: code.insts.iter().map(|each| each.loc).find(|loc| loc.0 != 0).unwrap_or_default(),
    };
    if !code.is_kernel {
        out.wait_for_all();
    }
    for (index, each) in code.insts.iter().enumerate() {
        out.loc = each.loc;
        match each.note {
            Note::Label(label) => {
                if let Some(Some(number)) = labels.get_mut(label as usize) {
                    *number = out.label();
                }
            }
            Note::Branch(label) if falls_into(label, &code.insts[index + 1..]) => {}
            Note::Branch(_) => {
                if each.inst.op.is(Flag::ReadsVcc) {
                    out.refresh_vccz();
                }
                branches.push(out.body.slots.len());
                out.push_noted(each.inst, each.note);
            }
            Note::Barrier if code.max_workgroup_size <= target.wave_size() => {}
            Note::Barrier => out.barrier(),
            Note::Address(symbol, addend) => out.address(each.inst.defs[0], symbol, addend),
            _ if each.inst.op.is(Flag::Gws) => out.gws(each.inst, code.spare),
            _ if each.inst.op.info().matrix.is_some() && has_separate_accumulators(target) => out.product(each.inst),
            note => out.push_noted(each.inst, note),
        }
    }

    for &index in branches.iter() {
        let slot = &mut body.slots[index];
        let Note::Branch(label) = &mut slot.note else { continue };
        *label = labels[*label as usize]
            .filter(|&number| number != UNPLACED)
            .ok_or_else(|| Error::new(slot.loc, "internal error: a branch has no destination"))?;
    }
    Ok(())
}

/// Whether `label` is among the first few labels of `rest`, with no instruction before it.
fn falls_into(label: Label, rest: &[CodeInst]) -> bool {
    let mut labels = rest.iter().take(16).take_while(|each| matches!(each.note, Note::Label(_)));
    labels.any(|each| each.note == Note::Label(label))
}

fn has_separate_accumulators(target: Target) -> bool {
    target.supports(Feature::Agprs) && !target.supports(Feature::UnifiedVgprs)
}

struct Expander<'a> {
    target: Target,
    body: &'a mut Body,
    loc: Loc,
}

impl Expander<'_> {
    fn push(&mut self, inst: Inst) {
        self.push_noted(inst, Note::None);
    }

    #[inline(always)]
    fn push_noted(&mut self, inst: Inst, note: Note) {
        push_in_place(&mut self.body.slots, || Slot::new(inst, self.loc, note));
    }

    fn push_after(&mut self, order: Wait, inst: Inst) {
        self.body.slots.push(Slot { order, ..Slot::plain(inst, self.loc) });
    }

    fn label(&mut self) -> Label {
        match self.body.slots.last() {
            Some(&Slot { note: Note::Label(label), .. }) => return label,
            // A fence is recorded at the next instruction, which must not be one that other paths share.
            Some(&Slot { note: Note::Fence(_), loc, .. }) => self.body.slots.push(Slot::nop(loc)),
            _ => {}
        }
        let label = self.body.labels;
        self.body.labels += 1;
        self.body.slots.push(Slot::label(label));
        label
    }

    fn wait_for_all(&mut self) {
        all_results().insts(self.target).for_each(|wait| self.push(wait));
    }

    fn barrier(&mut self) {
        if self.target.supports(Feature::SplitBarriers) {
            const WORKGROUP: i32 = -1;
            self.push(Inst::new(Opcode::SBarrierSignal, [], [Operand::Const(u64::from(WORKGROUP as u32))]));
            self.push(Inst::with_imm(Opcode::SBarrierWait, WORKGROUP as u16));
        } else {
            self.push(Inst::new(Opcode::SBarrier, [], []));
        }
    }

    fn address(&mut self, pair: Operand, symbol: Symbol, addend: i32) {
        let [low, high] = [0, 1].map(|half| pair.reg().map_or(pair, |pair| pair.dword(half).into()));
        self.push(Inst::new(Opcode::SGetpcB64, [pair], []));
        if self.target.generation() >= Generation::Gfx12 {
            // The program counter has 48 bits, and is read with zeros above them.
            self.push(Inst::new(Opcode::SSextI32I16, [high], [high]));
        }
        for (op, reg, half) in [(Opcode::SAddU32, low, Half::Low), (Opcode::SAddcU32, high, Half::High)] {
            self.push_noted(Inst::new(op, [reg], [reg, Operand::Literal(0)]), Note::PcRelative(half, symbol, addend));
        }
    }

    /// Sums visit the accumulator registers for one product. A kernel has as many of those as it has VGPRs.
    fn product(&mut self, mut inst: Inst) {
        let count = inst.op.info().defs[0].dwords(self.target.mask_dwords());
        let (result, addend, sums) = (inst.defs[0], inst.srcs[2], Reg::agprs(0, count));
        let dword = |operand: Operand, index| operand.reg().map_or(operand, |reg| reg.dword(index).into());
        for index in 0..count {
            self.push(Inst::new(Opcode::VAccvgprWriteB32, [sums.dword(index).into()], [dword(addend, index)]));
        }
        (inst.defs[0], inst.srcs[2]) = (sums.into(), sums.into());
        self.push(inst);
        for index in 0..count {
            self.push(Inst::new(Opcode::VAccvgprReadB32, [dword(result, index)], [sums.dword(index).into()]));
        }
    }

    /// A GWS operation must be followed at once by a full wait. Where a context switch makes it fail with a memory
    /// violation instead of replaying it, it is retried.
    fn gws(&mut self, inst: Inst, spare: Reg) {
        if self.target.supports(Feature::GwsAutoReplay) {
            self.push(inst);
            return self.wait_for_all();
        }
        let violation = HwReg { id: HwReg::TRAPSTS, offset: 8, bits: 1 }.imm();
        let on_violation = |mut inst: Inst| {
            inst.mods.imm = violation;
            inst
        };
        let (flag, zero) = (spare.dword(0).into(), Operand::Const(0));
        let retry = self.label();
        self.push_after(all_results(), on_violation(Inst::new(Opcode::SSetregImm32B32, [], [zero])));
        self.push(inst);
        self.wait_for_all();
        self.push(on_violation(Inst::new(Opcode::SGetregB32, [flag], [])));
        self.push(Inst::new(Opcode::SCmpLgU32, [], [flag, zero]));
        self.push_noted(Inst::new(Opcode::SCbranchScc1, [], []), Note::Branch(retry));
        self.body.needs.uses_spare = true;
    }

    /// Before gfx10, `vccz` follows only whole writes of `vcc` by arithmetic, and on the first two generations a
    /// scalar load in flight can corrupt it. Copying `vcc` to itself sets it right.
    fn refresh_vccz(&mut self) {
        if self.target.generation() >= Generation::Gfx10 {
            return;
        }
        let recent = self.body.slots.iter().rev().take(32).take_while(|slot| !slot.is_pseudo() && !slot.is_call());
        let writer = recent.into_iter().find(|slot| slot.scalar_writes() & VCC != 0);
        let is_fresh = writer.is_some_and(|slot| slot.scalar_writes() & VCC == VCC && !slot.is(Flag::Load));
        let copy = Inst::new(Opcode::SMovB64, [Reg::VCC.into()], [Reg::VCC.into()]);
        if self.target.supports(Feature::VcczBug) {
            self.push_after(Wait::NONE.with(Counter::Scalar, 0), copy);
        } else if !is_fresh {
            self.push(copy);
        }
    }
}
