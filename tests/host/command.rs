//! The command line.

use std::os::unix::ffi::OsStrExt;

use super::*;

#[test]
fn compiled_code_runs_and_can_be_looked_into() {
    let folder = Folder::new();
    expect(&mut folder.wavejit("compile copy.ll --target gfx900 -o copy.hsaco"), 0, &[]);
    folder.assert_copies(&mut folder.wavejit(&RUN.replace("copy.ll", "copy.hsaco")));
    let shown = ["gfx900", "\"copy\"", "i8", "at offset 16", "registers", "LDS", "scratch", "occupancy"];
    expect(&mut folder.wavejit("inspect copy.hsaco"), 0, &shown);
    expect(&mut folder.wavejit("disasm copy.hsaco"), 0, &["\"copy\":", "global_store_byte", "s_endpgm"]);
}

#[test]
fn several_files_go_to_a_folder_unless_their_names_clash() {
    let folder = Folder::new();
    folder.write("v1.2.ll", COPY);
    expect(&mut folder.wavejit("compile copy.ll v1.2.ll --target gfx1100 --emit asm --out-dir a/b"), 0, &[]);
    assert!(String::from_utf8(folder.read("a/b/v1.2.s")).unwrap().contains(".amdhsa_kernel copy"));
    assert_eq!(fs::read_dir(folder.path("a/b")).unwrap().count(), 2);
    expect(
        &mut folder.wavejit("compile copy.ll ./copy.ll --target gfx1100 --out-dir c"),
        2,
        &["overwrite", "\"./copy.ll\"", "\"copy.ll\""],
    );
    expect(&mut folder.wavejit("compile copy.ll v1.2.ll --target gfx1100 -o d"), 2, &["--out-dir"]);
}

#[test]
fn the_first_bad_file_ends_the_run_and_those_before_it_have_their_output() {
    let folder = Folder::new();
    (0..20).for_each(|n| folder.write(&format!("{n}.ll"), COPY.replace("@copy", &format!("@copy{n}"))));
    folder.write("11.ll", "wrong");
    fs::remove_file(folder.path("12.ll")).unwrap();
    let mut command = folder.wavejit("compile --target gfx900 --emit asm --out-dir out");
    expect(command.args((0..20).map(|n| format!("{n}.ll"))), 1, &["11.ll:1:1"]);
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 11);
    for n in 0..11 {
        assert!(String::from_utf8(folder.read(&format!("out/{n}.s"))).unwrap().contains(&format!("copy{n}:")));
    }
}

#[test]
fn a_compile_error_shows_its_place_and_spares_the_earlier_output() {
    let folder = Folder::new();
    folder.write("wrong.ll", COPY.replace("add i8 %old", "add i8 %odl"));
    folder.write("out", "earlier");
    let shown = ["wrong.ll:6:17", "6 |   %new = add i8 %odl, %extra\n  |                 ^"];
    expect(&mut folder.wavejit("compile wrong.ll --target gfx900 -o out"), 1, &shown);
    assert_eq!(folder.read("out"), b"earlier");
}

#[test]
fn odd_file_names_work_and_cannot_steer_a_terminal() {
    let (folder, name) = (Folder::new(), std::ffi::OsStr::from_bytes(b"caf\xe9 \x1b[2J.ll"));
    let compile = |status| expect(folder.wavejit("compile --target gfx900 --out-dir out").arg(name), status, &[]);
    fs::write(folder.path(name), COPY).unwrap();
    compile(0);
    assert!(folder.path("out").join(name).with_extension("hsaco").exists());
    fs::write(folder.path(name), "\x1b[2J").unwrap();
    assert!(!compile(1).contains('\x1b'));
}

#[test]
fn wrong_usage_is_told_from_bad_input() {
    let folder = Folder::new();
    for (right, wrong, status, cause) in [
        ("u8:7", "u8:256", 2, "too large"),
        ("u8:7", "bytes:7", 2, "bytes:7"),
        ("--grid 1", "--grid 1,1,1,1", 2, "three dimensions"),
        ("--grid 1", "--grid 1 --device sim:gfx999", 2, "gfx999"),
        ("--grid 1", "--grid 1 --device metal:0", 2, "metal"),
        ("--grid 1", "--grid 1 --timeout nan", 2, "nan"),
        ("u8:7", "u16:7", 1, "takes i8, but was given i16"),
        ("copy.ll", "absent.ll", 1, "absent.ll"),
        ("zeros:u8:4 ", "zeros:u64:9999999999999999999 ", 1, "no room"),
    ] {
        expect(&mut folder.wavejit(&RUN.replace(right, wrong)), status, &[cause]);
    }
}

#[test]
fn a_fault_names_its_place_and_saves_nothing() {
    let folder = Folder::new();
    let place =
        ["error[bounds]", "`copy`", "workgroup (0, 0, 0)", "work-item (4, 0, 0)", "global_load_ubyte", "line 5"];
    expect(&mut folder.wavejit(&RUN.replace("--block 4", "--block 5")), 3, &place);
    assert!(!folder.path("out.npy").exists());
}

#[test]
fn old_ir_runs_a_plain_function_as_its_kernel() {
    let folder = Folder::new();
    folder.write("copy.ll", COPY.replace("amdgpu_kernel ", "").replace("ptr addrspace(1)", "i8 addrspace(1)*"));
    folder.assert_copies(&mut folder.wavejit(RUN));
}

#[test]
fn statistics_grow_with_the_grid() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|groups| {
        let line = RUN.replace("--grid 1", &format!("--grid {groups} --stats stats.json"));
        folder.assert_copies(&mut folder.wavejit(&line));
        let stats: serde_json::Value = serde_json::from_slice(&folder.read("stats.json")).unwrap();
        assert!(stats["kernel_seconds"].as_f64().unwrap() > 0.0);
        ["wave_instructions", "memory_round_trips"].map(|count| stats[count].as_u64().unwrap())
    });
    assert!(one[0] > one[1] && one[1] > 0);
    assert_eq!(three, one.map(|count| 3 * count));
}

#[test]
fn with_no_gpu_the_simulator_is_chosen_with_the_reason_unless_hardware_is_demanded() {
    let folder = Folder::new();
    let said = folder.assert_copies(&mut folder.without_gpus(RUN));
    assert!(said.contains("(the simulator), because no GPU was found"), "{said}");
    expect(folder.without_gpus(RUN).args(["--device", "gpu"]), 1, &["gpu is not available"]);
    let listing = expect(&mut folder.without_gpus("devices"), 0, &["sim:"]);
    assert!(listing.lines().all(|line| line.starts_with("sim:") || line.contains(" none: ")), "{listing}");
}

#[test]
fn a_source_is_known_by_its_extension_in_any_case() {
    let folder = Folder::new();
    for name in ["K.HIP", "K.CL", "k.Cl", "k.cu", "K.CU"] {
        folder.write(name, "void k() {}");
        expect(folder.wavejit("inspect").arg(name).env("WAVEJIT_CLANG", "./absent"), 1, &["cannot run"]);
    }
}

#[test]
#[ignore = "needs clang"]
fn a_cu_file_is_hip() {
    let folder = Folder::new();
    folder.write("COPY.CU", "__global__ void copy(char *to, char *from, char n) { to[threadIdx.x] = *from + n; }");
    folder.assert_copies(&mut folder.wavejit(&RUN.replace("copy.ll", "COPY.CU")));
}

#[test]
fn shells_can_complete_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        expect(Folder::new().wavejit("completions").arg(shell), 0, &["disasm", "shared-bytes"]);
    }
}

#[test]
fn a_pointer_may_be_null() {
    let folder = Folder::new();
    expect(&mut folder.wavejit(&RUN.replace("zeros:u8:4 ", "null ")), 3, &["0x0"]);
    expect(&mut folder.wavejit(&RUN.replace("u8:7", "null")), 1, &["takes i8"]);
}

#[test]
#[cfg(target_os = "linux")]
fn exec_passes_on_a_programs_status_and_says_what_is_missing() {
    let folder = Folder::new();
    let exec = |flags: &str, script: &str| {
        let mut command = folder.wavejit(&format!("exec {flags} -- sh -c"));
        command.arg(script).env_remove("ROCM_PATH");
        command
    };
    // Only the preloaded driver has this file.
    let has_gpu = "sed -n p /sys/devices/virtual/kfd/kfd/topology/nodes/1/properties; exit 7";
    expect(&mut exec("--device sim:gfx1030 --findings found.json", has_gpu), 7, &["gfx_target_version 100300"]);
    assert_eq!(folder.read("found.json"), b"[]\n");
    expect(&mut exec("--check", "kill -9 $$"), 128 + 9, &["nothing was checked"]);
    expect(exec("", "true").env("ROCM_PATH", folder.path("")), 1, &["libhsa-runtime64", "Install"]);
    expect(&mut exec("--device hip:0", "true"), 2, &["must be the simulator"]);
    folder.write("known", "race:scan\nraec:sort");
    expect(&mut exec("--suppressions known", "true"), 1, &["line 2"]);
}

#[test]
fn a_profile_says_what_a_line_stalls_on() {
    let said = expect(&mut Folder::new().wavejit(&format!("{RUN} --profile")), 0, &["modelled cycles"]);
    let waits = said.lines().find(|line| line.ends_with("line 6")).unwrap();
    assert!(waits.contains("memory 9"), "{said}");
}

#[test]
fn a_run_says_what_limits_its_occupancy() {
    let folder = Folder::new();
    for (lds, limit) in [(0, None), (40000, Some("LDS"))] {
        let line = format!("{RUN} --shared-bytes {lds} --profile --stats stats.json");
        let said = expect(&mut folder.wavejit(&line), 0, &["waves a SIMD", "no timing"]);
        assert_eq!(said.contains("limited by LDS"), limit.is_some(), "{said}");
        let stats: serde_json::Value = serde_json::from_slice(&folder.read("stats.json")).unwrap();
        assert_eq!(stats["occupancy"]["limited_by"].as_str(), limit);
        let lines = stats["lines"].as_array().unwrap();
        let instructions: u64 = lines.iter().map(|line| line["wave_instructions"].as_u64().unwrap()).sum();
        assert_eq!(stats["wave_instructions"], instructions);
        assert!(lines.iter().any(|line| line["stalls"]["memory"].as_u64() > Some(300)));
    }
}

#[test]
fn inspect_says_what_limits_occupancy() {
    let folder = Folder::new();
    let tile = "@tile = addrspace(3) global [10000 x i32] poison
        define amdgpu_kernel void @k() { store volatile i32 0, ptr addrspace(3) @tile ret void }";
    folder.write("tile.ll", tile);
    expect(&mut folder.wavejit("compile tile.ll --target gfx900 -o tile.hsaco"), 0, &[]);
    expect(&mut folder.wavejit("inspect tile.hsaco"), 0, &["limited by LDS"]);
}
