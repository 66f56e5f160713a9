//! Puts constants, addresses and scalar values into the registers that an instruction needs them in.
//!
//! A copy is shared by its near users, and the first few that a loop needs are made before it. Both limits keep
//! copies from costing registers that other values need more.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use wavejit_ir::{Block, Symbol, Value};
use wavejit_isa::Opcode;
use wavejit_opt::cfg::Layout;

use super::operands::Src;
use super::{Pair, Selector};
use crate::mir::{Bank, Operand, Pseudo, Virt, Word};
use crate::tables::reset;

/// How many instructions a copy waits for its next user.
const PATIENCE: usize = 96;
/// How many copies of each bank a loop may keep in registers.
const HOISTED_PER_LOOP: [u8; 2] = [32, 8];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// Each place in a tuple has its own copy, so that the allocator can leave it there.
    Copy {
        word: Word,
        is_vector: bool,
        part: u8,
    },
    /// The lower or the upper half of a constant, with the other half.
    Constant(Pair, usize),
    /// The lower or the upper half of a buffer resource, with the other half.
    Resource([Pair; 2], usize),
    Symbol(Symbol),
    /// A float that is no signalling NaN.
    Quiet(Value),
    /// An address plus a constant.
    Sum(Pair, i64),
}

#[derive(Clone, Copy)]
struct Entry {
    words: Pair,
    block: Block,
    last_use: usize,
}

#[derive(Default)]
pub(super) struct Copies {
    entries: FxHashMap<Key, Entry>,
    hoisted: Vec<[u8; 2]>,
    /// The vector registers that take scalar values, and masks, out of divergent loops: temporal divergence.
    temporal: FxHashMap<(Word, bool), Word>,
}

impl Copies {
    pub fn reset(&mut self, layout: &Layout) {
        self.entries.clear();
        self.temporal.clear();
        reset(&mut self.hoisted, layout.loops.len(), [0; 2]);
    }
}

impl Selector<'_> {
    pub(super) fn in_vector(&mut self, word: Word) -> Virt {
        self.in_bank(Bank::Vector, word, 0)
    }

    /// `word` must be the same in all lanes if `bank` is the scalar one. `part` is its place in a tuple.
    #[inline(always)]
    pub(super) fn in_bank(&mut self, bank: Bank, word: Word, part: usize) -> Virt {
        match word {
            Word::Virt(virt) if virt.bank() == bank => virt,
            Word::Virt(_) if bank == Bank::Scalar => self.copy(bank, word),
            _ => self.copy_for(Key::Copy { word, is_vector: bank == Bank::Vector, part: part as u8 }, bank, word),
        }
    }

    #[inline(never)]
    fn copy_for(&mut self, key: Key, bank: Bank, word: Word) -> Virt {
        let home = word.virt().map_or(Block::ENTRY, |virt| self.tables.scalar_homes[virt.index()]);
        let [copy, _] = self.shared(key, bank, home, |this| [Word::Virt(this.copy(bank, word)); 2]);
        copy.virt().expect("a copy is a register")
    }

    /// A new register that holds `word`.
    pub(super) fn copy(&mut self, bank: Bank, word: Word) -> Virt {
        let op = match bank {
            Bank::Scalar if word.is_vector() => Opcode::VReadfirstlaneB32,
            Bank::Scalar => Opcode::SMovB32,
            _ => Opcode::VMovB32,
        };
        let copy = self.fresh(bank);
        self.push(op, &[copy.into()], &[word.into()]);
        copy
    }

    /// A word that is the same in all lanes, as the scalar unit can read it.
    pub(super) fn uniform(&mut self, word: Word) -> Word {
        if word.is_vector() { Word::Virt(self.copy(Bank::Scalar, word)) } else { word }
    }

    pub(super) fn pair_in(&mut self, bank: Bank, words @ [low, high]: Pair) -> Operand<'static> {
        // Constants with a half in common would take turns beside it, in every round.
        if bank == Bank::Scalar
            && words.iter().all(|word| word.constant().is_some())
            && self.is_before_loop(Block::ENTRY)
        {
            return Operand::Pair([0, 1].map(|part| self.copy_for(Key::Constant(words, part), bank, words[part])));
        }
        Operand::Pair([self.in_bank(bank, low, 0), self.in_bank(bank, high, 1)])
    }

    pub(super) fn symbol_address(&mut self, symbol: Symbol) -> Pair {
        self.shared(Key::Symbol(symbol), Bank::Scalar, Block::ENTRY, |this| {
            let (def, words) = this.result(Bank::Scalar, 2);
            this.push(Pseudo::Address(symbol), &[def], &[]);
            words
        })
    }

    /// What `make` gives. Its inputs are there from `home` on.
    pub(super) fn shared(&mut self, key: Key, bank: Bank, home: Block, make: impl FnOnce(&mut Self) -> Pair) -> Pair {
        let (layout, here, now) = (self.layout, self.block, self.out.inst_count());
        let loop_of = |block: Block| layout.loop_of[block.index()].map(|index| index as usize);
        if let Some(entry) = self.tables.copies.entries.get_mut(&key)
            && layout.dominates(entry.block, here)
            && loop_of(entry.block).is_none_or(|index| layout.loops[index].contains(here))
            && (now - entry.last_use < PATIENCE || loop_of(entry.block) != loop_of(here))
        {
            entry.last_use = now;
            return entry.words;
        }

        // The copy would hold a VGPR throughout that loop, where most of the time goes.
        let has_inner_loop =
            |index: usize| layout.loops.get(index + 1).is_some_and(|it| it.parent == Some(index as u32));
        let mut block = here;
        while let Some(index) = loop_of(block)
            && !self.divergence.uses_lane_pc()
            && home < layout.loops[index].header
            && !(bank == Bank::Vector && block == here && has_inner_loop(index))
            && let hoisted = &mut self.tables.copies.hoisted[index][bank as usize]
            && *hoisted < HOISTED_PER_LOOP[bank as usize]
        {
            *hoisted += 1;
            block = layout.loops[index].preheader;
        }
        let words = self.at_end_of(block, make);
        self.tables.copies.entries.insert(key, Entry { words, block, last_use: now });
        words
    }

    /// Whether the current block is in a loop that starts after `block`.
    pub(super) fn is_before_loop(&self, block: Block) -> bool {
        self.layout.loop_of[self.block.index()].is_some_and(|index| block < self.layout.loops[index as usize].header)
    }

    pub(super) fn at_end_of<T>(&mut self, block: Block, emit: impl FnOnce(&mut Self) -> T) -> T {
        let here = std::mem::replace(&mut self.block, block);
        let result = emit(self);
        self.block = here;
        result
    }

    pub(super) fn word_after_loop(&mut self, word: Word) -> Word {
        let Some(virt) = word.virt().filter(|virt| virt.bank() == Bank::Scalar) else { return word };
        let home = self.tables.scalar_homes[virt.index()];
        if !self.divergence.lanes_part_between(home, self.block) {
            return word;
        }
        self.temporal_copy((word, false), home, |this| Word::Virt(this.copy(Bank::Vector, word)))
    }

    /// 1 in the lanes of `mask`, and 0 in the others.
    pub(super) fn mask_after_loop(&mut self, mask: Pair) -> Word {
        let Some(virt) = mask[0].virt() else { return mask[0] };
        let home = self.tables.scalar_homes[virt.index()];
        self.temporal_copy((mask[0], true), home, |this| {
            this.vector(Opcode::VCndmaskB32, &[Src::from(0), Src::from(1), mask.into()]).value[0]
        })
    }

    fn temporal_copy(&mut self, key: (Word, bool), home: Block, make: impl FnOnce(&mut Self) -> Word) -> Word {
        if let Some(&copy) = self.tables.copies.temporal.get(&key) {
            return copy;
        }
        let copy = self.at_end_of(home, make);
        self.tables.copies.temporal.insert(key, copy);
        copy
    }
}
