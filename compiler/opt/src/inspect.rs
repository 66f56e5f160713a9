//! What debug builds do after each pass.

use wavejit_ir::{Function, Types, print_function, verify_function};

/// Whether `WAVEJIT_DUMP` names this function. Release builds never look.
#[inline]
pub fn is_dumped(name: &str) -> bool {
    cfg!(debug_assertions) && std::env::var_os("WAVEJIT_DUMP").is_some_and(|wanted| wanted == name)
}

/// Prints `func` if that was asked for, and verifies it.
#[inline]
pub fn inspect(func: &Function, types: &Types, pass: &str) {
    if is_dumped(&func.name) {
        eprintln!("; `{}` after {pass}\n{}", func.name, print_function(func, types));
    }
    if cfg!(debug_assertions)
        && let Err(error) = verify_function(func, types)
    {
        panic!("`{}` is broken after {pass}, at byte {}: {error}", func.name, error.loc.0);
    }
}
