; A short loop that loads from global memory takes four iterations at once, while more than four are left.
; target: wave32
define float @f(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %at = getelementptr i8, ptr addrspace(1) %p, i32 %i
  %x = load float, ptr addrspace(1) %at
  %more = fadd float %sum, %x
  %next = add i32 %i, 256
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret float %more
}
; expect:
; define float @f(ptr addrspace(1) %p, i32 %n) {
; b0:
;   br label %b3
; b1:
;   %v0 = phi i32 [ %v6, %b1 ], [ %v8, %b3 ]
;   %v1 = phi float [ %v5, %b1 ], [ %v9, %b3 ]
;   %v2 = sext i32 %v0 to i64
;   %v3 = getelementptr i8, ptr addrspace(1) %p, i64 %v2
;   %v4 = load float, ptr addrspace(1) %v3, align 4
;   %v5 = fadd float %v1, %v4
;   %v6 = add i32 %v0, 256
;   %v7 = icmp ult i32 %v6, %n
;   br i1 %v7, label %b1, label %b2
; b2:
;   ret float %v5
; b3:
;   %v8 = phi i32 [ 0, %b0 ], [ %v16, %b4 ]
;   %v9 = phi float [ 0.0, %b0 ], [ %v36, %b4 ]
;   %v10 = add i32 %v8, 256
;   %v11 = icmp ult i32 %v10, %n
;   %v12 = add i32 %v8, 512
;   %v13 = icmp ult i32 %v12, %n
;   %v14 = add i32 %v8, 768
;   %v15 = icmp ult i32 %v14, %n
;   %v16 = add i32 %v8, 1024
;   %v17 = icmp ult i32 %v16, %n
;   %v18 = and i1 %v11, %v13
;   %v19 = and i1 %v18, %v15
;   %v20 = and i1 %v19, %v17
;   br i1 %v20, label %b4, label %b1
; b4:
;   %v21 = sext i32 %v8 to i64
;   %v22 = getelementptr i8, ptr addrspace(1) %p, i64 %v21
;   %v23 = load float, ptr addrspace(1) %v22, align 4
;   %v24 = fadd float %v9, %v23
;   %v25 = sext i32 %v10 to i64
;   %v26 = getelementptr i8, ptr addrspace(1) %p, i64 %v25
;   %v27 = load float, ptr addrspace(1) %v26, align 4
;   %v28 = fadd float %v24, %v27
;   %v29 = sext i32 %v12 to i64
;   %v30 = getelementptr i8, ptr addrspace(1) %p, i64 %v29
;   %v31 = load float, ptr addrspace(1) %v30, align 4
;   %v32 = fadd float %v28, %v31
;   %v33 = sext i32 %v14 to i64
;   %v34 = getelementptr i8, ptr addrspace(1) %p, i64 %v33
;   %v35 = load float, ptr addrspace(1) %v34, align 4
;   %v36 = fadd float %v32, %v35
;   br label %b3
; }
