//! Which bits nothing has written.
//!
//! Every bit of a register, of LDS and of scratch has a shadow that says so, and so has every byte of global memory.
//! Correct code moves such bits about freely: it spills unwritten registers, ORs lanes into unwritten masks and adds
//! with unwritten high halves. So shadows follow values, and a finding comes only where one decides an address or a
//! branch, or reaches global memory.

mod arithmetic;
mod lanes;
mod memory;
mod padding;
mod registers;
mod rules;

pub(super) use memory::UnknownBytes;
use smallvec::SmallVec;
use wavejit_isa::Opcode::*;
use wavejit_isa::{Decoded, Feature, Flag, Form, Format, Inst, Reg, SdwaUnused};

use self::registers::{Cell, CellSet, Origin, UnknownRegisters};
use super::findings::{Verdict, Violation};
use super::instruction::{InstId, Instruction, operations};
use crate::dispatch::Dispatch;
use crate::engine::Registers;
use crate::report::Kind;
use crate::translate::Setup;

type Cells = SmallVec<[Cell; 8]>;

/// How values move through an instruction.
pub(super) struct Flow {
    kind: FlowKind,
    /// For a memory access, only what forms the address.
    inputs: Cells,
    outputs: Cells,
    /// What a memory access writes or combines.
    data: Cells,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FlowKind {
    /// Each lane computes its own outputs from its own inputs.
    Arithmetic,
    /// Values move between lanes, or between registers that are chosen at run time.
    Crossing,
    Access,
    Branch,
}

impl Flow {
    pub fn of(setup: &Setup, decoded: &Decoded) -> Flow {
        let (inst, info) = (&decoded.inst, decoded.inst.op.info());
        let kind = match () {
            _ if info.access.is_some() => FlowKind::Access,
            _ if info.is(Flag::Branch) || info.is(Flag::Jump) => FlowKind::Branch,
            _ if lanes::crosses(inst) => FlowKind::Crossing,
            _ => FlowKind::Arithmetic,
        };
        let address = match info.format {
            Format::Smem => [0, 1, 1],
            Format::Ds => [0; 3],
            _ => [0, 2, 3],
        };
        let (mut inputs, mut outputs, mut data) = (Cells::new(), Cells::new(), Cells::new());
        let add = |cells: &mut Cells, reg: Reg| {
            if !reg.is_null() {
                cells.extend(Cell::all_of(setup, reg));
            }
        };
        if kind == FlowKind::Access {
            address.into_iter().filter_map(|slot| inst.srcs[slot].reg()).for_each(|reg| add(&mut inputs, reg));
            let vectors = inst.srcs[1..3].iter().filter_map(|src| src.reg()).filter(|reg| !reg.is_scalar());
            vectors.for_each(|reg| add(&mut data, reg));
        } else {
            operations(decoded).flat_map(Inst::src_regs).for_each(|reg| add(&mut inputs, reg));
        }
        let keeps_part = match inst.mods.form {
            Form::Sdwa(sdwa) => sdwa.unused == SdwaUnused::Preserve,
            _ => info.defs[0].is_16_bit(),
        };
        let vcc = info.is(Flag::ReadsVcc).then(|| setup.target.vcc());
        vcc.into_iter().chain(inst.def_regs().filter(|_| keeps_part)).for_each(|reg| add(&mut inputs, reg));
        let m0 = info.is(Flag::WritesM0).then_some(Reg::M0);
        operations(decoded).flat_map(Inst::def_regs).chain(m0).for_each(|reg| add(&mut outputs, reg));
        inputs.extend(info.is(Flag::ReadsScc).then_some(Cell::SCC));
        outputs.extend(info.is(Flag::WritesScc).then_some(Cell::SCC));
        Flow { kind, inputs, outputs, data }
    }
}

/// How values move through a block of instructions, if all that it takes in is known.
pub(super) struct NetFlow {
    inputs: Vec<Cell>,
    outputs: Vec<Cell>,
}

impl NetFlow {
    /// There is none if values cross between lanes.
    pub fn of(instructions: &[Instruction]) -> Option<NetFlow> {
        let (mut net, mut read, mut written) =
            (NetFlow { inputs: Vec::new(), outputs: Vec::new() }, CellSet::default(), CellSet::default());
        for Instruction { flow, .. } in instructions {
            net.inputs.extend(flow.inputs.iter().filter(|&&cell| !written.contains(cell) && read.insert(cell)));
            match flow.kind {
                FlowKind::Crossing => return None,
                FlowKind::Access => {}
                _ => net.outputs.extend(flow.outputs.iter().filter(|&&cell| written.insert(cell))),
            }
        }
        Some(net)
    }
}

/// The shadows of all that belongs to one wave.
pub(super) struct Shadows {
    regs: UnknownRegisters,
    scratch: UnknownBytes,
    /// The operands that `s_set_gpr_idx_on` has `m0` index.
    indexed: u16,
    /// Where it cannot follow bits exactly, it takes them to be unknown. Otherwise it risks no false alarm.
    is_strict: bool,
}

/// The wave, as an instruction finds it.
struct WaveView<'s> {
    setup: &'s Setup,
    values: &'s Registers,
    exec: u64,
}

impl Shadows {
    pub fn at_entry(dispatch: &Dispatch<'_>, is_strict: bool) -> Shadows {
        let (setup, descriptor) = (&dispatch.setup, &dispatch.descriptor);
        let has = |feature| setup.target.supports(feature);
        let ids = descriptor.workgroup_id.into_iter().filter(|&id| id && !has(Feature::ArchitectedSgprs)).count();
        let offset = descriptor.private_segment && !has(Feature::ArchitectedFlatScratch);
        let sgprs =
            descriptor.user_sgpr_count as u8 + ids as u8 + u8::from(descriptor.workgroup_info) + u8::from(offset);
        let vgprs = if has(Feature::PackedWorkItemIds) { 1 } else { descriptor.workitem_id as u8 + 1 };
        let ttmps = Reg { count: if has(Feature::ArchitectedSgprs) { 3 } else { 0 }, ..Reg::ttmp(7) };
        let flat_scratch = setup.target.flat_scratch().filter(|_| has(Feature::ArchitectedFlatScratch));
        let mut regs = UnknownRegisters::new();
        for reg in
            [Reg::sgprs(0, sgprs), Reg::vgprs(0, vgprs), Reg::EXEC, Reg::NULL, ttmps].into_iter().chain(flat_scratch)
        {
            Cell::all_of(setup, reg).for_each(|cell| regs.define(cell, u64::MAX));
        }
        Shadows { regs, scratch: UnknownBytes::new(0), indexed: 0, is_strict }
    }

    /// Stands for [`before`](Self::before) on a whole block, unless an input has unknown bits.
    #[inline]
    pub fn before_block(&mut self, first: InstId, flow: &NetFlow, exec: u64) -> bool {
        self.indexed == 0 && self.regs.pass_block(first, flow, exec)
    }

    /// Does all but move the data of a memory access.
    #[inline]
    pub fn before(&mut self, dispatch: &Dispatch<'_>, inst: &Instruction, values: &Registers, exec: u64) -> Verdict {
        let flow = &inst.flow;
        let is_known = self.regs.are_known(&flow.inputs, exec);
        match flow.kind {
            FlowKind::Access if is_known => Ok(()),
            FlowKind::Arithmetic | FlowKind::Branch if is_known && self.indexed == 0 => {
                flow.outputs.iter().for_each(|&cell| self.regs.define(cell, exec));
                Ok(())
            }
            _ => self.follow(dispatch, inst, &WaveView { setup: &dispatch.setup, values, exec }),
        }
    }

    #[inline(never)]
    fn follow(&mut self, dispatch: &Dispatch<'_>, inst: &Instruction, wave: &WaveView<'_>) -> Verdict {
        let (flow, exec) = (&inst.flow, wave.exec);
        let undefined = flow.inputs.iter().copied().find(|&cell| self.regs.undefined(cell, exec) != 0);
        let origin = undefined.or(flow.inputs.first().copied()).and_then(|cell| self.regs.origin(cell));
        let lane = undefined.and_then(|cell| self.regs.first_undefined_lane(cell, exec));
        match flow.kind {
            FlowKind::Access => {
                // A compiler may leave the base of an access unset on a path that no lane takes.
                let idle = exec == 0 && inst.is(Flag::ReadsExec);
                return if idle { Ok(()) } else { Err(finding(dispatch, "an address", lane, origin)) };
            }
            FlowKind::Branch => {
                let is_set = |&cell: &Cell| self.regs.scalar(wave, cell).known_ones() != 0;
                let decided = undefined.is_none() || inst.is(Flag::ReadsVcc) && flow.inputs.iter().any(is_set);
                flow.outputs.iter().for_each(|&cell| self.regs.define(cell, exec));
                return if decided { Ok(()) } else { Err(finding(dispatch, "a branch", None, origin)) };
            }
            FlowKind::Crossing => self.cross(wave, inst, origin),
            FlowKind::Arithmetic => self.compute(wave, inst, origin),
        }
        match inst.op() {
            SSetGprIdxOn | SSetGprIdxMode => self.indexed = inst.inst().mods.imm,
            SSetGprIdxOff => self.indexed = 0,
            _ => {}
        }
        match self.regs.take_undefined_exec(wave.setup) {
            0 => Ok(()),
            lanes => Err(finding(dispatch, "a branch", Some(lanes.trailing_zeros()), origin)),
        }
    }
}

#[cold]
fn finding(dispatch: &Dispatch<'_>, what: &str, lane: Option<u32>, origin: Option<Origin>) -> Box<Violation> {
    let violation = Violation::new(Kind::Uninit, format!("{what} depends on an uninitialised value"));
    let violation = violation.in_lane(lane.unwrap_or(0));
    match origin {
        Some(Origin { load, lane, reach }) => violation.about(reach).after_lane(
            load,
            Some(lane.into()),
            format!("loads it from {}", dispatch.describe(reach)),
        ),
        None => violation.noting("the value comes from a register that nothing wrote"),
    }
}
