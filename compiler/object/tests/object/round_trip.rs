use super::*;

fn symbol<'a>(object: &'a CodeObject, name: &str) -> &'a Symbol {
    object.symbols.iter().find(|symbol| symbol.name == name).unwrap()
}

fn parsed(id: &str) -> CodeObject {
    CodeObject::parse(&sample(target(id), Version::V5).to_elf().unwrap()).unwrap()
}

#[test]
fn kernels_come_back_on_every_target_and_version() {
    for target in Target::all() {
        for version in [Version::V4, Version::V5, Version::V6] {
            let object = CodeObject::parse(&sample(target, version).to_elf().unwrap()).unwrap();
            assert_eq!((object.target, object.version), (target, version));
            let kernel = object.kernel("scale").unwrap();
            assert_eq!(kernel.metadata, metadata("scale", target, version));
            assert_eq!(kernel.descriptor.encode(target, 0), descriptor(target).encode(target, 0));
            assert!(kernel.descriptor.total_sgprs(target) >= descriptor(target).total_sgprs(target));
            assert_eq!(object.bytes_at(kernel.entry, 4).unwrap(), 64u32.to_le_bytes());
        }
    }
}

#[test]
fn a_loaded_image_has_its_pointers_and_distances() {
    const BASE: u64 = 0x7f00_1234_0000;
    let object = parsed("gfx90a:xnack-");
    let mut image = vec![0; object.image_size() as usize];
    object.load(&mut image, BASE).unwrap();
    let [table, pointers, helper, scale] =
        ["table", "pointers", "helper", "scale"].map(|name| symbol(&object, name).address);
    let at = |address: u64, size: usize| {
        image[address as usize..][..size].iter().rev().fold(0, |v, &b| v << 8 | u64::from(b))
    };

    assert_eq!(at(table, 6), 0x03_02_01);
    assert_eq!([at(pointers, 8), at(pointers + 8, 8)], [BASE + table + 2, BASE + helper]);
    assert_eq!(scale.wrapping_add(at(scale + 4, 4) | at(scale + 12, 4) << 32), table);
    assert_eq!(object.symbol_at(scale + 60).unwrap().name, "scale");
    let exported: Vec<_> = object.variables().filter(|symbol| symbol.exported).map(|symbol| &*symbol.name).collect();
    assert_eq!(exported, ["pointers", "zeros"]);
}

#[test]
fn zeros_take_no_room_in_the_file_but_have_a_limit() {
    let mut contents = sample(target("gfx900"), Version::V5);
    assert!(contents.to_elf().unwrap().len() < 8192);
    contents.variables[1].size = u64::MAX;
    assert!(matches!(contents.to_elf(), Err(ObjectError::TooLarge { .. })));
}

#[test]
fn the_side_table_maps_addresses() {
    let object = parsed("gfx1100");
    let (table, entry) = (object.side_table.as_ref().unwrap(), object.kernels[0].entry);
    let line = table.line_at(entry + 12).unwrap();
    assert_eq!((line.ir_line, line.source.unwrap().line, &*table.files[0]), (7, 70, "my file.cl"));
    assert_eq!([table.line_at(entry - 4), table.line_at(entry + 16)], [None, None]);
    assert_eq!(table.sync_points_at(entry + 8)[0].scope, Scope::Agent);
    assert!(table.sync_points_at(entry + 4).is_empty());
}

#[test]
fn hidden_arguments_are_filled_and_nothing_else() {
    let kernel = metadata("k", target("gfx900"), Version::V5);
    let values =
        HiddenValues { grid: [70, 12, 1], group_size: [64, 4, 1], shared_aperture: 9 << 32, ..Default::default() };
    let mut kernargs = [0xaa; 280];
    values.fill(&kernel, &mut kernargs);
    let hidden = &kernargs[16..];
    assert_eq!(hidden[..10], [0xaa, 0xaa, 0xaa, 0xaa, 3, 0, 0, 0, 0xaa, 0xaa]);
    assert_eq!([hidden[18], hidden[56], hidden[64], hidden[196]], [6, 0, 2, 9]);
    assert_eq!(kernel.args[1].number_class(), Some(NumberClass::Float));
}

#[test]
fn every_truncation_is_an_error() {
    let file = sample(target("gfx900"), Version::V5).to_elf().unwrap();
    assert!((0..file.len()).all(|size| CodeObject::parse(&file[..size]).is_err()));
}

#[test]
fn a_damaged_file_is_refused_or_still_loads_within_its_image() {
    let file = sample(target("gfx1030"), Version::V5).to_elf().unwrap();
    let mut refused = 0;
    for (index, flip) in (0..file.len()).flat_map(|index| [(index, 0x01), (index, 0xff)]) {
        let mut damaged = file.clone();
        damaged[index] ^= flip;
        match CodeObject::parse(&damaged) {
            Ok(object) if object.image_size() < 1 << 20 => {
                let _ = object.load(&mut vec![0; object.image_size() as usize], 0);
                assert!(object.kernels.iter().all(|kernel| kernel.entry < object.image_size()));
            }
            Ok(_) => {}
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000, "only {refused} were refused");
}
