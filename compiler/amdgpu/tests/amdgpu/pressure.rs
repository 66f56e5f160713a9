//! More live values than there are registers.

use crate::harness::{agree, families, on};

/// `count` values are loaded from `%from`, changed together by a divergent loop, and then stored.
fn kernel(count: u32, from: &str) -> String {
    let each = |line: &dyn Fn(u32) -> String| (0..count).map(line).collect::<Vec<_>>().join("\n");
    let loads = each(&|n| {
        format!(
            "%at{n} = getelementptr i32, ptr addrspace(1) {from}, i32 {n}\n%first{n} = load i32, ptr addrspace(1) %at{n}"
        )
    });
    let phis = each(&|n| format!("%old{n} = phi i32 [ %first{n}, %entry ], [ %new{n}, %loop ]"));
    let steps =
        each(&|n| format!("%twice{n} = mul i32 %old{n}, 3\n%new{n} = xor i32 %twice{n}, %old{}", (n + 7) % count));
    let stores = each(&|n| {
        format!(
            "%to{n} = getelementptr i32, ptr addrspace(1) %out.own, i32 {n}\nstore i32 %new{n}, ptr addrspace(1) %to{n}"
        )
    });
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %out) {{
         entry:
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %in.own = getelementptr i32, ptr addrspace(1) %in, i32 %id
           %out.own = getelementptr [{count} x i32], ptr addrspace(1) %out, i32 %id
           {loads}
           br label %loop
         loop:
           %round = phi i32 [ 0, %entry ], [ %next, %loop ]
           {phis}
           {steps}
           %next = add i32 %round, 1
           %again = icmp ult i32 %round, %id
           br i1 %again, label %loop, label %done
         done:
           {stores}
           ret void
         }}"
    )
}

fn check(count: u32, from: &str) {
    let input: Vec<u32> = (0..count + 3).map(|n| n.wrapping_mul(0x9e37_79b9)).collect();
    agree(families(), &kernel(count, from), 3, &[&input, &vec![0; 3 * count as usize]]);
}

#[test]
fn vector_values_go_to_scratch() {
    assert!(on("gfx1100").kernel(&kernel(300, "%in.own")).metadata.vgpr_spill_count > 0);
    check(300, "%in.own");
}

#[test]
fn scalar_values_go_to_lanes() {
    assert!(on("gfx1100").kernel(&kernel(200, "%in")).metadata.sgpr_spill_count > 0);
    check(200, "%in");
}

#[test]
fn slots_beyond_the_offset_field_are_reached() {
    let input: Vec<u32> = (0..1202).collect();
    agree([on("gfx900")].into_iter(), &kernel(1200, "%in.own"), 2, &[&input, &[0; 2400]]);
}

#[test]
fn reloads_share_their_waits() {
    let source = kernel(300, "%in.own");
    let count = |prefix| on("gfx1100").instructions(&source, &[prefix]).len();
    let code = on("gfx1100").instructions(&source, &["scratch_load", "v_"]);
    let groups =
        code.chunk_by(|a, b| a.starts_with("v_") == b.starts_with("v_")).filter(|run| !run[0].starts_with("v_"));
    assert!(4 * groups.count() < count("scratch_load"));
}

#[test]
fn loads_are_not_spilled_while_they_are_under_way() {
    let code = on("gfx1100").instructions(&kernel(400, "%in.own"), &["global_load", "scratch_store"]);
    let is_load = |inst: &String| inst.starts_with("global_load");
    let groups = code.chunk_by(|a, b| is_load(a) == is_load(b)).filter(|run| is_load(&run[0])).count();
    assert!(groups < 10, "the loads are in {groups} groups");
}

/// Each store gathers four values that are far apart, while all but a few of the registers are taken.
#[test]
fn tuples_are_gathered_within_the_registers_that_cost_no_occupancy() {
    const COUNT: u32 = 92;
    let each = |count: u32, line: &dyn Fn(u32) -> String| (0..count).map(line).collect::<Vec<_>>().join("\n");
    let loads = each(COUNT / 4, &|n| {
        let part = |part: u32| format!("%x{} = extractelement <4 x i32> %four{n}, i32 {part}", 4 * n + part);
        format!(
            "%at{n} = getelementptr <4 x i32>, ptr addrspace(1) %own, i32 {n}
             %four{n} = load volatile <4 x i32>, ptr addrspace(1) %at{n}
             {}",
            each(4, &part)
        )
    });
    let stores = each(COUNT / 4, &|n| {
        let part = |part: u32| {
            let so_far = if part == 0 { "poison".into() } else { format!("%v{n}.{}", part - 1) };
            format!("%v{n}.{part} = insertelement <4 x i32> {so_far}, i32 %x{}, i32 {part}", n + part * COUNT / 4)
        };
        format!("{}\nstore volatile <4 x i32> %v{n}.3, ptr addrspace(1) %at{n}", each(4, &part))
    });
    let source = format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) %data) {{
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           %own = getelementptr [{COUNT} x i32], ptr addrspace(1) %data, i32 %id
           {loads}
           {stores}
           ret void
         }}"
    );
    assert!(on("gfx1100").kernel(&source).descriptor.vgprs <= 96);
    agree(families(), &source, 2, &[&Vec::from_iter(0..2 * COUNT)]);
}
