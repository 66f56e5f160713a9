mod against_llvm;
mod rocm;

use wavejit_bitcode::{BitcodeLibrary, Error, to_text};
use wavejit_ir::{link, parse, print};
use wavejit_library::BuiltIn;
use wavejit_testkit::call;

const TEXT: &str = include_str!("everything.ll");
/// Made by `llvm-as-22 everything.ll`.
const BITCODE: &[u8] = include_bytes!("everything.bc");

/// All that the compiler sees of `text`.
fn meaning(text: &str) -> Result<String, String> {
    let module = link(&[text], &[&BuiltIn]).map_err(|error| error.to_string())?;
    let instructions =
        module.functions.values().flat_map(|func| func.blocks.values().flatten().map(|&inst| &func[inst]));
    let places: Vec<_> = instructions.filter_map(|inst| module.source_place(inst.loc)).collect();
    Ok(format!("{}{places:#?}", print(&module)))
}

#[track_caller]
fn assert_same_lines(found: &str, expected: &str) {
    found.lines().zip(expected.lines()).for_each(|(found, expected)| assert_eq!(found, expected));
    assert_eq!(found.len(), expected.len());
}

#[test]
fn bitcode_means_what_its_text_does() {
    assert_same_lines(&meaning(&to_text(BITCODE).unwrap()).unwrap(), &meaning(TEXT).unwrap());
}

#[test]
fn a_wrapper_and_padding_change_nothing() {
    let header = [0x0b17_c0de, 0, 20, BITCODE.len() as u32, 0].map(u32::to_le_bytes).concat();
    assert_eq!(to_text(&[&header, BITCODE].concat()), to_text(BITCODE));
    assert_eq!(to_text(&[BITCODE, &[0; 13]].concat()), to_text(BITCODE));
}

#[test]
fn a_library_gives_only_what_is_used() {
    let text = "declare i32 @also_lookup(i32) define i32 @f(i32 %i) { %r = call i32 @also_lookup(i32 %i) ret i32 %r }";
    let module = link(&[text], &[&BitcodeLibrary::new("tables", BITCODE)]).unwrap();
    assert_eq!((module.functions.len(), module.globals.len()), (2, 1));
    assert_eq!(call(&module, "f", &[2]), Ok(30));
    let error = link(&[text], &[&BitcodeLibrary::new("tables", &BITCODE[..400])]).unwrap_err();
    assert_eq!(&*error.message, "tables: the bitcode is damaged: it ends too soon");
}

#[test]
fn every_cut_is_refused() {
    for end in 0..BITCODE.len() {
        assert!(matches!(to_text(&BITCODE[..end]), Err(Error::Damaged(_))), "{end}");
    }
}

#[test]
fn damage_never_panics() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    let rounds = std::env::var("WAVEJIT_ROUNDS").map_or(800, |rounds| rounds.parse().unwrap());
    for _ in 0..rounds {
        let mut bytes = BITCODE.to_vec();
        for _ in 0..random.u8(1..3) {
            let at = random.usize(4..bytes.len() - 12);
            match random.u8(..8) {
                0 => bytes[at..][..12].fill(0xff),
                1 => bytes[at] = random.u8(..),
                _ => bytes[at] ^= 1 << random.u8(..8),
            }
        }
        refused += usize::from(!to_text(&bytes).is_ok_and(|text| parse(&text).is_ok()));
    }
    assert!((rounds / 4..rounds).contains(&refused));
}
