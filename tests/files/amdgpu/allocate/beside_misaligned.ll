; The rest of a resource does not settle beside a pointer that has to move.
; target: gfx942
define amdgpu_kernel void @k(ptr addrspace(1) inreg %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %buffer = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %p, i16 0, i64 1000, i32 159744)
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 %id, ptr addrspace(8) %buffer, i32 %id, i32 0, i32 0)
  ret void
}
; expect:
; k:
;   s_load_dwordx2 s[2:3], s[0:1], 0x0
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_and_b32 s5, s3, 0xffff
;   s_movk_i32 s6, 0x3e8
;   s_mov_b32 s7, 0x27000
;   s_mov_b32 s4, s2
;   buffer_store_dword v0, v0, s[4:7], 0 offen
;   s_endpgm
