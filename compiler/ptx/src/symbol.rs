//! Users' names as PTX identifiers, which cannot be quoted.
//!
//! The writer's own identifiers start with `$` or `%`, so they meet none of these.

use std::fmt::Write;

const ESCAPED: &str = "_$";
/// Words that the assembler takes for its own wherever they stand.
const RESERVED: [&str; 4] = ["_", "WARP_SZ", "function_name", "inlined_at"];

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// `name` itself if PTX allows it. Otherwise `_$` and the name, with `$` and two hex digits for each awkward byte.
pub fn symbol(name: &str) -> String {
    let starts_well = name.bytes().next().is_some_and(|first| !first.is_ascii_digit());
    if starts_well && name.bytes().all(is_plain) && !RESERVED.contains(&name) {
        return name.into();
    }
    name.bytes().fold(ESCAPED.into(), |mut symbol, byte| {
        let _ = if is_plain(byte) { symbol.write_char(byte.into()) } else { write!(symbol, "${byte:02x}") };
        symbol
    })
}

/// Undoes [`symbol`].
pub(crate) fn name_of(symbol: &str) -> Option<String> {
    let mut pieces = symbol.strip_prefix(ESCAPED).unwrap_or(symbol).split('$');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
