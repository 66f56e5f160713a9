//! The generator and the shrinker. LLVM judges what the kernels mean, in the root package's tests.

use wavejit_testkit::random::{Case, Program, search};

#[test]
fn random_kernels_are_valid_and_end() {
    search(0..40, env!("CARGO_TARGET_TMPDIR"), |case| case.expected(32).map(drop));
}

#[test]
fn random_kernels_use_all_that_they_should() {
    let text: String = (0..150).map(|seed| Program::generate(seed).text()).collect();
    let wanted = "switch|phi i1|phi double|bfloat|<2 x half>|insertvalue|alloca|s.barrier|atomicrmw|cmpxchg|ballot|\
                  bpermute|%deeper|addrspacecast|memmove|sdiv|unreachable";
    let missing: Vec<_> = wanted.split('|').filter(|word| !text.contains(word)).collect();
    assert!(missing.is_empty(), "{missing:?}");
    let sizes = text.split("; seed").map(|program| program.matches("%results").count());
    assert!(sizes.max() > Some(256), "no kernel has more values than there are registers");
}

#[test]
fn a_failure_shrinks_to_a_few_lines() {
    let fails = |program: &Program| program.text().contains("cmpxchg");
    let large = (0..).map(Program::generate).find(|program| fails(program) && program.text().lines().count() > 300);
    let small = large.unwrap().shrink(fails).text();
    assert!(small.contains("cmpxchg") && small.lines().count() < 40, "{small}");
    Case::new(small).unwrap().expected(64).unwrap();
}
