//! Types, each with its text.

use std::fmt::{self, Write};
use std::rc::Rc;

use llvm_bitcode::schema::blocks::TypeCode;
use wavejit_ir::limits::MAX_NESTING;

use crate::stream::{Block, Operands, Stream, nth};
use crate::{Error, Result};

/// A longer one is given a name, so that text stays in proportion to bitcode.
const LONGEST_TEXT: usize = 48;

#[derive(Clone)]
pub struct Type(Rc<Described>);

struct Described {
    text: String,
    kind: Kind,
    depth: u32,
}

pub enum Kind {
    Void,
    /// With the bits of its exponent and of its fraction.
    Float(u32, u32),
    Integer,
    Vector(u64, Type),
    Array(Type),
    Struct {
        fields: Vec<Type>,
        is_packed: bool,
    },
    Function {
        result: Type,
        params: Vec<Type>,
    },
    Metadata,
    Other,
}

impl Type {
    fn new(kind: Kind, text: impl fmt::Display) -> Self {
        let depth = match &kind {
            Kind::Vector(_, element) | Kind::Array(element) => element.0.depth,
            Kind::Struct { fields, .. } => fields.iter().map(|field| field.0.depth).max().unwrap_or(0),
            Kind::Function { result, params } => params.iter().fold(result.0.depth, |most, ty| most.max(ty.0.depth)),
            _ => 0,
        };
        Self(Rc::new(Described { text: text.to_string(), kind, depth: depth + 1 }))
    }

    pub fn integer(bits: u64) -> Self {
        Self::new(Kind::Integer, format_args!("i{bits}"))
    }

    pub fn pointer(space: u64) -> Self {
        if space == 0 {
            Self::new(Kind::Other, "ptr")
        } else {
            Self::new(Kind::Other, format!("ptr addrspace({space})"))
        }
    }

    /// What `cmpxchg` gives.
    pub fn with_flag(&self) -> Result<Self> {
        let kind = Kind::Struct { fields: vec![self.scalar()?, Self::integer(1)], is_packed: false };
        Ok(Self::new(kind, format_args!("{{ {self}, i1 }}")))
    }

    /// A vector of `self` that is as long as `shape`, if that is a vector and `self` is not.
    pub fn shaped_as(&self, shape: &Self) -> Result<Self> {
        Ok(match (self.kind(), shape.kind()) {
            (Kind::Vector(..), _) => self.clone(),
            (_, &Kind::Vector(len, _)) => {
                Self::new(Kind::Vector(len, self.scalar()?), format_args!("<{len} x {self}>"))
            }
            _ => self.clone(),
        })
    }

    fn scalar(&self) -> Result<Self> {
        (self.0.depth == 1).then(|| self.clone()).ok_or(Error::Damaged("an instruction takes a scalar and has none"))
    }

    pub fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn element(&self, index: u64) -> Result<&Self> {
        match self.kind() {
            Kind::Vector(_, element) | Kind::Array(element) => Ok(element),
            Kind::Struct { fields, .. } => nth(fields, index),
            _ => Err(Error::Damaged("a scalar is taken apart")),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.text())
    }
}

#[derive(Default)]
pub struct Types {
    listed: Vec<Type>,
    /// The lines that define those with names.
    pub definitions: String,
}

impl Types {
    pub fn get(&self, id: u64) -> Result<&Type> {
        nth(&self.listed, id)
    }

    pub fn read(&mut self, block: Block, stream: &Stream, most_text: usize) -> Result<()> {
        block.records(stream, |record| {
            if let Some(TypeCode::NumEntry | TypeCode::StructName) = record.kind() {
                return Ok(());
            }
            let (kind, mut text) = self.describe(record.kind(), record.operands(), most_text)?;
            if text.len() > LONGEST_TEXT || text == "opaque" {
                let name = format!("%type.{}", self.listed.len());
                _ = writeln!(self.definitions, "{name} = type {text}");
                text = name;
            }
            let ty = Type::new(kind, text);
            if ty.0.depth > MAX_NESTING + 1 {
                return Err(Error::Limit("types within types"));
            }
            self.listed.push(ty);
            Ok(())
        })
    }

    fn describe(&self, code: Option<TypeCode>, mut operands: Operands, most_text: usize) -> Result<(Kind, String)> {
        if self.definitions.len() + LONGEST_TEXT * operands.0.len() > most_text {
            return Err(Error::Limit("its size as text"));
        }
        let list = |ids: Operands| ids.0.iter().map(|&id| self.get(id).cloned()).collect::<Result<Vec<_>>>();
        let (kind, text) = match code {
            Some(TypeCode::Void) => (Kind::Void, "void"),
            Some(TypeCode::Half) => (Kind::Float(5, 10), "half"),
            Some(TypeCode::BFloat) => (Kind::Float(8, 7), "bfloat"),
            Some(TypeCode::Float) => (Kind::Float(8, 23), "float"),
            Some(TypeCode::Double) => (Kind::Float(11, 52), "double"),
            Some(TypeCode::Metadata) => (Kind::Metadata, "metadata"),
            Some(TypeCode::Token) => (Kind::Other, "token"),
            Some(TypeCode::Fp128) => (Kind::Other, "fp128"),
            Some(TypeCode::X86Fp80) => (Kind::Other, "x86_fp80"),
            Some(TypeCode::TargetType) => (Kind::Other, "target()"),
            Some(TypeCode::Integer) => return Ok((Kind::Integer, format!("i{}", operands.next()?))),
            Some(code @ (TypeCode::Pointer | TypeCode::OpaquePointer)) => {
                let space = operands.0.get(usize::from(code == TypeCode::Pointer)).unwrap_or(&0);
                return Ok((Kind::Other, Type::pointer(*space).to_string()));
            }
            Some(code @ (TypeCode::Array | TypeCode::Vector)) => {
                let (len, element) = (operands.next()?, self.get(operands.next()?)?.clone());
                let scale = if operands.next_or_zero() == 0 { "" } else { "vscale x " };
                return Ok(match code {
                    TypeCode::Array => (Kind::Array(element.clone()), format!("[{len} x {element}]")),
                    _ => (Kind::Vector(len, element.scalar()?), format!("<{scale}{len} x {element}>")),
                });
            }
            Some(TypeCode::StructAnon | TypeCode::StructNamed) => {
                let (is_packed, fields) = (operands.next()? != 0, list(operands)?);
                let inside = fields.iter().map(Type::text).collect::<Vec<_>>().join(", ");
                let text = if is_packed { format!("<{{ {inside} }}>") } else { format!("{{ {inside} }}") };
                return Ok((Kind::Struct { fields, is_packed }, text));
            }
            Some(TypeCode::Function) => {
                let [_is_variadic, result] = operands.take()?;
                (Kind::Function { result: self.get(result)?.clone(), params: list(operands)? }, "i8")
            }
            _ => (Kind::Other, "opaque"),
        };
        Ok((kind, text.into()))
    }
}
