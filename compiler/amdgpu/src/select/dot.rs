//! Finds dot products of four bytes among sums of products, as quantised networks have them.

use smallvec::{SmallVec, smallvec};
use wavejit_ir::{BinOp, CastOp, Op, Type, Value};
use wavejit_isa::Modifiers;
use wavejit_isa::Opcode::{VDot4I32I8, VDot4I32Iu8, VDot4U32U8};

use super::Selector;
use super::operands::Src;
use crate::mir::Word;

/// The four products, and what is added to them.
const MAX_TERMS: usize = 6;

/// A dword, and whether its bytes have signs.
type Bytes = (Value, bool);

impl Selector<'_> {
    /// `x + y`, if its latest terms are the products of all bytes of two dwords.
    pub(super) fn dot_product_in(&mut self, [x, y]: [Value; 2]) -> Option<Word> {
        self.target.has(VDot4U32U8).then_some(())?;
        let (mut pending, mut others): (SmallVec<[Value; MAX_TERMS]>, SmallVec<[Value; MAX_TERMS]>) =
            (smallvec![x, y], smallvec![]);
        let (mut factors, mut found) = (None, 0u8);
        while found != 0b1111 {
            let is_product = |&term: &Value| self.ir[term].op == Op::Binary(BinOp::Mul);
            let term = pending.remove(pending.iter().position(is_product).or(pending.len().checked_sub(1))?);
            if let Some((byte, [a, b])) = self.product_of_bytes(term)
                && found >> byte & 1 == 0
                && [[a, b], [b, a]].contains(factors.get_or_insert([a, b]))
            {
                found |= 1 << byte;
            } else if let Some(terms) = self.absorb(term, BinOp::Add) {
                pending.extend(terms);
            } else {
                others.push(term);
            }
            (pending.len() + others.len() + found.count_ones() as usize <= MAX_TERMS).then_some(())?;
        }
        let [(a, a_is_signed), (b, b_is_signed)] = factors?;
        let (op, neg) = match (a_is_signed, b_is_signed) {
            (false, false) => (VDot4U32U8, 0),
            (true, true) if self.target.has(VDot4I32I8) => (VDot4I32I8, 0),
            _ => (VDot4I32Iu8, u8::from(a_is_signed) | u8::from(b_is_signed) << 1),
        };
        let [a, b] = [a, b].map(|bytes| self.word(bytes));
        (self.target.has(op) && (a.is_vector() || b.is_vector())).then_some(())?;
        let addend = pending.into_iter().chain(others).fold(Word::ZERO, |sum, term| {
            let term = self.word(term);
            self.add(sum, term)
        });
        Some(self.vector_with(op, &[a, b, addend].map(Src::from), Modifiers { neg, ..Modifiers::default() }).value[0])
    }

    /// The number of the byte that `value` takes from both its factors, and those.
    fn product_of_bytes(&self, value: Value) -> Option<(u8, [Bytes; 2])> {
        let [x, y] = self.absorb(value, BinOp::Mul).filter(|_| self.ty(value) == Type::I32)?;
        let ((byte, a), (other, b)) = (self.extended_byte(x)?, self.extended_byte(y)?);
        (byte == other).then_some((byte, [a, b]))
    }

    fn extended_byte(&self, value: Value) -> Option<(u8, Bytes)> {
        let (byte, is_signed) = match self.ir[value].op {
            Op::Cast(CastOp::SExt) if self.ty(self.arg(value, 0)) == Type::I8 => {
                (self.bytes_of(self.arg(value, 0))[0], true)
            }
            _ if let Some((shifted, 24)) = self.with_constant(value, BinOp::AShr) => (self.bytes_of(shifted)[3], true),
            _ if let [byte, None, None, None] = self.bytes_of(value) => (byte, false),
            _ => return None,
        };
        byte.map(|(whole, byte)| (byte, (whole, is_signed)))
    }
}
