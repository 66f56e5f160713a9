//! Reads LLVM bitcode, from LLVM 5 on, by writing it out as text.
//!
//! So one parser decides what IR means and what is refused, and a message can show the instruction that it is about.
//! The text keeps only what bears on code. A function's body is decoded when it is written, so a library costs little
//! more than its table of symbols.

// The codes that LLVM no longer writes are still in files that people have.
#![allow(deprecated)]

mod attributes;
mod metadata;
mod module;
mod stream;
mod types;
mod values;
mod write;

use std::borrow::Cow;

use wavejit_ir::Library;

use self::module::Module;

/// Why bitcode was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the bitcode is damaged: {0}")]
    Damaged(&'static str),
    #[error("the bitcode holds {0}, which is not supported")]
    Unsupported(Cow<'static, str>),
    #[error("the bitcode is over the limit on {0}")]
    Limit(&'static str),
}

type Result<T> = std::result::Result<T, Error>;

/// Whether `bytes` start as bitcode does, bare or in its wrapper.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..])
}

/// The whole module as text.
pub fn to_text(bytes: &[u8]) -> Result<String> {
    write::whole(&Module::read(bytes)?)
}

/// Bitcode to link from. It is read only once something is wanted of it.
pub struct BitcodeLibrary<'a> {
    name: &'a str,
    bytes: &'a [u8],
    module: std::cell::OnceCell<Result<Module<'a>>>,
}

impl<'a> BitcodeLibrary<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, module: Default::default() }
    }
}

impl Library for BitcodeLibrary<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn texts(&self, wanted: &[&str], _: &wavejit_ir::Module) -> std::result::Result<Vec<Cow<'_, str>>, String> {
        let module = self.module.get_or_init(|| Module::read(self.bytes)).as_ref().map_err(Error::to_string)?;
        let text = write::part(module, wanted).map_err(|error| error.to_string())?;
        Ok(text.into_iter().map(Cow::Owned).collect())
    }
}
