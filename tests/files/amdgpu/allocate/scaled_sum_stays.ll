; A sum that is scaled before each product keeps its registers all round the loop.
; target: gfx942
define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %rounds) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <4 x float>, ptr addrspace(1) %data, i32 %id
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi <4 x float> [ zeroinitializer, %entry ], [ %new, %loop ]
  %x = load volatile float, ptr addrspace(1) %own
  %scaled = fmul <4 x float> %old, splat (float 0.5)
  %new = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x4f32(float %x, float %x, <4 x float> %scaled, i32 0, i32 0, i32 0)
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  store <4 x float> %new, ptr addrspace(1) %own
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_load_dword s4, s[0:1], 0x8
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshlrev_b32_e32 v0, 4, v0
;   v_mov_b64_e32 v[2:3], 0
;   v_mov_b64_e32 v[4:5], 0
;   s_mov_b32 s0, 0
; .Lwj.f0.1:
;   global_load_dword v1, v0, s[2:3] sc0 sc1
;   s_waitcnt vmcnt(0)
;   s_nop 6
;   v_pk_mul_f32 v[4:5], 0.5, v[4:5] op_sel_hi:[0,1]
;   v_pk_mul_f32 v[2:3], 0.5, v[2:3] op_sel_hi:[0,1]
;   s_add_i32 s0, s0, 1
;   s_nop 0
;   v_mfma_f32_16x16x4f32 v[2:5], v1, v1, v[2:5]
;   s_cmp_lt_u32 s0, s4
;   s_cbranch_scc1 .Lwj.f0.1
;   s_nop 7
;   s_nop 0
;   global_store_dwordx4 v0, v[2:5], s[2:3]
;   s_endpgm
