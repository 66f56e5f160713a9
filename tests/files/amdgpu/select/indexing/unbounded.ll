; An index that may lie outside is clamped, so that the move stays within the array.
; target: gfx1030
define i32 @read(<8 x i32> %array) {
  %i = call i32 @llvm.amdgcn.workgroup.id.x()
  %r = extractelement <8 x i32> %array, i32 %i
  ret i32 %r
}
define <6 x i32> @write(<6 x i32> %array) {
  %i = call i32 @llvm.amdgcn.workgroup.id.x()
  %r = insertelement <6 x i32> %array, i32 7, i32 %i
  ret <6 x i32> %r
}
; expect:
; read:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_min_u32 s4, s12, 7
;   s_mov_b32 m0, s4
;   v_movrels_b32_e32 v0, v0
;   s_setpc_b64 s[30:31]
; write:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   s_min_u32 s4, s12, 5
;   s_mov_b32 m0, s4
;   v_movreld_b32_e32 v0, 7
;   s_setpc_b64 s[30:31]
