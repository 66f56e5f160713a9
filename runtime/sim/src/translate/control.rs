//! Branches, barriers, waits and hardware registers.

use std::sync::LazyLock;
use std::time::Instant;

use wavejit_isa::Opcode::*;
use wavejit_isa::{Counter, Generation, HwReg, Inst, Operand, Wait};

use super::{Event, Mode, Result, Translator};
use crate::engine::lanes::{Imm, scalar};
use crate::engine::{Flow, Handler, Op, Slot};
use crate::fault::Problem;
use crate::memory::{PRIVATE_APERTURE, SHARED_APERTURE};

/// `s_trap`'s number for a breakpoint, which does nothing without a debugger.
const DEBUG_TRAP: u16 = 3;
const MESSAGE_REAL_TIME: u16 = 131;
const SHADER_CYCLES: u8 = 29;
const SHADER_CYCLES_HI: u8 = 30;
/// The barrier of the whole workgroup, on gfx12.
const WORKGROUP_BARRIER: i16 = -1;

/// The shader clock runs at 1 GHz here, and the real-time one at its true 100 MHz.
fn nanoseconds() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as u64
}

fn stop_if(condition: bool) -> Flow {
    if condition { Flow::Stop } else { Flow::Next }
}

fn field_mask(field: HwReg) -> u32 {
    u32::MAX >> (32 - field.bits) << field.offset
}

impl Translator<'_> {
    pub(super) fn control(&mut self, inst: &Inst) -> Result<()> {
        let (imm, following) = (inst.mods.imm, self.following());
        let destination = following.wrapping_add_signed(4 * i64::from(imm as i16));
        let result = self.scalar_destination(inst.defs[0])?;
        if let Some(wait) = Wait::from_inst(self.target, inst) {
            self.wait(wait);
            return Ok(());
        }
        match inst.op {
            SNop
            | SDelayAlu
            | SClause
            | SWaitcntDepctr
            | SWaitSamplecnt
            | SWaitBvhcnt
            | SSetprio
            | SSendmsg
            | SWakeup
            | SIcacheInv
            | STtracedata
            | SIncperflevel
            | SDecperflevel
            | SSetInstPrefetchDistance => {}
            STrap if imm == DEBUG_TRAP => {}
            STrap => return Err(Problem::Trap(imm)),
            SSethalt if imm == 0 => {}
            SSethalt | SSendmsghalt => return Err(Problem::Halt),
            SCodeEnd => return Err(Problem::NoCode),
            SEndpgm => self.end(Event::End, following),
            SSleep | SSleepVar => self.end(Event::Sleep, following),

            SBranch => self.next = Some(destination),
            SCbranchScc0 | SCbranchScc1 => self.branch([Slot::SCC; 2], inst.op == SCbranchScc0, destination),
            SCbranchVccz | SCbranchVccnz => {
                self.branch(self.mask_words(Slot::VCC), inst.op == SCbranchVccz, destination)
            }
            SCbranchExecz | SCbranchExecnz => {
                self.branch(self.mask_words(Slot::EXEC), inst.op == SCbranchExecz, destination);
            }
            SGetpcB64 => self.set_pair(result, following),
            SCallB64 => {
                self.set_pair(result, following);
                self.next = Some(destination);
            }
            SSetpcB64 | SSwappcB64 => {
                let source = self.scalar_source(inst.srcs[0])?;
                let address = self.derived(scalar(|address: u64| address), [source; 2])?;
                self.set_pair(result, following);
                self.end(Event::JumpIndirect(address), following);
            }

            SBarrier => self.end(Event::Barrier { arrives: true, waits: true }, following),
            SBarrierSignal | SBarrierSignalIsfirst | SBarrierWait => {
                let waits = inst.op == SBarrierWait;
                let barrier = if waits { Some(imm.into()) } else { inst.srcs[0].constant() };
                if barrier.map(|id| id as i16) != Some(WORKGROUP_BARRIER) || inst.op == SBarrierSignalIsfirst {
                    return Err(Problem::Unsupported("a barrier other than the workgroup's plain one"));
                }
                self.end(Event::Barrier { arrives: !waits, waits }, following);
            }

            SMemtime => self.emit(scalar(|_: Imm| nanoseconds()), Op { result, ..Op::default() }),
            SSendmsgRtnB32 | SSendmsgRtnB64 if imm != MESSAGE_REAL_TIME => {
                let op = if inst.op == SSendmsgRtnB32 { SMovB32 } else { SMovB64 };
                self.scalar(&Inst::new(op, [inst.defs[0]], [Operand::Const(0)]))?;
            }
            SSendmsgRtnB32 => self.emit(scalar(|_: Imm| (nanoseconds() / 10) as u32), Op { result, ..Op::default() }),
            SMemrealtime | SSendmsgRtnB64 => {
                self.emit(scalar(|_: Imm| nanoseconds() / 10), Op { result, ..Op::default() })
            }
            SGetregB32 => self.get_register(HwReg::from_imm(imm), result)?,
            SSetregB32 | SSetregImm32B32 => self.set_register(HwReg::from_imm(imm), inst.srcs[0])?,
            SRoundMode | SDenormMode => {
                let offset = if inst.op == SRoundMode { 0 } else { 4 };
                self.set_register(HwReg { id: HwReg::MODE, offset, bits: 4 }, Operand::Const(imm.into()))?;
            }

            SSetGprIdxOn | SSetGprIdxIdx | SSetGprIdxMode | SSetGprIdxOff => {
                if matches!(inst.op, SSetGprIdxOn | SSetGprIdxIdx) {
                    self.set_field(Slot::M0, 0xff, inst.srcs[0])?;
                }
                if matches!(inst.op, SSetGprIdxOn | SSetGprIdxMode) {
                    self.set_field(Slot::M0, 0xf000, Operand::Const(imm.into()))?;
                }
                if matches!(inst.op, SSetGprIdxOn | SSetGprIdxOff)
                    || inst.op == SSetGprIdxMode && self.mode.0 > Mode::VISIBLE
                {
                    self.set_mode(15 << Mode::INDEXING_SHIFT, Operand::Const(imm.into()))?;
                }
            }
            _ => return self.scalar(inst),
        }
        Ok(())
    }

    fn branch(&mut self, scalars: [Slot; 2], on_zero: bool, destination: u64) {
        let handler = match on_zero {
            true => Handler::portable(|_, wave, op, _| {
                stop_if(wave.regs.get(op.scalars[0]) | wave.regs.get(op.scalars[1]) == 0)
            }),
            false => Handler::portable(|_, wave, op, _| {
                stop_if(wave.regs.get(op.scalars[0]) | wave.regs.get(op.scalars[1]) != 0)
            }),
        };
        self.emit_exit(handler, Op { scalars, ..Op::default() }, Event::Jump, destination);
    }

    /// Loads take effect at once, so a wait only counts round trips.
    fn wait(&mut self, wait: Wait) {
        let vector_left = wait.get(Counter::Load).filter(|_| self.vector_loads);
        let all_scalar = wait.get(self.target.counter(Counter::Scalar)) == Some(0) && self.scalar_loads;
        if vector_left.is_some() || all_scalar {
            let handler = Handler::portable(|_, wave, op, _| {
                wave.latency.wait(op.imm as u32, op.imm >> 32 != 0);
                Flow::Next
            });
            let imm = u64::from(vector_left.map_or(u32::MAX, u32::from)) | u64::from(all_scalar) << 32;
            self.emit(handler, Op { imm, ..Op::default() });
        }
        self.vector_loads &= vector_left != Some(0);
        self.scalar_loads &= !all_scalar;
    }

    fn flat_scratch_word(&self, id: u8) -> Option<Slot> {
        let word = [HwReg::FLAT_SCR_LO, HwReg::FLAT_SCR_HI].iter().position(|&known| known == id)?;
        (self.target.generation() >= Generation::Gfx10).then_some(Slot::FLAT_SCRATCH.plus(word))
    }

    /// Registers that describe the hardware, or exceptions, read as zero.
    fn get_register(&mut self, field: HwReg, result: Slot) -> Result<()> {
        let whole = match field.id {
            HwReg::MODE => self.scalar_constant((self.mode.0 & Mode::VISIBLE).into())?,
            HwReg::SH_MEM_BASES => self.scalar_constant(SHARED_APERTURE >> 48 << 16 | PRIVATE_APERTURE >> 48)?,
            SHADER_CYCLES | SHADER_CYCLES_HI => {
                let clock = self.derived(scalar(|_: Imm| nanoseconds()), [Slot::ZERO; 2])?;
                clock.plus((field.id - SHADER_CYCLES).into())
            }
            id => self.flat_scratch_word(id).unwrap_or(Slot::ZERO),
        };
        let handler = scalar(|whole: u32, Imm(mask)| (whole & mask) >> mask.trailing_zeros());
        self.emit(handler, Op { result, scalars: [whole; 2], imm: field_mask(field).into(), ..Op::default() });
        Ok(())
    }

    fn set_register(&mut self, field: HwReg, value: Operand) -> Result<()> {
        match self.flat_scratch_word(field.id) {
            Some(slot) => self.set_field(slot, field_mask(field), value),
            None if field.id == HwReg::MODE => self.set_mode(field_mask(field) & Mode::VISIBLE, value),
            None => Ok(()),
        }
    }

    fn set_field(&mut self, result: Slot, mask: u32, value: Operand) -> Result<()> {
        let scalars = [result, self.scalar_source(value)?];
        self.emit(
            scalar(|old: u32, value: u32, Imm(mask)| with_field(old, mask, value)),
            Op { result, scalars, imm: mask.into(), ..Op::default() },
        );
        Ok(())
    }

    fn set_mode(&mut self, mask: u32, value: Operand) -> Result<()> {
        let handler = Handler::portable(|_, wave, op, _| {
            wave.mode = with_field(wave.mode, op.imm as u32, wave.regs.get(op.scalars[0]));
            Flow::Next
        });
        let scalars = [self.scalar_source(value)?; 2];
        self.emit(handler, Op { scalars, imm: mask.into(), ..Op::default() });
        match value.constant() {
            Some(value) => self.mode = Mode(with_field(self.mode.0, mask, value as u32)),
            None => self.end(Event::Jump, self.following()),
        }
        Ok(())
    }
}

fn with_field(old: u32, mask: u32, value: u32) -> u32 {
    old & !mask | value.wrapping_shl(mask.trailing_zeros()) & mask
}
