//! The passes that take one function from legal IR to finished code.

use wavejit_ir::Error;
use wavejit_isa::{Feature, Opcode, Reg, Space, Target};
use wavejit_opt::cfg::Layout;

use crate::abi::{Entry, FRAME_POINTER, Frame, Input, Inputs, Resources, preserved_sgprs, preserved_vgprs};
use crate::accumulators::use_accumulators;
use crate::allocate::{Allocation, Allocator, Budget, Liveness};
use crate::code::{Code, Setting, Slot};
use crate::dead_code::remove_dead_code;
use crate::divergence::{Divergence, TooManyMasks};
use crate::finish::Finisher;
use crate::lds_halves::load_into_high_halves;
use crate::lds_pairs::pair_lds_accesses;
use crate::linearize::{linearize_by_lane_pc, linearize_by_masks};
use crate::literals::fold_literals;
use crate::lower::lower;
use crate::mir::{self, Bank};
use crate::options::Passes;
use crate::packed_floats::pack_floats;
use crate::reassociate::reassociate;
use crate::reg_set::RegSet;
use crate::registers::{VectorFile, reserved_sgprs, scalar_budget, spare_pair};
use crate::schedule::Scheduler;
use crate::select::{self, FunctionContext, Selected, select};

/// In the order of their allocation.
const BANKS: [Bank; 3] = [Bank::Accumulator, Bank::Vector, Bank::Scalar];

pub struct Compiled {
    pub code: Code,
    pub resources: Resources,
    /// For a kernel.
    pub entry: Option<Entry>,
    pub sgpr_spills: u32,
    pub vgpr_spills: u32,
}

/// Why a function must be compiled again.
enum Retry {
    /// Its spilled scalars need this many VGPRs, which is known only after the VGPRs have been given out.
    LaneVgprs(u32),
    /// The copies on its edges have made more blocks for lanes to wait at.
    TooManyMasks,
}

/// Working memory, kept from one function to the next.
#[derive(Default)]
pub struct FunctionCompiler {
    divergence: Divergence,
    tables: select::Tables,
    func: mir::Function,
    liveness: Liveness,
    scheduler: Scheduler,
    allocator: Allocator,
    finisher: Finisher,
    slots: Vec<Slot>,
}

impl FunctionCompiler {
    pub fn compile(&mut self, context: FunctionContext, layout: &Layout, passes: Passes) -> Result<Compiled, Error> {
        wavejit_opt::inspect(context.function(), &context.module.types, "legalisation");
        self.divergence.compute(context.function(), layout);
        let mut lane_vgprs = 1;
        loop {
            match self.attempt(context, layout, passes, lane_vgprs)? {
                Ok(compiled) => return Ok(compiled),
                Err(Retry::LaneVgprs(needed)) => lane_vgprs = needed.max(lane_vgprs + 1),
                Err(Retry::TooManyMasks) => self.divergence.assume_divergent_control(context.function(), layout),
            }
        }
    }

    /// Takes back the memory of code that has been encoded.
    pub fn recycle(&mut self, code: Code) {
        self.slots = code.slots;
    }

    fn attempt(
        &mut self,
        context: FunctionContext,
        layout: &Layout,
        passes: Passes,
        lane_vgprs: u32,
    ) -> Result<Result<Compiled, Retry>, Error> {
        let FunctionContext { platform, usage, id, max_group_size, .. } = context;
        let (ir, target, local) = (context.function(), platform.target, usage.of(id));
        let Selected { inputs, stack_bytes: variable_bytes } = self.select(context, layout)?;
        let inspect =
            |func: &mir::Function, pass: &str, allocated: usize| inspect(func, context, &inputs, pass, allocated);

        let min_waves = ir.attributes.min_waves.filter(|_| ir.is_kernel && !local.makes_calls);
        let file = VectorFile::new(target, max_group_size, min_waves.unwrap_or(1), local.makes_calls);
        let needs_transfer = self.func.virt_count(Bank::Accumulator) > 0 && !target.supports(Feature::UnifiedVgprs);
        let set_aside = lane_vgprs
            + u32::from(self.divergence.uses_lane_pc())
            + u32::from(needs_transfer)
            + 2 * self.func.whole_wave_pairs;
        let too_many = || Error::new(ir.loc, format!("`{}` has too many uniform values live at once", ir.name));
        let budget = self.schedule(&file, target, set_aside, local.multiplies_matrices).ok_or_else(too_many)?;
        inspect(&self.func, "scheduling", 0);
        let accumulators = self.allocate_accumulators(&file)?;
        let mut vectors = self.allocate(&budget)?;
        let whole_wave = file.take_pairs(&mut vectors.regs, self.func.whole_wave_pairs);
        let transfer = needs_transfer.then(|| file.take_set_aside(&mut vectors.regs));
        inspect(&self.func, "vector allocation", 2);

        if self.divergence.uses_lane_pc() {
            linearize_by_lane_pc(&mut self.func, layout, target, file.take_set_aside(&mut vectors.regs), ir.loc);
        } else if let Err(TooManyMasks) =
            linearize_by_masks(&mut self.func, layout, &self.divergence, target, ir.is_kernel)
        {
            return Ok(Err(Retry::TooManyMasks));
        }
        inspect(&self.func, "linearisation", 2);

        let slot_agprs = file.slot_agprs(accumulators.regs, if ir.is_kernel { vectors.slots } else { 0 });
        let vector_slots = vectors.slots - slot_agprs.len() as u32;
        let memory_slots = vector_slots + accumulators.slots;
        let entry = |incoming| Entry::new(platform, ir, &inputs, usage.reaching(id), memory_slots > 0, incoming);
        let entry = ir.is_kernel.then_some(&mut self.func.incoming).map(entry).transpose()?;
        let has_descriptor =
            entry.as_ref().map_or(platform.scratch_space() == Space::Buffer, Entry::has_scratch_descriptor);
        let uses_stack_pointer = !ir.is_kernel || local.makes_calls || local.has_dynamic_variables;
        let reserved = reserved_sgprs(has_descriptor, uses_stack_pointer);
        let budget = scalar_budget(target, ir.is_kernel, reserved);
        self.liveness.compute(&mut self.func, Bank::Scalar);
        let scalars = self.allocate(&budget)?;
        inspect(&self.func, "scalar allocation", 3);

        let saved = |used: RegSet, preserved: RegSet| if ir.is_kernel { RegSet::EMPTY } else { used & preserved };
        let (saved_vgprs, mut saved_sgprs) =
            (saved(vectors.regs, preserved_vgprs()), saved(scalars.regs, preserved_sgprs()));
        let frame_size = memory_slots + scalars.slots + saved_vgprs.len() + saved_sgprs.len() + whole_wave.len() as u32;
        if !ir.is_kernel && frame_size > 0 {
            saved_sgprs.insert(FRAME_POINTER.index);
        }
        let needed = (scalars.slots + saved_sgprs.len()).div_ceil(target.wave_size());
        let Some(lane_vgprs) = file.lane_vgprs(vectors.regs, needed) else {
            return Ok(Err(Retry::LaneVgprs(needed)));
        };
        let frame = Frame {
            platform,
            is_kernel: ir.is_kernel,
            variable_bytes: if ir.is_kernel { variable_bytes } else { 0 },
            uses_stack_pointer,
            slot_agprs,
            vector_slots,
            accumulator_slots: accumulators.slots,
            scalar_slots: scalars.slots,
            saved_vgprs,
            saved_sgprs,
            whole_wave_vgprs: whole_wave.len(),
            lane_vgprs: [lane_vgprs, whole_wave].concat(),
            transfer: transfer.map(Reg::vgpr),
            spare: spare_pair(&budget, scalars.regs, ir.is_kernel),
        };
        let stack_bytes = u64::from(frame.bytes()) + u64::from(variable_bytes - frame.variable_bytes);
        platform.check_stack(stack_bytes, ir.loc)?;
        if ir.attributes.is_guard_handler && (stack_bytes > 0 || local.makes_calls) {
            return Err(Error::new(ir.loc, format!("`{}` handles guards, so it can have no stack", ir.name)));
        }

        let (is_kernel, spare) = (ir.is_kernel, frame.spare);
        let setting = Setting { target, passes, is_kernel, max_workgroup_size: max_group_size, spare };
        let mut code = Code::new(setting, std::mem::take(&mut self.slots), ir.loc);
        if let Some(entry) = &entry {
            code.preamble = entry.preamble();
            entry.set_up_scratch(&mut code, ir.loc);
        }
        lower(&self.func, &frame, &mut code, ir.loc);
        code.uses_spare |= memory_slots > 0;
        self.finisher.run(&mut code);

        let last_lane_vgpr = frame.lane_vgprs.iter().max().map_or(0, |&reg| reg + 1);
        let resources = Resources {
            vgprs: code.min_vgprs.max(vectors.regs.end().max(last_lane_vgpr).into()),
            agprs: frame.slot_agprs.end.into(),
            sgprs: ((scalars.regs | reserved) & RegSet::range(0..Reg::VCC.index)).end().into(),
            stack_bytes,
            has_dynamic_stack: local.has_dynamic_variables,
        };
        Ok(Ok(Compiled { code, resources, entry, sgpr_spills: scalars.slots, vgpr_spills: memory_slots }))
    }

    /// Selection, and the passes that improve on it.
    fn select(&mut self, context: FunctionContext, layout: &Layout) -> Result<Selected, Error> {
        let (func, target, local) = (&mut self.func, context.platform.target, context.usage.of(context.id));
        let selected = select(context, layout, &self.divergence, &mut self.tables, func)?;
        let inputs = &selected.inputs;
        // The places of a kernel's scalar inputs depend on whether it spills, so they are left for later.
        if context.function().is_kernel {
            func.incoming.extend((0..).zip(Input::ITEM_IDS).flat_map(|(reg, id)| inputs.placed(id, reg)));
        } else {
            func.incoming
                .extend(Input::ALL.into_iter().flat_map(|input| inputs.placed(input, input.register_in_calls())));
        }
        if local.multiplies_matrices && target.supports(Feature::Agprs) && !target.supports(Feature::UnifiedVgprs) {
            use_accumulators(func, target, usize::MAX);
            remove_dead_code(func, &mut self.tables.needed);
        }
        inspect(func, context, inputs, "selection", 0);
        if local.uses_lds {
            pair_lds_accesses(func, target);
            if load_into_high_halves(func, target) {
                remove_dead_code(func, &mut self.tables.needed);
            }
            inspect(func, context, inputs, "LDS pairing", 0);
        }
        if target.timing(Opcode::VAddNcU32).latency > 1 {
            reassociate(func, target);
        }
        if target.supports(Feature::PackedF32) {
            pack_floats(func, target);
            inspect(func, context, inputs, "packing floats", 0);
        }
        if target.has(Opcode::VFmaakF32) && !target.supports(Feature::Vop3Literal) && fold_literals(func) {
            remove_dead_code(func, &mut self.tables.needed);
            inspect(func, context, inputs, "folding literals", 0);
        }
        Ok(selected)
    }

    /// Gives the budget of VGPRs, and leaves their liveness up to date.
    fn schedule(&mut self, file: &VectorFile, target: Target, set_aside: u32, has_products: bool) -> Option<Budget> {
        let Self { func, liveness, scheduler, tables, .. } = self;
        scheduler.form_groups(func, target);
        liveness.compute(func, Bank::Vector);
        let budget = file.budget(scheduler.lower_pressure(func, liveness, target), set_aside)?;
        // Where both banks share a file, sums in AGPRs gain nothing until the VGPRs run out.
        let runs_out = || liveness.max_pressure(0..func.blocks.len()) > budget.usable.len();
        if has_products && file.shared_agprs() > 0 && runs_out() {
            use_accumulators(func, target, file.shared_agprs());
            remove_dead_code(func, &mut tables.needed);
            liveness.compute(func, Bank::Vector);
            scheduler.lower_pressure(func, liveness, target);
        }
        scheduler.hide_latency(func, liveness, target, budget.cheap.len());
        Some(budget)
    }

    /// It leaves the liveness of VGPRs up to date.
    fn allocate_accumulators(&mut self, file: &VectorFile) -> Result<Allocation, Error> {
        if self.func.virt_count(Bank::Accumulator) == 0 {
            return Ok(Allocation::default());
        }
        self.liveness.compute(&mut self.func, Bank::Accumulator);
        let allocation = self.allocate(&file.accumulator_budget(self.liveness.max_pressure(0..self.func.blocks.len())));
        self.liveness.compute(&mut self.func, Bank::Vector);
        allocation
    }

    /// The liveness must be that of the budget's bank.
    fn allocate(&mut self, budget: &Budget) -> Result<Allocation, Error> {
        self.func.assembly.iter().try_for_each(|statement| statement.require_room(budget))?;
        Ok(self.allocator.allocate(&mut self.func, &self.liveness, budget))
    }
}

/// In debug builds, verifies `func` after a pass, and prints it on request. The first few [`BANKS`] have their registers.
fn inspect(func: &mir::Function, context: FunctionContext, inputs: &Inputs, pass: &str, allocated: usize) {
    if !cfg!(debug_assertions) {
        return;
    }
    let (name, (allocated, unallocated)) = (&context.function().name, BANKS.split_at(allocated));
    if wavejit_opt::is_dumped(name) {
        eprintln!("; `{name}` after {pass}\n{}", func.display(allocated));
    }
    if let Err(why) = func.verify(context.platform.target, unallocated, inputs.virts()) {
        panic!("after {pass}, the machine IR of `{name}` is malformed: {why}");
    }
}
