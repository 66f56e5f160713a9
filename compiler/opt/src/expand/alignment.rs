//! Splits an access that is aligned neither to its size nor to a dword into bytes or shorts.

use smallvec::SmallVec;
use wavejit_ir::{Access, Flags, Op, Type, Value};

use super::shorthand::Shorthand;
use crate::memory::accessed_type;
use crate::{Builder, Rewrite};

type Dwords = SmallVec<[Value; 4]>;

/// The pieces of one access.
struct Pieces {
    pointer: Value,
    access: Access,
    flags: Flags,
    /// The size of the whole, in bytes.
    size: u64,
}

/// `inst` is a load or a store that is not atomic.
pub fn split_if_needed(b: &mut Builder<'_>, inst: Value, access: Access) -> Rewrite {
    let (pointer, ty) = (b.arg(inst, 0), accessed_type(b.func, inst));
    let size = b.types.store_size(ty);
    if access.align() >= size.min(4) {
        return Rewrite::Keep;
    }

    let pieces = Pieces { pointer, access, flags: b.func[inst].flags, size };
    if let Op::Store(_) = b.op(inst) {
        for (index, dword) in (0..).zip(take_apart(b, b.arg(inst, 1), size)) {
            pieces.store(b, 4 * index, dword);
        }
        return Rewrite::Remove;
    }
    let dwords: Dwords = (0..size).step_by(4).map(|start| pieces.load(b, start)).collect();
    Rewrite::Replace(match dwords[..] {
        [only] => b.value_of(only, ty),
        [low, high] if ty != Type::V2I32 => {
            let bits = b.join(low, high, Type::I64);
            b.value_of(bits, ty)
        }
        _ => b.build(ty, &dwords),
    })
}

fn take_apart(b: &mut Builder<'_>, value: Value, size: u64) -> Dwords {
    if b.ty(value).common_bits().is_none() && size > 4 {
        return (0..size as u32 / 4).map(|index| b.extract(value, index, Type::I32)).collect();
    }
    let bits = b.bits_of(value);
    if size == 8 { Dwords::from_slice(&b.split(bits)) } else { Dwords::from_slice(&[bits]) }
}

impl Pieces {
    fn ty(&self) -> Type {
        if self.access.align() == 1 { Type::I8 } else { Type::I16 }
    }

    /// Where the pieces lie within a dword.
    fn offsets(&self) -> impl Iterator<Item = u64> {
        (0..self.size.min(4)).step_by(self.access.align() as usize)
    }

    fn load(&self, b: &mut Builder<'_>, start: u64) -> Value {
        self.offsets().fold(b.i32(0), |dword, offset| {
            let address = b.ptr_add(self.pointer, start + offset);
            let piece = b.load(self.ty(), address, self.access, self.flags);
            let piece = b.zext(piece, Type::I32);
            let placed = b.shl(piece, 8 * offset);
            b.or(placed, dword)
        })
    }

    fn store(&self, b: &mut Builder<'_>, start: u64, dword: Value) {
        for offset in self.offsets() {
            let (address, lowered) = (b.ptr_add(self.pointer, start + offset), b.lshr(dword, 8 * offset));
            let piece = b.trunc(lowered, self.ty());
            b.store(address, piece, self.access, self.flags);
        }
    }
}
