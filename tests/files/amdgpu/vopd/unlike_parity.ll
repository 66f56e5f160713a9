; Two results that could be written at once get an even and an odd register, though the first two free ones are even.
; target: gfx1100
define void @f(float %a, float %b, float %c, float %d, ptr addrspace(3) %p) {
  %x = fmul float %a, %b
  %y = fmul float %d, %c
  %z = fdiv afn float %x, %y
  store volatile float %z, ptr addrspace(3) %p
  store volatile float %b, ptr addrspace(3) %p
  store volatile float %d, ptr addrspace(3) %p
  ret void
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_dual_mul_f32 v2, v3, v2 :: v_dual_mul_f32 v5, v0, v1
;   s_delay_alu instid0(VALU_DEP_1)
;   v_rcp_f32_e32 v0, v2
;   s_waitcnt_depctr 0xfff
;   s_delay_alu instid0(TRANS32_DEP_1)
;   v_mul_f32_e32 v0, v5, v0
;   ds_store_b32 v4, v0
;   ds_store_b32 v4, v1
;   ds_store_b32 v4, v3
;   s_waitcnt lgkmcnt(0)
;   s_setpc_b64 s[30:31]
