//! Target ids and the limits of each processor.

use wavejit_isa::*;

use crate::target;

#[test]
fn ids_parse_to_their_canonical_form() {
    assert_eq!(target("tahiti").to_string(), "gfx600");
    assert_eq!(target("gfx90a:xnack-:sramecc+").to_string(), "gfx90a:sramecc+:xnack-");
    assert_eq!((target("gfx900").wave_size(), target("gfx11-generic").wave_size()), (64, 32));
    for id in ["", "gfx999", "gfx900:", "gfx900:xnack", "gfx900:sramecc+", "gfx1100:xnack-", "gfx900:xnack+:xnack-"] {
        assert!(id.parse::<Target>().is_err(), "{id}");
    }
    assert!(target("gfx900").with_wave_size(32).is_err());
}

#[test]
fn elf_flags_name_the_target() {
    assert_eq!(target("gfx90a:sramecc+:xnack-").elf_flags(), 0xe3f);
    for target in Target::all().chain([target("gfx942:sramecc-:xnack+")]) {
        assert_eq!(Target::from_elf_flags(target.elf_flags()), Ok(target));
    }
    assert!(Target::from_elf_flags(0xff).is_err());
}

#[test]
fn code_runs_on_its_own_family_and_settings() {
    let runs = |code, device| target(code).runs_on(target(device));
    assert!(runs("gfx90a", "gfx90a:xnack+") && runs("gfx9-generic", "gfx906") && runs("gfx11-generic", "gfx1151"));
    assert!(!runs("gfx90a:xnack-", "gfx90a:xnack+") && !runs("gfx9-generic", "gfx908") && !runs("gfx1100", "gfx1101"));
}

#[test]
fn generic_code_has_only_instructions_that_its_whole_family_has() {
    for generic in Target::all().filter(|target| target.supports(Feature::Generic)) {
        for device in Target::all().filter(|&device| generic.runs_on(device)) {
            assert!(Opcode::all().all(|op| device.has(op) || !generic.has(op)), "{generic} on {device}");
        }
    }
}

#[test]
fn occupancy_follows_the_scarcest_resource() {
    assert_eq!([24, 25, 64, 129].map(|vgprs| target("gfx900").waves_for_vgprs(vgprs)), [10, 9, 4, 1]);
    assert_eq!([96, 97, 256].map(|vgprs| target("gfx1100").waves_for_vgprs(vgprs)), [16, 12, 5]);
    assert_eq!([80, 88, 100, 102].map(|sgprs| target("gfx900").waves_for_sgprs(sgprs)), [10, 9, 8, 7]);
    assert_eq!(target("gfx900").occupancy(8, 16, 32 << 10, 256), 2);
    for target in Target::all() {
        for waves in 1..=target.max_waves_per_simd() {
            assert!(target.waves_for_vgprs(target.vgprs_for_waves(waves)) >= waves);
        }
    }
}
