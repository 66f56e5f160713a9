; Each of a pair of bfloats is widened by one instruction.
; target: gfx942
define <2 x float> @f(ptr addrspace(1) %in) {
  %pair = load <2 x bfloat>, ptr addrspace(1) %in
  %wide = fpext <2 x bfloat> %pair to <2 x float>
  ret <2 x float> %wide
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_nop 2
;   global_load_dword v0, v[0:1], off
;   s_waitcnt vmcnt(0)
;   v_lshlrev_b32_e32 v1, 16, v0
;   v_and_b32_e32 v0, 0xffff0000, v0
;   v_mov_b32_e32 v2, v0
;   v_mov_b32_e32 v0, v1
;   v_mov_b32_e32 v3, v1
;   v_mov_b32_e32 v1, v2
;   s_setpc_b64 s[30:31]
