use wavejit_builder::{Axis::X, Val, kernel};
use wavejit_testkit::Launch;

use crate::words_from;

const ITEMS: u32 = 160;

fn value_of(item: u32) -> i64 {
    i64::from(item * 37 % 101) - 50
}

/// `expected` gets the values of the wave's active lanes, and the work-item's place among them.
fn check(operation: for<'k> fn(Val<'k, i64>) -> Val<'k, i64>, expected: fn(&[i64], usize) -> i64) {
    for (wave_size, stride) in [(32, 1), (64, 1), (32, 3), (64, 3)] {
        let text = kernel("k", |k| {
            let (out, item) = (k.output::<i64>(), k.local_id(X));
            k.when((item % stride).eq(0), || out.store(item, operation((item * 37 % 101).cast::<i64>() - 50)));
        });
        let found = words_from(&text, ITEMS as usize, Launch { wave_size, ..Launch::new(1, ITEMS, Vec::new()) });
        for first in (0..ITEMS).step_by(wave_size as usize) {
            let active: Vec<_> = (first..ITEMS.min(first + wave_size)).filter(|item| item % stride == 0).collect();
            let values: Vec<_> = active.iter().map(|&item| value_of(item)).collect();
            for (place, &item) in active.iter().enumerate() {
                assert_eq!(found[item as usize] as i64, expected(&values, place), "item {item} in {text}");
            }
        }
    }
}

fn vote<'k>(name: &str, holds: Val<'k, bool>) -> Val<'k, i64> {
    holds.builder().call::<bool>(name, &[holds.cast::<i32>().into()]).cast()
}

#[test]
fn reductions_take_the_active_lanes() {
    check(|x| x.wave_sum(), |values, _| values.iter().sum());
    check(|x| x.cast::<f32>().wave_sum().cast(), |values, _| values.iter().sum());
    check(|x| (x.cast::<i32>() + 60).wave_min().cast(), |values, _| values.iter().min().unwrap() + 60);
    check(|x| (x.cast::<f64>() - 60.0).wave_max().cast(), |values, _| values.iter().max().unwrap() - 60);
    check(
        |x| x.builder().call("__ockl_wfred_and_i64", &[(x | !1).into()]),
        |values, _| values.iter().fold(-1, |a, b| a & (b | !1)),
    );
}

#[test]
fn scans_take_the_lanes_before() {
    fn scan(x: Val<'_, i64>, is_inclusive: bool) -> Val<'_, i64> {
        x.builder().call("__ockl_wfscan_add_i64", &[x.into(), x.builder().constant(is_inclusive).into()])
    }
    check(|x| scan(x, false), |values, place| values[..place].iter().sum());
    check(|x| scan(x, true), |values, place| values[..=place].iter().sum());
    check(|x| x.builder().call::<u32>("__ockl_activelane_u32", &[]).cast(), |_, place| place as i64);
}

#[test]
fn votes() {
    check(|x| vote("__ockl_wfany_i32", x.gt(47)), |values, _| values.iter().any(|&x| x > 47).into());
    check(|x| vote("__ockl_wfall_i32", x.le(47)), |values, _| values.iter().all(|&x| x <= 47).into());
    check(|x| vote("__ockl_wfsame_i32", x.gt(47)), |values, _| values.iter().all(|&x| x <= 47).into());
}

#[test]
fn a_workgroup_sums_across_its_waves() {
    let text = kernel("k", |k| {
        let sum = |x| k.call::<i32>("__ockl_wgred_add_i32", &[Val::<i32>::into(x)]).cast::<i64>();
        k.output::<i64>().store(k.local_id(X), sum(k.local_id(X).cast()) + sum(k.constant(1)));
    });
    assert_eq!(words_from(&text, 160, Launch::new(1, 160, Vec::new())), [160 * 161 / 2; 160]);
}
