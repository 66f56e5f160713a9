//! Loads, stores and atomics.
//!
//! A plain access is split by element, which is how promotion wants it; merging widens it again. A volatile or atomic
//! one stays whole if the hardware has an access of its size.

use smallvec::SmallVec;
use wavejit_ir::{Access, Error, Flags, Op, Ordering, RmwOp, Type, TypeKind, Value};

use super::{Lowering, Parts};
use crate::Builder;
use crate::fields::Field;
use crate::memory::access_at;

/// One of the accesses that a value is split into.
#[derive(Clone, Copy)]
struct Piece {
    ty: Type,
    /// In bytes.
    offset: u64,
}

impl Lowering<'_> {
    pub(super) fn lower_access(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let (op, pointer, flags) = (b.op(inst), b.arg(inst, 0), b.func[inst].flags);
        match op {
            Op::Load(access) => self.load(b, b.ty(inst), pointer, access, flags),
            Op::Store(access) => self.store(b, pointer, b.arg(inst, 1), access, flags).map(|()| Parts::new()),
            _ => self.lower_atomic(b, inst),
        }
    }

    pub(super) fn load(
        &mut self,
        b: &mut Builder<'_>,
        ty: Type,
        pointer: Value,
        access: Access,
        flags: Flags,
    ) -> Result<Parts, Error> {
        let mut fields = SmallVec::<[Field; 8]>::new();
        for piece in self.pieces(b, ty, access)? {
            let address = b.ptr_add(pointer, piece.offset);
            let value = b.load(piece.ty, address, access_at(access, piece.offset), flags);
            match piece.ty.common_bits() {
                Some(bits) => fields.push(Field { value, offset: piece.offset * 8, bits }),
                None => fields.extend((0..b.types.bits(piece.ty) as u32 / 32).map(|index| Field {
                    value: b.extract(value, index, Type::I32),
                    offset: u64::from(index) * 32,
                    bits: 32,
                })),
            }
        }
        self.read_parts(b, &fields, ty)
    }

    fn store(
        &mut self,
        b: &mut Builder<'_>,
        pointer: Value,
        value: Value,
        access: Access,
        flags: Flags,
    ) -> Result<(), Error> {
        let mut parts = self.parts(b, value)?;
        let slots = self.slots(b, b.ty(value))?;
        for (part, slot) in parts.iter_mut().zip(&*slots).filter(|(_, slot)| slot.bits % 8 != 0 && slot.bits > 1) {
            *part = b.and(*part, crate::builder::mask(slot.bits));
        }
        let fields = self.fields(b, b.ty(value), &parts)?;
        let row = self.row(&fields);
        for piece in self.pieces(b, b.ty(value), access)? {
            let value = match piece.ty.common_bits() {
                Some(bits) => row.read(b, piece.offset * 8, bits, piece.ty),
                None => {
                    let dwords: Parts =
                        (0..b.types.bits(piece.ty) / 32).map(|at| row.read(b, at * 32, 32, Type::I32)).collect();
                    b.build(piece.ty, &dwords)
                }
            };
            let address = b.ptr_add(pointer, piece.offset);
            b.store(address, value, access_at(access, piece.offset), flags);
        }
        Ok(())
    }

    fn pieces(&mut self, b: &mut Builder<'_>, ty: Type, access: Access) -> Result<SmallVec<[Piece; 8]>, Error> {
        let size = b.types.store_size(ty);
        let is_aggregate = matches!(b.types.kind(ty), TypeKind::Array { .. } | TypeKind::Struct { .. });
        let whole = |ty| Ok(SmallVec::from_slice(&[Piece { ty, offset: 0 }]));
        match size {
            1 | 2 | 4 | 8 if !access.is_plain() && !is_aggregate => return whole(b.types.int(size as u32 * 8)),
            _ if access.ordering != Ordering::NotAtomic => return Err(atomic_error(b)),
            12 | 16 if access.volatile && !is_aggregate => return whole(b.types.vector(Type::I32, size as u32 / 4)),
            _ => {}
        }

        let slots = self.slots(b, ty)?;
        let mut pieces = SmallVec::new();
        // Elements narrower than a byte share bytes, so such runs are covered as one.
        for run in slots.chunk_by(|_, next| next.offset % 8 != 0) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let (mut offset, end) = (first.offset / 8, (last.offset + u64::from(last.bits)).div_ceil(8));
            if run.len() == 1 && first.ty.common_bits() == Some(first.bits) && first.ty != Type::I1 {
                pieces.push(Piece { ty: first.ty, offset });
                continue;
            }
            while offset < end {
                let size = 1 << (end - offset).min(4).ilog2();
                pieces.push(Piece { ty: b.types.int(size * 8), offset });
                offset += u64::from(size);
            }
        }
        Ok(pieces)
    }

    fn lower_atomic(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let (op, ty) = (b.op(inst), b.ty(inst));
        let is_vector = b.types.scalar(ty) != ty;
        let is_half_pair = matches!(b.types.kind(ty), TypeKind::Vector { element: Type::F16 | Type::BF16, len: 2 });
        let bits = b.types.bits(ty) as u32;
        let moves_bits = matches!(op, Op::CmpXchg(_) | Op::Rmw(RmwOp::Xchg, _));
        if !matches!(bits, 8 | 16 | 32 | 64) || is_vector && !moves_bits && !is_half_pair {
            return Err(atomic_error(b));
        }
        let integer = b.types.int(bits);
        let operand_type = if moves_bits { integer } else { ty };
        let mut args = Parts::from_slice(&[b.arg(inst, 0)]);
        for index in 1..b.func.args(inst).len() {
            let parts = self.parts(b, b.arg(inst, index))?;
            let fields = self.fields(b, ty, &parts)?;
            let operand = self.row(&fields).read(b, 0, bits, integer);
            args.push(b.bitcast(operand, operand_type));
        }
        let old = b.emit_unfolded(op, operand_type, &args, b.func[inst].flags);
        let value = b.bitcast(old, integer);
        self.read_parts(b, &[Field { value, offset: 0, bits }], ty)
    }
}

fn atomic_error(b: &Builder<'_>) -> Error {
    Error::new(b.loc, "an atomic operation needs a scalar of 8, 16, 32 or 64 bits, or a pair of 16-bit floats")
}
