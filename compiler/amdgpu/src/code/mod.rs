//! Physical code: one function as a flat list of real instructions, in their final order.
//!
//! Barriers, fences, atomics and addresses take their [`sequences`] as they are appended. The code has no waits or wait
//! states yet: [`finish`](crate::finish) works those out.

mod memory_model;
mod sequences;
mod slot;

pub use sequences::{all_results, name_first_elements};
pub use slot::{Anchor, EXEC, Note, Pairing, Prelude, RegFilter, Slot, VCC, scalar_bits};
use wavejit_ir::{Access, Loc};
use wavejit_isa::{Flag, Inst, Opcode, Reg, Target};

use crate::options::Passes;

/// A place to branch to. Labels are numbered from 1, in the order in which they stand. Zero is the function's entry.
pub type Label = u32;

/// What a function's code depends on, besides its instructions.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub target: Target,
    pub passes: Passes,
    pub is_kernel: bool,
    /// No workgroup that runs this code is larger.
    pub max_workgroup_size: u32,
    /// An SGPR pair that the function leaves alone, for long branches and the GWS retry loop.
    pub spare: Reg,
}

/// Control falls from each instruction to the next, so a branch may stand anywhere.
#[derive(Clone, Debug)]
pub struct Code {
    pub setting: Setting,
    /// If there is any, it stands first, and `s_nop` fills up its 256 bytes.
    pub preamble: Vec<Inst>,
    pub slots: Vec<Slot>,
    /// One more than the last label.
    pub labels: Label,
    /// In the order in which anchors count them.
    pub fences: Vec<Access>,
    /// Once it is encoded, the slots that have `s_nop` before their labels, and how many.
    pub paddings: Vec<(usize, usize)>,
    pub uses_spare: bool,
    /// A kernel that runs this code must declare at least this many VGPRs.
    pub min_vgprs: u32,
    /// Whether any operand is a whole array of VGPRs.
    pub has_arrays: bool,
    /// That of the next instruction.
    anchor: Anchor,
    /// The label of each block that has one, and the slots whose branches still name a block.
    block_labels: Vec<Label>,
    open_branches: Vec<usize>,
}

impl Code {
    /// `slots` is memory to reuse.
    pub fn new(setting: Setting, mut slots: Vec<Slot>, loc: Loc) -> Self {
        slots.clear();
        let mut code = Self {
            setting,
            preamble: Vec::new(),
            slots,
            labels: 1,
            fences: Vec::new(),
            paddings: Vec::new(),
            uses_spare: false,
            min_vgprs: 0,
            has_arrays: false,
            anchor: Anchor::NONE,
            block_labels: Vec::with_capacity(64),
            open_branches: Vec::with_capacity(32),
        };
        if !setting.is_kernel {
            code.wait_for_results(loc);
        }
        code
    }

    #[inline]
    pub fn target(&self) -> Target {
        self.setting.target
    }

    /// A GWS instruction must come with `m0` set, and SCC dead.
    #[inline]
    pub fn push(&mut self, inst: Inst, loc: Loc) {
        if inst.op.is(Flag::Gws) { self.gws(inst, loc) } else { self.push_noted(inst, loc, Note::None) }
    }

    /// Appends an instruction that needs no sequence, to be filled in where it stands. It is too large to move cheaply.
    #[inline(always)]
    pub fn push_blank(&mut self, op: Opcode, loc: Loc, note: Note) -> &mut Inst {
        let slot = self.slots.push_mut(Slot::new(Inst::new(op, [], []), loc, note));
        slot.anchor = std::mem::replace(&mut self.anchor, Anchor::NONE);
        &mut slot.inst
    }

    #[inline(always)]
    fn push_noted(&mut self, inst: Inst, loc: Loc, note: Note) {
        *self.push_blank(inst.op, loc, note) = inst;
    }

    /// Two operations that are one instruction.
    pub fn pair(&mut self, first: Inst, second: Inst, loc: Loc) {
        for (inst, pairing) in [(first, Pairing::X), (second, Pairing::Y)] {
            self.push_noted(inst, loc, Note::None);
            self.slots.last_mut().expect("it has just been pushed").pairing = pairing;
        }
    }

    /// Keeps what follows apart from what came before.
    pub fn pin(&mut self) {
        self.anchor.is_pinned = true;
    }

    /// The last instruction, unless something is anchored after it.
    pub fn last_mut(&mut self) -> Option<&mut Inst> {
        self.slots.last_mut().filter(|_| self.anchor == Anchor::NONE).map(|slot| &mut slot.inst)
    }

    /// Starts a block that a branch goes to. Blocks are numbered densely, in any order.
    pub fn start_block(&mut self, block: usize) {
        let label = self.label();
        self.block_labels.resize(self.block_labels.len().max(block + 1), 0);
        self.block_labels[block] = label;
    }

    pub fn branch(&mut self, op: Opcode, block: usize, loc: Loc) {
        if op.is(Flag::ReadsVcc) {
            self.refresh_vccz(loc);
        }
        self.open_branches.push(self.slots.len());
        self.push_blank(op, loc, Note::Branch(block as Label));
    }

    /// Gives the branches their labels, once all blocks have been started.
    pub fn resolve_branches(&mut self) {
        for index in self.open_branches.drain(..) {
            if let Note::Branch(label) = &mut self.slots[index].note {
                *label = self.block_labels[*label as usize];
            }
        }
    }

    /// A label for the next instruction.
    fn label(&mut self) -> Label {
        // A fence or a wait belongs to this path alone.
        if (Anchor { label: None, is_pinned: false, ..self.anchor }) != Anchor::NONE {
            let loc = self.slots.last().map_or(Loc::default(), |slot| slot.loc);
            self.push(Inst::with_imm(Opcode::SNop, 0), loc);
        }
        *self.anchor.label.get_or_insert_with(|| {
            self.labels += 1;
            self.labels - 1
        })
    }

    /// All that comes before the instruction at `index`, and its second half if it is dual-issued.
    #[inline]
    pub fn prelude_and_second(&self, index: usize) -> (Prelude, Option<&Inst>) {
        match &self.slots[index..] {
            [first, second, ..] if first.pairing == Pairing::X => {
                (first.prelude.join(second.prelude), Some(&second.inst))
            }
            slots => (slots[0].prelude, None),
        }
    }
}
