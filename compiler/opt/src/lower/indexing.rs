//! Elements of a vector that are chosen at run time.

use wavejit_ir::{Error, IntCond, Op, Type, Value};

use super::{Lowering, Parts};
use crate::Builder;
use crate::builder::mask;
use crate::fields::Field;

impl Lowering<'_> {
    pub(super) fn lower_indexing(&mut self, b: &mut Builder<'_>, inst: Value) -> Result<Parts, Error> {
        let (vector, inserted) = (b.arg(inst, 0), (b.op(inst) == Op::InsertAt).then(|| b.arg(inst, 1)));
        let index = self.integer(b, b.arg(inst, if inserted.is_some() { 2 } else { 1 }))?.resize(b, 32, false).low();
        let ty = b.ty(vector);
        if b.types.bits(ty) <= 64 && matches!(b.types.bits(b.types.scalar(ty)), 8 | 16) {
            self.index_by_shifts(b, vector, index, inserted)
        } else {
            self.index_by_selects(b, vector, index, inserted)
        }
    }

    /// One select for each element that it might be.
    fn index_by_selects(
        &mut self,
        b: &mut Builder<'_>,
        vector: Value,
        index: Value,
        inserted: Option<Value>,
    ) -> Result<Parts, Error> {
        let mut parts = self.parts(b, vector)?;
        let width = self.element_range(b, b.ty(vector), 0)?.len();
        let mut element = match inserted {
            Some(inserted) => self.parts(b, inserted)?,
            None => Parts::from_slice(&parts[..width]),
        };
        for (lane, candidate) in parts.chunks_mut(width).enumerate() {
            let is_chosen = b.icmp(IntCond::Eq, index, lane as u64);
            for (in_vector, single) in candidate.iter_mut().zip(&mut element) {
                let (changed, other) = if inserted.is_some() { (in_vector, *single) } else { (single, *in_vector) };
                *changed = b.select(is_chosen, other, *changed);
            }
        }
        Ok(if inserted.is_some() { parts } else { element })
    }

    /// Short elements are fields of one word, which is how they come from memory and go back there.
    fn index_by_shifts(
        &mut self,
        b: &mut Builder<'_>,
        vector: Value,
        index: Value,
        inserted: Option<Value>,
    ) -> Result<Parts, Error> {
        let (ty, element) = (b.ty(vector), b.types.scalar(b.ty(vector)));
        let (word_type, element_bits) =
            (if b.types.bits(ty) <= 32 { Type::I32 } else { Type::I64 }, b.types.bits(element));
        let word = self.as_word(b, vector, word_type)?;
        let distance = b.mul(index, element_bits);
        let distance = b.zext(distance, word_type);
        let (value, ty) = match inserted {
            None => (b.lshr(word, distance), element),
            Some(inserted) => {
                let (new, ones) =
                    (self.as_word(b, inserted, word_type)?, b.iconst(word_type, mask(element_bits as u32)));
                let (new, field) = (b.shl(new, distance), b.shl(ones, distance));
                let changes = b.xor(word, new);
                let changes = b.and(changes, field);
                (b.xor(changes, word), ty)
            }
        };
        self.read_parts(b, &[Field { value, offset: 0, bits: b.types.bits(word_type) as u32 }], ty)
    }

    /// The bits of `value` in the low end of an `i32` or an `i64`.
    fn as_word(&mut self, b: &mut Builder<'_>, value: Value, word_type: Type) -> Result<Value, Error> {
        let parts = self.parts(b, value)?;
        let fields = self.fields(b, b.ty(value), &parts)?;
        Ok(self.row(&fields).read(b, 0, b.types.bits(b.ty(value)) as u32, word_type))
    }
}
