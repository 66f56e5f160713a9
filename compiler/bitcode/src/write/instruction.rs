//! Arithmetic, vectors, aggregates, calls and control flow.

use llvm_bitcode::schema::blocks::FunctionCode as Code;

use super::flags::{self, FAST_MATH, flags};
use super::function::LABEL;
use super::{Locals, Operand, Writer, put};
use crate::module::Module;
use crate::stream::{Operands, Record, signed};
use crate::types::{Kind, Type};
use crate::values::numbered;
use crate::{Error, Result};

/// An instruction's record. It counts values backwards from its own, and states the types only of later ones.
pub struct Fields<'r, 'a> {
    module: &'r Module<'a>,
    pub locals: &'r Locals<'a>,
    pub numbers: Operands<'r>,
}

impl Fields<'_, '_> {
    fn own_id(&self) -> u64 {
        (self.module.values.len() + self.locals.values.len()) as u64
    }

    pub fn id(&mut self) -> Result<u64> {
        Ok((self.own_id() as u32).wrapping_sub(self.numbers.next()? as u32).into())
    }

    pub fn ty(&mut self) -> Result<Type> {
        self.module.types.get(self.numbers.next()?).cloned()
    }

    pub fn operand(&mut self) -> Result<Operand> {
        let id = self.id()?;
        let known = numbered(&self.module.values, &self.locals.values, id).map(|value| value.ty.clone());
        Ok(Operand { id, ty: known.or_else(|_| self.ty())? })
    }

    pub fn of_type(&mut self, ty: &Type) -> Result<Operand> {
        Ok(Operand { id: self.id()?, ty: ty.clone() })
    }

    pub fn pair(&mut self) -> Result<[Operand; 2]> {
        let first = self.operand()?;
        let second = self.of_type(&first.ty)?;
        Ok([first, second])
    }

    pub fn remaining(&mut self) -> Result<Vec<Operand>> {
        std::iter::from_fn(|| (!self.numbers.0.is_empty()).then(|| self.operand())).collect()
    }
}

impl<'a> Writer<'_, 'a> {
    /// Gives the type of its result, if it has one.
    pub(super) fn instruction(&mut self, locals: &Locals<'a>, record: &Record) -> Result<Option<Type>> {
        let Some(code) = record.kind() else {
            return Err(Error::Unsupported(format!("an instruction of kind {}", record.code()).into()));
        };
        let fields = &mut Fields { module: self.module, locals, numbers: record.operands() };
        match code {
            Code::Call => return self.call(fields),
            Code::Ret | Code::Br | Code::Switch | Code::Unreachable => self.terminator(code, fields)?,
            Code::Store | Code::StoreAtomic => self.store(code, fields)?,
            Code::Fence => self.fence(fields)?,
            _ => {
                put!(self, "%{} = ", locals.values.len());
                return self.operation(code, fields).map(Some);
            }
        }
        Ok(None)
    }

    fn operation(&mut self, code: Code, fields: &mut Fields) -> Result<Type> {
        let locals = fields.locals;
        let (operands, result) = match code {
            Code::BinOp | Code::Cmp2 => {
                let ([left, right], operation) = (fields.pair()?, fields.numbers.next()?);
                match (code, fields.numbers.next_or_zero()) {
                    (Code::BinOp, bits) => put!(self, "{} ", flags::binary(operation, bits, &left.ty)?),
                    (_, bits) => put!(self, "{} ", flags::comparison(operation, bits)?),
                }
                self.typed(locals, &left)?;
                self.text += ", ";
                self.value(locals, right.id)?;
                return if code == Code::BinOp { Ok(left.ty) } else { Type::integer(1).shaped_as(&left.ty) };
            }
            Code::Cast => {
                let (value, ty) = (fields.operand()?, fields.ty()?);
                put!(self, "{} ", flags::cast(fields.numbers.next()?, fields.numbers.next_or_zero())?);
                self.typed(locals, &value)?;
                put!(self, " to {ty}");
                return Ok(ty);
            }
            Code::UnOp | Code::Freeze => {
                let (value, word) = (fields.operand()?, if code == Code::UnOp { "fneg" } else { "freeze" });
                put!(self, "{word}{} ", flags(FAST_MATH, fields.numbers.0.get(1).copied().unwrap_or(0)));
                (vec![value.clone()], value.ty)
            }
            Code::Vselect => {
                let ([yes, no], condition) = (fields.pair()?, fields.operand()?);
                put!(self, "select{} ", flags(FAST_MATH, fields.numbers.next_or_zero()));
                (vec![condition, yes, no.clone()], no.ty)
            }
            Code::ExtractElt => {
                let (vector, index) = (fields.operand()?, fields.operand()?);
                self.text += "extractelement ";
                (vec![vector.clone(), index], vector.ty.element(0)?.clone())
            }
            Code::InsertElt => {
                let vector = fields.operand()?;
                self.text += "insertelement ";
                (vec![vector.clone(), fields.of_type(vector.ty.element(0)?)?, fields.operand()?], vector.ty)
            }
            Code::ShuffleVec => {
                let ([first, second], mask) = (fields.pair()?, fields.operand()?);
                let result = first.ty.element(0)?.shaped_as(&mask.ty)?;
                self.text += "shufflevector ";
                (vec![first, second, mask], result)
            }
            Code::ExtractVal | Code::InsertVal => return self.member(code, fields),
            Code::Phi => return self.phi(fields),
            Code::Gep => return self.address(fields),
            Code::Alloca => return self.alloca(fields),
            Code::Load | Code::LoadAtomic => return self.load(code, fields),
            Code::AtomicRmw | Code::AtomicRmwOld => return self.update(code, fields),
            Code::AtomicCmpXchg => return self.compare_exchange(fields),
            _ => return Err(Error::Unsupported(format!("the instruction `{code:?}`").to_lowercase().into())),
        };
        self.typed_list(locals, &operands).map(|()| result)
    }

    fn member(&mut self, code: Code, fields: &mut Fields) -> Result<Type> {
        let mut operands = vec![fields.operand()?];
        if code == Code::InsertVal {
            operands.push(fields.operand()?);
        }
        self.text += if code == Code::InsertVal { "insertvalue " } else { "extractvalue " };
        self.typed_list(fields.locals, &operands)?;
        let (whole, path) = (&operands[0].ty, fields.numbers.0);
        let member = path.iter().try_fold(whole, |ty, &index| ty.element(index))?;
        path.iter().for_each(|index| put!(self, ", {index}"));
        Ok(if code == Code::InsertVal { whole } else { member }.clone())
    }

    fn phi(&mut self, fields: &mut Fields) -> Result<Type> {
        let ty = fields.ty()?;
        let (incoming, bits) = fields.numbers.0.as_chunks();
        put!(self, "phi{} {ty} ", flags(FAST_MATH, bits.first().copied().unwrap_or(0)));
        self.list(incoming, |writer, &[distance, block]| {
            writer.text += "[ ";
            writer.value(fields.locals, fields.own_id().wrapping_sub_signed(signed(distance)))?;
            put!(writer, ", %{LABEL}{block} ]");
            Ok(())
        })?;
        Ok(ty)
    }

    fn terminator(&mut self, code: Code, fields: &mut Fields) -> Result<()> {
        let locals = fields.locals;
        match (code, fields.numbers.0) {
            (Code::Unreachable, _) => self.text += "unreachable",
            (Code::Ret, []) => self.text += "ret void",
            (Code::Ret, _) => {
                self.text += "ret ";
                self.typed(locals, &fields.operand()?)?;
            }
            (Code::Br, [target]) => put!(self, "br label %{LABEL}{target}"),
            (Code::Br, _) => {
                let [yes, no] = fields.numbers.take()?;
                self.text += "br i1 ";
                self.value(locals, fields.id()?)?;
                put!(self, ", label %{LABEL}{yes}, label %{LABEL}{no}");
            }
            _ => {
                let ty = fields.ty()?;
                self.text += "switch ";
                self.typed(locals, &fields.of_type(&ty)?)?;
                put!(self, ", label %{LABEL}{} [", fields.numbers.next()?);
                for &[case, target] in fields.numbers.0.as_chunks().0 {
                    self.text += " ";
                    self.typed_constant(locals, case)?;
                    put!(self, ", label %{LABEL}{target}");
                }
                self.text += " ]";
            }
        }
        Ok(())
    }

    fn call(&mut self, fields: &mut Fields<'_, 'a>) -> Result<Option<Type>> {
        const HAS_FAST_MATH: u64 = 1 << 17;
        let ([attributes, markers], locals) = (fields.numbers.take()?, fields.locals);
        let bits = if markers & HAS_FAST_MATH == 0 { 0 } else { fields.numbers.next()? };
        let (ty, callee) = (fields.ty()?, fields.operand()?);
        let Kind::Function { result, params } = ty.kind() else { return Err(Error::Damaged("a call has no type")) };
        let mut args = params.iter().map(|ty| fields.of_type(ty)).collect::<Result<Vec<_>>>()?;
        args.extend(fields.remaining()?);

        let has_result = !matches!(result.kind(), Kind::Void);
        if has_result {
            put!(self, "%{} = ", locals.values.len());
        }
        put!(self, "call{} {result} ", flags(FAST_MATH, bits));
        self.value(locals, callee.id)?;
        self.text += "(";
        self.list((1..).zip(args), |writer, (place, Operand { id, ty })| {
            let module = writer.module;
            put!(writer, "{ty}{} ", module.attributes.text(attributes, place));
            if matches!(ty.kind(), Kind::Metadata) {
                writer.numbered_tuple(locals, id)
            } else {
                writer.value(locals, id)
            }
        })?;
        self.text += ")";
        Ok(has_result.then(|| result.clone()))
    }
}
