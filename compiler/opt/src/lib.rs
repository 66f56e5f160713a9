//! Analyses and IR passes for wavejit.

mod builder;
pub mod cfg;
mod dead_code;
mod fold;

pub use builder::{Builder, Operand, Rewrite, rewrite};
pub use dead_code::remove_dead_code;

/// What the passes need to know about the processor.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub wave_size: u32,
    /// Whether it computes on pairs of halves.
    pub packed_half: bool,
    /// Whether global memory may be accessed at any alignment.
    pub unaligned_global: bool,
}

impl Default for Machine {
    fn default() -> Self {
        Self { wave_size: 32, packed_half: false, unaligned_global: false }
    }
}

/// Working memory that the passes reuse from one function to the next.
#[derive(Default)]
pub struct Scratch {
    pub(crate) cfg: cfg::Cfg,
    normalize: cfg::NormalizeBuffers,
    tables: builder::Tables,
    uses: dead_code::Uses,
}
