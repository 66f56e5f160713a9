//! Damaged input gives a verified module or an error with a place in the text. `WAVEJIT_ROUNDS` lengthens the search.

use fastrand::Rng;
use wavejit_ir::{parse, print, verify};

use crate::{kernel, kernels};

pub fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WAVEJIT_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

pub fn is_accepted(text: &str) -> bool {
    match parse(text) {
        Ok(module) => {
            verify(&module).unwrap();
            assert!(print(&module).starts_with("target"));
            true
        }
        Err(error) => {
            assert!(text.is_char_boundary(error.loc.0 as usize), "{error}");
            false
        }
    }
}

#[test]
fn text_cut_inside_a_function_is_refused() {
    let text = kernel("saxpy");
    let function = text.find("define").unwrap() + 1..=text.find("\n}").unwrap();
    for end in 0..text.len() {
        assert!(!(is_accepted(&text[..end]) && function.contains(&end)), "cut at {end}");
    }
}

#[test]
fn exchanged_tokens_never_panic() {
    const ODD: [&str; 12] = ["é", "\0", "\"", "0", "-1", "18446744073709551616", "void", "i1", "{", "<", "*", "undef"];
    let texts: Vec<_> = kernels().into_iter().map(|(_, text)| text).filter(|text| text.len() < 40_000).collect();
    let is_separator = |c: char| " ,()\n".contains(c);
    let tokenised: Vec<Vec<_>> = texts.iter().map(|text| text.split_inclusive(is_separator).collect()).collect();
    let mut outcomes = [0; 2];
    for seed in rounds(1500) {
        let mut random = Rng::with_seed(seed);
        let mut tokens = random.choice(&tokenised).unwrap().clone();
        for _ in 0..random.usize(1..3) {
            let (at, other) = (random.usize(..tokens.len()), random.usize(..tokens.len()));
            // A token of the same sort gets past the grammar, to the checks behind it.
            let alike = tokens[other..].iter().find(|token| token.bytes().next() == tokens[at].bytes().next());
            tokens[at] = match random.u8(..5) {
                0 => "",
                1 => random.choice(ODD).unwrap(),
                2 => tokens[other],
                _ => alike.unwrap_or(&""),
            };
        }
        outcomes[usize::from(is_accepted(&tokens.concat()))] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}
