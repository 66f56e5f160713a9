//! What the scheduler does to code that is too long for a file test.

use crate::harness::{Launch, evaluate, families, kernel_on_cells, on, parse};

fn lines(count: u32, line: impl Fn(u32) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

#[test]
fn work_before_a_long_chain_fills_its_stalls() {
    // Each key takes four instructions, which is as many as one link of the chain leaves room for.
    let key = |n| {
        format!(
            "%a{n} = call i32 @llvm.fshr.i32(i32 %x, i32 %id, i32 {})
             %b{n} = sub i32 %a{n}, {n}001
             %c{n} = call i32 @llvm.bitreverse.i32(i32 %b{n})
             %key{n} = sub i32 %c{n}, %id",
            n % 31 + 1
        )
    };
    let link = |n| format!("%s{} = call i32 @llvm.amdgcn.alignbyte(i32 %s{n}, i32 %key{n}, i32 1)", n + 1);
    let source =
        kernel_on_cells(&format!("{}%s0 = add i32 %x, 1\n{}%r = add i32 %s56, 0", lines(56, key), lines(56, link)));
    let code = on("gfx1100").instructions(&source, &["v_"]);
    let is_link = |inst: &String| inst.starts_with("v_alignbyte");
    let back_to_back = code.windows(2).filter(|pair| pair.iter().all(is_link)).count();
    assert!(back_to_back < 14, "{back_to_back} of 56 links wait for the one before");
}

#[test]
fn a_barrier_lets_only_the_kinds_in_its_mask_pass() {
    // Both loads would go early, to be in flight during the chain.
    let link = |n: u32| format!("%x{} = call i32 @llvm.amdgcn.lerp(i32 %x{n}, i32 %x{n}, i32 %x0)\n", n + 1);
    let chain = String::from_iter((0..40).map(link));
    let order = |mask: u32| {
        let source = format!(
            "define amdgpu_kernel void @k(ptr addrspace(1) %cells) {{
               %x0 = call i32 @llvm.amdgcn.workitem.id.x()
               %global = getelementptr i32, ptr addrspace(1) %cells, i32 %x0
               %local = inttoptr i32 %x0 to ptr addrspace(3)
               {chain}
               call void @llvm.amdgcn.sched.barrier(i32 {mask})
               %a = load i32, ptr addrspace(1) %global
               %b = load i32, ptr addrspace(3) %local
               %all = call i32 @llvm.amdgcn.perm(i32 %x40, i32 %a, i32 %b)
               store i32 %all, ptr addrspace(1) %global
               ret void
             }}"
        );
        let code = on("gfx900").instructions(&source, &["v_lerp", "global_load", "ds_read"]);
        let last = |name: &str| code.iter().rposition(|inst| inst.starts_with(name)).unwrap();
        ["global_load", "ds_read"].map(|load| last(load) < last("v_lerp"))
    };
    assert_eq!(order(0), [false, false]);
    assert_eq!(order(0x4), [false, false]);
    assert_eq!(order(0x20), [true, false]);
    assert_eq!(order(0x80), [false, true]);
    assert_eq!(order(0x10 | 0x100), [true, true]);
}

#[test]
fn groups_and_barriers_in_any_order_keep_the_results() {
    for stride in 1..=6 {
        let masks = Vec::from_iter((1..=12).map(|n| 1 << (n * stride % 11)));
        let group = |n: u32| {
            let mask = masks[n as usize];
            match (n + stride) % 4 {
                0 => format!("call void @llvm.amdgcn.sched.barrier(i32 {})", mask | 0x80),
                size => format!("call void @llvm.amdgcn.sched.group.barrier(i32 {mask}, i32 {size}, i32 0)"),
            }
        };
        let step = |n| {
            format!(
                "store i32 %v{n}, ptr addrspace(3) %own
                 %read{n} = load i32, ptr addrspace(3) %alias
                 %is{n} = icmp ult i32 %group, {n}
                 %step{n} = select i1 %is{n}, i32 %group, i32 77
                 %v{} = add i32 %read{n}, %step{n}
                 {}",
                n + 1,
                group(n)
            )
        };
        let body = format!(
            "%group = call i32 @llvm.amdgcn.workgroup.id.x()
             %own = getelementptr i32, ptr addrspace(3) @lds, i32 %id
             %alias = getelementptr i32, ptr addrspace(3) @lds, i32 %x
             %v0 = mul i32 %x, 3
             {}{}%r = xor i32 %v6, %x",
            lines(6, step),
            lines(6, |n| group(6 + n))
        );
        let source = format!("@lds = addrspace(3) global [8 x i32] undef\n{}", kernel_on_cells(&body));
        let cells = Vec::from_iter(0..8u32);
        let ungrouped = source.lines().filter(|line| !line.contains("amdgcn.sched")).collect::<Vec<_>>().join("\n");
        let expected = evaluate(&parse(&ungrouped), "k", 8, &[&cells]);
        for processor in families() {
            assert_eq!(processor.load(&source).run("k", Launch::new(1, 8), &[&cells]), expected, "{processor}");
        }
    }
}
