//! Each limit admits what is at it and refuses what is far beyond it, without exhausting the stack or memory.

use wavejit_ir::limits::{MAX_INTEGER_BITS, MAX_NESTING, MAX_VECTOR_LEN};
use wavejit_ir::parse;

use crate::in_kernel;

#[track_caller]
fn assert_over_limit(text: &str) {
    let error = parse(text).unwrap_err();
    assert!(error.message.contains("limit") && error.message.len() < 1000, "{error}");
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn nesting() {
    let array = |depth| format!("@g = global {} zeroinitializer", nested("[1 x ", "i8", "]", depth));
    parse(&array(MAX_NESTING as usize)).unwrap();
    assert_over_limit(&array(MAX_NESTING as usize + 1));
    assert_over_limit(&array(200_000));
    assert_over_limit(&format!("@g = global i64 {}", nested("add (i64 1, i64 ", "1", ")", 100_000)));
    assert_over_limit(&in_kernel("store i8 0, ptr @a").replace("define", "@a = alias i8, ptr @a\ndefine"));
    let chain: String = (0..10_000).map(|n| format!("%t{n} = type {{ %t{} }}\n", n + 1)).collect();
    assert_over_limit(&format!("{chain}%t10000 = type {{ i8 }}\n@g = global %t0 zeroinitializer"));
}

#[test]
fn widths() {
    let store = |ty: String| in_kernel(&format!("store {ty} zeroinitializer, ptr addrspace(1) %p"));
    parse(&store(format!("i{MAX_INTEGER_BITS}"))).unwrap();
    parse(&store(format!("<{MAX_VECTOR_LEN} x i8>"))).unwrap();
    assert_over_limit(&store(format!("i{}", MAX_INTEGER_BITS + 1)));
    assert_over_limit(&store(format!("i{}", "9".repeat(100_000))));
    assert_over_limit(&store(format!("<{} x i8>", MAX_VECTOR_LEN + 1)));
    assert_over_limit(&store("[1000 x [1000 x {}]]".into()));
}

#[test]
fn sizes() {
    parse("@g = addrspace(1) global [1000000000000 x i8] zeroinitializer").unwrap();
    assert_over_limit("@g = global [9999999999999999999 x [9999999999999999999 x i8]] zeroinitializer");
    assert_over_limit("@g = global { [999999999999 x i8], i8 } { [999999999999 x i8] zeroinitializer, i8 1 }");
    assert_over_limit(&in_kernel("%a = alloca i64, i64 4611686018427387904, addrspace(5)"));
}

#[test]
fn short_text_cannot_expand_without_bound() {
    let doubling: String = (0..25)
        .map(|n| format!("@a{n} = alias i8, select (i1 true, ptr @a{next}, ptr @a{next})\n", next = n + 1))
        .collect();
    assert_over_limit(&format!("{doubling}@a25 = global i8 0\n{}", in_kernel("store i8 0, ptr @a0")));
    assert_over_limit(&in_kernel(&"store <1024 x i8> splat (i8 1), ptr addrspace(1) %p\n".repeat(5000)));
}
