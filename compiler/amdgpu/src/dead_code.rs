//! Removes the machine instructions that selection made in vain.
//!
//! Selection computes every dword of every value, even where a later pattern folds it or only its low half is read.
//! One backward sweep finds them. The parameters of loop headers count as needed, since the IR has no dead cycles.

use crate::mir::{Exit, Function, Role, Word};
use crate::tables::reset;

pub fn remove_dead_code(func: &mut Function, needed: &mut Vec<bool>) {
    reset(needed, func.key_count(), false);
    for index in (0..func.blocks.len()).rev() {
        match func.blocks[index].exit {
            Exit::Jump(to) => {
                for position in 0..func.blocks[index].args.len() {
                    let param = func.blocks[to].params[position];
                    needed[param.key()] |= to <= index;
                    match func.blocks[index].args[position] {
                        _ if !needed[param.key()] => func.blocks[index].args[position] = None,
                        Some(Word::Virt(arg)) => needed[arg.key()] = true,
                        _ => {}
                    }
                }
            }
            Exit::Divergent { mask, .. } => mask.0.iter().for_each(|virt| needed[virt.key()] = true),
            Exit::Uniform { test, .. } => func.uses(test).iter().for_each(|used| needed[used.virt.key()] = true),
            Exit::Wave { .. } | Exit::End => {}
        }

        let mut insts = std::mem::take(&mut func.blocks[index].insts);
        let mut first_kept = insts.len();
        let mut scc_is_read = false;
        for position in (0..insts.len()).rev() {
            let id = insts[position];
            let role = func[id].role;
            let has_effects = matches!(role, Role::Store(_) | Role::Effect);
            if has_effects || scc_is_read || func.defs(id).iter().any(|def| needed[def.virt.key()]) {
                func.uses(id).iter().for_each(|used| needed[used.virt.key()] = true);
                scc_is_read = role == Role::ReadsScc;
                first_kept -= 1;
                insts[first_kept] = id;
            }
        }
        insts.drain(..first_kept);
        func.blocks[index].insts = insts;
    }
}
