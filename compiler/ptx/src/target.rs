//! NVIDIA's architectures.

use std::fmt;
use std::str::FromStr;

/// The version of PTX that is written. CUDA 11.8 and its driver, 520, are the first to take it.
pub(crate) const PTX_VERSION: &str = "7.8";
/// The architectures that this version can name. A driver compiles PTX for any later one too.
const NAMED: [u32; 8] = [70, 72, 75, 80, 86, 87, 89, 90];

/// A compute capability, such as `sm_90`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target(u32);

#[derive(Clone, Debug, thiserror::Error)]
#[error("PTX cannot be written for {0:?}: name sm_70 or a later architecture")]
pub struct UnknownTarget(String);

impl Target {
    /// Whether `name` is meant for an NVIDIA GPU, be it a valid one or not.
    pub fn is_meant_by(name: &str) -> bool {
        name.starts_with("sm_")
    }

    /// The latest architecture that PTX can name, and whose code this one runs.
    pub(crate) fn named(self) -> Self {
        Self(NAMED.into_iter().rfind(|&named| named <= self.0).unwrap_or(NAMED[0]))
    }

    pub(crate) fn rounds_to_bfloat(self) -> bool {
        self.0 >= 80
    }
}

impl FromStr for Target {
    type Err = UnknownTarget;

    fn from_str(name: &str) -> Result<Self, UnknownTarget> {
        // A suffix admits instructions that are particular to one chip, and we use none.
        let digits = name.strip_prefix("sm_").map(|rest| rest.strip_suffix(['a', 'f']).unwrap_or(rest));
        let number = digits.and_then(|digits| digits.parse().ok()).filter(|number| (NAMED[0]..1000).contains(number));
        number.map(Self).ok_or_else(|| UnknownTarget(name.into()))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "sm_{}", self.0)
    }
}
