//! Physical code: what register allocation hands to finishing and emission.
//!
//! A function is one flat list in its final order. It has no waits, cache bits or wait states yet: notes say what
//! each instruction means, and [`finish`](crate::finish) works out what the hardware needs.

use wavejit_ir::{Access, AddrSpace, Loc, Symbol};
use wavejit_isa::{Inst, Opcode, Reg};
use wavejit_object::Half;

use crate::tables::push_in_place;

/// A place to branch to. Labels are numbered densely within a function, in any order.
pub type Label = u32;

/// One function.
///
/// Control falls from each instruction to the next, so a branch may stand anywhere. A call is `s_swappc_b64` and a
/// return `s_setpc_b64`. A GWS instruction comes with `m0` set and needs no note, but SCC must be dead across it.
/// A relative move names the whole array that it may reach.
#[derive(Clone, Debug)]
pub struct Code {
    pub insts: Vec<CodeInst>,
    pub is_kernel: bool,
    /// No workgroup that runs this code is larger.
    pub max_workgroup_size: u32,
    /// An SGPR pair that the function leaves alone, for long branches and the GWS retry loop.
    pub spare: Reg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeInst {
    pub inst: Inst,
    pub loc: Loc,
    pub note: Note,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Note {
    #[default]
    None,
    /// The instruction branches to this label.
    Branch(Label),
    /// The instruction is a vector memory or LDS access that is atomic or volatile. Plain ones need no note.
    Memory(AddrSpace, Access),
    /// The instruction's literal is half of the distance from the last `s_getpc_b64` to a symbol, plus an addend.
    /// Only the expansion of [`Note::Address`] makes it.
    PcRelative(Half, Symbol, i32),
    /// The instruction's literal is the distance from the last `s_getpc_b64` to a label. Only long branches have it.
    Distance(Label),

    // Pseudo-instructions.
    /// A block starts here.
    Label(Label),
    Fence(Access),
    /// A barrier for the workgroup. It orders no memory: fences do that.
    Barrier,
    /// The SGPR pair in `defs[0]` gets the address of a symbol, plus an addend. It overwrites SCC.
    Address(Symbol, i32),
}

impl Default for Code {
    fn default() -> Self {
        Self { insts: Vec::new(), is_kernel: false, max_workgroup_size: 1024, spare: Reg::sgprs(0, 2) }
    }
}

impl Code {
    pub fn push(&mut self, inst: Inst, loc: Loc) {
        self.push_noted(inst, loc, Note::None);
    }

    #[inline]
    pub fn push_noted(&mut self, inst: Inst, loc: Loc, note: Note) {
        push_in_place(&mut self.insts, || CodeInst { inst, loc, note });
    }

    /// A label that no branch names costs nothing, nor does an `s_branch` to the next instruction.
    pub fn label(&mut self, label: Label) {
        self.push_noted(placeholder(), Loc::default(), Note::Label(label));
    }

    pub fn branch(&mut self, op: Opcode, to: Label, loc: Loc) {
        self.push_noted(Inst::new(op, [], []), loc, Note::Branch(to));
    }

    pub fn fence(&mut self, access: Access, loc: Loc) {
        self.push_noted(placeholder(), loc, Note::Fence(access));
    }

    pub fn barrier(&mut self, loc: Loc) {
        self.push_noted(placeholder(), loc, Note::Barrier);
    }

    pub fn address(&mut self, pair: Reg, symbol: Symbol, addend: i32, loc: Loc) {
        self.push_noted(Inst::new(placeholder().op, [pair.into()], []), loc, Note::Address(symbol, addend));
    }
}

/// What a pseudo-instruction has in place of an instruction.
fn placeholder() -> Inst {
    Inst::new(Opcode::SNop, [], [])
}
