; A buffer pointer is a resource and an offset.
; target: gfx942
define amdgpu_kernel void @k(ptr addrspace(1) %base) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %start = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %base, i16 0, i64 4096, i32 159744)
  %at = getelementptr <6 x float>, ptr addrspace(7) %start, i32 %id
  %v = load <6 x float>, ptr addrspace(7) %at
  store <6 x float> %v, ptr addrspace(7) %start
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_and_b32 s5, s3, 0xffff
;   v_lshlrev_b32_e32 v0, 5, v0
;   s_movk_i32 s6, 0x1000
;   s_mov_b32 s7, 0x27000
;   s_mov_b32 s4, s2
;   buffer_load_dwordx4 v[2:5], v0, s[4:7], 0 offen
;   s_nop 0
;   buffer_load_dwordx2 v[0:1], v0, s[4:7], 0 offen offset:16
;   s_waitcnt vmcnt(1)
;   buffer_store_dwordx4 v[2:5], off, s[4:7], 0
;   s_waitcnt vmcnt(1)
;   buffer_store_dwordx2 v[0:1], off, s[4:7], 0 offset:16
;   s_endpgm
