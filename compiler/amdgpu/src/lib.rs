//! The AMDGPU backend of wavejit: from a module of IR to a code object, for gfx6 to gfx12.
//!
//! After the shared passes, each function goes through these steps, each of them one or two walks over its code:
//!
//! 1. [`legalize`] rewrites what the target has no instruction for.
//! 2. `divergence` finds where lanes may differ, and `select` picks instructions, making the machine IR of `mir`.
//! 3. `schedule` issues loads early, and `allocate` gives out vector registers.
//! 4. `linearize` turns the lanes' control flow into the wave's, and `allocate` gives out scalar registers.
//! 5. `lower` writes physical `code`, `finish` adds what the hardware needs for it, and `emit` encodes it.
//!
//! ```
//! use wavejit_amdgpu::{Compiler, Options};
//!
//! let module = wavejit_ir::parse("define amdgpu_kernel void @nothing() { ret void }")?;
//! let assembly = Compiler::default().assembly(module, &Options::new("gfx900".parse()?))?;
//! assert!(assembly.contains("s_endpgm"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abi;
mod accumulators;
mod allocate;
mod assembly;
mod batch;
mod code;
mod compiler;
mod dead_code;
mod divergence;
mod emit;
mod finish;
mod function;
mod lds_halves;
mod lds_pairs;
pub mod legalize;
mod linearize;
mod literals;
mod lower;
mod masks;
mod mir;
mod options;
mod packed_floats;
mod reassociate;
mod reg_set;
mod registers;
mod schedule;
mod select;
mod stubs;
mod tables;
mod waterfall;

pub use compiler::{Compiler, Prepared};
pub use emit::Output;
pub use options::{Options, Passes};
