; Beside a kernel, an external function goes once its calls are inlined. One that nothing calls stays.
; target: wave64
define void @called(ptr addrspace(3) %p) {
  store i32 1, ptr addrspace(3) %p
  ret void
}
define void @uncalled(ptr addrspace(3) %p) {
  store i32 2, ptr addrspace(3) %p
  ret void
}
define amdgpu_kernel void @k(ptr addrspace(3) %p) {
  call void @called(ptr addrspace(3) %p)
  ret void
}
; expect:
; define void @uncalled(ptr addrspace(3) %p) {
; b0:
;   store i32 2, ptr addrspace(3) %p, align 4
;   ret void
; }
; define amdgpu_kernel void @k(ptr addrspace(3) %p) {
; b0:
;   store i32 1, ptr addrspace(3) %p, align 4
;   ret void
; }
