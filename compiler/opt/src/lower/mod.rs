//! Lowers every type to the few that registers hold.
//!
//! Each value becomes a list of parts: a vector or aggregate its elements' parts, an integer wider than 64 bits its
//! `i64` limbs, and a narrower one the `i32` or `i64` that holds it, with arbitrary bits above. Those bits are
//! cleared only where an operation would see them, and known bits then cancel most of the clearing.
//!
//! Blocks are visited in reverse post-order, so an operand's parts are known when it is used. Phis are made empty and
//! filled at the end.

mod access;
mod convert;
mod indexing;
mod integer;
mod intrinsic;
mod layout;
mod legality;
mod registers;
mod scalar;
mod shorts;
mod signature;

use std::ops::Range;
use std::rc::Rc;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use wavejit_ir::{Block, CastOp, Error, Function, IntCond, Op, Type, TypeKind, Types, Value};

pub(crate) use legality::{has_lowered_signature, is_lowered};

use crate::fields::{Field, Row};
use crate::prune::{Incoming, resolve_phis};
use crate::{Builder, Capabilities, Rewrite, Workspace};
use integer::Int;
use layout::{Layouts, MAX_INTEGER_BITS, MAX_PARTS, Slot};
use legality::{is_legal_inst, is_plain};

/// Bounds the memory for all parts in one function.
const MAX_TOTAL_PARTS: usize = 1 << 24;

type Parts = SmallVec<[Value; 4]>;

/// `func` must have no unreachable blocks. The graph must be up to date, and is left so.
pub(crate) fn lower_types(
    func: &mut Function,
    types: &mut Types,
    capabilities: &Capabilities,
    work: &mut Workspace,
) -> Result<(), Error> {
    let (ranges, pool) = (vec![0..0; func.value_count()], Vec::with_capacity(func.value_count()));
    let mut lowering = Lowering { capabilities, layouts: Layouts::default(), ranges, pool, phis: Vec::new() };
    let b = &mut Builder::new(func, types, &mut work.tables);

    let entry = std::mem::take(&mut b.func.blocks[Block::ENTRY]);
    lowering.lower_signature(b)?;
    b.func.blocks[Block::ENTRY].extend(entry);
    let old_count = lowering.ranges.len();
    for &block in work.cfg.graph.rpo() {
        b.rewrite_block(block, |b, inst| {
            if inst.index() < old_count && !is_legal_inst(b.func, inst) {
                return lowering.lower(b, inst);
            }
            // Its known bits can wait for the simplification that follows.
            b.func.append(b.block(), inst);
            Ok(Rewrite::Remove)
        })?;
    }
    lowering.fill_phis(b)?;
    resolve_phis(func);
    if func.blocks.len() != work.cfg.graph.block_count() {
        work.cfg.graph.compute(func);
    }
    Ok(())
}

struct Lowering<'a> {
    capabilities: &'a Capabilities,
    layouts: Layouts,
    /// Where in `pool` the parts of each lowered value are.
    ranges: Vec<Range<u32>>,
    pool: Vec<Value>,
    /// Each phi that was split, and the phis that stand for it.
    phis: Vec<(Value, Parts)>,
}

impl Lowering<'_> {
    fn lower(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Rewrite, Error> {
        let ty = b.ty(inst);
        if !is_plain(ty) {
            self.slots(b, ty)?;
        }
        let parts = match b.op(inst) {
            // The old phi stays until its operands are read, since splitting a block renames its predecessors.
            Op::Phi(_) => return self.split_phi(b, inst).map(|()| Rewrite::Keep),
            Op::Switch(_) => return self.lower_switch(b, inst).map(|()| Rewrite::Keep),
            Op::Return => return self.lower_return(b, inst).map(|()| Rewrite::Keep),
            Op::Call(_) | Op::CallIndirect => self.lower_call(b, inst)?,
            Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) => self.lower_access(b, inst)?,
            Op::Build => self.operand_parts(b, inst)?,
            Op::Extract(index) => {
                let whole = b.arg(inst, 0);
                let range = self.element_range(b, b.ty(whole), index)?;
                Parts::from_slice(&self.parts(b, whole)?[range])
            }
            Op::Insert(index) => {
                let [whole, element] = b.args(inst);
                let (mut parts, range) = (self.parts(b, whole)?, self.element_range(b, ty, index)?);
                parts[range].copy_from_slice(&self.parts(b, element)?);
                parts
            }
            Op::ExtractAt | Op::InsertAt => self.lower_indexing(b, inst)?,
            Op::Cast(CastOp::Bitcast) => {
                let source = b.arg(inst, 0);
                let parts = self.parts(b, source)?;
                self.repack(b, b.ty(source), &parts, ty)?
            }
            Op::Intrinsic(intrinsic) if intrinsic.info().signature.takes_whole_vectors() => {
                self.keep_vectors_whole(b, intrinsic, inst)?
            }
            Op::Intrinsic(intrinsic) if intrinsic.info().signature.moves_values() => {
                self.move_between_lanes(b, intrinsic, inst)?
            }
            _ => self.lower_lanes(b, inst)?,
        };
        b.charge_expansion(0)?;
        if ty != Type::VOID && is_plain(ty) {
            return Ok(Rewrite::Replace(parts[0]));
        }
        self.define(b, inst, &parts)?;
        Ok(Rewrite::Remove)
    }

    fn slots(&mut self, b: &Builder<'_>, ty: Type) -> Result<Rc<[Slot]>, Error> {
        self.layouts.slots(b.types, ty).ok_or_else(|| {
            let limits = format!("{MAX_PARTS} scalars, and an integer at most {MAX_INTEGER_BITS} bits");
            Error::new(b.loc, format!("this type is too large for registers: a value has at most {limits}"))
        })
    }

    fn define(&mut self, b: &Builder<'_>, value: Value, parts: &[Value]) -> Result<(), Error> {
        if self.pool.len() > MAX_TOTAL_PARTS {
            return Err(Error::new(
                b.loc,
                "this function has too many large vectors and aggregates; keep them in memory",
            ));
        }
        self.ranges[value.index()] = self.pool.len() as u32..(self.pool.len() + parts.len()) as u32;
        self.pool.extend_from_slice(parts);
        Ok(())
    }

    fn parts(&mut self, b: &mut Builder<'_>, value: Value) -> Result<Parts, Error> {
        let value = b.func.resolve(value);
        let ty = b.ty(value);
        Ok(match b.op(value) {
            _ if is_plain(ty) => Parts::from_slice(&[value]),
            Op::Undef => self.slots(b, ty)?.iter().map(|slot| b.undef(slot.ty)).collect(),
            Op::Const(bits) => self
                .slots(b, ty)?
                .iter()
                .map(|slot| b.iconst(slot.ty, if slot.offset == 0 { bits } else { 0 }))
                .collect(),
            _ => {
                let Range { start, end } = self.ranges[value.index()];
                Parts::from_slice(&self.pool[start as usize..end as usize])
            }
        })
    }

    /// The parts of all operands, one after another.
    fn operand_parts(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let mut parts = Parts::new();
        for index in 0..b.func.args(inst).len() {
            let more = self.parts(b, b.arg(inst, index))?;
            b.charge_expansion(more.len())?;
            parts.extend(more);
        }
        Ok(parts)
    }

    fn integer(&mut self, b: &mut Builder<'_>, value: Value) -> Result<Int, Error> {
        let parts = self.parts(b, value)?;
        Ok(Int::from_parts(b, b.ty(value), &parts))
    }

    /// Which of the parts of `ty` belong to one element.
    fn element_range(&mut self, b: &Builder<'_>, ty: Type, index: u32) -> Result<Range<usize>, Error> {
        let (element, start) = match *b.types.kind(ty) {
            TypeKind::Vector { element, .. } => (element, u64::from(index) * b.types.bits(element)),
            TypeKind::Array { element, .. } => (element, u64::from(index) * b.types.size(element) * 8),
            TypeKind::Struct { ref fields, .. } => {
                (fields[index as usize], b.types.field_offsets(ty)[index as usize] * 8)
            }
            _ => return Err(Error::new(b.loc, "only vectors and aggregates have elements")),
        };
        let slots = self.slots(b, ty)?;
        let part_at = |offset| slots.partition_point(|slot| slot.offset < offset);
        Ok(part_at(start)..part_at(start + b.types.bits(element)))
    }

    /// The parts of type `to` that have the same bits as these parts of type `from`.
    fn repack(&mut self, b: &mut Builder<'_>, from: Type, parts: &[Value], to: Type) -> Result<Parts, Error> {
        let fields = self.fields(b, from, parts)?;
        self.read_parts(b, &fields, to)
    }

    fn fields(&mut self, b: &Builder<'_>, ty: Type, parts: &[Value]) -> Result<SmallVec<[Field; 4]>, Error> {
        let slots = self.slots(b, ty)?;
        Ok(slots
            .iter()
            .zip(parts)
            .map(|(slot, &value)| Field { value, offset: slot.offset, bits: slot.bits })
            .collect())
    }

    fn row<'f>(&self, fields: &'f [Field]) -> Row<'f> {
        Row { fields, packed_half: self.capabilities.packed_half }
    }

    fn read_parts(&mut self, b: &mut Builder<'_>, fields: &[Field], ty: Type) -> Result<Parts, Error> {
        let row = self.row(fields);
        Ok(self.slots(b, ty)?.iter().map(|slot| row.read(b, slot.offset, slot.bits, slot.ty)).collect())
    }

    fn lower_switch(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<(), Error> {
        let selector = self.integer(b, b.arg(inst, 0))?;
        let mut args = vec![selector.zero_extended(b).low()];
        for index in 1..b.func.args(inst).len() {
            let case = self.integer(b, b.arg(inst, index))?;
            if selector.bits <= 64 {
                args.push(case.zero_extended(b).low());
                continue;
            }
            // A wider selector is replaced by the number of the case that it matches.
            let (matches, number) = (selector.compare(b, IntCond::Eq, &case), b.iconst(Type::I64, index as u64));
            args[0] = if index == 1 { b.select(matches, number, 0) } else { b.select(matches, number, args[0]) };
            args.push(number);
        }
        b.func.set_args(inst, &args);
        Ok(())
    }

    /// Whether the lanes of `ty` are worked on two at a time.
    fn is_packed(&self, b: &Builder<'_>, ty: Type) -> bool {
        self.capabilities.packed_half
            && matches!(b.types.kind(ty), TypeKind::Vector { element: Type::F16, len } if len % 2 == 0)
    }

    /// A phi of bytes or of 16-bit elements keeps them packed, unless they are computed one by one. This is the vector
    /// of its dwords, and the type of each.
    fn packed_phi(&self, b: &mut Builder<'_>, phi: Value) -> Option<(Type, Type)> {
        let ty = b.ty(phi);
        let TypeKind::Vector { element, .. } = *b.types.kind(ty) else { return None };
        let dwords = u32::try_from(b.types.bits(ty) / 32).ok().filter(|_| b.types.bits(ty).is_multiple_of(32))?;
        let dword = if self.is_packed(b, ty) { Type::V2F16 } else { Type::I32 };
        let is_computed = |&arg: &Value| matches!(b.op(arg), op @ Op::Binary(_) if !self.computes_on_pairs(b, op, ty));
        let stays_packed = dword == Type::V2F16 || !b.func.args(phi).iter().any(is_computed);
        (matches!(element.common_bits(), Some(8 | 16)) && stays_packed)
            .then(|| (b.types.vector(Type::I32, dwords), dword))
    }

    fn split_phi(&mut self, b: &mut Builder<'_>, phi: Value) -> Result<(), Error> {
        let (ty, packed) = (b.ty(phi), self.packed_phi(b, phi));
        let slots = self.slots(b, packed.map_or(ty, |(dwords, _)| dwords))?;
        b.charge_expansion(slots.len() * b.func.args(phi).len())?;
        let phis: Parts = slots.iter().map(|slot| b.empty_phi(packed.map_or(slot.ty, |(_, dword)| dword))).collect();
        let parts = match packed {
            Some((dwords, _)) => {
                let words: Parts = phis.iter().map(|&phi| b.bitcast(phi, Type::I32)).collect();
                self.repack(b, dwords, &words, ty)?
            }
            None => phis.clone(),
        };
        self.phis.push((phi, phis));
        self.define(b, phi, &parts)
    }

    fn fill_phis(&mut self, b: &mut Builder<'_>) -> Result<(), Error> {
        let split = std::mem::take(&mut self.phis);
        for (old, phis) in &split {
            b.loc = b.func[*old].loc;
            let (ty, packed) = (b.ty(*old), self.packed_phi(b, *old));
            let mut incoming = vec![Incoming::new(); phis.len()];
            for (pred, value) in b.func.incoming(*old).collect::<Incoming>() {
                let mut parts = self.parts(b, value)?;
                if let Some((dwords, dword)) = packed {
                    parts = b.before_terminator(pred, |b| {
                        let words = self.repack(b, ty, &parts, dwords)?;
                        Ok::<Parts, Error>(words.into_iter().map(|word| b.bitcast(word, dword)).collect())
                    })?;
                }
                incoming.iter_mut().zip(parts).for_each(|(list, part)| list.push((pred, part)));
            }
            phis.iter().zip(incoming).for_each(|(&phi, list)| b.func.set_incoming(phi, &list));
        }
        for group in split.chunk_by(|(x, _), (y, _)| b.func[*x].block == b.func[*y].block).collect::<Vec<_>>() {
            let block = b.func[group[0].0].block;
            let mut insts = std::mem::take(&mut b.func.blocks[block]);
            let is_phi = |inst: Value| matches!(b.op(inst), Op::Phi(_));
            insts.retain(|&inst| !is_phi(inst) || inst.index() >= self.ranges.len() || is_plain(b.ty(inst)));
            // What unpacks one phi has come before the next.
            insts.sort_by_key(|&inst| !is_phi(inst));
            b.func.blocks[block] = insts;
        }
        Ok(())
    }
}
