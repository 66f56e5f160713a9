use super::*;

/// A bundle whose every entry holds its own id.
fn bundle(ids: &[&str]) -> Vec<u8> {
    let mut file = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &(ids.len() as u64).to_le_bytes()].concat();
    for id in ids {
        let fields = [file.len() + 24, id.len(), id.len()];
        file.extend(fields.iter().flat_map(|&field| (field as u64).to_le_bytes()));
        file.extend(id.bytes());
    }
    file
}

fn compressed(bundle: &[u8], stated_size: u32) -> Vec<u8> {
    let data = miniz_oxide::deflate::compress_to_vec_zlib(bundle, 6);
    [&b"CCOB\x02\0\0\0"[..], &(24 + data.len() as u32).to_le_bytes(), &stated_size.to_le_bytes(), &[0; 8], &data]
        .concat()
}

const IDS: [&str; 5] = [
    "host-x86_64-unknown-linux-gnu-",
    "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-",
    "hipv4-amdgcn-amd-amdhsa--gfx90a:xnack+",
    "hip-amdgcn-amd-amdhsa-unknown-gfx1100",
    "hipv4-amdgcn-amd-amdhsa--gfx11-generic",
];

#[test]
fn the_closest_entry_is_chosen() {
    let plain = bundle(&IDS);
    for file in [&plain, &compressed(&plain, plain.len() as u32)] {
        for (device, entry) in [("gfx90a:sramecc+:xnack-", 1), ("gfx90a:xnack+", 2), ("gfx1100", 3), ("gfx1102", 4)] {
            assert_eq!(select_code_object(file, target(device)).unwrap(), IDS[entry].as_bytes());
        }
        let message = select_code_object(file, target("gfx900")).unwrap_err().to_string();
        assert!(message.contains("gfx900") && message.contains("gfx90a:xnack+"), "{message}");
    }
}

#[test]
fn short_and_lying_bundles_are_refused() {
    let (plain, device) = (bundle(&IDS), target("gfx1100"));
    let packed = compressed(&plain, plain.len() as u32);
    assert!((24..plain.len()).all(|size| select_code_object(&plain[..size], device).is_err()));
    assert!((4..packed.len()).all(|size| select_code_object(&packed[..size], device).is_err()));
    assert!(matches!(select_code_object(&compressed(&plain, 40), device), Err(ObjectError::Damaged(_))));
    assert!(matches!(select_code_object(&compressed(&plain, u32::MAX), device), Err(ObjectError::TooLarge { .. })));
}
