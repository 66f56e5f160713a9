; A sum that may wrap still gives up the part of its constant that lies below the bits of its variable.
; target: wave32
define ptr addrspace(1) @f(ptr addrspace(1) %p, i32 %i) {
  %row = shl i32 %i, 2
  %index = add i32 %row, 35
  %wide = zext i32 %index to i64
  %r = getelementptr i8, ptr addrspace(1) %p, i64 %wide
  ret ptr addrspace(1) %r
}
; expect:
; define ptr addrspace(1) @f(ptr addrspace(1) %p, i32 %i) {
; b0:
;   %v0 = shl i32 %i, 2
;   %v1 = add i32 %v0, 32
;   %v2 = zext i32 %v1 to i64
;   %v3 = getelementptr i8, ptr addrspace(1) %p, i64 %v2
;   %v4 = getelementptr i8, ptr addrspace(1) %v3, i64 3
;   ret ptr addrspace(1) %v4
; }
