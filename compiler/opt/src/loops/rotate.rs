//! Turns `while` loops into guarded `do`-`while` loops, which take one branch each time round instead of two.
//!
//! The header is copied twice: as the guard, and to the end of the body. The old header becomes the place where their
//! exits meet, and its instructions become the phis there, so what uses them after the loop needs no repair.

use smallvec::SmallVec;
use wavejit_ir::{Block, Flags, Function, Op, Value};

use super::{Copies, Shape, copy_of, retarget, use_copies};
use crate::builder::is_pure;
use crate::cfg::Cfg;
use crate::prune::{incoming_from, make_jump};

/// In instructions, besides phis.
const MAX_HEADER_SIZE: usize = 16;

/// `cfg` must be up to date, and is not left so. Tells whether anything changed.
pub(crate) fn rotate_loops(func: &mut Function, cfg: &Cfg) -> bool {
    let mut changed = false;
    for current in cfg.loops.iter().filter(|&current| cfg.loops.is_innermost(current)) {
        let header = cfg.loops.header(current);
        if cfg.loops.blocks(current).len() > 1
            && is_cheap_to_copy(func, header)
            && let Some(shape) = Shape::of(func, cfg, current)
            && func[shape.test].block == header
            && cfg.graph.preds(shape.stay).len() == 1
            && func.phis(shape.stay).is_empty()
            && func.blocks[shape.latch].len() > 1
        {
            shape.rotate(func);
            changed = true;
        }
    }
    changed
}

fn is_cheap_to_copy(func: &Function, block: Block) -> bool {
    let body = &func.blocks[block][func.phis(block).len()..];
    let may_be_copied = |&inst: &Value| match func[inst].op {
        Op::Load(access) => access.is_plain(),
        op => is_pure(op) && func[inst].ty.common_bits().is_some() || op.is_terminator(),
    };
    body.len() <= MAX_HEADER_SIZE && body.iter().all(may_be_copied)
}

impl Shape<'_> {
    fn rotate(&self, func: &mut Function) {
        let header = self.header();
        let values = func.blocks[header][..func.blocks[header].len() - 1].to_vec();
        let new_phi = |&value: &Value| {
            func.create(Op::Phi(Default::default()), func[value].ty, &[], Flags::NONE, func[value].loc)
        };
        let phis: Vec<Value> = values.iter().map(new_phi).collect();
        let in_body: Copies = values.iter().copied().zip(phis.iter().copied()).collect();
        for &block in &self.blocks[1..] {
            (0..func.blocks[block].len()).for_each(|index| use_copies(func, &in_body, func.blocks[block][index]));
        }

        let hints = func[func.terminator(self.latch)].flags;
        let copies = [self.entry, self.latch].map(|from| self.copy_header(func, from, &in_body));
        let end = func.terminator(copies[1].0);
        func[end].flags |= hints;

        for (&value, &phi) in values.iter().zip(&phis) {
            let incoming = copies.each_ref().map(|(block, copies)| (*block, copies[&value]));
            func.set_incoming(phi, &incoming);
            func[phi].block = self.stay;
            func.set_incoming(value, &incoming);
            func[value].flags = Flags::NONE;
        }
        func.blocks[self.stay].splice(..0, phis);
        make_jump(func, self.test, self.exit);
    }

    /// Has `from` go to a copy of the header, which leaves the loop by way of the header itself.
    fn copy_header(&self, func: &mut Function, from: Block, in_body: &Copies) -> (Block, Copies) {
        let (header, block) = (self.header(), func.add_block());
        let brought = |&phi: &Value| (phi, copy_of(in_body, incoming_from(func, phi, from)));
        let mut copies: Copies = func.phis(header).iter().map(brought).collect();
        for index in copies.len()..func.blocks[header].len() {
            let inst = func.blocks[header][index];
            let args: SmallVec<[Value; 4]> = func.args(inst).iter().map(|&arg| copy_of(&copies, arg)).collect();
            let copy = func.create(func[inst].op, func[inst].ty, &args, func[inst].flags, func[inst].loc);
            func.append(block, copy);
            copies.insert(inst, copy);
        }
        retarget(func, block, self.exit, header);
        retarget(func, from, header, block);
        (block, copies)
    }
}
