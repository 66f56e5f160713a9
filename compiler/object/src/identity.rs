//! What marks an ELF file as a code object, and for which processor and ABI.

use object::read::elf::FileHeader;
use object::{LittleEndian as LE, elf};
use wavejit_isa::Target;

use crate::ObjectError;

pub(crate) const NOTE_OWNER: &[u8] = b"AMDGPU";
pub(crate) const NOTE_METADATA: u32 = 32;
pub(crate) const R_AMDGPU_RELATIVE64: u32 = 13;

/// The driver that a file is for, by its ELF number. Only HSA has descriptors and metadata: the others read a
/// kernel's settings from `.AMDGPU.config`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Os {
    Unknown = 0,
    #[default]
    Hsa = 64,
    Mesa = 66,
}

/// The version of the code object format, which decides the layout of hidden arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    V4 = 4,
    /// The one that the most ROCm releases load.
    #[default]
    V5 = 5,
    /// Version 5 with generic targets.
    V6 = 6,
}

impl Version {
    pub fn from_number(number: u32) -> Option<Self> {
        [Self::V4, Self::V5, Self::V6].into_iter().find(|version| version.number() == number)
    }

    pub fn number(self) -> u32 {
        self as u32
    }

    /// The ELF header's ABI version.
    pub(crate) fn abi(self) -> u8 {
        self as u8 - 2
    }
}

pub(crate) fn of_header(header: &elf::FileHeader64<LE>) -> Result<(Target, Version), ObjectError> {
    if header.is_big_endian() || header.e_machine(LE) != elf::EM_AMDGPU {
        return Err(ObjectError::NotACodeObject);
    }
    if header.e_type(LE) != elf::ET_DYN {
        return Err(ObjectError::NotLinked);
    }
    let ident = header.e_ident();
    let version = Version::from_number(u32::from(ident.abi_version) + 2).filter(|_| ident.os_abi == Os::Hsa as u8);
    let version = version.ok_or(ObjectError::UnsupportedAbi)?;
    let flags = header.e_flags(LE);
    Ok((Target::from_elf_flags(flags).map_err(|_| ObjectError::UnknownProcessor { flags })?, version))
}
