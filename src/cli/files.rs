//! Input and output.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use wavejit::Compiler;

use crate::failure::{Failure, Outcome};

/// Replaces the contents of `bytes` with those of a file of IR or code.
pub fn read_program(path: &Path, bytes: &mut Vec<u8>) -> Outcome {
    const LIMIT: usize = Compiler::MAX_SOURCE_BYTES;
    bytes.clear();
    bytes.reserve(64 << 10);
    match File::open(path).and_then(|file| file.take(LIMIT as u64).read_to_end(bytes)) {
        Ok(LIMIT) => Err(Failure::in_file(path, "the file reaches the limit of 1 GiB")),
        Ok(_) => Ok(()),
        Err(error) => Err(Failure::in_file(path, error)),
    }
}

/// Writes `parts` to a path that the user gave, which may be a link, a pipe or a device such as `/dev/stdout`.
pub fn write(path: &Path, parts: &[&[u8]]) -> Outcome {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        let written = File::create(path).and_then(|mut file| parts.iter().try_for_each(|part| file.write_all(part)));
        return written.map_err(|error| Failure::in_file(path, error));
    }
    replace(fs::canonicalize(path).as_deref().unwrap_or(path), parts)
}

/// Replaces the file at `path` with `parts`, whole or not at all.
pub fn replace(path: &Path, parts: &[&[u8]]) -> Outcome {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.persist(path)?;
        Ok(())
    };
    attempt().map_err(|error| Failure::in_file(path, error))
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: impl Display) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::input(error)),
        _ => Ok(()),
    }
}
