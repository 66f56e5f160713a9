//! Instruction selection: from legal IR in normal form to machine IR.
//!
//! One forward walk gives each value its dwords. An operation runs on the scalar unit if its operands are there and
//! that unit can do it, so no separate pass assigns banks. A pattern that folds an operand's definition simply reads
//! that definition's own operands, and a final sweep removes whatever is then unused.
//!
//! A boolean is a lane mask, and a value narrower than a dword has undefined upper bits.

mod address;
mod assembly;
mod bits;
mod boolean;
mod buffer;
mod bytes;
mod call;
mod cast;
mod control;
mod copies;
mod dot;
mod float;
mod guard;
mod indexed;
mod inputs;
mod integer;
mod lds_transfers;
mod memory;
mod native;
mod operands;
mod range;
mod sdwa;
mod stack;
mod system;
mod uses;
mod values;
mod wave;
mod whole_wave;
mod wide;

use cranelift_entity::EntityRef;
use wavejit_ir::{self as ir, BinOp, Block, BufferAccess, Error, Intrinsic, Loc, Module, Op, Selection, Type, Value};
use wavejit_isa::Target;
use wavejit_opt::cfg::Layout;

use crate::abi::{Inputs, Kernargs, LdsLayout, ModuleUsage, Platform};
use crate::dead_code::remove_dead_code;
use crate::divergence::Divergence;
use crate::masks::MaskOps;
use crate::mir::{self, Pseudo, Virt, VirtMap, Word};

/// The dwords of a scalar, low first. One that needs only the first may have anything in the second.
type Pair = [Word; 2];

/// What selection knows beyond the function itself.
#[derive(Clone, Copy)]
pub struct FunctionContext<'a> {
    pub module: &'a Module,
    pub platform: Platform,
    pub usage: &'a ModuleUsage,
    pub id: ir::FuncId,
    pub lds: &'a LdsLayout,
    pub kernargs: Kernargs,
    pub max_group_size: u32,
}

impl<'a> FunctionContext<'a> {
    pub fn function(&self) -> &'a ir::Function {
        &self.module.functions[self.id]
    }
}

/// What the selected code expects of its caller.
pub struct Selected {
    pub inputs: Inputs,
    /// The size of its variables on the stack.
    pub stack_bytes: u32,
}

/// Working memory, kept from one function to the next.
#[derive(Default)]
pub struct Tables {
    values: Vec<values::Facts>,
    /// The dwords of vectors and structs.
    aggregates: Vec<Word>,
    /// The block that defines each scalar register.
    scalar_homes: Vec<Block>,
    copies: copies::Copies,
    /// The dwords of the kernarg segment that are loaded on entry, by index.
    kernargs: Vec<(u32, Virt)>,
    lane_moves: Vec<native::LaneMove>,
    /// For each product or sum of 64 bits, its block and the lower halves of its operands and of its result.
    low_halves: Vec<(Block, BinOp, Pair, Word)>,
    run: indexed::Run,
    whole_wave: whole_wave::Marks,
    pub needed: VirtMap<bool>,
}

struct Selector<'a> {
    ir: &'a ir::Function,
    layout: &'a Layout,
    divergence: &'a Divergence,
    context: FunctionContext<'a>,
    target: Target,
    masks: MaskOps,
    out: &'a mut mir::Function,
    tables: &'a mut Tables,
    inputs: Inputs,
    stack: stack::Stack,
    /// What bounds LDS accesses, where `m0` must.
    lds_limit: Option<mir::Operand<'static>>,
    /// Where instructions go, and the source that they stand for.
    block: Block,
    loc: Loc,
}

pub fn select(
    context: FunctionContext,
    layout: &Layout,
    divergence: &Divergence,
    tables: &mut Tables,
    out: &mut mir::Function,
) -> Result<Selected, Error> {
    let (ir, target) = (context.function(), context.platform.target);
    out.reset(ir.blocks.len() + 1);
    tables.aggregates.clear();
    tables.scalar_homes.clear();
    tables.kernargs.clear();
    tables.lane_moves.clear();
    tables.low_halves.clear();
    tables.run.clear();
    tables.whole_wave = Default::default();
    tables.copies.reset(layout);
    uses::find_uses(ir, layout, &mut tables.values);

    let (masks, inputs, stack) = (MaskOps::of(target), Inputs::default(), stack::Stack::default());
    let (block, loc) = (Block::ENTRY, ir.loc);
    Selector { ir, layout, divergence, context, target, masks, out, tables, inputs, stack, lds_limit: None, block, loc }
        .run()
}

impl Selector<'_> {
    fn run(mut self) -> Result<Selected, Error> {
        self.open_stack()?;
        if self.ir.is_kernel {
            self.read_kernel_params()
        } else {
            self.receive_params()
        }
        for (block, insts) in &self.ir.blocks {
            self.block = block;
            self.out.blocks[block.index()].insts.reserve(2 * insts.len());
            for &inst in insts {
                self.follow_indexing(inst);
                self.loc = self.ir[inst].loc;
                self.bound(inst);
                self.instruction(inst)?;
            }
        }
        self.pass_phi_args();
        self.end_function();
        self.repeat_in_whole_wave()?;

        remove_dead_code(self.out, &mut self.tables.needed);
        self.inputs.retain(|virt| self.tables.needed[virt]);
        self.load_kernargs();
        self.check_inherited_m0()?;
        Ok(Selected { inputs: self.inputs, stack_bytes: self.stack.bytes })
    }

    fn instruction(&mut self, inst: Value) -> Result<(), Error> {
        let ty = self.ty(inst);
        let words = match self.ir[inst].op {
            Op::Phi(_) => self.phi(inst),
            Op::Binary(op) if ty == Type::I1 => self.logic(inst, op),
            Op::Binary(op @ (BinOp::FAdd | BinOp::FSub | BinOp::FMul)) => self.float_binary(inst, op),
            Op::Binary(op) if self.is_wide(inst) => self.wide_binary(inst, op),
            Op::Binary(BinOp::Or) | Op::Build
                if matches!(ty, Type::I32 | Type::V2F16)
                    && let Some(word) = self.permute_bytes(inst) =>
            {
                [word; 2]
            }
            Op::Binary(op) => [self.binary(inst, op); 2],
            Op::PtrAdd if self.is_wide(inst) => self.wide_binary(inst, BinOp::Add),
            Op::PtrAdd => [self.binary(inst, BinOp::Add); 2],
            Op::FNeg => self.negate(inst),
            Op::ICmp(cond) => self.compare_integers(inst, cond),
            Op::FCmp(cond) => self.compare_floats(inst, cond),
            Op::Select => self.select(inst),
            Op::Cast(op) => self.cast(inst, op),
            Op::Freeze | Op::Intrinsic(Intrinsic::AtMost) => self.pair(self.arg(inst, 0)),
            Op::Build => self.build(inst),
            Op::Extract(index) => self.extract(inst, index),
            Op::Alloca { align_log2 } => [self.alloca(inst, align_log2); 2],
            Op::Load(access) => self.load(inst, access),
            Op::Rmw(_, access) | Op::CmpXchg(access) => self.atomic(inst, access),
            Op::Intrinsic(intrinsic) => self.intrinsic(inst, intrinsic)?,
            Op::Call(_) | Op::CallIndirect => self.call(inst),
            op => return self.statement(inst, op),
        };
        self.define(inst, words);
        Ok(())
    }

    /// An instruction with no result.
    fn statement(&mut self, inst: Value, op: Op) -> Result<(), Error> {
        match op {
            Op::Store(access) => self.store(inst, access),
            Op::Fence(access) => _ = self.effect(Pseudo::Fence(access), &[], &[]),
            Op::Guard(handler) => self.guard(inst, handler),
            Op::Jump(to) => self.exit(mir::Exit::Jump(to.index())),
            Op::Branch(to) => self.branch(self.arg(inst, 0), to),
            Op::Return | Op::Unreachable => self.leave(inst),
            _ => return Err(self.error(format!("{} has no instruction for this operation", self.target.name()))),
        }
        Ok(())
    }

    fn intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Result<Pair, Error> {
        let words = match intrinsic.info().selection {
            Selection::Native(opcodes) => return self.native_intrinsic(inst, intrinsic, opcodes),
            _ if matches!(intrinsic, Intrinsic::BufferLoadToLds | Intrinsic::GlobalLoadToLds) => {
                return self.load_to_lds(inst, intrinsic);
            }
            _ if intrinsic.is_assembly() => return self.inline_assembly(inst),
            _ if intrinsic == Intrinsic::ScalarBufferLoad => return self.scalar_buffer_load(inst),
            Selection::Lowered if BufferAccess::is(intrinsic) => return self.buffer_access(inst, intrinsic),
            Selection::Lowered => self
                .input_intrinsic(intrinsic)
                .or_else(|| self.float_intrinsic(inst, intrinsic))
                .or_else(|| self.bit_intrinsic(inst, intrinsic))
                .or_else(|| self.wave_intrinsic(inst, intrinsic))
                .or_else(|| self.system_intrinsic(inst, intrinsic)),
        };
        words.ok_or_else(|| self.no_instruction_for(intrinsic))
    }

    fn no_instruction_for(&self, intrinsic: Intrinsic) -> Error {
        self.error(format!("{} has no instruction for `{}`", self.target.name(), intrinsic.name()))
    }

    fn error(&self, message: String) -> Error {
        Error::new(self.loc, message)
    }

    fn ty(&self, value: Value) -> Type {
        self.ir[value].ty
    }

    fn arg(&self, inst: Value, index: usize) -> Value {
        self.ir.args(inst)[index]
    }

    fn args<const N: usize>(&self, inst: Value) -> [Value; N] {
        let args = self.ir.args(inst);
        std::array::from_fn(|index| args[index])
    }

    fn is_wide(&self, value: Value) -> bool {
        self.ty(value).common_bits() == Some(64)
    }
}
