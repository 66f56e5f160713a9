//! What a compiler puts into a code object.

use wavejit_isa::Target;

use crate::{KernelDescriptor, KernelMetadata, Os, SideTable, Version};

/// The input of [`to_elf`](Self::to_elf). Names must be distinct and hold no NUL, and an [`Item`] must exist.
#[derive(Clone, Debug)]
pub struct Contents {
    pub target: Target,
    pub os: Os,
    pub version: Version,
    /// All code, with its padding.
    pub text: Vec<u32>,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub pc_relative: Vec<PcRelative>,
    pub side_table: SideTable,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// In bytes from the start of the text. A kernel's is a multiple of [`KernelDescriptor::ENTRY_ALIGN`].
    pub offset: u32,
    pub size: u32,
    pub kernel: Option<KernelInfo>,
}

#[derive(Clone, Debug)]
pub struct KernelInfo {
    pub descriptor: KernelDescriptor,
    pub metadata: KernelMetadata,
}

impl KernelInfo {
    /// The kernel's part of `.AMDGPU.config`: pairs of a register and its value.
    pub fn config(&self, target: Target) -> impl Iterator<Item = u32> {
        let spills = [(4, self.metadata.sgpr_spill_count), (8, self.metadata.vgpr_spill_count)];
        self.descriptor.config_registers(target).into_iter().chain(spills).flat_map(<[u32; 2]>::from)
    }
}

/// A variable in global memory.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// A runtime can look it up by name.
    pub exported: bool,
    pub read_only: bool,
    /// A power of two, at most [`Variable::MAX_ALIGN`].
    pub align: u32,
    pub size: u64,
    /// The first bytes. The rest are zero.
    pub bytes: Vec<u8>,
    /// By rising offset.
    pub pointers: Vec<Pointer>,
}

/// The sections that variables go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    ReadOnly,
    Data,
    Zeroed,
}

impl Variable {
    /// Loaders align an image to a page and no further.
    pub const MAX_ALIGN: u32 = 4096;

    pub fn placement(&self) -> Placement {
        let zeros = self.bytes.iter().all(|&byte| byte == 0);
        match self {
            // The loader writes pointers.
            _ if !self.pointers.is_empty() => Placement::Data,
            // A large block of zeros is not worth its room in the file, even if it is constant.
            _ if self.read_only && !(zeros && self.size > 4096) => Placement::ReadOnly,
            _ if zeros => Placement::Zeroed,
            _ => Placement::Data,
        }
    }
}

/// An index into [`Contents::functions`] or [`Contents::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Function(u32),
    Variable(u32),
}

/// Eight bytes at `offset` in a variable hold the address of `target` plus `addend`.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub offset: u64,
    pub target: Item,
    pub addend: i64,
}

/// The word at byte `offset` of the text holds half of `target + addend`, less the word's own address.
#[derive(Clone, Copy, Debug)]
pub struct PcRelative {
    pub offset: u32,
    pub half: Half,
    pub target: Item,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
}

impl Contents {
    /// Empty contents, for HSA.
    pub fn new(target: Target, version: Version) -> Self {
        let (text, functions, variables, pc_relative, side_table) = Default::default();
        Self { target, os: Os::Hsa, version, text, functions, variables, pc_relative, side_table }
    }

    pub fn kernels(&self) -> impl Iterator<Item = (&Function, &KernelInfo)> {
        self.functions.iter().filter_map(|function| Some((function, function.kernel.as_ref()?)))
    }

    /// The kernels that have descriptors and metadata.
    pub(crate) fn hsa_kernels(&self) -> impl Iterator<Item = (&Function, &KernelInfo)> {
        self.kernels().filter(|_| self.os == Os::Hsa)
    }

    pub fn name_of(&self, item: Item) -> &str {
        match item {
            Item::Function(index) => &self.functions[index as usize].name,
            Item::Variable(index) => &self.variables[index as usize].name,
        }
    }
}
