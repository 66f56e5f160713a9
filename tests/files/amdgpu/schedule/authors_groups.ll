; `sched.group.barrier` asks for a product and a read of LDS in turn. Without it, all three reads would come first.
; target: gfx942
define float @f(<4 x float> %s0, float %b, ptr addrspace(3) %p0, ptr addrspace(3) %p1, ptr addrspace(3) %p2) {
  %a0 = load float, ptr addrspace(3) %p0
  %a1 = load float, ptr addrspace(3) %p1
  %a2 = load float, ptr addrspace(3) %p2
  %s1 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %b, float %b, <4 x float> %s0, i32 0, i32 0, i32 0)
  %s2 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %b, float %b, <4 x float> %s1, i32 0, i32 0, i32 0)
  %s3 = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %b, float %b, <4 x float> %s2, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 8, i32 1, i32 0)
  call void @llvm.amdgcn.sched.group.barrier(i32 256, i32 1, i32 0)
  %sum = extractelement <4 x float> %s3, i32 0
  %x = fadd float %a0, %a1
  %y = fadd float %a2, %sum
  %z = fmul float %x, %y
  ret float %z
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_nop 1
;   v_mfma_f32_16x16x4f32 v[0:3], v4, v4, v[0:3]
;   ds_read_b32 v5, v5
;   v_mfma_f32_16x16x4f32 v[0:3], v4, v4, v[0:3]
;   ds_read_b32 v6, v6
;   v_mfma_f32_16x16x4f32 v[0:3], v4, v4, v[0:3]
;   s_nop 7
;   s_nop 2
;   ds_read_b32 v1, v7
;   s_waitcnt lgkmcnt(1)
;   v_add_f32_e32 v2, v5, v6
;   s_waitcnt lgkmcnt(0)
;   v_add_f32_e32 v0, v1, v0
;   v_mul_f32_e32 v0, v2, v0
;   s_setpc_b64 s[30:31]
