//! The `__oclc_*` constants, from which ROCm's device libraries learn what they are compiled for.

use std::borrow::Cow;

use wavejit_ir::{Denormals, Library, Module};

/// Stands in for the `oclc_*.bc` files, and asks for accurate results.
pub struct Controls<'a> {
    /// Such as `gfx90a` or `gfx10-3-generic`.
    pub processor: &'a str,
    pub wave_size: u32,
}

impl Controls<'_> {
    /// 1000 times the major version, 100 times the minor, and the stepping: 9010 for gfx90a.
    fn isa_version(&self) -> Option<u32> {
        let digits = self.processor.strip_prefix("gfx")?;
        let (major, rest) = digits.split_at_checked(if digits.starts_with('1') { 2 } else { 1 })?;
        let mut rest = rest.trim_end_matches("generic").chars().filter_map(|digit| digit.to_digit(16));
        Some(1000 * major.parse::<u32>().ok()? + 100 * rest.next().unwrap_or(0) + rest.next().unwrap_or(0))
    }
}

impl Library for Controls<'_> {
    fn name(&self) -> &str {
        "the control constants"
    }

    fn texts(&self, wanted: &[&str], module: &Module) -> Result<Vec<Cow<'_, str>>, String> {
        let flushes = || module.functions.values().any(|func| func.attributes.denormals_f32 == Denormals::Flush);
        let define = |symbol: &&str| {
            let (ty, value) = match symbol.strip_prefix("__oclc_")? {
                "ISA_version" => ("i32", self.isa_version()?),
                "ABI_version" => ("i32", 100 * u32::from(module.code_object_version.unwrap_or(5))),
                "wavefrontsize_log2" => ("i32", self.wave_size.ilog2()),
                "wavefrontsize64" => ("i8", (self.wave_size == 64).into()),
                "daz_opt" => ("i8", flushes().into()),
                "correctly_rounded_sqrt32" => ("i8", 1),
                "finite_only_opt" | "unsafe_math_opt" => ("i8", 0),
                _ => return None,
            };
            Some(format!("@{symbol} = addrspace(4) constant {ty} {value}").into())
        };
        Ok(wanted.iter().filter_map(define).collect())
    }
}
