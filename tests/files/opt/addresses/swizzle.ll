; A flipped bit that was clear is a constant offset, so these two share their address.
; target: wave32
define i32 @f(ptr addrspace(3) %tile, i32 %lane) {
  %row = and i32 %lane, 252
  %near = xor i32 %row, 16
  %far = xor i32 %row, 4112
  %p = getelementptr i8, ptr addrspace(3) %tile, i32 %near
  %q = getelementptr i8, ptr addrspace(3) %tile, i32 %far
  %x = load i32, ptr addrspace(3) %p
  %y = load i32, ptr addrspace(3) %q
  %sum = add i32 %x, %y
  ret i32 %sum
}
; expect:
; define i32 @f(ptr addrspace(3) %tile, i32 %lane) {
; b0:
;   %v0 = and i32 %lane, 252
;   %v1 = xor i32 %v0, 16
;   %v2 = getelementptr i8, ptr addrspace(3) %tile, i32 %v1
;   %v3 = getelementptr i8, ptr addrspace(3) %v2, i32 4096
;   %v4 = load i32, ptr addrspace(3) %v2, align 4
;   %v5 = load i32, ptr addrspace(3) %v3, align 4
;   %v6 = add i32 %v4, %v5
;   ret i32 %v6
; }
