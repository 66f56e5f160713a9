//! Finds what a kernel does with each of its buffers, so that a launch can refuse one that does not fit.
//!
//! Each use of a pointer is passed back to the pointers that it is derived from. The sets of uses only grow, and have
//! a dozen members, so each pointer is visited a bounded number of times.

use cranelift_entity::EntityRef;
use wavejit_ir::{CastOp, Element, Flags, Function, Op, Type, Value};

use crate::Workspace;
use crate::memory::accessed_type;

/// A bit for each of [`SCALARS`] that is accessed, and the two below.
type Uses = u16;

const SCALARS: [Type; 8] = [Type::I8, Type::I16, Type::I32, Type::I64, Type::F16, Type::BF16, Type::F32, Type::F64];
/// It is accessed as something else, or goes where it cannot be followed.
const UNKNOWN: Uses = 1 << SCALARS.len();
const WRITTEN: Uses = UNKNOWN << 1;

#[derive(Default)]
pub(crate) struct Buffers {
    uses: Vec<Uses>,
    pending: Vec<Value>,
}

/// Accesses must not have been merged yet.
pub(crate) fn describe_buffers(kernel: &mut Function, work: &mut Workspace) {
    let Buffers { uses, pending } = &mut work.buffers;
    uses.clear();
    uses.resize(kernel.value_count(), 0);
    for &inst in kernel.blocks.values().flatten() {
        let op = kernel[inst].op;
        if matches!(op, Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Jump(_) | Op::Branch(_)) || derives_pointer(op)
        {
            continue;
        }
        let args = kernel.args(inst);
        let mut note = |pointer: Value, new: Uses| {
            let mut next = Some(pointer);
            while let Some(pointer) = next {
                if new & !uses[pointer.index()] != 0 {
                    uses[pointer.index()] |= new;
                    if derives_pointer(kernel[pointer].op) {
                        kernel
                            .args(pointer)
                            .iter()
                            .filter(|&&arg| kernel[arg].ty.addr_space().is_some())
                            .for_each(|&arg| pending.push(arg));
                    }
                }
                next = pending.pop();
            }
        };
        let escaping = match op {
            Op::Load(_) | Op::Store(_) | Op::Rmw(..) | Op::CmpXchg(_) => {
                let is_typed = !kernel[inst].flags.contains(Flags::UNTYPED);
                let scalar = SCALARS.iter().position(|&ty| is_typed && ty == accessed_type(kernel, inst));
                let writes = if matches!(op, Op::Load(_)) { 0 } else { WRITTEN };
                note(args[0], scalar.map_or(UNKNOWN, |index| 1 << index) | writes);
                &args[1..]
            }
            _ => args,
        };
        escaping.iter().filter(|&&arg| kernel[arg].ty.addr_space().is_some()).for_each(|&arg| note(arg, UNKNOWN));
    }

    for param in kernel.params.iter_mut().filter(|param| param.by_ref.is_none()) {
        let (found, types) = (uses[param.value.index()], uses[param.value.index()] & !WRITTEN);
        let only = SCALARS.get(types.trailing_zeros() as usize).filter(|_| types.is_power_of_two());
        let telling = only.filter(|&&ty| ty != Type::I8);
        param.element = param.element.or(telling.copied().map(Element::Accessed));
        param.is_written = found & WRITTEN != 0;
    }
}

fn derives_pointer(op: Op) -> bool {
    matches!(op, Op::PtrAdd | Op::Cast(CastOp::AddrSpace) | Op::Phi(_) | Op::Select | Op::Freeze)
}
