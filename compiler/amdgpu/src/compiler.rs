//! The steps that take a whole module to a file.

use std::num::NonZeroUsize;

use cranelift_entity::EntityRef;
use wavejit_ir::{Error, FuncId, Module};
use wavejit_isa::Feature;
use wavejit_object::KernelMetadata;
use wavejit_opt::cfg::{Layout, normalize};
use wavejit_opt::{Capabilities, Workspace, optimize};

use crate::abi::{Platform, reach_segment_start};
use crate::batch::{Batch, Job, Kernel};
use crate::emit::Output;
use crate::function::FunctionCompiler;
use crate::legalize::{Context, legalize};
use crate::options::{Options, Passes};
use crate::waterfall::insert_waterfalls;

/// It keeps its working memory from one module to the next.
#[derive(Default)]
pub struct Compiler {
    work: Workspace,
    worker: FunctionCompiler,
}

/// A module whose functions are optimised, legal and in normal form.
pub struct Prepared {
    module: Module,
    functions: Vec<(FuncId, Layout)>,
    platform: Platform,
    passes: Passes,
    threads: Option<NonZeroUsize>,
}

impl Compiler {
    pub fn code_object(&mut self, module: Module, options: &Options) -> Result<Vec<u8>, Error> {
        let prepared = self.prepare(module, options)?;
        self.generate(prepared, Output::CodeObject)
    }

    /// Text that assembles to the same code object.
    pub fn assembly(&mut self, module: Module, options: &Options) -> Result<String, Error> {
        let prepared = self.prepare(module, options)?;
        Ok(String::from_utf8(self.generate(prepared, Output::Assembly)?).expect("assembly is text"))
    }

    /// The steps that work on IR.
    pub fn prepare(&mut self, mut module: Module, options: &Options) -> Result<Prepared, Error> {
        let platform = options.apply(&mut module)?;
        let functions = self.legalize(&mut module, platform)?;
        Ok(Prepared { module, functions, platform, passes: options.passes, threads: options.threads })
    }

    /// The steps that work on machine code.
    pub fn generate(&mut self, prepared: Prepared, output: Output) -> Result<Vec<u8>, Error> {
        let Prepared { module, functions, platform, passes, threads } = prepared;
        let job = Job::new(&module, platform, output, passes)?;
        let Batch { mut emitter, resources, kernels } = job.run(&functions, &mut self.worker, threads)?;

        let resources = job.usage.include_callees(resources);
        for Kernel { id, entry, kernargs, lds_bytes, metadata } in kernels {
            let resources = resources[id.index()];
            let descriptor = entry.descriptor(kernargs, lds_bytes, resources, module.functions[id].loc)?;
            emitter.describe_kernel(id, descriptor, KernelMetadata { agpr_count: resources.agprs, ..metadata });
        }
        emitter.finish(&module)
    }

    fn legalize(&mut self, module: &mut Module, platform: Platform) -> Result<Vec<(FuncId, Layout)>, Error> {
        let (target, hsa) = (platform.target, platform.is_hsa());
        let capabilities = Capabilities {
            wave_size: target.wave_size(),
            packed_half: target.supports(Feature::Packed16),
            packed_short: target.supports(Feature::Packed16),
            unaligned_global: hsa && target.supports(Feature::UnalignedGlobalAccess),
            wave_atomics: true,
        };
        if platform.first_kernarg() != 0 {
            reach_segment_start(module, platform, &mut self.work);
        }
        optimize(module, &capabilities, &mut self.work)?;
        let context = Context { target, hsa, version: platform.version() };
        let defined = module.functions.iter_mut().filter(|(_, func)| !func.is_declaration());
        let prepared = defined.map(|(id, func)| {
            legalize(func, &mut module.types, &context, &mut self.work)?;
            let layout = normalize(func, &mut self.work);
            Ok((id, insert_waterfalls(func, &mut module.types, layout, &mut self.work)))
        });
        prepared.collect()
    }
}
