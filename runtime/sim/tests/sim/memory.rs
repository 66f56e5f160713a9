//! Loads, stores and atomics.

use wavejit_isa::Opcode::*;
use wavejit_isa::{Inst, Reg};

use crate::bench::{Bench, FAMILIES, OFF, buffer, c, v, vs, with};

#[test]
fn a_workgroup_reverses_its_words_through_lds() {
    for target in FAMILIES.into_iter().chain(["gfx1030/64", "gfx1201/64"]) {
        let mut bench = Bench::new(target);
        bench.op(VLshlrevB32, [v(1)], [c(2), v(0)]).op(VXorB32, [v(3)], [c(1020), v(1)]);
        bench.push(buffer(BufferLoadB32, v(2), v(1), OFF, 0)).wait().op(DsStoreB32, [], [v(1), v(2)]).wait().barrier();
        bench.op(DsLoadB32, [v(2)], [v(3)]).wait().push(buffer(BufferStoreB32, OFF, v(1), v(2), 0));
        let words: Vec<u32> = (0..256).collect();
        assert!(bench.run([1, 256], &words).into_iter().eq((0..256).rev()), "{target}");
    }
}

#[test]
fn wide_accesses_keep_each_lanes_words_together_in_any_pattern() {
    let base = Reg::sgprs(4, 2).into();
    // Uniform, contiguous and scattered, over a whole wave and over part of one.
    for (stride, items) in [(0, 64), (4, 64), (4, 40), (5, 64), (1, 33)] {
        let mut bench = Bench::new("gfx1100");
        bench.op(VMulU32U24, [v(1)], [c(4 * stride), v(0)]).op(VLshlrevB32, [v(2)], [c(4), v(0)]);
        bench.op(GlobalLoadB128, [vs(4, 4)], [v(1), OFF, base]).wait();
        bench.push(with(Inst::new(GlobalStoreB128, [], [v(2), vs(4, 4), base]), |mods| mods.offset = 2048));
        let found = bench.run([1, items], &(0..768).collect::<Vec<_>>());
        let expected = (0..256).map(|at| if at / 4 < items { at / 4 * stride as u32 + at % 4 } else { 512 + at });
        assert!(found[512..].iter().copied().eq(expected), "stride {stride}, {items} work-items");
    }
}

#[test]
fn each_work_item_has_its_own_scratch() {
    let registers = Bench::new("gfx1100/64").wave(
        |register, lane| if register == 0 { lane as u32 } else { 60 },
        |bench| bench.op(ScratchStoreB32, [], [v(1), v(0), OFF]).op(ScratchLoadB32, [v(2)], [v(1), OFF, OFF]),
    );
    assert_eq!(registers[2], registers[0]);
}

#[test]
fn beyond_its_records_a_buffer_reads_zero_and_ignores_writes() {
    let mut bench = Bench::new("gfx900");
    bench.op(VMovB32, [v(1)], [c(7)]).op(VMovB32, [v(2)], [c(7)]).push(buffer(BufferStoreB32, OFF, OFF, v(1), 8));
    bench.push(buffer(BufferLoadB32, v(1), OFF, OFF, 8)).push(buffer(BufferAtomicAddU32, v(2), OFF, v(2), 8)).wait();
    assert_eq!(bench.push(buffer(BufferStoreB64, OFF, OFF, vs(1, 2), 0)).run([1, 1], &[5, 5]), [0, 0]);
}

#[test]
fn contended_atomics_hand_out_each_ticket_once() {
    let (mut bench, base) = (Bench::new("gfx1100"), Reg::sgprs(4, 2).into());
    bench.op(VMovB32, [v(1)], [c(0)]).op(VMovB32, [v(2)], [c(4)]).op(GlobalAtomicAddU32, [v(3)], [v(1), v(2), base]);
    bench.wait().op(GlobalAtomicAddU32, [], [v(3), v(2), base]);
    let mut words = vec![0; 1 + 300 * 100];
    words[0] = 4;
    let found = bench.run([300, 100], &words);
    assert_eq!(found[0], 4 * words.len() as u32);
    assert!(found[1..].iter().all(|&word| word == 4));
}

#[test]
fn round_trips_count_loads_that_wait_for_each_other() {
    let trips = |waits: bool| {
        let mut bench = Bench::new("gfx900");
        for register in 1..4 {
            bench.push(buffer(BufferLoadB32, v(register), OFF, OFF, 0));
            _ = waits.then(|| bench.wait());
        }
        bench.wait().try_run([1, 64], &[0]).unwrap().1.memory_round_trips
    };
    // The kernel's arguments take one.
    assert_eq!([trips(false), trips(true)], [2, 4]);
}
