//! Tests of the test kit itself.

mod evaluate;
mod random;
