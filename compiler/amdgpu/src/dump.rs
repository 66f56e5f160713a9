//! Machine IR as text, for those who work on the backend. A register follows its value once it has one.

use std::fmt::{self, Write};

use wavejit_isa::Operand;

use crate::code::Note;
use crate::mir::{Bank, Function, Inst, Kind, Ref};

/// `allocated` are the banks that have their registers.
pub fn dump(name: &str, pass: &str, func: &Function, allocated: &[Bank]) {
    if wavejit_opt::is_dumped(name) {
        eprintln!("; `{name}` after {pass}\n{}", fmt::from_fn(|out| function(out, func, allocated)));
    }
}

fn function(out: &mut impl Write, func: &Function, allocated: &[Bank]) -> fmt::Result {
    for (index, block) in func.blocks.iter().enumerate() {
        writeln!(out, "b{index} {:?}:", block.params)?;
        block.insts.iter().try_for_each(|&inst| instruction(out, func, &func[inst], allocated))?;
        writeln!(out, "  {:?} {:?}", block.exit, block.args)?;
    }
    Ok(())
}

fn instruction(out: &mut impl Write, func: &Function, inst: &Inst, allocated: &[Bank]) -> fmt::Result {
    match inst.kind {
        Kind::Copy { .. } | Kind::Swap(..) | Kind::Marker => write!(out, "  {:?}", inst.kind)?,
        _ if inst.note != Note::None => write!(out, "  {:?} {}", inst.note, inst.code.op.info().name)?,
        _ => write!(out, "  {}", inst.code.op.info().name)?,
    }
    let physical = (0..).zip(inst.code.defs.iter().chain(&inst.code.srcs));
    for (slot, operand) in physical.chain([(Ref::IMPLICIT, &Operand::None)]) {
        match operand {
            Operand::None => {}
            Operand::Const(bits) => write!(out, " {bits:#x}")?,
            other => write!(out, " {other:?}")?,
        }
        for mention in func.refs[inst.refs()].iter().filter(|mention| mention.slot == slot) {
            write!(out, "{}{:?}", if mention.part == 0 { ' ' } else { ':' }, mention.virt)?;
            if mention.is_fixed || allocated.contains(&mention.virt.bank()) {
                write!(out, "@{}", mention.reg)?;
            }
        }
    }
    if inst.code.mods.offset != 0 {
        write!(out, " offset:{}", inst.code.mods.offset)?;
    }
    writeln!(out)
}
