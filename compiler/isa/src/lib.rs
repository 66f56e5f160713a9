//! AMDGPU processors and their instructions, from gfx6 to gfx12.

mod constant;
mod inst;
mod modifiers;
mod operand;
mod target;

pub use inst::Inst;
pub use modifiers::{
    BufferAddressing, CachePolicy, Dpp, Dpp8, DppControl, Form, Modifiers, OutputModifier, Scope, Sdwa, SdwaSelect,
    SdwaUnused,
};
pub use operand::{Operand, OperandType, Reg, RegFile, Special};
pub use target::{Feature, Generation, OffsetKind, Setting, Target, TargetError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opcode {
    SEndpgm,
}
