//! Failed assertions, which unlike traps leave a GPU usable.

use super::*;

#[test]
#[parallel]
fn a_failed_assertion_is_a_fault_with_its_message() {
    let source = r#"@text = addrspace(1) constant [6 x i8] c"i < 2\00"
        declare void @__assert_fail(ptr, ptr, i32, ptr)
        define amdgpu_kernel void @checked(i32 %limit) {
          %i = call i32 @llvm.amdgcn.workitem.id.x()
          %holds = icmp ult i32 %i, %limit
          br i1 %holds, label %done, label %fail
        fail:
          call void @__assert_fail(ptr addrspacecast (ptr addrspace(1) @text to ptr), ptr null, i32 17, ptr null)
          unreachable
        done:
          ret void
        }"#;
    let device = open("auto");
    let checked = device.compile(source).unwrap().kernel::<(u32,)>("checked").unwrap();
    let run = |limit| unsafe { checked.launch(Launch::new(1, 3), (limit,)) }.and_then(|()| device.synchronize());
    let Err(Error::Faults(faults)) = run(2) else { panic!("the assertion held") };
    assert_mentions(&faults[0], &["error[trap]", ":17", "assertion `i < 2` failed", "work-item (2, 0, 0)"]);
    run(3).unwrap();
}
