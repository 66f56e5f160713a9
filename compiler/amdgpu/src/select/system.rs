//! Intrinsics that act on the machine: barriers, traps, global wave sync and clocks.

use wavejit_ir::{BinOp, Intrinsic, Value};
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Feature, Generation, HwReg, Reg};

use super::{Pair, Selector};
use crate::abi::{DEBUG_TRAP, TRAP};
use crate::code::Note;
use crate::mir::{Bank, Operand, Word};

/// The hardware registers that count cycles, from gfx11 on.
const SHADER_CYCLES: u8 = 29;
const SHADER_CYCLES_HI: u8 = 30;

impl Selector<'_> {
    pub(super) fn system_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        let is_hsa = self.around.platform.is_hsa();
        match intrinsic {
            Barrier => self.pseudo(Note::Barrier),
            WaveBarrier => self.marker(&[]),
            Sleep => self.control(SSleep, self.ir.as_constant(self.arg(inst, 0))? as u16),
            Trap if is_hsa => {
                if let Some(&queue) = self.ir.args(inst).first() {
                    // The wave does not come back, so whatever these registers held is not missed.
                    let queue = self.pair(queue);
                    let queue = self.pair_in(Bank::Scalar, queue);
                    self.effect(SMovB64, &[Reg::sgprs(0, 2).into()], &[queue]);
                }
                self.control(STrap, TRAP);
            }
            Trap | EndPgm => self.control(SEndpgm, 0),
            DebugTrap if is_hsa => self.control(STrap, DEBUG_TRAP),
            // Only HSA has a handler to stop in.
            DebugTrap => {}
            GwsInit => self.gws(inst, DsGwsInit),
            GwsBarrier => self.gws(inst, DsGwsBarrier),
            GwsSemaV => self.gws(inst, DsGwsSemaV),
            GwsSemaP => self.gws(inst, DsGwsSemaP),
            GwsSemaBr => self.gws(inst, DsGwsSemaBr),
            GwsSemaReleaseAll => self.gws(inst, DsGwsSemaReleaseAll),
            StackSave => return Some([self.save_stack(); 2]),
            StackRestore => self.restore_stack(self.arg(inst, 0)),
            ReadCycleCounter => return Some(self.cycles()),
            _ => return None,
        }
        Some([Word::ZERO; 2])
    }

    fn control(&mut self, op: Opcode, imm: u16) {
        let inst = self.effect(op, &[], &[]);
        self.out[inst].code.mods.imm = imm;
    }

    /// Where `m0` bounds LDS, it holds all ones whenever nothing else needs it.
    pub(super) fn open_lds(&mut self) {
        if self.target.supports(Feature::LdsNeedsM0) && self.around.demands.of(self.around.id).mentions_lds {
            self.effect(SMovB32, &[Reg::M0.into()], &[Operand::constant(u32::MAX.into())]);
        }
    }

    /// The resource is the sum of the instruction's offset and a field of `m0`.
    fn gws(&mut self, inst: Value, op: Opcode) {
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
        match variable.map(|value| self.uniform_word(value)) {
            Some(word) => self.effect(SLshlB32, &[Reg::M0.into()], &[word.into(), Operand::constant(16)]),
            None => self.effect(SMovB32, &[Reg::M0.into()], &[Operand::constant(0)]),
        };
        let inst = self.effect(op, &[], &[data]);
        self.out[inst].code.mods.offset = (offset as u16).into();
        if self.target.supports(Feature::AlignedVgprs) {
            self.out.fix_source(inst, 0, 0);
        }
        self.reopen_lds();
    }

    /// Follows any other use of `m0`. A caller counts on it too.
    pub(super) fn reopen_lds(&mut self) {
        if self.target.supports(Feature::LdsNeedsM0) && self.around.demands.any_mention_lds() {
            self.effect(SMovB32, &[Reg::M0.into()], &[Operand::constant(u32::MAX.into())]);
        }
    }

    fn cycles(&mut self) -> Pair {
        if self.target.has(SMemtime) {
            let (def, words) = self.result(Bank::Scalar, 2);
            self.effect(SMemtime, &[def], &[]);
            return words;
        }
        if self.target.generation() == Generation::Gfx11 {
            return [self.hardware_register(SHADER_CYCLES, 20), Word::ZERO];
        }
        // If the high half moved on meanwhile, the low half has just passed zero.
        let [before, low, high] =
            [SHADER_CYCLES_HI, SHADER_CYCLES, SHADER_CYCLES_HI].map(|id| self.hardware_register(id, 32));
        self.scalar32(SCmpEqU32, [before, high]);
        [self.scalar32(SCselectB32, [low, Word::ZERO]), high]
    }

    fn hardware_register(&mut self, id: u8, bits: u8) -> Word {
        let (def, [word, _]) = self.result(Bank::Scalar, 1);
        let inst = self.effect(SGetregB32, &[def], &[]);
        self.out[inst].code.mods.imm = HwReg { id, offset: 0, bits }.imm();
        word
    }
}
