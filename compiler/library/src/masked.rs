//! One element of a masked load or store. The parser asks for these as `__wavejit_load_if:SPACE:ALIGN:TYPE`.

use wavejit_ir::quoted;

pub fn define(symbol: &str) -> Option<String> {
    let [verb, space, align, ty] = symbol.split(':').collect::<Vec<_>>()[..] else { return None };
    let place = format!("ptr addrspace({space}) %place, align {align}");
    let (result, active, inactive) = match verb {
        "__wavejit_load_if" => (ty, format!("%loaded = load {ty}, {place}\n ret {ty} %loaded"), "%value"),
        "__wavejit_store_if" => ("void", format!("store {ty} %value, {place}\n ret void"), ""),
        _ => return None,
    };
    Some(format!(
        "define {result} @{}(i1 %is_active, ptr addrspace({space}) %base, i32 %index, {ty} %value) alwaysinline {{
          br i1 %is_active, label %active, label %inactive
        active:
          %place = getelementptr {ty}, ptr addrspace({space}) %base, i32 %index
          {active}
        inactive:
          ret {result} {inactive}
        }}",
        quoted(symbol.as_bytes())
    ))
}
