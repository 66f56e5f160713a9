//! Gives the dropped values their slots, and stores each one after its definition.
//!
//! Values whose lives do not overlap share a slot. A value that a loop carries in memory is stored straight into the
//! slot of the parameter that it becomes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wavejit_ir::Loc;

use super::{Decisions, Fate, Liveness};
use crate::mir::{Bank, Exit, Function, Kind, Location, Virt, Word};

/// Returns the number of slots.
pub fn place_spills(func: &mut Function, liveness: &Liveness, bank: Bank, decisions: &mut Decisions) -> u32 {
    let fates = &mut decisions.fates;
    if !fates.iter().any(|fate| fate.has_slot) {
        return 0;
    }
    let count = number_slots(func, liveness, bank, fates);
    for block in 0..func.blocks.len() {
        insert_stores(func, block, bank, fates);
    }
    count
}

fn number_slots(func: &Function, liveness: &Liveness, bank: Bank, fates: &mut [Fate]) -> u32 {
    let mut lives: Vec<(u32, u32)> = liveness.def.iter().zip(&liveness.last).map(|(&def, &last)| (def, last)).collect();
    let mut owners: Vec<usize> = (0..fates.len()).collect();
    for (from, block) in func.blocks.iter().enumerate() {
        let Exit::Jump(to) = block.exit else { continue };
        let end = liveness.end(from);
        for (&arg, param) in block.args.iter().zip(&func.blocks[to].params).filter(|(_, param)| param.bank() == bank) {
            let param = param.index();
            if fates[param].first_reg.is_some() {
                continue;
            }
            lives[param] = (lives[param].0.min(end), lives[param].1.max(end));
            if let Some(arg) = arg.and_then(Word::virt).filter(|arg| arg.bank() == bank).map(Virt::index)
                && to <= from
                && fates[param].has_slot
                && fates[arg].first_reg.is_some()
                && liveness.def[arg] >= liveness.last[param]
                && liveness.last[arg] <= end
            {
                owners[arg] = param;
            }
        }
    }

    let mut order: Vec<usize> =
        (0..fates.len()).filter(|&value| fates[value].has_slot && owners[value] == value).collect();
    order.sort_unstable_by_key(|&value| (lives[value], value));
    let mut busy_until: BinaryHeap<Reverse<(u32, u32)>> = BinaryHeap::new();
    for value in order {
        let (first, last) = lives[value];
        let reusable = busy_until.peek().is_some_and(|&Reverse((until, _))| until < first);
        let reused = if reusable { busy_until.pop() } else { None };
        fates[value].slot = reused.map_or(busy_until.len() as u32, |Reverse((_, slot))| slot);
        busy_until.push(Reverse((last, fates[value].slot)));
    }
    for (value, owner) in owners.into_iter().enumerate() {
        fates[value].slot = fates[owner].slot;
    }
    busy_until.len() as u32
}

fn insert_stores(func: &mut Function, block: usize, bank: Bank, fates: &[Fate]) {
    let insts = std::mem::take(&mut func.blocks[block].insts);
    let store = |func: &mut Function, virt: Virt, loc| {
        if virt.bank() == bank
            && let Fate { has_slot: true, first_reg: Some(reg), slot, .. } = fates[virt.index()]
        {
            let copy = func.create_copy(bank, Location::Slot(slot), Location::Reg(reg), loc);
            func.blocks[block].insts.push(copy);
        }
    };

    let mut arrivals = func.blocks[block].params.clone();
    arrivals.extend(func.incoming.iter().filter(|_| block == 0).map(|&(virt, _)| virt));
    let loc = insts.first().map_or(Loc::default(), |&inst| func[inst].loc);
    arrivals.into_iter().for_each(|virt| store(func, virt, loc));
    for inst in insts {
        if let Kind::Copy { bank: copied, from: Location::Slot(slot), .. } = &mut func[inst].kind
            && *copied == bank
        {
            *slot = fates[*slot as usize].slot;
        }
        func.blocks[block].insts.push(inst);
        for def in func[inst].defs() {
            store(func, func.refs[def].virt, func[inst].loc);
        }
    }
}
