; Adds `count` words to `total`. A workgroup has 256 work-items.

@partial = internal addrspace(3) global [256 x i64] poison

define amdgpu_kernel void @sum(ptr addrspace(1) %total, ptr addrspace(1) %values, i32 %count) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 256
  %i = add i32 %first, %item
  %mine = getelementptr i64, ptr addrspace(3) @partial, i32 %item
  %inside = icmp ult i32 %i, %count
  br i1 %inside, label %fetch, label %share
fetch:
  %slot = getelementptr i32, ptr addrspace(1) %values, i32 %i
  %word = load i32, ptr addrspace(1) %slot
  %wide = zext i32 %word to i64
  br label %share
share:
  %value = phi i64 [ %wide, %fetch ], [ 0, %entry ]
  store i64 %value, ptr addrspace(3) %mine
  br label %round

; Each round, the lower half of the partial sums takes in the upper half.
round:
  %half = phi i32 [ 128, %share ], [ %quarter, %next ]
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %lower = icmp ult i32 %item, %half
  br i1 %lower, label %fold, label %next
fold:
  %theirs = getelementptr i64, ptr addrspace(3) %mine, i32 %half
  %x = load i64, ptr addrspace(3) %mine
  %y = load i64, ptr addrspace(3) %theirs
  %both = add i64 %x, %y
  store i64 %both, ptr addrspace(3) %mine
  br label %next
next:
  %quarter = lshr i32 %half, 1
  %more = icmp ne i32 %quarter, 0
  br i1 %more, label %round, label %folded

; One atomic for each workgroup, instead of one for each word.
folded:
  %leader = icmp eq i32 %item, 0
  br i1 %leader, label %publish, label %done
publish:
  %all = load i64, ptr addrspace(3) @partial
  atomicrmw add ptr addrspace(1) %total, i64 %all syncscope("agent") monotonic
  br label %done
done:
  ret void
}
