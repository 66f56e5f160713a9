//! Launches whose workgroups wait for each other.

use super::*;

const SYNC: &str = include_str!("../kernels/sync.ll");

/// The functions of `sync.ll` that a processor without GWS can compile.
fn without_gws() -> String {
    SYNC.lines().filter(|line| !line.contains("@llvm.amdgcn.ds.gws")).collect::<Vec<_>>().join("\n")
}

/// Runs `take_turns`, which ends only if its last workgroup runs while the first waits.
fn take_turns(groups: impl FnOnce(u32) -> u32) -> Result<(u32, Vec<u32>)> {
    let kernel = device().compile(without_gws())?.kernel::<(WordsMut,)>("take_turns")?;
    let groups = groups(kernel.max_cooperative_groups(1024, 0).unwrap_or(1));
    let mut cells = device().upload(&[groups - 1, 0])?;
    unsafe { kernel.launch(Launch::new(groups, 1024).cooperative(), (&mut cells,)) }?;
    Ok((groups, cells.download()?))
}

#[test]
#[serial]
fn as_many_workgroups_as_fit_are_resident_at_once_on_a_device_that_says_so() {
    match take_turns(|limit| limit) {
        Ok((groups, cells)) => {
            assert!(device().info().cooperative_launch && groups >= device().info().compute_units);
            let folded = (0..groups).rev().fold(0u32, |old, group| old.wrapping_mul(31).wrapping_add(group));
            assert_eq!(cells, [u32::MAX, folded]);
        }
        Err(error) => {
            assert!(!device().info().cooperative_launch, "{error}");
            assert_mentions(error, &[device().name(), "cannot launch cooperatively"]);
        }
    }
}

#[test]
#[serial]
fn one_workgroup_more_is_refused_with_the_limit() {
    match take_turns(|limit| limit + 1) {
        Err(Error::Launch(LaunchError::TooManyGroups { requested, limit, .. })) => {
            assert_eq!(requested, u64::from(limit) + 1);
        }
        Err(Error::Launch(LaunchError::NotCooperative { .. })) => assert!(!device().info().cooperative_launch),
        other => panic!("{other:?}"),
    }
}

#[test]
#[serial]
fn gws_is_set_for_each_launch_even_from_several_streams() {
    const ROUNDS: u32 = 4;
    let run = |groups: u32| {
        let barrier = device().compile(SYNC)?.kernel::<(WordsMut, u32, u32)>("grid_barrier")?;
        let (stream, mut cells) = (device().create_stream()?, device().upload(&counting(2 * groups))?);
        let launch = Launch::new(groups, 128).cooperative().on(&stream);
        unsafe { barrier.launch(launch, (&mut cells, groups, ROUNDS)) }.map(|()| (groups, cells))
    };
    for launched in [run(12), run(3), run(7)] {
        assert_eq!(launched.is_ok(), device().info().gws_resources > 0, "{launched:?}");
        if let Ok((groups, cells)) = launched {
            let expected: Vec<_> = (0..groups).map(|group| (group + ROUNDS) % groups + ROUNDS).collect();
            assert_eq!(cells.download().unwrap()[..groups as usize], expected);
        }
    }
}
