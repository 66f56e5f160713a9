//! Inline assembly, in the forms that kernel libraries write.

use wavejit_isa::{Feature, Opcode};

use crate::harness::{Launch, Processor, families, families_with, kernel_on_cells, on};

fn kernel(body: &str) -> String {
    format!("@lds = addrspace(3) global [128 x i32] undef\n{}", kernel_on_cells(body))
}

fn input(item: u32) -> u32 {
    item * 37 % 101
}

fn expect(processor: Processor, body: &str, expected: impl Fn(u32, u32) -> u32) {
    let cells = Vec::from_iter((0..128).map(input));
    let found = processor.load(&kernel(body)).run("k", Launch::new(1, 128), &[&cells]).remove(0);
    assert_eq!(found, Vec::from_iter((0..128).map(|item| expected(item, input(item)))), "{processor}");
}

#[test]
fn inputs_outlive_the_outputs_that_are_tied_to_them() {
    let body = r#"%both = call { i32, i32 } asm "v_mad_u32_u24 $0, $2, $3, $0 ; one
            v_mad_u32_u24 $1, $2, $6, $1 // two", "=v,=v,v,s,0,1,n"(i32 %x, i32 3, i32 %x, i32 %x, i8 5)
        %a = extractvalue { i32, i32 } %both, 0
        %b = extractvalue { i32, i32 } %both, 1
        %c = mul i32 %a, %b
        %r = xor i32 %c, %x"#;
    families().for_each(|processor| expect(processor, body, |_, x| (4 * x * 6 * x) ^ x));
}

#[test]
fn an_output_is_apart_from_the_inputs_and_named_registers_harm_nothing() {
    let body = r#"%y = call i32 asm "v_mov_b32 $0, 1\0Av_mov_b32 v0, 0\0Av_mov_b32 v1, $1\0As_mov_b32 s32, 8
            v_cmp_lt_u32 50, v1\0Av_cndmask_b32 v0, v0, $0\0Av_lshlrev_b32 $0, s32, v0", "=v,v,~{v0},~{v1},~{vcc}"(i32 %x)
        %z = call i32 asm "v_xor_b32 v7, v7, v3", "={v7},{v7},{v3}"(i32 %y, i32 %id)
        %r = add i32 %z, %x"#;
    families().for_each(|processor| expect(processor, body, |i, x| (u32::from(x > 50) << 8 ^ i) + x));
}

#[test]
fn scalar_results_and_loops() {
    let body = r#"%n = call i32 asm sideeffect "s_mov_b32 $0, 0\0As_mov_b32 s9, $1
          again_${:uid}: s_cmp_eq_u32 s9, 0\0As_cbranch_scc1 1f
            s_add_u32 $0, $0, s9\0As_sub_u32 s9, s9, 1\0As_branch again_${:uid}
          1:", "=&s,s,~{scc}"(i32 10)
        %is_big = icmp ugt i32 %n, 50
        %r = select i1 %is_big, i32 %n, i32 %x"#;
    families().for_each(|processor| expect(processor, body, |_, _| 55));
}

#[test]
fn the_bytes_of_a_dot_product_by_sdwa() {
    let body = r#"%a = mul i32 %x, -2
        %both = call { i32, i32 } asm "v_mul_i32_i24 $0, sext($2), sext($3) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_0 src1_sel:BYTE_0
            v_mul_i32_i24 $1, sext($2), sext($3) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:BYTE_1 src1_sel:BYTE_0
            v_add3_u32 $0, $0, $1, 1", "=&v,=&v,v,v"(i32 %a, i32 %id)
        %r = extractvalue { i32, i32 } %both, 0"#;
    for processor in ["gfx900", "gfx942", "gfx1010"].map(on) {
        expect(processor, body, |i, x| {
            let [low, high, ..] = (x as i32 * -2).to_le_bytes().map(|byte| i32::from(byte as i8));
            ((low + high) * i as i32 + 1) as u32
        });
    }
}

/// The result is used at once, with no wait of the program's own.
#[test]
fn a_load_under_a_narrower_exec() {
    let body = r#"%base = ptrtoint ptr addrspace(1) %cells to i64
        %halves = insertelement <2 x i64> <i64 0, i64 580542139466240>, i64 %base, i32 0
        %resource = bitcast <2 x i64> %halves to <4 x i32>
        %offset = shl i32 %id, 2
        %flag = and i32 %id, 1
        %saved = call i64 @llvm.amdgcn.ballot.i64(i1 true)
        %y = call i32 asm sideeffect "s_nop 4\0Av_cmpx_le_u32 exec, 1, $4\0Abuffer_load_dword $0, $1, $2, 0 offen offset:$3
            s_mov_b64 exec $5", "=v,v,s,n,v,s,0,~{memory}"(i32 %offset, <4 x i32> %resource, i32 0, i32 %flag, i64 %saved, i32 -1)
        %r = add i32 %y, 2"#;
    for processor in ["gfx803", "gfx900", "gfx90a", "gfx942"].map(on) {
        expect(processor, body, |i, x| if i % 2 == 1 { x + 2 } else { 1 });
    }
}

#[test]
fn a_barrier_orders_lds() {
    let body = |barrier: &str| {
        format!(
            r#"%own = getelementptr i32, ptr addrspace(3) @lds, i32 %id
            store i32 %x, ptr addrspace(3) %own
            call void asm sideeffect "{barrier}", ""()
            %j = xor i32 %id, 127
            %other = getelementptr i32, ptr addrspace(3) @lds, i32 %j
            %r = load i32, ptr addrspace(3) %other"#
        )
    };
    for processor in families() {
        let barrier = match processor.0.has(Opcode::SBarrier) {
            true => r";;;a comment\0As_waitcnt lgkmcnt(0)\0As_barrier",
            false => r"s_wait_dscnt 0x0\0As_barrier_signal -1\0As_barrier_wait -1",
        };
        expect(processor, &body(barrier), |i, _| input(127 - i));
    }
}

const THROUGH_M0: &str = r#"%wave = and i32 %id, -64
    %start = getelementptr i32, ptr addrspace(3) @lds, i32 %wave
    call void asm sideeffect "s_mov_b32 m0, $0", "s,~{memory}"(ptr addrspace(3) %start)
    BETWEEN
    call void asm sideeffect "global_load_lds_dword $0, off", "v,~{memory}"(ptr addrspace(1) %cell)
    %own = getelementptr i32, ptr addrspace(3) @lds, i32 %id
    %y = load i32, ptr addrspace(3) %own
    %r = add i32 %y, %id"#;

#[test]
fn m0_lasts_from_one_statement_to_the_next() {
    expect(on("gfx942"), &THROUGH_M0.replace("BETWEEN", ""), |i, x| x + i);
    let message = "call void @llvm.amdgcn.s.sendmsg(i32 1, i32 0)";
    assert!(on("gfx942").refusal(&kernel(&THROUGH_M0.replace("BETWEEN", message))).contains("reads `m0`"));
}

#[test]
fn a_product_in_accumulators_is_that_of_the_intrinsic() {
    let body = |product: &str| {
        format!(
            r#"%f = uitofp i32 %x to float
            %c = insertelement <4 x float> splat (float 2.0), float %f, i32 1
            %once = call <4 x float> {product}
            %twice = call <4 x float> {}
            %sum = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %twice)
            %r = fptoui float %sum to i32"#,
            product.replace("%c", "%once")
        )
    };
    let intrinsic = "@llvm.amdgcn.mfma.f32.16x16x4f32(float %f, float 3.0, <4 x float> %c, i32 0, i32 0, i32 0)";
    let assembly = r#"asm "v_mfma_f32_16x16x4f32 $0, $1, $2, $0", "=a,v,a,0"(float %f, float 3.0, <4 x float> %c)"#;
    let cells = Vec::from_iter((0..128).map(input));
    for processor in families_with(Feature::Agprs).chain([on("gfx908")]) {
        let expected = processor.load(&kernel(&body(intrinsic))).run("k", Launch::new(1, 128), &[&cells]).remove(0);
        expect(processor, &body(assembly), |i, _| expected[i as usize]);
    }
}

#[test]
fn hazards_within_and_around_a_statement_are_kept_apart() {
    let body = r#"%y = add i32 %x, 1
        %z = call i32 asm "v_mov_b32 $0, $1 quad_perm:[1,0,3,2]\0Av_mov_b32 $0, $0 row_half_mirror", "=v,v"(i32 %y)
        %s = call i32 asm "v_readfirstlane_b32 $0, $1\0Av_readlane_b32 $0, $2, $0", "=&s,v,v"(i32 2, i32 %z)
        %t = and i32 %s, 0
        %r = or i32 %z, %t"#;
    families_with(Feature::Dpp).for_each(|processor| expect(processor, body, |i, _| input(i ^ 6) + 1));
}

#[test]
fn narrow_and_wide_operands_in_a_divergent_loop() {
    let body = r#"br label %loop
      loop:
        %round = phi i32 [0, %entry], [%next, %loop]
        %sum = phi i64 [1, %entry], [%more, %loop]
        %short = trunc i32 %round to i16
        %more = call i64 asm "v_and_b32 v9, 0xffff, $2\0Av_mad_u64_u32 $0, s[4:5], v9, 3, $1", "=v,v,v"(i64 %sum, i16 %short)
        %next = add i32 %round, 1
        %again = icmp ult i32 %round, %x
        br i1 %again, label %loop, label %done
      done:
        %r = trunc i64 %more to i32"#;
    for processor in families().filter(|processor| processor.0.has(Opcode::VMadU64U32) && processor.0.wave_size() == 64)
    {
        expect(processor, body, |_, x| 1 + 3 * x * (x + 1) / 2);
    }
}

/// Each statement swaps two pairs and changes a third value, while more values are live than there are registers.
#[test]
fn statements_among_spills() {
    let count = 70;
    let mut body = String::new();
    for n in 0..count {
        body += &format!("%a{n} = load volatile i32, ptr addrspace(1) %cell\n%b{n} = add i32 %a{n}, {n}\n");
    }
    body += "%s0 = add i32 %id, 0\n";
    for n in 0..count {
        body += &format!(
            r#"%p{n} = insertelement <2 x i32> <i32 0, i32 3>, i32 %b{}, i32 0
            %t{n} = call {{ i32, <2 x i32>, i32 }} asm sideeffect "v_mov_b32 v2, $0\0Av_mov_b32 v3, $3\0Av_lshlrev_b64 v[2:3], 1, v[2:3]
              v_xor_b32 $0, v2, $2\0Av_lshlrev_b64 $1, 1, $1", "=v,=v,=v,v,0,1,2"(i32 %b{n}, i32 %s{n}, <2 x i32> %p{n}, i32 %b{n})
            %u{n} = extractvalue {{ i32, <2 x i32>, i32 }} %t{n}, 0
            %v{n} = extractvalue {{ i32, <2 x i32>, i32 }} %t{n}, 1
            %w{n} = extractelement <2 x i32> %v{n}, i32 0
            %s{} = add i32 %u{n}, %w{n}
            "#,
            count - 1 - n,
            n + 1
        );
    }
    body += &format!("%r = add i32 %s{count}, 0");
    for processor in ["gfx900", "gfx90a", "gfx1100"].map(on) {
        expect(processor, &body, |i, x| {
            (0..count).fold(i, |s, n| (s << 1 ^ (x + n)).wrapping_add((x + count - 1 - n) << 1))
        });
    }
}

#[test]
fn what_would_depend_on_the_code_around_it_is_refused() {
    for (text, constraints, cause) in [
        ("v_mov_b32 $0, v0", "=v,v", "reads `v0`, which the statement has not set"),
        ("v_cndmask_b32 $0, 0, $1", "=v,v", "reads `vcc_lo`"),
        ("s_cselect_b32 $0, 0, $1", "=s,s", "reads `scc`"),
        ("v_cmpx_eq_u32 vcc, 0, $1", "=v,v", "does not put it back"),
        ("s_mov_b32 flat_scratch_lo, $1", "=v,s", "writes `flat_scratch_lo`"),
        ("s_setpc_b64 0", "=v,v", "jump out"),
        ("s_branch 4", "=v,v", "to a label"),
        ("s_branch away", "=v,v", "one label `away`"),
        (".rept 4", "=v,v", "directives"),
        ("s_movrels_b32 $0, $1", "=s,s", "indexed"),
        ("v_mov_b32 $0, $2", "=v,v", "`$2` names no operand"),
        ("v_mov_b32 $0, $1", "=v,n", "`$1` must be a constant"),
        ("v_mov_b32 $0, $1", "=s,v", "in `v_mov_b32 $0, $1`: destination 0 is of the wrong kind"),
        ("v_mov_b32 $0, $1", "=a,v", "no AGPRs"),
        ("v_mov_b32 $0, $1", "=v,{exec_lo}", "cannot be in `exec_lo`"),
        ("add.s32 $0, $1, 1;", "=r,r", "no instruction that wavejit knows on gfx900"),
    ] {
        let body = format!(r#"%r = call i32 asm sideeffect "{text}", "{constraints}"(i32 %x)"#);
        let message = on("gfx900").refusal(&kernel(&body));
        assert!(message.contains(cause) && message.contains("call i32 asm"), "{message}");
    }
    let crowded =
        format!(r#"call void asm "s_nop 0", "v,v,v,v"({0}, {0}, {0}, {0}) %r = add i32 0, 0"#, "<32 x i32> undef");
    assert!(on("gfx900").refusal(&kernel(&crowded)).contains("may not fit"));
}
