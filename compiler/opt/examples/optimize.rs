//! Prints each file of IR as the back ends get it.

use std::error::Error;

use wavejit_opt::{Capabilities, Workspace, optimize};

fn main() -> Result<(), Box<dyn Error>> {
    let capabilities = Capabilities {
        wave_size: 32,
        packed_half: true,
        packed_short: true,
        unaligned_global: true,
        wave_atomics: true,
    };
    let mut work = Workspace::default();
    for path in std::env::args_os().skip(1) {
        let mut module = wavejit_ir::parse(&std::fs::read_to_string(path)?)?;
        optimize(&mut module, &capabilities, &mut work)?;
        print!("{}", wavejit_ir::print(&module));
    }
    Ok(())
}
