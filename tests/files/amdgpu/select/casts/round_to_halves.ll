; gfx950 rounds two floats to halves in one instruction.
; target: gfx950
define void @f(ptr addrspace(3) %out, <2 x float> %x) {
  %short = fptrunc <2 x float> %x to <2 x half>
  store <2 x half> %short, ptr addrspace(3) %out
  ret void
}
; expect:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_cvt_pk_f16_f32 v1, v1, v2
;   ds_write_b32 v0, v1
;   s_waitcnt lgkmcnt(0)
;   s_setpc_b64 s[30:31]
