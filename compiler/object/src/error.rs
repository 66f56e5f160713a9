/// Why some bytes are not a usable code object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ObjectError {
    #[error("not an AMDGPU code object")]
    NotACodeObject,

    #[error("the object is not linked; link it with `ld.lld -shared`")]
    NotLinked,

    #[error("the code object is not for the amdhsa runtime, or its version is not 4, 5 or 6")]
    UnsupportedAbi,

    #[error("the code object is for an unknown processor (ELF flags {flags:#x})")]
    UnknownProcessor { flags: u32 },

    #[error("the code object is truncated or damaged: {0}")]
    Damaged(String),

    #[error("the code object needs {size} bytes of memory, over the limit of {limit}")]
    TooLarge { size: u64, limit: u64 },

    #[error("the code object refers to {name:?}, which it does not define")]
    UndefinedSymbol { name: String },

    #[error("the bundle has no code for {device}; it has code for [{}]", bundled.join(", "))]
    NotInBundle { device: String, bundled: Vec<String> },
}

pub(crate) fn damaged(what: impl ToString) -> ObjectError {
    ObjectError::Damaged(what.to_string())
}

/// Fails with `what` as the damage unless `holds`.
pub(crate) fn ensure(holds: bool, what: &str) -> Result<(), ObjectError> {
    if holds { Ok(()) } else { Err(damaged(what)) }
}

impl From<object::Error> for ObjectError {
    fn from(error: object::Error) -> Self {
        damaged(error)
    }
}
