//! Constants, which are written out wherever they are used.

use llvm_bitcode::schema::blocks::ConstantsCodes as Code;
use wavejit_ir::limits::MAX_NESTING;

use super::flags::{self, ADDRESS, flags};
use super::{Locals, Writer, put, quoted};
use crate::stream::{Operands, Record, signed};
use crate::types::{Kind, Type};
use crate::{Error, Result};

impl Writer<'_, '_> {
    pub(super) fn constant(&mut self, locals: &Locals, record: &Record, ty: &Type) -> Result<()> {
        if self.nesting == MAX_NESTING {
            return Err(Error::Limit("constants within constants"));
        }
        self.nesting += 1;
        let mut operands = record.operands();
        match record.kind() {
            Some(Code::Null) if matches!(ty.kind(), Kind::Integer) => self.text += "0",
            Some(Code::Null) => self.text += "zeroinitializer",
            Some(Code::Undef | Code::Poison) => self.text += "poison",
            Some(code @ (Code::Integer | Code::WideInteger | Code::Float)) => match ty.kind() {
                Kind::Vector(_, element) => {
                    put!(self, "splat ({element} ");
                    self.number(code, element, operands)?;
                    self.text += ")";
                }
                _ => self.number(code, ty, operands)?,
            },
            Some(code @ (Code::String | Code::CString)) => {
                let bytes = operands.0.iter().map(|&byte| byte as u8).chain((code == Code::CString).then_some(0));
                put!(self, "c{}", quoted(&bytes.collect::<Vec<_>>()));
            }
            Some(Code::Aggregate) => self.elements(ty, operands, |writer, id| writer.typed_constant(locals, id))?,
            Some(Code::Data) => self.elements(ty, operands, |writer, bits| {
                let element = ty.element(0)?;
                put!(writer, "{element} ");
                writer.scalar(element, bits);
                Ok(())
            })?,
            Some(Code::DsoLocalEquivalent | Code::NoCfiValue) => {
                let [_, function] = operands.take()?;
                self.value(locals, function)?;
            }
            Some(code @ (Code::InlineAsm | Code::InlineAsmOld2 | Code::InlineAsmOld3)) => {
                self.assembly(code, operands)?
            }
            Some(code) => self.expression(locals, code, ty, operands)?,
            None => return Err(Error::Unsupported(format!("a constant of kind {}", record.code()).into())),
        }
        self.nesting -= 1;
        Ok(())
    }

    pub(super) fn typed_constant(&mut self, locals: &Locals, id: u64) -> Result<()> {
        self.typed(locals, &self.operand(locals, id)?)
    }

    fn number(&mut self, code: Code, ty: &Type, mut operands: Operands) -> Result<()> {
        match code {
            Code::Integer => put!(self, "{}", signed(operands.next()?)),
            Code::Float => self.scalar(ty, operands.next()?),
            _ => {
                self.text += "u0x";
                operands.0.iter().rev().for_each(|&word| put!(self, "{:016x}", signed(word)));
            }
        }
        Ok(())
    }

    fn scalar(&mut self, ty: &Type, bits: u64) {
        match ty.kind() {
            Kind::Float(5, _) => put!(self, "0xH{bits:04X}"),
            Kind::Float(8, 7) => put!(self, "0xR{bits:04X}"),
            Kind::Float(8, _) => put!(self, "0x{:016X}", widened(bits as u32)),
            Kind::Float(..) => put!(self, "0x{bits:016X}"),
            _ => put!(self, "{}", bits.cast_signed()),
        }
    }

    fn elements(
        &mut self,
        ty: &Type,
        operands: Operands,
        write: impl FnMut(&mut Self, u64) -> Result<()>,
    ) -> Result<()> {
        let (open, close) = match ty.kind() {
            Kind::Vector(..) => ("<", ">"),
            Kind::Struct { is_packed: true, .. } => ("<{ ", " }>"),
            Kind::Struct { .. } => ("{ ", " }"),
            _ => ("[", "]"),
        };
        self.text += open;
        self.list(operands.0.iter().copied(), write)?;
        self.text += close;
        Ok(())
    }

    fn assembly(&mut self, code: Code, mut operands: Operands) -> Result<()> {
        if code == Code::InlineAsm {
            operands.next()?;
        }
        put!(self, "asm{} ", flags(&["sideeffect"], operands.next()?));
        self.list(["text", "constraints"], |writer, _| {
            let bytes: Result<Vec<_>> = (0..operands.next()?).map(|_| Ok(operands.next()? as u8)).collect();
            put!(writer, "{}", quoted(&bytes?));
            Ok(())
        })
    }

    fn expression(&mut self, locals: &Locals, code: Code, ty: &Type, mut operands: Operands) -> Result<()> {
        let (mut ids, mut ending) = (Vec::new(), String::new());
        match code {
            Code::Cast => {
                let [cast, _, id] = operands.take()?;
                put!(self, "{} (", flags::cast(cast, 0)?);
                (ids, ending) = (vec![id], format!(" to {ty}"));
            }
            Code::BinOp => {
                let [operation, left, right] = operands.take()?;
                put!(self, "{} (", flags::binary(operation, operands.next_or_zero(), ty)?);
                ids.extend([left, right]);
            }
            Code::Cmp => {
                let [_, left, right, condition] = operands.take()?;
                put!(self, "{} (", flags::comparison(condition, 0)?);
                ids.extend([left, right]);
            }
            Code::Select => ids.extend(self.opened("select", operands.take::<3>()?)),
            Code::ShuffleVec => ids.extend(self.opened("shufflevector", operands.take::<3>()?)),
            Code::ShufVecEx => ids.extend(&self.opened("shufflevector", operands.take::<4>()?)[1..]),
            Code::UnOp => ids.push(self.opened("fneg", operands.take::<2>()?)[1]),
            Code::ExtractElt => {
                let [_, vector, _, index] = self.opened("extractelement", operands.take()?);
                ids.extend([vector, index]);
            }
            Code::InsertElt => {
                let [vector, element, _, index] = self.opened("insertelement", operands.take()?);
                ids.extend([vector, element, index]);
            }
            Code::Gep | Code::GepOld | Code::InboundsGep | Code::GepWithInrange | Code::GepWithInrangeIndexOld => {
                let pointee = self.module.types.get(operands.next()?)?;
                let bits = match code {
                    Code::GepOld | Code::InboundsGep => (code == Code::InboundsGep).into(),
                    Code::GepWithInrangeIndexOld => operands.next()? & 1,
                    _ => operands.next()?,
                };
                if code == Code::GepWithInrange {
                    operands.next().and_then(|width| operands.skip_range(width))?;
                }
                put!(self, "getelementptr{} ({pointee}, ", flags(ADDRESS, bits));
                ids.extend(operands.0.iter().skip(1).step_by(2));
            }
            _ => return Err(Error::Unsupported(format!("the constant `{code:?}`").into())),
        }
        self.list(ids, |writer, id| writer.typed_constant(locals, id))?;
        put!(self, "{ending})");
        Ok(())
    }

    fn opened<T>(&mut self, operation: &str, operands: T) -> T {
        put!(self, "{operation} (");
        operands
    }
}

/// The bits of a float as a double. A conversion would quieten a signalling NaN.
fn widened(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29,
        value => f64::from(value).to_bits(),
    }
}
