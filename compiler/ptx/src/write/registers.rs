//! The virtual registers that hold values.
//!
//! Registers are untyped. A byte lies in one of 16 bits, whose upper half may hold anything.

use std::fmt;

use smallvec::SmallVec;
use wavejit_ir::{AddrSpace, Error, Op, Symbol, Type, TypeKind, Types, Value};

use super::function::Writer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Pred,
    B16,
    B32,
    B64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reg {
    pub class: Class,
    number: u32,
}

/// The registers of one value: several for a vector of words, or for the results of a call.
pub(super) type Regs = SmallVec<[Reg; 2]>;

/// A register or a number, where an integer instruction takes either.
#[derive(Clone, Copy)]
pub(super) enum Integer {
    Reg(Reg),
    Number(i64),
}

impl Class {
    pub const ALL: [Self; 4] = [Self::Pred, Self::B16, Self::B32, Self::B64];

    pub fn prefix(self) -> &'static str {
        ["%p", "%h", "%r", "%d"][self as usize]
    }

    pub fn of(types: &Types, ty: Type) -> SmallVec<[Self; 4]> {
        let scalar = |ty: Type| match types.bits(ty) {
            1 => Self::Pred,
            ..=16 => Self::B16,
            17..=32 => Self::B32,
            _ => Self::B64,
        };
        match types.kind(ty) {
            TypeKind::Void => SmallVec::new(),
            TypeKind::Vector { .. } => SmallVec::from_elem(Self::B32, types.bits(ty).div_ceil(32) as usize),
            TypeKind::Struct { fields, .. } => fields.iter().map(|&field| scalar(field)).collect(),
            _ => SmallVec::from_elem(scalar(ty), 1),
        }
    }
}

impl Writer<'_> {
    pub fn temporary(&mut self, class: Class) -> Reg {
        let count = &mut self.register_counts[class as usize];
        *count += 1;
        Reg { class, number: *count - 1 }
    }

    /// Where the result of an instruction, or a parameter, goes.
    pub fn results(&mut self, value: Value) -> Regs {
        if self.registers[value].is_empty() {
            let classes = Class::of(self.types, self.func[value].ty);
            self.registers[value] = classes.into_iter().map(|class| self.temporary(class)).collect();
        }
        self.registers[value].clone()
    }

    pub fn result(&mut self, value: Value) -> Reg {
        self.results(value)[0]
    }

    /// Registers that hold `value`. Constants and addresses are loaded afresh for each use, and left to the driver.
    pub fn regs(&mut self, value: Value) -> Result<Regs, Error> {
        let source = match self.func[value].op {
            Op::Const(bits) => Integer::Number(bits as i64).to_string(),
            Op::Undef => "0".into(),
            Op::Global(id) if self.context.module.globals[id].space == AddrSpace::Local => {
                self.lds.offset_of(id).to_string()
            }
            Op::Global(id) => self.context.address_of(Symbol::Global(id), self.loc)?,
            Op::Func(id) => self.context.address_of(Symbol::Func(id), self.loc)?,
            _ => return Ok(self.results(value)),
        };
        let classes = Class::of(self.types, self.func[value].ty);
        let load = |class: Class| {
            let reg = self.temporary(class);
            emit!(self, "mov.{class} {reg}, {source}");
            reg
        };
        Ok(classes.into_iter().map(load).collect())
    }

    pub fn reg(&mut self, value: Value) -> Result<Reg, Error> {
        Ok(self.regs(value)?[0])
    }

    /// The register of an operand of `inst`.
    pub fn arg(&mut self, inst: Value, index: usize) -> Result<Reg, Error> {
        self.reg(self.func.args(inst)[index])
    }

    /// An operand of `inst` that is read as an integer.
    pub fn integer(&mut self, inst: Value, index: usize) -> Result<Integer, Error> {
        let value = self.func.args(inst)[index];
        Ok(match (self.func.as_constant(value), self.func[value].ty.common_bits()) {
            (Some(bits), Some(32)) => Integer::Number((bits as i32).into()),
            (Some(bits), Some(64)) => Integer::Number(bits as i64),
            _ => Integer::Reg(self.reg(value)?),
        })
    }

    pub fn copy(&mut self, to: &[Reg], from: &[Reg]) {
        for (to, from) in to.iter().zip(from) {
            emit!(self, "mov.{} {to}, {from}", to.class);
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["pred", "b16", "b32", "b64"][*self as usize])
    }
}

impl fmt::Display for Reg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.class.prefix(), self.number)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Reg(reg) => reg.fmt(f),
            Self::Number(number @ -0xffff..=0xffff) => number.fmt(f),
            Self::Number(number) if i32::try_from(number).is_ok_and(i32::is_negative) => number.fmt(f),
            Self::Number(number) => write!(f, "{number:#x}"),
        }
    }
}

/// Registers as one operand.
pub(super) fn vector(regs: &[Reg]) -> impl fmt::Display {
    fmt::from_fn(move |f| match regs {
        [only] => write!(f, "{only}"),
        _ => write!(f, "{{{}}}", regs.iter().map(Reg::to_string).collect::<Vec<_>>().join(", ")),
    })
}
