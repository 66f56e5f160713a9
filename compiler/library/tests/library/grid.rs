use wavejit_testkit::Launch;

use crate::words_from;

const GROUPS: [u32; 3] = [3, 2, 2];
const SIZE: [u32; 3] = [4, 3, 2];

/// `expected` gets the dimension, and the work-item's position in the whole grid along it.
fn check(query: &str, beyond_z: u64, expected: fn(usize, u32) -> u32) {
    let version_4 = "!llvm.module.flags = !{!0} !0 = !{i32 1, !\"amdhsa_code_object_version\", i32 400}";
    let uniform = "\"uniform-work-group-size\"=\"true\"";
    let [width, height, depth] = [0, 1, 2].map(|axis| GROUPS[axis] * SIZE[axis]);
    for (flags, attribute) in [("", ""), ("", uniform), (version_4, ""), (version_4, uniform)] {
        for dimension in 0..4 {
            let text = format!(
                "declare i64 @__ockl_get_global_linear_id() declare i64 @__ockl_get_{query}(i32)
                define amdgpu_kernel void @k(ptr addrspace(1) %out) {attribute} {{
                  %index = call i64 @__ockl_get_global_linear_id()
                  %value = call i64 @__ockl_get_{query}(i32 {dimension})
                  %slot = getelementptr i64, ptr addrspace(1) %out, i64 %index
                  store i64 %value, ptr addrspace(1) %slot
                  ret void
                }} {flags}"
            );
            let launch = Launch { groups: GROUPS, group_size: SIZE, ..Launch::new(1, 1, Vec::new()) };
            for (index, found) in (0..).zip(words_from(&text, (width * height * depth) as usize, launch)) {
                let position = [index % width, index / width % height, index / width / height];
                let expected = position.get(dimension).map_or(beyond_z, |&at| expected(dimension, at).into());
                assert_eq!(found, expected, "{text}");
            }
        }
    }
}

#[test]
fn queries_answer_under_both_code_object_versions() {
    check("local_id", 0, |axis, at| at % SIZE[axis]);
    check("group_id", 0, |axis, at| at / SIZE[axis]);
    check("global_id", 0, |_, at| at);
    check("global_offset", 0, |_, _| 0);
    check("local_size", 1, |axis, _| SIZE[axis]);
    check("enqueued_local_size", 1, |axis, _| SIZE[axis]);
    check("global_size", 1, |axis, _| GROUPS[axis] * SIZE[axis]);
    check("num_groups", 1, |axis, _| GROUPS[axis]);
}
