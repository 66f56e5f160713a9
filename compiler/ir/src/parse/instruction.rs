//! Arithmetic, vectors, aggregates and control flow. Types are checked later, by the verifier.

use smallvec::SmallVec;

use super::constant::Values;
use super::cursor::Cursor;
use super::{Parser, Result, fail};
use crate::spelling::FAST_MATH_FLAGS;
use crate::{BinOp, Block, CastOp, Flags, FloatCond, IntCond, Op, Type, TypeKind, Value};

impl Parser<'_> {
    /// Gives `None` for a call that vanishes.
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        let start = self.cursor;
        let word = self.cursor.word();
        if let Some(op) = BinOp::from_keyword(word) {
            let flags = self.flags();
            let args = self.operand_pair()?;
            return Ok(Some(self.body.emit(Op::Binary(op), self.type_of(args[0]), &args, flags)));
        }
        let value = match word {
            "call" => return self.call(),
            "tail" | "musttail" | "notail" => {
                self.cursor.expect_word("call")?;
                return self.call();
            }
            "load" => self.load()?,
            "store" => self.store()?,
            "getelementptr" => {
                let flags = self.flags();
                self.element_address(flags)?
            }
            "icmp" | "fcmp" => {
                let flags = self.flags();
                let op = Self::comparison(word, &mut self.cursor)?;
                let args = self.operand_pair()?;
                self.compare(op, args, flags)
            }
            "phi" => self.phi()?,
            "br" => self.branch()?,
            "switch" => self.switch()?,
            "ret" => self.ret()?,
            "unreachable" => self.body.emit(Op::Unreachable, Type::VOID, &[], Flags::NONE),
            "alloca" => self.alloca()?,
            "atomicrmw" => self.atomic_rmw()?,
            "cmpxchg" => self.compare_exchange()?,
            "fence" => self.fence()?,
            "invoke" | "callbr" | "indirectbr" | "resume" | "landingpad" | "va_arg" => {
                fail!(start.loc(), "the instruction `{word}` is not supported")
            }
            _ => {
                let flags = self.flags();
                match self.operation_on_typed_operands(word, flags)? {
                    Some(value) => value,
                    None => return start.expected("an instruction"),
                }
            }
        };
        Ok(Some(value))
    }

    /// The operations that constant expressions write in the same way.
    pub(super) fn operation_on_typed_operands(&mut self, word: &str, flags: Flags) -> Result<Option<Value>> {
        if let Some(op) = CastOp::from_keyword(word) {
            return self.cast(op, flags).map(Some);
        }
        Ok(Some(match word {
            "ptrtoaddr" => self.cast(CastOp::PtrToInt, flags)?,
            "select" => {
                let args = [self.typed_operand()?, self.next_operand()?, self.next_operand()?];
                self.body.emit(Op::Select, self.type_of(args[1]), &args, flags)
            }
            "fneg" | "freeze" => {
                let value = self.typed_operand()?;
                self.body.emit(if word == "fneg" { Op::FNeg } else { Op::Freeze }, self.type_of(value), &[value], flags)
            }
            "extractelement" => self.extract_element()?,
            "insertelement" => self.insert_element()?,
            "shufflevector" => self.shuffle()?,
            "extractvalue" => self.extract_value()?,
            "insertvalue" => self.insert_value()?,
            _ => return Ok(None),
        }))
    }

    #[inline]
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::NONE;
        loop {
            let cursor = &mut self.cursor;
            flags |= match cursor.peek() {
                b'n' if cursor.eat_word("nuw") => Flags::NUW,
                b'n' if cursor.eat_word("nsw") || cursor.eat_word("nusw") => Flags::NSW,
                b'n' if cursor.eat_word("nneg") => Flags::NNEG,
                b'i' if cursor.eat_word("inbounds") => Flags::INBOUNDS | Flags::NSW,
                b'c' if cursor.eat_word("contract") => Flags::CONTRACT,
                b'd' if cursor.eat_word("disjoint") => Flags::DISJOINT,
                b'e' if cursor.eat_word("exact") => Flags::EXACT,
                b's' if cursor.eat_word("samesign") => Flags::NONE,
                b'f' if cursor.eat_word("fast") => FAST_MATH_FLAGS.iter().fold(flags, |all, &(_, flag)| all | flag),
                b'n' | b'a' | b'r' => match FAST_MATH_FLAGS.iter().find(|(word, _)| cursor.eat_word(word)) {
                    Some(&(_, flag)) => flag,
                    None => return flags,
                },
                _ => return flags,
            };
        }
    }

    fn operand_pair(&mut self) -> Result<[Value; 2]> {
        let ty = self.value_type()?;
        let left = self.operand(ty)?;
        self.cursor.expect(b',')?;
        Ok([left, self.operand(ty)?])
    }

    pub(super) fn comparison(word: &str, cursor: &mut Cursor<'_>) -> Result<Op> {
        match word {
            "icmp" => cursor.keyword("a condition such as `eq` or `ult`", IntCond::from_keyword).map(Op::ICmp),
            _ => cursor.keyword("a condition such as `oeq` or `olt`", FloatCond::from_keyword).map(Op::FCmp),
        }
    }

    pub(super) fn compare(&mut self, op: Op, args: [Value; 2], flags: Flags) -> Value {
        let ty = match *self.module.types.kind(self.type_of(args[0])) {
            TypeKind::Vector { len, .. } => self.module.types.vector(Type::I1, len),
            _ => Type::I1,
        };
        self.body.emit(op, ty, &args, flags)
    }

    fn cast(&mut self, op: CastOp, flags: Flags) -> Result<Value> {
        let value = self.typed_operand()?;
        self.cursor.expect_word("to")?;
        let ty = self.value_type()?;
        // Text with typed pointers is full of these.
        if op == CastOp::Bitcast && ty == self.type_of(value) {
            return Ok(value);
        }
        let keeps_bits = match op {
            CastOp::IntToPtr => ty == self.buffer_resource_type(),
            CastOp::PtrToInt => self.type_of(value) == self.buffer_resource_type(),
            _ => false,
        };
        Ok(self.body.emit(Op::Cast(if keeps_bits { CastOp::Bitcast } else { op }), ty, &[value], flags))
    }

    fn vector_operand(&mut self) -> Result<(Value, Type, u32)> {
        let start = self.cursor;
        let vector = self.typed_operand()?;
        match *self.module.types.kind(self.type_of(vector)) {
            TypeKind::Vector { element, len } => Ok((vector, element, len)),
            _ => start.expected("a vector"),
        }
    }

    /// An element that exists, taken straight from a constant where that can be done.
    pub(super) fn extract(&mut self, whole: Value, index: u32, element: Type) -> Value {
        match self.body.func[whole].op {
            op @ (Op::Undef | Op::Const(0)) => self.body.func.leaf(op, element),
            Op::Build if let Some(&known) = self.body.func.args(whole).get(index as usize) => known,
            _ => self.body.emit(Op::Extract(index), element, &[whole], Flags::NONE),
        }
    }

    fn extract_element(&mut self) -> Result<Value> {
        let (vector, element, len) = self.vector_operand()?;
        let index = self.next_operand()?;
        Ok(match self.body.func.as_constant(index) {
            Some(index) if index < len.into() => self.extract(vector, index as u32, element),
            Some(_) => self.body.func.leaf(Op::Undef, element),
            None => self.body.emit(Op::ExtractAt, element, &[vector, index], Flags::NONE),
        })
    }

    fn insert_element(&mut self) -> Result<Value> {
        let (vector, _, len) = self.vector_operand()?;
        let (ty, element, index) = (self.type_of(vector), self.next_operand()?, self.next_operand()?);
        Ok(match self.body.func.as_constant(index) {
            Some(index) if index < len.into() => {
                self.body.emit(Op::Insert(index as u32), ty, &[vector, element], Flags::NONE)
            }
            Some(_) => self.body.func.leaf(Op::Undef, ty),
            None => self.body.emit(Op::InsertAt, ty, &[vector, element, index], Flags::NONE),
        })
    }

    fn shuffle(&mut self) -> Result<Value> {
        let (first, element, len) = self.vector_operand()?;
        let second = self.next_operand()?;
        self.cursor.expect(b',')?;
        let (loc, before_mask) = (self.cursor.loc(), self.body.insts.len());
        let (mask, lane_type, result_len) = self.vector_operand()?;
        if self.type_of(first) != self.type_of(second) || lane_type != Type::I32 {
            fail!(self.body.loc, "`shufflevector` takes two vectors of one type, and a vector of i32");
        }
        self.charge(result_len as usize)?;
        let lanes: Values = (0..result_len).map(|lane| self.extract(mask, lane, Type::I32)).collect();
        self.body.insts.truncate(before_mask);

        let mut elements = Values::new();
        for (position, &lane) in lanes.iter().enumerate() {
            elements.push(match self.body.func[lane].op {
                _ if position > 0 && lanes[position - 1] == lane => elements[position - 1],
                Op::Undef => self.body.func.leaf(Op::Undef, element),
                Op::Const(index) if index < u64::from(2 * len) => {
                    self.extract(if index < len.into() { first } else { second }, index as u32 % len, element)
                }
                _ => fail!(loc, "the mask of `shufflevector` must hold constants below {}", 2 * len),
            });
        }
        let ty = self.module.types.vector(element, result_len);
        Ok(self.build(ty, &elements))
    }

    /// An index into the aggregate `whole`, and the type that it selects.
    fn member(&mut self, whole: Value) -> Result<(u32, Type)> {
        let (loc, ty) = (self.cursor.loc(), self.type_of(whole));
        let index = self.cursor.number()?;
        match self.module.types.element(ty, index) {
            Some(element) => Ok((index as u32, element)),
            None => fail!(loc, "{} has no member {index}", self.module.types.display(ty)),
        }
    }

    fn extract_value(&mut self) -> Result<Value> {
        let mut value = self.typed_operand()?;
        self.cursor.expect(b',')?;
        loop {
            let (index, element) = self.member(value)?;
            value = self.extract(value, index, element);
            if !self.cursor.eat_list_comma() {
                return Ok(value);
            }
        }
    }

    fn insert_value(&mut self) -> Result<Value> {
        let (mut whole, inserted) = (self.typed_operand()?, self.next_operand()?);
        self.cursor.expect(b',')?;
        let mut path = SmallVec::<[(Value, u32); 4]>::new();
        loop {
            let (index, element) = self.member(whole)?;
            path.push((whole, index));
            if !self.cursor.eat_list_comma() {
                break;
            }
            whole = self.extract(whole, index, element);
        }
        Ok(path.iter().rfold(inserted, |member, &(whole, index)| {
            self.body.emit(Op::Insert(index), self.type_of(whole), &[whole, member], Flags::NONE)
        }))
    }

    fn block_name(&mut self) -> Result<Block> {
        let loc = self.cursor.loc();
        let name = self.cursor.name(b'%')?;
        self.body.mention_label(name, loc)
    }

    /// `, label %name`
    fn next_label(&mut self) -> Result<Block> {
        self.cursor.expect(b',')?;
        self.cursor.expect_word("label")?;
        self.block_name()
    }

    fn phi(&mut self) -> Result<Value> {
        let flags = self.flags();
        let ty = self.value_type()?;
        let mut incoming = SmallVec::<[(Block, Value); 8]>::new();
        let first_constant = self.body.insts.len();
        let mut has_more = self.cursor.peek() == b'[';
        while has_more {
            self.cursor.expect(b'[')?;
            let value = self.operand(ty)?;
            self.cursor.expect(b',')?;
            incoming.push((self.block_name()?, value));
            self.cursor.expect(b']')?;
            has_more = self.cursor.eat_list_comma();
        }
        if self.body.insts.len() > first_constant {
            self.body.hoisted.extend(self.body.insts.drain(first_constant..));
        }
        // LLVM repeats a predecessor for each of its edges. Constants that are instructions differ each time.
        incoming.sort_by_key(|&(block, _)| block);
        let is_hoisted = |value: Value| self.body.func[value].loc == self.body.loc;
        incoming.dedup_by(|a, b| a.0 == b.0 && (a.1 == b.1 || is_hoisted(a.1) && is_hoisted(b.1)));

        let blocks = self.body.func.add_block_list(incoming.iter().map(|&(block, _)| block));
        let values: Values = incoming.iter().map(|&(_, value)| value).collect();
        Ok(self.body.emit_with_targets(Op::Phi(blocks), ty, &values, flags))
    }

    fn branch(&mut self) -> Result<Value> {
        if self.cursor.eat_word("label") {
            let op = Op::Jump(self.block_name()?);
            return Ok(self.body.emit_with_targets(op, Type::VOID, &[], Flags::NONE));
        }
        let condition = self.typed_operand()?;
        let op = Op::Branch([self.next_label()?, self.next_label()?]);
        Ok(self.body.emit_with_targets(op, Type::VOID, &[condition], Flags::NONE))
    }

    fn switch(&mut self) -> Result<Value> {
        let (mut args, mut blocks) = (vec![self.typed_operand()?], vec![self.next_label()?]);
        self.cursor.expect(b'[')?;
        while !self.cursor.eat(b']') {
            args.push(self.typed_operand()?);
            blocks.push(self.next_label()?);
        }
        let op = Op::Switch(self.body.func.add_block_list(blocks));
        Ok(self.body.emit_with_targets(op, Type::VOID, &args, Flags::NONE))
    }

    fn ret(&mut self) -> Result<Value> {
        let value = match self.return_type()? {
            Type::VOID => None,
            ty => Some(self.operand(ty)?),
        };
        Ok(self.body.emit(Op::Return, Type::VOID, value.as_slice(), Flags::NONE))
    }
}
