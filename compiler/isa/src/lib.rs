//! AMDGPU targets and instructions for wavejit.
