; gfx950 rounds one float or two to bfloat in an instruction.
; target: gfx950
define void @one(ptr addrspace(1) %out, float %x) {
  %short = fptrunc float %x to bfloat
  store bfloat %short, ptr addrspace(1) %out
  ret void
}
define void @four(ptr addrspace(1) %out, <4 x float> %x) {
  %short = fptrunc <4 x float> %x to <4 x bfloat>
  store <4 x bfloat> %short, ptr addrspace(1) %out
  ret void
}
; expect:
; one:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_pk_bf16_f32 v2, v2, v2
;   s_nop 1
;   global_store_short v[0:1], v2, off
;   s_waitcnt vmcnt(0)
;   s_setpc_b64 s[30:31]
; four:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_pk_bf16_f32 v2, v2, v3
;   v_cvt_pk_bf16_f32 v3, v4, v5
;   s_nop 0
;   global_store_dwordx2 v[0:1], v[2:3], off
;   s_waitcnt vmcnt(0)
;   s_setpc_b64 s[30:31]
