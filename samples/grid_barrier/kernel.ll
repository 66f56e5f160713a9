; Pascal's triangle. `rows` holds two rows with a cell for each work-item, and each step makes one from the other.
; A step reads what another workgroup wrote in the last, so the whole grid must meet between them.

declare void @wait_for_groups(ptr addrspace(1), i32, i32) convergent

define amdgpu_kernel void @pascal(ptr addrspace(1) %rows, ptr addrspace(1) %arrivals, i32 %groups, i32 %steps) {
entry:
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %first = mul i32 %group, 64
  %i = add i32 %first, %item
  %width = mul i32 %groups, 64
  %before = add i32 %i, %width
  %previous = sub i32 %before, 1
  %left = urem i32 %previous, %width
  %second = getelementptr i32, ptr addrspace(1) %rows, i32 %width
  %leader = icmp eq i32 %item, 0
  br label %step
step:
  %done = phi i32 [ 0, %entry ], [ %round, %met ]
  %from = phi ptr addrspace(1) [ %rows, %entry ], [ %to, %met ]
  %to = phi ptr addrspace(1) [ %second, %entry ], [ %from, %met ]
  %round = add i32 %done, 1
  %above = getelementptr i32, ptr addrspace(1) %from, i32 %i
  %beside = getelementptr i32, ptr addrspace(1) %from, i32 %left
  %below = getelementptr i32, ptr addrspace(1) %to, i32 %i
  %x = load i32, ptr addrspace(1) %above
  %y = load i32, ptr addrspace(1) %beside
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %below

  ; The workgroup gathers, its leader meets the other leaders, and the workgroup goes on.
  call void @barrier()
  br i1 %leader, label %meet, label %met
meet:
  fence syncscope("agent") release
  call void @wait_for_groups(ptr addrspace(1) %arrivals, i32 %groups, i32 %round)
  fence syncscope("agent") acquire
  br label %met
met:
  call void @barrier()
  %more = icmp ult i32 %round, %steps
  br i1 %more, label %step, label %end
end:
  ret void
}

define internal void @barrier() convergent {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}
