//! Partial unrolling, of the short loops that wait for global memory each time round.
//!
//! A new loop ahead of the old one takes several iterations at once, so that their loads are in flight together. It
//! runs while the old loop's own test, worked out in advance, says that all of them and one more will run. So no trip
//! count is needed, and the old loop always does the last iteration, whose values later code uses.

use rustc_hash::FxHashSet;
use wavejit_ir::{AddrSpace, BinOp, Block, Flags, Function, IntCond, Op, Type, Value};

use super::{Copies, Shape, copy_of, retarget, use_copies};
use crate::builder::is_pure;
use crate::cfg::Cfg;
use crate::prune::incoming_from;

const ITERATIONS: usize = 4;
/// In instructions. A longer body hides much of its own latency.
const MAX_BODY: usize = 32;

/// A loop ends when a counter that goes up by one, plus `ahead`, gets to an invariant limit.
struct Count {
    /// Its place among the phis.
    counter: usize,
    ahead: u64,
    limit: Value,
}

/// `cfg` must be up to date, and is not left so. Tells whether anything changed.
pub(crate) fn batch_iterations(func: &mut Function, cfg: &Cfg) -> bool {
    let mut changed = false;
    for current in cfg.loops.iter().filter(|&current| cfg.loops.blocks(current).len() == 1) {
        if let Some(shape) = Shape::of(func, cfg, current)
            && let Some(foreseeable) = shape.foreseeable(func)
        {
            shape.batch(func, &foreseeable);
            changed = true;
        }
    }
    changed
}

impl Shape<'_> {
    fn body(&self, func: &Function) -> Vec<Value> {
        let insts = &func.blocks[self.header()];
        insts[func.phis(self.header()).len()..insts.len() - 1].to_vec()
    }

    /// The instructions that work out the test, if neither that nor the address of a slow load depends on a load.
    fn foreseeable(&self, func: &Function) -> Option<Vec<Value>> {
        (func.blocks[self.header()].len() <= MAX_BODY && !func[self.test].flags.contains(Flags::NO_UNROLL))
            .then_some(())?;
        let (body, mut loaded) = (self.body(func), FxHashSet::default());
        for &inst in &body {
            match func[inst].op {
                Op::Load(access) if access.is_plain() => _ = loaded.insert(inst),
                Op::Intrinsic(intrinsic) if intrinsic.is_convergent() => return None,
                op => is_pure(op).then_some(())?,
            }
        }
        loop {
            let count = loaded.len();
            for inst in self.insts(func) {
                if func.args(inst).iter().any(|arg| loaded.contains(arg)) {
                    loaded.insert(inst);
                }
            }
            if loaded.len() == count {
                break;
            }
        }
        let is_worthwhile = |&inst: &Value| match (func[inst].op, func.args(inst)) {
            (Op::Load(_), &[pointer]) => {
                func[pointer].ty == Type::ptr(AddrSpace::Global)
                    && !func[pointer].op.is_leaf()
                    && func[pointer].block == self.header()
                    && !loaded.contains(&pointer)
            }
            _ => false,
        };
        let is_due = !loaded.contains(&self.test) && body.iter().any(is_worthwhile);
        is_due.then(|| self.inputs_of_test(func, body))
    }

    /// The part of `body` that this iteration's test or a later one's depends on.
    fn inputs_of_test(&self, func: &Function, mut body: Vec<Value>) -> Vec<Value> {
        let (mut needed, mut pending) = (FxHashSet::default(), vec![self.test]);
        while let Some(inst) = pending.pop() {
            if !func[inst].op.is_leaf() && func[inst].block == self.header() && needed.insert(inst) {
                pending.extend(func.args(inst));
            }
        }
        body.retain(|inst| needed.contains(inst));
        body
    }

    fn batch(&self, func: &mut Function, foreseeable: &[Value]) {
        let (header, loc, body) = (self.header(), func[self.test].loc, self.body(func));
        let (phis, [guard, batch]) = (func.phis(header).to_vec(), [(); 2].map(|()| func.add_block()));
        let append = |func: &mut Function, block: Block, op: Op, ty: Type, args: &[Value]| {
            let inst = func.create(op, ty, args, Flags::NONE, loc);
            func.append(block, inst);
            inst
        };
        let new_phi = |&phi: &Value| append(func, guard, Op::Phi(Default::default()), func[phi].ty, &[]);
        let starts = Vec::from_iter(phis.iter().map(new_phi));

        let stays_if_true = func.targets(self.test)[0] == header;
        let all = if let Some(Count { counter, ahead, limit }) = self.counts_up_to(func, stays_if_true) {
            // None of the values that are tested is the limit, if that is further off. This holds even where they wrap.
            let (ty, start) = (func[limit].ty, starts[counter]);
            let [ahead, count] = [ahead, ITERATIONS as u64].map(|number| func.constant(ty, number));
            let last = append(func, guard, Op::Binary(BinOp::Sub), ty, &[limit, ahead]);
            let distance = append(func, guard, Op::Binary(BinOp::Sub), ty, &[last, start]);
            let condition = if stays_if_true { IntCond::Uge } else { IntCond::Ult };
            append(func, guard, Op::ICmp(condition), Type::I1, &[distance, count])
        } else {
            let (_, tests) = self.repeat(func, foreseeable, guard, &starts);
            let join = Op::Binary(if stays_if_true { BinOp::And } else { BinOp::Or });
            tests[1..].iter().fold(tests[0], |all, &test| append(func, guard, join, Type::I1, &[all, test]))
        };
        let targets = if stays_if_true { [batch, header] } else { [header, batch] };
        append(func, guard, Op::Branch(targets), Type::VOID, &[all]);

        let (ends, _) = self.repeat(func, &body, batch, &starts);
        append(func, batch, Op::Jump(guard), Type::VOID, &[]);
        for ((&phi, start), end) in phis.iter().zip(starts).zip(ends) {
            let [first, next] = [self.entry, header].map(|from| incoming_from(func, phi, from));
            func.set_incoming(start, &[(self.entry, first), (batch, end)]);
            func.set_incoming(phi, &[(guard, start), (header, next)]);
        }
        retarget(func, self.entry, header, guard);
    }

    fn counts_up_to(&self, func: &Function, stays_if_true: bool) -> Option<Count> {
        let (header, test) = (self.header(), func.args(self.test)[0]);
        let (Op::ICmp(condition), &[tested, limit]) = (func[test].op, func.args(test)) else { return None };
        let next_of = |phi: Value| incoming_from(func, phi, header);
        let counter = func.phis(header).iter().position(|&phi| tested == phi || tested == next_of(phi))?;
        let phi = func.phis(header)[counter];
        let (Op::Binary(BinOp::Add), &[base, step]) = (func[next_of(phi)].op, func.args(next_of(phi))) else {
            return None;
        };
        let counts = condition == if stays_if_true { IntCond::Ne } else { IntCond::Eq }
            && (base, func.as_constant(step)) == (phi, Some(1));
        (counts && func[limit].block != header).then_some(Count { counter, ahead: u64::from(tested != phi), limit })
    }

    /// Appends a copy of `insts` for each iteration. Gives what the phis hold after the last, and each one's test.
    fn repeat(&self, func: &mut Function, insts: &[Value], block: Block, starts: &[Value]) -> (Vec<Value>, Vec<Value>) {
        let (phis, mut values, mut tests) = (func.phis(self.header()).to_vec(), starts.to_vec(), Vec::new());
        let mut copies = Copies::with_capacity_and_hasher(phis.len() + insts.len(), Default::default());
        func.blocks[block].reserve(ITERATIONS * (insts.len() + 2));
        for _ in 0..ITERATIONS {
            copies.extend(phis.iter().copied().zip(values.drain(..)));
            for &inst in insts {
                let copy = func.duplicate(inst);
                use_copies(func, &copies, copy);
                func.append(block, copy);
                copies.insert(inst, copy);
            }
            values.extend(phis.iter().map(|&phi| copy_of(&copies, incoming_from(func, phi, self.latch))));
            tests.push(copy_of(&copies, func.args(self.test)[0]));
        }
        (values, tests)
    }
}
