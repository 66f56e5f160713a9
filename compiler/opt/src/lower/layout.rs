//! The parts that a value of any type is held in.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use wavejit_ir::{Type, TypeKind, Types};

use super::legality::is_plain;

pub(super) const MAX_PARTS: usize = 1 << 14;
pub(super) const MAX_INTEGER_BITS: u32 = 4096;

/// One part of a value: a scalar of type `ty` whose low `bits` bits count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub ty: Type,
    /// In bits, from the start of the value as it lies in memory.
    pub offset: u64,
    pub bits: u32,
}

#[derive(Default)]
pub(super) struct Layouts(FxHashMap<Type, Rc<[Slot]>>);

impl Layouts {
    /// In order of offset. `None` if the type is too large to be a value.
    pub fn slots(&mut self, types: &Types, ty: Type) -> Option<Rc<[Slot]>> {
        if let Some(slots) = self.0.get(&ty) {
            return Some(slots.clone());
        }
        let slots: Rc<[Slot]> = flatten(types, ty)?.into();
        self.0.insert(ty, slots.clone());
        Some(slots)
    }
}

/// The type that holds an integer of this width, or each limb of it.
pub(super) fn limb_type(bits: u32) -> Type {
    if bits <= 32 { Type::I32 } else { Type::I64 }
}

fn flatten(types: &Types, ty: Type) -> Option<Vec<Slot>> {
    if types.bits(ty) > 64 * MAX_PARTS as u64 {
        return None;
    }
    let (mut slots, mut pending) = (Vec::new(), vec![(ty, 0)]);
    while let Some((ty, offset)) = pending.pop() {
        match *types.kind(ty) {
            _ if types.bits(ty) == 0 => {}
            TypeKind::Int(bits) if bits > MAX_INTEGER_BITS => return None,
            TypeKind::Int(bits) if !is_plain(ty) => slots.extend((0..bits).step_by(64).map(|start| Slot {
                ty: limb_type(bits),
                offset: offset + u64::from(start),
                bits: (bits - start).min(64),
            })),
            TypeKind::Vector { element, len } => {
                pending.extend((0..u64::from(len)).rev().map(|index| (element, offset + index * types.bits(element))));
            }
            TypeKind::Array { element, len } => {
                pending.extend((0..len).rev().map(|index| (element, offset + index * types.size(element) * 8)));
            }
            TypeKind::Struct { ref fields, .. } => {
                let fields = fields.iter().zip(types.field_offsets(ty)).rev();
                pending.extend(fields.map(|(&field, start)| (field, offset + start * 8)));
            }
            _ => slots.push(Slot { ty, offset, bits: types.bits(ty) as u32 }),
        }
    }
    (slots.len() <= MAX_PARTS).then_some(slots)
}
