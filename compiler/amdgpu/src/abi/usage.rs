//! What each function needs from its callers, and so in the end from its kernel's descriptor.

use cranelift_entity::EntityRef;
use wavejit_ir::{
    AddrSpace, Block, Error, FuncId, Function, GlobalId, Initializer, Intrinsic, Module, Op, Selection, Value,
};
use wavejit_isa::{Feature, Target};

use super::call_graph::CallGraph;
use super::{Input, Resources};

/// What a function does itself.
#[derive(Default)]
pub struct LocalUsage {
    /// Nodes of the call graph.
    pub callees: Vec<usize>,
    /// A guard is no call.
    pub makes_calls: bool,
    pub lds_variables: Vec<GlobalId>,
    pub uses_lds: bool,
    pub multiplies_matrices: bool,
    pub has_variables: bool,
    pub has_dynamic_variables: bool,
}

/// What it passes on to its callers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Requirements {
    pub services: Services,
    /// A bit for each [`Input`].
    inputs: u16,
    /// A bit for each dword of the hidden arguments that is read at a known place.
    pub hidden_dwords: u64,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Services: u8 {
        const SCRATCH = 1;
        const FLAT_ACCESS = 2;
        /// The LDS variables that functions use.
        const SHARED_LDS = 4;
        const UNKNOWN_HIDDEN_ARGUMENTS = 8;
    }
}

impl Requirements {
    pub fn reaches_scratch_by_flat_addresses(self) -> bool {
        self.services.contains(Services::SCRATCH | Services::FLAT_ACCESS)
    }

    /// [`Input::Arguments`] stands for the hidden ones here.
    pub fn has_input(self, input: Input) -> bool {
        self.inputs >> input as u32 & 1 != 0
    }

    pub fn last_item_axis(self) -> usize {
        Input::ITEM_IDS.iter().rposition(|&id| self.has_input(id)).unwrap_or(0)
    }

    /// The registers that a caller must fill.
    pub fn inputs_for_call(self, target: Target) -> impl Iterator<Item = Input> {
        Input::ALL.into_iter().filter(move |&input| match input {
            Input::ItemIdX => self.has_input(input) || self.last_item_axis() > 0,
            Input::ItemIdY | Input::ItemIdZ => false,
            _ if Input::GROUP_IDS.contains(&input) && target.supports(Feature::ArchitectedSgprs) => false,
            _ => self.has_input(input),
        })
    }

    fn add_input(&mut self, input: Input) {
        self.inputs |= 1 << input as u32;
    }

    fn join(self, other: Self) -> Self {
        Self {
            services: self.services | other.services,
            inputs: self.inputs | other.inputs,
            hidden_dwords: self.hidden_dwords | other.hidden_dwords,
        }
    }
}

pub struct ModuleUsage {
    local: Vec<LocalUsage>,
    required: Vec<Requirements>,
    graph: CallGraph,
    any_use_lds: bool,
    any_have_variables: bool,
}

impl ModuleUsage {
    pub fn of_module(module: &Module) -> Result<Self, Error> {
        let (mut local, mut required) = (Vec::new(), Vec::new());
        for func in module.functions.values() {
            let mut scan = Scan { module, func, local: LocalUsage::default(), required: Requirements::default() };
            scan.run()?;
            local.push(scan.local);
            required.push(scan.required);
        }
        let callable = module.functions.iter().filter(|(_, func)| !func.is_kernel && !func.is_declaration());
        local.push(LocalUsage { callees: callable.map(|(id, _)| id.index()).collect(), ..LocalUsage::default() });
        required.push(Requirements::default());

        let graph = CallGraph::new(local.len(), |node| &local[node].callees);
        graph.spread(|node| &local[node].callees, &mut required, Requirements::join);
        let any_use_lds = local.iter().any(|local| local.uses_lds);
        let any_have_variables = local.iter().any(|local| local.has_variables);
        Ok(Self { local, required, graph, any_use_lds, any_have_variables })
    }

    pub fn of(&self, id: FuncId) -> &LocalUsage {
        &self.local[id.index()]
    }

    /// What is required by a function and by all that it reaches.
    pub fn reaching(&self, id: FuncId) -> Requirements {
        self.required[id.index()]
    }

    /// `None` is the target of an indirect call.
    pub fn of_callee(&self, callee: Option<FuncId>) -> Requirements {
        self.required[callee.map_or(self.required.len() - 1, FuncId::index)]
    }

    pub fn any_use_lds(&self) -> bool {
        self.any_use_lds
    }

    pub fn any_have_variables(&self) -> bool {
        self.any_have_variables
    }

    /// Each function's resources with those of its callees, by index.
    pub fn include_callees(&self, own: Vec<(FuncId, Resources)>) -> Vec<Resources> {
        let mut resources = vec![Resources::default(); self.local.len()];
        own.into_iter().for_each(|(id, own)| resources[id.index()] = own);
        for caller in self.graph.callees_first() {
            let deepest = self.local[caller].callees.iter().map(|&callee| resources[callee].stack_bytes).max();
            resources[caller].stack_bytes += deepest.unwrap_or(0);
            resources[caller].has_dynamic_stack |= self.graph.closes_cycle[caller];
        }
        self.graph.spread(|node| &self.local[node].callees, &mut resources, Resources::sharing_registers_with);
        resources
    }
}

struct Scan<'a> {
    module: &'a Module,
    func: &'a Function,
    local: LocalUsage,
    required: Requirements,
}

impl Scan<'_> {
    fn run(&mut self) -> Result<(), Error> {
        let func = self.func;
        // Arithmetic needs nothing, and names no pointer.
        for &inst in func.blocks.values().flatten().filter(|&&inst| !matches!(func[inst].op, Op::Binary(_))) {
            self.instruction(inst)?;
            func.args(inst).iter().for_each(|&arg| self.operand(inst, arg));
        }
        self.local.callees.sort_unstable();
        self.local.callees.dedup();
        self.local.lds_variables.sort_unstable();
        self.local.lds_variables.dedup();
        Ok(())
    }

    fn instruction(&mut self, inst: Value) -> Result<(), Error> {
        use Intrinsic::*;
        let func = self.func;
        match func[inst].op {
            Op::Call(id) => {
                let callee = &self.module.functions[id];
                if callee.is_declaration() || callee.is_kernel {
                    let why = if callee.is_kernel { "is a kernel, which cannot be called" } else { "is not defined" };
                    return Err(Error::new(func[inst].loc, format!("`{}` {why}", callee.name)));
                }
                self.call(id.index());
            }
            Op::CallIndirect => self.call(self.module.functions.len()),
            Op::Guard(handler) => self.local.callees.push(handler.index()),
            Op::Alloca { .. } => {
                let is_static = func[inst].block == Block::ENTRY && func.as_constant(func.args(inst)[0]).is_some();
                self.local.has_variables = true;
                self.local.has_dynamic_variables |= !is_static;
            }
            Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) => match func[func.args(inst)[0]].ty.addr_space()
            {
                Some(AddrSpace::Flat) => self.required.services.insert(Services::FLAT_ACCESS),
                Some(AddrSpace::Private) => self.required.services.insert(Services::SCRATCH),
                _ => {}
            },
            Op::Intrinsic(Assembly) => self.required.services.insert(Services::FLAT_ACCESS),
            Op::Intrinsic(StackSave | StackRestore) => {
                (self.local.has_variables, self.local.has_dynamic_variables) = (true, true);
            }
            Op::Intrinsic(intrinsic) if let Selection::Native(&[opcode, ..]) = intrinsic.info().selection => {
                self.local.multiplies_matrices |= opcode.info().matrix.is_some();
            }
            Op::Intrinsic(intrinsic) => self.required.add_input(match intrinsic {
                WorkItemIdX => Input::ItemIdX,
                WorkItemIdY => Input::ItemIdY,
                WorkItemIdZ => Input::ItemIdZ,
                WorkGroupIdX => Input::GroupIdX,
                WorkGroupIdY => Input::GroupIdY,
                WorkGroupIdZ => Input::GroupIdZ,
                DispatchPtr => Input::DispatchPtr,
                DispatchId => Input::DispatchId,
                QueuePtr => Input::QueuePtr,
                ImplicitArgPtr => Input::Arguments,
                GroupStaticSize => Input::DynamicLds,
                _ => return Ok(()),
            }),
            _ => {}
        }
        if self.local.has_variables {
            self.required.services.insert(Services::SCRATCH);
        }
        Ok(())
    }

    fn call(&mut self, node: usize) {
        self.local.callees.push(node);
        self.local.makes_calls = true;
        self.required.services.insert(Services::SCRATCH);
    }

    #[inline]
    fn operand(&mut self, user: Value, value: Value) {
        let func = self.func;
        match func[value].ty.addr_space() {
            Some(AddrSpace::Local) => {
                self.local.uses_lds = true;
                if let Op::Global(id) = func[value].op {
                    self.lds_variable(id);
                }
            }
            Some(AddrSpace::Constant) => {
                let Some(offset) = hidden_offset(func, value) else { return };
                match func[user].op {
                    Op::Load(_) if offset < 256 => {
                        let dwords = (offset % 4 + self.module.types.store_size(func[user].ty)).div_ceil(4);
                        self.required.hidden_dwords |= ((1 << dwords) - 1) << (offset / 4);
                    }
                    _ if hidden_offset(func, user).is_some() => {}
                    _ => self.required.services.insert(Services::UNKNOWN_HIDDEN_ARGUMENTS),
                }
            }
            _ => {}
        }
    }

    fn lds_variable(&mut self, id: GlobalId) {
        self.local.lds_variables.push(id);
        if !self.func.is_kernel {
            self.required.services.insert(Services::SHARED_LDS);
        }
        if matches!(self.module.globals[id].initializer, Initializer::External) {
            self.required.add_input(Input::DynamicLds);
        }
    }
}

/// Where `pointer` lies among the hidden arguments, if it plainly does.
fn hidden_offset(func: &Function, pointer: Value) -> Option<u64> {
    let is_start = |value: Value| func[value].op == Op::Intrinsic(Intrinsic::ImplicitArgPtr);
    match (func[pointer].op, func.args(pointer)) {
        (Op::PtrAdd, &[base, offset]) if is_start(base) => func.as_constant(offset),
        _ => is_start(pointer).then_some(0),
    }
}
