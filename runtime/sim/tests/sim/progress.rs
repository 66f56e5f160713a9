//! Waves that wait for each other: barriers, spinning and GWS.

use std::num::NonZero;

use wavejit_isa::Opcode::{self, *};
use wavejit_isa::{Inst, Reg};
use wavejit_sim::Kind;

use crate::bench::{Bench, OFF, buffer, c, s, v, with};

const WITH_GWS: [&str; 5] = ["gfx600", "gfx803", "gfx900", "gfx90a", "gfx1100"];

/// A GWS instruction. `v2` has its value, if it takes one.
fn gws(bench: &mut Bench, op: Opcode, resource: i32, value: i32) -> &mut Bench {
    let inst = Inst::new(op, [], [if op.info().source_count() > 0 { v(2) } else { OFF }]);
    bench.op(SMovB32, [Reg::M0.into()], [c(0)]).op(VMovB32, [v(2)], [c(value)]);
    bench.push(with(inst, |mods| mods.offset = resource)).wait()
}

/// Each work-item adds one to word 0, does `meet`, and adds what word 0 then holds to word 1.
pub fn count_around(bench: &mut Bench, meet: impl FnOnce(&mut Bench) -> &mut Bench) -> &mut Bench {
    bench.op(VMovB32, [v(1)], [c(1)]).push(buffer(BufferAtomicAddU32, OFF, OFF, v(1), 0)).wait();
    let load = bench.coherent(buffer(BufferLoadB32, v(1), OFF, OFF, 0));
    meet(bench).push(load).wait().push(buffer(BufferAtomicAddU32, OFF, OFF, v(1), 4))
}

pub fn grid_barrier(bench: &mut Bench, groups: i32) -> &mut Bench {
    bench.cooperative = true;
    gws(bench, DsGwsBarrier, 0, groups - 1)
}

#[test]
fn a_barrier_does_not_wait_for_waves_that_have_ended() {
    for target in ["gfx900", "gfx1201"] {
        let mut bench = Bench::new(target);
        bench.op(VReadfirstlaneB32, [s(8)], [v(0)]);
        bench.when(SCmpGeU32, [s(8), c(128)], |bench| count_around(bench, Bench::barrier));
        assert_eq!(bench.run([1, 256], &[0, 0]), [128, 128 * 128]);
    }
}

#[test]
fn workgroups_that_spin_let_later_ones_start() {
    for (threads, weak) in [(1, false), (3, false), (1, true)] {
        let mut bench = Bench::new("gfx1100");
        (bench.options.threads, bench.options.weak) = (NonZero::new(threads), weak);
        let (groups, vcc, poll) = (20, bench.vcc(), bench.coherent(buffer(BufferLoadB32, v(1), OFF, OFF, 0)));
        let all = groups * if weak { 1024 } else { 32 };
        count_around(&mut bench, |bench| {
            bench.repeat(SCbranchVccnz, |bench| bench.push(poll).wait().op(VCmpNeU32, [vcc], [c(all as i32), v(1)]))
        });
        assert_eq!(bench.run([groups, all / groups], &[0, 0]), [all, all * all]);
    }
}

#[test]
fn a_cooperative_launch_meets_at_a_gws_barrier_round_after_round() {
    for target in WITH_GWS {
        let mut bench = Bench::new(target);
        for _ in 0..2 {
            grid_barrier(count_around(&mut bench, |bench| grid_barrier(bench, 50)), 50);
        }
        assert_eq!(bench.run([50, 1], &[0, 0]), [100, 50 * 50 + 50 * 100], "{target}");
    }
}

#[test]
fn semaphores_hold_waves_until_they_are_released() {
    let releases: [&[_]; 3] = [&[DsGwsSemaV; 3], &[DsGwsSemaBr], &[DsGwsSemaReleaseAll]];
    for release in releases {
        let mut bench = Bench::new("gfx900");
        // On one thread, the last workgroup starts only once the others wait.
        bench.options.threads = NonZero::new(1);
        bench.when(SCmpLtU32, [s(2), c(3)], |bench| count_around(bench, |bench| gws(bench, DsGwsSemaP, 5, 0)));
        bench.when(SCmpEqU32, [s(2), c(3)], |bench| {
            bench.op(VMovB32, [v(1)], [c(10)]).push(buffer(BufferAtomicAddU32, OFF, OFF, v(1), 0)).wait();
            release.iter().fold(bench, |bench, &op| gws(bench, op, 5, 3))
        });
        assert_eq!(bench.run([4, 1], &[0, 0]), [13, 39], "{release:?}");
    }
}

#[test]
fn a_deadlock_says_who_waits_for_what() {
    let mut bench = Bench::new("gfx900");
    bench.op(VReadfirstlaneB32, [s(8)], [v(0)]).when(SCmpEqU32, [s(8), c(0)], |bench| gws(bench, DsGwsSemaP, 9, 0));
    let finding = bench.barrier().fault([3, 128], &[0]);
    assert_eq!((finding.kind, &*finding.message), (Kind::Deadlock, "all 6 resident waves are blocked"));
    let labels: Vec<_> = finding.sites.iter().map(|site| &*site.label).collect();
    let expected = [
        "waits at the workgroup's barrier, which 1 of 2 waves have reached (with 2 more)",
        "waits for GWS resource 9, which has 3 waiting and a count of 0 (with 2 more)",
    ];
    assert_eq!(labels, expected);
}
