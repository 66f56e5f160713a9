; An element that has just been stored is not picked out of its array again.
; target: wave32
define i32 @f(i32 %i, i32 %x) {
  %array = alloca [4 x i32], addrspace(5)
  %stored = getelementptr i32, ptr addrspace(5) %array, i32 %i
  store i32 %x, ptr addrspace(5) %stored
  %r = load i32, ptr addrspace(5) %stored
  ret i32 %r
}
; expect:
; define i32 @f(i32 %i, i32 %x) {
; b0:
;   ret i32 %x
; }
