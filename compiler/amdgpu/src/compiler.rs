//! The steps that take a whole module to a file.

use cranelift_entity::EntityRef;
use wavejit_ir::{Error, FuncId, Function, Module};
use wavejit_isa::{Feature, Target};
use wavejit_object::KernelMetadata;
use wavejit_opt::cfg::{Layout, normalize};
use wavejit_opt::{Machine, Scratch, optimize};

use crate::abi::{Demands, Footprint, Kernargs, LdsLayout, Platform};
use crate::code::Code;
use crate::emit::{Emitter, Output};
use crate::function::FunctionCompiler;
use crate::legalize::{Context, legalize};
use crate::options::Options;
use crate::select::Surroundings;
use crate::turns::take_turns;

/// It keeps its working memory from one module to the next.
#[derive(Default)]
pub struct Compiler {
    scratch: Scratch,
    functions: FunctionCompiler,
    code: Code,
}

impl Compiler {
    pub fn code_object(&mut self, module: Module, options: &Options) -> Result<Vec<u8>, Error> {
        self.compile(module, options, Output::CodeObject)
    }

    /// Text that assembles to the same code object.
    pub fn assembly(&mut self, module: Module, options: &Options) -> Result<String, Error> {
        let text = self.compile(module, options, Output::Assembly)?;
        Ok(String::from_utf8(text).expect("assembly is text"))
    }

    fn compile(&mut self, mut module: Module, options: &Options, output: Output) -> Result<Vec<u8>, Error> {
        let (platform, target) = (options.apply(&mut module)?, options.target);
        let layouts = self.prepare(&mut module, platform)?;
        let module = &module;
        let demands = &Demands::of_module(module)?;
        let shared_lds = LdsLayout::of_functions(module, demands, target)?;
        let kernels = module.functions.values().filter(|func| func.is_kernel);
        let largest_group =
            kernels.map(|kernel| group_size_limit(kernel, target)).max().unwrap_or(target.max_workgroup_size());

        let mut emitter = Emitter::new(target, platform.abi, output, options.passes);
        let mut footprints = vec![Footprint::default(); module.functions.len()];
        let mut kernels = Vec::new();
        for (id, layout) in layouts {
            let func = &module.functions[id];
            let (kernargs, max_group_size) = (Kernargs::default(), largest_group);
            let mut around = Surroundings { module, platform, demands, id, lds: &shared_lds, kernargs, max_group_size };
            let own_lds;
            if func.is_kernel {
                own_lds = shared_lds.of_kernel(id, module, demands, target)?;
                around.kernargs = Kernargs::of(func, &module.types, demands.reaching(id), platform)?;
                (around.lds, around.max_group_size) = (&own_lds, group_size_limit(func, target));
            }
            let compiled = self.functions.compile(around, &layout, &mut self.code)?;
            let needs = emitter.add_function(id, &self.code)?;
            let sgprs = if needs.uses_spare { self.code.spare.indices().end as u32 } else { 0 };
            let added = Footprint { vgprs: needs.min_vgprs, sgprs, ..Footprint::default() };
            footprints[id.index()] = compiled.footprint.sharing_registers_with(added);

            if let Some(entry) = compiled.entry {
                let metadata = KernelMetadata {
                    max_flat_workgroup_size: around.max_group_size,
                    sgpr_spill_count: compiled.sgpr_spills,
                    vgpr_spill_count: compiled.vgpr_spills,
                    ..around.kernargs.metadata(func, &module.types, demands.reaching(id), platform)
                };
                kernels.push((id, entry, around.kernargs, around.lds.size(), metadata));
            }
        }

        demands.include_callees(&mut footprints);
        for (id, entry, kernargs, lds_bytes, metadata) in kernels {
            let descriptor = entry.descriptor(kernargs, lds_bytes, footprints[id.index()], module.functions[id].loc)?;
            emitter.describe_kernel(id, descriptor, metadata);
        }
        emitter.finish(module)
    }

    /// Leaves every function with a body optimised, legal and in normal form.
    fn prepare(&mut self, module: &mut Module, platform: Platform) -> Result<Vec<(FuncId, Layout)>, Error> {
        let (target, hsa) = (platform.target, platform.is_hsa());
        let machine = Machine {
            wave_size: target.wave_size(),
            packed_half: target.supports(Feature::Packed16),
            unaligned_global: hsa && target.supports(Feature::UnalignedGlobalAccess),
            wave_atomics: true,
        };
        optimize(module, &machine, &mut self.scratch)?;
        let context = Context { target, hsa, version: platform.version() };
        let defined = module.functions.iter_mut().filter(|(_, func)| !func.is_declaration());
        let prepared = defined.map(|(id, func)| {
            legalize(func, &mut module.types, &context, &mut self.scratch)?;
            let layout = normalize(func, &mut self.scratch);
 Ok((id, take_turns(func, &mut module.types, layout, &mut self.scratch)))
        });
        prepared.collect()
    }
}

fn group_size_limit(kernel: &Function, target: Target) -> u32 {
    let required = kernel.attributes.required_group_size.map(|sizes| sizes.into_iter().fold(1, u32::saturating_mul));
    required.or(kernel.attributes.max_group_size).unwrap_or(u32::MAX).clamp(1, target.max_workgroup_size())
}
