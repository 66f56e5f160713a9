//! Decides which functions are inlined.
//!
//! A depth-first walk of the call graph finishes callees before callers, so each function's size is known with all
//! that is inlined into it. The target of a call that closes a cycle stays a function, which breaks every recursion.

use cranelift_entity::SecondaryMap;
use wavejit_ir::{Block, FuncId, Function, Inlining, Linkage, Module, Op};

/// A body this small costs less than the call.
const TINY: usize = 40;
/// How many instructions the copies of one function may add.
const GROWTH_PER_FUNCTION: usize = 50_000;
/// How many all copies may add, besides a multiple of the module's own size.
const GROWTH_PER_MODULE: usize = 300_000;
const GROWTH_FACTOR: usize = 8;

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
    size: usize,
    must_stay: bool,
    visit: Visit,
}

/// For each function, whether every direct call of it is replaced by its body.
pub(super) fn choose(module: &Module) -> SecondaryMap<FuncId, bool> {
    let mut nodes = call_graph(module);
    let mut budget = GROWTH_PER_MODULE + GROWTH_FACTOR * nodes.values().map(|node| node.size).sum::<usize>();
    let mut inlined = SecondaryMap::<FuncId, bool>::new();
    for id in callees_first(module, &mut nodes) {
        let (func, node) = (&module.functions[id], &nodes[id]);
        let callees = node.callees.iter().filter(|&&callee| inlined[callee]);
        let size = callees.fold(node.size, |size, &callee| size.saturating_add(nodes[callee].size));
        let copies = node.call_sites.saturating_sub(usize::from(func.linkage == Linkage::Internal));
        let growth = size.saturating_mul(copies);
        let is_wanted = growth <= GROWTH_PER_FUNCTION || func.attributes.inlining == Inlining::Always;
        if !node.must_stay && (size <= TINY || is_wanted && growth <= budget) {
            inlined[id] = true;
            budget = budget.saturating_sub(growth);
        }
        nodes[id].size = size;
    }
    inlined
}

fn call_graph(module: &Module) -> SecondaryMap<FuncId, Node> {
    let mut nodes = SecondaryMap::<FuncId, Node>::with_capacity(module.functions.len());
    for (id, func) in &module.functions {
        nodes[id].must_stay = func.is_kernel || func.is_declaration() || func.attributes.inlining == Inlining::Never;
        for (block, insts) in &func.blocks {
            nodes[id].size += insts.len();
            for &inst in insts {
                match func[inst].op {
                    Op::Call(callee) => {
                        nodes[id].callees.push(callee);
                        nodes[callee].call_sites += 1;
                    }
                    // Only a return frees the stack that it takes.
                    Op::Alloca { .. } if !is_static_alloca(func, block, func.args(inst)[0]) => {
                        nodes[id].must_stay = true
                    }
                    _ => {}
                }
            }
        }
    }
    nodes
}

fn is_static_alloca(func: &Function, block: Block, size: wavejit_ir::Value) -> bool {
    block == Block::ENTRY && func.as_constant(size).is_some()
}

fn callees_first(module: &Module, nodes: &mut SecondaryMap<FuncId, Node>) -> Vec<FuncId> {
    let mut order = Vec::with_capacity(module.functions.len());
    let mut path = Vec::new();
    for root in module.functions.keys() {
        if nodes[root].visit == Visit::New {
            path.push((root, 0));
        }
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
    }
    order
}
