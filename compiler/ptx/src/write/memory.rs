//! Loads, stores, atomics and fences.
//!
//! PTX has the orderings of C++ but for sequential consistency, which is a `fence.sc` ahead of an acquire or a release.

use std::fmt::{self, Display};

use wavejit_ir::{Access, AddrSpace, Error, Flags, Intrinsic, Op, Ordering, RmwOp, Scope, Type, Value};

use super::arithmetic::float_name;
use super::call::fixed_size;
use super::function::Writer;
use super::registers::{Class, Reg, Regs, vector};
use crate::launch::{Table, base_and_offset};

/// A thread's local memory.
const MAX_FRAME_BYTES: u64 = 512 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Space {
    Generic,
    Global,
    Shared,
    Local,
    Param,
}

#[derive(Clone, Copy)]
struct Address {
    space: Space,
    /// The kernel's arguments, if none.
    base: Option<Reg>,
    offset: i64,
}

impl Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["", ".global", ".shared", ".local", ".param"][*self as usize])
    }
}

impl Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.base {
            Some(base) => write!(f, "[{base}+{}]", self.offset),
            None => write!(f, "[$args+{}]", self.offset),
        }
    }
}

/// A warp's threads are ordered no better than a block's, so a wave takes the scope of its workgroup.
fn scope(access: Access) -> &'static str {
    match access.scope {
        Scope::SingleThread | Scope::Wavefront | Scope::Workgroup => "cta",
        Scope::Agent => "gpu",
        Scope::System => "sys",
    }
}

/// The qualifiers of an access that reads, writes or does both.
fn semantics(access: Access, reads: bool, writes: bool) -> String {
    let ordering = match (reads && access.ordering.acquires(), writes && access.ordering.releases()) {
        _ if access.ordering == Ordering::NotAtomic => return if access.volatile { ".volatile" } else { "" }.into(),
        (true, true) => "acq_rel",
        (true, false) => "acquire",
        (false, true) => "release",
        (false, false) => "relaxed",
    };
    format!(".{ordering}.{}", scope(access))
}

impl Writer<'_> {
    pub fn alloca(&mut self, align: u64, inst: Value) -> Result<(), Error> {
        let result = self.result(inst);
        let Some(size) = fixed_size(self.func, inst) else {
            let size = self.arg(inst, 0)?;
            emit!(self, "alloca.u32 {result}, {size}, {}", align.max(8));
            return Ok(());
        };
        self.frame_bytes = self.frame_bytes.next_multiple_of(align) + size;
        if self.frame_bytes.max(align) > MAX_FRAME_BYTES {
            return Err(Error::new(self.loc, "NVIDIA GPUs give a work-item at most 512 KiB of scratch"));
        }
        let slot = inst.as_u32();
        self.declare(format_args!(".local .align {align} .b8 $slot{slot}[{}]", size.max(1)));
        emit!(self, "mov.u32 {result}, $slot{slot}");
        Ok(())
    }

    fn address(&mut self, pointer: Value) -> Result<Address, Error> {
        let (base, offset) = base_and_offset(self.func, pointer);
        let mut base = self.reg(base)?;
        let space = match self.func[pointer].ty.addr_space() {
            Some(AddrSpace::Local) => {
                let within = std::mem::replace(&mut base, self.temporary(Class::B32));
                emit!(self, "add.s32 {base}, {within}, %lds");
                Space::Shared
            }
            Some(AddrSpace::Private) => Space::Local,
            Some(AddrSpace::Global | AddrSpace::Constant) if !self.context.needs_generic_addresses => Space::Global,
            _ => Space::Generic,
        };
        Ok(Address { space, base: Some(base), offset })
    }

    pub fn load(&mut self, access: Access, inst: Value) -> Result<(), Error> {
        let (pointer, size) = (self.func.args(inst)[0], self.types.store_size(self.func[inst].ty));
        let (base, offset) = base_and_offset(self.func, pointer);
        let results = self.results(inst);
        let is_split = results[0].class == Class::B64 && access.align() < 8;
        let halves = |writer: &mut Self| (0..2).map(|_| writer.temporary(Class::B32)).collect::<Regs>();

        let mut table = Table::at(self.func[base].op, self.context.hidden).map(|table| (table, offset));
        let is_argument = self.func[base].op == Op::Intrinsic(Intrinsic::KernargSegmentPtr) && self.func.is_kernel;
        if is_argument {
            let last = self.func.kernarg_layout(self.types).last();
            let hidden = last.map_or(0, |slot| slot.offset + slot.size).next_multiple_of(8) as i64;
            table = (offset >= hidden).then_some((self.context.hidden, offset - hidden));
        }
        if let Some((table, offset)) = table {
            let pieces = if results[0].class == Class::B64 { halves(self) } else { results.clone() };
            for (&piece, offset) in pieces.iter().zip((offset..).step_by(4)) {
                self.read_table(piece, table, offset)?;
            }
            if pieces != results {
                self.repack(&results, &pieces);
            }
            return Ok(());
        }

        let address =
            if is_argument { Address { space: Space::Param, base: None, offset } } else { self.address(pointer)? };
        let is_invariant = self.func[inst].flags.contains(Flags::INVARIANT) && access.is_plain();
        let cache = if is_invariant && address.space == Space::Global { ".nc" } else { "" };
        let pieces = if is_split { halves(self) } else { results.clone() };
        self.transfer(access, address, &pieces, size, Some(cache));
        if is_split {
            self.repack(&results, &pieces);
        }
        Ok(())
    }

    pub fn store(&mut self, access: Access, inst: Value) -> Result<(), Error> {
        let (args, size) = (self.func.args(inst), self.types.store_size(self.arg_type(inst, 1)));
        let (address, mut pieces) = (self.address(args[0])?, self.regs(args[1])?);
        if pieces[0].class == Class::B64 && access.align() < 8 {
            let halves = [(); 2].map(|()| self.temporary(Class::B32));
            self.repack(&halves, &pieces);
            pieces = halves.into();
        }
        self.transfer(access, address, &pieces, size, None);
        Ok(())
    }

    /// Loads with the given cache qualifier, or else stores. Each access must be aligned to its whole size.
    fn transfer(&mut self, access: Access, mut address: Address, mut pieces: &[Reg], size: u64, load: Option<&str>) {
        let is_shared = !matches!(address.space, Space::Local | Space::Param);
        let semantics = if is_shared { semantics(access, load.is_some(), load.is_none()) } else { String::new() };
        self.fence_if_sequential(access);
        // Only plain accesses may reach a thread's own memory.
        let is_local = (address.space == Space::Generic && !access.is_plain()).then(|| self.temporary(Class::Pred));
        if let (Some(is_local), Some(base)) = (is_local, address.base) {
            let whole = self.temporary(Class::B64);
            emit!(self, "add.s64 {whole}, {base}, {}", address.offset);
            emit!(self, "isspacep.local {is_local}, {whole}");
        }
        let forms = match is_local {
            Some(is_local) => vec![(format!("@{is_local} "), ""), (format!("@!{is_local} "), &*semantics)],
            None => vec![(String::new(), &*semantics)],
        };

        let piece_size = size / pieces.len() as u64;
        while !pieces.is_empty() {
            let count = 1 << (access.align().min(16) / piece_size).clamp(1, pieces.len() as u64).ilog2();
            let shape = if count > 1 { format!(".v{count}") } else { String::new() };
            let (space, bits, regs) = (address.space, 8 * piece_size, vector(&pieces[..count]));
            for (guard, semantics) in &forms {
                match load {
                    Some(cache) => emit!(self, "{guard}ld{semantics}{space}{cache}{shape}.b{bits} {regs}, {address}"),
                    None => emit!(self, "{guard}st{semantics}{space}{shape}.b{bits} {address}, {regs}"),
                }
            }
            address.offset += count as i64 * piece_size as i64;
            pieces = &pieces[count..];
        }
    }

    /// `op` is one that `atom` has, or none for compare-and-swap.
    pub fn atomic(&mut self, op: Option<RmwOp>, access: Access, inst: Value) -> Result<(), Error> {
        let (ty, args) = (self.func[inst].ty, self.func.args(inst));
        let integer = |name: &str, kind: char| format!("{name}.{kind}{}", self.types.bits(ty));
        let operation = match op {
            None => integer("cas", 'b'),
            Some(RmwOp::Xchg) => integer("exch", 'b'),
            Some(RmwOp::Add) => integer("add", 'u'),
            Some(RmwOp::And) => integer("and", 'b'),
            Some(RmwOp::Or) => integer("or", 'b'),
            Some(RmwOp::Xor) => integer("xor", 'b'),
            Some(RmwOp::SMax) => integer("max", 's'),
            Some(RmwOp::SMin) => integer("min", 's'),
            Some(RmwOp::UMax) => integer("max", 'u'),
            Some(RmwOp::UMin) => integer("min", 'u'),
            Some(RmwOp::UIncWrap) => integer("inc", 'u'),
            Some(RmwOp::UDecWrap) => integer("dec", 'u'),
            Some(RmwOp::FAdd) if ty == Type::V2F16 => "add.noftz.f16x2".into(),
            Some(RmwOp::FAdd) => format!("add.{}", float_name(ty)),
            Some(_) => return Err(Error::new(self.loc, "this atomic operation has no counterpart on NVIDIA GPUs")),
        };
        let (result, address) = (self.result(inst), self.address(args[0])?);
        let operands =
            args[1..].iter().map(|&arg| Ok(self.reg(arg)?.to_string())).collect::<Result<Vec<_>, Error>>()?;
        self.fence_if_sequential(access);
        let (semantics, space) = (semantics(access, true, true), address.space);
        emit!(self, "atom{semantics}{space}.{operation} {result}, {address}, {}", operands.join(", "));
        Ok(())
    }

    pub fn fence(&mut self, access: Access) {
        let strength = if access.ordering == Ordering::SeqCst { "sc" } else { "acq_rel" };
        if access.scope != Scope::SingleThread {
            emit!(self, "fence.{strength}.{}", scope(access));
        }
    }

    fn fence_if_sequential(&mut self, access: Access) {
        if access.ordering == Ordering::SeqCst {
            self.fence(access);
        }
    }
}
