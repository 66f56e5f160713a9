//! Encodes a function's slots, and records where its labels, lines, atomics and references fall.

use wavejit_ir::{Access, Error, Loc};
use wavejit_isa::{EncodeError, Inst, Opcode, encode, encode_dual};
use wavejit_object::{KernelDescriptor, Ordering, Scope, SyncKind, SyncPoint};

use super::branches::Layout;
use super::loops::{LONGEST_LOOP, padding};
use super::{Reference, S_NOP, Text};
use crate::code::{Code, Label, Note, Pairing, Prelude};

pub(super) fn encode_function(code: &mut Code, text: &mut Text, layout: &mut Layout) -> Result<(), Error> {
    let target = code.target();
    layout.start(code.labels);
    text.words.reserve(2 * code.slots.len() + 160);
    text.locs.reserve(code.slots.len());
    for inst in &code.preamble {
        encode(target, inst).map_err(|error| unencodable(error, inst, Loc::default()))?.append_to(&mut text.words);
    }
    if !code.preamble.is_empty() {
        text.align(KernelDescriptor::ENTRY_ALIGN as usize, S_NOP);
    }
    // Where the last `s_getpc_b64` ends.
    let (mut pc, mut loc) = (0, None);
    let (mut next_slot, mut next_fence) = (0, 0);
    code.paddings.clear();
    while let Some(slot) = code.slots.get(next_slot) {
        let index = next_slot;
        next_slot += 1;
        if slot.pairing == Pairing::Y {
            continue;
        }
        if let Some(label) = slot.anchor.label {
            layout.place(label, text.words.len());
        }
        if loc.replace(slot.loc) != Some(slot.loc) {
            text.locs.push((text.offset(), slot.loc));
        }

        let (prelude, second) = code.prelude_and_second(index);
        if prelude != Prelude::NONE {
            let mut outcome = Ok(());
            prelude.for_each_inst(target, &slot.inst, |inst| match encode(target, inst) {
                Ok(encoded) => encoded.append_to(&mut text.words),
                Err(error) => outcome = Err(unencodable(error, inst, slot.loc)),
            });
            outcome?;
        }

        let start = text.offset();
        for _ in 0..slot.anchor.fences {
            text.sync_points.push(sync_point(start, SyncKind::Fence, code.fences[next_fence]));
            next_fence += 1;
        }
        let encoded = match second {
            Some(second) => encode_dual(target, &slot.inst, second),
            None => encode(target, &slot.inst),
        };
        encoded.map_err(|error| unencodable(error, &slot.inst, slot.loc))?.append_to(&mut text.words);

        let last_word = text.words.len() - 1;
        match slot.note {
            Note::None if slot.inst.op == Opcode::SGetpcB64 => pc = text.words.len(),
            Note::Branch(label) => {
                layout.add_branch(index, last_word, label);
                if let Some(head) = realign(code, text, layout, label, index) {
                    next_fence -=
                        code.slots[head..=index].iter().map(|slot| slot.anchor.fences as usize).sum::<usize>();
                    (next_slot, loc) = (head, None);
                }
            }
            Note::Distance(label) => layout.add_distance(pc, last_word, label),
            Note::PcRelative(half, symbol, addend) => {
                let addend = i64::from(addend) + 4 * (last_word - pc) as i64;
                text.references.push(Reference { offset: 4 * last_word as u32, half, symbol, addend, loc: slot.loc });
            }
            Note::Ordered(access) => {
                let is_atomic = access.ordering != wavejit_ir::Ordering::NotAtomic;
                text.sync_points.push(sync_point(
                    start,
                    if is_atomic { SyncKind::Atomic } else { SyncKind::Volatile },
                    access,
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

/// If the branch at `end` closes a short loop that lies badly, puts padding in that loop's place, and gives its first slot.
fn realign(code: &mut Code, text: &mut Text, layout: &mut Layout, label: Label, end: usize) -> Option<usize> {
    let start = layout.place_of(label)?;
    let body = Some(&text.words[start..]).filter(|body| body.len() <= LONGEST_LOOP)?;
    let words = Some(padding(code.target(), start, body)).filter(|&words| words > 0)?;
    let head = code.slots[..=end].iter().rposition(|slot| slot.anchor.label == Some(label))?;
    text.truncate(4 * start as u32);
    text.words.resize(start + words, S_NOP);
    layout.take_back(start, &code.slots[head..=end]);
    code.paddings.truncate(code.paddings.partition_point(|&(slot, _)| slot <= head));
    code.paddings.push((head, words));
    Some(head)
}

#[cold]
fn unencodable(error: EncodeError, inst: &Inst, loc: Loc) -> Error {
    let (name, defs, srcs) = (inst.op.info().name, inst.defs, inst.srcs);
    Error::new(loc, format!("internal error: cannot encode {name} {defs:?}, {srcs:?}: {error}"))
}

fn sync_point(offset: u32, kind: SyncKind, access: Access) -> SyncPoint {
    use wavejit_ir::{Ordering as IrOrdering, Scope as IrScope};
    let ordering = match access.ordering {
        IrOrdering::NotAtomic | IrOrdering::Monotonic => Ordering::Relaxed,
        IrOrdering::Acquire => Ordering::Acquire,
        IrOrdering::Release => Ordering::Release,
        IrOrdering::AcqRel => Ordering::AcquireRelease,
        IrOrdering::SeqCst => Ordering::SequentiallyConsistent,
    };
    let scope = match access.scope {
        IrScope::SingleThread => Scope::SingleThread,
        IrScope::Wavefront => Scope::Wavefront,
        IrScope::Workgroup => Scope::Workgroup,
        IrScope::Agent => Scope::Agent,
        IrScope::System => Scope::System,
    };
    SyncPoint { address: offset.into(), kind, ordering, scope, one_address_space: access.one_space }
}
