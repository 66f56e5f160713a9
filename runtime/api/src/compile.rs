//! The compiler, as users see it.

use wavejit_driver::{self as driver, on_host};

use crate::{Emit, Result, Specialization};

/// Choices beyond the target.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompileOptions {
    /// Overrides the file's triple: `amdgcn-amd-amdhsa`, `amdgcn-mesa-mesa3d` or `amdgcn`.
    pub triple: Option<String>,
    /// 32 or 64, where the processor has both. By default it is what the IR was made for, and else 32.
    pub wave_size: Option<u32>,
    /// Plain `define void` functions to compile as kernels, as old IR needs.
    pub kernels: Vec<String>,
    /// Kernels to compile with some of their arguments fixed.
    pub specializations: Vec<Specialization>,
    /// Modules that are linked in whole.
    pub modules: Vec<LinkInput>,
    /// Modules to take from, in this order, what neither those nor the built-in library define.
    pub libraries: Vec<LinkInput>,
}

impl CompileOptions {
    pub(crate) fn for_driver(&self) -> driver::Options {
        let Self { triple, wave_size, kernels, specializations, modules, libraries } = self.clone();
        let specializations = specializations.into_iter().map(|fixed| fixed.0).collect();
        let [modules, libraries] = [modules, libraries].map(|inputs| inputs.into_iter().map(|input| input.0).collect());
        driver::Options { triple, wave_size, kernels, specializations, modules, libraries, is_probed: false }
    }
}

/// LLVM IR, as text or bitcode, to link with what is being compiled. Clones share the bytes.
///
/// ```
/// # use wavejit_api::*;
/// let mut options = CompileOptions::default();
/// options.modules.push(LinkInput::new("answer.ll", "define i32 @answer() { ret i32 42 }"));
/// let kernel = "declare i32 @answer()
///     define amdgpu_kernel void @ask(ptr addrspace(1) %out) {
///       %answer = call i32 @answer()
///       store i32 %answer, ptr addrspace(1) %out
///       ret void
///     }";
/// Compiler::new("sm_90", &options)?.compile(kernel, Emit::Ptx)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinkInput(driver::Input);

impl LinkInput {
    /// `name` is what messages call it.
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self(driver::Input::new(name.into(), bytes.as_ref()))
    }

    /// ROCm's own device libraries, for [`CompileOptions::libraries`].
    ///
    /// They are looked for in `HIP_DEVICE_LIB_PATH`, under `ROCM_PATH` or `/opt/rocm*`, and where Debian puts them.
    pub fn rocm_libraries() -> Result<Vec<Self>> {
        Ok(driver::Input::rocm_libraries()?.into_iter().map(Self).collect())
    }
}

/// Compiles for one target, ahead of time. It keeps its working memory between files, and never uses the cache.
///
/// ```
/// # use wavejit_api::*;
/// let mut compiler = Compiler::new("gfx90a:xnack-", &CompileOptions::default())?;
/// let text = compiler.compile("define amdgpu_kernel void @idle() { ret void }", Emit::Assembly)?;
/// assert!(String::from_utf8_lossy(&text).contains("s_endpgm"));
///
/// let refusal = compiler.compile("define amdgpu_kernel void @k() {\n  return\n}", Emit::Assembly);
/// assert!(matches!(refusal, Err(Error::Compile(error)) if (error.line, error.column) == (2, 3)));
/// # Ok::<(), Error>(())
/// ```
pub struct Compiler(#[cfg(not(wavejit_device))] driver::Compiler);

impl Compiler {
    /// The longest source, in bytes.
    pub const MAX_SOURCE_BYTES: usize = driver::MAX_SOURCE_BYTES;

    /// `target` is a processor (`gfx900`), an old name (`tahiti`) or a target id (`gfx90a:xnack-`); for PTX, `sm_90`.
    pub fn new(target: &str, options: &CompileOptions) -> Result<Self> {
        on_host!(Ok(Self(driver::Compiler::new(target, options.for_driver())?)))
    }

    /// Compiles one module of LLVM IR, as text or bitcode.
    pub fn compile(&mut self, source: impl AsRef<[u8]>, emit: Emit) -> Result<Vec<u8>> {
        on_host!(Ok(self.0.compile(source.as_ref(), emit)?))
    }

    /// Compiles several modules, each as [`compile`](Self::compile) would. For a few dozen small ones that is quicker,
    /// but all are in memory at once.
    pub fn compile_all(&mut self, sources: &[&[u8]], emit: Emit) -> Vec<Result<Vec<u8>>> {
        on_host!(self.0.compile_all(sources, emit).into_iter().map(|code| Ok(code?)).collect())
    }
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Compiler").finish_non_exhaustive()
    }
}
