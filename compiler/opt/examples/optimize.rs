//! Prints each file of IR as the back ends get it.

use std::error::Error;

use wavejit_opt::{Machine, Scratch, optimize};

fn main() -> Result<(), Box<dyn Error>> {
    let machine = Machine { wave_size: 32, packed_half: true, unaligned_global: true, wave_atomics: true };
    let mut scratch = Scratch::default();
    for path in std::env::args_os().skip(1) {
        let mut module = wavejit_ir::parse(&std::fs::read_to_string(path)?)?;
        optimize(&mut module, &machine, &mut scratch)?;
        print!("{}", wavejit_ir::print(&module));
    }
    Ok(())
}
