//! NVIDIA's assembler takes what we write.

use std::process::Command;

use wavejit_testkit::random::{Case, search, try_kept_cases};

use crate::{named_kernels, named_variables, ptx};

fn assembles(source: &str, target: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let text = ptx(source, target).map_err(|error| format!("refused, {error}"))?;
    std::fs::write(folder.path().join("in.ptx"), text).unwrap();
    let done = Command::new("ptxas").args(["-O1", "-arch", target, "in.ptx"]).current_dir(&folder).output().unwrap();
    let log = String::from_utf8_lossy(&done.stderr);
    let first_error = log.lines().find(|line| !line.contains("warning")).and_then(|line| line.split_once(": "));
    if done.status.success() { Ok(()) } else { Err(format!("{target}, {}", first_error.map_or(&*log, |it| it.1))) }
}

fn assembles_for_both(source: &str) -> Result<(), String> {
    assembles(source, "sm_70").and_then(|()| assembles(source, "sm_90"))
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_the_workloads() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/kernels")).unwrap();
    for path in files.map(|file| file.unwrap().path()) {
        let source = std::fs::read_to_string(&path).unwrap();
        // The runtime links the device libraries.
        if !source.contains("@__ock") {
            assembles_for_both(&source).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        }
    }
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_random_kernels() {
    let test = |case: &Case| assembles(&case.text, ["sm_70", "sm_90"][case.seed as usize % 2]);
    search(0..40, env!("CARGO_TARGET_TMPDIR"), test);
    try_kept_cases(|case| assembles_for_both(&case.text));
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_any_name() {
    assembles_for_both(&named_kernels()).unwrap();
    assembles_for_both(&named_variables()).unwrap();
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_every_atomic() {
    let integers = "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat";
    let families =
        [("i8,i16,i32,i64", integers), ("half,bfloat,float,double,<2 x half>,<2 x bfloat>", "fadd fsub fmax fminimum")];
    let scopes = ["", "agent", "workgroup", "wavefront", "singlethread"];
    let mut orderings = ["monotonic", "acquire", "release", "acq_rel", "seq_cst", "seq_cst"]
        .into_iter()
        .cycle()
        .zip(scopes.iter().cycle());
    let mut source = String::new();
    for (ty, operations) in families.into_iter().flat_map(|(types, ops)| types.split(',').map(move |ty| (ty, ops))) {
        for pointer in ["ptr", "ptr addrspace(1)", "ptr addrspace(3)", "ptr addrspace(5)"] {
            source += &format!("define {ty} @f{}({pointer} %p, {ty} %x) {{\n", source.len());
            for (operation, (ordering, scope)) in operations.split(' ').zip(&mut orderings) {
                source += &format!("atomicrmw {operation} {pointer} %p, {ty} %x syncscope(\"{scope}\") {ordering}\n");
            }
            source += &format!(
                "store atomic {ty} %x, {pointer} %p seq_cst, align 8
                %y = load atomic {ty}, {pointer} %p acquire, align 8
                ret {ty} %y
                }}\n"
            );
        }
    }
    assembles_for_both(&source).unwrap();
}

#[test]
#[ignore = "needs ptxas"]
fn ptxas_takes_every_float_intrinsic_and_those_of_the_machine() {
    let mut source = String::from(
        "define amdgpu_kernel void @machine(ptr addrspace(1) %p, i32 %n, i1 %flag) {
            %saved = call ptr addrspace(5) @llvm.stacksave.p5()
            %slot = alloca i8, i32 %n, addrspace(5)
            store volatile i1 %flag, ptr addrspace(5) %slot
            call void @llvm.stackrestore.p5(ptr addrspace(5) %saved)
            %time = call i64 @llvm.readcyclecounter()
            %id = call i64 @llvm.amdgcn.dispatch.id()
            %sum = add i64 %time, %id
            store i64 %sum, ptr addrspace(1) %p
            call void @llvm.amdgcn.s.sleep(i32 2)
            call void @llvm.amdgcn.wave.barrier()
            call void @llvm.amdgcn.ds.gws.sema.br(i32 %n, i32 3)
            call void @llvm.amdgcn.ds.gws.sema.release.all(i32 %n)
            call void @llvm.debugtrap()
            call void @llvm.amdgcn.endpgm()
            unreachable
        }\n",
    );
    let any = "sqrt canonicalize round floor amdgcn.rcp amdgcn.rsq amdgcn.sqrt amdgcn.fract amdgcn.frexp.mant";
    let short = &format!("{any} exp exp2 exp10 log log2 log10 sin cos amdgcn.exp2 amdgcn.log amdgcn.sin amdgcn.cos");
    for (ty, names) in [("half", &**short), ("float", short), ("double", any)] {
        for name in names.split(' ') {
            for (flags, mode) in [("", "ieee"), ("fast", "preserve-sign")] {
                source += &format!(
                    "define {ty} @f{}({ty} %x) \"denormal-fp-math-f32\"=\"{mode},{mode}\" {{
                        %y = call {flags} {ty} @llvm.{name}({ty} %x)
                        %z = fdiv {flags} {ty} %x, %y
                        ret {ty} %z
                    }}\n",
                    source.len()
                );
            }
        }
    }
    assembles_for_both(&source).unwrap();
}
