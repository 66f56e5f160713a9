//! The public types that the root re-exports from crates whose other items may change. cargo-semver-checks does not
//! follow re-exports, so these tests name each of their parts. Add to them, and never take away.

use std::collections::HashSet;

use wavejit::*;

#[test]
fn variants_remain() {
    use Defect::*;
    use FaultKind::*;
    assert_eq!(HashSet::from([Backend::Simulator, Backend::Hip, Backend::Hsa, Backend::Cuda]).len(), 4);
    let kinds = [MemoryKind::Device, MemoryKind::Pinned, MemoryKind::Managed, MemoryKind::FineGrained];
    assert_eq!(HashSet::from(kinds).len(), 4);
    let faults = [Bounds, Race, Uninit, Align, Wait, Hazard, Deadlock, Trap, Time].map(|kind| kind.to_string());
    assert_eq!(faults.join(" "), "bounds race uninit align wait hazard deadlock trap time");
    let defects = [NonAtomic, LostHostUpdate, EarlyBarrier, StaleAcquire, IgnoredRelease, PcieAtomics];
    assert!(Defect::ALL.starts_with(&defects));
    assert_eq!(defects.map(|defect| defect.name().parse::<Defect>()), defects.map(Ok::<_, UnknownDefect>));
}

#[test]
fn fields_remain() {
    let device = Device::open("sim:gfx900").unwrap();
    let DeviceInfo { backend, name, driver, target, wave_size, compute_units, memory_bytes, .. } =
        device.info().clone();
    let DeviceInfo { limits, cooperative_launch, gws_resources, .. } = *device.info();
    let Limits { block_items, block, grid, shared_bytes, .. } = limits;
    let _: ([String; 3], [u32; 4], [[u32; 3]; 2], u64) = (
        [name, driver, target],
        [compute_units, gws_resources, block_items, shared_bytes],
        [block, grid],
        memory_bytes,
    );
    assert_eq!((backend, wave_size, cooperative_launch), (Backend::Simulator, 64u32, true));

    let Statistics { wave_instructions, memory_round_trips, .. } = Statistics::default();
    let Counts { instructions, lanes, active_lanes, lines, fewest_lines, lds_passes, fewest_lds_passes, .. } =
        Counts::default();
    assert_eq!([wave_instructions, memory_round_trips, instructions, lanes, active_lanes], [0u64; 5]);
    assert_eq!([lines, fewest_lines, lds_passes, fewest_lds_passes], [0u64; 4]);

    let Fault { kind, report, message, count, kernel, workgroup, work_item, line, sites, notes, .. } =
        Fault::new(FaultKind::Trap, "stop");
    assert_eq!((kind, &*report, &*message, count), (FaultKind::Trap, "error[trap]: stop", "stop", 1u64));
    assert_eq!((kernel, [workgroup, work_item], line), (None::<String>, [None::<[u32; 3]>; 2], None::<u32>));
    assert_eq!((sites, notes), (Vec::<FaultSite>::new(), Vec::<String>::new()));

    let FaultSite { label, workgroup, work_item, wave, instruction, function, offset, ir_line, source, .. } =
        FaultSite::default();
    let _: ([String; 2], [[u32; 3]; 2], u32, u64) = ([label, instruction], [workgroup, work_item], wave, offset);
    assert_eq!((function, ir_line, source), (None::<String>, None::<u32>, None::<(String, u32, u32)>));

    let _: Trace = Trace::new([0u32; 3], 0u32, |_: &str| ());
}
