//! The AMDGPU backend of wavejit.
