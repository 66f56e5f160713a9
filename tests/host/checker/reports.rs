//! Findings as values, as text and as JSON; seeds; traces.

use std::collections::BTreeSet;

use super::*;

const INCREMENT: &str = "%old = load i32, ptr addrspace(1) %mine
                         %new = add i32 %old, 1
                         store i32 %new, ptr addrspace(1) %mine";
const RUN: &str = "run k.ll --grid 2 --block 64 --arg zeros:u32:64 --kernel";

#[test]
fn a_race_shows_both_accesses_with_their_lines_and_is_folded() {
    let found = Maker::Wavejit.run("gfx1100", [50, 64], INCREMENT);
    let lines = |fault: &Fault| BTreeSet::from_iter(fault.sites.iter().map(|site| site.ir_line.unwrap()));
    assert_eq!(BTreeSet::from_iter(found.iter().map(lines)), [[8, 10].into(), [10].into()].into());
    assert_eq!(found.len(), 2);
    for Fault { sites, count, message, .. } in &found {
        assert!(*count >= 98 && message.contains("of `cells` (4096 bytes)"), "{count}: {message}");
        assert!(sites[0].workgroup != sites[1].workgroup && sites[0].work_item == sites[1].work_item);
        assert!(sites.iter().all(|site| site.instruction.starts_with("global_")));
    }
}

#[test]
fn a_seed_decides_the_order_of_waves() {
    let tickets = r#"%ticket = atomicrmw add ptr addrspace(1) %cells, i32 1 syncscope("agent") monotonic
                     %slot = getelementptr [1 x i32], ptr addrspace(1) %cells, i32 1, i32 %ticket
                     store i32 %group, ptr addrspace(1) %slot"#;
    let order = |seed| {
        let device = checking("gfx900", |options| options.seed = seed);
        let mut cells = device.zeros(9).unwrap();
        assert!(findings(&device, &device.compile(kernel(tickets)).unwrap(), [8, 1], &mut cells).is_empty());
        cells.download().unwrap()
    };
    let orders = [0, 1, 2, 3, 4, 5].map(order);
    assert_eq!(orders, [0, 1, 2, 3, 4, 5].map(order));
    assert!(BTreeSet::from(orders).len() >= 4);
}

#[test]
fn old_accesses_are_remembered_through_a_long_launch() {
    let body = "%first = icmp eq i32 %group, 0
                br i1 %first, label %early, label %busy
              early:
                store i32 1, ptr addrspace(1) %cells
                ret void
              busy:
                %turn = phi i32 [ 0, %entry ], [ %next, %busy ]
                store volatile i32 %turn, ptr addrspace(3) %own
                %next = add i32 %turn, 1
                %more = icmp ult i32 %next, 70000
                br i1 %more, label %busy, label %late
              late:
                store i32 2, ptr addrspace(1) %cells";
    let race = Maker::Wavejit.finds_on("gfx1100", FaultKind::Race, "", [2, 1], body);
    assert_eq!(race.sites.iter().map(|site| site.ir_line).collect::<Vec<_>>(), [Some(20), Some(11)]);
}

#[test]
fn the_command_writes_findings_as_json_in_which_names_stay_text() {
    let folder = Folder::new();
    folder.write("k.ll", kernel(INCREMENT).replace("@k", r#"@"k\22\1B""#).replace("%cells", r#"%"\22\0A""#));
    let command = || {
        let mut command = folder.wavejit(RUN);
        command.args(["k\"\x1b", "--findings", "found.json"]);
        command
    };
    expect(&mut command(), 0, &[]);
    assert_eq!(folder.read("found.json"), b"[]\n");
    let said = expect(command().env("WAVEJIT_CHECK", "1"), 3, &["error[race]", "IR line 10", r#"`\"\n`"#]);
    assert!(!said.contains('\x1b'));
    assert_eq!(expect(command().args(["--check", "--seed", "0"]), 3, &[]), said);
    let found: serde_json::Value = serde_json::from_slice(&folder.read("found.json")).unwrap();
    assert_eq!((&found[0]["kind"], &found[0]["kernel"]), (&"race".into(), &"k\"\x1b".into()));
    assert_eq!(found[0]["sites"][1]["function"], "k\"\x1b");
}

#[test]
fn a_trace_follows_one_wave() {
    let folder = Folder::new();
    let body = "%half = lshr i32 %item, 5
                %sum = add i32 %half, %group
                store volatile i32 %sum, ptr addrspace(3) %own";
    folder.write("k.ll", kernel(body));
    let trace = |flag: &str, status, words| expect(&mut folder.wavejit(&format!("{RUN} k {flag}")), status, words);
    let said = trace("--trace=1", 0, &["IR line 9, k+0x", "[0-31] 0x1 [32-63] 0x2\n"]);
    assert_eq!(said.matches("s_endpgm").count(), 1);
    assert!(!trace("--trace", 0, &["[0-31] 0x0 [32-63] 0x1\n"]).contains("0x2\n"));
    trace("--trace=1,2,3,4", 2, &["three dimensions"]);
}
