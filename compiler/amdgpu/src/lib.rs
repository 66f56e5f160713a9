//! The AMDGPU backend of wavejit.

pub mod code;
pub mod legalize;
