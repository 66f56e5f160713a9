; A longer loop is unrolled too if that makes the indices into a vector constant.
; target: wave32
define i32 @f() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %array = phi <32 x i32> [ zeroinitializer, %entry ], [ %written, %loop ]
  %written = insertelement <32 x i32> %array, i32 %i, i32 %i
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 32
  br i1 %more, label %loop, label %done
done:
  %r = extractelement <32 x i32> %written, i32 21
  ret i32 %r
}
; expect:
; define i32 @f() {
; b0:
;   ret i32 21
; }
