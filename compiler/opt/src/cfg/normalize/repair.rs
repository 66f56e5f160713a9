//! Restores SSA form after edges were led through a dispatching header.
//!
//! The header adds paths that no execution takes, so a definition may no longer dominate its uses. Each such use
//! walks back along the old edges until the definition dominates again, and puts a phi at every join on the way, as
//! in Braun et al. Phis that turn out to merge one value are then dropped.

use rustc_hash::{FxHashMap, FxHashSet};
use wavejit_ir::{Block, CastOp, Flags, Function, Op, Type, Value};

use super::terminators::insert_before_terminator;
use crate::cfg::edit::Incoming;
use crate::cfg::{Dominators, Graph};

struct Repair<'a> {
    func: &'a mut Function,
    old_graph: &'a Graph,
    dominators: &'a Dominators,
    /// What stands for a value in a block that its definition does not dominate.
    known: FxHashMap<(Value, Block), Value>,
    /// Each new phi, and the value that it stands for.
    phis: Vec<(Value, Value)>,
}

/// `dominators` are those of the new graph. Phis, old and new, name the predecessors in `old_graph`; those in `targets`
/// are kept, since these blocks are about to get other predecessors.
pub(super) fn restore_dominance(
    func: &mut Function,
    old_graph: &Graph,
    dominators: &Dominators,
    targets: &FxHashSet<Block>,
) {
    let mut repair = Repair { func, old_graph, dominators, known: FxHashMap::default(), phis: Vec::new() };
    for &block in old_graph.rpo() {
        repair.keep_odd_types_out_of_phis(block);
    }
    repair.func.resolve_aliases();
    for &block in old_graph.rpo() {
        repair.rewrite_uses(block);
    }
    repair.fill_phis();
    repair.place_phis(targets);
}

impl Repair<'_> {
    fn reaches(&self, value: Value, block: Block) -> bool {
        self.dominators.dominates(self.func[value].block, block)
    }

    /// Narrow integers, vectors and structs are not allowed in phis, so they travel as `i32`s or as their elements.
    fn keep_odd_types_out_of_phis(&mut self, block: Block) {
        let mut rewritten = Vec::new();
        for inst in self.func.blocks[block].clone() {
            self.func.resolve_args(inst);
            let user = self.func[inst];
            let operand_count = if matches!(user.op, Op::Phi(_)) { 0 } else { self.func.args(inst).len() };
            for index in 0..operand_count {
                let arg = self.func.args(inst)[index];
                let def = self.func[arg];
                let (op, operands) = match (def.ty, def.op, user.op) {
                    _ if self.reaches(arg, block) => continue,
                    (Type::I8 | Type::I16, ..) => {
                        let wide =
                            insert_before_terminator(self.func, def.block, Op::Cast(CastOp::ZExt), Type::I32, arg);
                        (Op::Cast(CastOp::Trunc), vec![wide])
                    }
                    (ty, ..) if ty == Type::V2F16 || ty.common_bits().is_some() => continue,
                    (_, Op::Build, _) => (Op::Build, self.func.args(arg).to_vec()),
                    (.., Op::Extract(_) | Op::Cast(CastOp::Bitcast)) => {
                        let moved = insert_before_terminator(self.func, def.block, user.op, user.ty, arg);
                        self.func.replace(inst, moved);
                        continue;
                    }
                    _ => continue,
                };
                let copy = self.func.create(op, def.ty, &operands, Flags::NONE, user.loc);
                self.func[copy].block = block;
                self.func.args_mut(inst)[index] = copy;
                rewritten.push(copy);
            }
            rewritten.push(inst);
        }
        self.func.blocks[block] = rewritten;
    }

    fn rewrite_uses(&mut self, block: Block) {
        for position in 0..self.func.blocks[block].len() {
            let inst = self.func.blocks[block][position];
            let is_phi = matches!(self.func[inst].op, Op::Phi(_));
            for index in 0..self.func.args(inst).len() {
                let place = if is_phi { self.func.targets(inst)[index] } else { block };
                self.func.args_mut(inst)[index] = self.read(self.func.args(inst)[index], place);
            }
        }
    }

    /// What holds `value` at the end of `start`.
    fn read(&mut self, value: Value, start: Block) -> Value {
        let (mut block, mut passed) = (start, Vec::new());
        let found = loop {
            if self.reaches(value, block) {
                break value;
            }
            if let Some(&known) = self.known.get(&(value, block)) {
                break known;
            }
            passed.push(block);
            let &[pred] = self.old_graph.preds(block) else {
                let def = self.func[value];
                let phi = self.func.create(Op::Phi(Default::default()), def.ty, &[], Flags::NONE, def.loc);
                self.func[phi].block = block;
                self.phis.push((phi, value));
                break phi;
            };
            block = pred;
        };
        self.known.extend(passed.into_iter().map(|block| ((value, block), found)));
        found
    }

    fn fill_phis(&mut self) {
        let mut next = 0;
        while let Some(&(phi, value)) = self.phis.get(next) {
            next += 1;
            let preds = self.old_graph.preds(self.func[phi].block);
            let incoming: Incoming = preds.iter().map(|&pred| (pred, self.read(value, pred))).collect();
            self.func.set_incoming(phi, &incoming);
        }
    }

    fn place_phis(self, targets: &FxHashSet<Block>) {
        let Self { func, old_graph, mut phis, .. } = self;
        phis.sort_by_key(|&(phi, _)| old_graph.rpo_index(func[phi].block));
        // The first sweep drops the phis inside loops, and so the second can drop those of their headers.
        for _ in 0..2 {
            phis.retain(|&(phi, _)| {
                func.resolve_args(phi);
                let mut others = func.args(phi).iter().copied().filter(|&arg| arg != phi);
                let only = others.next().filter(|&first| others.all(|arg| arg == first));
                let only = only.filter(|_| !targets.contains(&func[phi].block));
                only.inspect(|&only| func.replace(phi, only)).is_none()
            });
        }
        let placed: Vec<(Block, Value)> = phis.iter().map(|&(phi, _)| (func[phi].block, phi)).collect();
        for group in placed.chunk_by(|a, b| a.0 == b.0) {
            func.blocks[group[0].0].splice(0..0, group.iter().map(|&(_, phi)| phi));
        }
        func.resolve_aliases();
    }
}
