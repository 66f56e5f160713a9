//! The vector instructions that a few of the host's compute.

use smallvec::{SmallVec, smallvec};
use wavejit_isa::Opcode::{self, *};

use self::Host::*;
use self::Place::*;

#[derive(Clone, Copy)]
pub(super) enum Place {
    A,
    B,
    C,
    /// The result, which shares its register with no source.
    D,
    Temporary,
}

/// An instruction of the host, with its destination first.
#[derive(Clone, Copy)]
pub(super) enum Host {
    Copy(Place, Place),
    Add(Place, Place, Place),
    Sub(Place, Place, Place),
    Mul(Place, Place, Place),
    And(Place, Place, Place),
    Or(Place, Place, Place),
    Xor(Place, Place, Place),
    /// A count of 32 leaves zero.
    ShiftLeft(Place, Place, u8),
    ShiftRight(Place, Place, u8),
    ShiftSigned(Place, Place, u8),
    AddFloat(Place, Place, Place),
    SubFloat(Place, Place, Place),
    MulFloat(Place, Place, Place),
    /// Adds the product to the destination.
    Fma(Place, Place, Place),
}

/// What an operation computes from its first `sources`. It must agree with the operation's handler.
#[derive(Clone)]
pub(crate) struct Formula {
    pub(super) sources: u8,
    pub(super) insts: SmallVec<[Host; 4]>,
}

impl Formula {
    /// That of an instruction without modifiers, given those of its sources that are constants.
    pub fn of(op: Opcode, constants: [Option<u32>; 3]) -> Option<Formula> {
        let [a, b, c] = constants.map(|constant| constant.map(|count| count as u8 % 32));
        let (sources, insts) = match op {
            VMovB32 | VAccvgprReadB32 | VAccvgprWriteB32 | VAccvgprMovB32 => (1, smallvec![Copy(D, A)]),
            VAddNcU32 | VAddNcI32 => (2, smallvec![Add(D, A, B)]),
            VSubNcU32 | VSubNcI32 => (2, smallvec![Sub(D, A, B)]),
            VMulLoU32 => (2, smallvec![Mul(D, A, B)]),
            VAdd3U32 => (3, smallvec![Add(D, A, B), Add(D, D, C)]),
            VXadU32 => (3, smallvec![Xor(D, A, B), Add(D, D, C)]),
            VAddLshlU32 => (2, smallvec![Add(D, A, B), ShiftLeft(D, D, c?)]),
            VLshlAddU32 => (3, smallvec![ShiftLeft(D, A, b?), Add(D, D, C)]),

            VAndB32 => (2, smallvec![And(D, A, B)]),
            VOrB32 => (2, smallvec![Or(D, A, B)]),
            VXorB32 => (2, smallvec![Xor(D, A, B)]),
            VOr3B32 => (3, smallvec![Or(D, A, B), Or(D, D, C)]),
            VXor3B32 => (3, smallvec![Xor(D, A, B), Xor(D, D, C)]),
            VAndOrB32 => (3, smallvec![And(D, A, B), Or(D, D, C)]),
            VBfiB32 => (3, smallvec![Xor(D, B, C), And(D, D, A), Xor(D, D, C)]),

            VLshlrevB32 => (2, smallvec![ShiftLeft(D, B, a?)]),
            VLshrrevB32 => (2, smallvec![ShiftRight(D, B, a?)]),
            VAshrrevI32 => (2, smallvec![ShiftSigned(D, B, a?)]),
            VLshlOrB32 => (3, smallvec![ShiftLeft(D, A, b?), Or(D, D, C)]),
            VAlignbitB32 => (2, smallvec![ShiftLeft(D, A, 32 - c?), ShiftRight(Temporary, B, c?), Or(D, D, Temporary)]),
            VBfeU32 => (1, smallvec![ShiftRight(D, A, b?), ShiftLeft(D, D, 32 - c?), ShiftRight(D, D, 32 - c?)]),

            VAddF32 => (2, smallvec![AddFloat(D, A, B)]),
            VSubF32 => (2, smallvec![SubFloat(D, A, B)]),
            VMulF32 => (2, smallvec![MulFloat(D, A, B)]),
            VFmaF32 | VFmacF32 | VFmamkF32 | VFmaakF32 => (3, smallvec![Copy(D, C), Fma(D, A, B)]),
            _ => return None,
        };
        Some(Formula { sources, insts })
    }
}
