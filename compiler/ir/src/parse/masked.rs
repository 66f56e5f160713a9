//! Masked loads and stores. Each element's is a call into the device library, where there is room for a branch.

use super::call::Call;
use super::constant::Values;
use super::{Parser, Result};
use crate::{Type, Value};

impl Parser<'_> {
    /// Gives `None` if the arguments do not fit.
    pub(super) fn masked_access(&mut self, call: &Call, is_store: bool) -> Result<Option<Value>> {
        // Until LLVM 22, the alignment was an argument after the pointer.
        let (data, place, stated, mask) = match (is_store, &call.args[..]) {
            (false, &[place, mask, data]) | (true, &[data, place, mask]) => (data, place, None, mask),
            (false, &[place, align, mask, data]) | (true, &[data, place, align, mask]) => {
                (data, place, self.body.func.as_constant(align), mask)
            }
            _ => return Ok(None),
        };
        let (values, masks, pointers) = (self.lanes(data), self.lanes(mask), self.lanes(place));
        let types = &self.module.types;
        let (element, space) = (types.scalar(self.type_of(data)), types.scalar(self.type_of(place)).addr_space());
        let (Some(space), Some(8..)) = (space, element.common_bits()) else { return Ok(None) };
        if values.is_empty() || masks.len() != values.len() || ![0, values.len()].contains(&pointers.len()) {
            return Ok(None);
        }
        let align = stated.unwrap_or(1 << call.aligns_log2[usize::from(is_store)]).clamp(1, types.size(element));
        let (verb, result) = if is_store { ("store", Type::VOID) } else { ("load", element) };
        let name = format!("__wavejit_{verb}_if:{}:{align}:{}", space as u8, types.display(element));

        let mut results = Values::new();
        for (lane, (&value, &is_active)) in values.iter().zip(&masks).enumerate() {
            let (pointer, index) = pointers.get(lane).map_or((place, lane), |&pointer| (pointer, 0));
            let index = self.body.func.constant(Type::I32, index as u64);
            results.push(self.call_library(&name, result, &[is_active, pointer, index, value])?);
        }
        Ok(if is_store { results.pop() } else { Some(self.build(self.type_of(data), &results)) })
    }
}
