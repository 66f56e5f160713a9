//! Finds the runs of a trace that the engine may [compile](crate::engine::native).

use wavejit_isa::Opcode;

use super::Translator;
use crate::engine::native::{Computation, Formula, Run};
use crate::engine::{Handler, Op, Slot};

impl Translator<'_> {
    /// Emits the handler of `opcode` without modifiers.
    pub(super) fn emit_plain(&mut self, opcode: Opcode, handler: Handler, op: Op) {
        let follows_exec = op.mask == Slot::ALL || self.mask_words(Slot::EXEC).contains(&op.mask);
        if let Some(computations) = self.computations.as_mut().filter(|_| follows_exec)
            && let Some(formula) = Formula::of(opcode, op.srcs.map(|row| self.program.constants.value(row)))
        {
            computations.push((self.program.code.len(), Computation { formula, dst: op.dst, srcs: op.srcs }));
        }
        self.emit(handler, op);
    }

    /// Follows the trace's last operation.
    pub(super) fn add_runs(self) {
        for neighbours in self.computations.iter().flat_map(|all| all.chunk_by(|(a, _), (b, _)| a + 1 == *b)) {
            if let Some(run) = Run::new(self.simd, neighbours.iter().map(|(_, computation)| computation.clone())) {
                self.program.code.add_run(neighbours[0].0, run);
            }
        }
    }
}
