//! Whole-wave mode: `strict.wwm` gives what its operand would be if all lanes had computed it, and `set.inactive` says
//! what the inactive ones start from (LLVM's `IntrinsicsAMDGPU.td`).
//!
//! Both are first selected as if no lane were inactive. Then the backward slice of each `strict.wwm` is made again in
//! front of it, with all lanes on. Any VGPR may hold another branch's value in an inactive lane, so the slice keeps its
//! values in pairs of VGPRs that are set aside.

use std::collections::BTreeSet;

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};
use wavejit_ir::{Block, Error, Intrinsic, Type, Value};
use wavejit_isa::{self as isa, Opcode, OperandType, Reg};

use super::Selector;
use crate::mir::{Bank, Constraint, Effects, InstId, Memories, Op, Operand, Pseudo, RegOperand, Virt, Word};

const MAX_SLICE: usize = 1024;
const MAX_PAIRS: u16 = 12;

#[derive(Default)]
pub(super) struct Marks {
    /// The instructions that stand for the two intrinsics.
    starts: FxHashSet<InstId>,
    ends: FxHashSet<InstId>,
    /// The VGPRs that hold one value in all active lanes.
    uniform: FxHashSet<Virt>,
}

#[derive(Clone, Copy)]
struct Definition {
    inst: InstId,
    block: Block,
    follows_a_start: bool,
}

type Definitions = FxHashMap<Virt, Definition>;

/// Where the values of a slice are.
#[derive(Default)]
struct Places {
    scalars: FxHashMap<Virt, Virt>,
    /// Counted from the first of the pairs.
    vectors: FxHashMap<Virt, u16>,
    /// For each pair, the last instruction that needs it.
    pairs: Vec<InstId>,
}

impl Selector<'_> {
    pub(super) fn whole_wave_intrinsic(&mut self, inst: Value, intrinsic: Intrinsic) -> Word {
        let word = self.word(self.arg(inst, 0));
        if intrinsic == Intrinsic::WholeWave {
            let Word::Virt(virt) = word else { return word };
            let result = self.copy(virt.bank(), word);
            let copy = self.out.blocks[self.block.index()].insts.last().expect("it has just been made");
            self.tables.whole_wave.ends.insert(*copy);
            return Word::Virt(result);
        }
        let fill = self.arg(inst, 1);
        let fill = if self.is_divergent(fill) { self.word(fill) } else { self.uniform_word(fill) };
        let active = self.scalar_with(self.masks.mov, &[self.exec()]);
        let blend = self.vector(Opcode::VCndmaskB32, &[fill.into(), word.into(), active.into()]);
        self.tables.whole_wave.starts.insert(blend.inst);
        blend.value[0]
    }

    pub(super) fn repeat_in_whole_wave(&mut self) -> Result<(), Error> {
        let mut marks = std::mem::take(&mut self.tables.whole_wave);
        if marks.ends.is_empty() {
            return Ok(());
        }
        for (block, insts) in &self.ir.blocks {
            self.block = block;
            for &value in insts {
                if !self.is_divergent(value) && !matches!(self.ty(value), Type::VOID | Type::I1) {
                    marks
                        .uniform
                        .extend(self.words(value).into_iter().filter(|word| word.is_vector()).filter_map(Word::virt));
                }
            }
        }
        let mut definitions = Definitions::default();
        for block in self.ir.blocks.keys() {
            self.block = block;
            for inst in std::mem::take(&mut self.out.blocks[block.index()].insts) {
                if marks.ends.contains(&inst) {
                    self.loc = self.out[inst].loc;
                    let slice = self.slice(inst, &marks, &definitions)?;
                    self.repeat(slice, inst, &marks)?;
                    continue;
                }
                self.out.blocks[block.index()].insts.push(inst);
                let follows = |used: &RegOperand| definitions.get(&used.virt).is_some_and(|def| def.follows_a_start);
                let follows_a_start = marks.starts.contains(&inst) || self.out.uses(inst).iter().any(follows);
                let definition = Definition { inst, block, follows_a_start };
                definitions.extend(self.out.defs(inst).iter().map(|def| (def.virt, definition)));
            }
        }
        Ok(())
    }

    /// In the order of their making. What has effects is not repeated, nor a scalar that cannot come out differently.
    fn slice(&self, end: InstId, marks: &Marks, definitions: &Definitions) -> Result<BTreeSet<InstId>, Error> {
        let (mut slice, mut pending) = (BTreeSet::new(), vec![(self.out.uses(end)[0].virt, false)]);
        while let Some((virt, is_mask)) = pending.pop() {
            let Some(&Definition { inst, block, follows_a_start }) = definitions.get(&virt) else { continue };
            let (made, is_start) = (&self.out[inst], marks.starts.contains(&inst));
            if is_start && block != self.block {
                return Err(
                    self.error("`strict.wwm` must be in the block of the `set.inactive` that it follows".into())
                );
            }
            let is_pure = made.effects == Effects::None
                || made.effects == Effects::Load(Memories::empty()) && made.opcode().is_some_and(is_lane_move);
            let Some(info) = made.opcode().map(Opcode::info).filter(|_| is_pure) else { continue };
            let may_differ = virt.bank() != Bank::Scalar || is_mask || follows_a_start;
            if !may_differ || self.divergence.lanes_part_between(block, self.block) || !slice.insert(inst) {
                continue;
            } else if slice.len() > MAX_SLICE {
                return Err(self.error(format!("whole-wave mode takes at most {MAX_SLICE} instructions at a time")));
            }
            for used in self.out.uses(inst).iter().filter(|used| !is_start || used.is_source(0)) {
                let ty = info.srcs.get(usize::from(used.slot - RegOperand::FIRST_SOURCE));
                pending.push((used.virt, ty == Some(&OperandType::Mask) || is_mask && info.format.is_salu()));
            }
        }
        Ok(slice)
    }

    fn repeat(&mut self, slice: BTreeSet<InstId>, end: InstId, marks: &Marks) -> Result<(), Error> {
        let readers = slice.iter().chain([&end]);
        let last_uses: FxHashMap<Virt, InstId> =
            readers.flat_map(|&inst| self.out.uses(inst).iter().map(move |used| (used.virt, inst))).collect();
        let mut places = Places::default();
        // A uniform value that comes from outside the slice has that value in the inactive lanes too.
        let made = FxHashSet::from_iter(slice.iter().flat_map(|&inst| self.out.defs(inst)).map(|def| def.virt));
        let used = Vec::from_iter(slice.iter().flat_map(|&inst| self.out.uses(inst)).map(|used| used.virt));
        for virt in used.into_iter().filter(|virt| marks.uniform.contains(virt) && !made.contains(virt)) {
            if let Some(&first) = slice.first().filter(|_| !places.vectors.contains_key(&virt)) {
                let scalar = self.copy(Bank::Scalar, Word::Virt(virt));
                let reg = self.take_pair(&mut places, first, last_uses[&virt])?;
                self.effect(Pseudo::WholeWave(Opcode::VMovB32), &[Reg::vgpr(reg).into()], &[scalar.into()]);
                places.vectors.insert(virt, reg);
            }
        }
        for inst in slice {
            self.repeat_one(inst, marks.starts.contains(&inst), &last_uses, &mut places)?;
        }
        let (result, virt) = (self.out.defs(end)[0].virt, self.out.uses(end)[0].virt);
        match places.vectors.get(&virt) {
            Some(&reg) => self.effect(Pseudo::FromWholeWave(reg), &[result.into()], &[]),
            None => self.push(self.out[end].op, &[result.into()], &[places.scalar(virt).into()]),
        };
        Ok(())
    }

    fn repeat_one(
        &mut self,
        inst: InstId,
        is_start: bool,
        last_uses: &FxHashMap<Virt, InstId>,
        places: &mut Places,
    ) -> Result<(), Error> {
        let (mut made, mut physical, mut operands) = (self.out[inst], *self.out.physical(&self.out[inst]), Vec::new());
        let opcode = made.opcode().expect("a slice has no pseudo-instruction");
        let [defs, uses] = [self.out.defs(inst), self.out.uses(inst)].map(<[_]>::to_vec);
        if defs.iter().chain(&uses).any(|operand| operand.width > 2) {
            return Err(self.error(format!("whole-wave mode does not take `{}`", opcode.info().name)));
        }
        let (vectors, scalars): (Vec<_>, Vec<_>) = defs.into_iter().partition(|def| def.virt.bank() == Bank::Vector);
        let last_use =
            vectors.iter().filter_map(|def| last_uses.get(&def.virt)).fold(inst, |last, &other| last.max(other));
        let result = if vectors.is_empty() { 0 } else { self.take_pair(places, inst, last_use)? };
        for def in &scalars {
            let virt = self.fresh(def.virt.bank());
            places.scalars.insert(def.virt, virt);
            operands.push(RegOperand { virt, ..*def });
        }

        for tuple in uses.chunk_by(|_, next| next.part > 0) {
            let (slot, width) = (tuple[0].slot, tuple[0].width);
            let is_tied = matches!(made.constraint, Constraint::Tied(source) if tuple[0].is_source(source));
            let stays = is_start && !tuple[0].is_source(0);
            let regs =
                Vec::from_iter(tuple.iter().map(|used| places.vectors.get(&used.virt).copied().filter(|_| !stays)));
            let first = match regs[..] {
                _ if is_tied => self.gather_pair(tuple, &regs, result),
                [None] | [None, None] => {
                    let rename = |used: &RegOperand| if stays { used.virt } else { places.scalar(used.virt) };
                    operands.extend(tuple.iter().map(|used| RegOperand { virt: rename(used), ..*used }));
                    continue;
                }
                [Some(only)] => only,
                [Some(low), Some(high)] if low % 2 == 0 && high == low + 1 => low,
                _ => {
                    let pair = self.take_pair(places, inst, inst)?;
                    self.gather_pair(tuple, &regs, pair)
                }
            };
            // What a move keeps of its destination has no field of its own.
            if opcode.info().srcs[usize::from(slot - RegOperand::FIRST_SOURCE)] != OperandType::None {
                physical[usize::from(slot)] = Reg::vgprs(first, width).into();
            }
        }

        for def in &vectors {
            places.vectors.insert(def.virt, result + u16::from(def.part));
            physical[0] = Reg::vgprs(result, def.width).into();
        }
        if opcode.info().format.is_salu() {
            let is_exec = |source: &&mut isa::Operand| source.reg().is_some_and(|reg| reg.overlaps(Reg::EXEC));
            physical.iter_mut().filter(is_exec).for_each(|source| *source = isa::Operand::Const(u64::MAX));
        } else {
            (made.op, made.effects) = (Op::Pseudo(Pseudo::WholeWave(opcode)), Effects::Other);
            made.constraint =
                if made.constraint == Constraint::EarlyClobber { made.constraint } else { Constraint::None };
        }
        let copy = self.out.create_like(made, physical, scalars.len(), &operands);
        self.out.blocks[self.block.index()].insts.push(copy);
        Ok(())
    }

    /// The first register of a pair that is free from before `now`, and is then taken up to `until`.
    fn take_pair(&mut self, places: &mut Places, now: InstId, until: InstId) -> Result<u16, Error> {
        let pair = places.pairs.iter().position(|&last| last < now).unwrap_or(places.pairs.len());
        if pair == MAX_PAIRS.into() {
            return Err(self.error(format!("whole-wave mode has room for {MAX_PAIRS} values at a time")));
        }
        places.pairs.resize(places.pairs.len().max(pair + 1), until);
        places.pairs[pair] = until;
        self.out.whole_wave_pairs = self.out.whole_wave_pairs.max(pair as u32 + 1);
        Ok(2 * pair as u16)
    }

    fn gather_pair(&mut self, tuple: &[RegOperand], regs: &[Option<u16>], first: u16) -> u16 {
        for ((to, used), reg) in (first..).zip(tuple).zip(regs) {
            let from = reg.map_or(Operand::One(used.virt), |reg| Reg::vgpr(reg).into());
            self.effect(Pseudo::WholeWave(Opcode::VMovB32), &[Reg::vgpr(to).into()], &[from]);
        }
        first
    }
}

impl Places {
    fn scalar(&self, virt: Virt) -> Virt {
        self.scalars.get(&virt).copied().unwrap_or(virt)
    }
}

fn is_lane_move(op: Opcode) -> bool {
    op.info().format == isa::Format::Ds && op.info().access.is_none()
}
