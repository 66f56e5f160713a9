//! The `wavejit` command: a thin layer over the library.

mod argument;
mod compile;
mod devices;
#[cfg(target_os = "linux")]
mod exec;
mod failure;
mod files;
mod findings;
mod inspect;
mod interrupt;
mod link;
mod npy;
mod output;
mod progress;
mod run;
mod scalar;
mod source;
mod statistics;
mod trace;
mod validate;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

/// Compiles LLVM IR for GPUs, and runs it on one or on a checking simulator.
#[derive(Parser)]
#[command(name = "wavejit", version, after_help = AFTER_HELP)]
enum Command {
    Compile(compile::Compile),
    Run(run::Run),
    #[cfg(target_os = "linux")]
    Exec(exec::Exec),
    Validate(validate::Validate),
    /// Show the kernels of a file: arguments, registers, LDS, scratch and occupancy
    #[command(after_help = "Examples:\n  wavejit inspect saxpy.hsaco\n  wavejit inspect saxpy.ll --target gfx942")]
    Inspect(inspect::Subject),
    /// Print the machine code of a file
    #[command(after_help = "Examples:\n  wavejit disasm saxpy.hsaco\n  wavejit disasm saxpy.hip --target gfx900")]
    Disasm(inspect::Subject),
    /// List the devices, and say why a back end has none
    Devices,
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(wavejit completions bash)")]
    Completions {
        shell: Shell,
    },
}

const AFTER_HELP: &str = "\
Exit status:
  0  done
  1  bad input, or a compile error
  2  wrong usage
  3  the kernel faulted, or a check found something";

fn main() -> ExitCode {
    interrupt::listen();
    let outcome = match Command::parse() {
        Command::Compile(compile) => compile.execute(),
        Command::Run(run) => run.execute(),
        #[cfg(target_os = "linux")]
        Command::Exec(exec) => return exec.execute().unwrap_or_else(failure::Failure::report),
        Command::Validate(validate) => validate.execute(),
        Command::Inspect(subject) => subject.show(|object| files::print(object.summary())),
        Command::Disasm(subject) => subject.show(|object| files::print(object.disassembly())),
        Command::Devices => files::print(devices::listing()),
        Command::Completions { shell } => files::print(completions(shell)),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "wavejit", &mut script);
    String::from_utf8_lossy(&script).into()
}
