//! `.npy` files, in the forms that numpy writes.

use super::*;

fn npy(version: u8, descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let mut header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}");
    let length_bytes = if version == 1 { 2 } else { 4 };
    while !(8 + length_bytes + header.len() + 1).is_multiple_of(64) {
        header.push(' ');
    }
    let length = (header.len() as u32 + 1).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &length[..length_bytes], header.as_bytes(), b"\n", data].concat()
}

fn copy(folder: &Folder, file: &[u8], bytes: usize) -> Command {
    folder.write("in.npy", file);
    let (grid, block) = (bytes.min(1), bytes.max(1));
    folder.wavejit(&format!(
        "run copy.ll --kernel copy --grid {grid} --block {block} \
         --arg zeros:u8:{bytes}:seen.npy --arg buf:in.npy:out.npy --arg u8:0"
    ))
}

/// The header's text, and the data.
fn parts(file: &[u8]) -> (String, &[u8]) {
    let end = 10 + usize::from(u16::from_le_bytes([file[8], file[9]]));
    (String::from_utf8_lossy(&file[10..end]).replace(' ', "").replace(",)", ")"), &file[end..])
}

#[test]
fn kernels_see_little_endian_elements_in_c_order_and_the_output_keeps_type_and_shape() {
    const BYTES: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 8];
    /// The file's version, type, Fortran order, shape and data; then what the kernel sees, and what is saved.
    type Case = (u8, &'static str, bool, &'static str, &'static [u8], &'static [u8], &'static [u8]);
    let cases: [Case; 10] = [
        (1, "'<i4'", false, "(2,)", BYTES, BYTES, BYTES),
        (2, "'<f2'", false, "(2, 2)", BYTES, BYTES, BYTES),
        (3, "'<f8'", false, "()", BYTES, BYTES, BYTES),
        (1, "'|b1'", false, "(3,)", &[1, 0, 1], &[1, 0, 1], &[1, 0, 1]),
        (1, "'>u4'", false, "(2,)", BYTES, &[4, 3, 2, 1, 8, 7, 6, 5], BYTES),
        (1, "'>c8'", false, "(1,)", BYTES, &[4, 3, 2, 1, 8, 7, 6, 5], BYTES),
        (1, "'|u1'", true, "(2, 4)", BYTES, &[1, 3, 5, 7, 2, 4, 6, 8], &[1, 3, 5, 7, 2, 4, 6, 8]),
        (1, "'>u2'", true, "(2, 2)", BYTES, &[2, 1, 6, 5, 4, 3, 8, 7], &[1, 2, 5, 6, 3, 4, 7, 8]),
        (1, "'<f4'", true, "(0, 3)", &[], &[], &[]),
        (1, "[('x', '<f4'), ('y', '<i4')]", false, "(1,)", BYTES, BYTES, BYTES),
    ];
    let folder = Folder::new();
    for (version, descr, fortran, shape, data, seen, saved) in cases {
        expect(&mut copy(&folder, &npy(version, descr, fortran, shape, data), data.len()), 0, &[]);
        assert_eq!(parts(&folder.read("seen.npy")).1, seen, "{descr}");
        let output = folder.read("out.npy");
        let (header, elements) = parts(&output);
        assert_eq!(elements, saved, "{descr}");
        for field in [descr.trim_end_matches(']'), shape, "False"] {
            assert!(header.contains(&field.replace(' ', "").replace(",)", ")")), "{field} is not in {header}");
        }
    }
}

#[test]
fn a_file_that_cannot_be_passed_is_refused_with_the_cause() {
    let folder = Folder::new();
    let deep = format!("{}{}", "[".repeat(500), "]".repeat(500));
    for (file, cause) in [
        (b"PK\x03\x04".to_vec(), "not a .npy file"),
        (npy(4, "'<i4'", false, "(1,)", &[0; 4]), "version"),
        (npy(1, "'<i4'", false, "(1,)", &[])[..40].to_vec(), "cut short"),
        (npy(1, "'<i4'", false, "(2,)", &[0; 7]), "7 bytes of data"),
        (npy(1, "'<i4'", false, "(4294967296, 4294967296, 4294967296)", &[]), "do not fit"),
        (npy(1, "'<i4'", false, "(-1,)", &[]), "header"),
        (npy(1, "'|O'", false, "(1,)", &[0; 8]), "Python objects"),
        (npy(1, "[('x', '>f4')]", false, "(1,)", &[0; 4]), "big-endian"),
        (npy(1, &deep, false, "(1,)", &[]), "limit"),
    ] {
        expect(&mut copy(&folder, &file, 1), 1, &["in.npy", cause]);
    }
}
