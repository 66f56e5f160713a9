//! Clang's offload bundles: code objects for several processors in one file, perhaps compressed.

use std::borrow::Cow;
use std::io::Read;

use wavejit_isa::{Feature, Setting, Target};

use crate::ObjectError;
use crate::error::{damaged, ensure};

const MAGIC: &[u8] = b"__CLANG_OFFLOAD_BUNDLE__";
const COMPRESSED_MAGIC: &[u8] = b"CCOB";
const CUT_SHORT: &str = "the bundle is cut short";

/// The most that a compressed bundle may expand to, in bytes.
pub const MAX_BUNDLE_SIZE: u64 = 1 << 30;

pub fn is_bundle(file: &[u8]) -> bool {
    file.starts_with(MAGIC) || file.starts_with(COMPRESSED_MAGIC)
}

/// The bundle's code object that best suits `device`. A file that is no bundle comes back as it is.
pub fn select_code_object(file: &[u8], device: Target) -> Result<Cow<'_, [u8]>, ObjectError> {
    match file.strip_prefix(COMPRESSED_MAGIC) {
        Some(compressed) => Ok(select_entry(&decompress(compressed)?, device)?.to_vec().into()),
        None if is_bundle(file) => Ok(select_entry(file, device)?.into()),
        None => Ok(file.into()),
    }
}

/// Takes a little-endian number of `size` bytes from the front of `input`.
fn number(input: &mut &[u8], size: usize) -> Result<u64, ObjectError> {
    let bytes = input.split_off(..size).ok_or_else(|| damaged(CUT_SHORT))?;
    Ok(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

fn range(bytes: &[u8], offset: u64, size: u64) -> Result<&[u8], ObjectError> {
    let found = || bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(size).ok()?);
    found().ok_or_else(|| damaged(CUT_SHORT))
}

fn select_entry(bundle: &[u8], device: Target) -> Result<&[u8], ObjectError> {
    let mut input = bundle.strip_prefix(MAGIC).ok_or_else(|| damaged("the compressed data is not a bundle"))?;
    let mut entries = Vec::new();
    for _ in 0..number(&mut input, 8)? {
        let (offset, size, id_size) = (number(&mut input, 8)?, number(&mut input, 8)?, number(&mut input, 8)?);
        let id = range(input, 0, id_size)?;
        input = &input[id.len()..];
        let code = range(bundle, offset, size)?;
        entries.extend(target_of(id).map(|target| (target, code)));
    }
    let specificity = |target: Target| {
        let settings = [target.xnack(), target.sramecc()].iter().filter(|&&setting| setting != Setting::Any).count();
        (!target.supports(Feature::Generic), settings)
    };
    let best =
        entries.iter().filter(|(target, _)| target.runs_on(device)).max_by_key(|(target, _)| specificity(*target));
    best.map(|&(_, code)| code).ok_or_else(|| ObjectError::NotInBundle {
        device: device.to_string(),
        bundled: entries.iter().take(64).map(|(target, _)| target.to_string()).collect(),
    })
}

/// The target in an entry's id, such as `hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-`.
fn target_of(id: &[u8]) -> Option<Target> {
    let (_, rest) = str::from_utf8(id).ok()?.split_once("-amdgcn-amd-amdhsa-")?;
    rest[rest.find("gfx")?..].parse().ok()
}

fn decompress(mut input: &[u8]) -> Result<Vec<u8>, ObjectError> {
    let (version, method) = (number(&mut input, 2)?, number(&mut input, 2)?);
    // The widths of the file's size, which the first version lacks, and of the expanded size.
    let widths = match version {
        1 => (0, 4),
        2 => (4, 4),
        3 => (8, 8),
        _ => return Err(damaged(format!("compressed bundles of version {version} are not known"))),
    };
    let (_file_size, size, _hash) =
        (number(&mut input, widths.0)?, number(&mut input, widths.1)?, number(&mut input, 8)?);
    if size > MAX_BUNDLE_SIZE {
        return Err(ObjectError::TooLarge { size, limit: MAX_BUNDLE_SIZE });
    }
    let mut bundle = Vec::new();
    match method {
        0 => bundle = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(input, size as usize).map_err(damaged)?,
        1 => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(input).map_err(damaged)?;
            decoder.take(size + 1).read_to_end(&mut bundle).map_err(damaged)?;
        }
        _ => return Err(damaged("the bundle is compressed with neither zlib nor zstd")),
    }
    ensure(bundle.len() as u64 == size, "the bundle does not expand to the size that it states")?;
    Ok(bundle)
}
