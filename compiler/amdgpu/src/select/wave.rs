//! Intrinsics that look across the lanes of a wave.

use wavejit_ir::{Intrinsic, Value};
use wavejit_isa::Opcode::{self, *};

use super::boolean::{ALL_LANES, Inactive};
use super::{Pair, Selector};
use crate::mir::{Memories, Operand, Role, Word};

impl Selector<'_> {
    pub(super) fn wave_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Option<Pair> {
        use Intrinsic::*;
        let x = *self.ir.args(inst).first()?;
        let word = match intrinsic {
            Ballot => return Some(self.ballot(x)),
            MbcntLo => self.direct::<2>(inst, VMbcntLoU32B32),
            MbcntHi if self.target.wave_size() == 32 => self.word(self.arg(inst, 1)),
            MbcntHi => self.direct::<2>(inst, VMbcntHiU32B32),
            ReadFirstLane => self.uniform_word(x),
            ReadLane => match self.word(x) {
                word if word.is_vector() => {
                    let lane = self.lane(self.arg(inst, 1));
                    self.vector32(VReadlaneB32, [word, lane])
                }
                word => word,
            },
            // The instruction would write an inactive lane, where the register may hold another value.
            WriteLane => {
                let (value, lane, old) =
                    (self.uniform_word(x), self.lane(self.arg(inst, 1)), self.word(self.arg(inst, 2)));
                let shift = if self.target.wave_size() == 32 { SLshlB32 } else { SLshlB64 };
                let mask = self.scalar(shift, [[Word::Const(1), Word::ZERO], [lane; 2]]);
                self.blend(mask, value, old)
            }
            DsBpermute => self.permute(inst, DsBpermuteB32),
            DsPermute => self.permute(inst, DsPermuteB32),
            DsSwizzle => {
                let pattern = self.ir.as_constant(self.arg(inst, 1))?;
                let word = self.word(x);
                let data = self.in_vector(word);
                self.through_lds_unit(DsSwizzleB32, &[data.into()], pattern as u16)
            }
            _ => return None,
        };
        Some([word; 2])
    }

    pub(super) fn uniform_word(&mut self, value: Value) -> Word {
        let word = self.word(value);
        self.uniform(word)
    }

    fn lane(&mut self, value: Value) -> Word {
        match self.uniform_word(value) {
            Word::Const(lane) => Word::Const(lane % self.target.wave_size()),
            lane => lane,
        }
    }

    fn ballot(&mut self, cond: Value) -> Pair {
        let [low, high] = match self.pair(cond) {
            mask if self.inactive(cond) == Inactive::Clear => mask,
            ALL_LANES => self.scalar_with(self.masks.mov, &[self.exec()]),
            mask => {
                let [mask] = self.scalar_operands(self.masks.and, [mask]);
                self.scalar_with(self.masks.and, &[mask, self.exec()])
            }
        };
        [low, if self.target.wave_size() == 64 { high } else { Word::ZERO }]
    }

    fn permute(&mut self, inst: Value, op: Opcode) -> Word {
        let srcs = self.args::<2>(inst).map(|arg| {
            let word = self.word(arg);
            Operand::from(self.in_vector(word))
        });
        self.through_lds_unit(op, &srcs, 0)
    }

    fn through_lds_unit(&mut self, op: Opcode, srcs: &[Operand], offset: u16) -> Word {
        let (def, [word, _]) = self.result(crate::mir::Bank::Vector, 1);
        let inst = self.push(op, &[def], srcs);
        self.out[inst].role = Role::Load(Memories::NONE);
        self.out[inst].code.mods.offset = offset.into();
        word
    }
}
