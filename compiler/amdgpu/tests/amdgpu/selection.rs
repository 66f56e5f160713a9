//! The patterns that make code short must keep its results. `tests/files` shows that they are found.

use crate::harness::{agree, families, kernel_on_cells, on};

/// `body` turns `%a`, `%b`, `%c` and the uniform `%u` into `%result`.
fn kernel(body: &str) -> String {
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %own = getelementptr i32, ptr addrspace(1) %in, i32 %id
           %three = load <3 x i32>, ptr addrspace(1) %own, align 4
           %a = extractelement <3 x i32> %three, i32 0
           %b = extractelement <3 x i32> %three, i32 1
           %c = extractelement <3 x i32> %three, i32 2
           %u = load i32, ptr addrspace(1) %in
           {body}
           %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
           store i32 %result, ptr addrspace(1) %slot
           ret void
         }}"
    )
}

#[track_caller]
fn run(body: &str) {
    let input: [u32; 10] = [5, 0, 1, u32::MAX, 1 << 31, 0x7fff_ffff, 0x00ff_ffff, 0x1234_5678, 0xfedc_ba98, 7];
    agree(families(), &kernel(body), 8, &[&input, &[0; 8]]);
}

#[test]
fn two_operations_become_one() {
    run("%t = add i32 %a, %b\n%result = add i32 %t, %c");
    run("%t = shl i32 %a, 3\n%result = add i32 %c, %t");
    run("%t = and i32 %a, %b\n%result = or i32 %t, %c");
    run("%t = lshr i32 %a, 4\n%result = and i32 %t, 255");
    run("%t = shl i32 %a, 4\n%result = ashr i32 %t, 20");
    run("%t = xor i32 %a, %b\n%m = and i32 %t, %c\n%result = xor i32 %m, %b");
    run("%t = call i32 @llvm.smax.i32(i32 %a, i32 -3)\n%result = call i32 @llvm.smin.i32(i32 %t, i32 9)");
}

#[test]
fn flags_and_fields_need_no_detour() {
    run("%is = icmp ult i32 %a, %b\n%one = zext i1 %is to i32\n%result = add i32 %c, %one");
    run("%t = and i32 %a, 8\n%is = icmp eq i32 %t, 0\n%result = select i1 %is, i32 0, i32 %b");
    run("%t = lshr i32 %a, 8\n%byte = trunc i32 %t to i8\n%result = sext i8 %byte to i32");
}

#[test]
fn small_factors_use_the_fast_multiplier() {
    run("%x = lshr i32 %a, 8\n%t = mul i32 %x, %id\n%result = add i32 %t, %c");
    run("%x = ashr i32 %a, 8\n%result = mul i32 %x, -77");
    run("%x = lshr i32 %a, 7\n%result = mul i32 %x, %id");
}

#[test]
fn uniform_work_stays_on_the_scalar_unit() {
    run("%t = mul i32 %u, %u\n%result = xor i32 %t, %a");
    run("%is = icmp ult i32 %u, 9\n%t = select i1 %is, i32 1234, i32 77777\n%result = xor i32 %t, %a");
}

#[test]
fn an_index_is_scaled_and_added_at_once() {
    let source = kernel(
        "%middle = getelementptr i32, ptr addrspace(1) %in, i32 %u
         %at = getelementptr i32, ptr addrspace(1) %middle, i32 %c
         %result = load i32, ptr addrspace(1) %at",
    );
    agree(families(), &source, 3, &[&[2, 9, -1, -2, 1], &[0; 3]]);
}

#[test]
fn lds_accesses_pair_up_but_not_across_a_store() {
    let source = "@tile = internal addrspace(3) global [4096 x i32] poison
        define amdgpu_kernel void @k(ptr addrspace(1) %data) {
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %slot = getelementptr i32, ptr addrspace(1) %data, i32 %id
          %index = load i32, ptr addrspace(1) %slot
          %near = getelementptr i32, ptr addrspace(3) @tile, i32 %id
          %far = getelementptr i32, ptr addrspace(3) %near, i32 1024
          %any = getelementptr i32, ptr addrspace(3) @tile, i32 %index
          store i32 %id, ptr addrspace(3) %near
          store i32 %index, ptr addrspace(3) %far
          store i32 40, ptr addrspace(3) %any
          %before = load i32, ptr addrspace(3) %near
          store i32 2, ptr addrspace(3) %any
          %after = load i32, ptr addrspace(3) %far
          %result = add i32 %before, %after
          store i32 %result, ptr addrspace(1) %slot
          ret void
        }";
    agree(families(), source, 3, &[&[0u32, 1025, 2000]]);
}

#[test]
fn fields_may_be_anywhere() {
    run("%at = and i32 %b, 31\n%t = lshr i32 %a, %at\n%result = and i32 %t, 255");
    run("%at = and i32 %b, 28\n%t = ashr i32 %a, %at\n%result = and i32 %t, 15");
    run("%at = and i32 %b, 31\n%t = ashr i32 %a, %at\n%result = and i32 %t, 15");
    run("%t = and i32 %a, 65535\n%result = shl i32 %t, 16");
    run("%t = and i32 %a, 65535\n%result = shl i32 %t, 15");
}

#[test]
fn small_integers_are_converted_where_they_lie() {
    for conversion in ["uitofp", "sitofp"] {
        let to_float = |ty: &str| format!("%f = {conversion} {ty} %x to float\n%result = bitcast float %f to i32");
        run(&format!("%x = icmp ult i32 %a, %b\n{}", to_float("i1")));
        run(&format!("%x = icmp ult i32 %u, 9\n{}", to_float("i1")));
        run(&format!("%t = lshr i32 %a, 16\n%x = trunc i32 %t to i8\n{}", to_float("i8")));
        for ty in ["i8", "i16", "i17"] {
            run(&format!(
                "%x = trunc i32 %a to {ty}
                 %h = {conversion} {ty} %x to half
                 %bits = bitcast half %h to i16
                 %result = zext i16 %bits to i32"
            ));
        }
    }
}

#[test]
fn short_floats_are_rounded_in_pairs() {
    let source = kernel(
        "%floats = bitcast <3 x i32> %three to <3 x float>
         %two = shufflevector <3 x float> %floats, <3 x float> poison, <2 x i32> <i32 2, i32 0>
         %short = fptrunc <2 x float> %two to <2 x bfloat>
         %result = bitcast <2 x bfloat> %short to i32",
    );
    let ties_and_extremes: [u32; 8] =
        [0x3f80_8000, 0x3f81_8000, 0x3f80_8001, 0x7f7f_ffff, 1 << 31, 0x1_8000, 0xff80_0000, 1];
    for source in [source.replace("bfloat", "half"), source] {
        agree(["gfx942", "gfx950"].map(on).into_iter(), &source, 6, &[&ties_and_extremes, &[0; 6]]);
    }
}

#[test]
fn halves_are_loaded_side_by_side_but_not_across_a_store() {
    let each = |line: &dyn Fn(u32) -> String| (0..12).map(line).collect::<Vec<_>>().join("\n");
    let store = "store i16 7, ptr addrspace(3) %any";
    let pair = |n: u32| {
        format!(
            "%p{n} = getelementptr i16, ptr addrspace(3) %row, i32 {}
             %q{n} = getelementptr i16, ptr addrspace(3) %row, i32 {}
             %low{n} = load half, ptr addrspace(3) %p{n}
             %high{n} = load half, ptr addrspace(3) %q{n}
             {}
             %one{n} = insertelement <2 x half> poison, half %low{n}, i32 0
             %both{n} = insertelement <2 x half> %one{n}, half %high{n}, i32 1
             %word{n} = bitcast <2 x half> %both{n} to i32
             %scaled{n} = mul i32 %sum{n}, 3
             %sum{} = xor i32 %scaled{n}, %word{n}",
            2 * n,
            2 * n + 24,
            if n == 0 { store } else { "" },
            n + 1
        )
    };
    let body = format!(
        "%row = getelementptr [48 x i16], ptr addrspace(3) @tile, i32 %id
         %any = getelementptr i16, ptr addrspace(3) %row, i32 %x
         %data = load <24 x i32>, ptr addrspace(1) @data
         store <24 x i32> %data, ptr addrspace(3) %row, align 4
         fence syncscope(\"workgroup\") seq_cst
         %sum0 = add i32 %x, 1
         {}
         %r = add i32 %sum12, 1",
        each(&pair)
    );
    let data = Vec::from_iter((1..=24u32).map(|n| format!("i32 {}", n * 0x0102_0305))).join(", ");
    let source = format!(
        "@tile = internal addrspace(3) global [3 x [48 x i16]] poison, align 4
         @data = addrspace(1) constant <24 x i32> <{data}>
         {}",
        kernel_on_cells(&body)
    );
    assert_eq!(on("gfx1100").instructions(&source, &["ds_load_u16_d16_hi"]).len(), 11);
    assert!(!on("gfx942").assembly(&source).contains("d16"));
    agree(families(), &source, 3, &[&[24u32, 26, 2]]);
}
