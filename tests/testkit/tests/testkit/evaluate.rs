//! The evaluator against results worked out by other means.

use wavejit_ir::parse;
use wavejit_testkit::{Arg, Launch, call, evaluate};

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

#[test]
fn saxpy_matches_the_host() {
    let module = parse(include_str!("../../../kernels/saxpy.ll")).unwrap();
    let floats = |scale: f32| (0..100).flat_map(|index| (index as f32 * scale).to_le_bytes()).collect();
    let scalars = [90u32.to_le_bytes(), 3f32.to_le_bytes()].map(|bytes| Arg::Bytes(bytes.into()));
    let args = scalars.into_iter().chain([Arg::Buffer(floats(0.5)), Arg::Buffer(floats(2.0))]).collect();
    let outcome = evaluate(&module, "saxpy", &Launch::new(2, 64, args)).unwrap();
    let expected: Vec<_> =
        (0..100).map(|index| (index as f32 * if index < 90 { 3.5 } else { 2.0 }).to_bits()).collect();
    assert_eq!(words(&outcome.buffers[1]), expected);
}

#[test]
fn work_items_meet_at_barriers_and_wave_operations() {
    let text = "
        @slots = addrspace(3) global [40 x i32] undef
        define amdgpu_kernel void @k(ptr addrspace(1) %out) {
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
          %lanes = call i64 @llvm.ctpop.i64(i64 %mask)
          %count = trunc i64 %lanes to i32
          %mine = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @slots to ptr), i32 %id
          store i32 %count, ptr %mine
          call void @llvm.amdgcn.s.barrier()
          %mirror = sub i32 39, %id
          %other = getelementptr i32, ptr addrspace(3) @slots, i32 %mirror
          %value = load i32, ptr addrspace(3) %other
          %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
          store i32 %value, ptr addrspace(1) %slot
          ret void
        }";
    let launch = Launch { wave_size: 32, ..Launch::new(1, 40, vec![Arg::Buffer(vec![0; 160])]) };
    let outcome = evaluate(&parse(text).unwrap(), "k", &launch).unwrap();
    assert_eq!(words(&outcome.buffers[0]), [&[8; 8][..], &[32; 32]].concat());

    let short = Launch::new(1, 40, vec![Arg::Buffer(vec![0; 159])]);
    let fault = evaluate(&parse(text).unwrap(), "k", &short).unwrap_err();
    assert!(fault.line == 15 && fault.message.contains("out of bounds"), "{fault}");
}

#[test]
fn the_hardware_division_sequence_rounds_correctly() {
    let text = "
        define float @divide(float %n, float %d) {
          %pd = call { float, i1 } @llvm.amdgcn.div.scale(float %n, float %d, i1 false)
          %pn = call { float, i1 } @llvm.amdgcn.div.scale(float %n, float %d, i1 true)
          %sd = extractvalue { float, i1 } %pd, 0
          %sn = extractvalue { float, i1 } %pn, 0
          %scaled = extractvalue { float, i1 } %pn, 1
          %minus = fneg float %sd
          %r0 = call float @llvm.amdgcn.rcp(float %sd)
          %e0 = call float @llvm.fma(float %minus, float %r0, float 1.0)
          %r1 = call float @llvm.fma(float %e0, float %r0, float %r0)
          %q0 = fmul float %sn, %r1
          %e1 = call float @llvm.fma(float %minus, float %q0, float %sn)
          %q1 = call float @llvm.fma(float %e1, float %r1, float %q0)
          %e2 = call float @llvm.fma(float %minus, float %q1, float %sn)
          %q2 = call float @llvm.amdgcn.div.fmas(float %e2, float %r1, float %q1, i1 %scaled)
          %q = call float @llvm.amdgcn.div.fixup(float %q2, float %d, float %n)
          ret float %q
        }";
    let module = parse(text).unwrap();
    let samples =
        (0..64u32).map(|index| index.wrapping_mul(0x9e37_79b9)).chain([1, 0x7f_ffff, 0x7f7f_ffff, 0x7f80_0000]);
    for (n, d) in samples.clone().flat_map(|n| samples.clone().map(move |d| (n, d))) {
        let found = f32::from_bits(call(&module, "divide", &[n.into(), d.into()]).unwrap() as u32);
        let exact = f32::from_bits(n) / f32::from_bits(d);
        assert!(
            found.to_bits() == exact.to_bits() || found.is_nan() && exact.is_nan(),
            "{n:#x} / {d:#x} gave {found:e}"
        );
    }
}

#[test]
fn recursion_and_odd_widths() {
    let text = "
        define i24 @factorial(i24 %n) {
          %done = icmp slt i24 %n, 2
          br i1 %done, label %one, label %more
        one:
          ret i24 1
        more:
          %less = add i24 %n, -1
          %rest = call i24 @factorial(i24 %less)
          %product = mul i24 %n, %rest
          ret i24 %product
        }";
    assert_eq!(call(&parse(text).unwrap(), "factorial", &[12]), Ok(479_001_600 % (1 << 24)));
}
