; The next place in LDS goes to `m0` only once the load before has read that.
; target: gfx950
define amdgpu_kernel void @k(ptr addrspace(1) %data, ptr addrspace(3) %p, ptr addrspace(3) %q) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr ptr addrspace(1), ptr addrspace(1) %data, i32 %id
  %in = load ptr addrspace(1), ptr addrspace(1) %slot
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %p, i32 4, i32 0, i32 0)
  call void @llvm.amdgcn.global.load.lds(ptr addrspace(1) %in, ptr addrspace(3) %q, i32 4, i32 0, i32 0)
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_load_dwordx2 s[4:5], s[0:1], 0x8
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshlrev_b32_e32 v0, 3, v0
;   global_load_dwordx2 v[0:1], v0, s[2:3]
;   s_mov_b32 m0, s4
;   s_waitcnt vmcnt(0)
;   global_load_lds_dword v[0:1], off
;   s_mov_b32 m0, s5
;   s_nop 0
;   global_load_lds_dword v[0:1], off
;   s_endpgm
