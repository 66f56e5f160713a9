//! Finds the values, branches and loops in which the lanes of a wave may differ.
//!
//! A value diverges through its operands, through a phi that lanes reach by different edges at once, or by being used
//! outside a loop that lanes leave in different rounds. The last two follow from how a wave runs: it always takes the
//! first block at which lanes wait. So the analysis walks the blocks in order, carrying the set of those that may have
//! waiting lanes, and a block that is reached while it is in that set is a divergent join.
//!
//! A loop is walked again if its header's phis or its own divergence changed. Both that and the sets cost time in
//! proportion to the depth of nesting, so in a function with [`TooManyMasks`], all control flow is taken to diverge.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;
use wavejit_ir::{self as ir, AddrSpace, BinOp, Block, CastOp, Flags, Function, Inst, Intrinsic, Op, Type, Value};
use wavejit_opt::cfg::{Layout, LoopRange};

use crate::tables::reset;

/// After this many walks of one loop, its phis are taken to diverge. That bounds the time for long chains of them.
const MAX_WALKS: u8 = 6;
/// Of blocks that have waiting lanes at once, and of loops around one block.
pub const MAX_WAITING: usize = 32;

/// A function is past [`MAX_WAITING`].
pub struct TooManyMasks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Uniformity {
    /// The same in all lanes, and best kept in scalar registers.
    Scalar,
    /// The same in all lanes, but made by the vector unit.
    Uniform,
    Divergent,
}

/// Blocks with waiting lanes, last first.
type Waiting = SmallVec<[Block; 6]>;

#[derive(Default)]
pub struct Divergence {
    values: Vec<Uniformity>,
    divergent_loops: Vec<bool>,
    /// For each block, the first and the last block of the innermost divergent loop around it.
    confines: Vec<(Block, Block)>,
    divergent_joins: Vec<bool>,
    waiting: Vec<Waiting>,
    exits: Vec<Waiting>,
    walks: Vec<u8>,
    changed: Vec<bool>,
    uses_lane_pc: bool,
}

impl Divergence {
    pub fn compute(&mut self, func: &Function, layout: &Layout) {
        if self.walk(func, layout).is_err() {
            self.assume_divergent_control(func, layout);
        }
    }

    /// Takes every join and every loop to diverge, which needs just one walk.
    pub fn assume_divergent_control(&mut self, func: &Function, layout: &Layout) {
        self.start(func, layout, true);
        for (block, insts) in &func.blocks {
            if let Some(around) = layout.loop_of[block.index()].map(|index| layout.loops[index as usize]) {
                self.confines[block.index()] = (around.header, around.latch);
            }
            insts.iter().for_each(|&value| self.values[value.index()] = self.evaluate(func, value, block));
        }
    }

    pub fn uses_lane_pc(&self) -> bool {
        self.uses_lane_pc
    }

    fn start(&mut self, func: &Function, layout: &Layout, uses_lane_pc: bool) {
        self.uses_lane_pc = uses_lane_pc;
        reset(&mut self.values, func.value_count(), Uniformity::Scalar);
        reset(&mut self.confines, func.blocks.len(), (Block::ENTRY, Block::new(func.blocks.len())));
        reset(&mut self.divergent_joins, func.blocks.len(), uses_lane_pc);
        reset(&mut self.divergent_loops, layout.loops.len(), uses_lane_pc);
        if !func.is_kernel {
            func.params.iter().for_each(|param| self.values[param.value.index()] = Uniformity::Divergent);
        }
    }

    fn walk(&mut self, func: &Function, layout: &Layout) -> Result<(), TooManyMasks> {
        if layout.loops.iter().any(|range| range.depth as usize > MAX_WAITING) {
            return Err(TooManyMasks);
        }
        self.start(func, layout, false);
        reset(&mut self.waiting, func.blocks.len(), Waiting::new());
        reset(&mut self.changed, layout.loops.len(), false);
        reset(&mut self.walks, layout.loops.len(), 0);
        self.find_exits(func, layout);

        let mut next = 0;
        while next < func.blocks.len() {
            let block = Block::new(next);
            next += 1;
            for &value in &func.blocks[block] {
                if self.of(value) != Uniformity::Divergent {
                    self.values[value.index()] = self.evaluate(func, value, block).max(self.of(value));
                }
            }
            if !is_edge_block(func, layout, block) {
                self.follow_lanes(func, layout, block)?;
            }
            if let Some(index) = layout.loop_of[block.index()].map(|index| index as usize)
                && layout.loops[index].latch == block
                && self.needs_another_walk(func, layout, index)
            {
                next = layout.loops[index].header.index();
            }
        }
        Ok(())
    }

    /// The uniformity of `value` as `block` sees it.
    #[inline]
    pub fn at(&self, func: &Function, value: Value, block: Block) -> Uniformity {
        match self.of(value) {
            Uniformity::Divergent => Uniformity::Divergent,
            _ if self.lanes_part_between(func[value].block, block) => Uniformity::Divergent,
            own => own,
        }
    }

    /// The uniformity of `value` where it is defined.
    pub fn of(&self, value: Value) -> Uniformity {
        self.values[value.index()]
    }

    /// Whether the way from `def` to `user` leaves a divergent loop.
    #[inline]
    pub fn lanes_part_between(&self, def: Block, user: Block) -> bool {
        let (first, last) = self.confines[def.index()];
        user < first || user > last
    }

    /// Whether lanes may come to `block` by different edges, and go on together.
    pub fn is_divergent_join(&self, block: Block) -> bool {
        self.divergent_joins[block.index()]
    }

    pub fn is_divergent_loop(&self, index: usize) -> bool {
        self.divergent_loops[index]
    }

    fn find_exits(&mut self, func: &Function, layout: &Layout) {
        reset(&mut self.exits, layout.loops.len(), Waiting::new());
        for block in func.blocks.keys().filter(|block| layout.loop_of[block.index()].is_some()) {
            for &successor in func.successors(block) {
                for index in loops_left(layout, block, successor) {
                    if self.exits[index].len() <= MAX_WAITING {
                        insert(&mut self.exits[index], past_edge_block(func, layout, successor));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn evaluate(&self, func: &Function, value: Value, block: Block) -> Uniformity {
        let inst = &func[value];
        let mut of_args = Uniformity::Scalar;
        for &arg in func.args(value) {
            of_args = of_args.max(self.at(func, arg, block));
            if of_args == Uniformity::Divergent && !matches!(inst.op, Op::Intrinsic(_)) {
                return of_args;
            }
        }
        match inst.op {
            Op::Phi(_) if self.divergent_joins[block.index()] => Uniformity::Divergent,
            Op::Rmw(..) | Op::CmpXchg(_) | Op::Call(_) | Op::CallIndirect => Uniformity::Divergent,
            Op::Load(access) => match func[func.args(value)[0]].ty.addr_space() {
                Some(AddrSpace::Private | AddrSpace::Flat) => Uniformity::Divergent,
                Some(space) if access.is_plain() && is_read_only(inst, space) => of_args,
                _ => of_args.max(Uniformity::Uniform),
            },
            Op::Intrinsic(intrinsic) => self.evaluate_intrinsic(func, value, block, intrinsic, of_args),
            Op::Binary(BinOp::FAdd | BinOp::FSub | BinOp::FMul) => of_args.max(Uniformity::Uniform),
            Op::Cast(CastOp::FpExt | CastOp::FpTrunc | CastOp::SiToFp | CastOp::UiToFp) => {
                of_args.max(Uniformity::Uniform)
            }
            // Masks are scalar anyway, and an integer made from a float is most often on its way to scalar work.
            Op::ICmp(_) | Op::FCmp(_) | Op::Cast(CastOp::FpToSi | CastOp::FpToUi) if of_args == Uniformity::Uniform => {
                Uniformity::Scalar
            }
            _ => of_args,
        }
    }

    fn evaluate_intrinsic(
        &self,
        func: &Function,
        call: Value,
        block: Block,
        intrinsic: Intrinsic,
        of_args: Uniformity,
    ) -> Uniformity {
        let diverges = |operand: usize| self.at(func, func.args(call)[operand], block) == Uniformity::Divergent;
        let (info, ty) = (intrinsic.info(), func[call].ty);
        match info.divergence {
            ir::Divergence::Divergent => Uniformity::Divergent,
            // Its waterfall loop is yet to be made.
            ir::Divergence::Uniform if info.signature.uniform_operands().any(diverges) => Uniformity::Divergent,
            ir::Divergence::Uniform => Uniformity::Scalar,
            ir::Divergence::AsOperands => {
                let changes_sign = matches!(intrinsic, Intrinsic::FAbs | Intrinsic::CopySign);
                let needs_vector_unit = (ty.is_float() || ty == Type::V2F16) && !changes_sign;
                of_args.max(if needs_vector_unit { Uniformity::Uniform } else { Uniformity::Scalar })
            }
        }
    }

    /// Sends the lanes of `block` on, and the wave to the first block where any wait.
    fn follow_lanes(&mut self, func: &Function, layout: &Layout, block: Block) -> Result<(), TooManyMasks> {
        let own_loop = layout.loop_of[block.index()].map(|index| index as usize);
        let mut waiting = match own_loop {
            Some(index) if layout.loops[index].header == block => {
                let mut waiting = self.waiting[block.index()].clone();
                if self.divergent_loops[index] {
                    self.exits[index].iter().for_each(|&exit| _ = insert(&mut waiting, exit));
                }
                waiting
            }
            _ => std::mem::take(&mut self.waiting[block.index()]),
        };

        if waiting.len() > MAX_WAITING {
            return Err(TooManyMasks);
        }

        let splits = func.successors(block).len() > 1 && self.of(func.terminator(block)) == Uniformity::Divergent;
        let mut targets = SmallVec::<[Block; 2]>::new();
        for &successor in func.successors(block).iter().filter(|&&successor| successor > block) {
            for index in loops_left(layout, block, successor) {
                let others_stay = splits || waiting.last().is_some_and(|&first| layout.loops[index].contains(first));
                if others_stay && !self.divergent_loops[index] {
                    self.make_divergent(layout, index);
                }
            }
            targets.push(past_edge_block(func, layout, successor));
        }

        if !splits && targets.len() == 2 {
            let mut other_way = waiting.clone();
            self.arrive(&mut other_way, targets.remove(0));
            self.hand_on(other_way);
        }
        targets.into_iter().for_each(|target| self.arrive(&mut waiting, target));
        self.hand_on(waiting);
        Ok(())
    }

    fn make_divergent(&mut self, layout: &Layout, index: usize) {
        (self.changed[index], self.divergent_loops[index]) = (true, true);
        let LoopRange { header, latch, .. } = layout.loops[index];
        for (first, last) in &mut self.confines[header.index()..=latch.index()] {
            (*first, *last) = (header.max(*first), latch.min(*last));
        }
    }

    fn arrive(&mut self, waiting: &mut Waiting, target: Block) {
        self.divergent_joins[target.index()] |= !insert(waiting, target);
    }

    fn hand_on(&mut self, mut waiting: Waiting) {
        let Some(next) = waiting.pop() else { return };
        let known = &mut self.waiting[next.index()];
        if known.is_empty() {
            *known = waiting;
        } else if *known != waiting {
            waiting.into_iter().for_each(|block| _ = insert(known, block));
        }
    }

    fn needs_another_walk(&mut self, func: &Function, layout: &Layout, index: usize) -> bool {
        let header = layout.loops[index].header;
        let mut changed = std::mem::take(&mut self.changed[index]);
        for &phi in func.phis(header) {
            changed |= self.evaluate(func, phi, header) > self.of(phi);
        }
        self.walks[index] = self.walks[index].saturating_add(changed.into());
        if changed && self.walks[index] >= MAX_WALKS {
            func.phis(header).iter().for_each(|phi| self.values[phi.index()] = Uniformity::Divergent);
        }
        changed
    }
}

/// Whether the scalar cache, which sees no vector store, may serve this load.
pub fn is_read_only(load: &Inst, space: AddrSpace) -> bool {
    let unwritten = load.flags.contains(Flags::INVARIANT) || load.flags.contains(Flags::NO_CLOBBER);
    space == AddrSpace::Constant || space == AddrSpace::Global && unwritten
}

/// The loops around `from` that do not hold `to`, innermost first.
fn loops_left(layout: &Layout, from: Block, to: Block) -> impl Iterator<Item = usize> {
    std::iter::successors(layout.loop_of[from.index()], |&index| layout.loops[index as usize].parent)
        .map(|index| index as usize)
        .take_while(move |&index| !layout.loops[index].contains(to))
}

/// Whether `block` only splits an edge. Lanes are counted as waiting behind such blocks, which keeps the sets small.
fn is_edge_block(func: &Function, layout: &Layout, block: Block) -> bool {
    let &[only] = func.blocks[block].as_slice() else { return false };
    let Op::Jump(target) = func[only].op else { return false };
    let branch = func.successors(layout.idom[block.index()]);
    let follows_a_branch = branch.len() == 2 && branch.contains(&block);
    follows_a_branch && target > block && layout.idom[target.index()] != block
}

fn past_edge_block(func: &Function, layout: &Layout, block: Block) -> Block {
    if is_edge_block(func, layout, block) { func.successors(block)[0] } else { block }
}

/// Whether `block` is new to the set.
fn insert(waiting: &mut Waiting, block: Block) -> bool {
    let place = waiting.binary_search_by(|other| block.cmp(other));
    place.map_err(|place| waiting.insert(place, block)).is_err()
}
