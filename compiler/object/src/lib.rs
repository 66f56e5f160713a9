//! AMDGPU code objects for wavejit.
