//! Registers, constants and the types that instructions give them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegFile {
    Scalar,
    Vector,
    /// The accumulator registers of CDNA.
    Acc,
}

/// `count` consecutive 32-bit registers.
///
/// Scalar registers are numbered 0 to 127 as on gfx10, whatever the target: `vcc`, `m0` and `exec` are among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reg {
    pub file: RegFile,
    pub index: u16,
    pub count: u8,
}

impl Reg {
    pub const VCC: Reg = Reg::sgprs(106, 2);
    pub const VCC_LO: Reg = Reg::sgpr(106);
    pub const VCC_HI: Reg = Reg::sgpr(107);
    pub const M0: Reg = Reg::sgpr(124);
    /// Reads as zero and ignores writes, at any width.
    pub const NULL: Reg = Reg::sgpr(125);
    pub const EXEC: Reg = Reg::sgprs(126, 2);
    pub const EXEC_LO: Reg = Reg::sgpr(126);
    pub const EXEC_HI: Reg = Reg::sgpr(127);

    #[inline]
    pub const fn sgpr(index: u16) -> Reg {
        Reg::sgprs(index, 1)
    }

    #[inline]
    pub const fn sgprs(index: u16, count: u8) -> Reg {
        Reg { file: RegFile::Scalar, index, count }
    }

    #[inline]
    pub const fn vgpr(index: u16) -> Reg {
        Reg::vgprs(index, 1)
    }

    #[inline]
    pub const fn vgprs(index: u16, count: u8) -> Reg {
        Reg { file: RegFile::Vector, index, count }
    }

    pub const fn agprs(index: u16, count: u8) -> Reg {
        Reg { file: RegFile::Acc, index, count }
    }

    /// A trap temporary, as gfx9 and later number them.
    pub const fn ttmp(number: u16) -> Reg {
        Reg::sgpr(108 + number)
    }

    /// The `n`th register of the tuple.
    #[inline]
    pub const fn dword(self, n: u8) -> Reg {
        Reg { file: self.file, index: self.index + n as u16, count: 1 }
    }

    #[inline]
    pub const fn indices(self) -> Range<usize> {
        self.index as usize..self.index as usize + self.count as usize
    }

    #[inline]
    pub const fn is_scalar(self) -> bool {
        matches!(self.file, RegFile::Scalar)
    }

    #[inline]
    pub const fn is_null(self) -> bool {
        self.is_scalar() && self.index == Reg::NULL.index
    }

    #[inline]
    pub fn overlaps(self, other: Reg) -> bool {
        self.file == other.file
            && self.indices().start < other.indices().end
            && other.indices().start < self.indices().end
    }
}

/// A value that can be read as a source but is in no register file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    /// The apertures are 64-bit values: only their high halves tell anything.
    SharedBase = 235,
    SharedLimit = 236,
    PrivateBase = 237,
    PrivateLimit = 238,
    Vccz = 251,
    Execz = 252,
    Scc = 253,
}

impl Special {
    pub const fn is_aperture(self) -> bool {
        (self as u8) < Special::Vccz as u8
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Operand {
    /// An unused slot, or an address that assembly writes as `off`.
    #[default]
    None,
    Reg(Reg),
    /// The bits that the instruction reads. Those above the operand's width are ignored; the decoder clears them.
    /// The encoder makes an inline constant of it if it can, and a literal otherwise.
    Const(u64),
    /// A constant that takes a literal dword even if it could be inline, so that it can be patched later.
    Literal(u64),
    Special(Special),
}

impl Operand {
    #[inline]
    pub const fn is_none(self) -> bool {
        matches!(self, Operand::None)
    }

    #[inline]
    pub const fn is_some(self) -> bool {
        !self.is_none()
    }

    #[inline]
    pub const fn reg(self) -> Option<Reg> {
        if let Operand::Reg(reg) = self { Some(reg) } else { None }
    }

    #[inline]
    pub const fn constant(self) -> Option<u64> {
        if let Operand::Const(bits) | Operand::Literal(bits) = self { Some(bits) } else { None }
    }

    #[inline]
    pub const fn is_vgpr(self) -> bool {
        matches!(self, Operand::Reg(Reg { file: RegFile::Vector, .. }))
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

/// How an instruction reads or writes an operand. It decides the width, and what constants mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OperandType {
    /// The instruction has no such operand.
    None,
    /// An integer of either sign, or plain bits.
    B16,
    F16,
    B32,
    F32,
    /// A literal is zero-extended.
    B64,
    /// A literal is sign-extended.
    I64,
    /// A literal is the high half.
    F64,
    B96,
    B128,
    B192,
    B256,
    B512,
    B1024,
    PkB16,
    PkF16,
    PkBf16,
    /// A pair of registers, or one 32-bit constant.
    PkF32,
    /// One bit for each lane, in one or two SGPRs.
    Mask,
    /// A share of a matrix: this many registers in wave32, and half as many in wave64.
    Tile2,
    Tile4,
    Tile8,
}

impl OperandType {
    const ALL: [Self; Self::Tile8 as usize + 1] = {
        use OperandType::*;
        [
            None, B16, F16, B32, F32, B64, I64, F64, B96, B128, B192, B256, B512, B1024, PkB16, PkF16, PkBf16, PkF32,
            Mask, Tile2, Tile4, Tile8,
        ]
    };

    /// Plain bits in this many registers.
    pub(crate) const fn of_dwords(count: u32) -> OperandType {
        use OperandType::*;
        match count {
            1 => B32,
            2 => B64,
            3 => B96,
            4 => B128,
            6 => B192,
            8 => B256,
            16 => B512,
            _ => B1024,
        }
    }

    /// The registers that it takes, given [`Target::mask_dwords`](crate::Target::mask_dwords).
    #[inline]
    pub const fn dwords(self, mask_dwords: u8) -> u8 {
        // A table, since a `match` would be a jump that the processor cannot foresee.
        const DWORDS: [[u8; 2]; OperandType::ALL.len()] = {
            let (mut table, mut index) = ([[0; 2]; _], 0);
            while index < table.len() {
                let ty = OperandType::ALL[index];
                table[ty as usize] = [ty.count_dwords(1), ty.count_dwords(2)];
                index += 1;
            }
            table
        };
        DWORDS[self as usize][(mask_dwords == 2) as usize]
    }

    const fn count_dwords(self, mask_dwords: u8) -> u8 {
        use OperandType::*;
        match self {
            None => 0,
            B16 | F16 | B32 | F32 | PkB16 | PkF16 | PkBf16 => 1,
            B64 | I64 | F64 | PkF32 => 2,
            B96 => 3,
            B128 => 4,
            B192 => 6,
            B256 => 8,
            B512 => 16,
            B1024 => 32,
            Mask => mask_dwords,
            Tile2 => 2 / mask_dwords,
            Tile4 => 4 / mask_dwords,
            Tile8 => 8 / mask_dwords,
        }
    }

    #[inline]
    pub const fn is_16_bit(self) -> bool {
        matches!(self, OperandType::B16 | OperandType::F16)
    }

    #[inline]
    pub const fn is_packed(self) -> bool {
        use OperandType::*;
        matches!(self, PkB16 | PkF16 | PkBf16 | PkF32)
    }

    #[inline]
    pub const fn is_float(self) -> bool {
        use OperandType::*;
        matches!(self, F16 | F32 | F64 | PkF16 | PkBf16 | PkF32)
    }
}
