; seed 5816: 2 groups of 1 x 1 x 1 items, each with 64 bytes of results
; Before gfx9, a relative move has no room for a literal or an SGPR beside its index.
define amdgpu_kernel void @main(ptr addrspace(1) %in, ptr addrspace(1) %work, ptr addrspace(1) %sums, ptr addrspace(1) %out, i32 %p0, i32 %p1) {
b0:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %item = add i32 %group, %id
  %results = getelementptr inbounds [64 x i8], ptr addrspace(1) %out, i32 %item
  %own = getelementptr inbounds [128 x i8], ptr addrspace(1) %work, i32 %item
  %array = load <8 x i32>, ptr addrspace(1) %own, align 16
  %index = urem i32 %group, 8
  %literal = insertelement <8 x i32> %array, i32 8388607, i32 %index
  store <8 x i32> %literal, ptr addrspace(1) %results, align 16
  %other = urem i32 %p1, 8
  %scalar = insertelement <8 x i32> %literal, i32 %p0, i32 %other
  %second = getelementptr inbounds i8, ptr addrspace(1) %results, i32 32
  store <8 x i32> %scalar, ptr addrspace(1) %second, align 16
  ret void
}
