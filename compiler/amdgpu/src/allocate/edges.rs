//! The copies that take values from where one block leaves them to where the next expects them.

use rustc_hash::FxHashMap;
use wavejit_ir::Loc;

use super::file::File;
use super::parallel::{Mover, Step};
use super::{Budget, Decisions, Liveness};
use crate::mir::{Bank, Exit, Function, InstId, Location, Op, Pseudo, Virt, Word};

pub fn reconcile(
    func: &mut Function,
    liveness: &Liveness,
    budget: &Budget,
    file: &File,
    decisions: &mut Decisions,
    mover: &mut Mover,
) {
    let bank = budget.bank;
    for from in 0..func.blocks.len() {
        // The targets of a branch have no other predecessor, so they took over its state as it was.
        let Exit::Jump(to) = func.blocks[from].exit else { continue };
        let Decisions { entries, exits, assignments, .. } = &*decisions;
        let (exit, entry) = (file.holders_at(&exits[from]), file.holders_at(&entries[to]));
        let source = |virt: Virt| {
            let reg = exit.iter().position(|&holder| holder == virt.into());
            reg.map_or_else(|| assignments[virt.index()].backing(), |reg| Location::Reg(reg as u16))
        };

        let to_compare = if std::ptr::eq(exit, entry) { &[] } else { entry };
        for (reg, holder) in to_compare.iter().enumerate().filter(|&(reg, holder)| exit.get(reg) != Some(holder)) {
            if let Some(virt) = holder.expand().filter(|&virt| liveness.of(virt).def < liveness.start(to)) {
                mover.add(Location::Reg(reg as u16), source(virt));
            }
        }
        for (&arg, param) in func.blocks[from].args.iter().zip(&func.blocks[to].params) {
            let Some((arg, place)) = arg
                .filter(|_| param.bank() == bank)
                .and_then(|arg| Some((arg, assignments[param.index()].param_location()?)))
            else {
                continue;
            };
            match arg {
                Word::Const(bits) => mover.add(place, Location::Const(bits)),
                Word::Virt(arg) if arg.bank() != bank => mover.add(place, Location::Scalar(arg)),
                Word::Virt(arg) if matches!(place, Location::Reg(reg) if exit.get(usize::from(reg)) == Some(&arg.into())) =>
                    {}
                Word::Virt(arg) if assignments[arg.index()].has_slot && assignments[arg.index()].backing() == place => {
                }
                Word::Virt(arg) => mover.add(place, source(arg)),
            }
        }

        if mover.is_empty() {
            continue;
        }

        let busy = exits[from].occupied | entries[to].occupied;
        let mut free = ((budget.usable | budget.spare) - busy).iter();
        let temporaries = [(); 2].map(|()| free.next().expect("two registers are spare"));
        let last_loc = |block: usize| func.blocks[block].insts.last().map(|&inst| func[inst].loc);
        let loc = (0..=from).rev().take(4).find_map(last_loc).unwrap_or(Loc::default());
        for &step in mover.order(temporaries, budget.can_swap) {
            let copy = match step {
                Step::Copy { to, from } => func.create_copy(bank, to, from, loc),
                Step::Swap(a, b) => func.create(Pseudo::Swap(a, b), &[], &[], loc),
            };
            if let Step::Copy { to: Location::Reg(reg), .. } = step {
                decisions.used.insert(reg);
            }
            func.blocks[from].insts.push(copy);
        }
    }
}

/// Empties a block of nothing but copies into the branch before it, if the other arm has no use for their registers.
/// That saves a jump, or the masks of a whole arm.
pub fn hoist_copies(func: &mut Function, liveness: &Liveness, bank: Bank, decisions: &Decisions) {
    for from in 0..func.blocks.len() {
        let &[first, second] = func.blocks[from].exit.targets() else { continue };
        for (arm, other) in [(first.max(second), first.min(second)), (first.min(second), first.max(second))] {
            let needed = &decisions.entries[other].occupied;
            let is_harmless = |&inst| match func[inst].op {
                Op::Pseudo(Pseudo::Copy { bank: copied, to: Location::Reg(reg), from }) if copied == bank => {
                    !needed.contains(reg) && !matches!(from, Location::Slot(_))
                }
                _ => false,
            };
            let leaves_loop = liveness.loop_around(from).is_some_and(|around| arm > around.latch);
            let insts = &func.blocks[arm].insts;
            if !leaves_loop
                && !insts.is_empty()
                && matches!(func.blocks[arm].exit, Exit::Jump(_))
                && insts.iter().all(is_harmless)
            {
                let copies = std::mem::take(&mut func.blocks[arm].insts);
                drop_repeats(func, bank, &copies, other);
                func.blocks[from].insts.extend(copies);
                break;
            }
        }
    }
}

/// Takes out of `block` the constants that the `hoisted` copies have put in place. The sums of a loop start with the
/// values that they have if it is skipped.
fn drop_repeats(func: &mut Function, bank: Bank, hoisted: &[InstId], block: usize) {
    let mut constants = FxHashMap::default();
    let mut is_repeat = |func: &Function, inst: InstId| match func[inst].op {
        Op::Pseudo(Pseudo::Copy { bank: copied, .. }) if copied != bank => false,
        Op::Pseudo(Pseudo::Copy { to: Location::Reg(reg), from, .. }) => {
            constants.insert(reg, from) == Some(from) && matches!(from, Location::Const(_))
        }
        Op::Machine(_) if !func[inst].is_call() => {
            func.defs(inst).iter().filter(|def| def.virt.bank() == bank).for_each(|def| _ = constants.remove(&def.reg));
            false
        }
        _ => {
            constants.clear();
            false
        }
    };
    hoisted.iter().for_each(|&copy| _ = is_repeat(func, copy));
    let mut insts = std::mem::take(&mut func.blocks[block].insts);
    insts.retain(|&inst| !is_repeat(func, inst));
    func.blocks[block].insts = insts;
}

pub fn remove_params(func: &mut Function, bank: Bank) {
    for from in 0..func.blocks.len() {
        if let Exit::Jump(to) = func.blocks[from].exit
            && !func.blocks[from].args.is_empty()
        {
            let mut args = std::mem::take(&mut func.blocks[from].args);
            let mut params = func.blocks[to].params.iter();
            args.retain(|_| params.next().is_some_and(|param| param.bank() != bank));
            func.blocks[from].args = args;
        }
    }
    func.blocks.iter_mut().for_each(|block| block.params.retain(|param| param.bank() != bank));
}
