//! How the command fails.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use wavejit::Error;

pub type Outcome<T = ()> = Result<T, Failure>;

/// A message for standard error, and the exit status that goes with it.
pub struct Failure {
    status: u8,
    text: String,
}

impl Failure {
    pub fn input(message: impl Display) -> Self {
        Self { status: 1, text: format!("error: {message}") }
    }

    pub fn usage(message: impl Display) -> Self {
        Self { status: 2, ..Self::input(message) }
    }

    /// `report` starts with its own `error[KIND]`.
    pub fn fault(report: impl Display) -> Self {
        Self { status: 3, text: report.to_string() }
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::input(format_args!("{path:?}: {cause}"))
    }

    /// Names the file that `error` is about.
    pub fn of_source(path: &Path, error: Error) -> Self {
        match error {
            Error::Compile(mut error) => {
                error.file = Some(path.into());
                Self::input(error)
            }
            Error::Setting(_) | Error::Faults(_) => error.into(),
            _ => Self::in_file(path, error),
        }
    }

    pub fn report(self) -> ExitCode {
        note(format_args!("{}{}", crate::progress::erase(), self.text));
        self.status.into()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Faults(_) => Self::fault(error),
            Error::Setting(_) => Self::usage(error),
            _ => Self::input(error),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
