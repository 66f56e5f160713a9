//! What a runtime reads back from the top of the PTX.

use wavejit_ptx::{Interface, ParamKind, Target};

use crate::{NAMES, named_kernels, named_variables, ptx};

fn interface(source: &str) -> Interface {
    Interface::read(ptx(source, "sm_80").unwrap().as_bytes()).unwrap()
}

#[test]
fn names_come_back_as_they_were() {
    let kernels = interface(&named_kernels()).kernels;
    assert!(kernels.iter().map(|kernel| &kernel.name).eq(NAMES));
    let variables = interface(&named_variables()).variables;
    assert!(variables.iter().filter(|variable| variable.size == 1).map(|variable| &variable.name).eq(NAMES));
}

#[test]
fn arguments_lie_as_in_the_kernarg_segment() {
    let source = "@fixed = addrspace(3) global [5 x i32] poison
        define amdgpu_kernel void @k(i8 %a, double %b, ptr %c, ptr addrspace(3) %d, <3 x float> %e) !reqd_work_group_size !0 {
            store i8 %a, ptr addrspace(3) @fixed
            ret void
        }
        !0 = !{i32 8, i32 4, i32 2}";
    let kernel = &interface(source).kernels[0];
    let places: Vec<_> = kernel.parameters.iter().map(|it| (it.kind, it.offset, it.size)).collect();
    use ParamKind::*;
    assert_eq!(places, [(Integer, 0, 1), (Float, 8, 8), (Pointer, 16, 8), (Local(16), 24, 4), (Bytes, 32, 16)]);
    assert_eq!((kernel.lds_bytes, kernel.max_block_items, kernel.required_block), (20, 64, Some([8, 4, 2])));
}

#[test]
fn a_parameter_outside_the_arguments_is_refused() {
    let text = ptx("define amdgpu_kernel void @k(i32 %a) { ret void }", "sm_70").unwrap();
    let error = Interface::read(text.replace("at 0", "at 13").as_bytes()).unwrap_err();
    assert!(error.to_string().starts_with("line 4 "), "{error}");
}

#[test]
fn later_architectures_get_the_latest_that_the_version_names() {
    assert!(ptx("", "sm_120").unwrap().contains("\n.target sm_90\n"));
    assert!(["sm_61", "sm_", "sm_9x"].iter().all(|name| name.parse::<Target>().is_err()));
}
