//! Elements of a vector that are chosen at run time.

use wavejit_ir::{Error, IntCond, Op, Type, Value};

use super::{Lowering, Parts};
use crate::Builder;
use crate::builder::mask;
use crate::fields::Field;

/// No back end has anything better than selects for so few elements.
const LONGEST_UNCLAMPED: usize = 4;

impl Lowering<'_> {
    pub(super) fn lower_indexing(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let (vector, inserted) = (b.arg(inst, 0), (b.op(inst) == Op::InsertAt).then(|| b.arg(inst, 1)));
        let index = self.integer(b, b.arg(inst, if inserted.is_some() { 2 } else { 1 }))?.resize(b, 32, false).low();
        let (ty, mut parts) = (b.ty(vector), self.parts(b, vector)?);
        let (bits, element_bits) = (b.types.bits(ty), b.types.bits(b.types.scalar(ty)));
        if bits <= 64 && matches!(element_bits, 8 | 16) {
            let word = self.as_word(b, vector, if bits <= 32 { Type::I32 } else { Type::I64 })?;
            let result = self.index_by_shifts(b, word, b.types.scalar(ty), index, inserted)?;
            return self.read_parts(b, &[whole(b, result)], b.ty(inst));
        }
        if element_bits == 8 && bits.is_multiple_of(32) {
            return self.index_bytes(b, inst, &parts, index, inserted);
        }
        let width = self.element_range(b, ty, 0)?.len();
        let Some(inserted) = inserted else { return Ok(read_by_selects(b, &parts, width, index)) };
        let element = self.parts(b, inserted)?;
        write_by_selects(b, &mut parts, index, &element);
        Ok(parts)
    }

    /// Finds the dword first, so that bytes need not have a register each.
    fn index_bytes(
        &mut self,
        b: &mut Builder<'_>,
        inst: Value,
        bytes: &[Value],
        index: Value,
        inserted: Option<Value>,
    ) -> Result<Parts, Error> {
        let (ty, dwords) = (b.ty(b.arg(inst, 0)), b.types.vector(Type::I32, bytes.len() as u32 / 4));
        let (mut words, place, byte) = (self.repack(b, ty, bytes, dwords)?, b.lshr(index, 2), b.and(index, 3));
        let word = read_by_selects(b, &words, 1, place)[0];
        let result = self.index_by_shifts(b, word, Type::I8, byte, inserted)?;
        if inserted.is_none() {
            return self.read_parts(b, &[whole(b, result)], b.ty(inst));
        }
        write_by_selects(b, &mut words, place, &[result]);
        self.repack(b, dwords, &words, ty)
    }

    /// Short elements are fields of one word, which is how they come from memory and go back there. Gives the word with
    /// the element in its low bits, or with the one that is inserted.
    fn index_by_shifts(
        &mut self,
        b: &mut Builder<'_>,
        word: Value,
        element: Type,
        index: Value,
        inserted: Option<Value>,
    ) -> Result<Value, Error> {
        let (word_type, element_bits) = (b.ty(word), b.types.bits(element));
        let distance = b.mul(index, element_bits);
        let distance = b.zext(distance, word_type);
        let Some(inserted) = inserted else { return Ok(b.lshr(word, distance)) };
        let (new, ones) = (self.as_word(b, inserted, word_type)?, b.iconst(word_type, mask(element_bits as u32)));
        let (new, field) = (b.shl(new, distance), b.shl(ones, distance));
        let changes = b.xor(word, new);
        let changes = b.and(changes, field);
        Ok(b.xor(changes, word))
    }

    /// The bits of `value` in the low end of an `i32` or an `i64`.
    fn as_word(&mut self, b: &mut Builder<'_>, value: Value, word_type: Type) -> Result<Value, Error> {
        let parts = self.parts(b, value)?;
        let fields = self.fields(b, b.ty(value), &parts)?;
        Ok(self.row(&fields).read(b, 0, b.types.bits(b.ty(value)) as u32, word_type))
    }
}

fn whole(b: &Builder<'_>, word: Value) -> Field {
    Field { value: word, offset: 0, bits: b.types.bits(b.ty(word)) as u32 }
}

/// One select for each element that it might be. An element has `width` of the `parts`.
fn read_by_selects(b: &mut Builder<'_>, parts: &[Value], width: usize, index: Value) -> Parts {
    let (index, mut element) = (clamp(b, index, parts.len() / width), Parts::from_slice(&parts[..width]));
    for (lane, candidate) in (0..).zip(parts.chunks(width)) {
        let is_chosen = b.icmp(IntCond::Eq, index, lane);
        element.iter_mut().zip(candidate).for_each(|(part, &other)| *part = b.select(is_chosen, other, *part));
    }
    element
}

fn write_by_selects(b: &mut Builder<'_>, parts: &mut [Value], index: Value, element: &[Value]) {
    let index = clamp(b, index, parts.len() / element.len());
    for (lane, candidate) in (0..).zip(parts.chunks_mut(element.len())) {
        let is_chosen = b.icmp(IntCond::Eq, index, lane);
        candidate.iter_mut().zip(element).for_each(|(part, &new)| *part = b.select(is_chosen, new, *part));
    }
}

/// Any result will do for an index that is too large, and a relative move must stay within the array.
fn clamp(b: &mut Builder<'_>, index: Value, len: usize) -> Value {
    if len > LONGEST_UNCLAMPED { b.umin(index, len as u64 - 1) } else { index }
}
