//! Drops the internal globals that nothing refers to, and renumbers the rest.

use cranelift_entity::{EntityRef, SecondaryMap};
use wavejit_ir::{Function, GlobalId, Initializer, Linkage, Module, Op, Symbol, Value};

pub(crate) fn remove_unused_globals(module: &mut Module) {
    if module.globals.values().all(|global| global.linkage == Linkage::External) {
        return;
    }
    let is_used = find_used(module);
    if module.globals.keys().all(|id| is_used[id]) {
        return;
    }
    let mut new_ids = SecondaryMap::<GlobalId, Option<GlobalId>>::new();
    for (id, global) in std::mem::take(&mut module.globals).into_iter().filter(|&(id, _)| is_used[id]) {
        new_ids[id] = Some(module.globals.push(global));
    }
    for global in module.globals.values_mut() {
        let Initializer::Data { relocations, .. } = &mut global.initializer else { continue };
        for relocation in relocations {
            if let Symbol::Global(id) = &mut relocation.symbol {
                *id = new_ids[*id].expect("what a used global refers to is used");
            }
        }
    }
    module.functions.values_mut().for_each(|func| renumber(func, &new_ids));
}

fn find_used(module: &Module) -> SecondaryMap<GlobalId, bool> {
    let external = module.globals.iter().filter(|(_, global)| global.linkage == Linkage::External);
    let mut pending: Vec<GlobalId> = external.map(|(id, _)| id).collect();
    for func in module.functions.values() {
        for &inst in func.blocks.values().flatten().filter(|&&inst| !matches!(func[inst].op, Op::Binary(_))) {
            for &arg in func.args(inst) {
                if let Op::Global(id) = func[arg].op {
                    pending.push(id);
                }
            }
        }
    }
    let mut is_used = SecondaryMap::new();
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_used[id], true)
            && let Initializer::Data { relocations, .. } = &module.globals[id].initializer
        {
            pending.extend(relocations.iter().filter_map(|relocation| match relocation.symbol {
                Symbol::Global(id) => Some(id),
                Symbol::Func(_) => None,
            }));
        }
    }
    is_used
}

fn renumber(func: &mut Function, new_ids: &SecondaryMap<GlobalId, Option<GlobalId>>) {
    let moved = |value: Value| match func[value].op {
        Op::Global(id) if new_ids[id] != Some(id) => Some((value, new_ids[id])),
        _ => None,
    };
    let leaves: Vec<_> = (0..func.value_count()).map(Value::new).filter_map(moved).collect();
    // All old names go first, since a new one may equal one of them.
    leaves.iter().for_each(|&(leaf, _)| func.retire_leaf(leaf));
    let mut has_aliases = false;
    for (old, id) in leaves {
        if let Some(id) = id {
            let new = func.leaf(Op::Global(id), func[old].ty);
            func.replace(old, new);
            has_aliases = true;
        }
    }
    if has_aliases {
        func.resolve_aliases();
    }
}
