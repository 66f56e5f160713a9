//! From IR text to code, with no device.

use wavejit_isa::Target;

use wavejit_amdgpu as amdgpu;
use crate::{CompileError, Error, Result, Specialization};

/// What a [`Compiler`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emit {
    /// A loadable AMDGPU code object.
    CodeObject,
    /// The same as text, which `llvm-mc` assembles.
    Assembly,
    /// Text for NVIDIA's driver, from the same IR.
    Ptx,
}

/// Choices beyond the target.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Overrides the file's triple: `amdgcn-amd-amdhsa`, `amdgcn-mesa-mesa3d` or `amdgcn`.
    pub triple: Option<String>,
    /// 32 or 64, where the processor has both.
    pub wave_size: Option<u32>,
    /// Plain `define void` functions to compile as kernels, as old IR needs.
    pub kernels: Vec<String>,
    /// Kernels to compile with some of their arguments fixed.
    pub specializations: Vec<Specialization>,
}

/// Compiles for one target, ahead of time. It keeps its working memory between files, and never uses the cache.
///
/// ```
/// # use wavejit_api::*;
/// let mut compiler = Compiler::new("gfx90a:xnack-", &CompileOptions::default())?;
/// let text = compiler.compile("define amdgpu_kernel void @idle() { ret void }", Emit::Assembly)?;
/// assert!(String::from_utf8_lossy(&text).contains("s_endpgm"));
/// # Ok::<(), Error>(())
/// ```
pub struct Compiler {
    backend: Backend,
    kernels: Vec<String>,
    specializations: Vec<Specialization>,
}

enum Backend {
    Amd(Box<amdgpu::Compiler>, amdgpu::Options),
    Nvidia(Box<wavejit_ptx::Compiler>, wavejit_ptx::Target),
}

impl Backend {
    fn new(target: &str, options: &CompileOptions) -> Result<Self> {
        if let Some(target) = crate::ptx::target(target, options)? {
            return Ok(Self::Nvidia(Box::default(), target));
        }
        let mut target = parse_target(target)?;
        if let Some(lanes) = options.wave_size {
            target = target.with_wave_size(lanes).map_err(setting)?;
        }
        let mut chosen = amdgpu::Options::new(target);
        chosen.triple = options.triple.as_deref().map(parse_triple).transpose()?;
        Ok(Self::Amd(Box::default(), chosen))
    }
}

impl Compiler {
    /// The longest source, in bytes.
    pub const MAX_SOURCE_BYTES: usize = 1 << 30;

    /// `target` is a processor (`gfx900`), an old name (`tahiti`) or a target id (`gfx90a:xnack-`); for PTX, `sm_90`.
    pub fn new(target: &str, options: &CompileOptions) -> Result<Self> {
        Ok(Self {
            backend: Backend::new(target, options)?,
            kernels: options.kernels.clone(),
            specializations: options.specializations.clone(),
        })
    }

    /// Compiles one module of LLVM IR text.
    pub fn compile(&mut self, source: impl AsRef<[u8]>, emit: Emit) -> Result<Vec<u8>> {
        let source = text(source.as_ref())?;
        let placed = |error: wavejit_ir::Error| CompileError::new(source, error.loc.0 as usize, &error.message);
        let mut module = wavejit_ir::parse(source).map_err(placed)?;
        self.kernels.iter().try_for_each(|name| module.make_kernel(name)).map_err(placed)?;
        for specialization in &self.specializations {
            let kernel = specialization.find(&module)?;
            specialization.apply(&mut module, kernel).map_err(placed)?;
        }
        let code = match (&mut self.backend, emit) {
            (Backend::Amd(compiler, options), Emit::CodeObject) => compiler.code_object(module, options),
            (Backend::Amd(compiler, options), Emit::Assembly) => {
                compiler.assembly(module, options).map(String::into_bytes)
            }
            (Backend::Nvidia(compiler, target), Emit::Ptx) => compiler.ptx(module, *target).map(String::into_bytes),
            (Backend::Amd(..), _) => return Err(setting("PTX needs an NVIDIA target, such as sm_90")),
            (Backend::Nvidia(_, target), _) => return Err(setting(format!("only PTX can be emitted for {target}"))),
        };
        Ok(code.map_err(placed)?)
    }
}

fn text(source: &[u8]) -> Result<&str, Box<CompileError>> {
    if source.len() > Compiler::MAX_SOURCE_BYTES {
        return Err(CompileError::new("", 0, "the source is longer than the limit of 1 GiB"));
    }
    str::from_utf8(source).map_err(|error| {
        let valid = String::from_utf8_lossy(&source[..error.valid_up_to()]);
        CompileError::new(&valid, valid.len(), "this is not UTF-8 text, as LLVM IR must be")
    })
}

pub(crate) fn parse_target(id: &str) -> Result<Target> {
    id.parse().map_err(setting)
}

fn parse_triple(triple: &str) -> Result<amdgpu::Triple> {
    match triple.trim_end_matches('-') {
        "amdgcn-amd-amdhsa" => Ok(amdgpu::Triple::Hsa),
        "amdgcn-mesa-mesa3d" => Ok(amdgpu::Triple::Mesa),
        "amdgcn" => Ok(amdgpu::Triple::Bare),
        _ => {
            Err(setting(format!("the triple must be amdgcn-amd-amdhsa, amdgcn-mesa-mesa3d or amdgcn, not {triple:?}")))
        }
    }
}

fn setting(error: impl ToString) -> Error {
    Error::Setting(error.to_string())
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}
