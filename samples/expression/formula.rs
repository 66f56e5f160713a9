//! Formulas, and a parser that climbs precedences.

use std::str::FromStr;

pub enum Formula {
    X,
    Number(f32),
    /// An operator or a function.
    Apply(String, Vec<Formula>),
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(mut text: &str) -> Result<Self, String> {
        let formula = operation(&mut text, 0)?;
        if text.trim().is_empty() { Ok(formula) } else { Err(format!("expected an operator at `{text}`")) }
    }
}

fn eat(text: &mut &str, symbol: &str) -> bool {
    text.trim_start().strip_prefix(symbol).inspect(|rest| *text = rest).is_some()
}

/// Takes operators that bind at least as tightly as `least`.
fn operation(text: &mut &str, least: u8) -> Result<Formula, String> {
    // How tightly each binds to its left, and to its right.
    const OPERATORS: [(&str, u8, u8); 5] = [("+", 0, 1), ("-", 0, 1), ("*", 1, 2), ("/", 1, 2), ("^", 2, 2)];
    let mut left = if eat(text, "-") { Formula::Apply("-".into(), vec![operation(text, 2)?]) } else { operand(text)? };
    while let Some(&(symbol, _, right)) =
        OPERATORS.iter().find(|&&(symbol, left, _)| left >= least && eat(text, symbol))
    {
        left = Formula::Apply(symbol.into(), vec![left, operation(text, right)?]);
    }
    Ok(left)
}

fn operand(text: &mut &str) -> Result<Formula, String> {
    let start = text.trim_start();
    *text = start.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.');
    let word = &start[..start.len() - text.len()];
    if !eat(text, "(") {
        let number = || word.parse().map(Formula::Number).map_err(|_| format!("expected x or a number at `{start}`"));
        return if word == "x" { Ok(Formula::X) } else { number() };
    }
    let mut args = vec![operation(text, 0)?];
    while !word.is_empty() && eat(text, ",") {
        args.push(operation(text, 0)?);
    }
    match eat(text, ")") {
        true if word.is_empty() => Ok(args.remove(0)),
        true => Ok(Formula::Apply(word.into(), args)),
        false => Err(format!("expected `)` at `{text}`")),
    }
}
