; seed 5: 1 groups of 48 x 1 x 1 items, each with 32 bytes of results
; Atomic and volatile accesses through a pointer into any memory, a stack that grows, and addresses in variables.
target triple = "amdgcn-amd-amdhsa"

@cells = internal addrspace(3) global [48 x i64] poison
@link = addrspace(1) global <{ i8, ptr addrspace(1) }> <{ i8 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @"a table", i64 4) }>
@"a table" = addrspace(1) global [3 x i32] [i32 10, i32 20, i32 30]

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %item
  %zero.byte = load i8, ptr addrspace(1) %in
  %zero = zext i8 %zero.byte to i32
  %count = add i32 %zero, 3
  %stack = alloca i64, i32 %count, align 8, addrspace(5)
  %private = getelementptr i64, ptr addrspace(5) %stack, i32 2
  %local = getelementptr i64, ptr addrspace(3) @cells, i32 %item
  %flat.private = addrspacecast ptr addrspace(5) %private to ptr
  %flat.local = addrspacecast ptr addrspace(3) %local to ptr
  %flat.global = addrspacecast ptr addrspace(1) %mine to ptr
  %kind = urem i32 %item, 3
  %is.one = icmp eq i32 %kind, 1
  %is.two = icmp eq i32 %kind, 2
  %either = select i1 %is.one, ptr %flat.local, ptr %flat.global
  %flat = select i1 %is.two, ptr %flat.private, ptr %either

  %link.at = getelementptr i8, ptr addrspace(1) @link, i32 1
  %linked = load ptr addrspace(1), ptr addrspace(1) %link.at, align 1
  %start = load i64, ptr addrspace(1) %linked, align 4
  store atomic i64 %start, ptr %flat syncscope("agent") release, align 8
  %old.long = atomicrmw sub ptr %flat, i64 21 syncscope("agent") seq_cst
  %second.byte = getelementptr i8, ptr %flat, i32 1
  %old.byte = atomicrmw umin ptr %second.byte, i8 9 syncscope("workgroup") monotonic
  %pair = cmpxchg ptr %flat, i16 2559, i16 5 acq_rel acquire
  %old.word = atomicrmw uinc_wrap ptr %flat, i32 -1 syncscope("agent") monotonic
  %end = load volatile i64, ptr %flat

  %is.shared = call i1 @llvm.amdgcn.is.shared(ptr %flat)
  %is.private = call i1 @llvm.amdgcn.is.private(ptr %flat)
  %shared.byte = zext i1 %is.shared to i8
  %private.byte = zext i1 %is.private to i8
  %old.short = extractvalue { i16, i1 } %pair, 0
  %a = insertvalue { i64, i64, i32, i16, i8, i8, i8 } zeroinitializer, i64 %end, 0
  %b = insertvalue { i64, i64, i32, i16, i8, i8, i8 } %a, i64 %old.long, 1
  %c = insertvalue { i64, i64, i32, i16, i8, i8, i8 } %b, i32 %old.word, 2
  %d = insertvalue { i64, i64, i32, i16, i8, i8, i8 } %c, i16 %old.short, 3
  %e = insertvalue { i64, i64, i32, i16, i8, i8, i8 } %d, i8 %shared.byte, 4
  %f = insertvalue { i64, i64, i32, i16, i8, i8, i8 } %e, i8 %private.byte, 5
  store { i64, i64, i32, i16, i8, i8, i8 } %f, ptr addrspace(1) %mine
  %last = getelementptr i8, ptr addrspace(1) %mine, i32 24
  store i8 %old.byte, ptr addrspace(1) %last
  %padding = getelementptr i8, ptr addrspace(1) %mine, i32 25
  call void @llvm.memset(ptr addrspace(1) %padding, i8 0, i32 7, i1 false)
  ret void
}
