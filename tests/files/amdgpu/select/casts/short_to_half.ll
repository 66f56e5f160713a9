; An integer of 16 bits becomes a half at once. A wider one goes by way of a float.
; target: gfx942
define half @short(i16 %x) {
  %half = sitofp i16 %x to half
  ret half %half
}
define half @wider(i17 %x) {
  %half = sitofp i17 %x to half
  ret half %half
}
; expect:
; short:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bfe_i32 v0, v0, 0, 16
;   v_cvt_f16_i16_e32 v0, v0
;   s_setpc_b64 s[30:31]
; wider:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_bfe_i32 v0, v0, 0, 17
;   v_cvt_f32_i32_e32 v0, v0
;   v_cvt_f16_f32_e32 v0, v0
;   s_setpc_b64 s[30:31]
