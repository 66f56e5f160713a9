//! The shapes of the matrix instructions, which compute `D = A * B + C` across a whole wave.

use crate::OperandType;

/// Each family spreads a matrix over lanes and registers in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixFamily {
    /// CDNA.
    Mfma,
    /// gfx11, where every 16 lanes hold their own copy of the factors, and each element of a sum has a dword.
    Wmma,
    /// gfx12, where nothing is repeated or padded.
    PackedWmma,
}

/// WMMA's integers are signed only where [`Modifiers::neg`](crate::Modifiers::neg) says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element {
    I4,
    I8,
    I32,
    F16,
    Bf16,
    F32,
    F64,
}

impl Element {
    pub const fn bits(self) -> u32 {
        [4, 8, 32, 16, 16, 32, 64][self as usize]
    }

    pub const fn is_integer(self) -> bool {
        matches!(self, Element::I4 | Element::I8 | Element::I32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    pub family: MatrixFamily,
    /// How many independent products one instruction computes.
    pub blocks: u8,
    /// The rows of `A` and the columns of `B`.
    pub size: u8,
    /// The columns of `A` and the rows of `B`.
    pub depth: u8,
    pub factor: Element,
    pub sum: Element,
}

impl Matrix {
    /// The types of a factor and of a sum.
    pub(super) const fn operand_types(self) -> (OperandType, OperandType) {
        let rows = self.blocks as u32 * self.size as u32;
        let (factor, sum) = (rows * self.depth as u32 * self.factor.bits(), rows * self.size as u32);
        match self.family {
            MatrixFamily::Mfma => (per_lane(factor / 64), per_lane(sum * self.sum.bits() / 64)),
            MatrixFamily::Wmma => (per_lane(factor / 16), per_wave(sum * 32)),
            MatrixFamily::PackedWmma => (per_wave(factor), per_wave(sum * self.sum.bits())),
        }
    }
}

const fn per_lane(bits: u32) -> OperandType {
    use OperandType::*;
    [B32, B64, B128, B256, B512][(bits / 32).ilog2() as usize]
}

const fn per_wave(bits: u32) -> OperandType {
    use OperandType::*;
    [B32, Tile2, Tile4, Tile8][(bits / 32 / 32).ilog2() as usize]
}
