//! Arrays in registers that are indexed at run time.

use std::fmt::Write;

use crate::harness::{agree, families, on};

const RELATIVE_MOVES: [&str; 2] = ["v_movrel", "s_set_gpr_idx_on"];

/// Six rounds of `body`, which turns `%array` and `%sum` into `%array.new` and `%sum.new`, given the uniform `%u`.
/// Lanes leave in different rounds if `rounds` is `%own`.
fn kernel(len: u32, rounds: &str, body: &str) -> String {
    let ty = format!("<{len} x i32>");
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(4) %in, ptr addrspace(1) %data) {{
         entry:
           %stack = alloca [{len} x i32], align 4, addrspace(5)
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %own = add i32 %id, 1
           %group = call i32 @llvm.amdgcn.workgroup.id.x()
           %six = add i32 %group, 6
           %slot = getelementptr [40 x i32], ptr addrspace(1) %data, i32 %id
           %first = load {ty}, ptr addrspace(1) %slot, align 4
           br label %loop
         loop:
           %round = phi i32 [ 0, %entry ], [ %next, %latch ]
           %array = phi {ty} [ %first, %entry ], [ %array.new, %latch ]
           %sum = phi i32 [ %id, %entry ], [ %sum.new, %latch ]
           %at = getelementptr i32, ptr addrspace(4) %in, i32 %round
           %u = load i32, ptr addrspace(4) %at
           {body}
           br label %latch
         latch:
           %next = add i32 %round, 1
           %again = icmp ult i32 %next, {rounds}
           br i1 %again, label %loop, label %exit
         exit:
           store {ty} %array.new, ptr addrspace(1) %slot, align 4
           %last = getelementptr i32, ptr addrspace(1) %slot, i32 39
           store i32 %sum.new, ptr addrspace(1) %last
           ret void
         }}"
    )
    .replace("ARRAY", &ty)
}

fn run(source: &str, uniforms: [u32; 6]) {
    let data: Vec<u32> = (0..240u32).map(|index| index.wrapping_mul(0x9e37_79b9)).collect();
    agree(families(), source, 6, &[&uniforms, &data]);
}

#[track_caller]
fn assert_relative_moves(source: &str, count: usize) {
    for processor in ["gfx900", "gfx942", "gfx1100"].map(on) {
        assert_eq!(processor.instructions(source, &RELATIVE_MOVES).len(), count, "{}", processor.assembly(source));
    }
}

const IN_VECTOR: &str = "%from = and i32 %u, 15
    %to = lshr i32 %u, 28
    %read = extractelement ARRAY %array, i32 %from
    %sum.new = add i32 %sum, %read
    %array.new = insertelement ARRAY %array, i32 %sum.new, i32 %to";
const UNIFORMS: [u32; 6] = [0, u32::MAX, 0x1000_0001, 0x7654_3217, 0x9000_0007, 0xe000_0009];

#[test]
fn a_uniform_index_takes_one_move_and_the_array_stays_where_it_is() {
    let source = kernel(16, "%six", IN_VECTOR);
    assert_relative_moves(&source, 2);
    let others = on("gfx1100").instructions(&source, &["v_mov_b32", "v_dual_mov", "v_swap", "v_cndmask"]);
    assert!(others.len() <= 1, "{others:?}");
    run(&source, UNIFORMS);
}

#[test]
fn an_element_of_64_bits_takes_two_moves() {
    let body = "%wide = bitcast ARRAY %array to <8 x i64>
        %from = and i32 %u, 7
        %to = lshr i32 %u, 29
        %read = extractelement <8 x i64> %wide, i32 %from
        %product = mul i64 %read, 81985529216486895
        %written = insertelement <8 x i64> %wide, i64 %product, i32 %to
        %array.new = bitcast <8 x i64> %written to ARRAY
        %low = trunc i64 %read to i32
        %sum.new = add i32 %sum, %low";
    for rounds in ["%six", "%own"] {
        assert_relative_moves(&kernel(16, rounds, body), 4);
        run(&kernel(16, rounds, body), UNIFORMS);
    }
}

#[test]
fn elements_of_64_bits_on_the_stack_take_any_index() {
    let body = "store ARRAY %array, ptr addrspace(5) %stack, align 4
        %index = urem i32 %u, 7
        %element = getelementptr i64, ptr addrspace(5) %stack, i32 %index
        %old = load i64, ptr addrspace(5) %element, align 4
        %new = mul i64 %old, 81985529216486895
        store i64 %new, ptr addrspace(5) %element, align 4
        %array.new = load ARRAY, ptr addrspace(5) %stack, align 4
        %sum.new = trunc i64 %new to i32";
    run(&kernel(14, "%six", body), UNIFORMS);
}

#[test]
fn an_array_that_arrives_in_another_order_is_lined_up_before_the_loop() {
    let order = Vec::from_iter((0..16).map(|n| format!("i32 {}", n * 7 % 16))).join(", ");
    let shuffle = format!("%first = shufflevector <16 x i32> %loaded, <16 x i32> poison, <16 x i32> <{order}>\n");
    for rounds in ["%six", "%own"] {
        let source = kernel(16, rounds, IN_VECTOR).replace("%first = load", "%loaded = load");
        let source = source.replacen("br label %loop", &format!("{shuffle}br label %loop"), 1);
        let assembly = on("gfx1100").assembly(&source);
        let body = assembly.split(".Lwj.f0.1:").nth(1).unwrap().split("s_cbranch").next().unwrap();
        assert!(
            body.contains("v_movreld") && !body.contains("v_mov_b32") && !body.contains("v_dual_mov"),
            "{assembly}"
        );
        run(&source, UNIFORMS);
    }
}

#[test]
fn bytes_stay_four_to_a_register() {
    let body = "%bytes = bitcast ARRAY %array to <32 x i8>
        %from = and i32 %u, 31
        %to = lshr i32 %u, 27
        %read = extractelement <32 x i8> %bytes, i32 %from
        %written = insertelement <32 x i8> %bytes, i8 %read, i32 %to
        %array.new = bitcast <32 x i8> %written to ARRAY
        %wide = sext i8 %read to i32
        %sum.new = add i32 %sum, %wide";
    assert_relative_moves(&kernel(8, "%six", body), 3);
    for body in [body, &body.replace("i32 %u,", "i32 %sum,")] {
        run(&kernel(8, "%own", body), UNIFORMS);
    }
}

#[test]
fn lanes_that_have_left_keep_their_array() {
    let source = kernel(16, "%own", IN_VECTOR);
    assert_relative_moves(&source, 2);
    run(&source, UNIFORMS);
}

#[test]
fn a_divergent_index_takes_selects() {
    let source = kernel(16, "%six", &IN_VECTOR.replace("i32 %u,", "i32 %sum,"));
    assert_relative_moves(&source, 0);
    run(&source, UNIFORMS);
}

#[test]
fn a_write_leaves_the_old_array_to_those_who_still_read_it() {
    let body = "%to = and i32 %u, 31
        %written = insertelement ARRAY %array, i32 %sum, i32 %to
        %array.new = add ARRAY %written, %array
        %sum.new = extractelement ARRAY %array.new, i32 %to";
    assert_relative_moves(&kernel(32, "%six", body), 2);
    run(&kernel(32, "%six", body), UNIFORMS);
}

#[test]
fn a_variable_on_the_stack_is_indexed_in_one_arm_of_a_branch() {
    let body = "store ARRAY %array, ptr addrspace(5) %stack, align 4
        %is_odd = trunc i32 %sum to i1
        br i1 %is_odd, label %odd, label %join
      odd:
        %index = urem i32 %u, 12
        %element = getelementptr i32, ptr addrspace(5) %stack, i32 %index
        %old = load i32, ptr addrspace(5) %element
        %new = mul i32 %old, %sum
        store i32 %new, ptr addrspace(5) %element
        br label %join
      join:
        %array.new = load ARRAY, ptr addrspace(5) %stack, align 4
        %sum.new = add i32 %sum, %round";
    for body in [body, &body.replace("urem i32 %u, 12", "lshr i32 %u, 29")] {
        assert_relative_moves(&kernel(12, "%six", body), 2);
        run(&kernel(12, "%six", body), UNIFORMS);
    }
}

/// Unlike an index, which must be in range, these may match no key at all.
#[test]
fn selects_with_any_keys_keep_their_meaning() {
    for (first, stride) in [(0u32, 1u32), (1, 1), (u32::MAX - 2, 1), (100, 4), (7, 3), (0, 1 << 29)] {
        let (mut reads, mut writes, mut tests) = (String::new(), String::new(), String::new());
        for (n, key) in (0..8).map(|n| (n, first.wrapping_add(n * stride))) {
            let m = n + 1;
            _ = writeln!(tests, "%e{n} = extractelement ARRAY %array, i32 {n}\n%is{n} = icmp eq i32 %u, {key}");
            _ = writeln!(reads, "%r{m} = select i1 %is{n}, i32 %e{n}, i32 %r{n}");
            _ = writeln!(writes, "%w{n} = select i1 %is{n}, i32 %sum.new, i32 %e{n}");
        }
        let inserts = (0..8).map(|n| format!("%a{} = insertelement ARRAY %a{n}, i32 %w{n}, i32 {}\n", n + 1, 7 - n));
        let body = format!(
            "{tests}%r0 = mul i32 %sum, 3\n{reads}%sum.new = xor i32 %r8, %r2\n{writes}%a0 = freeze ARRAY %array
             {}%array.new = freeze ARRAY %a8",
            inserts.collect::<String>()
        );
        let source = kernel(8, "%six", &body);
        let around = |key: u32| [key.wrapping_sub(stride), key.wrapping_sub(1), key, key.wrapping_add(1)];
        let ([a, b, c, d], [e, f, g, h]) = (around(first), around(first.wrapping_add(7 * stride)));
        run(&source, [a, b, c, d, e, f]);
        run(&source, [g, h, g.wrapping_add(stride), 1 << 31, u32::MAX, first.wrapping_add(3 * stride)]);
        if stride == 1 || stride == 4 {
            assert_relative_moves(&source, 2);
        }
    }
}
