//! The AMDGPU backend of wavejit.

pub mod code;
pub mod emit;
pub mod finish;
pub mod legalize;
