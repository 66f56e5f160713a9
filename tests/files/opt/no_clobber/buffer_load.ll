; A load through a buffer resource writes nothing, but a volatile one may wait for another wave.
; target: wave32
define amdgpu_kernel void @k(ptr addrspace(8) %buffer, ptr addrspace(1) %p) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 0)
  %y = load i32, ptr addrspace(1) %p
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %x, ptr addrspace(8) %buffer, i32 %y, i32 0, i32 0)
  %z = load i32, ptr addrspace(1) %p
  store i32 %z, ptr addrspace(3) null
  ret void
}
define amdgpu_kernel void @volatile(ptr addrspace(8) %buffer, ptr addrspace(1) %p) {
  %x = call i32 @llvm.amdgcn.raw.ptr.buffer.load.i32(ptr addrspace(8) %buffer, i32 0, i32 0, i32 u0x80000000)
  %y = load i32, ptr addrspace(1) %p
  store i32 %y, ptr addrspace(3) null
  ret void
}
; expect:
; define amdgpu_kernel void @k(<4 x i32> %buffer, ptr addrspace(1) %p) {
; b0:
;   %v0 = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
;   %v1 = load <4 x i32>, ptr addrspace(4) %v0, align 16, !invariant.load !{}
;   %v2 = call i32 @llvm.wavejit.buffer.load(<4 x i32> %v1, i32 0, i32 0, i32 0, i32 0, i1 false)
;   %v3 = load i32, ptr addrspace(1) %p, align 4, !amdgpu.noclobber !{}
;   call void @llvm.wavejit.buffer.store(<4 x i32> %v1, i32 0, i32 %v3, i32 0, i32 0, i1 false, i32 %v2)
;   %v4 = load i32, ptr addrspace(1) %p, align 4
;   store i32 %v4, ptr addrspace(3) null, align 4
;   ret void
; }
; define amdgpu_kernel void @volatile(<4 x i32> %buffer, ptr addrspace(1) %p) {
; b0:
;   %v0 = call ptr addrspace(4) @llvm.amdgcn.kernarg.segment.ptr()
;   %v1 = load <4 x i32>, ptr addrspace(4) %v0, align 16, !invariant.load !{}
;   %v2 = call i32 @llvm.wavejit.buffer.load(<4 x i32> %v1, i32 0, i32 0, i32 0, i32 -2147483648, i1 false)
;   %v3 = load i32, ptr addrspace(1) %p, align 4
;   store i32 %v3, ptr addrspace(3) null, align 4
;   ret void
; }
