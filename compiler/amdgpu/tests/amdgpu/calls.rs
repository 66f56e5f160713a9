//! The calling convention of plain functions.

use crate::harness::{agree, families, kernel_on_cells, on};

const ITEMS: u32 = 70;

/// Runs `body`, which makes the `i32` `%r` from `%x` and `%id`, next to `functions`.
fn check(functions: &str, body: &str) {
    let source = format!("{functions}\n{}", kernel_on_cells(body));
    agree(families(), &source, ITEMS, &[&Vec::from_iter((0..ITEMS).map(|id| id.wrapping_mul(0x9e37_79b9) >> 8))]);
}

#[test]
fn arguments_and_results_of_mixed_types() {
    check(
        "define { i64, half, i1 } @mix(i1 %flag, i8 signext %byte, double %wide, <3 x i16> %shorts) noinline {
          %a = sext i8 %byte to i64
          %b = fptosi double %wide to i64
          %c = select i1 %flag, i64 %a, i64 %b
          %short = extractelement <3 x i16> %shorts, i32 2
          %d = uitofp i16 %short to half
          %e = icmp slt i8 %byte, 0
          %r0 = insertvalue { i64, half, i1 } poison, i64 %c, 0
          %r1 = insertvalue { i64, half, i1 } %r0, half %d, 1
          %r2 = insertvalue { i64, half, i1 } %r1, i1 %e, 2
          ret { i64, half, i1 } %r2
        }",
        "%flag = trunc i32 %id to i1
        %byte = trunc i32 %x to i8
        %wide = uitofp i32 %x to double
        %all = call { i64, half, i1 } @mix(i1 %flag, i8 signext %byte, double %wide, <3 x i16> <i16 1, i16 2, i16 3>)
        %long = extractvalue { i64, half, i1 } %all, 0
        %half = extractvalue { i64, half, i1 } %all, 1
        %is.negative = extractvalue { i64, half, i1 } %all, 2
        %low = trunc i64 %long to i32
        %three = fptoui half %half to i32
        %more = select i1 %is.negative, i32 %three, i32 %id
        %r = add i32 %low, %more",
    );
}

#[test]
fn more_arguments_and_results_than_registers_carry() {
    check(
        "define <48 x i32> @square(<48 x i32> %v) noinline {
          %r = mul <48 x i32> %v, %v
          ret <48 x i32> %r
        }",
        "%some = insertelement <48 x i32> splat (i32 3), i32 %x, i32 47
        %v = insertelement <48 x i32> %some, i32 %id, i32 33
        %squares = call <48 x i32> @square(<48 x i32> %v)
        %r = call i32 @llvm.vector.reduce.add.v48i32(<48 x i32> %squares)",
    );
}

#[test]
fn recursion_of_a_different_depth_in_each_lane() {
    check(
        "define i32 @branching(i32 %n, i32 %seed) {
        entry:
          %is.leaf = icmp ult i32 %n, 2
          br i1 %is.leaf, label %leaf, label %split
        leaf:
          ret i32 %seed
        split:
          %one = sub i32 %n, 1
          %two = sub i32 %n, 2
          %left = call i32 @branching(i32 %one, i32 %seed)
          %right = call i32 @branching(i32 %two, i32 %left)
          %mixed = mul i32 %left, %n
          %r = add i32 %mixed, %right
          ret i32 %r
        }",
        "%depth = urem i32 %id, 6\n%r = call i32 @branching(i32 %depth, i32 %x)",
    );
}

#[test]
fn each_lane_calls_its_own_function() {
    let function = |name, op| format!("define i32 @{name}(i32 %x) {{\n%r = {op} i32 %x, 5\nret i32 %r\n}}\n");
    let table = "@table = addrspace(4) constant [3 x ptr] [ptr @plus, ptr @times, ptr @less]\n";
    check(
        &(function("plus", "add") + &function("times", "mul") + &function("less", "sub") + table),
        "%which = urem i32 %x, 3
        %entry.at = getelementptr ptr, ptr addrspace(4) @table, i32 %which
        %callee = load ptr, ptr addrspace(4) %entry.at
        %r = call i32 %callee(i32 %x)",
    );
}

#[test]
fn frames_lie_above_their_callers() {
    check(
        "define void @scribble(ptr addrspace(5) byval([4 x i32]) %copy, ptr addrspace(5) %result, i32 %at) noinline {
          %own = alloca [4 x i32], addrspace(5)
          store volatile [4 x i32] [i32 1, i32 2, i32 3, i32 4], ptr addrspace(5) %own
          %from = getelementptr i32, ptr addrspace(5) %own, i32 %at
          %to = getelementptr i32, ptr addrspace(5) %copy, i32 %at
          %a = load volatile i32, ptr addrspace(5) %from
          %b = load i32, ptr addrspace(5) %to
          store volatile i32 0, ptr addrspace(5) %to
          %sum = add i32 %a, %b
          store i32 %sum, ptr addrspace(5) %result
          ret void
        }",
        "%array = alloca [4 x i32], addrspace(5)
        %result = alloca i32, addrspace(5)
        store [4 x i32] zeroinitializer, ptr addrspace(5) %array
        %at = and i32 %id, 3
        %element = getelementptr i32, ptr addrspace(5) %array, i32 %at
        store i32 %x, ptr addrspace(5) %element
        call void @scribble(ptr addrspace(5) byval([4 x i32]) %array, ptr addrspace(5) %result, i32 %at)
        %kept = load i32, ptr addrspace(5) %element
        %sum = load i32, ptr addrspace(5) %result
        %r = mul i32 %kept, %sum",
    );
}

#[test]
fn an_allocation_of_a_size_known_only_at_run_time() {
    check(
        "define i32 @spill(i32 %x) noinline {
          %own = alloca i32, addrspace(5)
          store volatile i32 %x, ptr addrspace(5) %own
          %r = load volatile i32, ptr addrspace(5) %own
          ret i32 %r
        }",
        "%last = and i32 %id, 15
        %count = add i32 %last, 1
        %first = alloca i32, i32 %count, addrspace(5)
        %second = alloca i32, i32 %count, align 64, addrspace(5)
        %end = getelementptr i32, ptr addrspace(5) %first, i32 %last
        store volatile i32 %x, ptr addrspace(5) %end
        store volatile i32 %id, ptr addrspace(5) %second
        %a = call i32 @spill(i32 7)
        %b = load volatile i32, ptr addrspace(5) %end
        %c = load volatile i32, ptr addrspace(5) %second
        %product = mul i32 %a, %b
        %r = add i32 %product, %c",
    );
}

#[test]
fn a_callee_shares_lds_with_its_kernel() {
    check(
        "@first = internal addrspace(3) global [70 x i32] poison
        @second = internal addrspace(3) global [70 x i32] poison
        define i32 @exchange(i32 %id, i32 %x) noinline {
          %own = getelementptr i32, ptr addrspace(3) @second, i32 %id
          store i32 %x, ptr addrspace(3) %own
          fence syncscope(\"workgroup\") release
          call void @llvm.amdgcn.s.barrier()
          fence syncscope(\"workgroup\") acquire
          %mirror = sub i32 69, %id
          %other = getelementptr i32, ptr addrspace(3) @second, i32 %mirror
          %r = load i32, ptr addrspace(3) %other
          ret i32 %r
        }",
        "%own = getelementptr i32, ptr addrspace(3) @first, i32 %id
        store volatile i32 %id, ptr addrspace(3) %own
        %other = call i32 @exchange(i32 %id, i32 %x)
        %kept = load volatile i32, ptr addrspace(3) %own
        %r = add i32 %other, %kept",
    );
}

#[test]
fn a_call_to_an_undefined_function_is_refused_by_name() {
    let source = "declare void @elsewhere()\ndefine amdgpu_kernel void @k() {\ncall void @elsewhere()\nret void\n}";
    assert!(on("gfx900").refusal(source).contains("elsewhere"));
}
