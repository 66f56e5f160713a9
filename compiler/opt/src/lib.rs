//! Analyses and IR passes for wavejit.
//!
//! [`optimize`] runs a fixed list of near-linear passes, each only where it can apply. All of them make instructions
//! through one [`Builder`], which folds and numbers as it goes.

mod address_spaces;
mod buffers;
mod builder;
mod census;
pub mod cfg;
mod dead_code;
pub mod expand;
mod fields;
mod fold;
mod guards;
mod if_conversion;
mod inline;
mod inspect;
mod loops;
mod lower;
mod memory;
mod module;
mod params;
mod pipeline;
mod probes;
mod prune;
mod simplify;
mod specialize;
mod sroa;
mod threading;
mod unused_globals;

pub use builder::{Builder, Operand, Rewrite, expand_each, rewrite};
pub use dead_code::remove_dead_code;
pub use inspect::{inspect, is_dumped};
pub use loops::hoist_invariants;
pub use module::optimize;
pub use specialize::specialize;

/// What the passes need to know about the processor.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    pub wave_size: u32,
    /// Whether it computes on pairs of halves.
    pub packed_half: bool,
    /// The same for pairs of `i16`, which takes AMDGPU's intrinsics.
    pub packed_short: bool,
    /// Whether global memory may be accessed at any alignment.
    pub unaligned_global: bool,
    /// Whether one lane should do an atomic for its wave, which takes AMDGPU's wave intrinsics.
    pub wave_atomics: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { wave_size: 32, packed_half: false, packed_short: false, unaligned_global: false, wave_atomics: false }
    }
}

/// Working memory that the passes reuse from one function to the next.
#[derive(Default)]
pub struct Workspace {
    pub(crate) cfg: cfg::Cfg,
    normalize: cfg::NormalizeBuffers,
    tables: builder::Tables,
    dead_code: dead_code::Buffers,
    exits: Vec<simplify::Exits>,
    facts: simplify::Facts,
    /// How many more instructions unrolling may add to the module.
    unroll_budget: usize,
    /// How many more steps promotion may take in the function.
    promotion_budget: usize,
    pred_counts: Vec<u32>,
    written: Vec<u64>,
    merging: memory::MergeBuffers,
    buffers: buffers::Buffers,
}

/// What a pass may read of the module around its function.
#[derive(Clone, Copy)]
struct Context<'a> {
    capabilities: &'a Capabilities,
    globals: &'a cranelift_entity::PrimaryMap<wavejit_ir::GlobalId, wavejit_ir::Global>,
    /// Which functions handle guards. It is empty if none does.
    handlers: &'a cranelift_entity::SecondaryMap<wavejit_ir::FuncId, bool>,
    /// Whether the hidden arguments are those of HSA's code objects from version 5 on.
    has_hidden_group_size: bool,
    /// Whether a runtime passes the flat pointers that a kernel starts with. It cannot name LDS or scratch.
    has_host_pointers: bool,
    is_probed: bool,
}
