; Two later transcendentals settle the result of the first.
; target: gfx1100
define amdgpu_kernel void @k() {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %a = bitcast i32 %lane to float
  %x = call float @llvm.amdgcn.rcp.f32(float %a)
  %y = call float @llvm.amdgcn.rsq.f32(float %a)
  %z = call float @llvm.amdgcn.sqrt.f32(float %a)
  %r = fmul float %x, %x
  store volatile float %y, ptr addrspace(3) null
  store volatile float %z, ptr addrspace(3) null
  store volatile float %r, ptr addrspace(3) null
  ret void
}
; expect:
; k:
;   v_rcp_f32_e32 v1, v0
;   v_rsq_f32_e32 v2, v0
;   v_sqrt_f32_e32 v0, v0
;   s_delay_alu instid0(TRANS32_DEP_3)
;   v_dual_mov_b32 v3, 0 :: v_dual_mul_f32 v4, v1, v1
;   ds_store_b32 v3, v2
;   ds_store_b32 v3, v0
;   ds_store_b32 v3, v4
;   s_endpgm
