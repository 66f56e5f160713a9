; A group takes along what its members need, be that a load or an earlier store. One that finds no member is empty.
; target: gfx942
define void @f(ptr addrspace(1) %in, ptr addrspace(3) %p, ptr addrspace(3) %q, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  store float %x, ptr addrspace(3) %p
  %y = load float, ptr addrspace(3) %q
  store float %y, ptr addrspace(1) %out
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 4, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 512, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 32, i32 1, i32 0)
  ret void
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_nop 2
;   global_load_dword v0, v[0:1], off
;   s_waitcnt vmcnt(0)
;   ds_write_b32 v2, v0
;   ds_read_b32 v0, v3
;   s_waitcnt lgkmcnt(0)
;   global_store_dword v[4:5], v0, off
;   s_waitcnt vmcnt(0)
;   s_setpc_b64 s[30:31]
