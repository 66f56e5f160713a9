; seed 22231: 1 groups of 1 x 1 x 1 items, each with 368 bytes of results
; A mixed-precision multiply-add takes no literal for a float.

define amdgpu_kernel void @main(ptr addrspace(1) noalias %in, ptr addrspace(1) noalias %work, ptr addrspace(1) noalias %sums, ptr addrspace(1) noalias %out, i32 %p0) "amdgpu-flat-work-group-size"="1,1024" {
b0:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %size = add i32 0, 1
  %first = mul i32 %group, %size
  %item = add i32 %first, %id
  %results = getelementptr inbounds [368 x i8], ptr addrspace(1) %out, i32 %item
  %t1.p = getelementptr inbounds i8, ptr addrspace(1) %in, i32 496
  %t1 = load half, ptr addrspace(1) %t1.p, align 16
  %t2 = fpext half %t1 to float
  %t3 = call float @llvm.fma(float zeroinitializer, float %t2, float 0x401B41F400000000)
  %t4.p = getelementptr inbounds i8, ptr addrspace(1) %results, i32 20
  %t4.n = fcmp uno float %t3, %t3
  %t4.s = select i1 %t4.n, float zeroinitializer, float %t3
  store float %t4.s, ptr addrspace(1) %t4.p, align 4
  ret void
}
