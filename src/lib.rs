//! GPU kernels for Rust programs, with nothing to install.
