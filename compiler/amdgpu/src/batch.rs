//! Compiles a module's functions in batches, which threads share out.
//!
//! Where a batch ends depends on the module alone, so the output is the same for any number of threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use wavejit_ir::{Error, FuncId, Function, Module};
use wavejit_isa::Target;
use wavejit_object::KernelMetadata;
use wavejit_opt::cfg::Layout;

use crate::abi::{Demands, Entry, Footprint, Kernargs, LdsLayout, Platform};
use crate::code::Code;
use crate::emit::{self, Emitter, Output};
use crate::finish::Passes;
use crate::function::FunctionCompiler;
use crate::select::Surroundings;

/// A batch of this many IR values takes some milliseconds, which is well worth a thread.
const BATCH_VALUES: usize = 4096;

/// What all the functions of a module share.
pub struct Job<'a> {
    module: &'a Module,
    platform: Platform,
    pub demands: Demands,
    shared_lds: LdsLayout,
    /// Any kernel may call a function, so functions must suit the largest workgroup.
    largest_group: u32,
    output: Output,
    passes: Passes,
}

/// The code of some functions.
pub struct Batch {
    pub emitter: Emitter,
    pub footprints: Vec<(FuncId, Footprint)>,
    pub kernels: Vec<Kernel>,
}

/// A kernel whose descriptor waits for the footprints of its callees.
pub struct Kernel {
    pub id: FuncId,
    pub entry: Entry,
    pub kernargs: Kernargs,
    pub lds_bytes: u32,
    pub metadata: KernelMetadata,
}

/// One thread's working memory.
#[derive(Default)]
pub struct Worker {
    compiler: FunctionCompiler,
    code: Code,
    emission: emit::Scratch,
}

impl<'a> Job<'a> {
    pub fn new(module: &'a Module, platform: Platform, output: Output, passes: Passes) -> Result<Self, Error> {
        let (target, demands) = (platform.target, Demands::of_module(module)?);
        let shared_lds = LdsLayout::of_functions(module, &demands, target)?;
        let groups = module.functions.values().filter(|func| func.is_kernel).map(|func| group_size_limit(func, target));
        let largest_group = groups.max().unwrap_or(target.max_workgroup_size());
        Ok(Self { module, platform, demands, shared_lds, largest_group, output, passes })
    }

    /// The calling thread works with `worker`. An error is that of the first function that has one.
    pub fn run(
        &self,
        functions: &[(FuncId, Layout)],
        worker: &mut Worker,
        threads: Option<NonZeroUsize>,
    ) -> Result<Batch, Error> {
        let mut values = 0;
        let is_last_of_batch = |&(id, _): &(FuncId, Layout)| {
            values = if values < BATCH_VALUES { values } else { 0 } + self.module.functions[id].value_count();
            values >= BATCH_VALUES
        };
        let batches: Vec<_> = functions.split_inclusive(is_last_of_batch).collect();
        if batches.len() <= 1 {
            return self.compile(functions, worker);
        }

        let next = AtomicUsize::new(0);
        let work = |worker: &mut Worker| {
            let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            Vec::from_iter(claimed.map_while(|index| Some((index, self.compile(batches.get(index)?, worker)))))
        };
        let threads = threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        let mut done = std::thread::scope(|scope| {
            // A thread that cannot start leaves its share to the others.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || work(&mut Worker::default())).ok();
            let helpers: Vec<_> = (1..threads.min(batches.len())).filter_map(spawn).collect();
            let mut done = work(worker);
            done.extend(helpers.into_iter().flat_map(|helper| helper.join().expect("compiling does not panic")));
            done
        });
        done.sort_unstable_by_key(|&(index, _)| index);
        done.into_iter().try_fold(self.empty_batch(), |mut all, (_, batch)| {
            let Batch { emitter, footprints, kernels } = batch?;
            all.emitter.append(emitter)?;
            all.footprints.extend(footprints);
            all.kernels.extend(kernels);
            Ok(all)
        })
    }

    fn empty_batch(&self) -> Batch {
        let emitter = Emitter::new(self.platform.target, self.platform.abi, self.output, self.passes);
        Batch { emitter, footprints: Vec::new(), kernels: Vec::new() }
    }

    fn compile(&self, functions: &[(FuncId, Layout)], worker: &mut Worker) -> Result<Batch, Error> {
        let mut batch = self.empty_batch();
        for (id, layout) in functions {
            self.add_function(*id, layout, worker, &mut batch)?;
        }
        Ok(batch)
    }

    fn add_function(&self, id: FuncId, layout: &Layout, worker: &mut Worker, batch: &mut Batch) -> Result<(), Error> {
        let Self { module, platform, ref demands, shared_lds: ref lds, largest_group: max_group_size, .. } = *self;
        let (func, wants) = (&module.functions[id], demands.reaching(id));
        let mut around =
            Surroundings { module, platform, demands, id, lds, kernargs: Kernargs::default(), max_group_size };
        let own_lds;
        if func.is_kernel {
            own_lds = lds.of_kernel(id, module, demands, platform.target)?;
            around.kernargs = Kernargs::of(func, &module.types, wants, platform)?;
            (around.lds, around.max_group_size) = (&own_lds, group_size_limit(func, platform.target));
        }

        let compiled = worker.compiler.compile(around, layout, &mut worker.code)?;
        let needs = batch.emitter.add_function(id, &worker.code, &mut worker.emission)?;
        let sgprs = if needs.uses_spare { worker.code.spare.indices().end as u32 } else { 0 };
        let added = Footprint { vgprs: needs.min_vgprs, sgprs, ..Footprint::default() };
        batch.footprints.push((id, compiled.footprint.sharing_registers_with(added)));

        if let Some(entry) = compiled.entry {
            let metadata = KernelMetadata {
                max_flat_workgroup_size: around.max_group_size,
                sgpr_spill_count: compiled.sgpr_spills,
                vgpr_spill_count: compiled.vgpr_spills,
                ..around.kernargs.metadata(func, &module.types, wants, platform)
            };
            batch.kernels.push(Kernel { id, entry, kernargs: around.kernargs, lds_bytes: around.lds.size(), metadata });
        }
        Ok(())
    }
}

fn group_size_limit(kernel: &Function, target: Target) -> u32 {
    let required = kernel.attributes.required_group_size.map(|sizes| sizes.into_iter().fold(1, u32::saturating_mul));
    required.or(kernel.attributes.max_group_size).unwrap_or(u32::MAX).clamp(1, target.max_workgroup_size())
}
