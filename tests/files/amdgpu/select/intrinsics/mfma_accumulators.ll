; On gfx908 the sums visit the accumulator registers for each product.
; target: gfx908
define <4 x float> @f(<4 x float> %sum, float %a, float %b) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %b, <4 x float> %sum, i32 0, i32 0, i32 0)
  ret <4 x float> %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_nop 1
;   v_accvgpr_write_b32 a1, v1
;   v_accvgpr_write_b32 a2, v2
;   v_accvgpr_write_b32 a0, v0
;   v_accvgpr_write_b32 a3, v3
;   s_nop 1
;   v_mfma_f32_4x4x1f32 a[0:3], v4, v5, a[0:3]
;   s_nop 4
;   v_accvgpr_read_b32 v0, a0
;   v_accvgpr_read_b32 v1, a1
;   v_accvgpr_read_b32 v2, a2
;   v_accvgpr_read_b32 v3, a3
;   s_setpc_b64 s[30:31]
