; A pointer steps along with a counter that cannot wrap.
; target: wave32
define amdgpu_kernel void @steps(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %i.next, %loop ]
  %wide = zext i32 %i to i64
  %cell = getelementptr <4 x i32>, ptr addrspace(1) %p, i64 %wide
  store i32 %n, ptr addrspace(1) %cell
  %i.next = add nuw i32 %i, 3
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define amdgpu_kernel void @may_wrap(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2, %entry ], [ %i.next, %loop ]
  %wide = zext i32 %i to i64
  %cell = getelementptr <4 x i32>, ptr addrspace(1) %p, i64 %wide
  store i32 %n, ptr addrspace(1) %cell
  %i.next = add i32 %i, 3
  %more = icmp ne i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
; expect:
; define amdgpu_kernel void @steps(ptr addrspace(1) %p, i32 %n) {
; b0:
;   %v0 = getelementptr i8, ptr addrspace(1) %p, i64 32
;   br label %b1
; b1:
;   %v1 = phi ptr addrspace(1) [ %v0, %b0 ], [ %v5, %b1 ]
;   %v2 = phi i32 [ 2, %b0 ], [ %v3, %b1 ]
;   store i32 %n, ptr addrspace(1) %v1, align 4
;   %v3 = add nuw i32 %v2, 3
;   %v4 = icmp ne i32 %v3, %n
;   %v5 = getelementptr i8, ptr addrspace(1) %v1, i64 48
;   br i1 %v4, label %b1, label %b2
; b2:
;   ret void
; }
; define amdgpu_kernel void @may_wrap(ptr addrspace(1) %p, i32 %n) {
; b0:
;   br label %b1
; b1:
;   %v0 = phi i32 [ 2, %b0 ], [ %v4, %b1 ]
;   %v1 = zext i32 %v0 to i64
;   %v2 = shl i64 %v1, 4
;   %v3 = getelementptr i8, ptr addrspace(1) %p, i64 %v2
;   store i32 %n, ptr addrspace(1) %v3, align 4
;   %v4 = add i32 %v0, 3
;   %v5 = icmp ne i32 %v4, %n
;   br i1 %v5, label %b1, label %b2
; b2:
;   ret void
; }
