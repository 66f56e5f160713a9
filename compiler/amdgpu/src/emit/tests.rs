//! Whole modules: branches of every reach, references, variables and names.

use std::fs;
use std::process::Command;

use wavejit_ir::{Access, AddrSpace, GlobalId, Ordering, Scope};
use wavejit_isa::Opcode::*;
use wavejit_isa::{Inst, Opcode, Operand, Reg, decode};
use wavejit_object::{CodeObject, SyncKind};

use super::*;
use crate::Passes;
use crate::code::Setting;
use crate::finish::Finisher;

const MODULE: &str = r#"
@"v0" = addrspace(1) global [3 x i16] [i16 1, i16 2, i16 3]
@"odd \22name\5C; é" = addrspace(1) global { i8, ptr addrspace(1), ptr } { i8 7, ptr addrspace(1) @hidden, ptr @"1 helper" }
@hidden = internal addrspace(1) global [1000 x i32] zeroinitializer
@unused = internal addrspace(4) constant i32 5
@shared = addrspace(3) global i32 poison
define void @"1 helper"() {
  ret void
}
define amdgpu_kernel void @"the kernel"() {
  ret void
}
"#;

fn nothing(op: Opcode) -> Inst {
    Inst::new(op, [], [])
}

/// A kernel that takes the address of `global`, and branches both ways over `gap` words.
fn kernel(setting: Setting, gap: usize, global: u32, loc: Loc) -> Code {
    let mut code = Code::new(setting, Vec::new(), loc);
    code.address(Reg::sgprs(4, 2), Symbol::Global(GlobalId::from_u32(global)), 2, loc);
    code.start_block(0);
    code.branch(SCbranchScc1, 1, loc);
    (0..gap).for_each(|_| code.push(nothing(VNop), loc));
    code.start_block(1);
    code.branch(SCbranchExecnz, 0, loc);
    let access = Access { ordering: Ordering::Release, scope: Scope::Agent, ..Access::plain(2) };
    code.fence(access, loc);
    let store = Inst::new(DsStoreB32, [], [Reg::vgpr(0).into(); 2]);
    code.ordered_access(store, AddrSpace::Local, access, loc);
    code.push(nothing(SEndpgm), loc);
    code
}

fn emit(text: &str, target: Target, abi: Abi, output: Output, gap: usize, global: u32) -> Result<Vec<u8>, Error> {
    let module = wavejit_ir::parse(text)?;
    let id = |is_kernel| module.functions.iter().find(|(_, function)| function.is_kernel == is_kernel).unwrap().0;
    let mut emitter = Emitter::new(target, abi, output);
    let (passes, spare) = (Passes::default(), Reg::sgprs(20, 2));
    let setting = Setting { target, passes, is_kernel: true, max_workgroup_size: 1024, spare };
    let mut helper = Code::new(Setting { is_kernel: false, ..setting }, Vec::new(), Loc::default());
    helper.push(Inst::new(SSetpcB64, [], [Reg::sgprs(30, 2).into()]), Loc::default());
    let mut kernel = kernel(setting, gap, global, module.functions[id(true)].loc);
    for code in [&mut helper, &mut kernel] {
        Finisher::default().run(code);
        emitter.add_function(id(code.setting.is_kernel), code)?;
    }
    assert_eq!(kernel.uses_spare, gap > 32_000);
    let descriptor = KernelDescriptor { vgprs: 1, sgprs: 22, ..KernelDescriptor::new(target) };
    emitter.describe_kernel(id(true), descriptor, KernelMetadata { max_flat_workgroup_size: 64, ..Default::default() });
    emitter.finish(&module)
}

fn global(name: &str) -> u32 {
    wavejit_ir::parse(MODULE).unwrap().globals.values().position(|global| &*global.name == name).unwrap() as u32
}

fn object(id: &str, gap: usize) -> CodeObject {
    let file = emit(MODULE, id.parse().unwrap(), Abi::Hsa(Version::V5), Output::CodeObject, gap, global("v0"));
    CodeObject::parse(&file.unwrap()).unwrap()
}

/// The kernel's instructions but for the gap, with their addresses.
fn listing(object: &CodeObject) -> Vec<(u64, Inst)> {
    let symbol = object.symbol_at(object.kernels[0].entry).unwrap();
    let (code, mut offset, mut listing) = (object.bytes_at(symbol.address, symbol.size).unwrap(), 0, Vec::new());
    while offset < code.len() {
        let decoded = decode(object.target, &code[offset..]).unwrap();
        listing.extend((decoded.inst.op != VNop).then_some((symbol.address + offset as u64, decoded.inst)));
        offset += decoded.size;
    }
    listing
}

fn all(listing: &[(u64, Inst)], op: Opcode) -> Vec<(u64, Inst)> {
    listing.iter().copied().filter(|(_, inst)| inst.op == op).collect()
}

fn literal(inst: Inst) -> u64 {
    inst.srcs[1].constant().unwrap() as i32 as u64
}

#[test]
fn a_reference_leads_to_its_variable_and_unused_ones_are_left_out() {
    let object = object("gfx900", 3);
    let listing = listing(&object);
    let address = (listing[0].0 + 4).wrapping_add(literal(listing[1].1));
    assert_eq!(object.bytes_at(address, 4).unwrap(), [2, 0, 3, 0]);
    let names: Vec<_> = object.variables().map(|symbol| (&*symbol.name, symbol.exported)).collect();
    assert_eq!(names, [("v0", true), ("odd \"name\\; é", true), ("hidden", false)]);
}

#[test]
fn atomics_fences_and_lines_are_recorded() {
    let object = object("gfx942", 3);
    let (table, store) = (object.side_table.as_ref().unwrap(), all(&listing(&object), DsStoreB32)[0].0);
    let kinds: Vec<_> = table.sync_points_at(store).iter().map(|point| point.kind).collect();
    assert_eq!(kinds, [SyncKind::Fence, SyncKind::Atomic]);
    assert_eq!(table.line_at(store).unwrap().ir_line, 10);
}

#[test]
fn gfx1010_has_no_branch_of_0x3f() {
    let distance = |id| all(&listing(&object(id, 0x3f)), SCbranchScc1)[0].1.mods.imm;
    assert_eq!([distance("gfx1010"), distance("gfx1030")], [0x40, 0x3f]);
}

#[test]
fn long_branches_land_where_short_ones_would() {
    let listing = listing(&object("gfx900", 33_000));
    let (forward, backward) = (all(&listing, SCbranchScc0)[0].0, all(&listing, SCbranchExecz)[0].0);
    let low_additions =
        all(&listing, SAddcU32).into_iter().filter(|(_, inst)| inst.defs[0] == Operand::Reg(Reg::sgpr(20)));
    let destinations: Vec<_> = low_additions.map(|(address, inst)| address.wrapping_add(literal(inst))).collect();
    assert_eq!(destinations, [backward, forward]);
}

#[test]
fn what_a_code_object_cannot_hold_is_refused() {
    let message = |text: &str, output, global| {
        emit(text, "gfx900".parse().unwrap(), Abi::Hsa(Version::V5), output, 1, global).unwrap_err().to_string()
    };
    let renamed = |name: &str| MODULE.replace("@\"v0\"", name);
    assert!(message(MODULE, Output::CodeObject, global("shared")).contains("\"shared\" is not in global memory"));
    assert!(message(&renamed("@\"the kernel.kd\""), Output::CodeObject, 0).contains("descriptor"));
    assert!(message(&renamed("@\"a\\0Ab\""), Output::Assembly, 0).contains("\"a\\nb\""));
    assert!(message(&MODULE.replace("i16 3]", "i16 3], align 8192"), Output::CodeObject, 0).contains("8192"));
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_makes_the_same_code_of_the_assembly() {
    let folder = std::env::temp_dir().join(format!("wavejit-emit-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let run = |program: &str, args: &[&str]| {
        assert!(
            Command::new(program).args(args).current_dir(&folder).status().unwrap().success(),
            "{program} {args:?}"
        );
    };
    for (id, gap) in
        [("gfx600", 3), ("gfx803", 33_000), ("gfx942", 3), ("gfx1010", 0x3f), ("gfx1100", 3), ("gfx1201", 33_000)]
    {
        let assemble = |abi, triple| {
            let text = emit(MODULE, id.parse().unwrap(), abi, Output::Assembly, gap, global("v0")).unwrap();
            fs::write(folder.join("a.s"), text).unwrap();
            run("llvm-mc-22", &["-triple", triple, "-mcpu", id, "-filetype=obj", "a.s", "-o", "a.o"]);
        };
        assemble(Abi::Mesa, "amdgcn-mesa-mesa3d");
        assemble(Abi::Hsa(Version::V5), "amdgcn-amd-amdhsa");
        run("ld.lld-22", &["-shared", "a.o", "-o", "a.hsaco"]);
        let theirs = CodeObject::parse(&fs::read(folder.join("a.hsaco")).unwrap()).unwrap();
        let summaries = [object(id, gap), theirs].map(|object| {
            let mut insts: Vec<_> = listing(&object).into_iter().map(|(_, inst)| inst).collect();
            let first = insts.iter().position(|inst| inst.op == SAddU32).unwrap();
            let address = (object.kernels[0].entry + 4).wrapping_add(literal(insts[first]));
            insts.drain(first..first + 2);
            let mut symbols: Vec<_> =
                object.symbols.iter().map(|symbol| (symbol.name.clone(), symbol.size, symbol.exported)).collect();
            symbols.sort();
            let kernel = object.kernels[0].clone();
            (
                insts,
                object.bytes_at(address, 4).unwrap().to_vec(),
                symbols,
                object.relocations.len(),
                kernel.descriptor,
                kernel.metadata,
            )
        });
        assert_eq!(summaries[0], summaries[1], "{id}");
    }
    fs::remove_dir_all(folder).unwrap();
}

/// The words at which a loop over `body` starts and ends, after `lead` words of other code.
fn place_of_loop(target: &str, lead: usize, body: &[Inst]) -> (usize, usize) {
    let (target, passes, loc) = (target.parse().unwrap(), Passes::default(), Loc::default());
    let setting = Setting { target, passes, is_kernel: true, max_workgroup_size: 1024, spare: Reg::sgprs(20, 2) };
    let mut code = Code::new(setting, Vec::new(), loc);
    (0..lead).for_each(|_| code.push(nothing(VNop), loc));
    code.start_block(0);
    body.iter().for_each(|&inst| code.push(inst, loc));
    code.branch(SCbranchScc1, 0, loc);
    code.resolve_branches();
    let (mut text, mut layout) = Default::default();
    machine_code::encode_function(&mut code, &mut text, &mut layout).unwrap();
    assert!(layout.resolve(target, &mut text.words));
    let end = text.words.len();
    let start = end.strict_add_signed((text.words[end - 1] as i16).into());
    assert!(text.words[lead..start].iter().all(|&word| word == S_NOP));
    (start, end)
}

#[test]
fn a_loop_that_could_fit_two_lines_is_moved_there() {
    let body = [nothing(VNop); 32];
    assert_eq!(place_of_loop("gfx1100", 8, &body[..23]), (8, 32));
    assert_eq!(place_of_loop("gfx1100", 9, &body[..23]), (16, 40));
    assert_eq!(place_of_loop("gfx1030", 1, &body[..31]), (16, 48));
    assert_eq!(place_of_loop("gfx1100", 1, &body), (1, 34));
    for other in ["gfx900", "gfx1010", "gfx1201"] {
        assert_eq!(place_of_loop(other, 9, &body[..23]), (9, 33));
    }
}

#[test]
fn a_loop_on_gfx950_starts_within_one_fetch_window() {
    let long = Inst::new(VMovB32, [Reg::vgpr(0).into()], [Operand::Const(1000)]);
    assert_eq!(place_of_loop("gfx950", 7, &[long]), (8, 11));
    assert_eq!(place_of_loop("gfx950", 6, &[long]), (6, 9));
    assert_eq!(place_of_loop("gfx950", 7, &[nothing(VNop)]), (7, 9));
    assert_eq!(place_of_loop("gfx942", 7, &[long]), (7, 10));
}

#[test]
fn a_loop_that_is_moved_keeps_its_fences_and_branches() {
    let (target, passes, loc) = ("gfx1100".parse().unwrap(), Passes::default(), Loc::default());
    let setting = Setting { target, passes, is_kernel: true, max_workgroup_size: 1024, spare: Reg::sgprs(20, 2) };
    let mut code = Code::new(setting, Vec::new(), loc);
    (0..15).for_each(|_| code.push(nothing(VNop), loc));
    code.start_block(0);
    code.branch(SCbranchScc0, 1, loc);
    code.fence(Access { ordering: Ordering::Release, scope: Scope::Wavefront, ..Access::plain(2) }, loc);
    (0..20).for_each(|_| code.push(nothing(VNop), loc));
    code.start_block(1);
    code.branch(SCbranchScc1, 0, loc);
    code.resolve_branches();
    let (mut text, mut layout) = Default::default();
    machine_code::encode_function(&mut code, &mut text, &mut layout).unwrap();
    assert!(layout.resolve(target, &mut text.words));
    assert_eq!((text.words[16] as i16, text.words[37] as i16, text.words.len()), (20, -22, 38));
    assert_eq!(Vec::from_iter(text.sync_points.iter().map(|point| point.address)), [4 * 17]);
}
