//! Turns machine code into the engine's operations, as waves first reach it.
//!
//! The unit is a trace: a run of instructions that follows jumps and falls through conditional branches. Code is
//! translated for one value of the mode register, so denormal handling costs nothing where it is not asked for.

mod bulk;
mod control;
mod cross_lane;
mod memory;
mod mode;
mod operands;
mod packed;
mod runs;
mod scalar;
#[cfg(test)]
mod tests;
mod vector;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use memory::{bypasses_cache, flat_scratch};
pub(crate) use mode::Mode;
use rustc_hash::FxHashMap;
use wavejit_isa::{Decoded, Feature, Flag, Format, Inst, Opcode, Reg, Target};
use wavejit_object::KernelDescriptor;

use crate::engine::native::Computation;
use crate::engine::{Code, Constants, Env, Handler, Layout, Op, RowSlot, Simd, Slot, Wave};
use crate::fault::Problem;
use crate::memory::{Usage, View};
use crate::semantics::Bulk;

/// A trace of this many operations ends at the next multiple of `CUT_BYTES`, so that traces which overlap soon
/// come to share their successors.
const LONG_TRACE: usize = 64;
const CUT_BYTES: u64 = 128;
/// Bounds the host's stack, where calls between handlers nest.
const LONGEST_TRACE: usize = 128;
const LONGEST_INSTRUCTION: usize = 16;
/// In operations.
const HUGE_PROGRAM: usize = 1 << 22;

/// An instruction of the program.
pub(crate) struct Step {
    /// Counts up from zero as instructions are first reached, so that it can index a table of facts about them.
    pub number: usize,
    pub pc: u64,
    pub decoded: Arc<Decoded>,
}

/// How far a trace goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Granularity {
    Instruction,
    /// Only its last instruction may access memory or branch, and all vector ones have the same lanes.
    Block,
    Whole,
}

/// What a trace is looked up by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub pc: u64,
    pub mode: Mode,
    pub granularity: Granularity,
}

/// Why an operation hands control back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The operation has left a fault in the environment.
    Fault,
    /// The instruction cannot be run, for the reason with this number.
    Refused(u32),
    Jump,
    /// The work with this number is to be computed.
    Bulk(u32),
    /// To the address in this pair.
    JumpIndirect(Slot),
    Sleep,
    Barrier {
        arrives: bool,
        waits: bool,
    },
    /// The value is in these halves of a register.
    Gws {
        op: Opcode,
        offset: u8,
        value: [RowSlot; 2],
    },
    End,
}

/// What the scheduler needs to know when an operation stops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    /// Of the instruction that the operation belongs to.
    pub pc: u64,
    /// Where the wave goes on.
    pub next: u64,
    /// The counted instructions since the start of the trace, this one included.
    pub executed: u32,
    pub event: Event,
    /// The trace that followed last time.
    link: Link,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    key: Key,
    start: u32,
}

impl Link {
    const NONE: Link =
        Link { key: Key { pc: u64::MAX, mode: Mode::IMPOSSIBLE, granularity: Granularity::Whole }, start: 0 };
}

/// What a translation depends on, besides the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub target: Target,
    pub layout: Layout,
    /// Where the accumulator registers start among the wave's vector registers.
    pub first_accumulator: usize,
    pub simd: Simd,
    /// Whether each lane's memory accesses are logged.
    pub logged: bool,
}

impl Setup {
    pub fn new(target: Target, descriptor: &KernelDescriptor, simd: Simd) -> Setup {
        let (total, first_accumulator) = match (target.supports(Feature::UnifiedVgprs), target.supports(Feature::Agprs))
        {
            (true, _) => (descriptor.vgprs, descriptor.accum_offset),
            (false, true) => (2 * descriptor.vgprs, descriptor.vgprs),
            (false, false) => (descriptor.vgprs, descriptor.vgprs),
        };
        let layout = Layout::new(total, target.wave_size());
        Setup { target, layout, first_accumulator: layout.vgprs().min(first_accumulator as usize), simd, logged: false }
    }

    /// A vector or accumulator register's place among the wave's vector registers.
    pub fn vector_index(&self, reg: Reg) -> usize {
        usize::from(reg.index) + if reg.file == wavejit_isa::RegFile::Acc { self.first_accumulator } else { 0 }
    }
}

/// The translated part of a kernel. Each thread has its own.
pub(crate) struct Program {
    pub setup: Setup,
    code: Code,
    /// One for each operation.
    notes: Vec<Note>,
    constants: Constants,
    traces: FxHashMap<Key, u32>,
    refusals: Vec<Problem>,
    bulks: Vec<Bulk>,
    /// The instructions of all but whole traces, and which of them a trace has, by its start.
    steps: Vec<Step>,
    spans: Vec<Range<u32>>,
    step_count: usize,
    last_window: u8,
}

pub(crate) fn fetch(target: Target, memory: &View, pc: u64) -> Result<Decoded, Problem> {
    let region = memory.containing(pc).filter(|region| matches!(region.usage, Usage::Code | Usage::Mapped));
    let region = region.filter(|_| pc.is_multiple_of(4)).ok_or(Problem::NoCode)?;
    let mut bytes = [0; LONGEST_INSTRUCTION];
    let bytes = &mut bytes[..(region.end() - pc).min(LONGEST_INSTRUCTION as u64) as usize];
    region.bytes.read((pc - region.address) as usize, bytes);
    wavejit_isa::decode(target, bytes).map_err(|error| Problem::Undecodable(error.to_string()))
}

impl Program {
    pub fn new(setup: Setup) -> Program {
        let (notes, traces, refusals, bulks, steps, spans, step_count, last_window) = Default::default();
        Program {
            setup,
            code: Code::default(),
            notes,
            constants: Constants::new(setup.layout),
            traces,
            refusals,
            bulks,
            steps,
            spans,
            step_count,
            last_window,
        }
    }

    /// Starts afresh, lest code that keeps changing its mode fill the host's memory. No trace may be in use.
    pub fn forget_if_huge(&mut self) {
        if self.code.len() > HUGE_PROGRAM {
            (self.code, self.notes, self.traces, self.refusals, self.bulks, self.steps, self.spans) =
                Default::default();
        }
    }

    #[inline]
    pub fn steps(&self, start: usize) -> &[Step] {
        self.spans.get(start).map_or(&[], |span| &self.steps[span.start as usize..span.end as usize])
    }

    /// Runs the trace at `start`, and returns the operation that stopped.
    #[inline]
    pub fn run(&self, start: usize, wave: &mut Wave, env: &mut Env<'_>) -> usize {
        wave.regs.adopt(&self.constants);
        self.code.run(start, wave, env)
    }

    #[inline]
    pub fn note(&self, op: usize) -> &Note {
        &self.notes[op]
    }

    pub fn refusal(&self, number: u32) -> Problem {
        self.refusals[number as usize].clone()
    }

    pub fn bulk(&self, number: u32) -> &Bulk {
        &self.bulks[number as usize]
    }

    /// The trace for `key`, which operation `from` leads to.
    #[inline]
    pub fn follow(&mut self, from: usize, key: Key, memory: &View) -> usize {
        if self.notes[from].link.key != key {
            self.notes[from].link = Link { key, start: self.trace(key, memory) as u32 };
        }
        self.notes[from].link.start as usize
    }

    #[inline(never)]
    pub fn trace(&mut self, key: Key, memory: &View) -> usize {
        if let Some(&start) = self.traces.get(&key) {
            return start as usize;
        }
        let (start, first_step) = (self.code.len(), self.steps.len() as u32);
        self.traces.insert(key, start as u32);
        let mut translator = Translator::new(self, key.pc, key.mode);
        translator.trace(key.granularity, memory);
        translator.add_runs();
        if key.granularity != Granularity::Whole {
            self.spans.resize(start, 0..0);
            self.spans.push(first_step..self.steps.len() as u32);
        }
        start
    }
}

type Result<T, E = Problem> = std::result::Result<T, E>;

const MALFORMED: Problem = Problem::Unsupported("this combination of operands");
const UNKNOWN: Problem = Problem::Unsupported("this instruction");

struct Translator<'p> {
    program: &'p mut Program,
    target: Target,
    simd: Simd,
    mode: Mode,
    pc: u64,
    /// Where the trace goes on, unless it has ended.
    next: Option<u64>,
    executed: u32,
    /// The temporaries that this instruction has taken.
    rows_used: usize,
    scalars_used: u16,
    /// A bit for each SGPR whose broadcast row is up to date.
    broadcast: u128,
    /// Whether a load may have been issued since a wait for all of its kind.
    vector_loads: bool,
    scalar_loads: bool,
    /// The operations that could be compiled, each with its number. A logged launch would gain too little.
    computations: Option<Vec<(usize, Computation)>>,
}

impl<'p> Translator<'p> {
    fn new(program: &'p mut Program, pc: u64, mode: Mode) -> Self {
        let Setup { target, simd, logged, .. } = program.setup;
        let (executed, rows_used, scalars_used, broadcast) = Default::default();
        let (vector_loads, scalar_loads) = (true, true);
        let next = Some(pc);
        Self {
            program,
            target,
            simd,
            mode,
            pc,
            next,
            executed,
            rows_used,
            scalars_used,
            broadcast,
            vector_loads,
            scalar_loads,
            computations: (!logged).then(Vec::new),
        }
    }

    fn trace(&mut self, granularity: Granularity, memory: &View) {
        let (start, mut lanes_changed) = (self.program.code.len(), false);
        for instructions in 1.. {
            let (before, fetched) = (self.program.code.len(), fetch(self.target, memory, self.pc));
            let mut is_last = granularity == Granularity::Instruction;
            if granularity == Granularity::Block {
                let inst = fetched.as_ref().ok().map(|decoded| &decoded.inst);
                if instructions > 1 && inst.is_none_or(|inst| lanes_changed && !inst.op.info().format.is_salu()) {
                    return self.end(Event::Jump, self.pc);
                }
                lanes_changed |= inst.is_some_and(writes_exec);
                is_last = inst.is_none_or(ends_block);
            }
            if let (Ok(decoded), false) = (&fetched, granularity == Granularity::Whole) {
                self.program.steps.push(Step {
                    number: self.program.step_count,
                    pc: self.pc,
                    decoded: Arc::new(*decoded),
                });
                self.program.step_count += 1;
            }
            if let Err(problem) = fetched.and_then(|decoded| self.instruction(&decoded)) {
                self.program.code.truncate(before);
                self.program.notes.truncate(before);
                self.computations.iter_mut().for_each(|all| all.retain(|&(number, _)| number < before));
                self.program.refusals.push(problem);
                self.end(Event::Refused(self.program.refusals.len() as u32 - 1), self.pc);
            }
            let Some(next) = self.next else { return };
            let length = (self.program.code.len() - start).max(instructions / 4);
            let at_cut = length >= LONG_TRACE && next / CUT_BYTES != self.pc / CUT_BYTES;
            let known = self.program.traces.contains_key(&Key { pc: next, mode: self.mode, granularity });
            if is_last || at_cut || known || length >= LONGEST_TRACE {
                return self.end(Event::Jump, next);
            }
            self.pc = next;
        }
    }

    fn instruction(&mut self, decoded: &Decoded) -> Result<()> {
        let inst = &decoded.inst;
        self.next = Some(self.pc + decoded.size as u64);
        (self.rows_used, self.scalars_used) = (0, 0);
        self.executed += u32::from(is_counted(inst.op));
        match (inst.op.info().format, &decoded.dual) {
            _ if inst.op.info().matrix.is_some() => self.matrix(inst, decoded.dual.as_ref()),
            (_, Some(second)) => self.dual(inst, second),
            _ if inst.op.is(Flag::CacheControl) => Ok(()),
            _ if inst.op.info().access.is_some() => self.memory(inst),
            (Format::Ds, _) => self.data_share(inst),
            (format, _) if format.is_valu() => self.vector(inst),
            _ => self.control(inst),
        }?;
        self.forget_broadcasts(inst);
        Ok(())
    }

    fn forget_broadcasts(&mut self, inst: &Inst) {
        let implied = [(Flag::WritesExec, Reg::EXEC), (Flag::WritesM0, Reg::M0)];
        let implied = implied.into_iter().filter(|&(flag, _)| inst.op.is(flag)).map(|(_, reg)| reg);
        for index in inst.def_regs().filter(|reg| reg.is_scalar()).chain(implied).flat_map(Reg::indices) {
            self.broadcast &= !(1 << (index % 128));
        }
    }

    fn halves(&self) -> Range<usize> {
        0..self.program.setup.layout.halves()
    }

    fn emit(&mut self, handler: Handler, op: Op) {
        self.emit_exit(handler, op, Event::Fault, 0);
    }

    fn emit_exit(&mut self, handler: Handler, op: Op, event: Event, next: u64) {
        self.program.code.push(handler, op);
        self.program.notes.push(Note { pc: self.pc, next, executed: self.executed, event, link: Link::NONE });
    }

    fn end(&mut self, event: Event, next: u64) {
        self.emit_exit(Handler::STOP, Op::default(), event, next);
        self.next = None;
    }

    /// The address after the current instruction.
    fn following(&self) -> u64 {
        self.next.unwrap_or(self.pc)
    }
}

fn writes_exec(inst: &Inst) -> bool {
    inst.op.is(Flag::WritesExec) || inst.def_regs().any(|reg| reg.overlaps(Reg::EXEC))
}

fn ends_block(inst: &Inst) -> bool {
    let info = inst.op.info();
    !(info.format.is_salu() || info.format.is_valu()) || info.is(Flag::Branch) || info.is(Flag::Jump)
}

/// Whether an instruction does work, as opposed to spacing out others.
pub(crate) fn is_counted(op: Opcode) -> bool {
    !op.is(Flag::Wait) && !matches!(op, Opcode::SNop | Opcode::SDelayAlu | Opcode::SClause | Opcode::SWaitcntDepctr)
}
