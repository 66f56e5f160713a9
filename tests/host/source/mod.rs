//! HIP and OpenCL C, through clang or hipRTC.

use super::*;

const HIP: (&str, &str) = ("built_ins.hip", include_str!("built_ins.hip"));
const OPENCL: (&str, &str) = ("built_ins.cl", include_str!("built_ins.cl"));

#[track_caller]
fn assert_claims_hold((name, text): (&str, &str), clang: &str) {
    let folder = Folder::new();
    folder.write(name, text);
    for target in ["gfx900", "gfx1100"] {
        let mut command =
            folder.wavejit("run --kernel claims --grid 1 --block 16,4 --arg zeros:u32:4:out.npy --arg i32:1");
        expect(command.args([name, "--device", &format!("sim:{target}")]).env("WAVEJIT_CLANG", clang), 0, &[]);
        let file = folder.read("out.npy");
        let [failed_line, .., end] = file.last_chunk::<16>().unwrap().as_chunks().0 else { unreachable!() };
        assert_eq!([failed_line, end].map(|&word| u32::from_le_bytes(word)), [0, 42], "{name} on {target}");
    }
}

#[test]
#[ignore = "needs clang"]
fn the_built_in_functions_of_both_languages_do_as_they_should() {
    assert_claims_hold(HIP, "");
    assert_claims_hold(OPENCL, "");
}

/// ROCm's own headers judge the claims that ours are held to.
#[test]
#[cfg(feature = "rocm")]
#[ignore = "needs hipRTC under ROCM_PATH"]
fn hiprtc_stands_in_for_clang() {
    assert_claims_hold(HIP, "off");
}

#[test]
#[ignore = "needs clang"]
fn macros_headers_and_printf_work_in_both_languages() {
    let folder = Folder::new();
    fs::create_dir(folder.path("include")).unwrap();
    folder.write("beside.h", "#define TWO 2\n");
    folder.write("include/apart.h", "#define THREE 3\n");
    for (name, kind) in [("say.hip", "__global__"), ("say.cl", "kernel")] {
        let body = r#"void say(float x) { printf("%s %d %.1f\n", "product", TWO * THREE * SEVEN, x); }"#;
        folder.write(name, format!("#include \"beside.h\"\n#include <apart.h>\n{kind} {body}"));
        let line = "run --kernel say --grid 1 --block 1 --arg f32:0.5 -DSEVEN=7 -I include";
        expect(folder.wavejit(line).arg(name), 0, &["product 42 0.5\n"]);
    }
}

#[test]
#[ignore = "needs clang"]
fn errors_and_faults_name_the_line_of_source() {
    let folder = Folder::new();
    folder.write("wrong.hip", "__global__ void k(int *to) {\n  to[0] = absent;\n}");
    expect(&mut folder.wavejit("compile wrong.hip --target gfx900 -o out"), 1, &["wrong.hip:2:11", "absent"]);
    let line = "run wrong.hip -Dabsent=to[9] --kernel k --grid 1 --block 1 --arg zeros:u32:4";
    expect(&mut folder.wavejit(line), 3, &["error[bounds]", "wrong.hip:2:"]);
}

#[test]
fn without_a_compiler_the_message_says_what_to_install() {
    let folder = Folder::new();
    folder.write("k.cl", "kernel void k() {}");
    expect(folder.wavejit("inspect k.cl").env("PATH", "").env("ROCM_PATH", "none"), 1, &["install clang"]);
    expect(folder.wavejit("inspect k.cl").env("WAVEJIT_CLANG", "./absent"), 1, &["cannot run \"./absent\""]);
}
