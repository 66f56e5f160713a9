//! VOPD: joins independent vector instructions into dual-issue ones (RDNA3 ISA, section 7.6, "Dual Issue VALU").
//!
//! Each candidate takes the first partner within a short window that one of the two can be moved next to.

use wavejit_isa::{Feature, Inst, Modifiers, Opcode, Operand, OperandType, Reg, Target};

use super::uses::{Uses, is_wall};
use crate::code::{Anchor, Code, Pairing, Slot, scalar_bits};

const WINDOW: usize = 16;

#[derive(Default)]
pub(super) struct Workspace {
    roles: Vec<Role>,
}

#[derive(Clone, Copy)]
struct Summary {
    uses: Uses,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Can be either half.
    Either,
    /// Can be only the second half.
    OnlyY,
    Arithmetic,
    /// Nothing is hoisted above it, lest a wait come before its issue.
    Memory,
    /// Nothing moves across it.
    Wall,
}

/// `uses` stays in step with the slots.
pub(super) fn form_vopd(code: &mut Code, uses: &mut [Uses], work: &mut Workspace) {
    let target = code.target();
    if !target.supports(Feature::DualIssue) || target.wave_size() != 32 {
        return;
    }
    let (slots, roles) = (&mut code.slots[..], &mut work.roles);
    roles.clear();
    roles.extend(slots.iter().map(role));
    let mut start = 0;
    for slots in slots.chunk_by_mut(|_, next| next.anchor == Anchor::NONE) {
        let (uses, roles) = (&mut uses[start..][..slots.len()], &mut roles[start..][..slots.len()]);
        start += slots.len();
        let mut first = 0;
        while first < slots.len() {
            let end = slots.len().min(first + WINDOW);
            // Sinking leaves another instruction in this place.
            if !matches!(roles[first], Role::Either | Role::OnlyY)
                || !pair_first(target, &mut slots[first..end], &mut uses[first..end], &mut roles[first..end])
            {
                first += 1;
            }
        }
    }
}

fn role(slot: &Slot) -> Role {
    use Opcode::*;
    let inst = &slot.inst;
    match inst.op {
        VFmacF32 | VFmaakF32 | VFmamkF32 | VMulF32 | VAddF32 | VSubF32 | VSubrevF32 | VMulDx9ZeroF32 | VMovB32
        | VCndmaskB32 | VMaxF32 | VMinF32
            if is_short(inst) =>
        {
            Role::Either
        }
        VAddNcU32 | VLshlrevB32 | VAndB32 if is_short(inst) => Role::OnlyY,
        _ if is_wall(slot) => Role::Wall,
        _ if slot.format().is_valu() || slot.format().is_salu() => Role::Arithmetic,
        _ => Role::Memory,
    }
}

fn is_short(inst: &Inst) -> bool {
    let sources_fit = match inst.op {
        Opcode::VMovB32 => true,
        Opcode::VFmamkF32 => inst.srcs[2].is_vgpr(),
        Opcode::VCndmaskB32 => inst.srcs[1].is_vgpr() && inst.srcs[2] == Reg::VCC_LO.into(),
        _ => inst.srcs[1].is_vgpr(),
    };
    sources_fit && matches!(inst.srcs[0], Operand::Reg(_) | Operand::Const(_)) && inst.mods == Modifiers::default()
}

/// Pairs the window's first instruction, if it can be.
fn pair_first(target: Target, slots: &mut [Slot], uses: &mut [Uses], roles: &mut [Role]) -> bool {
    let first = Summary { uses: uses[0], role: roles[0] };
    let (mut between, mut passes_memory) = (Uses::default(), false);
    for at in 1..slots.len() {
        let second = Summary { uses: uses[at], role: roles[at] };
        match (first.role, second.role) {
            (_, Role::Wall) => break,
            (_, Role::Memory) => passes_memory = true,
            (_, Role::Either) | (Role::Either, Role::OnlyY) if are_independent(target, first, second) => {
                let can_hoist = !passes_memory && !second.uses.conflicts(between);
                if (can_hoist || !first.uses.conflicts(between))
                    && let Some(halves) = fit_together(target, &slots[0].inst, &slots[at].inst)
                {
                    [slots[0].inst, slots[at].inst] = halves;
                    let anchor = std::mem::replace(&mut slots[0].anchor, Anchor::NONE);
                    let start = bring_together(&mut slots[..=at], can_hoist);
                    bring_together(&mut uses[..=at], can_hoist);
                    bring_together(&mut roles[..=at], can_hoist);
                    if first.role == Role::OnlyY {
                        slots.swap(start, start + 1);
                    }
                    slots[0].anchor = anchor;
                    (slots[start].pairing, slots[start + 1].pairing) = (Pairing::X, Pairing::Y);
                    uses[start..][..2].fill(first.uses.union(second.uses));
                    roles[start..][..2].fill(Role::Arithmetic);
                    return true;
                }
            }
            _ => {}
        }
        between = between.union(second.uses);
    }
    false
}

/// Whether issuing both at once gives what they give in turn. The first becomes the X half if it can.
fn are_independent(target: Target, first: Summary, second: Summary) -> bool {
    let x_overwrites_y = first.role == Role::OnlyY && second.uses.writes.may_overlap(first.uses.reads);
    !(first.uses.writes.may_overlap(second.uses.reads)
        || x_overwrites_y && target.supports(Feature::VopdOverwriteHazard))
}

/// Makes the first and the last item neighbours, and returns where the first now is.
fn bring_together<T: Copy>(items: &mut [T], hoist_last: bool) -> usize {
    let last = items.len() - 1;
    let (from, to) = if hoist_last { (last, 1) } else { (0, last - 1) };
    let moved = items[from];
    if hoist_last {
        items.copy_within(1..last, 2);
    } else {
        items.copy_within(1..last, 0);
    }
    items[to] = moved;
    if hoist_last { 0 } else { to }
}

/// The two instructions, commuted as needed, if their operands can share an encoding and the register file's ports.
fn fit_together(target: Target, a: &Inst, b: &Inst) -> Option<[Inst; 2]> {
    if !banks_differ(a.defs[0], b.defs[0], 2) || !banks_differ(a.srcs[2], b.srcs[2], 2) || !scalars_fit(target, a, b) {
        return None;
    }
    // `v_fmamk` has its addend in the field of the second source.
    let second = |inst: &Inst| inst.srcs[if inst.op == Opcode::VFmamkF32 { 2 } else { 1 }];
    let banks = if target.supports(Feature::VopdInterlockHazard) { 2 } else { 4 };
    let ports_free =
        |a: &Inst, b: &Inst| banks_differ(a.srcs[0], b.srcs[0], banks) && banks_differ(second(a), second(b), banks);
    if ports_free(a, b) {
        return Some([*a, *b]);
    }
    let commuted = |inst: &Inst| {
        let op = inst.op.info().swapped.filter(|&op| inst.srcs[0].is_vgpr() && target.has(op))?;
        Some(Inst { op, srcs: [inst.srcs[1], inst.srcs[0], inst.srcs[2], inst.srcs[3]], ..*inst })
    };
    let with_b_commuted = commuted(b).filter(|b| ports_free(a, b)).map(|b| [*a, b]);
    with_b_commuted.or_else(|| commuted(a).filter(|a| ports_free(a, b)).map(|a| [a, *b]))
}

fn banks_differ(a: Operand, b: Operand, banks: u16) -> bool {
    match (a, b) {
        (Operand::Reg(x), Operand::Reg(y)) if a.is_vgpr() && b.is_vgpr() => x.index % banks != y.index % banks,
        _ => true,
    }
}

/// The halves share one literal, and may read two scalar values in all.
fn scalars_fit(target: Target, a: &Inst, b: &Inst) -> bool {
    let (mut registers, mut literal) = (0u128, None);
    for inst in [a, b] {
        for (index, &src) in inst.srcs.iter().enumerate() {
            registers |= src.reg().map_or(0, scalar_bits);
            // A constant after the first source is the literal of `v_fmaak` or `v_fmamk`.
            if let Some(bits) = src.constant().filter(|&bits| index > 0 || !target.is_inline(bits, OperandType::F32))
                && *literal.get_or_insert(bits as u32) != bits as u32
            {
                return false;
            }
        }
    }
    registers.count_ones() + u32::from(literal.is_some()) <= 2
}
