//! Device `printf` and `assert`, with no help from the driver.
//!
//! Kernels append to one variable of their module, which the host reads after the launch. It holds a [`Header`] and
//! then pieces, each reserved by one atomic addition. A piece is two words and its contents, padded to eight bytes:
//!
//! - its message's number times four, plus the [`Stream`];
//! - its length in bytes times eight, plus four if it ends the message, plus its kind: 1 for a null string, 2 for a
//!   string, 3 for 64-bit arguments.
//!
//! A message's first piece is its format. As that travels with it, any compiler's code object can be read back.

mod format;
mod number;

use std::collections::HashMap;

use self::format::{Argument, format};

pub(crate) const TEXT: &str = include_str!("device.ll");
/// The variable's name.
pub const SYMBOL: &str = "__wavejit_output";

pub(crate) fn defines(symbol: &str) -> bool {
    symbol.starts_with("__ockl_printf_") || symbol.starts_with("__ockl_fprintf_") || symbol == "__assert_fail"
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Header {
    /// Of the pieces, counting those for which there was no room.
    pub bytes: u64,
    /// Set by the host: a failed assertion ends its wave, and does not trap.
    pub ends_quietly: bool,
    pub has_failed_assertion: bool,
}

impl Header {
    pub const SIZE: usize = 32;

    pub fn from_bytes(bytes: [u8; Self::SIZE]) -> Self {
        let used = u64::from_le_bytes(bytes.as_chunks().0[0]);
        Self { bytes: used, ends_quietly: bytes[12] != 0, has_failed_assertion: bytes[16] != 0 }
    }

    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let mut bytes = [0; Self::SIZE];
        bytes[..8].copy_from_slice(&self.bytes.to_le_bytes());
        (bytes[12], bytes[16]) = (self.ends_quietly.into(), self.has_failed_assertion.into());
        bytes
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Error,
    FailedAssertion,
}

/// The messages that are complete in `pieces`, in the order in which they ended. Zeros follow the last piece.
pub fn messages(mut pieces: &[u8]) -> impl Iterator<Item = (Stream, Vec<u8>)> {
    let mut open = HashMap::<u32, Vec<Argument>>::new();
    std::iter::from_fn(move || {
        loop {
            let (header, rest) = pieces.split_first_chunk::<8>()?;
            let [message, description] = [0, 1].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
            let len = description as usize >> 3;
            let (contents, arguments) = (rest.get(..len)?, open.entry(message).or_default());
            pieces = rest.get(len.next_multiple_of(8)..)?;
            match description & 3 {
                0 => return None,
                1 => arguments.push(Argument::Word(0)),
                2 => arguments.push(Argument::String(contents)),
                _ => arguments
                    .extend(contents.as_chunks().0.iter().map(|&word| Argument::Word(u64::from_le_bytes(word)))),
            }
            if description & 4 != 0
                && let [Argument::String(template), arguments @ ..] = &open.remove(&message)?[..]
            {
                let stream = [Stream::Out, Stream::Error, Stream::FailedAssertion][(message as usize & 3).min(2)];
                return Some((stream, format(template, arguments)));
            }
        }
    })
}
