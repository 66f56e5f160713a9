//! Arithmetic, vectors, aggregates and control flow. Types are checked later, by the verifier.

use smallvec::SmallVec;

use super::cursor::Cursor;
use super::{Parser, Result, fail};
use crate::build::Values;
use crate::spelling::FAST_MATH_FLAGS;
use crate::{BinOp, Block, CastOp, Flags, FloatCond, IntCond, Op, Type, Value};

impl Parser<'_> {
    /// Gives `None` for a call that vanishes.
    pub(super) fn instruction(&mut self) -> Result<Option<Value>> {
        let start = self.cursor.loc();
        let word = self.cursor.word();
        if let Some(op) = BinOp::from_keyword(word) {
            let flags = self.flags();
            let args = self.operand_pair()?;
            return Ok(Some(self.ir.emit(Op::Binary(op), self.ir.type_of(args[0]), &args, flags)));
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
                self.ir.compare(op, args, flags)
            }
            "phi" => self.phi()?,
            "br" => self.branch()?,
            "switch" => self.switch()?,
            "ret" => self.ret()?,
            "unreachable" => self.ir.terminate(Op::Unreachable, &[]),
            "alloca" => self.alloca()?,
            "atomicrmw" => self.atomic_rmw()?,
            "cmpxchg" => self.compare_exchange()?,
            "fence" => self.fence()?,
            "invoke" | "callbr" | "indirectbr" | "resume" | "landingpad" | "va_arg" => {
                fail!(start, "the instruction `{word}` is not supported")
            }
            _ => {
                let flags = self.flags();
                match self.operation_on_typed_operands(word, flags)? {
                    Some(value) => value,
                    None => return self.cursor.at(start).expected("an instruction"),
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
                self.ir.emit(Op::Select, self.ir.type_of(args[1]), &args, flags)
            }
            "fneg" | "freeze" => {
                let value = self.typed_operand()?;
                self.ir.emit(
                    if word == "fneg" { Op::FNeg } else { Op::Freeze },
                    self.ir.type_of(value),
                    &[value],
                    flags,
                )
            }
            "extractelement" => {
                let (vector, index) = (self.typed_operand()?, self.next_operand()?);
                self.ir.extract_element(vector, index)?
            }
            "insertelement" => {
                let (vector, element, index) = (self.typed_operand()?, self.next_operand()?, self.next_operand()?);
                self.ir.insert_element(vector, element, index)?
            }
            "shufflevector" => {
                let (first, second, mark) = (self.typed_operand()?, self.next_operand()?, self.ir.mark());
                let mask = self.next_operand()?;
                self.ir.shuffle([first, second, mask], mark)?
            }
            "extractvalue" => {
                let (whole, path) = (self.typed_operand()?, self.member_path()?);
                self.ir.extract_value(whole, &path)?
            }
            "insertvalue" => {
                let (whole, inserted, path) = (self.typed_operand()?, self.next_operand()?, self.member_path()?);
                self.ir.insert_value(whole, inserted, &path)?
            }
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
                b'n' if cursor.eat_word("nonnull") => Flags::NONE,
                b'i' if cursor.eat_word("inbounds") => Flags::INBOUNDS | Flags::NSW,
                b'c' if cursor.eat_word("contract") => Flags::CONTRACT,
                b'd' if cursor.eat_word("disjoint") => Flags::DISJOINT,
                b'e' if cursor.eat_word("exact") => Flags::EXACT,
                b's' if cursor.eat_word("samesign") => Flags::NONE,
                b'f' if cursor.eat_word("fast") => Flags::FAST_MATH,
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

    fn cast(&mut self, op: CastOp, flags: Flags) -> Result<Value> {
        let value = self.typed_operand()?;
        self.cursor.expect_word("to")?;
        let ty = self.value_type()?;
        Ok(self.ir.cast(op, value, ty, flags))
    }

    pub(super) fn element_address(&mut self, flags: Flags) -> Result<Value> {
        let (ty, mut operands) = (self.memory_type()?, Values::new());
        operands.push(self.next_operand()?);
        while self.cursor.eat_list_comma() {
            self.cursor.eat_word("inrange");
            operands.push(self.typed_operand()?);
        }
        self.ir.element_address(ty, &operands, flags)
    }

    fn member_path(&mut self) -> Result<SmallVec<[u64; 4]>> {
        self.cursor.expect(b',')?;
        let mut path = SmallVec::from_elem(self.cursor.number()?, 1);
        while self.cursor.eat_list_comma() {
            path.push(self.cursor.number()?);
        }
        Ok(path)
    }

    fn block_name(&mut self) -> Result<Block> {
        let loc = self.cursor.loc();
        let name = self.cursor.name(b'%')?;
        self.label(name, loc)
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
        let mark = self.ir.mark();
        let mut has_more = self.cursor.peek() == b'[';
        while has_more {
            self.cursor.expect(b'[')?;
            let value = self.operand(ty)?;
            self.cursor.expect(b',')?;
            incoming.push((self.block_name()?, value));
            self.cursor.expect(b']')?;
            has_more = self.cursor.eat_list_comma();
        }
        Ok(self.ir.phi(ty, &mut incoming, flags, mark))
    }

    fn branch(&mut self) -> Result<Value> {
        if self.cursor.eat_word("label") {
            let op = Op::Jump(self.block_name()?);
            return Ok(self.ir.terminate(op, &[]));
        }
        let condition = self.typed_operand()?;
        let op = Op::Branch([self.next_label()?, self.next_label()?]);
        Ok(self.ir.terminate(op, &[condition]))
    }

    fn switch(&mut self) -> Result<Value> {
        let (mut args, mut blocks) = (vec![self.typed_operand()?], vec![self.next_label()?]);
        self.cursor.expect(b'[')?;
        while !self.cursor.eat(b']') {
            args.push(self.typed_operand()?);
            blocks.push(self.next_label()?);
        }
        let op = Op::Switch(self.ir.func.add_block_list(blocks));
        Ok(self.ir.terminate(op, &args))
    }

    fn ret(&mut self) -> Result<Value> {
        let value = match self.return_type()? {
            Type::VOID => None,
            ty => Some(self.operand(ty)?),
        };
        Ok(self.ir.terminate(Op::Return, value.as_slice()))
    }
}
