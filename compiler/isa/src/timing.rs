//! How long instructions take, as one wave sees it.
//!
//! The figures for arithmetic are those of LLVM's `SISchedule.td`. Memory has no fixed latency, so its figures are
//! typical ones: a miss of the first cache for vector memory, and a hit for scalar memory.

use crate::{Element, Feature, Flag, Format, Generation, Matrix, Opcode, OperandType, Target};

/// What executes an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Scalar,
    Vector,
    Transcendental,
    Matrix,
    Lds,
    ScalarMemory,
    VectorMemory,
}

/// In slots, which are the turns in which a wave can issue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub unit: Unit,
    /// Until the unit takes the wave's next instruction.
    pub busy: u16,
    /// Until the result can be read.
    pub latency: u16,
}

impl Target {
    /// Before RDNA, a SIMD of 16 lanes takes four cycles for a wave, which hides the latency of plain arithmetic.
    pub fn cycles_per_slot(self) -> u32 {
        if self.generation() >= Generation::Gfx10 { 1 } else { 4 }
    }

    #[inline]
    pub fn timing(self, op: Opcode) -> Timing {
        use Opcode::*;
        let (info, is_rdna) = (op.info(), self.generation() >= Generation::Gfx10);
        let has_doubles = || info.defs[0] == OperandType::F64 || info.srcs[0] == OperandType::F64;
        let (unit, busy, [on_gcn, on_rdna]) = match info.format {
            format if format.is_salu() => (Unit::Scalar, 1, [1, 2]),
            Format::Smem => (Unit::ScalarMemory, 1, [12, 40]),
            Format::Ds => (Unit::Lds, 1, [12, 32]),
            format if format.is_vmem() => (Unit::VectorMemory, 1, [100, 320]),
            _ if let Some(shape) = info.matrix => {
                let passes = self.matrix_passes(shape).into();
                (Unit::Matrix, passes, [passes + 3, passes + 5])
            }
            _ if has_doubles() && self.supports(Feature::Agprs) && !info.is(Flag::Trans) => (Unit::Vector, 1, [1, 1]),
            _ if has_doubles() => (Unit::Vector, 16, [16, 38]),
            _ if info.is(Flag::Trans) => (Unit::Transcendental, 4, [4, 10]),
            _ if matches!(op, VMulLoU32 | VMulHiU32 | VMulHiI32 | VMadU64U32 | VMadI64I32) => (Unit::Vector, 4, [4, 8]),
            _ if matches!(op, VCvtF32I32 | VCvtF32U32 | VCvtI32F32 | VCvtU32F32 | VCvtF16F32 | VCvtF32F16) => {
                (Unit::Vector, 1, [4, 5])
            }
            _ if info.defs[0] == OperandType::B64 => (Unit::Vector, 2, [2, 6]),
            _ => (Unit::Vector, 1, [1, 5]),
        };
        Timing { unit, busy, latency: if is_rdna { on_rdna } else { on_gcn } }
    }

    /// The slots for which a product holds the matrix unit. For CDNA's doubles, it is the most that they take.
    pub fn matrix_passes(self, shape: Matrix) -> u8 {
        let is_narrow = !matches!(shape.factors[0], Element::F32 | Element::F64);
        match shape.sum {
            _ if self.generation() == Generation::Gfx11 => 32,
            _ if self.generation() >= Generation::Gfx12 => 16,
            Element::F64 if shape.size == 4 => 6,
            Element::F64 => 16,
            _ if self.supports(Feature::Cdna3Insts) && shape.blocks == 1 && is_narrow => shape.size / 4,
            _ => shape.size / 2,
        }
    }
}
