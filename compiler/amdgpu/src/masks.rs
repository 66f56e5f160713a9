//! The scalar instructions that work on lane masks, by wave size.

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::Target;

#[derive(Clone, Copy)]
pub struct MaskOps {
    pub mov: Opcode,
    pub and: Opcode,
    pub or: Opcode,
    pub xor: Opcode,
    /// `a & !b`
    pub and_not: Opcode,
    /// `a | !b`
    pub or_not: Opcode,
    pub select: Opcode,
    /// Gives the old `exec`, and keeps the lanes of its source.
    pub save_and_keep: Opcode,
    /// Gives the old `exec`, and drops the lanes of its source. Not every target has it.
    pub save_and_drop: Opcode,
    /// Gives the old `exec`, and adds the lanes of its source.
    pub save_and_add: Opcode,
}

impl MaskOps {
    pub fn of(target: Target) -> Self {
        let pick = |narrow, wide| if target.wave_size() == 32 { narrow } else { wide };
        Self {
            mov: pick(SMovB32, SMovB64),
            and: pick(SAndB32, SAndB64),
            or: pick(SOrB32, SOrB64),
            xor: pick(SXorB32, SXorB64),
            and_not: pick(SAndNot1B32, SAndNot1B64),
            or_not: pick(SOrNot1B32, SOrNot1B64),
            select: pick(SCselectB32, SCselectB64),
            save_and_keep: pick(SAndSaveexecB32, SAndSaveexecB64),
            save_and_drop: pick(SAndNot0SaveexecB32, SAndNot0SaveexecB64),
            save_and_add: pick(SOrSaveexecB32, SOrSaveexecB64),
        }
    }
}
