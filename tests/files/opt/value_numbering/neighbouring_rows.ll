; The rows above and below one are a stride away from it.
; target: wave32
define i32 @f(i32 %y, i32 %width) {
  %row = mul nsw i32 %y, %width
  %up = add nsw i32 %y, -1
  %above = mul nsw i32 %up, %width
  %down = add nsw i32 %y, 1
  %below = mul nsw i32 %down, %width
  %t = xor i32 %above, %row
  %r = xor i32 %t, %below
  ret i32 %r
}
; expect:
; define i32 @f(i32 %y, i32 %width) {
; b0:
;   %v0 = mul i32 %y, %width
;   %v1 = sub i32 %v0, %width
;   %v2 = add i32 %v0, %width
;   %v3 = xor i32 %v1, %v0
;   %v4 = xor i32 %v3, %v2
;   ret i32 %v4
; }
