//! Reads bits out of a row of values, wherever their boundaries fall.
//!
//! This is what a bitcast does to a vector's elements, a load to the stores before it, and a wide store to the narrow
//! ones that it replaces. All goes by way of dwords.

use wavejit_ir::{Type, Value};

use crate::Builder;
use crate::builder::mask;

/// A scalar whose low `bits` bits lie at bit `offset` of the row. Its other bits are arbitrary.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub value: Value,
    pub offset: u64,
    pub bits: u32,
}

impl Field {
    fn end(self) -> u64 {
        self.offset + u64::from(self.bits)
    }
}

/// Fields in order, none overlapping another. The gaps read as zero.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub fields: &'a [Field],
    /// Whether two halves may be handled as a vector.
    pub packed_half: bool,
}

impl Row<'_> {
    /// A scalar of type `ty` whose low `bits` bits are those at `offset`.
    pub fn read(self, b: &mut Builder<'_>, offset: u64, bits: u32, ty: Type) -> Value {
        let fields = self.overlapping(offset, bits);
        if let [field] = fields
            && field.offset == offset
            && field.bits >= bits
        {
            let (from_bits, to_bits) = (b.ty(field.value).common_bits(), ty.common_bits());
            if from_bits == to_bits {
                return b.reinterpret(field.value, ty);
            }
        }
        if ty.common_bits() == Some(64) {
            let low = self.read_word(b, offset, bits.min(32));
            let high = self.read_word(b, offset + 32, bits.saturating_sub(32));
            let joined = b.join(low, high, if ty == Type::F64 { ty } else { Type::I64 });
            return b.reinterpret(joined, ty);
        }
        if let [field] = fields
            && self.packed_half
            && ty == Type::F16
            && field.bits == 32
            && let Some(start @ (0 | 16)) = offset.checked_sub(field.offset)
        {
            let word = to_word(b, field.value);
            let pair = b.bitcast(word, Type::V2F16);
            return b.extract(pair, start as u32 / 16, ty);
        }
        let word = self.read_word(b, offset, bits);
        let integer = b.int_type(ty);
        let narrowed = b.trunc(word, integer);
        b.reinterpret(narrowed, ty)
    }

    fn overlapping(&self, offset: u64, bits: u32) -> &[Field] {
        let fields = &self.fields[self.fields.partition_point(|field| field.end() <= offset)..];
        &fields[..fields.iter().take_while(|field| field.offset < offset + u64::from(bits)).count()]
    }

    fn read_word(self, b: &mut Builder<'_>, offset: u64, bits: u32) -> Value {
        let fields = self.overlapping(offset, bits);
        if let [low, high] = *fields
            && self.packed_half
            && [low, high].map(|field| (b.ty(field.value), field.offset))
                == [(Type::F16, offset), (Type::F16, offset + 16)]
        {
            let pair = b.build(Type::V2F16, &[low.value, high.value]);
            return b.bitcast(pair, Type::I32);
        }
        let end = offset + u64::from(bits);
        let mut word = None;
        for &field in fields {
            for part in dwords(b, field).into_iter().flatten().filter(|part| part.offset < end && part.end() > offset) {
                let clean = if part.end() < end { b.and(part.value, mask(part.bits)) } else { part.value };
                let moved = match part.offset.checked_sub(offset) {
                    Some(0) => clean,
                    Some(distance) => b.shl(clean, distance),
                    None => b.lshr(clean, offset - part.offset),
                };
                word = Some(word.map_or(moved, |lower| b.or(lower, moved)));
            }
        }
        word.unwrap_or_else(|| b.i32(0))
    }
}

/// `field` as one or two fields of type `i32`.
fn dwords(b: &mut Builder<'_>, field: Field) -> [Option<Field>; 2] {
    let ty = b.ty(field.value);
    if ty.common_bits() != Some(64) {
        return [Some(Field { value: to_word(b, field.value), ..field }), None];
    }
    let whole = if ty == Type::F64 { field.value } else { b.reinterpret(field.value, Type::I64) };
    let [low, high] = b.split(whole);
    let high = (field.bits > 32).then(|| Field { value: high, offset: field.offset + 32, bits: field.bits - 32 });
    [Some(Field { value: low, offset: field.offset, bits: field.bits.min(32) }), high]
}

/// A scalar of at most 32 bits, zero-extended.
fn to_word(b: &mut Builder<'_>, value: Value) -> Value {
    if b.ty(value) == Type::I32 {
        return value;
    }
    let integer = b.int_type(b.ty(value));
    let bits = b.reinterpret(value, integer);
    b.zext(bits, Type::I32)
}
