//! Operations across the lanes of a wave.

use wavejit_ir::Intrinsic;

use super::item::{Item, State};
use super::value::{UNDEFINED, Val};

/// Once no lane is running, completes the earliest wave operation that any waits at. Says whether it did.
pub fn resume_at_wave_operation(wave: &mut [Item], wave_size: usize) -> bool {
    if wave.iter().any(|item| matches!(item.state, State::Running)) {
        return false;
    }
    let waiting = || {
        wave.iter().filter_map(|item| match item.state {
            State::AtWaveOperation(intrinsic, _) => Some((item.place(), intrinsic)),
            _ => None,
        })
    };
    let Some((place, intrinsic)) = waiting().min_by(|a, b| a.0.cmp(&b.0)) else { return false };
    let mut lanes: Vec<_> = wave
        .iter()
        .map(|item| match &item.state {
            State::AtWaveOperation(_, args) if item.place() == place => Some(args.clone()),
            _ => None,
        })
        .collect();
    lanes.resize(wave_size, None);
    for (lane, item) in wave.iter_mut().enumerate() {
        if let Some(args) = &lanes[lane] {
            item.resume(result(intrinsic, &lanes, lane, args));
        }
    }
    true
}

/// `lanes` holds the operands of each lane that takes part.
fn result(intrinsic: Intrinsic, lanes: &[Option<Vec<Val>>], lane: usize, args: &[Val]) -> Val {
    let active = || lanes.iter().enumerate().filter_map(|(lane, args)| Some((lane, args.as_deref()?)));
    let index = |value: &Val, shift: u32| (value.bits() >> shift) as usize % lanes.len();
    let read = |lane: usize, operand: usize| lanes[lane].as_ref().map(|args| args[operand].clone());
    let found = match intrinsic {
        Intrinsic::Ballot => Some(Val::Scalar(active().map(|(lane, args)| args[0].bits() << lane).sum())),
        Intrinsic::ReadFirstLane => active().next().map(|(_, args)| args[0].clone()),
        Intrinsic::ReadLane => read(index(&args[1], 0), 0).or(Some(Val::Scalar(UNDEFINED.into()))),
        Intrinsic::WriteLane => Some(args[if index(&args[1], 0) == lane { 0 } else { 2 }].clone()),
        Intrinsic::DsBpermute => read(index(&args[0], 2), 1),
        Intrinsic::DsPermute => active().rfind(|(_, args)| index(&args[0], 2) == lane).map(|(_, args)| args[1].clone()),
        Intrinsic::DsSwizzle => read(swizzled(lane, args[1].bits() as usize), 0),
        _ => None,
    };
    found.unwrap_or(Val::Scalar(0))
}

fn swizzled(lane: usize, pattern: usize) -> usize {
    if pattern & 0x8000 != 0 {
        return lane & !3 | pattern >> (2 * (lane & 3)) & 3;
    }
    lane & !31 | ((lane & pattern | pattern >> 5) ^ pattern >> 10) & 31
}
