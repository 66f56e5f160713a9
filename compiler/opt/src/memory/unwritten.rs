//! Finds the loads from global memory that no write of this launch can precede.
//!
//! Only those may go through the scalar cache, which does not see vector stores. A forward dataflow tracks which
//! objects may have been written: each `noalias` parameter apart, and all else as one. Other waves run the same code,
//! so synchronising with them brings in just the writes that reach some synchronising instruction here.

use cranelift_entity::EntityRef;
use wavejit_ir::{
    Access, AddrSpace, BufferAccess, Effects, Flags, Function, Intrinsic, Op, Ordering, Scope, Type, Value,
};

use super::alias::Origin;
use super::spaces_overlap;
use crate::{Context, Workspace};

/// A set of objects.
type Objects = u64;
const EVERYTHING: Objects = u64::MAX;
/// Writes flow further in each sweep, and after this many are taken to be everywhere.
const MAX_SWEEPS: usize = 8;

fn objects(origin: Origin) -> Objects {
    match origin {
        Origin::Restricted(index @ ..63) => 2 << index,
        Origin::Restricted(_) | Origin::Variable(_) | Origin::Argument => 1,
        Origin::Unknown => EVERYTHING,
    }
}

/// The graph must be up to date.
pub(crate) fn flag_unwritten_loads(func: &mut Function, context: Context<'_>, work: &mut Workspace) {
    if !func.is_kernel {
        return;
    }
    let (graph, written) = (&work.cfg.graph, &mut work.written);
    written.clear();
    written.resize(func.blocks.len(), 0);
    let mut flow = Flow { context, published: 0 };
    for sweep in 1.. {
        let (published, mut is_settled) = (flow.published, true);
        for &block in graph.rpo() {
            let mut state = written[block.index()];
            for index in 0..func.blocks[block].len() {
                let inst = func.blocks[block][index];
                state = flow.step(func, inst, state);
            }
            for &next in func.successors(block) {
                is_settled &= state & !written[next.index()] == 0 || graph.rpo_index(next) > graph.rpo_index(block);
                written[next.index()] |= state;
            }
        }
        if is_settled && flow.published == published {
            break;
        }
        if sweep == MAX_SWEEPS {
            written.fill(EVERYTHING);
        }
    }
}

struct Flow<'a> {
    context: Context<'a>,
    /// What some wave may have written by the time that it synchronises.
    published: Objects,
}

impl Flow<'_> {
    /// What may have been written after `inst`.
    #[inline]
    fn step(&mut self, func: &mut Function, inst: Value, written: Objects) -> Objects {
        match func[inst].op {
            Op::Load(access) if access.is_plain() => {
                self.flag(func, inst, written);
                written
            }
            Op::Store(access) if access.is_plain() => written | self.target(func, inst),
            Op::Load(access) | Op::Fence(access) => self.synchronise(access, written),
            Op::Store(access) | Op::Rmw(_, access) | Op::CmpXchg(access) => {
                self.synchronise(access, written | self.target(func, inst))
            }
            Op::Intrinsic(Intrinsic::Barrier | Intrinsic::WaveBarrier) => {
                self.published |= written;
                self.published
            }
            // Any other policy may ask for coherence, to wait for another wave.
            Op::Intrinsic(intrinsic) if BufferAccess::is(intrinsic) && BufferAccess::of(func, inst).policy == 0 => {
                if BufferAccess::of(func, inst).data.is_empty() {
                    written
                } else {
                    EVERYTHING
                }
            }
            Op::Intrinsic(intrinsic) if intrinsic.info().effects != Effects::Memory => written,
            Op::Call(_) | Op::CallIndirect | Op::Intrinsic(_) => {
                self.published = EVERYTHING;
                EVERYTHING
            }
            _ => written,
        }
    }

    fn target(&self, func: &Function, inst: Value) -> Objects {
        let pointer = func.args(inst)[0];
        let is_global = spaces_overlap(func[pointer].ty, Type::ptr(AddrSpace::Global));
        if is_global { objects(Origin::of(func, self.context, pointer)) } else { 0 }
    }

    fn synchronise(&mut self, access: Access, written: Objects) -> Objects {
        if access.ordering == Ordering::Monotonic && !access.volatile {
            return written;
        }
        self.published |= written;
        // The host and other kernels run code of their own.
        if access.ordering.acquires() && access.scope >= Scope::Agent { EVERYTHING } else { self.published }
    }

    fn flag(&self, func: &mut Function, load: Value, written: Objects) {
        let pointer = func.args(load)[0];
        if func[pointer].ty != Type::ptr(AddrSpace::Global) {
            return;
        }
        let origin = Origin::of(func, self.context, pointer);
        let is_read_only = match origin {
            Origin::Restricted(index) => func.params[index as usize].read_only,
            Origin::Variable(variable) => {
                matches!(func[variable].op, Op::Global(id) if self.context.globals[id].is_constant)
            }
            Origin::Argument | Origin::Unknown => false,
        };
        let flags = &mut func[load].flags;
        *flags = flags.difference(Flags::NO_CLOBBER);
        if is_read_only {
            *flags |= Flags::INVARIANT;
        } else if written & objects(origin) == 0 {
            *flags |= Flags::NO_CLOBBER;
        }
    }
}
