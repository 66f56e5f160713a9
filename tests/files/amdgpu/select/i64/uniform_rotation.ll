; The scalar unit rotates 64 bits without exchanging their halves.
; target: gfx900
define amdgpu_kernel void @k(ptr addrspace(1) %out, i64 %key) {
  %r = call i64 @llvm.fshr.i64(i64 %key, i64 %key, i64 8)
  store i64 %r, ptr addrspace(1) %out
  ret void
}
; expect:
; k:
;   s_load_dwordx4 s[4:7], s[0:1], 0x0
;   v_mov_b32_e32 v0, 0
;   s_waitcnt lgkmcnt(0)
;   s_lshr_b64 s[0:1], s[6:7], 8
;   s_lshl_b32 s1, s6, 24
;   s_lshr_b32 s2, s7, 8
;   s_or_b32 s1, s1, s2
;   v_mov_b32_e32 v1, s0
;   v_mov_b32_e32 v2, s1
;   global_store_dwordx2 v0, v[1:2], s[4:5]
;   s_endpgm
