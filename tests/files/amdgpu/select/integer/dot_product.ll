; The products of four bytes and their sum are one instruction.
; target: gfx906, gfx1100
define i32 @f(i32 %a, i32 %b, i32 %s0) {
  %x = bitcast i32 %a to <4 x i8>
  %y = bitcast i32 %b to <4 x i8>
  %x0 = extractelement <4 x i8> %x, i32 0
  %y0 = extractelement <4 x i8> %y, i32 0
  %a0 = sext i8 %x0 to i32
  %b0 = sext i8 %y0 to i32
  %p0 = mul i32 %a0, %b0
  %s1 = add i32 %s0, %p0
  %x1 = extractelement <4 x i8> %x, i32 1
  %y1 = extractelement <4 x i8> %y, i32 1
  %a1 = sext i8 %x1 to i32
  %b1 = sext i8 %y1 to i32
  %p1 = mul i32 %a1, %b1
  %s2 = add i32 %s1, %p1
  %x2 = extractelement <4 x i8> %x, i32 2
  %y2 = extractelement <4 x i8> %y, i32 2
  %a2 = sext i8 %x2 to i32
  %b2 = sext i8 %y2 to i32
  %p2 = mul i32 %a2, %b2
  %s3 = add i32 %s2, %p2
  %x3 = extractelement <4 x i8> %x, i32 3
  %y3 = extractelement <4 x i8> %y, i32 3
  %a3 = sext i8 %x3 to i32
  %b3 = sext i8 %y3 to i32
  %p3 = mul i32 %a3, %b3
  %s4 = add i32 %s3, %p3
  ret i32 %s4
}
; expect gfx906:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_dot4_i32_i8 v0, v0, v1, v2
;   s_setpc_b64 s[30:31]
; expect gfx1100:
; f:
;   s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
;   v_dot4_i32_iu8 v0, v0, v1, v2 neg_lo:[1,1,0]
;   s_setpc_b64 s[30:31]
