//! Analyses and IR passes for wavejit.
