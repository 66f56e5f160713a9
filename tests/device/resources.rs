//! What is dropped is given back.

use super::*;

/// The process's resident memory, in MiB. Linux counts it in pages of at least 4 KiB.
fn resident() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() / 256
}

#[test]
#[serial]
fn ten_thousand_modules_are_loaded_and_dropped_in_flat_memory() {
    // Were they kept, these would take over 600 MiB.
    let source = format!(
        "@ballast = protected addrspace(1) global [65536 x i8] c\"{}\"\ndefine amdgpu_kernel void @idle() {{ ret void }}",
        "x".repeat(65536)
    );
    let mut compiler = Compiler::new(&device().info().target, &CompileOptions::default()).unwrap();
    let code = compiler.compile(source, Emit::CodeObject).unwrap();
    let rounds = |count| {
        for round in 0..count {
            let idle = device().load(&code).unwrap().kernel::<()>("idle").unwrap();
            if round % 100 == 0 {
                unsafe { idle.launch(Launch::new(1, 1), ()) }.unwrap();
            }
        }
        device().synchronize().unwrap();
        resident()
    };
    let (early, late) = (rounds(500), rounds(9500));
    assert!(late < early + 32, "{early} MiB grew to {late} MiB");
}

#[test]
#[serial]
fn buffers_that_are_dropped_in_use_are_freed_when_the_work_ends() {
    let mut result = device().zeros(1).unwrap();
    let mut rounds = |count| {
        for _ in 0..count {
            let from = device().upload_in(MemoryKind::Pinned, &vec![0; 1 << 20]).unwrap();
            mix(device().default_stream(), &mut result, &from, 0);
            drop(from);
            device().default_stream().synchronize().unwrap();
        }
        resident()
    };
    let (early, late) = (rounds(5), rounds(50));
    assert!(late < early + 64, "{early} MiB grew to {late} MiB");
}
