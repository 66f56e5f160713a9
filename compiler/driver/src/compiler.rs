//! From IR to code.

use wavejit_amdgpu as amdgpu;
use wavejit_ir::{FuncId, Module, Triple};
use wavejit_isa::Target;
use wavejit_library::Controls;
use wavejit_ptx as ptx;

use crate::reading::Inputs;
use crate::{Emit, Error, Options, Result, setting};

/// Compiles for one target, and keeps its working memory between files.
pub struct Compiler {
    backend: Backend,
    controls: Controls<'static>,
    options: Options,
}

enum Backend {
    Amd(Box<amdgpu::Compiler>, amdgpu::Options),
    Nvidia(Box<ptx::Compiler>, ptx::Target),
}

impl Compiler {
    pub fn new(target: &str, options: Options) -> Result<Self> {
        if ptx::Target::is_meant_by(target) {
            if options.triple.is_some() || options.wave_size.is_some_and(|lanes| lanes != ptx::WAVE_SIZE) {
                return Err(setting(format!(
                    "{target:?} takes no triple, and its waves have {} lanes",
                    ptx::WAVE_SIZE
                )));
            }
            // ROCm's libraries then take the paths that need no newer instructions than Vega's.
            let controls = Controls { processor: "gfx900", wave_size: ptx::WAVE_SIZE };
            return Ok(Self {
                backend: Backend::Nvidia(Box::default(), target.parse().map_err(setting)?),
                controls,
                options,
            });
        }
        let mut target: Target = target.parse().map_err(setting)?;
        if let Some(lanes) = options.wave_size {
            target = target.with_wave_size(lanes).map_err(setting)?;
        }
        let mut chosen = amdgpu::Options::new(target);
        chosen.triple = options.triple.as_deref().map(chosen_triple).transpose()?;
        let controls = Controls { processor: target.name(), wave_size: target.wave_size() };
        Ok(Self { backend: Backend::Amd(Box::default(), chosen), controls, options })
    }

    /// `source` is text or bitcode.
    pub fn compile(&mut self, source: &[u8], emit: Emit) -> Result<Vec<u8>> {
        self.compile_all(&[source], emit).remove(0)
    }

    /// Every module finishes a stage before any starts the next. The code of one stage fits the processor's caches, and
    /// that of all stages does not.
    pub fn compile_all(&mut self, sources: &[&[u8]], emit: Emit) -> Vec<Result<Vec<u8>>> {
        let Self { backend, controls, options } = self;
        let read = Vec::from_iter(sources.iter().map(|source| Read::new(source, options, controls, backend)));
        match backend {
            Backend::Amd(compiler, chosen) => {
                let prepared = stage(read, |Read { inputs, module, wave_size }| {
                    chosen.target = chosen.target.with_wave_size(wave_size).map_err(setting)?;
                    Ok((compiler.prepare(module, chosen).map_err(|error| inputs.place(error))?, inputs))
                });
                stage(prepared, |(prepared, inputs)| {
                    let output = match emit {
                        Emit::CodeObject => amdgpu::Output::CodeObject,
                        Emit::Assembly => amdgpu::Output::Assembly,
                        Emit::Ptx => return Err(setting("PTX needs an NVIDIA target, such as sm_90")),
                    };
                    Ok(compiler.generate(prepared, output).map_err(|error| inputs.place(error))?)
                })
            }
            Backend::Nvidia(compiler, target) => stage(read, |Read { inputs, module, .. }| match emit {
                Emit::Ptx => Ok(compiler.ptx(module, *target).map_err(|error| inputs.place(error))?.into_bytes()),
                _ => Err(setting(format!("only PTX can be emitted for {target}"))),
            }),
        }
    }
}

/// Takes each module that has not failed one step further.
fn stage<T, U>(modules: Vec<Result<T>>, mut step: impl FnMut(T) -> Result<U>) -> Vec<Result<U>> {
    modules.into_iter().map(|module| step(module?)).collect()
}

/// A module that is linked and specialised.
struct Read<'a> {
    inputs: Inputs<'a>,
    module: Module,
    wave_size: u32,
}

impl<'a> Read<'a> {
    fn new(source: &'a [u8], options: &'a Options, controls: &Controls, backend: &Backend) -> Result<Self> {
        let inputs = Inputs::new(source, options)?;
        let placed = |error| inputs.place(error);
        let (mut module, mut wave_size) = (inputs.link(controls).map_err(placed)?, controls.wave_size);
        if let Backend::Amd(_, chosen) = backend
            && options.wave_size.is_none()
            && let Some(stated) = module.stated_wave_sizes().max().filter(|&stated| stated != wave_size)
            && chosen.target.with_wave_size(stated).is_ok()
        {
            wave_size = stated;
            module = inputs.link(&Controls { wave_size, ..*controls }).map_err(placed)?;
        }
        module.is_probed = options.is_probed;
        options.kernels.iter().try_for_each(|name| module.make_kernel(name)).map_err(placed)?;
        for fixed in &options.specializations {
            let kernel = find_kernel(&module, &fixed.kernel)?;
            wavejit_opt::specialize(&mut module, kernel, &fixed.arguments, fixed.block).map_err(placed)?;
        }
        Ok(Self { inputs, module, wave_size })
    }
}

/// An option must spell its triple out, where a file's may name any vendor.
fn chosen_triple(text: &str) -> Result<Triple> {
    let known = [Triple::Hsa, Triple::Mesa, Triple::Bare];
    known.into_iter().find(|triple| triple.text() == text.trim_end_matches('-')).ok_or_else(|| {
        let [hsa, mesa, bare] = known.map(Triple::text);
        setting(format!("the triple must be {hsa}, {mesa} or {bare}, not {text:?}"))
    })
}

fn find_kernel(module: &Module, name: &str) -> Result<FuncId> {
    let kernels = module.functions.iter().filter(|(_, func)| !func.is_declaration() && func.is_kernel);
    let (ids, symbols): (Vec<_>, Vec<_>) = kernels.map(|(id, func)| (id, &*func.name)).unzip();
    let missing = || Error::NoSuchKernel { name: name.into(), known: wavejit_object::distinct_names(&symbols) };
    wavejit_object::find_by_name(&symbols, name).map(|index| ids[index]).ok_or_else(missing)
}
