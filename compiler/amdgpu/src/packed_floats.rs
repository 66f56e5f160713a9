//! Joins two lanes of an operation on a vector of floats into one packed instruction, which CDNA runs at the same rate.
//!
//! Type lowering has left such lanes side by side, with one place in the source. Their operands must be aligned pairs
//! of registers, so a value has at most one mate, and lanes stay apart where joining them would take a copy.

use smallvec::SmallVec;
use wavejit_ir::Loc;
use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{self as isa, Modifiers, OperandType, Target};

use crate::mir::{Bank, Function, InstId, Operand, Pseudo, RegOperand, Virt, VirtMap, Word};

/// How many instructions a filler for a pair waits for its next user.
const PATIENCE: usize = 64;

#[derive(Clone, Copy)]
struct Lane {
    op: Opcode,
    result: Virt,
    srcs: [Word; 3],
    neg: u8,
    loc: Loc,
}

struct Packer<'a> {
    func: &'a mut Function,
    target: Target,
    /// The pair that each value belongs to.
    pairs: VirtMap<Option<[Virt; 2]>>,
    /// The block's pairs of a word and a filler, each with the place of its latest use.
    filled: Vec<(Word, [Virt; 2], usize)>,
    code: Vec<InstId>,
}

pub fn pack_floats(func: &mut Function, target: Target) {
    let are_lanes =
        |pair: &[InstId]| func[pair[0]].loc == func[pair[1]].loc && pair.iter().all(|&it| lane(func, it).is_some());
    if !func.blocks.iter().any(|block| block.insts.windows(2).any(are_lanes)) {
        return;
    }
    let mut pairs = VirtMap::default();
    pairs.reset(func, None);
    for &inst in func.blocks.iter().flat_map(|block| &block.insts) {
        for both in func.operands[func[inst].operands()].windows(2).filter(|both| both[1].part % 2 == 1) {
            let pair = [both[0].virt, both[1].virt];
            pair.into_iter().for_each(|member| _ = pairs[member].get_or_insert(pair));
        }
    }
    let mut pass = Packer { func, target, pairs, filled: Vec::new(), code: Vec::new() };
    (0..pass.func.blocks.len()).for_each(|block| pass.pack_block(block));
}

fn lane(func: &Function, id: InstId) -> Option<Lane> {
    let inst = &func[id];
    let (op, negated) = match inst.opcode()? {
        VAddF32 => (VPkAddF32, 0),
        VSubF32 => (VPkAddF32, 2),
        VSubrevF32 => (VPkAddF32, 1),
        VMulF32 => (VPkMulF32, 0),
        VFmaF32 => (VPkFmaF32, 0),
        _ => return None,
    };
    (inst.mods == Modifiers { neg: inst.mods.neg, ..Modifiers::default() }).then_some(())?;
    let srcs = [0, 1, 2].map(|index| match func.physical(inst)[usize::from(RegOperand::FIRST_SOURCE + index)] {
        isa::Operand::Const(bits) => Word::Const(bits as u32),
        _ => func.uses(id).iter().find(|used| used.is_source(index)).map_or(Word::ZERO, |used| Word::Virt(used.virt)),
    });
    Some(Lane { op, result: func.defs(id)[0].virt, srcs, neg: inst.mods.neg ^ negated, loc: inst.loc })
}

impl Packer<'_> {
    fn pack_block(&mut self, block: usize) {
        let (insts, mut last) = (std::mem::take(&mut self.func.blocks[block].insts), None);
        self.filled.clear();
        for inst in insts {
            let next = lane(self.func, inst);
            match last.zip(next).filter(|&(low, high)| self.can_join([low, high])) {
                Some((low, high)) => {
                    self.code.pop();
                    self.join([low, high]);
                    last = None;
                }
                None => {
                    self.code.push(inst);
                    last = next;
                }
            }
        }
        self.func.blocks[block].insts = std::mem::take(&mut self.code);
    }

    fn can_join(&self, [low, high]: [Lane; 2]) -> bool {
        let mut claimed = SmallVec::<[[Virt; 2]; 4]>::new();
        let mut can_pair = |pair: [Virt; 2], may_swap: bool| {
            let pair_of = |virt: Virt| self.pairs[virt].or(claimed.iter().copied().find(|it| it.contains(&virt)));
            let found = pair.map(pair_of);
            claimed.push(pair);
            found == [None; 2] || found == [Some(pair); 2] || may_swap && found == [Some([pair[1], pair[0]]); 2]
        };
        let mut fits = |sources: (Word, Word)| match sources {
            (a, b) if a == b => true,
            (Word::Virt(a), Word::Virt(b)) if a.bank() == Bank::Vector && b.bank() == Bank::Vector => {
                can_pair([a, b], true)
            }
            _ => false,
        };
        (low.op, low.loc) == (high.op, high.loc)
            && !high.srcs.contains(&Word::Virt(low.result))
            && low.srcs.into_iter().zip(high.srcs).all(&mut fits)
            && can_pair([low.result, high.result], false)
    }

    fn join(&mut self, [low, high]: [Lane; 2]) {
        let (mut srcs, mut mods) =
            ([Operand::NONE; 3], Modifiers { neg: low.neg, neg_hi: high.neg, ..Default::default() });
        for (slot, operand) in srcs.iter_mut().enumerate().take(low.op.info().source_count()) {
            let (source, [low_reads_high, high_reads_high]) = self.source([low.srcs[slot], high.srcs[slot]], low.loc);
            *operand = source;
            mods.op_sel |= u8::from(low_reads_high) << slot;
            mods.hi_from_lo |= u8::from(!high_reads_high) << slot;
        }
        let results = self.mate([low.result, high.result]);
        let inst = self.func.create(low.op, &[Operand::Pair(results)], &srcs, low.loc);
        self.func[inst].mods = mods;
        self.code.push(inst);
    }

    fn mate(&mut self, pair: [Virt; 2]) -> [Virt; 2] {
        self.pairs[pair[1]].get_or_insert(pair);
        *self.pairs[pair[0]].get_or_insert(pair)
    }

    /// Also tells for each lane whether it reads the upper register.
    fn source(&mut self, words: [Word; 2], loc: Loc) -> (Operand<'static>, [bool; 2]) {
        let pair = match words {
            [Word::Const(bits), _] if self.target.is_inline(bits.into(), OperandType::F32) => {
                return (Operand::constant(bits.into()), [false; 2]);
            }
            [Word::Virt(a), Word::Virt(b)] if a != b => self.mate([a, b]),
            [word, _] => word.virt().and_then(|virt| self.defined_pair(virt)).unwrap_or_else(|| self.fill(word, loc)),
        };
        (Operand::Pair(pair), words.map(|word| word == Word::Virt(pair[1])))
    }

    /// The pair of `virt`, if a recent instruction has defined both, so that its mate is sure to exist.
    fn defined_pair(&self, virt: Virt) -> Option<[Virt; 2]> {
        let pair = self.pairs[virt]?;
        let defines = |&inst: &InstId| self.func.defs(inst).windows(2).any(|both| [both[0].virt, both[1].virt] == pair);
        self.code.iter().rev().take(4 * PATIENCE).any(defines).then_some(pair)
    }

    /// `word`, and a register beside it that no lane reads.
    fn fill(&mut self, word: Word, loc: Loc) -> [Virt; 2] {
        let now = self.code.len();
        self.filled.retain(|&(_, _, last_use)| now < last_use + PATIENCE);
        if let Some((_, pair, last_use)) = self.filled.iter_mut().find(|(known, ..)| *known == word) {
            *last_use = now;
            return *pair;
        }
        // A scalar is seldom where a pair can start, and a loop would copy it there for each use.
        let vector = word.virt().filter(|_| word.is_vector());
        let bank = if vector.is_some() { Bank::Vector } else { Bank::Scalar };
        let pair = [vector.unwrap_or_else(|| self.func.virt(bank)), self.func.virt(bank)];
        if vector.is_none() {
            self.code.push(self.func.create(SMovB32, &[pair[0].into()], &[word.into()], loc));
        }
        self.code.push(self.func.create(Pseudo::Undefined, &[pair[1].into()], &[], loc));
        self.filled.push((word, pair, now));
        pair
    }
}
