//! Weak memory shows what the code does not forbid, and each defect shows what it does.

use std::collections::BTreeSet;

use wavejit_isa::Opcode::*;
use wavejit_isa::{Feature, Generation, Inst};
use wavejit_sim::{Defect, Kernel};

use crate::bench::{Bench, OFF, buffer, c, contents, s, v};
use crate::progress::{count_around, grid_barrier};

const TARGETS: [&str; 5] = ["gfx803", "gfx900", "gfx942", "gfx1100", "gfx1201"];
const PAIRS: u32 = 200;

type Part<'a> = &'a dyn Fn(&mut Bench) -> &mut Bench;

fn release(bench: &mut Bench) -> &mut Bench {
    if bench.target.supports(Feature::Cdna3Insts) {
        bench.push(bench.coherent(Inst::new(BufferWbl2, [], [])));
    }
    bench.wait()
}

fn acquire(bench: &mut Bench) -> &mut Bench {
    match bench.wait().target.generation() {
        Generation::Gfx12 => bench.push(bench.coherent(Inst::new(GlobalInv, [], []))),
        Generation::Gfx10 | Generation::Gfx11 => bench.op(BufferGl1Inv, [], []).op(BufferGl0Inv, [], []),
        _ if bench.target.supports(Feature::Cdna3Insts) => bench.push(bench.coherent(Inst::new(BufferInv, [], []))),
        _ => bench.op(BufferWbinvl1Vol, [], []),
    }
}

/// Runs pairs of workgroups, each on four words at `v1`. Returns what they left in the last two. `v2` holds 1.
fn outcomes(target: &str, defect: Option<Defect>, sides: [Part<'_>; 2]) -> BTreeSet<[u32; 2]> {
    let mut bench = Bench::new(target);
    (bench.options.weak, bench.options.defect) = (true, defect);
    bench.op(SLshrB32, [s(8)], [s(2), c(1)]).op(SAndB32, [s(9)], [s(2), c(1)]);
    bench.op(VMulU32U24, [v(1)], [s(8), c(16)]).op(VMovB32, [v(2)], [c(1)]);
    bench.when(SCmpEqU32, [s(9), c(0)], sides[0]).when(SCmpEqU32, [s(9), c(1)], sides[1]);
    bench.run([2 * PAIRS, 1], &[0; 4 * PAIRS as usize]).chunks(4).map(|words| [words[2], words[3]]).collect()
}

/// Whether a reader saw the flag but not the data.
fn message_is_lost(target: &str, releases: bool, acquires: bool, defect: Option<Defect>) -> bool {
    let writer: Part<'_> = &|bench| {
        bench.push(buffer(BufferStoreB32, OFF, v(1), v(2), 0));
        _ = releases.then(|| release(bench));
        bench.push(bench.coherent(buffer(BufferStoreB32, OFF, v(1), v(2), 4)))
    };
    let reader: Part<'_> = &|bench| {
        let (vcc, poll) = (bench.vcc(), bench.coherent(buffer(BufferLoadB32, v(3), v(1), OFF, 4)));
        bench.repeat(SCbranchVccnz, |bench| bench.push(poll).wait().op(VCmpEqU32, [vcc], [c(0), v(3)]));
        _ = acquires.then(|| acquire(bench));
        bench.push(buffer(BufferLoadB32, v(4), v(1), OFF, 0)).wait();
        bench.push(buffer(BufferStoreB32, OFF, v(1), v(3), 8)).push(buffer(BufferStoreB32, OFF, v(1), v(4), 12))
    };
    outcomes(target, defect, [writer, reader]).contains(&[1, 0])
}

#[test]
fn a_message_needs_both_its_release_and_its_acquire() {
    for target in TARGETS {
        let lost = [(true, true), (true, false), (false, true)].map(|(r, a)| message_is_lost(target, r, a, None));
        assert_eq!(lost, [false, true, true], "{target}");
    }
}

#[test]
fn defects_of_ordering_lose_a_correct_message() {
    for defect in [Defect::StaleAcquire, Defect::IgnoredRelease] {
        assert!(message_is_lost("gfx1100", true, true, Some(defect)), "{defect}");
    }
}

#[test]
fn a_load_passes_a_store_unless_it_waits() {
    fn side(bench: &mut Bench, own: i32, waits: bool) -> &mut Bench {
        bench.push(bench.coherent(buffer(BufferStoreB32, OFF, v(1), v(2), own)));
        _ = waits.then(|| bench.wait());
        bench.push(bench.coherent(buffer(BufferLoadB32, v(3), v(1), OFF, 4 - own))).wait();
        bench.push(buffer(BufferStoreB32, OFF, v(1), v(3), 8 + own))
    }
    for (target, waits) in TARGETS.into_iter().flat_map(|target| [(target, false), (target, true)]) {
        let seen = outcomes(target, None, [&|bench| side(bench, 0, waits), &|bench| side(bench, 4, waits)]);
        assert_eq!(seen.contains(&[0, 0]), !waits, "{target}");
    }
}

#[test]
fn defects_of_atomics_lose_updates() {
    let count = |defect, on_host: bool| {
        let mut bench = Bench::new("gfx900");
        (bench.options.weak, bench.options.defect) = (true, defect);
        let memory = bench.allocate(&[0, 0]);
        _ = on_host.then(|| memory.host_pointer());
        count_around(&mut bench, |bench| bench).launch([4, 64], &memory, Kernel::launch).unwrap();
        contents(&memory)[0]
    };
    assert_eq!([count(None, true), count(Some(Defect::LostHostUpdate), false)], [256; 2]);
    assert!(count(Some(Defect::LostHostUpdate), true) < 256 && count(Some(Defect::NonAtomic), false) < 256);
}

#[test]
fn early_barriers_open_before_all_have_arrived() {
    let barriers: [(Part<'_>, _); 2] = [(&Bench::barrier, [1, 1024]), (&|bench| grid_barrier(bench, 16), [16, 64])];
    for (barrier, shape) in barriers {
        let sum = |defect| {
            let mut bench = Bench::new("gfx900");
            (bench.options.weak, bench.options.defect) = (true, defect);
            // Half of the waves come late.
            bench.op(VReadfirstlaneB32, [s(8)], [v(0)]).op(SLshlB32, [s(9)], [s(2), c(6)]);
            bench.op(SOrB32, [s(8)], [s(8), s(9)]).op(SAndB32, [s(8)], [s(8), c(512)]);
            bench.repeat(SCbranchScc0, |bench| bench.op(SSubU32, [s(8)], [s(8), c(1)]));
            count_around(&mut bench, barrier).run(shape, &[0, 0])[1]
        };
        assert_eq!(sum(None), 1024 * 1024);
        assert!(sum(Some(Defect::EarlyBarrier)) < 1024 * 1024);
    }
}

#[test]
fn defects_are_known_by_name() {
    assert!(Defect::ALL.iter().all(|&defect| defect.name().parse() == Ok(defect)));
    assert!("none".parse::<Defect>().unwrap_err().to_string().contains("only non-atomic, lost-host-update"));
}
