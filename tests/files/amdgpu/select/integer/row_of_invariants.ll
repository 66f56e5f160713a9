; Invariants that differ by a constant become third operands, and hold no registers through the loop.
; target: gfx1100
define amdgpu_kernel void @f(ptr addrspace(3) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %base = shl i32 %id, 4
  %k1 = or i32 %base, 1
  %k2 = or i32 %base, 2
  %k3 = or i32 %base, 3
  %k4 = or i32 %base, 4
  %k5 = or i32 %base, 5
  %k6 = or i32 %base, 6
  %k7 = or i32 %base, 7
  %k8 = or i32 %base, 8
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v1 = or i32 %k1, %i
  store volatile i32 %v1, ptr addrspace(3) %p
  %v2 = or i32 %k2, %i
  store volatile i32 %v2, ptr addrspace(3) %p
  %v3 = or i32 %k3, %i
  store volatile i32 %v3, ptr addrspace(3) %p
  %v4 = or i32 %k4, %i
  store volatile i32 %v4, ptr addrspace(3) %p
  %v5 = or i32 %k5, %i
  store volatile i32 %v5, ptr addrspace(3) %p
  %v6 = or i32 %k6, %i
  store volatile i32 %v6, ptr addrspace(3) %p
  %v7 = or i32 %k7, %i
  store volatile i32 %v7, ptr addrspace(3) %p
  %v8 = or i32 %k8, %i
  store volatile i32 %v8, ptr addrspace(3) %p
  %next = add i32 %i, 16384
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
; expect:
; f:
;   s_load_b64 s[0:1], s[0:1], 0x0
;   s_waitcnt lgkmcnt(0)
;   v_dual_mov_b32 v1, s0 :: v_dual_lshlrev_b32 v0, 4, v0
;   s_mov_b32 s0, 0
; .Lwj.f0.1:
;   v_or3_b32 v2, v0, 1, s0
;   v_or3_b32 v3, v0, 2, s0
;   v_or3_b32 v4, v0, 3, s0
;   v_or3_b32 v5, v0, 4, s0
;   v_or3_b32 v6, v0, 5, s0
;   ds_store_b32 v1, v2
;   ds_store_b32 v1, v3
;   ds_store_b32 v1, v4
;   ds_store_b32 v1, v5
;   ds_store_b32 v1, v6
;   v_or3_b32 v2, v0, 6, s0
;   v_or3_b32 v3, v0, 7, s0
;   v_or3_b32 v4, v0, 8, s0
;   s_addk_i32 s0, 0x4000
;   ds_store_b32 v1, v2
;   ds_store_b32 v1, v3
;   ds_store_b32 v1, v4
;   s_cmp_lt_u32 s0, s1
;   s_cbranch_scc1 .Lwj.f0.1
;   s_endpgm
