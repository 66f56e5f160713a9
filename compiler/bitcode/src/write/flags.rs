//! The keywords behind the codes of operations, and behind the bits of their flags.

use std::fmt::{self, Display};

use crate::stream::nth;
use crate::types::{Kind, Type};
use crate::{Error, Result};

/// The keyword of each bit, lowest first.
type Words = &'static [&'static str];

pub const FAST_MATH: Words = &["fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
pub const ADDRESS: Words = &["inbounds", "nusw", "nuw"];
const WRAPS: Words = &["nuw", "nsw"];

/// With a space before each.
pub fn flags(words: Words, bits: u64) -> impl Display {
    let set = move || words.iter().enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1);
    fmt::from_fn(move |out| set().try_for_each(|(_, word)| write!(out, " {word}")))
}

/// The word at `code` among those of `table`, which spaces separate.
fn word(table: &'static str, code: u64) -> Result<&'static str> {
    let found = table.split(' ').nth(code as usize).filter(|word| *word != "-");
    found.ok_or_else(|| Error::Unsupported(format!("the operation numbered {code}").into()))
}

pub fn binary(code: u64, bits: u64, ty: &Type) -> Result<impl Display + use<>> {
    const OF_INTEGERS: [&str; 13] =
        ["add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor"];
    let (word, words) = match ty.element(0).unwrap_or(ty).kind() {
        Kind::Float(..) => (word("fadd fsub fmul - fdiv - frem", code)?, FAST_MATH),
        _ => match *nth(&OF_INTEGERS, code)? {
            word @ ("add" | "sub" | "mul" | "shl") => (word, WRAPS),
            "or" => ("or", &["disjoint"][..]),
            word => (word, &["exact"][..]),
        },
    };
    Ok(fmt::from_fn(move |out| write!(out, "{word}{}", flags(words, bits))))
}

pub fn cast(code: u64, bits: u64) -> Result<impl Display> {
    const CASTS: &str =
        "trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint inttoptr bitcast addrspacecast ptrtoaddr";
    let (word, words) = match word(CASTS, code)? {
        "trunc" => ("trunc", WRAPS),
        word @ ("zext" | "uitofp") => (word, &["nneg"][..]),
        word => (word, FAST_MATH),
    };
    Ok(fmt::from_fn(move |out| write!(out, "{word}{}", flags(words, bits))))
}

pub fn comparison(code: u64, bits: u64) -> Result<impl Display> {
    let (kind, words, condition) = match code.checked_sub(32) {
        Some(code) => ("icmp", &[][..], word("eq ne ugt uge ult ule sgt sge slt sle", code)?),
        None => ("fcmp", FAST_MATH, word("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true", code)?),
    };
    Ok(fmt::from_fn(move |out| write!(out, "{kind}{} {condition}", flags(words, bits))))
}

pub fn update(code: u64) -> Result<&'static str> {
    const UPDATES: &str = "xchg add sub and nand or xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap \
        usub_cond usub_sat fmaximum fminimum";
    word(UPDATES, code)
}

pub fn ordering(code: u64) -> Result<&'static str> {
    word("- unordered monotonic acquire release acq_rel seq_cst", code)
}

/// `code` is the power of two plus one, or zero for no stated alignment.
pub fn alignment(code: u64) -> impl Display {
    fmt::from_fn(move |out| if code == 0 { Ok(()) } else { write!(out, ", align {}", 1u64 << (code - 1).min(63)) })
}
