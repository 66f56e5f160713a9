//! The order in which a module's functions are lowered, inlined and optimised.
//!
//! Work starts at what is exported, and goes on to what that still uses once it is optimised. Unoptimised callees are
//! shrunk first, from the bottom up, so that layers of small functions fold away one by one.

use cranelift_entity::SecondaryMap;
use wavejit_ir::{Error, FuncId, Function, GlobalId, Initializer, Linkage, Module, Op, Symbol, Triple, Type};

use crate::inline::{Plan, inline_calls};
use crate::pipeline::Pipeline;
use crate::{Capabilities, Context, Workspace, loops, memory, probes, unused_globals};

/// Inlines, simplifies, and lowers every type to those that registers hold. Afterwards:
///
/// - Unused internal functions have no body, and unused internal globals are gone.
/// - Integers are `i1`, `i32` or `i64`. `i8` and `i16` occur only in memory accesses, kernel parameters and casts.
/// - `bfloat` is only moved and converted. `<2 x half>` is computed on only if the machine can.
/// - `<N x i32>` is loaded, stored, built and taken apart, and `<2 x i32>` also cast to and from 64-bit scalars.
/// - Kernels load their aggregate parameters from the kernarg segment. Other functions take scalars, and return
///   several as a struct.
/// - The constant part of an address is added last.
/// - A kernel's pointer parameters say whether it writes through them, and as what it accesses them.
/// - Loads that no write can precede are flagged `INVARIANT` or `NO_CLOBBER`.
pub fn optimize(module: &mut Module, capabilities: &Capabilities, work: &mut Workspace) -> Result<(), Error> {
    let foreign_wave_size = module.stated_wave_sizes().find(|&lanes| lanes != capabilities.wave_size);
    probes::list_variables(module);
    memory::align_local_arrays(&mut module.globals);
    work.unroll_budget = loops::module_budget(module);
    work.tables.allow_expansion_of(module);

    let mut walk = Walk::new(module, capabilities, work);
    walk.internalize_callees();
    let mut pending = exported_symbols(walk.module);
    let (mut used_functions, mut used_globals) =
        (SecondaryMap::<FuncId, bool>::new(), SecondaryMap::<GlobalId, bool>::new());
    // A function that is both kept and inlined is copied as it was before its own turn.
    let mut finished = Vec::new();
    pending.reverse();
    while let Some(symbol) = pending.pop() {
        match symbol {
            Symbol::Func(id)
                if !std::mem::replace(&mut used_functions[id], true) && !walk.module.functions[id].is_declaration() =>
            {
                let func = walk.optimize(id, foreign_wave_size)?;
                if walk.module.functions.len() > 1 {
                    pending.extend(named_symbols(&func));
                }
                finished.push((id, func));
            }
            Symbol::Global(id) if !std::mem::replace(&mut used_globals[id], true) => {
                if let Initializer::Data { relocations, .. } = &walk.module.globals[id].initializer {
                    pending.extend(relocations.iter().map(|relocation| relocation.symbol));
                }
            }
            _ => {}
        }
    }
    module.functions.values_mut().for_each(|func| func.blocks.clear());
    finished.into_iter().for_each(|(id, func)| module.functions[id] = func);
    unused_globals::remove_unused_globals(module);
    Ok(())
}

fn exported_symbols(module: &Module) -> Vec<Symbol> {
    let is_exported = |linkage: Linkage| linkage == Linkage::External;
    let functions =
        module.functions.iter().filter(|(_, func)| is_exported(func.linkage)).map(|(id, _)| Symbol::Func(id));
    let globals =
        module.globals.iter().filter(|(_, global)| is_exported(global.linkage)).map(|(id, _)| Symbol::Global(id));
    functions.chain(globals).collect()
}

fn named_symbols(func: &Function) -> impl Iterator<Item = Symbol> {
    let insts = func.blocks.values().flatten();
    insts.flat_map(|inst| func.args(*inst).iter().chain([inst])).filter_map(|&value| match func[value].op {
        Op::Call(id) | Op::Guard(id) | Op::Func(id) => Some(Symbol::Func(id)),
        Op::Global(id) => Some(Symbol::Global(id)),
        _ => None,
    })
}

struct Walk<'a> {
    module: &'a mut Module,
    capabilities: &'a Capabilities,
    work: &'a mut Workspace,
    /// `None` if there are only kernels.
    plan: Option<Plan>,
    handlers: SecondaryMap<FuncId, bool>,
    /// Whether a function or any that is inlined into it came with variables on the stack.
    is_raw: SecondaryMap<FuncId, bool>,
}

impl<'a> Walk<'a> {
    fn new(module: &'a mut Module, capabilities: &'a Capabilities, work: &'a mut Workspace) -> Self {
        let has_callees = module.functions.values().any(|func| !func.is_kernel && !func.is_declaration());
        let plan = has_callees.then(|| Plan::new(module));
        let handlers = module
            .functions
            .iter()
            .filter(|(_, func)| func.attributes.is_guard_handler)
            .map(|(id, _)| (id, true))
            .collect();
        Self { module, capabilities, work, plan, handlers, is_raw: SecondaryMap::new() }
    }

    /// A module with kernels is a whole program, so a function needs no body once all calls of it are inlined. One that
    /// nothing calls is kept, since it can only be there to be compiled.
    fn internalize_callees(&mut self) {
        let functions = &mut self.module.functions;
        if let Some(plan) = self.plan.as_ref().filter(|_| functions.values().any(|func| func.is_kernel)) {
            let called = functions.iter_mut().filter(|&(id, ref func)| plan.is_called(id) && !func.is_kernel);
            called.for_each(|(_, func)| func.linkage = Linkage::Internal);
        }
    }

    fn take(&mut self, id: FuncId) -> Function {
        let stand_in = Function::new(Box::default(), Type::VOID, self.module.functions[id].loc);
        std::mem::replace(&mut self.module.functions[id], stand_in)
    }

    fn pipeline<'p>(&'p mut self, func: &'p mut Function) -> Pipeline<'p> {
        let (triple, Module { types, globals, code_object_version, is_probed, .. }) =
            (self.module.triple(), &mut *self.module);
        let has_hidden_group_size = triple == Triple::Hsa && *code_object_version != Some(4);
        let (capabilities, handlers, has_host_pointers) = (self.capabilities, &self.handlers, triple != Triple::Bare);
        let context = Context {
            capabilities,
            globals,
            handlers,
            has_hidden_group_size,
            has_host_pointers,
            is_probed: *is_probed,
        };
        Pipeline::new(func, types, context, self.work)
    }

    fn inline_into(&mut self, func: &mut Function) {
        if let Some(plan) = &self.plan {
            inline_calls(func, &self.module.functions, plan, &self.module.debug, self.work);
        }
    }

    fn optimize(&mut self, id: FuncId, foreign_wave_size: Option<u32>) -> Result<Function, Error> {
        let Some(plan) = &mut self.plan else {
            let mut func = self.take(id);
            let mut pipeline = self.pipeline(&mut func);
            return pipeline.lower().and_then(|()| pipeline.run(false, foreign_wave_size)).map(|()| func);
        };
        for callee in plan.callees_first(id) {
            self.prepare(callee)?;
        }
        let is_inlined = self.plan.as_ref().is_some_and(|plan| plan.is_inlined(id));
        let mut func = if is_inlined { self.module.functions[id].clone() } else { self.take(id) };
        self.inline_into(&mut func);
        self.pipeline(&mut func).run(true, foreign_wave_size).map(|()| func)
    }

    /// Lowers a function, and settles whether it is inlined.
    fn prepare(&mut self, id: FuncId) -> Result<(), Error> {
        let mut func = self.take(id);
        if !func.is_declaration() {
            let mut pipeline = self.pipeline(&mut func);
            pipeline.lower()?;
            let has_variables = pipeline.has_variables();
            let calls_raw = |&inst: &_| matches!(func[inst].op, Op::Call(callee) if self.is_raw[callee]);
            self.is_raw[id] = has_variables || func.blocks.values().flatten().any(calls_raw);
        }
        if self.is_raw[id] && self.plan.as_ref().is_some_and(|plan| plan.is_worth_shrinking(id, &func)) {
            self.inline_into(&mut func);
            self.pipeline(&mut func).shrink();
        }
        self.plan.iter_mut().for_each(|plan| plan.decide(id, &func));
        self.module.functions[id] = func;
        Ok(())
    }
}
