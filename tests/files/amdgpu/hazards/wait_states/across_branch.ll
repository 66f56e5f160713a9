; The shortest path to an instruction decides its wait states.
; target: gfx900
define amdgpu_kernel void @k(i32 %n) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %is = icmp eq i32 %n, 0
  br i1 %is, label %then, label %join
then:
  call void @llvm.amdgcn.s.sleep(i32 1)
  %other = xor i32 %lane, 5
  br label %join
join:
  %x = phi i32 [ %other, %then ], [ %lane, %entry ]
  %y = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  store i32 %y, ptr addrspace(3) null
  ret void
}
; expect:
; k:
;   s_load_dword s2, s[0:1], 0x0
;   s_waitcnt lgkmcnt(0)
;   s_cmp_eq_u32 s2, 0
;   s_cbranch_scc0 .Lwj.f0.1
;   s_sleep 1
;   v_xor_b32_e32 v0, 5, v0
; .Lwj.f0.1:
;   v_mov_b32_e32 v1, 0
;   s_nop 0
;   v_mov_b32_dpp v0, v0 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1
;   ds_write_b32 v1, v0
;   s_endpgm
