; Logic on a byte is the same logic on its dword, with neutral bits around it.
; target: gfx1030
define i8 @f(ptr addrspace(3) %p, i8 %x) {
  %r = atomicrmw and ptr addrspace(3) %p, i8 %x monotonic
  ret i8 %r
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_and_b32_e32 v2, 3, v0
;   v_lshlrev_b32_e32 v3, 3, v2
;   v_sub_nc_u32_e32 v2, 0, v2
;   v_lshlrev_b32_e64 v4, v3, 0xff
;   v_lshlrev_b32_sdwa v1, v3, v1 dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:DWORD src1_sel:BYTE_0
;   v_add_nc_u32_e32 v0, v0, v2
;   v_xor_b32_e32 v2, -1, v4
;   v_and_or_b32 v2, v1, v4, v2
;   ds_and_rtn_b32 v0, v0, v2
;   s_waitcnt lgkmcnt(0)
;   v_lshrrev_b32_e32 v0, v3, v0
;   v_and_b32_e32 v0, 0xff, v0
;   s_setpc_b64 s[30:31]
