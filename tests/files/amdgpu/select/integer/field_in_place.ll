; Arithmetic reads a byte or a short where it lies, unless it has a literal.
; target: gfx900, gfx1100
define i32 @table_index(i32 %a) {
  %t = lshr i32 %a, 16
  %byte = and i32 %t, 255
  %r = shl i32 %byte, 2
  ret i32 %r
}
define i32 @two_fields(i32 %a, i32 %b) {
  %high = lshr i32 %a, 16
  %low = and i32 %b, 255
  %r = sub i32 %high, %low
  ret i32 %r
}
define i32 @literal(i32 %a) {
  %high = lshr i32 %a, 16
  %r = sub i32 1000, %high
  ret i32 %r
}
; expect gfx900:
; table_index:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshlrev_b32_sdwa v0, 2, v0 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_2
;   s_setpc_b64 s[30:31]
; two_fields:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_sub_u32_sdwa v0, v0, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:BYTE_0
;   s_setpc_b64 s[30:31]
; literal:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshrrev_b32_e32 v0, 16, v0
;   v_sub_u32_e32 v0, 0x3e8, v0
;   s_setpc_b64 s[30:31]
; expect gfx1100:
; table_index:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bfe_u32 v0, v0, 16, 8
;   s_delay_alu instid0(VALU_DEP_1)
;   v_lshlrev_b32_e32 v0, 2, v0
;   s_setpc_b64 s[30:31]
; two_fields:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshrrev_b32_e32 v0, 16, v0
;   v_and_b32_e32 v1, 0xff, v1
;   s_delay_alu instid0(VALU_DEP_1)
;   v_sub_nc_u32_e32 v0, v0, v1
;   s_setpc_b64 s[30:31]
; literal:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_lshrrev_b32_e32 v0, 16, v0
;   s_delay_alu instid0(VALU_DEP_1)
;   v_sub_nc_u32_e32 v0, 0x3e8, v0
;   s_setpc_b64 s[30:31]
