; The remainder for a divisor of 32 bits is worked out in as many.
; target: wave32
define i64 @f(i64 %x) {
  %r = urem i64 %x, 1000000007
  ret i64 %r
}
; expect:
; define i64 @f(i64 %x) {
; b0:
;   %v0 = zext i64 %x to i128
;   %v1 = zext i64 -8543223828751151131 to i128
;   %v2 = mul i128 %v0, %v1
;   %v3 = lshr i128 %v2, 64
;   %v4 = trunc i128 %v3 to i64
;   %v5 = lshr i64 %v4, 29
;   %v6 = trunc i64 %x to i32
;   %v7 = trunc i64 %v5 to i32
;   %v8 = mul i32 %v7, 1000000007
;   %v9 = sub i32 %v6, %v8
;   %v10 = zext i32 %v9 to i64
;   ret i64 %v10
; }
