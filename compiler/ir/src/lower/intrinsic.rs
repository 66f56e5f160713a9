//! What each `llvm.*` name stands for. Many are other instructions in disguise, or older spellings.

use super::bits::MaskBits;
use super::buffer::BufferForm;
use super::composite::Composite;
use super::library_call::library_function;
use super::masked::Masked;
use super::shuffle::Shuffle;
use crate::build::{Call, ModuleBuilder};
use crate::error::Result;
use crate::{
    Access, AddrSpace, BinOp, CastOp, Flags, FloatCond, IntCond, Intrinsic, Op, Ordering, Predicates, RmwOp, Scope,
    Type, Value,
};

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    /// One instruction with the same operands.
    Op(Op),
    /// The same, with the alignments of its pointers as further operands.
    Transfer(Intrinsic),
    /// A call of this function of the maths library.
    Library(&'a str),
    Printf,
    Assembly,
    ReadRegister,
    /// A hint, which is dropped.
    Nothing,
    FirstArgument,
    /// Zero, false or null.
    Zero,
    True,
    ObjectSize,
    FastDivide,
    FromHalfBits,
    ToHalfBits,
    ThreeWay {
        less: IntCond,
    },
    /// Folds a vector's elements with this operation.
    Reduce(Op),
    /// From before `atomicrmw` could do this.
    Atomic(RmwOp),
    IntBallot,
    FloatBallot,
    Composite(Composite),
    Masked(Masked),
    Shuffle(Shuffle),
    /// The rest of the name of a constrained operation.
    Constrained(&'a str),
    Cast(CastOp),
    /// Any function of three bits, by its table.
    BitOp3,
    ClampedRsq,
    MaskBits(MaskBits),
    /// A load or store of 16 bytes that other work-items in its scope see.
    Visible,
    InverseBallot,
    /// `update.dpp` with no value for the lanes that it leaves out.
    MoveDpp,
    BufferResource,
    Buffer(BufferForm),
    LoadToLds {
        is_async: bool,
    },
    /// The same intrinsic, with a struct for its two results.
    RowSwap(Intrinsic),
}

/// Whether `part` names a type, as `f32`, `v4i8` or `p1` do.
fn is_type_suffix(part: &str) -> bool {
    matches!(part.as_bytes(), [b'i' | b'f' | b'v' | b'p' | b'a', b'0'..=b'9', ..] | [b'b', b'f', b'1', b'6'])
}

fn vector_operation(name: &str) -> Option<&str> {
    name.trim_start_matches("experimental.").strip_prefix("vector.")
}

impl<'a> Meaning<'a> {
    pub fn of(mut name: &'a str) -> Option<Self> {
        match name {
            "printf" => return Some(Self::Printf),
            Call::ASSEMBLY => return Some(Self::Assembly),
            _ if let Some(rest) = name.strip_prefix("llvm.experimental.constrained.") => {
                return Some(Self::Constrained(rest));
            }
            _ if let Some(function) = library_function(name) => return Some(Self::Library(function)),
            _ => {}
        }
        loop {
            if let Some(intrinsic) = Intrinsic::from_name(name) {
                return Some(Self::of_intrinsic(intrinsic));
            }
            match name.rsplit_once('.') {
                Some((stem, suffix)) if is_type_suffix(suffix) => name = stem,
                _ => return Self::of_other(name.strip_prefix("llvm.")?),
            }
        }
    }

    fn of_intrinsic(intrinsic: Intrinsic) -> Self {
        match intrinsic {
            Intrinsic::MemCpy | Intrinsic::MemMove | Intrinsic::MemSet => Self::Transfer(intrinsic),
            _ => Self::Op(Op::Intrinsic(intrinsic)),
        }
    }

    fn of_other(name: &str) -> Option<Self> {
        let intrinsic = Self::of_intrinsic;
        Some(match name {
            "umin" => Self::Op(Op::Binary(BinOp::UMin)),
            "umax" => Self::Op(Op::Binary(BinOp::UMax)),
            "smin" => Self::Op(Op::Binary(BinOp::SMin)),
            "smax" => Self::Op(Op::Binary(BinOp::SMax)),
            "arithmetic.fence" => Self::Op(Op::Freeze),
            "rint" | "nearbyint" => intrinsic(Intrinsic::RoundEven),
            "minimumnum" => intrinsic(Intrinsic::MinNum),
            "maximumnum" => intrinsic(Intrinsic::MaxNum),
            "amdgcn.ldexp" => intrinsic(Intrinsic::Ldexp),
            "amdgcn.alignbit" => intrinsic(Intrinsic::Fshr),
            "amdgcn.wwm" => intrinsic(Intrinsic::WholeWave),
            "looptrap" => intrinsic(Intrinsic::Trap),
            "memcpy.inline" => intrinsic(Intrinsic::MemCpy),
            "memset.inline" => intrinsic(Intrinsic::MemSet),

            "lifetime.start"
            | "lifetime.end"
            | "invariant.start"
            | "invariant.end"
            | "assume"
            | "donothing"
            | "sideeffect"
            | "prefetch"
            | "var.annotation"
            | "pseudoprobe"
            | "fake.use"
            | "experimental.noalias.scope.decl"
            | "pcmarker"
            | "codeview.annotation"
            | "amdgcn.dead"
            | "amdgcn.unreachable"
            | "amdgcn.s.prefetch.data"
            | "amdgcn.s.prefetch.inst"
            | "amdgcn.s.buffer.prefetch.data"
            | "amdgcn.iglp.opt"
            | "amdgcn.s.nop"
            | "amdgcn.s.ttracedata.imm"
            | "amdgcn.s.incperflevel"
            | "amdgcn.s.decperflevel" => Self::Nothing,
            _ if name.starts_with("dbg.") || name.starts_with("experimental.convergence.") => Self::Nothing,
            "expect"
            | "expect.with.probability"
            | "ssa.copy"
            | "annotation"
            | "ptr.annotation"
            | "launder.invariant.group"
            | "preserve.static.offset"
            | "strip.invariant.group" => Self::FirstArgument,
            "read_register" => Self::ReadRegister,
            // LLVM allows null wherever it cannot tell, and inlining has made these mean nothing.
            "returnaddress" | "frameaddress" | "addressofreturnaddress" | "sponentry" => Self::Zero,
            "is.constant" => Self::Zero,
            _ if name.starts_with("allow.sanitize.") => Self::Zero,
            "allow.runtime.check" | "allow.ubsan.check" => Self::True,
            "objectsize" => Self::ObjectSize,

            "amdgcn.fdiv.fast" => Self::FastDivide,
            "convert.from.fp16" => Self::FromHalfBits,
            "convert.to.fp16" => Self::ToHalfBits,
            "ucmp" => Self::ThreeWay { less: IntCond::Ult },
            "scmp" => Self::ThreeWay { less: IntCond::Slt },
            "amdgcn.inverse.ballot" => Self::InverseBallot,
            "amdgcn.make.buffer.rsrc" => Self::BufferResource,
            "amdgcn.mov.dpp" => Self::MoveDpp,
            "amdgcn.wmma.f16.16x16x16.f16.tied" => intrinsic(Intrinsic::WmmaF16),
            "amdgcn.wmma.bf16.16x16x16.bf16.tied" => intrinsic(Intrinsic::WmmaBf16),
            "amdgcn.permlane16.swap" => Self::RowSwap(Intrinsic::PermLane16Swap),
            "amdgcn.permlane32.swap" => Self::RowSwap(Intrinsic::PermLane32Swap),
            "amdgcn.fdot2c" => intrinsic(Intrinsic::FDot2Bf16),
            "amdgcn.ptr.s.buffer.load" => intrinsic(Intrinsic::ScalarBufferLoad),
            "amdgcn.global.load.lds" | "amdgcn.load.to.lds" => Self::LoadToLds { is_async: false },
            "amdgcn.global.load.async.lds" | "amdgcn.load.async.to.lds" => Self::LoadToLds { is_async: true },
            _ if name.contains("buffer.") => Self::Buffer(BufferForm::of(name)?),
            "amdgcn.icmp" => Self::IntBallot,
            "amdgcn.fcmp" => Self::FloatBallot,
            "amdgcn.atomic.inc" => Self::Atomic(RmwOp::UIncWrap),
            "amdgcn.atomic.dec" => Self::Atomic(RmwOp::UDecWrap),
            "amdgcn.atomic.cond.sub.u32" => Self::Atomic(RmwOp::USubCond),
            "amdgcn.global.atomic.csub" => Self::Atomic(RmwOp::USubSat),
            "amdgcn.ds.fadd" | "amdgcn.global.atomic.fadd" | "amdgcn.flat.atomic.fadd" => Self::Atomic(RmwOp::FAdd),
            "amdgcn.ds.fmin" | "amdgcn.global.atomic.fmin" | "amdgcn.flat.atomic.fmin" => Self::Atomic(RmwOp::FMin),
            "amdgcn.ds.fmax" | "amdgcn.global.atomic.fmax" | "amdgcn.flat.atomic.fmax" => Self::Atomic(RmwOp::FMax),
            "amdgcn.flat.atomic.fmin.num" | "amdgcn.global.atomic.fmin.num" => Self::Atomic(RmwOp::FMin),
            "amdgcn.flat.atomic.fmax.num" | "amdgcn.global.atomic.fmax.num" => Self::Atomic(RmwOp::FMax),
            "amdgcn.addrspacecast.nonnull" => Self::Cast(CastOp::AddrSpace),
            "amdgcn.bitop3" => Self::BitOp3,
            "amdgcn.rsq.clamp" => Self::ClampedRsq,
            "amdgcn.s.wqm" => Self::MaskBits(MaskBits::WholeQuads),
            "amdgcn.s.quadmask" => Self::MaskBits(MaskBits::OnePerQuad),
            "amdgcn.s.bitreplicate" => Self::MaskBits(MaskBits::Doubled),
            "amdgcn.av.load.b128" | "amdgcn.av.store.b128" => Self::Visible,
            _ if let Some(masked) = name.strip_prefix("masked.").and_then(Masked::of) => Self::Masked(masked),
            _ if let Some(shuffle) = vector_operation(name).and_then(Shuffle::of) => Self::Shuffle(shuffle),
            _ if let Some(composite) = Composite::of(name) => Self::Composite(composite),
            _ => Self::Reduce(match vector_operation(name)?.strip_prefix("reduce.")? {
                "fmin" | "fminimumnum" => Op::Intrinsic(Intrinsic::MinNum),
                "fmax" | "fmaximumnum" => Op::Intrinsic(Intrinsic::MaxNum),
                "fminimum" => Op::Intrinsic(Intrinsic::Minimum),
                "fmaximum" => Op::Intrinsic(Intrinsic::Maximum),
                "umin" => Op::Binary(BinOp::UMin),
                "umax" => Op::Binary(BinOp::UMax),
                "smin" => Op::Binary(BinOp::SMin),
                "smax" => Op::Binary(BinOp::SMax),
                word @ ("add" | "mul" | "and" | "or" | "xor" | "fadd" | "fmul") => {
                    Op::Binary(BinOp::from_keyword(word)?)
                }
                _ => return None,
            }),
        })
    }
}

impl ModuleBuilder {
    /// Gives `None` if the arguments do not fit.
    pub(super) fn expand(
        &mut self,
        meaning: Meaning,
        call: &Call,
        predicates: &mut Predicates,
    ) -> Result<Option<Value>> {
        let is_buffer = |&arg: &Value| self.type_of(arg) == Type::BUFFER_POINTER;
        match meaning {
            Meaning::Masked(masked) => self.masked_access(masked, call, predicates),
            Meaning::Constrained(name) => self.constrained(name, call, predicates),
            Meaning::Transfer(intrinsic) if call.args.iter().any(is_buffer) => self.buffer_transfer(intrinsic, call),
            Meaning::Composite(composite) => self.composite(composite, call),
            Meaning::Library(function) => self.call_maths(function, call),
            Meaning::Visible if !call.args.is_empty() => self.visible_access(call).map(Some),
            Meaning::Printf => self.printf(call).map(Some),
            Meaning::Assembly => self.inline_assembly(call).map(Some),
            Meaning::ReadRegister => self.read_register(call).map(Some),
            _ => Ok(self.expand_simple(meaning, call)),
        }
    }

    fn transfer(&mut self, intrinsic: Intrinsic, call: &Call) -> Value {
        let mut args = call.args.clone();
        // Old text has one alignment for both, as an argument.
        let shared = (args.len() == 5).then(|| args.remove(3));
        let shared = shared.and_then(|align| self.func.as_constant(align)).filter(|align| align.is_power_of_two());
        for &align_log2 in call.aligns_log2.iter().take(if intrinsic == Intrinsic::MemSet { 1 } else { 2 }) {
            args.push(self.func.constant(Type::I32, shared.unwrap_or(1 << align_log2).min(1 << 30)));
        }
        self.emit(Op::Intrinsic(intrinsic), call.result, &args, call.flags)
    }

    fn expand_simple(&mut self, meaning: Meaning, call: &Call) -> Option<Value> {
        let Call { result, flags, .. } = *call;
        Some(match (meaning, &call.args[..]) {
            (Meaning::Nothing, _) => self.func.leaf(Op::Undef, result),
            (Meaning::Op(op), args) => self.emit(op, result, args, flags),
            (Meaning::Cast(op), &[value]) => self.cast(op, value, result, flags),
            (Meaning::Shuffle(shuffle), _) => self.rearrange(shuffle, call)?,
            (Meaning::True, _) => self.func.constant(Type::I1, 1),
            (Meaning::BitOp3, &[a, b, c, table]) if matches!(result, Type::I16 | Type::I32) => {
                self.truth_table(&[a, b, c], self.func.as_constant(table)?)
            }
            (Meaning::ClampedRsq, &[x]) => {
                let greatest = if result == Type::F64 { f64::MAX.to_bits() } else { f32::MAX.to_bits().into() };
                let (root, high) =
                    (self.same_type(Op::Intrinsic(Intrinsic::Rsq), &[x]), self.constant_like(x, greatest));
                let (below, low) = (
                    self.same_type(Op::Intrinsic(Intrinsic::MinNum), &[root, high]),
                    self.same_type(Op::FNeg, &[high]),
                );
                self.same_type(Op::Intrinsic(Intrinsic::MaxNum), &[below, low])
            }
            (Meaning::MaskBits(operation), &[mask]) => self.mask_bits(operation, mask, result)?,
            (Meaning::Transfer(intrinsic), _) => self.transfer(intrinsic, call),
            (Meaning::FirstArgument, &[first, ..]) => first,
            (Meaning::Zero, _) if result.common_bits().is_some() => self.func.constant(result, 0),
            (Meaning::ObjectSize, &[pointer, wants_minimum, ..]) if matches!(result, Type::I32 | Type::I64) => {
                let unknown = u64::MAX >> (64 - result.common_bits()?);
                let func = &mut self.func;
                let size = match (func[pointer].op, func.args(pointer)) {
                    (Op::Alloca { .. }, &[size]) => func.as_constant(size),
                    _ => None,
                };
                let wants_minimum = func.as_constant(wants_minimum)? == 1;
                func.constant(result, size.unwrap_or(if wants_minimum { 0 } else { unknown }))
            }
            (Meaning::FastDivide, args) => {
                self.emit(Op::Binary(BinOp::FDiv), result, args, flags | Flags::ULP_1 | Flags::ULP_2_5)
            }
            (Meaning::FromHalfBits, &[bits]) => {
                let half = self.emit(Op::Cast(CastOp::Bitcast), Type::F16, &[bits], Flags::NONE);
                self.emit(Op::Cast(CastOp::FpExt), result, &[half], flags)
            }
            (Meaning::ToHalfBits, &[value]) => {
                let half = self.emit(Op::Cast(CastOp::FpTrunc), Type::F16, &[value], flags);
                self.emit(Op::Cast(CastOp::Bitcast), result, &[half], Flags::NONE)
            }
            (Meaning::ThreeWay { less }, &[left, right]) => {
                let outcomes = [less.swapped(), less].map(|cond| {
                    let holds = self.compare(Op::ICmp(cond), [left, right], Flags::NONE);
                    self.emit(Op::Cast(CastOp::ZExt), result, &[holds], Flags::NONE)
                });
                self.emit(Op::Binary(BinOp::Sub), result, &outcomes, Flags::NONE)
            }
            (Meaning::Reduce(op), &[vector]) => self.reduce(op, None, vector, flags)?,
            (Meaning::Reduce(op), &[start, vector]) => self.reduce(op, Some(start), vector, flags)?,
            (Meaning::Atomic(op), &[pointer, value, ref rest @ ..]) => {
                self.old_atomic(op, [pointer, value], rest, flags)
            }
            (Meaning::MoveDpp, &[source, control, rows, banks, zeroes]) => {
                let args = [self.func.leaf(Op::Undef, result), source, control, rows, banks, zeroes];
                self.emit(Op::Intrinsic(Intrinsic::UpdateDpp), result, &args, Flags::NONE)
            }
            (Meaning::Buffer(form), _) => self.buffer_access(form, call)?,
            (Meaning::LoadToLds { is_async }, &[source, place, size, offset, policy])
                if self.type_of(source) == Type::BUFFER_POINTER =>
            {
                let [resource, start] = self.split_buffer_pointer(source);
                let [zero, no, is_async] = [(Type::I32, false), (Type::I1, false), (Type::I1, is_async)]
                    .map(|(ty, bit)| self.func.constant(ty, bit.into()));
                let args = [resource, zero, start, zero, policy, no, place, size, offset, is_async];
                self.emit(Op::Intrinsic(Intrinsic::BufferLoadToLds), result, &args, flags)
            }
            (Meaning::LoadToLds { is_async }, &[source, place, size, offset, policy]) => {
                let source = self.global_pointer(source)?;
                let args = [source, policy, place, size, offset, self.func.constant(Type::I1, is_async.into())];
                self.emit(Op::Intrinsic(Intrinsic::GlobalLoadToLds), result, &args, flags)
            }
            (Meaning::RowSwap(intrinsic), args) => {
                let both = self.emit(Op::Intrinsic(intrinsic), Type::V2I32, args, flags);
                let both = self.lanes(both);
                self.build(result, &both)
            }
            (Meaning::BufferResource, &[base, stride, size, format]) => {
                let resource = self.buffer_resource(base, stride, size, format);
                if result == Type::BUFFER_POINTER { self.buffer_pointer(resource) } else { resource }
            }
            (Meaning::InverseBallot, &[mask]) => self.own_bit(mask),
            (Meaning::IntBallot | Meaning::FloatBallot, &[left, right, code]) => {
                use IntCond::*;
                let code = self.func.as_constant(code)? as usize;
                let op = match meaning {
                    Meaning::FloatBallot => FloatCond::ALL.get(code).copied().map(Op::FCmp),
                    _ => [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
                        .get(code.wrapping_sub(32))
                        .copied()
                        .map(Op::ICmp),
                };
                // LLVM leaves the result undefined if the code names no condition.
                let Some(op) = op else { return Some(self.func.leaf(Op::Undef, result)) };
                let holds = self.compare(op, [left, right], Flags::NONE);
                self.emit(Op::Intrinsic(Intrinsic::Ballot), result, &[holds], Flags::NONE)
            }
            _ => return None,
        })
    }

    fn global_pointer(&mut self, pointer: Value) -> Option<Value> {
        Some(match self.type_of(pointer).addr_space()? {
            AddrSpace::Global => pointer,
            AddrSpace::Flat | AddrSpace::Constant => {
                self.emit(Op::Cast(CastOp::AddrSpace), Type::ptr(AddrSpace::Global), &[pointer], Flags::NONE)
            }
            _ => return None,
        })
    }

    fn own_bit(&mut self, mask: Value) -> Value {
        let (ty, all) = (self.type_of(mask), self.func.constant(Type::I32, u32::MAX.into()));
        let mut lane = self.func.constant(Type::I32, 0);
        for half in [Intrinsic::MbcntLo, Intrinsic::MbcntHi] {
            lane = self.emit(Op::Intrinsic(half), Type::I32, &[all, lane], Flags::NONE);
        }
        if ty != Type::I32 {
            lane = self.emit(Op::Cast(CastOp::ZExt), ty, &[lane], Flags::NONE);
        }
        let lowered = self.emit(Op::Binary(BinOp::LShr), ty, &[mask, lane], Flags::NONE);
        self.emit(Op::Cast(CastOp::Trunc), Type::I1, &[lowered], Flags::NONE)
    }

    fn reduce(&mut self, op: Op, mut total: Option<Value>, vector: Value, flags: Flags) -> Option<Value> {
        let mut index = 0;
        while let Some(ty) = self.module.types.element(self.type_of(vector), index.into()) {
            let element = self.extract(vector, index, ty);
            total = Some(total.map_or(element, |total| self.emit(op, ty, &[total, element], flags)));
            index += 1;
        }
        total
    }

    /// Relaxed atomics promise all that it does.
    fn visible_access(&mut self, call: &Call) -> Result<Value> {
        let scope = call.strings.first().map(|name| String::from_utf8_lossy(name)).unwrap_or_default();
        let access = Access { ordering: Ordering::Monotonic, ..Access::plain(2) }.in_scope(&scope, self.loc)?;
        let op = if call.result == Type::VOID { Op::Store(access) } else { Op::Load(access) };
        self.elementwise_atomic(op, call.result, &call.args, Flags::NONE)
    }

    /// `options` are an ordering, a scope that LLVM never honoured, and whether the access is volatile.
    fn old_atomic(&mut self, op: RmwOp, args: [Value; 2], options: &[Value], flags: Flags) -> Value {
        let ty = self.type_of(args[1]);
        // Before there was a bfloat type, its pairs passed as integers.
        if op == RmwOp::FAdd && ty == self.module.types.vector(Type::I16, 2) {
            let (cast, pair) = (Op::Cast(CastOp::Bitcast), self.module.types.vector(Type::BF16, 2));
            let args = [args[0], self.emit(cast, pair, &args[1..], Flags::NONE)];
            let old = self.old_atomic(op, args, options, flags);
            return self.emit(cast, ty, &[old], Flags::NONE);
        }
        let option = |index: usize| options.get(index).and_then(|&option| self.func.as_constant(option));
        let ordering = match option(0) {
            Some(2) => Ordering::Monotonic,
            Some(4) => Ordering::Acquire,
            Some(5) => Ordering::Release,
            Some(6) => Ordering::AcqRel,
            _ => Ordering::SeqCst,
        };
        let volatile = option(2) == Some(1);
        let access = self.aligned(Access { ordering, scope: Scope::Agent, volatile, ..Access::plain(0) }, ty, None);
        // These always gave the bare instruction, whatever the memory.
        let flags = flags | Flags::NO_FINE_GRAINED_MEMORY | Flags::IGNORE_DENORMAL_MODE | Flags::NOT_PRIVATE;
        self.emit(Op::Rmw(op, access), ty, &args, flags)
    }
}
