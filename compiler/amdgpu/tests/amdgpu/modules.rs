//! Modules that are large enough to be compiled on several threads.

use std::num::NonZeroUsize;

use wavejit_amdgpu::{Compiler, Options};

use crate::harness::{Launch, on, parse};

const KERNELS: u32 = 60;

/// Kernel `n` passes its first element through a function of its own, which adds `n` and reads a variable.
fn large_module() -> String {
    let pair = |n: u32| {
        let idle: String = (0..100).map(|step| format!("%idle{step} = add i32 %x, {step}\n")).collect();
        format!(
            "define internal i32 @f{n}(i32 %x) noinline {{
               {idle}
               %base = load i32, ptr addrspace(1) @base
               %sum = add i32 %x, %base
               %result = add i32 %sum, {n}
               ret i32 %result
             }}
             define amdgpu_kernel void @k{n}(ptr addrspace(1) %p) {{
               %x = load i32, ptr addrspace(1) %p
               %y = call i32 @f{n}(i32 %x)
               store i32 %y, ptr addrspace(1) %p
               ret void
             }}\n"
        )
    };
    (0..KERNELS).map(pair).chain(["@base = addrspace(1) global i32 1000".into()]).collect()
}

fn compile(source: &str, threads: usize) -> Result<Vec<u8>, wavejit_ir::Error> {
    let mut options = Options::new(on("gfx1100").0);
    options.threads = NonZeroUsize::new(threads);
    Compiler::default().code_object(parse(source), &options)
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let source = large_module();
    let alone = compile(&source, 1).unwrap();
    assert!([2, 7].into_iter().all(|threads| compile(&source, threads).unwrap() == alone));
}

#[test]
fn calls_and_variables_reach_across_batches() {
    let program = on("gfx1100").load_file(&compile(&large_module(), 3).unwrap());
    for n in 0..KERNELS {
        assert_eq!(program.run(&format!("k{n}"), Launch::new(1, 1), &[&[5u32]]), [[1005 + n]]);
    }
}

#[test]
fn the_first_error_is_the_one_reported() {
    let too_deep = |name: &str| {
        format!(
            "define amdgpu_kernel void @{name}() {{
               %{name} = alloca [100000000 x i8], addrspace(5)
               store volatile i8 0, ptr addrspace(5) %{name}
               ret void
             }}\n"
        )
    };
    let source = [too_deep("first"), large_module(), "\n".into(), too_deep("last")].concat();
    let error = compile(&source, 4).unwrap_err();
    assert!(source[error.loc.0 as usize..].lines().next().unwrap().contains("alloca"), "{error}");
    assert!((error.loc.0 as usize) < too_deep("first").len());
}
