//! `wavejit validate`.

use wavejit::validate::{Report, Verdict};

use super::*;

fn report(folder: &Folder) -> Report {
    Report::from_json(&String::from_utf8(folder.read("report.json")).unwrap()).unwrap()
}

#[test]
fn a_healthy_device_passes_and_leaves_only_the_reports() {
    let folder = Folder::new();
    let mut command = folder.wavejit("validate --only trap --seed 7 --json report.json --junit report.xml");
    expect(&mut command, 0, &["sim:gfx900", "trap: 3 passed"]);
    assert_eq!((report(&folder).seed, report(&folder).with(Verdict::Passed).count()), (7, 3));
    assert!(folder.read("report.xml").starts_with(b"<?xml") && !folder.path("wavejit-failures").exists());
}

#[test]
fn a_failure_leaves_its_kernel_with_a_command_that_repeats_it() {
    let folder = Folder::new();
    let mut command = folder.wavejit("validate --inject early-barrier --only workgroup-of-128 --json report.json");
    expect(&mut command, 3, &["FAIL", "2 of 2 checks failed"]);
    assert!(!report(&folder).passed());

    let file = "wavejit-failures/barrier.workgroup-of-128.lds.ll";
    let kernel = String::from_utf8(folder.read(file)).unwrap();
    let again = kernel.lines().find_map(|line| line.strip_prefix(";     wavejit ")).unwrap();
    expect(&mut folder.wavejit(again), 3, &["1 of 1 checks failed"]);
    assert_eq!(folder.read(file), kernel.as_bytes());
    expect(&mut folder.wavejit(&format!("compile {file} --target gfx900 -o check.hsaco")), 0, &[]);
}

#[test]
fn mistakes_are_told_apart_from_failures() {
    let folder = Folder::new();
    expect(&mut folder.wavejit("validate --only nothing"), 2, &["no check matches \"nothing\""]);
    expect(&mut folder.wavejit("validate --inject nothing"), 2, &["non-atomic"]);
    expect(&mut folder.wavejit("validate --device hip:0 --weak"), 2, &["only the simulator"]);
    expect(&mut folder.wavejit("validate --only no-lane --json missing/report.json"), 1, &["1 passed", "missing"]);
    assert_eq!(expect(&mut folder.wavejit("validate --list --only one-lane"), 0, &[]), "trap/llvm.trap/one-lane\n");
}

#[test]
#[ignore = "needs ROCm: run it through tests/emulated-gpu"]
fn a_gpu_traps_in_a_child_and_one_that_does_not_answer_ends_the_run() {
    let folder = Folder::new();
    for (device, driver) in [("hsa:0", "HSA 1."), ("hip:0", "HIP ")] {
        let mut command = folder.wavejit(&format!("validate --device {device} --only trap --only gws/barrier"));
        expect(&mut command, 0, &[driver, "trap: 3 passed", "only one GWS resource"]);
        let mut command = folder.wavejit(&format!("validate --device {device} --only gws --timeout 0"));
        expect(&mut command, 3, &["did not end", "an earlier check stopped the device", "1 of "]);
    }
}
