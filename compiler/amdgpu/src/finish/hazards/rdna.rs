//! Errata of gfx10, and two of its successors, in which one instruction arms a hazard and another sets it off.
//!
//! The manuals leave them out. Each rule names the function of LLVM's `GCNHazardRecognizer.cpp` that has it.

use wavejit_isa::{Access, AtomicOp, Counter, Dependency, Feature, Flag, Format, Opcode, Target, Wait};

use crate::code::{Code, EXEC, Setting, Slot};
use crate::finish::flow::{Flow, State, join_bits};
use crate::reg_set::RegSet;

#[derive(Default)]
pub(super) struct Armed {
    /// SGPRs that a vector memory or LDS instruction may still be reading.
    vector_access_reads: u128,
    /// SGPRs that a scalar load may still be reading.
    scalar_load_reads: u128,
    /// Something other than vector arithmetic has read `exec`.
    exec_read: bool,
    /// The last vector arithmetic was a `v_cmpx`.
    exec_compared: bool,
    /// The kind of the last vector access, as [`LDS`] and [`MEMORY`].
    last_access: u8,
    /// The same, if a branch has followed it.
    access_before_branch: u8,
    /// Bit `n` is set if a float atomic needs `n + 1` more wait states before the denormal mode changes.
    float_atomics: u8,
    /// The result of the last vector arithmetic, if that was a matrix product.
    product: RegSet,
}

const LDS: u8 = 1;
const MEMORY: u8 = 2;

const WORST: Armed = Armed {
    vector_access_reads: u128::MAX,
    scalar_load_reads: u128::MAX,
    exec_read: true,
    exec_compared: true,
    last_access: LDS | MEMORY,
    access_before_branch: LDS | MEMORY,
    float_atomics: 0b10,
    product: RegSet::repeating(u64::MAX),
};

impl State for Armed {
    fn join(&mut self, other: &Self) -> bool {
        join_bits(&mut self.vector_access_reads, other.vector_access_reads)
            | join_bits(&mut self.scalar_load_reads, other.scalar_load_reads)
            | join_bits(&mut self.exec_read, other.exec_read)
            | join_bits(&mut self.exec_compared, other.exec_compared)
            | join_bits(&mut self.last_access, other.last_access)
            | join_bits(&mut self.access_before_branch, other.access_before_branch)
            | join_bits(&mut self.float_atomics, other.float_atomics)
            | join_bits(&mut self.product, other.product)
    }
}

type Rule = fn(&mut Armed, Target, &mut Slot);

pub(super) fn fix(code: &mut Code, flow: &mut Flow<Armed>) {
    let Setting { target, is_kernel, .. } = code.setting;
    let contains = |wanted: fn(&Slot) -> bool| code.slots.iter().any(wanted);
    let rules: [(bool, Rule); 7] = [
        (
            target.supports(Feature::WmmaFactorHazard) && contains(|slot| slot.inst.op.info().matrix.is_some()),
            Armed::matrix,
        ),
        (target.supports(Feature::VcmpxPermlaneHazard) && contains(|slot| slot.is(Flag::Permlane)), Armed::permlane),
        (target.supports(Feature::LdsBranchVmemWarHazard), Armed::access_across_branch),
        (target.supports(Feature::VmemToScalarWriteHazard), Armed::scalar_write),
        (target.supports(Feature::SmemToVectorWriteHazard), Armed::vector_write),
        (target.supports(Feature::VcmpxExecWarHazard), Armed::exec_write),
        (
            target.supports(Feature::FpAtomicToDenormModeHazard)
                && contains(|slot| slot.inst.op == Opcode::SDenormMode),
            Armed::denormal_mode,
        ),
    ];
    if !rules.iter().any(|&(applies, _)| applies) {
        return;
    }
    let enter = |armed: &mut Armed| *armed = if is_kernel { Armed::default() } else { WORST };
    flow.run(code, enter, |armed, slot| {
        rules.iter().filter(|(applies, _)| *applies).for_each(|(_, rule)| rule(armed, target, slot));
        if slot.is_call() {
            *armed = WORST;
        }
    });
}

/// All that is waited for up to and including this instruction.
fn waited(target: Target, slot: &Slot) -> Wait {
    slot.prelude.wait.join(Wait::from_inst(target, &slot.inst).unwrap_or_default())
}

impl Armed {
    /// A `v_permlane` straight after `v_cmpx` sees the old lanes (`fixVcmpxPermlaneHazards`).
    fn permlane(&mut self, _: Target, slot: &mut Slot) {
        if slot.format().is_valu() && slot.inst.op != Opcode::VNop {
            slot.prelude.vector_filler |= self.exec_compared && slot.is(Flag::Permlane);
            self.exec_compared = slot.scalar_writes() & EXEC != 0;
        }
    }

    /// A matrix product cannot be a factor of the very next one (`fixWMMAHazards`).
    fn matrix(&mut self, _: Target, slot: &mut Slot) {
        if slot.format().is_valu() {
            let product = slot.inst.defs[0].reg().filter(|_| slot.inst.op.info().matrix.is_some());
            let mut factors = slot.inst.src_regs().take(2);
            slot.prelude.vector_filler |=
                product.is_some() && factors.any(|reg| !(self.product & RegSet::of(reg)).is_empty());
            self.product = product.map_or(RegSet::EMPTY, RegSet::of);
        }
    }

    /// An LDS access and a vector memory access with a branch between them may pass each other
    /// (`fixLdsBranchVmemWARHazard`).
    fn access_across_branch(&mut self, target: Target, slot: &mut Slot) {
        let (kind, other) = match slot.format() {
            Format::Ds => (LDS, MEMORY),
            Format::Flat => (LDS | MEMORY, LDS | MEMORY),
            format if format.is_vmem() => (MEMORY, LDS),
            _ => (0, 0),
        };
        if self.access_before_branch & other != 0 {
            slot.prelude.wait = slot.prelude.wait.with(Counter::Store, 0);
        }
        if kind != 0 || waited(target, slot).get(Counter::Store) == Some(0) {
            (self.last_access, self.access_before_branch) = (kind, 0);
        } else if slot.is(Flag::Branch) {
            self.access_before_branch = self.last_access;
        }
    }

    /// A scalar instruction can overwrite an SGPR before a vector access has read it (`fixVMEMtoScalarWriteHazards`).
    fn scalar_write(&mut self, target: Target, slot: &mut Slot) {
        let waited = waited(target, slot);
        let is_idle =
            [Counter::Load, Counter::Lds, Counter::Export].iter().all(|&counter| waited.get(counter) == Some(0));
        if slot.format().is_valu() || is_idle {
            self.vector_access_reads = 0;
        }
        if slot.scalar_writes() & self.vector_access_reads != 0 {
            slot.prelude.drain(Dependency::VmemSourceReads);
            self.vector_access_reads = 0;
        }
        if slot.is_vector_access() {
            // Cache invalidations count as reading `exec`, as they do for LLVM.
            self.vector_access_reads |= slot.scalar_reads() | EXEC;
        }
    }

    /// A vector instruction can overwrite an SGPR before a scalar load has read it (`fixSMEMtoVectorWriteHazards`).
    fn vector_write(&mut self, target: Target, slot: &mut Slot) {
        let format = slot.format();
        let is_scalar_work = format.is_salu() && format != Format::Sopp && !slot.is(Flag::Wait);
        if is_scalar_work || waited(target, slot).get(Counter::Lds) == Some(0) {
            self.scalar_load_reads = 0;
        }
        if format == Format::Smem {
            self.scalar_load_reads |= slot.scalar_reads();
        } else if format.is_valu() && slot.scalar_writes() & self.scalar_load_reads != 0 {
            slot.prelude.scalar_filler = true;
            self.scalar_load_reads = 0;
        }
    }

    /// A vector instruction can overwrite `exec` before another unit has read it (`fixVcmpxExecWARHazard`).
    fn exec_write(&mut self, _: Target, slot: &mut Slot) {
        if !slot.format().is_valu() {
            self.exec_read |= slot.scalar_reads() & EXEC != 0;
        } else if slot.scalar_writes() != 0 {
            if self.exec_read && slot.scalar_writes() & EXEC != 0 {
                slot.prelude.drain(Dependency::SaluSgprWrites);
            }
            self.exec_read = false;
        }
    }

    /// A float atomic reads the denormal mode up to three wait states late (`checkFPAtomicToDenormModeHazard`).
    fn denormal_mode(&mut self, _: Target, slot: &mut Slot) {
        if slot.inst.op == Opcode::SDenormMode {
            let missing = (u8::BITS - self.float_atomics.leading_zeros()) as u8;
            slot.prelude.wait_states = slot.prelude.wait_states.max(missing);
        }
        self.float_atomics >>= 1 + slot.prelude.wait_states;
        let is_float = matches!(
            slot.inst.op.info().access,
            Some(Access::Atomic(AtomicOp::FAdd | AtomicOp::FMin | AtomicOp::FMax, _))
        );
        if is_float && slot.format().is_vmem() {
            self.float_atomics |= 0b100;
        }
    }
}
