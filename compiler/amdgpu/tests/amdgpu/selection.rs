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
    run("%t = xor i32 %a, -1\n%result = or i32 %t, %b");
    run("%t = or i32 %a, %b\n%x = and i32 %t, %c\n%y = and i32 %b, %a\n%result = or i32 %x, %y");
    run("%t = call i32 @llvm.ctpop.i32(i32 %a)\n%result = add i32 %u, %t");
    run("%result = mul i32 %a, 257");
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

#[test]
fn arithmetic_reads_bytes_and_shorts_in_place() {
    for op in ["add", "sub", "mul", "and", "or", "xor"] {
        for (shift, mask) in [(0, 0xff), (8, 0xff), (16, 0xff), (24, 0xff), (0, 0xffff), (8, 0xffff), (16, 0xffff)] {
            run(&format!(
                "%t = lshr i32 %a, {shift}
                 %x = and i32 %t, {mask}
                 %y = lshr i32 %b, 24
                 %both = {op} i32 %x, %y
                 %z = and i32 %c, 65535
                 %with_scalar = {op} i32 %u, %z
                 %result = sub i32 %both, %with_scalar"
            ));
        }
    }
    run("%t = lshr i32 %a, 16\n%byte = and i32 %t, 255\n%result = shl i32 %byte, 2");
}

#[test]
fn products_of_bytes_sum_up_with_any_signs_and_in_any_order() {
    for [of_a, of_b] in [["sext", "sext"], ["zext", "zext"], ["sext", "zext"], ["zext", "sext"]] {
        // The last two are no dot products.
        for bytes in
            [[0, 1, 2, 3, 0, 1, 2, 3], [2, 0, 3, 1, 2, 0, 3, 1], [0, 1, 2, 3, 1, 0, 2, 3], [0, 1, 2, 2, 0, 1, 2, 2]]
        {
            let term = |n: usize| {
                format!(
                    "%x{n} = extractelement <4 x i8> %x, i32 {}
                     %y{n} = extractelement <4 x i8> %y, i32 {}
                     %a{n} = {of_a} i8 %x{n} to i32
                     %b{n} = {of_b} i8 %y{n} to i32
                     %p{n} = mul i32 %a{n}, %b{n}
                     %s{} = add i32 %s{n}, %p{n}\n",
                    bytes[n],
                    bytes[4 + n],
                    n + 1
                )
            };
            let terms = String::from_iter((0..4).map(term));
            run(&format!(
                "%x = bitcast i32 %a to <4 x i8>
                 %y = bitcast i32 %b to <4 x i8>
                 %s0 = add i32 %c, %u
                 {terms}
                 %result = add i32 %s4, 7"
            ));
        }
    }
}

#[test]
fn wide_values_keep_both_halves() {
    let wide = |body: &str| {
        run(&format!(
            "%ab = shufflevector <3 x i32> %three, <3 x i32> poison, <2 x i32> <i32 0, i32 1>
             %bc = shufflevector <3 x i32> %three, <3 x i32> poison, <2 x i32> <i32 2, i32 1>
             %x = bitcast <2 x i32> %ab to i64
             %y = bitcast <2 x i32> %bc to i64
             {body}
             %low = trunc i64 %r to i32
             %top = lshr i64 %r, 32
             %high = trunc i64 %top to i32
             %result = sub i32 %low, %high"
        ));
    };
    wide("%t = xor i64 %x, -1\n%r = and i64 %t, %y");
    wide("%t = xor i64 %x, 4294967295\n%r = or i64 %t, %y");
    wide("%t = and i64 %x, -256\n%r = or i64 %t, %y");
    wide("%n = and i64 %y, 63\n%r = lshr i64 %x, %n");
    wide("%n = and i64 %y, 31\n%r = shl i64 %x, %n");
    wide("%t = mul i64 %x, %x\n%r = add i64 %t, %y");
    for amount in [8, 61] {
        wide(&format!(
            "%t = load i64, ptr addrspace(1) %in\n%r = call i64 @llvm.fshr.i64(i64 %t, i64 %t, i64 {amount})"
        ));
    }
    wide("%r = urem i64 %x, 4294967291");
}

#[test]
fn rows_and_neighbours_are_right_where_their_indices_wrap() {
    run("%t = add i32 %a, 1\n%x = mul i32 %t, %b\n%y = mul i32 %b, %a\n%result = xor i32 %x, %y");
    run("%t = add i32 %a, -2\n%s = add i32 %a, -1\n%x = mul i32 %t, %b\n%y = mul i32 %s, %b\n%result = xor i32 %x, %y");
    // The index is -4 + 7 in every lane.
    run("%t = or i32 %b, 1073741823
         %row = shl i32 %t, 2
         %index = add i32 %row, 7
         %wide = zext i32 %index to i64
         %cell = getelementptr i32, ptr addrspace(1) %in, i64 %wide
         %result = load i32, ptr addrspace(1) %cell");
}

#[test]
fn loops_step_through_buffers_either_way() {
    for (start, step, flag, cast, tested) in
        [(1, 1, "nuw", "zext", "i"), (0, 1, "nuw", "zext", "next"), (9, -1, "nsw", "sext", "next")]
    {
        run(&format!(
            "br label %before
             before:
               br label %loop
             loop:
               %i = phi i32 [ {start}, %before ], [ %next, %loop ]
               %sum = phi i32 [ %a, %before ], [ %result, %loop ]
               %wide = {cast} i32 %i to i64
               %cell = getelementptr i32, ptr addrspace(1) %in, i64 %wide
               %term = load i32, ptr addrspace(1) %cell
               %result = sub i32 %term, %sum
               %next = add {flag} i32 %i, {step}
               %more = icmp ne i32 %{tested}, %u
               br i1 %more, label %loop, label %done
             done:"
        ));
    }
}

#[test]
fn halves_are_widened_within_products_and_sums() {
    // No NaN comes of these, but zeros of both signs and denormals do.
    for (op, operands) in
        [("fmul", "%x, %y"), ("fmul", "%z, %x"), ("fadd", "%x, %z"), ("fsub", "%y, %x"), ("fsub", "%x, 1000.0")]
    {
        run(&format!(
            "%finite = and i32 %a, u0xbfffbfff
             %pair = bitcast i32 %finite to <2 x half>
             %high = extractelement <2 x half> %pair, i32 1
             %low = extractelement <2 x half> %pair, i32 0
             %x = fpext half %high to float
             %z = fpext half %low to float
             %bits = and i32 %b, u0xbfffffff
             %y = bitcast i32 %bits to float
             %r = {op} float {operands}
             %result = bitcast float %r to i32"
        ));
    }
}

#[test]
fn a_multiply_add_takes_a_literal_in_any_place() {
    for args in ["%x, float %y, float 1000.0", "%x, float 1000.0, float %y", "1000.0, float %x, float %y"] {
        run(&format!(
            "%x = sitofp i32 %a to float
             %y = sitofp i32 %b to float
             %r = call float @llvm.fma.f32(float {args})
             %result = bitcast float %r to i32"
        ));
    }
}

#[test]
fn shorts_are_worked_on_in_pairs() {
    let others =
        ["%y", "%w", "splat (i16 3)", "splat (i16 -1)", "<i16 1, i16 0>", "<i16 0, i16 16256>", "splat (i16 15360)"];
    let intrinsics = ["umin", "umax", "smin", "smax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"];
    for op in ["add", "sub", "mul", "and", "shl", "lshr", "ashr"].into_iter().chain(intrinsics) {
        for other in others {
            let mask = if op.contains("sh") { 15 } else { -1 };
            let operation = match intrinsics.contains(&op) {
                true => format!("call <2 x i16> @llvm.{op}.v2i16(<2 x i16> %x, <2 x i16> %z)"),
                false => format!("{op} <2 x i16> %x, %z"),
            };
            let body = format!(
                "%x = bitcast i32 %a to <2 x i16>
                 %y = bitcast i32 %b to <2 x i16>
                 %w = bitcast i32 %u to <2 x i16>
                 %z = and <2 x i16> {other}, splat (i16 {mask})
                 %r = {operation}
                 %result = bitcast <2 x i16> %r to i32"
            );
            run(&body);
            if other == "%y" {
                assert!(on("gfx1100").instructions(&kernel(&body), &["v_perm", "v_bfe", "v_lshrrev_b32"]).is_empty());
            }
        }
    }
}
