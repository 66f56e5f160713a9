//! Reads each named `.ll` file, and prints it as wavejit understands it, or why it is refused.

use std::process::ExitCode;

fn main() -> std::io::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for path in std::env::args().skip(1) {
        let text = std::fs::read_to_string(&path)?;
        match wavejit_ir::parse(&text) {
            Ok(module) => print!("{}", wavejit_ir::print(&module)),
            Err(error) => {
                let line = text[..error.loc.0 as usize].matches('\n').count() + 1;
                eprintln!("{path}:{line}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
