//! Removes instructions whose results nothing needs.
//!
//! Marking starts from side effects, so dead phi cycles go too. It counts uses as it goes, for later passes to read.

use wavejit_ir::{Function, Value};

use crate::Scratch;

/// How many operands name each value, as of the last removal of dead code.
#[derive(Default)]
pub(crate) struct Uses {
    counts: Vec<u32>,
    pending: Vec<Value>,
}

impl Uses {
    #[inline]
    fn mark_operands(&mut self, func: &Function, inst: Value) {
        for &arg in func.args(inst) {
            let count = &mut self.counts[arg.as_u32() as usize];
            *count += 1;
            if *count == 1 && !func[arg].op.has_effects() {
                self.pending.push(arg);
            }
        }
    }
}

/// `func` must have no aliases among its operands.
pub fn remove_dead_code(func: &mut Function, scratch: &mut Scratch) {
    let uses = &mut scratch.uses;
    uses.counts.clear();
    uses.counts.resize(func.value_count(), 0);
    for &inst in func.blocks.values().flatten().filter(|&&inst| func[inst].op.has_effects()) {
        uses.mark_operands(func, inst);
        while let Some(inst) = uses.pending.pop() {
            uses.mark_operands(func, inst);
        }
    }
    for block in func.blocks.keys() {
        let mut insts = std::mem::take(&mut func.blocks[block]);
        insts.retain(|&inst| uses.counts[inst.as_u32() as usize] != 0 || func[inst].op.has_effects());
        func.blocks[block] = insts;
    }
}
