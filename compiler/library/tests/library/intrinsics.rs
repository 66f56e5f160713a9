//! Intrinsics that the parser takes apart.

use wavejit_testkit::{Arg, Launch, call, evaluate};

use crate::linked;

/// The bits of `%r`, which has type `ty`.
#[track_caller]
fn value_of(ty: &str, body: &str) -> u128 {
    call(&linked(&format!("define {ty} @f() {{ {body} ret {ty} %r }}")), "f", &[]).unwrap()
}

#[test]
fn roundings_and_fractions() {
    assert_eq!(value_of("i32", "%r = call i32 @llvm.lround.i32.f32(float -2.5)") as i32, -3);
    assert_eq!(value_of("i64", "%r = call i64 @llvm.llrint.i64.f64(double 2.5)"), 2);
    let part = |name: &str, x: &str, index: u32| {
        let body = format!(
            "%both = call {{ float, float }} @llvm.{name}.f32(float {x}) %r = extractvalue {{ float, float }} %both, {index}"
        );
        value_of("float", &body) as u32
    };
    let parts = [
        ("modf", "-2.25", 0),
        ("modf", "-2.25", 1),
        ("modf", "0xFFF0000000000000", 0),
        ("sincos", "0.0", 0),
        ("sincos", "0.0", 1),
    ];
    assert_eq!(parts.map(|(name, x, index)| part(name, x, index)), [-0.25, -2.0, -0.0, 0.0, 1.0].map(f32::to_bits));
}

#[test]
fn shifts_saturate() {
    for (x, count) in (0..=255u8).step_by(7).flat_map(|x| [0, 1, 3, 7].map(|count| (x, count))) {
        let shift =
            |kind: &str| value_of("i8", &format!("%r = call i8 @llvm.{kind}shl.sat.i8(i8 {x}, i8 {count})")) as u8;
        assert_eq!(shift("u"), x.saturating_mul(1 << count));
        assert_eq!(i32::from(shift("s") as i8), (i32::from(x as i8) << count).clamp(-128, 127));
    }
}

#[test]
fn subvectors() {
    let body = "%part = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, i64 2)
        %whole = call <4 x i8> @llvm.vector.insert.v4i8.v2i8(<4 x i8> splat (i8 9), <2 x i8> %part, i64 0)
        %r = bitcast <4 x i8> %whole to i32";
    assert_eq!(value_of("i32", body), 0x0909_0403);
}

#[test]
fn masked_accesses_touch_only_their_lanes() {
    let module = linked(
        "define amdgpu_kernel void @k(ptr addrspace(1) %p) {
          %v = call <4 x i8> @llvm.masked.load.v4i8.p1(ptr addrspace(1) %p, i32 1, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, <4 x i8> splat (i8 9))
          %places = getelementptr i8, ptr addrspace(1) %p, <4 x i32> <i32 2, i32 1, i32 0, i32 1000>
          call void @llvm.masked.scatter.v4i8.v4p1(<4 x i8> %v, <4 x ptr addrspace(1)> align 1 %places, <4 x i1> <i1 1, i1 1, i1 1, i1 0>)
          ret void
        }",
    );
    let outcome = evaluate(&module, "k", &Launch::new(1, 1, vec![Arg::Buffer(vec![1, 2, 3])])).unwrap();
    assert_eq!(outcome.buffers[0], [3, 9, 1]);
}
