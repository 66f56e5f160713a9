//! Strength reduction: gives a pointer of its own to each buffer that all lanes step through together.
//!
//! To scale a counter to 64 bits takes the scalar unit two instructions and to add it two more, all ahead of the load. A
//! step takes two, which nothing waits for. Lanes that differ need just one instruction, so their addresses stay.

use wavejit_ir::{BinOp, Block, CastOp, Flags, Function, Op, Type, Value};

use super::Shape;
use crate::builder::sign_extend;
use crate::cfg::Cfg;
use crate::prune::incoming_from;

/// In one loop. Each holds two registers throughout.
const MAX_POINTERS: usize = 4;

/// What a value is in the first iteration, and what each adds to it.
#[derive(Clone, Copy)]
struct Progression {
    start: u64,
    step: u64,
}

/// `cfg` must be up to date, and is left so. Tells whether anything changed.
pub(crate) fn step_pointers(kernel: &mut Function, cfg: &Cfg) -> bool {
    let mut changed = false;
    for current in cfg.loops.iter() {
        // With a constant limit the offset mostly fits a dword, which the load can add by itself.
        let is_open_ended = |shape: &Shape| !shape.has_constant_limit(kernel);
        let Some(shape) = Shape::of(kernel, cfg, current).filter(is_open_ended) else { continue };
        let own = shape.blocks.iter().filter(|&&block| cfg.loops.loop_of(block) == Some(current));
        let found =
            own.flat_map(|&block| &kernel.blocks[block]).filter_map(|&inst| Some((inst, shape.walk(kernel, inst)?)));
        for (pointer, offsets) in Vec::from_iter(found.take(MAX_POINTERS)) {
            shape.step(kernel, pointer, offsets);
            changed = true;
        }
    }
    if changed {
        kernel.resolve_aliases();
    }
    changed
}

impl Shape<'_> {
    fn has_constant_limit(&self, func: &Function) -> bool {
        let test = func.args(self.test)[0];
        let is_counter = |&value: &Value| matches!(func[value].op, Op::Binary(BinOp::Add) | Op::Phi(_));
        matches!(func.args(test), [counter, limit] if is_counter(counter) && func.as_constant(*limit).is_some())
    }

    /// The offsets of `inst`, if it is a parameter plus a scaled counter.
    fn walk(&self, func: &Function, inst: Value) -> Option<Progression> {
        let (Op::PtrAdd, &[base, offset]) = (func[inst].op, func.args(inst)) else { return None };
        let is_scaled = matches!(func[offset].op, Op::Binary(_)) && func[offset].ty == Type::I64;
        (matches!(func[base].op, Op::Param(_)) && is_scaled).then(|| self.progression(func, offset, Flags::NONE, 4))?
    }

    /// Of `value` in 64 bits. `exact` is the flag under which it is the same as in its own width, if that is less.
    fn progression(&self, func: &Function, value: Value, exact: Flags, depth: u32) -> Option<Progression> {
        let (inst, depth) = (&func[value], depth.checked_sub(1)?);
        let bits = if exact == Flags::NSW { inst.ty.common_bits()? } else { 64 };
        let widened = |value: Value| func.as_constant(value).map(|constant| sign_extend(constant, bits) as u64);
        let scaled = |x: Value, scale: u64| {
            let Progression { start, step } = self.progression(func, x, exact, depth)?;
            inst.flags
                .contains(exact)
                .then(|| Progression { start: start.wrapping_mul(scale), step: step.wrapping_mul(scale) })
        };
        match (inst.op, func.args(value)) {
            (Op::Cast(CastOp::ZExt), &[x]) if exact == Flags::NONE => {
                let as_signed =
                    || inst.flags.contains(Flags::NNEG).then(|| self.progression(func, x, Flags::NSW, depth))?;
                self.progression(func, x, Flags::NUW, depth).or_else(as_signed)
            }
            (Op::Cast(CastOp::SExt), &[x]) if exact == Flags::NONE => self.progression(func, x, Flags::NSW, depth),
            (Op::Binary(BinOp::Mul), &[x, factor]) => scaled(x, widened(factor)?),
            (Op::Binary(BinOp::Shl), &[x, amount]) => scaled(x, 1 << func.as_constant(amount).filter(|&it| it < 31)?),
            (Op::Phi(_), _) if inst.block == self.header() => {
                let [first, next] = [self.entry, self.latch].map(|from| incoming_from(func, value, from));
                let (Op::Binary(BinOp::Add), &[counter, step]) = (func[next].op, func.args(next)) else { return None };
                (counter == value && func[next].flags.contains(exact)).then_some(())?;
                Some(Progression { start: widened(first)?, step: widened(step)? })
            }
            _ => None,
        }
    }

    fn step(&self, func: &mut Function, pointer: Value, Progression { start, step }: Progression) {
        let (base, ty, loc) = (func.args(pointer)[0], func[pointer].ty, func[pointer].loc);
        let phi = func.create(Op::Phi(Default::default()), ty, &[], Flags::NONE, loc);
        func[phi].block = self.header();
        func.blocks[self.header()].insert(0, phi);
        let mut advance = |block: Block, from: Value, bytes: u64| {
            let bytes = func.constant(Type::I64, bytes);
            let (sum, end) = (func.create(Op::PtrAdd, ty, &[from, bytes], Flags::NONE, loc), func.blocks[block].pop());
            func.append(block, sum);
            func.blocks[block].extend(end);
            (block, sum)
        };
        let incoming = [advance(self.entry, base, start), advance(self.latch, phi, step)];
        func.set_incoming(phi, &incoming);
        func.replace(pointer, phi);
    }
}
