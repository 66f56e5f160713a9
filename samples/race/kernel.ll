; Reverses 256 words through LDS, in one workgroup.

@staged = internal addrspace(3) global [256 x i32] poison

define amdgpu_kernel void @reverse(ptr addrspace(1) %words) {
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %opposite = sub i32 255, %item
  %word = getelementptr i32, ptr addrspace(1) %words, i32 %item
  %mine = getelementptr i32, ptr addrspace(3) @staged, i32 %item
  %theirs = getelementptr i32, ptr addrspace(3) @staged, i32 %opposite
  %old = load i32, ptr addrspace(1) %word
  store i32 %old, ptr addrspace(3) %mine
  ; A barrier is missing here.
  %new = load i32, ptr addrspace(3) %theirs
  store i32 %new, ptr addrspace(1) %word
  ret void
}
