//! A code object as text for people.

use std::fmt;

use wavejit_object as object;

use super::{CodeObject, Residency};
use crate::{KernelInfo, Parameter};

impl CodeObject<'_> {
    pub(super) fn write_summary(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "target {}", self.parsed.target)?;
        let names = object::distinct_names(&Vec::from_iter(self.kernels.iter().map(|kernel| &*kernel.name)));
        for (kernel, name) in self.kernels.iter().zip(names) {
            writeln!(f, "\nkernel {name:?}")?;
            if name != kernel.name {
                writeln!(f, "  symbol      {:?}", kernel.name)?;
            }
            self.write_kernel(kernel, f)?;
        }
        let mut variables = self.parsed.variables().filter(|variable| variable.exported);
        variables.try_for_each(|variable| writeln!(f, "\nvariable {:?}: {} bytes", variable.name, variable.size))
    }

    fn write_kernel(&self, kernel: &KernelInfo, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, Parameter { name, kind, offset, .. }) in kernel.parameters.iter().enumerate() {
            let name = name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
            writeln!(f, "  argument {index:<3}{kind}{name}, at offset {offset}")?;
        }
        match kernel.required_block {
            Some([x, y, z]) => writeln!(f, "  block       exactly {x},{y},{z}")?,
            None => writeln!(f, "  block       up to {} work-items", kernel.max_block_items)?,
        }
        let &KernelInfo { vector_registers: vgprs, scalar_registers: sgprs, shared_bytes: lds, .. } = kernel;
        writeln!(f, "  registers   {vgprs} vector, {sgprs} scalar")?;
        writeln!(f, "  LDS         {lds} bytes")?;
        writeln!(f, "  scratch     {} bytes a work-item", kernel.scratch_bytes)?;
        writeln!(f, "  occupancy   {}", Residency::of(kernel, self.parsed.target, kernel.max_block_items, 0))
    }

    pub(super) fn write_function(&self, function: &object::Symbol, f: &mut fmt::Formatter) -> fmt::Result {
        let object::CodeObject { target, kernels, .. } = &self.parsed;
        // A plain function has no descriptor, and runs in the waves of the kernels that call it.
        let kernel = kernels.iter().find(|kernel| kernel.entry == function.address).or(kernels.first());
        let target =
            kernel.and_then(|kernel| target.with_wave_size(kernel.metadata.wavefront_size).ok()).unwrap_or(*target);

        writeln!(f, "{:?}:", function.name)?;
        let mut rest = self.parsed.bytes_at(function.address, function.size).unwrap_or_default();
        let mut address = function.address;
        while let Some(&first) = rest.first_chunk() {
            let (text, size) = match wavejit_isa::decode(target, rest) {
                Ok(decoded) => (decoded.display(target).to_string(), decoded.size),
                Err(_) => (format!(".long {:#010x}", u32::from_le_bytes(first)), 4),
            };
            write!(f, "    {text:<60} // {address:06x}:")?;
            rest[..size].as_chunks().0.iter().try_for_each(|&word| write!(f, " {:08x}", u32::from_le_bytes(word)))?;
            writeln!(f)?;
            (rest, address) = (&rest[size..], address + size as u64);
        }
        writeln!(f)
    }
}
