//! Decides which functions are inlined.
//!
//! A depth-first walk of the call graph finishes callees before callers, so each function's size is known with all
//! that is inlined into it. The target of a call that closes a cycle stays a function, which breaks every recursion.

use cranelift_entity::SecondaryMap;
use wavejit_ir::{Block, FuncId, Function, Inlining, Linkage, Module, Op, Value};

/// A body this small costs less than the call.
const TINY: usize = 40;
/// How many instructions the copies of one function may add.
const GROWTH_PER_FUNCTION: usize = 50_000;
/// How many all copies may add, besides a multiple of the module's own size.
const GROWTH_PER_MODULE: usize = 300_000;
const GROWTH_FACTOR: usize = 8;
/// A function with one caller is optimised alone only up to this size, or a chain of calls would cost its square.
const SMALL: usize = 400;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    New,
    Open,
    Done,
}

#[derive(Clone, Default)]
struct Node {
    callees: Vec<FuncId>,
    call_sites: usize,
    /// With all that is inlined into it.
    size: usize,
    must_stay: bool,
    is_inlined: bool,
    visit: Visit,
}

pub(crate) struct Plan {
    nodes: SecondaryMap<FuncId, Node>,
    budget: usize,
}

impl Plan {
    pub fn new(module: &Module) -> Self {
        let (mut nodes, mut total) = (SecondaryMap::<FuncId, Node>::with_capacity(module.functions.len()), 0);
        for (id, func) in &module.functions {
            let stays = func.attributes.inlining == Inlining::Never || func.attributes.is_guard_handler;
            nodes[id].must_stay = func.is_kernel || func.is_declaration() || stays;
            for &inst in func.blocks.values().flatten() {
                total += 1;
                match func[inst].op {
                    Op::Call(callee) => {
                        nodes[id].callees.push(callee);
                        nodes[callee].call_sites += 1;
                    }
                    // Only a return frees the stack that it takes.
                    Op::Alloca { .. } if !is_static_alloca(func, inst) => nodes[id].must_stay = true,
                    _ => {}
                }
            }
        }
        Self { nodes, budget: GROWTH_PER_MODULE + GROWTH_FACTOR * total }
    }

    pub fn is_called(&self, id: FuncId) -> bool {
        self.nodes[id].call_sites > 0
    }

    /// Whether every direct call of it is replaced by its body.
    pub fn is_inlined(&self, id: FuncId) -> bool {
        self.nodes[id].is_inlined
    }

    /// `root` and all that it calls, less what was given before, with callees first.
    pub fn callees_first(&mut self, root: FuncId) -> Vec<FuncId> {
        let (nodes, mut order) = (&mut self.nodes, Vec::new());
        let mut path = Vec::from_iter((nodes[root].visit == Visit::New).then_some((root, 0)));
        while let Some((id, next)) = path.pop() {
            nodes[id].visit = Visit::Open;
            let Some(&callee) = nodes[id].callees.get(next) else {
                nodes[id].visit = Visit::Done;
                order.push(id);
                continue;
            };
            path.push((id, next + 1));
            match nodes[callee].visit {
                Visit::New => path.push((callee, 0)),
                Visit::Open => nodes[callee].must_stay = true,
                Visit::Done => {}
            }
        }
        order
    }

    fn size_of(&self, func: &Function) -> usize {
        let size = |&inst: &Value| match func[inst].op {
            Op::Call(callee) if self.is_inlined(callee) => self.nodes[callee].size,
            _ => 1,
        };
        func.blocks.values().flatten().map(size).fold(0, usize::saturating_add)
    }

    /// Whether to optimise it before it is copied. Its callees must have been decided.
    pub fn is_worth_shrinking(&self, id: FuncId, func: &Function) -> bool {
        let Node { must_stay, call_sites, .. } = self.nodes[id];
        !must_stay && call_sites > 0 && self.size_of(func) <= if call_sites > 1 { GROWTH_PER_FUNCTION } else { SMALL }
    }

    /// Its callees must have been decided.
    pub fn decide(&mut self, id: FuncId, func: &Function) {
        let (size, node) = (self.size_of(func), &mut self.nodes[id]);
        let copies = node.call_sites.saturating_sub(usize::from(func.linkage == Linkage::Internal));
        let growth = size.saturating_mul(copies);
        let is_wanted = growth <= GROWTH_PER_FUNCTION || func.attributes.inlining == Inlining::Always;
        (node.size, node.is_inlined) = (size, !node.must_stay && (size <= TINY || is_wanted && growth <= self.budget));
        if node.is_inlined {
            self.budget = self.budget.saturating_sub(growth);
        }
    }
}

fn is_static_alloca(func: &Function, alloca: Value) -> bool {
    func[alloca].block == Block::ENTRY && func.as_constant(func.args(alloca)[0]).is_some()
}
