//! numpy's `.npy` files. Kernels see the elements in C order, little-endian.

use std::path::Path;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};

use crate::failure::{Failure, Outcome};
use crate::files;

/// All of an array but its elements.
pub struct Layout {
    pub dtype: DType,
    pub shape: Vec<u64>,
}

pub fn load(path: &Path) -> Outcome<(Layout, Vec<u8>)> {
    let read = || match std::fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err("this is not a file".into()),
        _ => decode(std::fs::read(path).map_err(|error| error.to_string())?),
    };
    read().map_err(|cause| Failure::in_file(path, cause))
}

pub fn save(path: &Path, layout: &Layout, mut elements: Vec<u8>) -> Outcome {
    swap_if_big_endian(&layout.dtype, &mut elements);
    let mut header = Vec::new();
    let options = WriteOptions::new_header_only().dtype(layout.dtype.clone()).shape(&layout.shape);
    options.writer(&mut header).write_header_only().map_err(|error| Failure::in_file(path, error))?;
    files::write(path, &[&header, &elements])
}

fn decode(mut file: Vec<u8>) -> Result<(Layout, Vec<u8>), String> {
    let header_end = bounded_header(&file)?;
    let header = NpyHeader::from_reader(&file[..header_end]).map_err(|_| "the header of this .npy file is damaged")?;
    let layout = Layout { dtype: header.dtype(), shape: header.shape().to_vec() };
    let Some(size) = layout.dtype.num_bytes().filter(|_| !header.uses_pickled_array()) else {
        return Err("the array holds Python objects, not numbers".into());
    };
    if !matches!(layout.dtype, DType::Plain(_)) && layout.dtype.descr().contains("'>") {
        return Err("records with big-endian fields are not supported".into());
    }

    file.drain(..header_end);
    let expected = layout.shape.iter().try_fold(size as u64, |bytes, &length| bytes.checked_mul(length));
    if expected != Some(file.len() as u64) {
        return Err(format!("{} bytes of data do not fit the shape {:?} and the type", file.len(), layout.shape));
    }
    if header.order() == Order::Fortran && !file.is_empty() {
        file = in_c_order(&file, size, &layout.shape, header.strides());
    }
    swap_if_big_endian(&layout.dtype, &mut file);
    Ok((layout, file))
}

/// Where the header ends. Its parser believes any length, and takes time exponential in the nesting.
fn bounded_header(file: &[u8]) -> Result<usize, &'static str> {
    let (start, length) = match *file.strip_prefix(b"\x93NUMPY").ok_or("this is not a .npy file")? {
        [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err("this .npy file is cut short, or its version is not 1, 2 or 3"),
    };
    let text = file.get(start..start + length).ok_or("this .npy file is cut short")?;
    let depths = text.iter().scan(0, |depth, byte| {
        *depth += i32::from(b"([{".contains(byte)) - i32::from(*depth > 0 && b")]}".contains(byte));
        Some(*depth)
    });
    if length > 4096 || depths.max() > Some(6) {
        return Err("the header is over the limit of 4096 bytes or of 6 levels");
    }
    Ok(start + length)
}

fn in_c_order(elements: &[u8], size: usize, shape: &[u64], strides: &[u64]) -> Vec<u8> {
    let source = |mut position: u64| {
        let mut index = 0;
        for (length, stride) in shape.iter().zip(strides).rev() {
            index += position % length * stride;
            position /= length;
        }
        &elements[index as usize * size..][..size]
    };
    (0..(elements.len() / size) as u64).flat_map(source).copied().collect()
}

fn swap_if_big_endian(dtype: &DType, elements: &mut [u8]) {
    let DType::Plain(scalar) = dtype else { return };
    let width = match scalar.type_char() {
        TypeChar::Complex => scalar.size_field() / 2,
        TypeChar::UnicodeStr => 4,
        TypeChar::ByteStr | TypeChar::RawData => 1,
        _ => scalar.size_field(),
    };
    if scalar.endianness() == Endianness::Big && width > 1 {
        elements.chunks_exact_mut(width as usize).for_each(<[u8]>::reverse);
    }
}
