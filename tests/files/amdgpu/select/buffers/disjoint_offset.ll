; Bits that are known to be clear take an offset as a sum would.
; target: gfx1100
define amdgpu_kernel void @k(ptr addrspace(8) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %row = shl i32 %id, 4
  %offset = or disjoint i32 %row, 12
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 0)
  ret void
}
; expect:
; k:
;   s_load_b128 s[0:3], s[0:1], 0x0
;   v_lshlrev_b32_e32 v1, 4, v0
;   s_waitcnt lgkmcnt(0)
;   buffer_store_b32 v0, v1, s[0:3], 0 offen offset:12
;   s_endpgm
