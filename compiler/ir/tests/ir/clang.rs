//! What clang writes at `-O0`, at `-O2` and with `-g`, and what the printer makes of it.

use std::process::{Command, Stdio};

use wavejit_ir::{Inlining, Module, Op, parse, verify};

use crate::{kernel, kernels, meaning};

fn count(module: &Module, wanted: impl Fn(Op) -> bool) -> usize {
    let functions = module.functions.values();
    functions.map(|func| func.blocks.values().flatten().filter(|&&inst| wanted(func[inst].op)).count()).sum()
}

#[test]
fn every_access_and_branch_of_the_text_arrives() {
    for (path, text) in kernels() {
        let module = parse(&text).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        verify(&module).unwrap();
        let lines = |start: &str| text.lines().filter(|line| line.trim_start().starts_with(start)).count();
        assert_eq!(count(&module, |op| matches!(op, Op::Store(_))), lines("store "), "{path:?}");
        assert_eq!(count(&module, |op| matches!(op, Op::Load(_))), text.matches("= load ").count(), "{path:?}");
        assert_eq!(count(&module, |op| matches!(op, Op::Branch(_))), lines("br i1"), "{path:?}");
        assert_eq!(module.functions.len(), lines("define "), "{path:?}");
    }
}

#[test]
fn printed_text_reads_back_as_itself() {
    for (path, text) in kernels() {
        let printed = meaning(&text);
        let effects = |text| count(&parse(text).unwrap(), Op::has_effects);
        assert_eq!(effects(&text), effects(&printed), "{path:?}");
        // Each reading of a `cmpxchg` adds the comparison that gives its second result.
        assert!(text.contains("cmpxchg") || meaning(&meaning(&printed)) == meaning(&printed), "{path:?}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn llvm_accepts_the_printed_text() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in kernels() {
        let printed = folder.path().join("printed.ll");
        std::fs::write(&printed, meaning(&text)).unwrap();
        let status = Command::new("llvm-as-22").arg(&printed).stdout(Stdio::null()).status().unwrap();
        assert!(status.success(), "{path:?}");
    }
}

#[test]
fn unoptimised_functions_may_still_be_inlined() {
    let module = parse(&kernel("scan_O0")).unwrap();
    assert!(module.functions.len() > 1 && count(&module, |op| matches!(op, Op::Alloca { .. })) > 0);
    assert!(module.functions.values().all(|func| func.attributes.inlining != Inlining::Never));
}

#[test]
fn attributes_and_flags_are_read() {
    let module = parse(&kernel("saxpy")).unwrap();
    let func = module.functions.values().next().unwrap();
    assert_eq!((&*func.name, func.is_kernel, module.code_object_version), ("saxpy", true, Some(6)));
    assert_eq!((func.attributes.max_group_size, func.attributes.uniform_group_size), (Some(256), true));
    assert_eq!(func.params.iter().map(|param| param.read_only).collect::<Vec<_>>(), [false, false, true, false]);
}

#[test]
fn instructions_know_their_line_and_their_source() {
    let text = kernel("radix_pass_g");
    let module = parse(&text).unwrap();
    let func = module.functions.values().find(|func| func.is_kernel).unwrap();
    let stores: Vec<_> =
        func.blocks.values().flatten().filter(|&&inst| matches!(func[inst].op, Op::Store(_))).collect();
    assert!(!stores.is_empty());
    for &store in stores {
        let line = text.lines().nth(module.line(func[store].loc) as usize - 1).unwrap();
        let node = line.split("!dbg ").nth(1).unwrap().split(',').next().unwrap();
        let place = module.source_place(func[store].loc).unwrap();
        assert!(line.starts_with("  store ") && place.file.ends_with("radix_pass.hip"), "{line}: {place:?}");
        assert!(text.contains(&format!("\n{node} = !DILocation(line: {}, column: {},", place.line, place.column)));
    }
    assert!(parse(&kernel("radix_pass")).unwrap().debug.is_empty());
}
