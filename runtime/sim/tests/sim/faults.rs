//! Whatever a kernel does wrong is an error value with its place.

use std::time::Duration;

use fastrand::Rng;
use wavejit_isa::Opcode::*;
use wavejit_isa::{Inst, Reg, decode};
use wavejit_sim::{Kernel, Kind, LaunchError};

use crate::bench::{Bench, FAMILIES, LDS_BYTES, OFF, SCRATCH_BYTES, c, s, v, vs, with};

#[test]
fn an_overrun_by_one_byte_names_its_work_item_and_instruction() {
    let mut bench = Bench::new("gfx1100");
    bench.op(VLshlAddU32, [v(1)], [s(2), c(6), v(0)]).op(GlobalStoreB8, [], [v(1), v(0), Reg::sgprs(4, 2).into()]);
    assert_eq!(bench.run([1, 64], &[0; 16])[15], 0x3f3e_3d3c);
    let finding = bench.fault([2, 41], &[0; 26]);
    let site = &finding.sites[0];
    assert_eq!((finding.kind, site.workgroup, site.work_item), (Kind::Bounds, [1, 0, 0], [40, 0, 0]));
    assert_eq!(site.location.instruction, "global_store_b8 v1, v0, s[4:5]");
    assert!(finding.to_string().starts_with("error[bounds]: in kernel `test`, a store of 1 byte at offset 104 of"));
}

#[test]
fn each_memory_has_its_bounds() {
    let at = |inst: Inst, offset: u32| with(inst, |mods| mods.offset = offset as i32);
    let cases = [
        (at(Inst::new(DsLoadB32, [v(2)], [v(0)]), LDS_BYTES - 3), Kind::Bounds, "of LDS"),
        (at(Inst::new(ScratchLoadB32, [v(2)], [v(0), OFF, OFF]), SCRATCH_BYTES - 3), Kind::Bounds, "scratch"),
        (Inst::new(GlobalStoreB32, [], [v(0), v(0), Reg::sgprs(0, 2).into()]), Kind::Bounds, "read-only"),
        (at(Inst::new(SLoadB32, [s(8)], [Reg::sgprs(0, 2).into()]), 16), Kind::Bounds, "arguments"),
        (Inst::new(FlatLoadB32, [v(2)], [vs(0, 2)]), Kind::Bounds, "at address"),
        (at(Inst::new(GlobalAtomicAddU32, [], [v(0), v(0), Reg::sgprs(4, 2).into()]), 2), Kind::Align, "misaligned"),
        (at(Inst::new(DsAddU32, [], [v(0), v(0)]), 2), Kind::Align, "misaligned"),
        (Inst::new(VMovB32, [v(64)], [v(0)]), Kind::Bounds, "v64"),
        (Inst::new(SSetpcB64, [], [Reg::sgprs(4, 2).into()]), Kind::Bounds, "no code"),
        (Inst::with_imm(STrap, 2), Kind::Trap, "trapped"),
    ];
    for (inst, kind, words) in cases {
        let finding = Bench::new("gfx1100").push(inst).fault([1, 1], &[0; 4]);
        assert!(finding.kind == kind && finding.message.contains(words), "{finding}");
    }
}

#[test]
fn a_stale_pointer_is_told_from_a_wild_one() {
    let mut bench = Bench::new("gfx900");
    let stale = bench.allocate(&[0]).address();
    bench.op(SLoadB64, [Reg::sgprs(8, 2).into()], [Reg::sgprs(4, 2).into()]).wait();
    bench.op(GlobalLoadB32, [v(1)], [v(0), OFF, Reg::sgprs(8, 2).into()]);
    let finding = bench.fault([1, 1], &[stale as u32, (stale >> 32) as u32]);
    assert!(finding.address == Some(stale) && finding.message.contains("freed memory"), "{finding}");
}

#[test]
fn m0_bounds_lds_before_gfx9() {
    let access = |target| {
        let mut bench = Bench::new(target);
        bench.op(SMovB32, [Reg::M0.into()], [c(0)]).op(DsLoadB32, [v(1)], [v(0)]).try_run([1, 1], &[0]).is_ok()
    };
    assert_eq!(["gfx600", "gfx803", "gfx900"].map(access), [false, false, true]);
}

#[test]
fn an_endless_loop_meets_the_time_limit() {
    let mut bench = Bench::new("gfx900");
    bench.options.timeout = Some(Duration::from_millis(20));
    assert_eq!(bench.repeat(SBranch, |bench| bench).fault([4, 64], &[0]).kind, Kind::Time);
}

#[test]
fn launches_beyond_the_limits_are_refused() {
    let mut bench = Bench::new("gfx900");
    assert!(matches!(bench.try_run([1, 1025], &[0]), Err(LaunchError::Limit { requested: 1025, .. })));
    assert_eq!(bench.try_run([1, 0], &[0]), Err(LaunchError::EmptyGroup));
    bench.cooperative = true;
    assert!(matches!(bench.try_run([9000, 64], &[0]), Err(LaunchError::Limit { what: "resident waves", .. })));
}

#[test]
fn random_instructions_touch_no_other_memory() {
    let (mut random, mut finished) = (Rng::with_seed(1), 0);
    for round in 0..2000 {
        let mut bench = Bench::new(FAMILIES[round % FAMILIES.len()]);
        for _ in 0..=round % 3 {
            // Sparse bits name the registers that the kernel has, and among them its pointers.
            let mut word = |sparse: u32| random.u32(..) & (!sparse | random.u32(..) & random.u32(..));
            let (target, candidates) = (bench.target, std::iter::repeat_with(|| [0xffff, u32::MAX, 0].map(&mut word)));
            let size = |words: [u32; 3]| decode(target, words.map(u32::to_le_bytes).as_flattened()).map(|it| it.size);
            let (words, size) = candidates.filter_map(|words| Some((words, size(words).ok()?))).next().unwrap();
            bench.words(words.into_iter().take(size / 4));
        }
        bench.options.timeout = Some(Duration::from_millis(2));
        let (memory, neighbour) = (bench.allocate(&[0; 64]), bench.allocate(&[7; 64]));
        match bench.launch([1, 70], &memory, Kernel::launch) {
            Ok(_) => finished += 1,
            Err(error) => assert!(matches!(error, LaunchError::Faulted(_)), "{error}"),
        }
        assert_eq!(crate::bench::contents(&neighbour), [7; 64]);
    }
    assert!(finished > 100, "only {finished} kernels ran to their end");
}
