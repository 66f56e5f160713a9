//! What each function needs from its callers, and so in the end from its kernel's descriptor.

use cranelift_entity::EntityRef;
use wavejit_ir::{AddrSpace, Block, Error, FuncId, Function, GlobalId, Initializer, Intrinsic, Module, Op, Value};
use wavejit_isa::{Feature, Target};

use super::call_graph::CallGraph;
use super::{Footprint, Input};

/// What a function does itself.
#[derive(Default)]
pub struct Habits {
    /// Nodes of the call graph.
    pub callees: Vec<usize>,
    pub lds_variables: Vec<GlobalId>,
    pub mentions_lds: bool,
    pub has_variables: bool,
    pub has_dynamic_variables: bool,
}

/// What it passes on to its callers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wants {
    /// A bit for each [`Input`], and one for each [`Want`] after them.
    flags: u32,
    /// A bit for each dword of the hidden arguments that is read at a known place.
    pub hidden_dwords: u64,
}

#[derive(Clone, Copy)]
pub enum Want {
    Scratch = Input::ALL.len() as isize,
    FlatAccess,
    /// The LDS variables that functions use.
    SharedLds,
    UnknownHiddenArguments,
}

impl Wants {
    pub fn has(self, want: Want) -> bool {
        self.flags >> want as u32 & 1 != 0
    }

    /// [`Input::Arguments`] stands for the hidden ones here.
    pub fn has_input(self, input: Input) -> bool {
        self.flags >> input as u32 & 1 != 0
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

    fn add(&mut self, want: Want) {
        self.flags |= 1 << want as u32;
    }

    fn add_input(&mut self, input: Input) {
        self.flags |= 1 << input as u32;
    }

    fn join(self, other: Self) -> Self {
        Self { flags: self.flags | other.flags, hidden_dwords: self.hidden_dwords | other.hidden_dwords }
    }
}

pub struct Demands {
    habits: Vec<Habits>,
    wants: Vec<Wants>,
    graph: CallGraph,
    any_mention_lds: bool,
    any_have_variables: bool,
}

impl Demands {
    pub fn of_module(module: &Module) -> Result<Self, Error> {
        let (mut habits, mut wants) = (Vec::new(), Vec::new());
        for func in module.functions.values() {
            let mut scan = Scan { module, func, habits: Habits::default(), wants: Wants::default() };
            scan.run()?;
            habits.push(scan.habits);
            wants.push(scan.wants);
        }
        let callable = module.functions.iter().filter(|(_, func)| !func.is_kernel && !func.is_declaration());
        habits.push(Habits { callees: callable.map(|(id, _)| id.index()).collect(), ..Habits::default() });
        wants.push(Wants::default());

        let graph = CallGraph::new(habits.len(), |node| &habits[node].callees);
        graph.spread(|node| &habits[node].callees, &mut wants, Wants::join);
        let any_mention_lds = habits.iter().any(|habits| habits.mentions_lds);
        let any_have_variables = habits.iter().any(|habits| habits.has_variables);
        Ok(Self { habits, wants, graph, any_mention_lds, any_have_variables })
    }

    pub fn of(&self, id: FuncId) -> &Habits {
        &self.habits[id.index()]
    }

    /// The wants of a function and of all that it reaches.
    pub fn reaching(&self, id: FuncId) -> Wants {
        self.wants[id.index()]
    }

    /// `None` is the target of an indirect call.
    pub fn of_callee(&self, callee: Option<FuncId>) -> Wants {
        self.wants[callee.map_or(self.wants.len() - 1, FuncId::index)]
    }

    pub fn any_mention_lds(&self) -> bool {
        self.any_mention_lds
    }

    pub fn any_have_variables(&self) -> bool {
        self.any_have_variables
    }

    /// Each function's footprint with those of its callees, by index.
    pub fn include_callees(&self, own: Vec<(FuncId, Footprint)>) -> Vec<Footprint> {
        let mut footprints = vec![Footprint::default(); self.habits.len()];
        own.into_iter().for_each(|(id, footprint)| footprints[id.index()] = footprint);
        for caller in self.graph.callees_first() {
            let deepest = self.habits[caller].callees.iter().map(|&callee| footprints[callee].stack_bytes).max();
            footprints[caller].stack_bytes += deepest.unwrap_or(0);
            footprints[caller].has_dynamic_stack |= self.graph.closes_cycle[caller];
        }
        self.graph.spread(|node| &self.habits[node].callees, &mut footprints, Footprint::sharing_registers_with);
        footprints
    }
}

struct Scan<'a> {
    module: &'a Module,
    func: &'a Function,
    habits: Habits,
    wants: Wants,
}

impl Scan<'_> {
    fn run(&mut self) -> Result<(), Error> {
        let func = self.func;
        for &inst in func.blocks.values().flatten() {
            self.instruction(inst)?;
            func.args(inst).iter().for_each(|&arg| self.operand(inst, arg));
        }
        self.habits.callees.sort_unstable();
        self.habits.callees.dedup();
        self.habits.lds_variables.sort_unstable();
        self.habits.lds_variables.dedup();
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
                self.habits.callees.push(id.index());
                self.wants.add(Want::Scratch);
            }
            Op::CallIndirect => {
                self.habits.callees.push(self.module.functions.len());
                self.wants.add(Want::Scratch);
            }
            Op::Alloca { .. } => {
                let is_static = func[inst].block == Block::ENTRY && func.as_constant(func.args(inst)[0]).is_some();
                self.habits.has_variables = true;
                self.habits.has_dynamic_variables |= !is_static;
            }
            Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) => match func[func.args(inst)[0]].ty.addr_space()
            {
                Some(AddrSpace::Flat) => self.wants.add(Want::FlatAccess),
                Some(AddrSpace::Private) => self.wants.add(Want::Scratch),
                _ => {}
            },
            Op::Intrinsic(StackSave | StackRestore) => {
                (self.habits.has_variables, self.habits.has_dynamic_variables) = (true, true);
            }
            Op::Intrinsic(intrinsic) => self.wants.add_input(match intrinsic {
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
        if self.habits.has_variables {
            self.wants.add(Want::Scratch);
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self, user: Value, value: Value) {
        let func = self.func;
        match func[value].ty.addr_space() {
            Some(AddrSpace::Local) => {
                self.habits.mentions_lds = true;
                if let Op::Global(id) = func[value].op {
                    self.lds_variable(id);
                }
            }
            Some(AddrSpace::Constant) => {
                let Some(offset) = hidden_offset(func, value) else { return };
                match func[user].op {
                    Op::Load(_) if offset < 256 => {
                        let dwords = (offset % 4 + self.module.types.store_size(func[user].ty)).div_ceil(4);
                        self.wants.hidden_dwords |= ((1 << dwords) - 1) << (offset / 4);
                    }
                    _ if hidden_offset(func, user).is_some() => {}
                    _ => self.wants.add(Want::UnknownHiddenArguments),
                }
            }
            _ => {}
        }
    }

    fn lds_variable(&mut self, id: GlobalId) {
        self.habits.lds_variables.push(id);
        if !self.func.is_kernel {
            self.wants.add(Want::SharedLds);
        }
        if matches!(self.module.globals[id].initializer, Initializer::External) {
            self.wants.add_input(Input::DynamicLds);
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
