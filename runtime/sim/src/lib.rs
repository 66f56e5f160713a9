//! The AMDGPU simulator of wavejit.
