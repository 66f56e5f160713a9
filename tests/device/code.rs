//! Code objects and bundles, whole and damaged.

use std::process::Command;

use super::*;

fn compiled_for(target: &str) -> Vec<u8> {
    Compiler::new(target, &CompileOptions::default()).unwrap().compile(KERNELS, Emit::CodeObject).unwrap()
}

fn processor() -> &'static str {
    device().info().target.split(':').next().unwrap()
}

fn other_processor() -> &'static str {
    if processor() == "gfx900" { "gfx1100" } else { "gfx900" }
}

#[track_caller]
fn assert_loads_and_runs(file: &[u8]) {
    let mix = device().load(file).unwrap().kernel::<(WordsMut, Words, u32, u32)>("mix").unwrap();
    let (mut to, from) = (device().zeros(700).unwrap(), device().upload(&counting(700)).unwrap());
    unsafe { mix.launch(Launch::over(700), (&mut to, &from, 0, 700)) }.unwrap();
    assert_eq!(to.download().unwrap(), counting(700));
}

fn bundle(processors: &[&str]) -> Vec<u8> {
    let entries: Vec<_> =
        processors.iter().map(|name| (format!("hipv4-amdgcn-amd-amdhsa--{name}"), compiled_for(name))).collect();
    let mut file = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(entries.len() as u64).to_le_bytes()].concat();
    let mut offset = file.len() + entries.iter().map(|(id, _)| 24 + id.len()).sum::<usize>();
    for (id, code) in &entries {
        file.extend([offset, code.len(), id.len()].iter().flat_map(|&field| (field as u64).to_le_bytes()));
        file.extend(id.bytes());
        offset += code.len();
    }
    file.extend(entries.into_iter().flat_map(|(_, code)| code));
    file
}

fn compressed(bundle: &[u8]) -> Vec<u8> {
    let data = miniz_oxide::deflate::compress_to_vec_zlib(bundle, 1);
    let sizes = [24 + data.len(), bundle.len()].map(|size| (size as u32).to_le_bytes());
    [&b"CCOB\x02\0\0\0"[..], sizes.as_flattened(), &[0; 8], &data].concat()
}

#[test]
#[parallel]
fn a_bundle_gives_the_entry_that_fits_compressed_or_not() {
    let both = bundle(&[other_processor(), processor()]);
    assert_loads_and_runs(&both);
    assert_loads_and_runs(&compressed(&both));
    assert_mentions(device().load(&bundle(&[other_processor()])).unwrap_err(), &[processor(), other_processor()]);
}

#[test]
#[parallel]
fn code_for_another_target_is_refused_with_both_ids() {
    let error = device().load(&compiled_for(other_processor())).unwrap_err();
    assert_mentions(error, &[other_processor(), &device().info().target]);

    let error = open("sim:gfx90a:xnack-").load(&compiled_for("gfx90a:xnack+")).unwrap_err();
    assert_mentions(error, &["gfx90a:xnack+", "gfx90a:xnack-"]);
}

#[test]
#[parallel]
fn a_file_that_is_cut_short_never_reaches_the_driver() {
    let whole = compiled_for(processor());
    for len in (0..whole.len()).step_by(97) {
        assert!(matches!(device().load(&whole[..len]), Err(Error::CodeObject(_))), "{len} bytes");
    }
    assert_loads_and_runs(&whole);
}

#[test]
#[parallel]
fn a_kernel_may_declare_only_a_part_of_the_hidden_arguments() {
    /// As much as `mix` loads: its 24 bytes, and the first 40 of the 256 hidden ones.
    const SEGMENT: u16 = 64;
    let mix = |code: &[u8]| {
        let object = wavejit_object::CodeObject::parse(code).unwrap();
        let kernel = object.kernels.iter().find(|kernel| kernel.metadata.name == "mix").unwrap();
        let descriptor = object.bytes_at(kernel.descriptor_address, 64).unwrap().to_vec();
        (descriptor, [kernel.metadata.kernarg_size, kernel.descriptor.kernarg_size])
    };
    let mut code = compiled_for(processor());
    let (descriptor, [whole, _]) = mix(&code);
    let find = |bytes: &[u8]| code.windows(bytes.len()).position(|window| window == bytes).unwrap();
    let field = [&b".kernarg_segment_size\xcd"[..], &(whole as u16).to_be_bytes()].concat();
    let (in_descriptor, in_metadata) = (find(&descriptor) + 8, find(&field) + field.len() - 2);
    code[in_descriptor..][..2].copy_from_slice(&SEGMENT.to_le_bytes());
    code[in_metadata..][..2].copy_from_slice(&SEGMENT.to_be_bytes());

    assert_eq!(mix(&code).1, [u32::from(SEGMENT); 2]);
    assert_loads_and_runs(&code);
}

#[test]
#[parallel]
#[ignore = "needs llc-22, ld.lld-22 and clang-offload-bundler-22"]
fn a_compressed_bundle_of_llvms_code_runs() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("kernels.ll"), KERNELS.to_owned() + LLVM_FLAGS).unwrap();
    let cpu = format!("-mcpu={}", processor());
    let ids = format!("--targets=host-x86_64-unknown-linux-gnu,hipv4-amdgcn-amd-amdhsa--{}", processor());
    let (host, code) = ("--input=/dev/null", "--input=kernels.hsaco");
    let steps: [&[&str]; 3] = [
        &["llc-22", &cpu, "-filetype=obj", "kernels.ll", "-o", "kernels.o"],
        &["ld.lld-22", "-shared", "kernels.o", "-o", "kernels.hsaco"],
        &["clang-offload-bundler-22", "--type=o", "--compress", &ids, host, code, "--output=bundle"],
    ];
    for step in steps {
        assert!(Command::new(step[0]).args(&step[1..]).current_dir(&folder).status().unwrap().success());
    }
    let file = std::fs::read(folder.path().join("bundle")).unwrap();
    assert!(file.starts_with(b"CCOB"));
    assert_loads_and_runs(&file);
}

/// LLVM's default is a version that ROCm takes only from 6.3 on.
const LLVM_FLAGS: &str = "!llvm.module.flags = !{!1}\n!1 = !{i32 1, !\"amdhsa_code_object_version\", i32 500}\n";
