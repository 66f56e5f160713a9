//! Virtual registers, and the ways in which instructions name them.

use std::fmt;

use cranelift_entity::packed_option::ReservedValue;
use wavejit_isa::{self as isa, Reg, RegFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Scalar,
    Vector,
    /// The AGPRs of CDNA, which matrix and memory instructions can use, but no other arithmetic.
    Accumulator,
    /// The one bit of SCC. It is never allocated: no pass may put a clobber between a value's definition and its use.
    Scc,
}

impl Bank {
    pub const COUNT: usize = 4;

    pub fn registers(self, index: u16, count: u8) -> Reg {
        debug_assert!(self != Self::Scc, "no encoding names SCC");
        let file = match self {
            Self::Scalar | Self::Scc => RegFile::Scalar,
            Self::Vector => RegFile::Vector,
            Self::Accumulator => RegFile::Acc,
        };
        Reg { file, index, count }
    }
}

/// A virtual register.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Virt(u32);

impl Virt {
    pub fn new(bank: Bank, index: usize) -> Self {
        Self((index as u32) << 2 | bank as u32)
    }

    #[inline]
    pub fn bank(self) -> Bank {
        match self.0 & 3 {
            0 => Bank::Scalar,
            1 => Bank::Vector,
            2 => Bank::Accumulator,
            _ => Bank::Scc,
        }
    }

    /// Its place in a table of one bank's registers.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize >> 2
    }
}

impl ReservedValue for Virt {
    fn reserved_value() -> Self {
        Self(u32::MAX)
    }

    fn is_reserved_value(&self) -> bool {
        *self == Self::reserved_value()
    }
}

impl fmt::Debug for Virt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}{}", ["s", "v", "a", "scc"][self.bank() as usize], self.index())
    }
}

/// One dword of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Virt(Virt),
    Const(u32),
}

impl Word {
    pub const ZERO: Self = Self::Const(0);

    pub fn is_vector(self) -> bool {
        matches!(self, Self::Virt(virt) if virt.bank() == Bank::Vector)
    }

    pub fn virt(self) -> Option<Virt> {
        if let Self::Virt(virt) = self { Some(virt) } else { None }
    }

    pub fn constant(self) -> Option<u32> {
        if let Self::Const(bits) = self { Some(bits) } else { None }
    }
}

/// A result or a source of an instruction that is being built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand<'a> {
    One(Virt),
    Pair([Virt; 2]),
    Tuple(&'a [Virt]),
    /// A value that must be in this register, which the encoding does not show: `m0`, or an argument of a call.
    Implicit(Virt, u16),
    /// A value that may be in any register, which the encoding does not show.
    Unplaced(Virt),
    /// The value of SCC.
    Scc(Virt),
    Physical(isa::Operand),
}

impl Operand<'_> {
    pub const NONE: Self = Self::Physical(isa::Operand::None);

    pub fn constant(bits: u64) -> Self {
        Self::Physical(isa::Operand::Const(bits))
    }

    pub fn virts(&self) -> &[Virt] {
        match self {
            Self::One(virt) | Self::Implicit(virt, _) | Self::Unplaced(virt) | Self::Scc(virt) => {
                std::slice::from_ref(virt)
            }
            Self::Pair(pair) => pair,
            Self::Tuple(virts) => virts,
            Self::Physical(_) => &[],
        }
    }
}

impl From<Virt> for Operand<'_> {
    fn from(virt: Virt) -> Self {
        Self::One(virt)
    }
}

impl From<Word> for Operand<'_> {
    fn from(word: Word) -> Self {
        match word {
            Word::Virt(virt) => Self::One(virt),
            Word::Const(bits) => Self::constant(bits.into()),
        }
    }
}

impl From<Reg> for Operand<'_> {
    fn from(reg: Reg) -> Self {
        Self::Physical(reg.into())
    }
}

/// A lane mask. In wave32 both entries are the same register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask(pub [Virt; 2]);

impl From<Mask> for Operand<'_> {
    fn from(Mask([low, high]): Mask) -> Self {
        if low == high { Self::One(low) } else { Self::Pair([low, high]) }
    }
}

/// One virtual register among the operands of an instruction.
#[derive(Clone, Copy, Debug)]
pub struct RegOperand {
    pub virt: Virt,
    /// Its place in the encoding. The two results count first, then the sources.
    pub slot: u8,
    /// Its position in its tuple, and the tuple's length. The members of a tuple are adjacent.
    pub part: u8,
    pub width: u8,
    /// Whether `reg` was dictated from the start.
    pub is_fixed: bool,
    pub reg: u16,
    /// The position of the register's next use after this instruction.
    pub next_use: u32,
}

impl RegOperand {
    pub const FIRST_SOURCE: u8 = 2;
    /// The slot of an operand that the encoding does not show.
    pub const IMPLICIT: u8 = u8::MAX;

    pub fn is_source(&self, index: u8) -> bool {
        self.slot == Self::FIRST_SOURCE + index
    }
}
