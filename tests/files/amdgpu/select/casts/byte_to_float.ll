; A byte is converted where it lies.
; target: gfx900
define float @f(i32 %bytes) {
  %shifted = lshr i32 %bytes, 16
  %byte = trunc i32 %shifted to i8
  %float = uitofp i8 %byte to float
  ret float %float
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_f32_ubyte2_e32 v0, v0
;   s_setpc_b64 s[30:31]
