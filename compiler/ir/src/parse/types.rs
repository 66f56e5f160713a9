//! Types, with typed pointers read as opaque ones.

use smallvec::SmallVec;

use super::cursor::Name;
use super::{Parser, Result, fail};
use crate::limits::MAX_INTEGER_BITS;
use crate::{AddrSpace, Loc, Type, TypeKind};

/// A type, or why it has no size. A typed pointer may point to either.
type Pointee = std::result::Result<Type, Unsized>;

/// Each holds the place of the offending name.
#[derive(Clone, Copy)]
pub enum Unsized {
    Opaque(Loc),
    Recursive(Loc),
}

#[derive(Clone, Copy)]
pub enum NamedType {
    Unread(Loc),
    BeingRead,
    Read(Pointee),
}

pub fn is_type_keyword(word: &str) -> bool {
    matches!(word.as_bytes(), [b'i' | b'b', b'0'..=b'9', ..])
        || matches!(word, "ptr" | "void" | "float" | "double" | "half" | "bfloat" | "token")
        || matches!(word, "fp128" | "x86_fp80" | "ppc_fp128" | "target" | "metadata")
}

impl<'a> Parser<'a> {
    /// The type of a value.
    #[inline]
    pub(super) fn value_type(&mut self) -> Result<Type> {
        let start = self.cursor.loc();
        match self.common_type() {
            Some(ty) if !self.at_type_suffix() => Ok(ty),
            _ => self.uncommon_value_type(start),
        }
    }

    #[inline(never)]
    fn uncommon_value_type(&mut self, loc: Loc) -> Result<Type> {
        self.cursor = self.cursor.at(loc);
        let ty = self.memory_type()?;
        self.ir.value_type(ty, loc)
    }

    /// A value's type or `void`. Stops before a list of parameter types.
    pub(super) fn return_type(&mut self) -> Result<Type> {
        let loc = self.cursor.loc();
        let ty = self.sized_type()?;
        self.ir.value_type(ty, loc)
    }

    /// The type of something in memory, which may be far larger than a value.
    pub(super) fn memory_type(&mut self) -> Result<Type> {
        let loc = self.cursor.loc();
        match self.sized_type()? {
            Type::VOID => fail!(loc, "`void` is only a function's result"),
            ty => Ok(ty),
        }
    }

    fn sized_type(&mut self) -> Result<Type> {
        match self.pointee()? {
            Ok(ty) => Ok(ty),
            Err(Unsized::Opaque(loc)) => fail!(loc, "the type `{}` has no size", self.cursor.at(loc).token()),
            Err(Unsized::Recursive(loc)) => fail!(loc, "the type `{}` contains itself", self.cursor.at(loc).token()),
        }
    }

    /// The types that make up nearly all of a kernel, in the spelling that compilers give them.
    #[inline]
    fn common_type(&mut self) -> Option<Type> {
        let cursor = &mut self.cursor;
        match cursor.peek() {
            b'i' if cursor.eat_word("i32") => Some(Type::I32),
            b'i' if cursor.eat_word("i64") => Some(Type::I64),
            b'i' if cursor.eat_word("i1") => Some(Type::I1),
            b'i' if cursor.eat_word("i8") => Some(Type::I8),
            b'f' if cursor.eat_word("float") => Some(Type::F32),
            b'd' if cursor.eat_word("double") => Some(Type::F64),
            b'p' if cursor.eat_word("ptr addrspace(1)") => Some(Type::ptr(AddrSpace::Global)),
            b'p' if cursor.eat_word("ptr addrspace(3)") => Some(Type::ptr(AddrSpace::Local)),
            b'p' if cursor.eat_word("ptr addrspace(4)") => Some(Type::ptr(AddrSpace::Constant)),
            b'p' if cursor.eat_word("ptr addrspace(5)") => Some(Type::ptr(AddrSpace::Private)),
            b'p' if cursor.eat_word("ptr") => Some(Type::ptr(AddrSpace::Flat)),
            _ => None,
        }
    }

    #[inline]
    fn at_type_suffix(&self) -> bool {
        match self.cursor.peek() {
            b'*' | b'(' => true,
            b'a' => self.cursor.at_word("addrspace"),
            _ => false,
        }
    }

    fn pointee(&mut self) -> Result<Pointee> {
        let mut ty = match self.common_type() {
            Some(Type::I1) => Ok(Type::I1),
            Some(ty) if ty.addr_space().is_some() => Ok(self.pointer_into_space()?.unwrap_or(ty)),
            Some(ty) => Ok(ty),
            None => self.base_type()?,
        };
        while self.at_type_suffix() {
            let before = self.cursor;
            if self.cursor.peek() == b'(' {
                self.cursor.skip_group()?;
            }
            let pointer = self.pointer_into_space()?.unwrap_or(Type::ptr(AddrSpace::Flat));
            if !self.cursor.eat(b'*') {
                self.cursor = before;
                break;
            }
            ty = Ok(pointer);
        }
        Ok(ty)
    }

    fn pointer_into_space(&mut self) -> Result<Option<Type>> {
        self.space_number()?.map(|(number, loc)| self.ir.pointer_type(number, loc)).transpose()
    }

    pub(super) fn address_space(&mut self) -> Result<Option<AddrSpace>> {
        self.space_number()?.map(|(number, loc)| AddrSpace::numbered(number, loc)).transpose()
    }

    fn space_number(&mut self) -> Result<Option<(u64, Loc)>> {
        if !self.cursor.eat_word("addrspace") {
            return Ok(None);
        }
        self.cursor.expect(b'(')?;
        let loc = self.cursor.loc();
        let number = self.cursor.number()?;
        self.cursor.expect(b')')?;
        Ok(Some((number, loc)))
    }

    fn base_type(&mut self) -> Result<Pointee> {
        let loc = self.cursor.loc();
        match self.cursor.peek() {
            b'%' => {
                let name = self.cursor.name(b'%')?;
                return self.named_type(name, loc);
            }
            b'[' | b'{' => return self.nested(Self::composite_type),
            b'<' => return self.angled_type(),
            _ => {}
        }
        Ok(Ok(match self.cursor.word() {
            "void" => Type::VOID,
            "i16" => Type::I16,
            "half" => Type::F16,
            "bfloat" => Type::BF16,
            // Only convergence control makes tokens, and its intrinsics are dropped.
            "token" => Type::I1,
            word @ ("fp128" | "x86_fp80" | "ppc_fp128" | "target" | "metadata") => {
                fail!(loc, "the type `{word}` is not supported")
            }
            // Bytes, such as `b32`, differ from integers only in what an optimiser may assume of pointers among them.
            word if is_type_keyword(word) => match word[1..].parse() {
                Ok(bits) => self.ir.integer_type(bits, loc)?,
                _ => fail!(loc, "`{word}` is outside the limit on integers, of 1 to {MAX_INTEGER_BITS} bits"),
            },
            _ => return self.cursor.at(loc).expected("a type"),
        }))
    }

    fn named_type(&mut self, name: Name<'a>, loc: Loc) -> Result<Pointee> {
        Ok(match self.outline.types.get(name) {
            None => fail!(loc, "the type `%{name}` is not defined"),
            Some(NamedType::Read(ty)) => ty,
            // What a pointer points to is never needed, and may be the very struct that holds the pointer.
            Some(_) if self.cursor.peek() != b'(' && self.at_type_suffix() => Err(Unsized::Opaque(loc)),
            Some(NamedType::BeingRead) => Err(Unsized::Recursive(loc)),
            Some(NamedType::Unread(definition)) if self.cursor.at(definition).at_word("opaque") => {
                Err(Unsized::Opaque(loc))
            }
            Some(NamedType::Unread(definition)) => {
                *self.outline.types.slot(name) = Some(NamedType::BeingRead);
                let ty = self.visit(definition, Self::pointee)?;
                *self.outline.types.slot(name) = Some(NamedType::Read(ty));
                ty
            }
        })
    }

    /// Code on vectors names the same few again and again.
    fn angled_type(&mut self) -> Result<Pointee> {
        if let Some(&(_, ty)) = self.recent_vectors.iter().flatten().find(|(text, _)| self.cursor.eat_text(text)) {
            return Ok(Ok(ty));
        }
        let start = self.cursor.loc();
        let pointee = self.nested(Self::composite_type)?;
        let text = self.cursor.since(start).trim_ascii_end();
        if let Ok(ty) = pointee
            && !text.contains(';')
        {
            self.recent_vectors.rotate_right(1);
            self.recent_vectors[0] = Some((text, ty));
        }
        Ok(pointee)
    }

    fn composite_type(&mut self) -> Result<Pointee> {
        let loc = self.cursor.loc();
        let kind = if self.cursor.eat(b'[') {
            let (len, element) = self.repeated_type(b']')?;
            element.map(|element| TypeKind::Array { element, len })
        } else {
            let is_angled = self.cursor.eat(b'<');
            if !self.cursor.eat(b'{') {
                let (len, element) = self.repeated_type(b'>')?;
                return element.map_or(Ok(element), |element| self.ir.vector_type(element, len, loc).map(Ok));
            }
            self.struct_type(is_angled)?
        };
        kind.map_or_else(|why| Ok(Err(why)), |kind| self.ir.aggregate_type(kind, loc).map(Ok))
    }

    fn element_type(&mut self) -> Result<Pointee> {
        let loc = self.cursor.loc();
        match self.pointee()? {
            Ok(Type::VOID) => fail!(loc, "`void` is only a function's result"),
            ty => Ok(ty),
        }
    }

    fn repeated_type(&mut self, close: u8) -> Result<(u64, Pointee)> {
        let len = self.cursor.number()?;
        self.cursor.expect_word("x")?;
        let element = self.element_type()?;
        self.cursor.expect(close)?;
        Ok((len, element))
    }

    fn struct_type(&mut self, packed: bool) -> Result<std::result::Result<TypeKind, Unsized>> {
        let mut fields = SmallVec::<[Pointee; 8]>::new();
        while self.cursor.more_items(fields.is_empty(), b'}')? {
            fields.push(self.element_type()?);
        }
        if packed {
            self.cursor.expect(b'>')?;
        }
        let fields: std::result::Result<_, _> = fields.into_iter().collect();
        Ok(fields.map(|fields| TypeKind::Struct { fields, packed }))
    }

    pub(super) fn skip_type(&mut self) -> Result<()> {
        self.cursor.skip_item()?;
        while self.at_type_suffix() {
            self.cursor.skip_item()?;
        }
        Ok(())
    }
}
