//! LLVM's code with its guards taken out: our passes must put each one back, or have acted earlier.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use wavejit_isa::{Counter, Dependency, Element, Flag, MatrixFamily, Wait, decode};
use wavejit_object::CodeObject;

use super::*;
use crate::finish::slot::Prelude;
use crate::finish::{Slot, hazards, waits};

/// Nothing, if `source` needs a library or an instruction that the target lacks.
fn compiled_by_llvm(target: Target, source: &str) -> Option<CodeObject> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ll"), source).unwrap();
    let succeeds = |command: String| {
        let mut words = command.split(' ');
        Command::new(words.next().unwrap()).args(words).current_dir(&folder).output().unwrap().status.success()
    };
    // Without XNACK there are no clauses to break, which can rightly be done in several places.
    let is_built = succeeds(format!("llc-22 -O2 -mcpu={} -mattr=-xnack -filetype=obj a.ll", target.name()))
        && succeeds("ld.lld-22 -shared --no-undefined a.o -o a.hsaco".into());
    is_built.then(|| CodeObject::parse(&std::fs::read(folder.path().join("a.hsaco")).unwrap()).unwrap())
}

/// A function's slots, each with the prelude that LLVM gave it.
fn lift(target: Target, code: &[u8]) -> Body {
    let (mut insts, mut offset) = (Vec::new(), 0);
    while offset < code.len() {
        let decoded = decode(target, &code[offset..]).unwrap();
        let end = offset + decoded.size;
        let destination = decoded
            .inst
            .op
            .is(Flag::Branch)
            .then(|| end.wrapping_add_signed(4 * isize::from(decoded.inst.mods.imm as i16)));
        insts.push((offset, decoded.inst, decoded.dual, destination));
        offset = end;
    }
    let mut labels: Vec<_> = insts.iter().filter_map(|&(.., destination)| destination).collect();
    labels.sort_unstable();
    labels.dedup();
    let label = |offset| labels.binary_search(&offset).ok().map(|index| index as u32 + 1);

    let mut body = Body { labels: labels.len() as u32 + 1, ..Body::default() };
    let mut prelude = Prelude::NONE;
    for (offset, inst, dual, destination) in insts {
        if let Some(label) = label(offset) {
            if prelude != Prelude::NONE {
                // What stands at the end of a block stays as instructions.
                std::mem::replace(&mut prelude, Prelude::NONE)
                    .for_each_inst(target, &inst, |inst| body.slots.push(Slot::plain(*inst, Loc(0))));
            }
            body.slots.push(Slot::label(label));
        }
        match inst.op {
            SNop => prelude.wait_states += inst.mods.imm as u8 + 1,
            SWaitcntDepctr => prelude.dependencies &= inst.mods.imm,
            SDelayAlu | SClause => {}
            op if op.is(Flag::Wait) => {
                prelude.wait = prelude.wait.join(Wait::from_inst(target, &inst).unwrap_or_default())
            }
            _ => {
                let note = destination.and_then(label).map_or(Note::None, Note::Branch);
                let pairing = if dual.is_some() { Pairing::X } else { Pairing::Single };
                let prelude = std::mem::replace(&mut prelude, Prelude::NONE);
                body.slots.push(Slot { prelude, pairing, ..Slot::new(inst, Loc(0), note) });
                body.slots.extend(dual.map(|second| Slot { pairing: Pairing::Y, ..Slot::plain(second, Loc(0)) }));
            }
        }
    }
    body
}

/// How strongly a prelude guards against each thing that it can.
fn strengths(prelude: Prelude) -> Vec<u8> {
    use Dependency::*;
    let waits = Counter::ALL.map(|counter| prelude.wait.get(counter).map_or(0, |count| u8::MAX - count));
    let drains = [SaluSgprWrites, ValuVccWrites, VmemSourceReads, ValuSgprWrites, ValuVgprWrites];
    [&waits[..], &drains.map(|dependency| prelude.drains(dependency).into()), &[prelude.wait_states]].concat()
}

/// Where [`strengths`] has the fields of `s_waitcnt_depctr`.
const DRAINS: std::ops::Range<usize> = 5..10;

/// Gives the number of guards that were put back.
fn compare_guards(object: &CodeObject, keeps_waits: bool) -> usize {
    let (target, mut restored) = (object.target, 0);
    for function in object.functions() {
        let is_kernel = object.kernels.iter().any(|kernel| kernel.entry == function.address);
        let theirs = lift(target, object.bytes_at(function.address, function.size).unwrap());
        let mut ours = theirs.clone();
        ours.slots.iter_mut().for_each(|slot| slot.prelude = Prelude { wait: slot.prelude.wait, ..Prelude::NONE });
        if is_kernel && !keeps_waits {
            waits::insert_waits(target, is_kernel, &mut ours, &mut Default::default());
        }
        hazards::fix_hazards(target, is_kernel, &mut ours, &mut Default::default());

        let places = (0..ours.slots.len()).filter(|&at| ours.slots[at].pairing != Pairing::Y);
        let guards: Vec<_> =
            places.map(|at| (at, [&ours, &theirs].map(|body| strengths(body.prelude_and_second(at).0)))).collect();
        for kind in 0..strengths(Prelude::NONE).len() {
            let guards = guards.iter().map(|(at, [our, their])| (*at, our[kind], their[kind]));
            // Whether our last guard was one that LLVM lacks. LLVM works in the order of the text, so its first
            // guards may be idle, given a later one that a loop brings round.
            let mut is_ahead = guards.clone().any(|(_, our, _)| our != 0);
            // A drain cures whatever is open, so an extra one can stand for a guard that is far away.
            let has_extra_drain = DRAINS.contains(&kind) && guards.clone().any(|(_, our, their)| our > their);
            for (at, our, their) in guards {
                let recent = || theirs.slots[at.saturating_sub(6)..=at].iter().map(|slot| slot.inst.display(target));
                assert!(
                    our >= their || is_ahead || has_extra_drain,
                    "{} on {target}: guard {kind} is {our}, not {their}, before the last of {:#?}",
                    function.name,
                    recent().map(|inst| inst.to_string()).collect::<Vec<_>>()
                );
                if our >= their && our != 0 {
                    is_ahead = our > their;
                    restored += usize::from(their != 0);
                }
            }
        }
    }
    restored
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_guards_of_real_kernels_are_restored() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/kernels");
    let sources = folder.read_dir().unwrap().filter_map(|entry| std::fs::read_to_string(entry.unwrap().path()).ok());
    let sources: Vec<_> = sources.filter(|source| source.len() < 13_000).collect();
    for id in ["gfx600", "gfx803", "gfx942", "gfx1010", "gfx1100", "gfx1201"] {
        let compare = |source: &String| {
            // The waits that order memory cannot be worked out from machine code.
            let orders = ["atomic", "fence", "volatile", "cmpxchg", "gws"].iter().any(|word| source.contains(word));
            Some(compare_guards(&compiled_by_llvm(id.parse().unwrap(), source)?, orders))
        };
        assert!(sources.iter().filter_map(compare).sum::<usize>() > 100, "{id}");
    }
}

/// A kernel that feeds a product to another, to arithmetic and to a store.
fn matrix_kernel(target: Target, op: Opcode, out: &mut String) -> Option<()> {
    let info = op.info();
    let shape = info.matrix.filter(|shape| shape.family == MatrixFamily::Mfma && target.has(op))?;
    let vector = |element: Element, dwords: u8| {
        let name = match element {
            Element::I8 if dwords <= 2 => return format!("i{}", 32 * dwords),
            Element::I4 | Element::I8 | Element::I32 => return format!("<{dwords} x i32>"),
            Element::Bf16 if dwords == 4 => "bfloat",
            Element::Bf16 => "i16",
            Element::F16 => "half",
            Element::F32 => "float",
            Element::F64 => "double",
        };
        let len = u32::from(dwords) * 32 / element.bits();
        if len == 1 { name.into() } else { format!("<{len} x {name}>") }
    };
    let (factor, sum) = (vector(shape.factor, info.srcs[0].dwords(2)), vector(shape.sum, info.defs[0].dwords(2)));
    let mut name = info.name["v_".len()..].replace('_', ".");
    if shape.factor == Element::Bf16 && info.srcs[0].dwords(2) == 2 {
        name = format!("mfma.f32.{0}x{0}x{1}bf16.1k", shape.size, shape.depth);
    }
    let product = |addend| {
        format!("call {sum} @llvm.amdgcn.{name}({factor} %a, {factor} %a, {sum} {addend}, i32 0, i32 0, i32 0)")
    };
    let (first, second, add) = (product("%c"), product("%d"), if shape.sum.is_integer() { "add" } else { "fadd" });
    writeln!(
        out,
        "define amdgpu_kernel void @{op:?}(ptr addrspace(1) %p, {factor} %a, {sum} %c) {{
          %d = {first}
          %e = {second}
          store volatile {sum} %e, ptr addrspace(1) %p
          %f = {add} {sum} %e, %e
          %g = {}
          %h = {add} {sum} %g, %f
          store volatile {sum} %h, ptr addrspace(1) %p
          ret void
        }}",
        product("%f")
    )
    .ok()
}

#[test]
#[ignore = "needs LLVM 22"]
fn the_guards_of_matrix_products_are_restored() {
    for target in ["gfx908", "gfx90a", "gfx942", "gfx950"].map(|id| id.parse().unwrap()) {
        let mut source = "target triple = \"amdgcn-amd-amdhsa\"\n".to_owned();
        let count = Opcode::all().filter_map(|op| matrix_kernel(target, op, &mut source)).count();
        assert!(compare_guards(&compiled_by_llvm(target, &source).expect(&source), true) >= 2 * count, "{target}");
    }
}
