//! AMDGPU processors and their instructions, from gfx6 to gfx12.

mod constant;
mod inst;
mod modifiers;
mod operand;
mod table;
mod target;
mod wait;

pub use inst::Inst;
pub use modifiers::{
    BufferAddressing, CachePolicy, Dpp, Dpp8, DppControl, Form, Modifiers, OutputModifier, Scope, Sdwa, SdwaSelect,
    SdwaUnused,
};
pub use operand::{Operand, OperandType, Reg, RegFile, Special};
pub use table::{Access, AtomicOp, CompareType, Data, Flag, Format, OpInfo, Opcode, Predicate, Space};
pub use target::{Feature, Generation, Setting, Target, TargetError};
pub use wait::{Counter, Dependency, HwReg, Wait};
