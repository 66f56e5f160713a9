//! Analyses and IR passes for wavejit.

pub mod cfg;
