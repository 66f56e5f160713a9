//! What HIP and OpenCL front ends leave undefined, under the names that ROCm's device libraries use.
//!
//! Nothing is stored as IR but the few functions that print. Each of the others is written out, by the typed builder,
//! when a module first asks for it, so a kernel pays only for what it calls.

mod bits;
mod controls;
mod grid;
mod masked;
mod maths;
pub mod output;
mod wave;

use std::borrow::Cow;

use wavejit_ir::{Library, Module};

pub use self::controls::Controls;

/// The `__ocml_*` maths, the `__ockl_*` work-item and wave functions, `printf` and `assert`.
pub struct BuiltIn;

impl Library for BuiltIn {
    fn name(&self) -> &str {
        "the built-in library"
    }

    fn texts(&self, wanted: &[&str], module: &Module) -> Result<Vec<Cow<'_, str>>, String> {
        let mut texts: Vec<_> = wanted.iter().filter_map(|symbol| define(symbol, module)).map(Cow::Owned).collect();
        if wanted.iter().any(|symbol| output::defines(symbol)) {
            texts.push(output::TEXT.into());
        }
        Ok(texts)
    }
}

fn define(symbol: &str, module: &Module) -> Option<String> {
    if let Some(name) = symbol.strip_prefix("__ocml_") {
        return maths::define(symbol, name);
    }
    let Some(name) = symbol.strip_prefix("__ockl_") else { return masked::define(symbol) };
    grid::define(symbol, name, module).or_else(|| wave::define(symbol, name)).or_else(|| bits::define(symbol, name))
}
