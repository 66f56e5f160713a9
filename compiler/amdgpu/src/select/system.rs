//! Intrinsics that act on the machine: barriers, traps, global wave sync and clocks.

use wavejit_ir::{BinOp, Intrinsic, Value};
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Feature, HwReg, Reg};

use super::{Pair, Selector};
use crate::abi::{DEBUG_TRAP, TRAP};
use crate::mir::{Bank, Operand, Pseudo, RegOperand, Word};

/// The hardware registers that count cycles, from gfx11 on.
const SHADER_CYCLES: u8 = 29;
const SHADER_CYCLES_HI: u8 = 30;
/// Five bits from bit 25 of `ttmp8` (LLVM's `SITargetLowering::lowerWaveID`).
const WAVE_ID_FIELD: u64 = 5 << 16 | 25;

impl Selector<'_> {
    pub(super) fn system_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        let is_hsa = self.context.platform.is_hsa();
        match intrinsic {
            Barrier => _ = self.effect(Pseudo::Barrier, &[], &[]),
            WaveBarrier => self.pin(&[]),
            ScheduleBarrier => match self.immediate(self.arg(inst, 0)) as u16 {
                0 => self.pin(&[]),
                mask => {
                    self.effect(Pseudo::ScheduleBarrier(mask), &[], &[]);
                    self.out.has_schedule_barriers = true;
                }
            },
            ScheduleGroup => {
                let [mask, size] = self.args(inst).map(|arg| self.immediate(arg));
                let pin = self.effect(Pseudo::Pin, &[], &[]);
                self.out.schedule_groups.push(crate::mir::ScheduleGroup { pin, mask, size });
            }
            AsyncMark => _ = self.effect(Pseudo::Mark, &[], &[]),
            WaitAsyncMark => _ = self.effect(Pseudo::AwaitMarks(self.immediate(self.arg(inst, 0)) as u16), &[], &[]),
            WaveId if self.target.supports(Feature::ArchitectedSgprs) => {
                return Some(self.scalar_with(SBfeU32, &[Reg::ttmp(8).into(), Operand::constant(WAVE_ID_FIELD)]));
            }
            TrapWithQueue => {
                // The wave does not come back, so whatever these registers held is not missed.
                let queue = self.pair(self.arg(inst, 0));
                let queue = self.pair_in(Bank::Scalar, queue);
                self.effect(SMovB64, &[Reg::sgprs(0, 2).into()], &[queue]);
                self.control(STrap, TRAP);
            }
            Trap if is_hsa => {
                self.control(STrap, TRAP);
                if self.target.supports(Feature::Trap2NopBug) {
                    self.effect(Pseudo::Abort, &[], &[]);
                }
            }
            Trap | EndPgm => self.control(SEndpgm, 0),
            DebugTrap if is_hsa => self.control(STrap, DEBUG_TRAP),
            // Only HSA has a handler to stop in.
            DebugTrap => {}
            StackSave => return Some([self.save_stack(); 2]),
            StackRestore => self.restore_stack(self.arg(inst, 0)),
            ReadCycleCounter => return Some(self.cycles()),
            _ => return None,
        }
        Some([Word::ZERO; 2])
    }

    fn control(&mut self, op: Opcode, imm: u16) {
        let inst = self.effect(op, &[], &[]);
        self.out[inst].mods.imm = imm;
    }

    /// The resource is the sum of the instruction's offset and a field of `m0`.
    pub(super) fn gws(&mut self, inst: Value, op: Opcode) -> Pair {
        let (&resource, data) = self.ir.args(inst).split_last().expect("a GWS intrinsic names its resource");
        let (variable, offset) = match self.ir.as_constant(resource) {
            Some(offset) => (None, offset),
            None => {
                self.with_constant(resource, BinOp::Add).map_or((Some(resource), 0), |(x, offset)| (Some(x), offset))
            }
        };
        let data = data.first().map_or(Operand::NONE, |&value| {
            let word = self.word(value);
            self.in_vector(word).into()
        });
        let m0 = match variable.map(|value| self.uniform_word(value)) {
            Some(word) => self.in_m0(SLshlB32, &[word.into(), Operand::constant(16)]),
            None => self.in_m0(SMovB32, &[Operand::constant(0)]),
        };
        let inst = self.effect(op, &[], &[data, m0]);
        self.out[inst].mods.offset = (offset as u16).into();
        if self.target.supports(Feature::AlignedVgprs) {
            self.out.fix(inst, RegOperand::FIRST_SOURCE, 0);
        }
        [Word::ZERO; 2]
    }

    fn cycles(&mut self) -> Pair {
        if self.target.has(SMemtime) {
            let (def, words) = self.result(Bank::Scalar, 2);
            self.effect(SMemtime, &[def], &[]);
            return words;
        }
        if !self.target.supports(Feature::ShaderCyclesHi) {
            return [self.hardware_register(SHADER_CYCLES, 20), Word::ZERO];
        }
        // If the high half moved on meanwhile, the low half has just passed zero.
        let [before, low, high] =
            [SHADER_CYCLES_HI, SHADER_CYCLES, SHADER_CYCLES_HI].map(|id| self.hardware_register(id, 32));
        let (_, is_steady) = self.setting_scc(SCmpEqU32, &[before.into(), high.into()]);
        [self.reading_scc(SCselectB32, [low.into(), Operand::constant(0)], is_steady)[0], high]
    }

    fn hardware_register(&mut self, id: u8, bits: u8) -> Word {
        let (def, [word, _]) = self.result(Bank::Scalar, 1);
        let inst = self.effect(SGetregB32, &[def], &[]);
        self.out[inst].mods.imm = HwReg { id, offset: 0, bits }.imm();
        word
    }
}
