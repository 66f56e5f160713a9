//! Atomics that are not one instruction.
//!
//! An operation is native if the target has it and it works on whatever memory the pointer may reach. Otherwise it is
//! a compare-and-swap loop, on the surrounding dword if it is narrower. Scratch belongs to one work-item, so there it
//! is a plain load and store.

use wavejit_ir::{Access, AddrSpace, Error, Flags, IntCond, Op, Ordering, RmwOp, Type, Value};

use super::atomic_update::update;
use super::shorthand::Shorthand;
use crate::memory::accessed_type;
use crate::{Builder, Rewrite};

/// What a processor does atomically. All have compare-and-swap on 32 and 64 bits.
pub trait Atomics: Copy {
    /// Whether one instruction does `op` on `cell`, whatever memory that may be in.
    fn is_native(self, b: &Builder<'_>, op: RmwOp, cell: Cell<Self>) -> bool;
    /// Whether an atomic instruction of this width works on a flat pointer into scratch.
    fn reaches_scratch(self, bits: u64) -> bool;
    fn is_private(self, b: &mut Builder<'_>, flat_pointer: Value) -> Value;
}

#[derive(Clone, Copy)]
enum Operation {
    Update(RmwOp, Value),
    Exchange { expected: Value, new: Value },
}

/// A place in memory, and how it is accessed.
#[derive(Clone, Copy)]
pub struct Cell<A> {
    atomics: A,
    pub pointer: Value,
    pub ty: Type,
    pub access: Access,
    pub flags: Flags,
}

/// Where a byte or a short lies in its dword.
#[derive(Clone, Copy)]
struct Field {
    shift: Value,
    mask: Value,
}

/// `inst` is any atomic access.
pub fn expand(b: &mut Builder<'_>, atomics: impl Atomics, inst: Value, access: Access) -> Result<Rewrite, Error> {
    let (pointer, ty) = (b.arg(inst, 0), accessed_type(b.func, inst));
    check(b, ty, access)?;
    let space = b.ty(pointer).addr_space();
    let plain = Access { volatile: access.volatile, ..Access::plain(access.align_log2) };
    let operation = match b.op(inst) {
        Op::Rmw(op, _) => Operation::Update(op, b.arg(inst, 1)),
        Op::CmpXchg(_) => Operation::Exchange { expected: b.arg(inst, 1), new: b.arg(inst, 2) },
        op => {
            if space == Some(AddrSpace::Private) {
                b.func[inst].op = if matches!(op, Op::Load(_)) { Op::Load(plain) } else { Op::Store(plain) };
            }
            return Ok(Rewrite::Keep);
        }
    };

    let cell = Cell { atomics, pointer, ty, access, flags: b.func[inst].flags };
    let misses_scratch = space == Some(AddrSpace::Flat) && !atomics.reaches_scratch(b.types.bits(ty));
    Ok(Rewrite::Replace(if space == Some(AddrSpace::Private) {
        let bits = Cell { access: plain, ..cell }.perform_alone(b, operation);
        b.value_of(bits, ty)
    } else if misses_scratch && !cell.flags.contains(Flags::NOT_PRIVATE) {
        cell.perform_anywhere(b, operation, plain)
    } else {
        cell.perform(b, operation)
    }))
}

fn check(b: &Builder<'_>, ty: Type, access: Access) -> Result<(), Error> {
    let (bits, name) = (b.types.bits(ty), b.types.display(ty));
    let message = if !matches!((ty.common_bits(), bits), (Some(8 | 16 | 64), _) | (_, 32)) {
        format!("an atomic `{name}` is not supported: use a scalar of 8, 16, 32 or 64 bits")
    } else if access.align() * 8 < bits {
        format!("an atomic `{name}` must be aligned to {} bytes, not {}", bits / 8, access.align())
    } else {
        return Ok(());
    };
    Err(Error::new(b.loc, message))
}

impl<A: Atomics> Cell<A> {
    /// Gives the old value.
    fn perform(self, b: &mut Builder<'_>, operation: Operation) -> Value {
        if b.types.bits(self.ty) < 32 {
            return self.perform_in_dword(b, operation);
        }
        let (op, operand) = match operation {
            Operation::Update(op, operand) => (op, operand),
            Operation::Exchange { expected, new } => return self.compare_and_swap(b, expected, new),
        };
        let (op, operand) = match op {
            _ if self.atomics.is_native(b, op, self) => (op, operand),
            RmwOp::Sub if self.atomics.is_native(b, RmwOp::Add, self) => (RmwOp::Add, b.neg(operand)),
            RmwOp::FSub if self.ty.is_float() && self.atomics.is_native(b, RmwOp::FAdd, self) => {
                (RmwOp::FAdd, b.fneg(operand))
            }
            _ => {
                let operand = b.bits_of(operand);
                let bits = Self { ty: b.ty(operand), ..self };
                let old = bits.retry(b, |b, old| update(b, op, self.ty, old, operand));
                return b.value_of(old, self.ty);
            }
        };
        b.emit(Op::Rmw(op, self.access), self.ty, &[self.pointer, operand], self.flags)
    }

    fn compare_and_swap(self, b: &mut Builder<'_>, expected: Value, new: Value) -> Value {
        b.emit(Op::CmpXchg(self.access), self.ty, &[self.pointer, expected, new], self.flags)
    }

    /// A first guess at the contents. It orders nothing, but must not race.
    fn peek(self, b: &mut Builder<'_>) -> Value {
        b.load(self.ty, self.pointer, Access { ordering: Ordering::Monotonic, ..self.access }, self.flags)
    }

    /// Replaces the integer here by `change` of it, and gives what it was.
    fn retry(self, b: &mut Builder<'_>, change: impl FnOnce(&mut Builder<'_>, Value) -> Value) -> Value {
        let guess = self.peek(b);
        until_confirmed(b, guess, |b, guess| {
            let new = change(b, guess);
            let seen = self.compare_and_swap(b, guess, new);
            (seen, seen)
        })
    }

    fn perform_in_dword(self, b: &mut Builder<'_>, operation: Operation) -> Value {
        let (dword, field) = self.surroundings(b);
        let old = match operation {
            Operation::Update(op @ (RmwOp::And | RmwOp::Or | RmwOp::Xor), operand) => {
                let (operand, neutral) = (b.bits_of(operand), b.i32(if op == RmwOp::And { u32::MAX } else { 0 }));
                let operand = field.insert(b, neutral, operand);
                dword.perform(b, Operation::Update(op, operand))
            }
            Operation::Update(op, operand) => {
                let operand = b.bits_of(operand);
                dword.retry(b, |b, old| {
                    let current = field.extract(b, old, self.ty);
                    let current = b.bits_of(current);
                    let new = update(b, op, self.ty, current, operand);
                    field.insert(b, old, new)
                })
            }
            Operation::Exchange { expected, new } => {
                // Only a wrong guess about the neighbours is worth another try.
                let (expected, new, guess) = (b.bits_of(expected), b.bits_of(new), dword.peek(b));
                let guess = field.insert(b, guess, expected);
                until_confirmed(b, guess, |b, guess| {
                    let new = field.insert(b, guess, new);
                    let seen = dword.compare_and_swap(b, guess, new);
                    (seen, field.insert(b, seen, expected))
                })
            }
        };
        field.extract(b, old, self.ty)
    }

    fn surroundings(self, b: &mut Builder<'_>) -> (Self, Field) {
        let address = b.bits_of(self.pointer);
        let offset = b.and(address, if self.access.align() < 4 { 3 } else { 0 });
        let (back, offset) = (b.neg(offset), b.trunc(offset, Type::I32));
        let pointer = b.ptr_add(self.pointer, back);
        let (ones, shift) = (b.i32((1 << b.types.bits(self.ty)) - 1), b.shl(offset, 3));
        let dword = Self { pointer, ty: Type::I32, access: Access { align_log2: 2, ..self.access }, ..self };
        (dword, Field { shift, mask: b.shl(ones, shift) })
    }

    /// For memory that no one else can see. Gives the old bits, since a pair of bfloats is no type that can be loaded.
    fn perform_alone(self, b: &mut Builder<'_>, operation: Operation) -> Value {
        let stored = b.types.int(b.types.bits(self.ty) as u32);
        let old = b.load(stored, self.pointer, self.access, Flags::NONE);
        let bits = b.bits_of(old);
        let new = match operation {
            Operation::Update(op, operand) => {
                let operand = b.bits_of(operand);
                update(b, op, self.ty, bits, operand)
            }
            Operation::Exchange { expected, new } => {
                let (expected, new) = (b.bits_of(expected), b.bits_of(new));
                let is_expected = b.icmp(IntCond::Eq, bits, expected);
                b.select(is_expected, new, bits)
            }
        };
        let new = b.value_of(new, stored);
        b.store(self.pointer, new, self.access, Flags::NONE);
        bits
    }

    /// For a flat pointer that may be into scratch, which the atomic instruction does not reach.
    fn perform_anywhere(self, b: &mut Builder<'_>, operation: Operation, plain: Access) -> Value {
        let [private, shared, after] = [(); 3].map(|()| b.new_block());
        let is_private = self.atomics.is_private(b, self.pointer);
        b.branch(is_private, private, shared);

        // The flat pointer serves for scratch too, so the kernel needs no set-up for it that it did not need before.
        b.switch_to(private);
        let alone = (private, Self { access: plain, ..self }.perform_alone(b, operation));
        b.jump(after);

        b.switch_to(shared);
        let old = Self { flags: self.flags | Flags::NOT_PRIVATE, ..self }.perform(b, operation);
        let old = b.bits_of(old);
        let together = (b.block(), old);
        b.jump(after);
        b.switch_to(after);
        let bits = b.phi(&[alone, together]);
        b.value_of(bits, self.ty)
    }
}

impl Field {
    fn extract(self, b: &mut Builder<'_>, dword: Value, ty: Type) -> Value {
        let lowered = b.lshr(dword, self.shift);
        b.value_of(lowered, ty)
    }

    fn insert(self, b: &mut Builder<'_>, dword: Value, bits: Value) -> Value {
        let (raised, outside) = (b.shl(bits, self.shift), b.not(self.mask));
        let (inside, outside) = (b.and(raised, self.mask), b.and(dword, outside));
        b.or(inside, outside)
    }
}

/// Repeats `attempt`, which gives a result and the next guess, until that guess is the one it was given.
fn until_confirmed(
    b: &mut Builder<'_>,
    first_guess: Value,
    attempt: impl FnOnce(&mut Builder<'_>, Value) -> (Value, Value),
) -> Value {
    let (before, body, after) = (b.block(), b.new_block(), b.new_block());
    b.jump(body);
    b.switch_to(body);
    let guess = b.empty_phi(b.ty(first_guess));
    let (result, next_guess) = attempt(b, guess);
    b.func.set_incoming(guess, &[(before, first_guess), (body, next_guess)]);
    let is_confirmed = b.icmp(IntCond::Eq, next_guess, guess);
    b.branch(is_confirmed, after, body);
    b.switch_to(after);
    result
}
