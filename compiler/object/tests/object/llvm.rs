use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use wavejit_isa::Feature;

use super::*;

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Runs a command line whose words hold no spaces, and wants no complaint from it.
fn run(folder: &Path, command: &str) -> String {
    let mut words = command.split(' ');
    let done = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty(), "{command}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_makes_the_same_descriptors_and_metadata_from_the_text() {
    let folder = folder("descriptors");
    for target in Target::all().chain(["gfx900:xnack-", "gfx90a:sramecc+:xnack+"].map(target)) {
        let version = if target.supports(Feature::Generic) { Version::V6 } else { Version::V5 };
        let (descriptor, metadata) = (descriptor(target), metadata("k", target, version));
        let mut text = format!(".amdhsa_code_object_version {}\n", version.number());
        text += ".text\n.globl k\n.p2align 8\n.type k,@function\nk: s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n";
        descriptor.write_directives(target, &mut text).unwrap();
        text += ".end_amdhsa_kernel\n.data\n.globl p\np: .quad k+4\n";
        text += &metadata_yaml(target, version, [&metadata].into_iter());
        fs::write(folder.join("k.s"), text).unwrap();

        let id = target.to_string();
        let settings = id.split(':').skip(1).map(|setting| setting.split_at(setting.len() - 1));
        let settings: String = settings.map(|(name, sign)| format!(" -mattr={sign}{name}")).collect();
        let cpu = target.name();
        run(&folder, &format!("llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu={cpu}{settings} -filetype=obj k.s -o k.o"));
        assert_eq!(CodeObject::parse(&fs::read(folder.join("k.o")).unwrap()).unwrap_err(), ObjectError::NotLinked);
        run(&folder, "ld.lld-22 -shared k.o -o k.hsaco");

        let object = CodeObject::parse(&fs::read(folder.join("k.hsaco")).unwrap()).unwrap();
        let kernel = &object.kernels[0];
        assert_eq!((object.target, object.version, &kernel.metadata), (target, version, &metadata));
        let ours = descriptor.encode(target, kernel.entry.wrapping_sub(kernel.descriptor_address) as i64);
        assert_eq!(object.bytes_at(kernel.descriptor_address, 64).unwrap(), ours, "{target}");
        let mut image = vec![0; object.image_size() as usize];
        object.load(&mut image, 1 << 40).unwrap();
        assert_eq!(image[object.relocations[0].address as usize..][..8], ((1 << 40) + kernel.entry + 4).to_le_bytes());
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_reads_our_file_without_complaint() {
    let folder = folder("readelf");
    fs::write(folder.join("ours.hsaco"), sample(target("gfx942"), Version::V5).to_elf().unwrap()).unwrap();
    let listing = run(&folder, "llvm-readelf-22 --all --hash-symbols ours.hsaco");
    for expected in ["gfx942", "R_AMDGPU_RELATIVE64", "hidden_grid_dims", "amdhsa.version"] {
        assert!(listing.contains(expected), "no {expected} in {listing}");
    }
    let hashed = run(&folder, "llvm-readelf-22 --hash-symbols ours.hsaco");
    assert!(
        [" scale\n", " scale.kd\n", " zeros\n", " pointers\n"].iter().all(|name| hashed.contains(name)),
        "{hashed}"
    );
}

#[test]
#[ignore = "needs LLVM 22"]
fn clangs_bundles_open() {
    let folder = folder("bundles");
    let files = ["gfx900", "gfx1100"].map(|id| (id, sample(target(id), Version::V5).to_elf().unwrap()));
    let mut command = "clang-offload-bundler-22 --type=o --output=bundle --input=/dev/null".to_owned();
    let mut targets = " --targets=host-x86_64-unknown-linux-gnu".to_owned();
    for (id, file) in &files {
        fs::write(folder.join(id), file).unwrap();
        command += &format!(" --input={id}");
        targets += &format!(",hipv4-amdgcn-amd-amdhsa--{id}");
    }
    for flags in ["", " --compress"] {
        run(&folder, &format!("{command}{targets}{flags}"));
        let bundle = fs::read(folder.join("bundle")).unwrap();
        assert!(is_bundle(&bundle));
        for (id, file) in &files {
            assert_eq!(*select_code_object(&bundle, target(id)).unwrap(), **file);
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn pointers_of_every_width_are_read() {
    let folder = folder("pointers");
    let parameters = [1, 5, 6, 7, 8].map(|space| format!("ptr addrspace({space})")).join(", ");
    fs::write(folder.join("k.ll"), format!("define amdgpu_kernel void @k({parameters}) {{ ret void }}")).unwrap();
    run(&folder, "llc-22 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj k.ll -o k.o");
    run(&folder, "ld.lld-22 -shared k.o -o k.hsaco");
    let object = CodeObject::parse(&fs::read(folder.join("k.hsaco")).unwrap()).unwrap();
    let sizes: Vec<_> = object.kernels[0].metadata.explicit_args().map(|arg| arg.size).collect();
    assert_eq!(sizes, [8, 4, 4, 32, 16]);
}
