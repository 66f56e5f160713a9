//! The order of the passes.

use wavejit_ir::{Block, Error, Function, Op, Types};

use crate::census::Census;
use crate::if_conversion::Change;
use crate::{
    Capabilities, Context, Workspace, address_spaces, buffers, cfg, guards, if_conversion, loops, lower, memory,
    params, probes, remove_dead_code, simplify, sroa, threading,
};

/// Bounds the repeats of passes that uncover work for one another, and with that the time.
const MAX_ROUNDS: usize = 8;
/// Each round of restructuring may undo just one layer of variables that point to others, or of nested loops.
const MAX_RESTRUCTURINGS: usize = 24;

pub(crate) struct Pipeline<'a> {
    func: &'a mut Function,
    types: &'a mut Types,
    context: Context<'a>,
    work: &'a mut Workspace,
    census: Census,
    /// Whether the code may hold redundancy that a front end's own optimiser would have removed.
    is_raw: bool,
    /// Until then branches stay branches, which callers can thread.
    is_final: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(func: &'a mut Function, types: &'a mut Types, context: Context<'a>, work: &'a mut Workspace) -> Self {
        work.tables.forget();
        Self { census: Census::of(func), func, types, context, work, is_raw: false, is_final: false }
    }

    pub fn has_variables(&self) -> bool {
        self.census.allocas
    }

    /// Leaves only the types that registers hold. It must come first, and before the function is inlined.
    pub fn lower(&mut self) -> Result<(), Error> {
        if self.func.params.iter().any(|param| param.by_val.is_some() || param.by_ref.is_some()) {
            params::copy_by_value_params(self.func, self.types)?;
            params::address_by_ref_params(self.func, self.types);
            self.census = Census::of(self.func);
        }
        if self.census.memory_intrinsics && self.census.allocas {
            memory::forward_constant_copies(self.func, self.context);
        }
        self.expand_memory_intrinsics(false);
        if self.census.unlowered_types {
            self.work.cfg.graph.compute(self.func);
            lower::lower_types(self.func, self.types, self.context.capabilities, self.work)?;
            self.verify("lowering types");
            self.census.look_for_flat_pointers(self.func);
        }
        Ok(())
    }

    /// Does what makes a function smaller, wherever it is inlined.
    pub fn shrink(&mut self) {
        self.is_raw = true;
        self.first_round();
        for _ in 0..MAX_ROUNDS {
            if !self.untangle() {
                break;
            }
            self.simplify();
        }
    }

    pub fn run(mut self, is_raw: bool, foreign_wave_size: Option<u32>) -> Result<(), Error> {
        (self.is_raw, self.is_final) = (is_raw, true);
        self.first_round();
        for _ in 0..MAX_RESTRUCTURINGS {
            if !(self.untangle() || self.restructure_loops() || self.expand_memory_intrinsics(true)) {
                break;
            }
            self.simplify();
        }
        if self.expand_memory_intrinsics(true) {
            self.simplify();
        }
        if self.probe() {
            self.simplify();
        }
        let census = self.census;
        if census.allocas
            && self.func.blocks[Block::ENTRY].iter().any(|&it| matches!(self.func[it].op, Op::Alloca { .. }))
        {
            self.forward_values();
        }
        if census.allocas && sroa::index_by_selects(self.func, self.types, self.work) {
            self.verify("indexing by selects");
            self.promote();
            self.simplify();
        }
        // A copy may have put together a pointer that the census did not see.
        if (census.flat_pointers || census.allocas)
            && address_spaces::infer_spaces(self.func, self.types, self.context, self.work)
        {
            self.verify("inferring address spaces");
            self.simplify();
        }
        if self.is_raw {
            self.forward_values();
        }
        let first_new = self.func.blocks.next_key();
        if loops::batch_iterations(self.func, &self.work.cfg) {
            self.work.cfg.graph.compute(self.func);
            self.verify("partial unrolling");
            self.simplify_from(first_new);
        }
        if let Some(stated) = foreign_wave_size {
            self.refuse_wave_operations(stated)?;
        }
        if self.func.is_kernel {
            buffers::describe_buffers(self.func, self.work);
        }
        self.finish();
        Ok(())
    }

    fn first_round(&mut self) {
        self.work.cfg.graph.compute(self.func);
        self.probe();
        self.work.promotion_budget = sroa::budget(self.func);
        if self.census.allocas {
            self.work.cfg.dominators.compute(&self.work.cfg.graph);
            self.promote();
        }
        // Code that a front end has optimised then mostly needs one round.
        if !self.is_raw {
            self.convert_branches();
        }
        self.simplify();
    }

    fn forward_values(&mut self) {
        if memory::forward_values(self.func, self.types, self.context, self.work) {
            self.verify("forwarding");
            self.simplify();
        }
    }

    /// Tells whether there were any, and then leaves the graph up to date.
    fn expand_memory_intrinsics(&mut self, all: bool) -> bool {
        let changed =
            self.census.memory_intrinsics && memory::expand_memory_intrinsics(self.func, self.types, all, self.work);
        if changed {
            self.work.cfg.graph.compute(self.func);
            self.verify("expanding memory intrinsics");
        }
        changed
    }

    /// A front end that knows the wave size folds it into lane numbers and masks.
    fn refuse_wave_operations(&self, stated: u32) -> Result<(), Error> {
        let actual = self.context.capabilities.wave_size;
        self.func.blocks.values().flatten().try_for_each(|&inst| match self.func[inst].op {
            Op::Intrinsic(intrinsic) if intrinsic.depends_on_wave_size() => {
                let message = format!(
                    "`{}` works across a wave, and this code was made for waves of {stated}, not {actual}: \
                     make it again for a processor with waves of {actual}",
                    intrinsic.name()
                );
                Err(Error::new(self.func[inst].loc, message))
            }
            _ => Ok(()),
        })
    }

    /// Brings more variables into registers. Leaves the graph up to date, and tells whether anything changed.
    fn untangle(&mut self) -> bool {
        self.expand_memory_intrinsics(false) || self.census.allocas && self.promote()
    }

    /// The same for loops.
    fn restructure_loops(&mut self) -> bool {
        if self.is_raw {
            cfg::merge_latches(self.func, &mut self.work.cfg);
        }
        if loops::unroll_loops(self.func, &self.work.cfg, &mut self.work.unroll_budget) {
            self.is_raw = true;
            self.work.cfg.graph.compute(self.func);
            self.verify("unrolling");
            return true;
        }
        let has_rotated = loops::rotate_loops(self.func, &self.work.cfg);
        if has_rotated {
            self.work.cfg.graph.compute(self.func);
            self.verify("rotation");
        }
        has_rotated
    }

    fn promote(&mut self) -> bool {
        let has_probed = self.probe();
        let changed = sroa::promote_allocas(self.func, self.types, self.context.capabilities, self.work);
        self.verify("SROA");
        self.is_raw |= changed;
        self.probe() || has_probed || changed
    }

    /// Leaves the graph and the dominators up to date, if they were, and tells whether anything changed.
    fn probe(&mut self) -> bool {
        let changed = self.context.is_probed
            && probes::probe_accesses(self.func, self.types, self.context.globals, &self.work.cfg.graph);
        if changed {
            self.work.tables.forget();
            self.work.cfg.graph.compute(self.func);
            self.work.cfg.dominators.compute(&self.work.cfg.graph);
            self.verify("probing");
        }
        changed
    }

    fn form_guards(&mut self) -> bool {
        let changed = self.census.calls
            && !self.context.handlers.is_empty()
            && guards::form_guards(self.func, self.context.handlers);
        if changed {
            self.work.cfg.graph.compute(self.func);
        }
        changed
    }

    fn thread_jumps(&mut self) -> bool {
        let changed =
            self.is_raw && self.work.promotion_budget > 0 && threading::thread_jumps(self.func, &self.work.cfg);
        if changed {
            self.work.cfg.graph.compute(self.func);
            self.work.cfg.dominators.compute(&self.work.cfg.graph);
            self.verify("jump threading");
            self.promote();
        }
        changed
    }

    fn convert_branches(&mut self) -> Change {
        let change = if_conversion::convert_branches(self.func, self.is_final, self.work);
        self.verify("if-conversion");
        change
    }

    /// The graph must be up to date. Leaves no dead code, and all analyses of control flow up to date.
    fn simplify(&mut self) {
        self.simplify_from(Block::ENTRY);
    }

    /// The same where only phis use what the blocks from `first_new` on compute, and the others have not changed.
    fn simplify_from(&mut self, first_new: Block) {
        for round in 1..=MAX_ROUNDS {
            let first_new = if round == 1 { first_new } else { Block::ENTRY };
            let has_opened_cycle = simplify::simplify(self.func, self.types, self.context, first_new, self.work);
            remove_dead_code(self.func, self.work);
            self.verify("simplification");
            if round == MAX_ROUNDS {
                break;
            }
            if self.form_guards() || self.thread_jumps() || self.is_raw && simplify::sink_casts(self.func) {
                continue;
            }
            match self.convert_branches() {
                Change::Values => continue,
                _ if has_opened_cycle => continue,
                Change::Blocks => self.work.cfg.dominators.compute(&self.work.cfg.graph),
                Change::None => break,
            }
            // Joining blocks may have brought a test to its phi.
            if !self.thread_jumps() {
                break;
            }
        }
        let cfg = &mut self.work.cfg;
        cfg.loops.compute(&cfg.graph, &cfg.dominators);
    }

    fn finish(&mut self) {
        let census = self.census;
        if census.freezes {
            simplify::remove_freezes(self.func);
        }
        let Capabilities { wave_atomics, wave_size, .. } = *self.context.capabilities;
        if census.atomics && wave_atomics && memory::aggregate_atomics(self.func, self.types, wave_size, self.work) {
            remove_dead_code(self.func, self.work);
            self.work.cfg.compute(self.func);
            self.verify("aggregating atomics");
        }
        memory::flag_unwritten_loads(self.func, self.context, self.work);
        loops::hoist_with_analyses(self.func, &mut self.work.cfg);
        self.verify("LICM");
        if census.calls && !self.context.handlers.is_empty() {
            guards::hoist_guards(self.func);
        }
        let has_merged = memory::merge_accesses(self.func, self.types, self.context, self.work);
        self.verify("merging accesses");
        if has_merged | (self.func.is_kernel && loops::step_pointers(self.func, &self.work.cfg)) {
            remove_dead_code(self.func, self.work);
            self.verify("strength reduction");
        }
    }

    #[inline]
    fn verify(&self, pass: &str) {
        crate::inspect(self.func, self.types, pass);
    }
}
