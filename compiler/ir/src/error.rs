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

    /// Messages quote names and types, which can be of any length.
    pub(crate) fn shortened(self) -> Self {
        const KEPT: usize = 200;
        let message = &*self.message;
        if message.len() <= 3 * KEPT {
            return self;
        }
        let (head, tail) = (message.floor_char_boundary(KEPT), message.ceil_char_boundary(message.len() - KEPT));
        Self::new(self.loc, format!("{}…{}", &message[..head], &message[tail..]))
    }
}
