; seed 5686: 1 groups of 1 x 1 x 1 items, each with 192 bytes of results
; A store that sinks to join another must not pass a load that rises to join another.
@slices = internal addrspace(3) global [128 x i8] poison, align 16

define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out, i16 %p0, i32 %p1, float %p2, float %p3) {
b0:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %size = add i32 0, 1
  %first = mul i32 %group, %size
  %item = add i32 %first, %id
  %results = getelementptr inbounds [192 x i8], ptr addrspace(1) %out, i32 %item
  %own = getelementptr inbounds [128 x i8], ptr addrspace(1) %work, i32 %item
  %lds = getelementptr inbounds [128 x i8], ptr addrspace(3) @slices, i32 %id
  call void @llvm.memcpy(ptr addrspace(3) align 16 %lds, ptr addrspace(1) align 16 %own, i32 128, i1 false)
  %t1.p = getelementptr inbounds i8, ptr addrspace(3) %lds, i32 4
  store i64 0, ptr addrspace(3) %t1.p, align 4
  %t2.p = getelementptr inbounds i8, ptr addrspace(3) %lds, i32 12
  %t2 = load i32, ptr addrspace(3) %t2.p, align 4
  %t3.p = getelementptr inbounds i8, ptr addrspace(3) %lds, i32 12
  store i64 0, ptr addrspace(3) %t3.p, align 4
  %t4.p = getelementptr inbounds i8, ptr addrspace(1) %results, i32 28
  store i32 %t2, ptr addrspace(1) %t4.p, align 4
  %t5.p = getelementptr inbounds i8, ptr addrspace(1) %results, i32 64
  call void @llvm.memcpy(ptr addrspace(1) align 16 %t5.p, ptr addrspace(3) align 16 %lds, i32 128, i1 false)
  ret void
}
