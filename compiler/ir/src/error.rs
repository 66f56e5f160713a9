//! Places in the source, and errors that point at them.

/// A byte offset into the IR text. Lines and columns are worked out only when someone asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loc(pub u32);

/// Why a module was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub loc: Loc,
    pub message: Box<str>,
}

impl Error {
    #[cold]
    pub fn new(loc: Loc, message: impl Into<Box<str>>) -> Self {
        Self { loc, message: message.into() }
    }
}
