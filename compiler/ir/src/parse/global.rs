//! Global variables, their initialisers, and aliases.

use super::literal::{sign_extend, truncate};
use super::symbols::{Definition, Kind, is_internal_linkage, strength_of};
use super::{Parser, Result, fail};
use crate::limits::MAX_INITIALIZED_BYTES;
use crate::link::Strength;
use crate::{
    AddrSpace, BinOp, CastOp, Global, Initializer, Linkage, Loc, Op, Relocation, Symbol, Type, TypeKind, Value,
};

#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    relocations: Vec<Relocation>,
}

/// What an initialiser's scalar comes to.
#[derive(Clone, Copy)]
struct Scalar {
    symbol: Option<Symbol>,
    bits: u64,
}

impl Parser<'_> {
    pub(super) fn outline_global(&mut self) -> Result<()> {
        let loc = self.cursor.loc();
        let name = self.symbol_name()?;
        self.cursor.expect(b'=')?;
        let mut global = Global {
            name: name.as_ref().into(),
            loc,
            linkage: Linkage::External,
            space: AddrSpace::Flat,
            size: 0,
            align: 0,
            is_constant: false,
            externally_initialized: false,
            initializer: Initializer::Undef,
        };
        let (mut is_external, strength) = (false, strength_of(self.cursor.peek_word()).unwrap_or(Strength::Strong));
        loop {
            global.space = self.address_space()?.unwrap_or(global.space);
            let start = self.cursor;
            match self.cursor.word() {
                word @ ("global" | "constant") => break global.is_constant = word == "constant",
                "alias" => {
                    self.skip_type()?;
                    self.cursor.expect(b',')?;
                    self.define_symbol(Definition { name, loc, strength, kind: Kind::Alias(self.cursor.loc()) })?;
                    return self.skip_alias_target();
                }
                "external" | "extern_weak" => is_external = true,
                "externally_initialized" => global.externally_initialized = true,
                word @ ("ifunc" | "thread_local") => fail!(start.loc(), "`{word}` is not supported"),
                word if is_internal_linkage(word) => global.linkage = Linkage::Internal,
                "" => return start.expected("`global` or `constant`"),
                _ => {}
            }
        }
        let type_loc = self.cursor.loc();
        self.skip_type()?;
        let has_elements = self.cursor.peek() == b'[' && self.cursor.peek_second() != b']';
        if is_external {
            global.initializer = Initializer::External;
        } else {
            self.skip_constant()?;
        }
        global.align = self.global_properties()?;

        if has_elements && matches!(&*name, "llvm.global_ctors" | "llvm.global_dtors") {
            fail!(loc, "global constructors and destructors (`@{name}`) are not supported");
        }
        let strength = match global.space {
            _ if name.starts_with("llvm.") => return Ok(()),
            _ if !is_external => strength,
            AddrSpace::Local => Strength::Dynamic,
            _ => Strength::Declared,
        };
        self.define_symbol(Definition { name, loc, strength, kind: Kind::Global(Box::new(global), type_loc) })
    }

    /// Reads what follows the initialiser. Gives the alignment, or zero.
    fn global_properties(&mut self) -> Result<u64> {
        let mut align = 0;
        while self.cursor.eat(b',') {
            if self.cursor.peek() == b'!' {
                self.skip_metadata()?;
                self.skip_metadata()?;
            } else if self.cursor.word() == "align" {
                align = 1 << self.alignment()?;
            } else if matches!(self.cursor.peek(), b'"' | b'(') {
                self.cursor.skip_item()?;
            }
        }
        while matches!(self.cursor.peek(), b'#' | b'"' | b'=') {
            if self.cursor.peek() == b'#' { self.cursor.name(b'#').map(drop)? } else { self.cursor.skip_item()? }
        }
        Ok(align)
    }

    /// Completes what the outline found, from the type on.
    pub(super) fn global(&mut self, mut global: Global, type_loc: Loc) -> Result<Global> {
        self.cursor = self.cursor.at(type_loc);
        self.body.loc = global.loc;
        let ty = self.memory_type()?;
        global.size = self.module.types.size(ty);
        if global.align == 0 {
            global.align = self.module.types.align(ty);
        }
        if !matches!(global.initializer, Initializer::External) && !self.eat_undef() {
            let mut data = Data::default();
            self.initialize(ty, 0, &mut data)?;
            global.initializer = Initializer::Data { bytes: data.bytes, relocations: data.relocations };
        }
        Ok(global)
    }

    fn eat_undef(&mut self) -> bool {
        self.cursor.eat_word("undef") || self.cursor.eat_word("poison")
    }

    fn initialize(&mut self, ty: Type, offset: u64, data: &mut Data) -> Result<()> {
        let loc = self.cursor.loc();
        if self.eat_undef() || self.cursor.eat_word("zeroinitializer") {
            return Ok(());
        }
        match self.module.types.kind(ty) {
            TypeKind::Array { .. } if self.cursor.eat_word("c") => {
                let bytes = self.byte_string(ty)?;
                self.reserve_data(data, offset + bytes.len() as u64, loc)?;
                data.bytes[offset as usize..][..bytes.len()].copy_from_slice(&bytes);
                Ok(())
            }
            &TypeKind::Array { element, .. } => {
                let stride = self.module.types.size(element);
                self.elements(ty, |parser, index, element| parser.initialize(element, offset + index * stride, data))
            }
            TypeKind::Struct { .. } => self.elements(ty, |parser, index, field| {
                parser.initialize(field, offset + parser.module.types.field_offsets(ty)[index as usize], data)
            }),
            _ => {
                let value = self.constant(ty)?;
                self.body.insts.clear();
                self.write_value(value, offset * 8, data, loc)
            }
        }
    }

    /// Writes a scalar or a vector. Offsets count bits, since vectors pack their elements.
    fn write_value(&mut self, value: Value, bit_offset: u64, data: &mut Data, loc: Loc) -> Result<()> {
        if self.body.func[value].op == Op::Build {
            for index in 0..self.body.func.args(value).len() {
                let element = self.body.func.args(value)[index];
                let stride = self.module.types.bits(self.type_of(element));
                self.write_value(element, bit_offset + index as u64 * stride, data, loc)?;
            }
            return Ok(());
        }
        let width = self.module.types.bits(self.type_of(value));
        match self.fold_scalar(value, 0) {
            Some(Scalar { symbol: None, bits }) => {
                let mut shifted = u128::from(bits) << (bit_offset % 8);
                for offset in bit_offset / 8.. {
                    if shifted == 0 {
                        break;
                    }
                    self.reserve_data(data, offset + 1, loc)?;
                    data.bytes[offset as usize] |= shifted as u8;
                    shifted >>= 8;
                }
            }
            Some(Scalar { symbol: Some(symbol), bits }) if width == 64 => {
                self.reserve_data(data, bit_offset / 8 + 8, loc)?;
                data.relocations.push(Relocation { offset: bit_offset / 8, symbol, addend: bits as i64 });
            }
            _ => fail!(loc, "an initialiser holds numbers, and 64-bit addresses of functions and global memory"),
        }
        Ok(())
    }

    fn fold_scalar(&self, value: Value, depth: u32) -> Option<Scalar> {
        let func = &self.body.func;
        let width = |value: Value| self.module.types.bits(func[value].ty);
        let arg = |index: usize| self.fold_scalar(func.args(value)[index], depth + 1);
        let is_wide = |value: Value| func[value].ty.common_bits() == Some(64);
        let (symbol, bits) = match func[value].op {
            _ if depth > crate::limits::MAX_NESTING => return None,
            Op::Const(bits) => return Some(Scalar { symbol: None, bits }),
            Op::Undef => return Some(Scalar { symbol: None, bits: 0 }),
            _ if width(value) > 64 => return None,
            Op::Func(id) => (Some(Symbol::Func(id)), 0),
            Op::Global(id) => (Some(Symbol::Global(id)), 0),
            // The null pointers of LDS and scratch are all ones.
            Op::Cast(CastOp::AddrSpace) if !is_wide(value) && func.as_constant(func.args(value)[0]) == Some(0) => {
                (None, u64::MAX)
            }
            Op::Cast(CastOp::AddrSpace) if !is_wide(func.args(value)[0]) => return None,
            Op::Cast(CastOp::SExt) => (None, sign_extend(arg(0)?.bits, width(func.args(value)[0])) as u64),
            Op::Cast(
                CastOp::AddrSpace
                | CastOp::Bitcast
                | CastOp::PtrToInt
                | CastOp::IntToPtr
                | CastOp::Trunc
                | CastOp::ZExt,
            ) => arg(0).map(|scalar| (scalar.symbol, scalar.bits))?,
            Op::PtrAdd | Op::Binary(BinOp::Add) => match (arg(0)?, arg(1)?) {
                (Scalar { symbol: Some(_), .. }, Scalar { symbol: Some(_), .. }) => return None,
                (left, right) => (left.symbol.or(right.symbol), left.bits.wrapping_add(right.bits)),
            },
            Op::Binary(BinOp::Sub) => match (arg(0)?, arg(1)?) {
                (left, Scalar { symbol: None, bits }) => (left.symbol, left.bits.wrapping_sub(bits)),
                _ => return None,
            },
            _ => return None,
        };
        (symbol.is_none() || is_wide(value)).then_some(Scalar { symbol, bits: truncate(bits, width(value)) })
    }

    fn reserve_data(&mut self, data: &mut Data, len: u64, loc: Loc) -> Result<()> {
        let added = len.saturating_sub(data.bytes.len() as u64);
        if added > self.initialized_bytes_left {
            fail!(loc, "the module's initialised data is over the limit of {MAX_INITIALIZED_BYTES} bytes");
        }
        self.initialized_bytes_left -= added;
        data.bytes.resize(data.bytes.len() + added as usize, 0);
        Ok(())
    }
}
