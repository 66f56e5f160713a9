//! Looking into compiled code, with no device.

#[cfg(not(wavejit_device))]
mod listing;
#[cfg(not(wavejit_device))]
mod read;
mod residency;

use std::borrow::Cow;
use std::fmt::{self, Display};

use wavejit_driver::on_host;

#[cfg(not(wavejit_device))]
pub(crate) use self::read::parse_target;
pub use self::residency::Residency;
use crate::{KernelInfo, Result};

/// A validated AMDGPU code object, from any compiler.
///
/// ```
/// # use wavejit_api::*;
/// let mut compiler = Compiler::new("gfx1100", &CompileOptions::default())?;
/// let file = compiler.compile("define amdgpu_kernel void @idle() { ret void }", Emit::CodeObject)?;
/// let object = CodeObject::parse(&file)?;
/// assert_eq!((object.target().as_str(), object.kernels()[0].wave_size), ("gfx1100", 32));
/// println!("{}", object.disassembly());
/// # Ok::<(), Error>(())
/// ```
pub struct CodeObject<'a> {
    pub(crate) image: Cow<'a, [u8]>,
    pub(crate) kernels: Vec<KernelInfo>,
    #[cfg(not(wavejit_device))]
    parsed: wavejit_object::CodeObject,
}

impl<'a> CodeObject<'a> {
    /// Whether `file` starts as a code object, an offload bundle or our PTX does, and so is not IR.
    pub fn is_compiled(file: &[u8]) -> bool {
        on_host!(read::has_magic(file))
    }

    /// Reads a code object.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        on_host!(Self::read(file))
    }

    /// Reads a code object that runs on `target`, or the entry of an offload bundle that does.
    pub fn for_target(file: &'a [u8], target: &str) -> Result<Self> {
        on_host!(Self::read_for(file, parse_target(target)?))
    }

    /// The target id that it was compiled for.
    pub fn target(&self) -> String {
        on_host!(self.parsed.target.to_string())
    }

    /// Its kernels, with their parameters and needs.
    pub fn kernels(&self) -> &[KernelInfo] {
        &self.kernels
    }

    /// Kernels with their arguments, registers, LDS, scratch and occupancy, then variables, as text for people.
    pub fn summary(&self) -> impl Display {
        fmt::from_fn(|f| on_host!(self.write_summary(f)))
    }

    /// The machine code of each function, an instruction a line, with its address and words.
    pub fn disassembly(&self) -> impl Display {
        fmt::from_fn(|f| on_host!(self.parsed.functions().try_for_each(|function| self.write_function(function, f))))
    }
}

impl std::fmt::Debug for CodeObject<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("CodeObject").field("target", &self.target()).field("kernels", &self.kernels).finish()
    }
}
