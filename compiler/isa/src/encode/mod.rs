//! Turns instructions into machine code, refusing whatever the target cannot express.

mod common;
mod dual;
mod matrix;
mod memory;
mod operands;
mod scalar;
mod vector;

pub(crate) use common::is_common;
pub use dual::encode_dual;
pub(crate) use matrix::scales_and_product;
use operands::Operands;
pub(crate) use vector::{fits_short, swaps_rows};

use crate::table::Code;
use crate::{Format, Inst, Modifiers, Opcode, Target};

/// The machine code of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoded {
    words: [u32; 4],
    len: u8,
}

impl Encoded {
    #[inline]
    fn new(bits: u128, len: u8) -> Encoded {
        Encoded { words: [bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, (bits >> 96) as u32], len }
    }

    /// Appends a dword to an encoding of one or two.
    #[inline]
    fn then(mut self, dword: Option<u32>) -> Encoded {
        match (dword, self.len) {
            (None, _) => {}
            (Some(dword), 1) => (self.words[1], self.len) = (dword, 2),
            (Some(dword), _) => (self.words[2], self.len) = (dword, 3),
        }
        self
    }

    /// A literal, if there is one, is the last.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words[..self.len.into()]
    }

    #[inline]
    pub fn append_to(&self, code: &mut Vec<u32>) {
        // A copy of known length is a few moves, and no call.
        code.extend_from_slice(&self.words);
        code.truncate(code.len() - self.words.len() + usize::from(self.len));
    }

    /// In bytes.
    #[inline]
    pub fn size(&self) -> usize {
        4 * usize::from(self.len)
    }

    pub fn bytes(&self) -> impl Iterator<Item = u8> + '_ {
        self.words().iter().flat_map(|word| word.to_le_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` cannot be encoded for {}: {problem}", target.mnemonic(*op), target.name())]
pub struct EncodeError {
    pub target: Target,
    pub op: Opcode,
    pub problem: Problem,
}

/// Why an instruction has no encoding. Slots count from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    #[error("the processor lacks it")]
    Missing,
    #[error("destination {0} is of the wrong kind, width or alignment")]
    Def(u8),
    #[error("source {0} is of the wrong kind, width or alignment")]
    Source(u8),
    #[error("source {0} must be the destination register")]
    Tied(u8),
    #[error("source {0} is a constant that it cannot hold")]
    Constant(u8),
    #[error("it reads too many scalar values")]
    ConstantBus,
    #[error("it does not take these modifiers")]
    Modifiers,
    #[error("it has no such form")]
    Form,
    #[error("its offset is out of range")]
    Offset,
    #[error("it does not take this combination of addresses")]
    Addressing,
    #[error("it does not take this cache policy")]
    CachePolicy,
    #[error("it cannot be issued in this half of a pair")]
    Unpairable,
    #[error("the two halves of the pair use the same register bank")]
    BankConflict,
}

/// Encodes `inst` in the shortest form that its modifiers allow.
#[inline]
pub fn encode(target: Target, inst: &Inst) -> Result<Encoded, EncodeError> {
    let error = |problem| EncodeError { target, op: inst.op, problem };
    let code = target.code(inst.op).ok_or_else(|| error(Problem::Missing))?;
    let Some(encoded) = common::encode(target, inst, code) else { return general(target, inst, code).map_err(error) };
    debug_assert_eq!(general(target, inst, code), Ok(encoded), "{inst:?}");
    Ok(encoded)
}

#[inline(never)]
fn general(target: Target, inst: &Inst, code: Code) -> Result<Encoded, Problem> {
    let operands = Operands::new(target, inst)?;
    match code.format {
        Format::Vop3p if operands.info.matrix.is_some() => matrix::encode(operands, code),
        Format::Vop3p if inst.op == Opcode::VMfmaLdScaleB32 => matrix::encode_scales(operands, code),
        format if format.is_valu() => vector::encode(operands, code),
        format if format.is_salu() => scalar::encode(operands, code),
        Format::Smem => memory::encode_scalar(operands, code),
        _ => memory::encode_vector(operands, code),
    }
}

#[inline]
fn require(condition: bool, problem: Problem) -> Result<(), Problem> {
    if condition { Ok(()) } else { Err(problem) }
}

/// Checks that `inst` has no modifiers but those copied into `taken`.
#[inline]
fn only_modifiers(inst: &Inst, taken: Modifiers) -> Result<(), Problem> {
    require(inst.mods == taken, Problem::Modifiers)
}
