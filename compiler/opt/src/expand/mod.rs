//! Expansions that the back ends share: operations that GPUs lack, in terms of simpler ones.

pub mod alignment;
pub mod atomic;
mod atomic_update;
mod float;
pub mod integer;
mod remainder;
mod short_float;
mod shorthand;
pub mod transcendental;

pub use float::{extremum, nudge_outwards};
pub use remainder::{refined_reciprocal, remainder};
pub use short_float::{narrow, sticky_high_half, widen};
pub use shorthand::{Float, Shorthand, TWO_TO_32};

pub use crate::memory::accessed_type;
