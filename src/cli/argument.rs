//! The `--arg` of `wavejit run`.

use std::path::PathBuf;
use std::str::FromStr;

use half::f16;
use npyz::DType;
use wavejit::{Arg, ArgKind, Buffer, Device, Local, Value};

use crate::failure::Outcome;
use crate::npy::{self, Layout};

pub const HELP: &str = "\
One argument of the kernel; give them in order
  i32:-5, u64:7, f32:1.5   a scalar of 8 to 64 bits
  bytes:0a0b0c0d           any by-value argument of that size
  buf:IN.npy[:OUT.npy]     a buffer filled from IN, and saved to OUT afterwards
  zeros:f32:N[:OUT.npy]    a zeroed buffer
  local:BYTES              LDS for a `ptr addrspace(3)` argument";

/// An argument as it is written.
#[derive(Clone)]
pub enum Spec {
    Value(ArgKind, Vec<u8>),
    Local(u32),
    File { input: PathBuf, output: Option<PathBuf> },
    Zeros { dtype: DType, len: usize, output: Option<PathBuf> },
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, rest) = text.split_once(':').ok_or("expected KIND:VALUE, such as i32:5")?;
        Ok(match kind {
            "i8" => scalar::<i8>(rest)?,
            "i16" => scalar::<i16>(rest)?,
            "i32" => scalar::<i32>(rest)?,
            "i64" => scalar::<i64>(rest)?,
            "u8" => scalar::<u8>(rest)?,
            "u16" => scalar::<u16>(rest)?,
            "u32" => scalar::<u32>(rest)?,
            "u64" => scalar::<u64>(rest)?,
            "f16" => Self::Value(ArgKind::Float(2), number::<f16>(rest)?.to_le_bytes().into()),
            "f32" => scalar::<f32>(rest)?,
            "f64" => scalar::<f64>(rest)?,
            "bytes" => {
                let bytes = hex::decode(rest).map_err(|error| error.to_string())?;
                Self::Value(ArgKind::Bytes(bytes.len() as u32), bytes)
            }
            "local" => Self::Local(number(rest)?),
            "buf" => {
                let (input, output) = with_output(rest);
                Self::File { input: input.into(), output }
            }
            "zeros" => {
                let (element, rest) = rest.split_once(':').ok_or("expected zeros:TYPE:N, such as zeros:f32:64")?;
                let (len, output) = with_output(rest);
                Self::Zeros { dtype: dtype(element)?, len: number(len)?, output }
            }
            _ => return Err(format!("{kind:?} is no scalar type, nor bytes, buf, zeros or local")),
        })
    }
}

fn scalar<T: Value + FromStr<Err: ToString>>(text: &str) -> Result<Spec, String> {
    Ok(Spec::Value(T::KIND, wavejit::bytemuck::bytes_of(&number::<T>(text)?).into()))
}

fn number<T: FromStr<Err: ToString>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn with_output(text: &str) -> (&str, Option<PathBuf>) {
    text.split_once(':').map_or((text, None), |(first, output)| (first, Some(output.into())))
}

fn dtype(name: &str) -> Result<DType, String> {
    let described = match name.split_at_checked(1) {
        Some((class @ ("i" | "u"), "8")) => format!("|{class}1"),
        Some((class @ ("i" | "u" | "f"), bits @ ("16" | "32" | "64"))) => {
            format!("<{class}{}", number::<u8>(bits)? / 8)
        }
        _ => return Err(format!("{name:?} is no scalar type")),
    };
    number(&described).map(DType::Plain)
}

/// An argument on its device.
pub enum Prepared {
    Value(ArgKind, Vec<u8>),
    Local(u32),
    Buffer { buffer: Box<Buffer<u8>>, layout: Layout, output: Option<PathBuf> },
}

impl Prepared {
    pub fn new(spec: Spec, device: &Device) -> Outcome<Self> {
        Ok(match spec {
            Spec::Value(kind, bytes) => Self::Value(kind, bytes),
            Spec::Local(bytes) => Self::Local(bytes),
            Spec::File { input, output } => {
                let (layout, elements) = npy::load(&input)?;
                Self::Buffer { buffer: device.upload(&elements)?.into(), layout, output }
            }
            Spec::Zeros { dtype, len, output } => {
                let buffer = device.zeros(len.saturating_mul(dtype.num_bytes().unwrap_or(1)))?.into();
                Self::Buffer { buffer, layout: Layout { dtype, shape: vec![len as u64] }, output }
            }
        })
    }

    pub fn as_arg(&mut self) -> Arg<'_> {
        match self {
            Self::Value(ArgKind::Integer(_), bytes) => Arg::integer(bytes),
            Self::Value(ArgKind::Float(_), bytes) => Arg::float(bytes),
            Self::Value(_, bytes) => Arg::bytes(bytes),
            Self::Local(bytes) => Local(*bytes).into(),
            Self::Buffer { buffer, .. } => (&mut **buffer).into(),
        }
    }

    pub fn save(&self) -> Outcome {
        match self {
            Self::Buffer { buffer, layout, output: Some(path) } => npy::save(path, layout, buffer.download()?),
            _ => Ok(()),
        }
    }
}
