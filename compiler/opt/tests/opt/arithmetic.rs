//! Folding, numbering and division by constants.

use crate::check;

#[test]
fn constants_and_identities_fold() {
    check(
        "%a = mul i32 %x, 8
         %b = lshr i32 %id, 10
         %c = add i32 %a, %b
         %d = add i32 %c, %y
         %e = sub i32 %d, %y
         store i32 %e, global %dst",
    )
    .has(0, "lshr")
    .has(0, " add ")
    .has(0, " sub ")
    .has(0, " mul ");
}

#[test]
fn equal_instructions_keep_only_their_common_promises() {
    check(
        "%small = and i32 %y, 1
         %a = mul nsw i32 %small, %x
         %b = mul i32 %x, %small
         %c = add i32 %a, %b
         store i32 %c, global %dst",
    )
    .has(1, " mul ")
    .has(0, "mul nsw");
}

#[test]
fn division_by_a_constant_needs_no_divider() {
    let narrow = [3, 5, 7, 10, 14, 16, 641, 65_537, 0x7fff_ffff, -3, -7, -16, -0x8000_0000];
    let wide = [3, 7, 10, 14, 1 << 32, (1 << 32) + 1, i64::MAX, -7, i64::MIN];
    for (ty, divisors) in [("i16", &narrow[..7]), ("i32", &narrow), ("i64", &wide)] {
        for divisor in divisors {
            check(&format!(
                "%v = load {ty}, global %src
                 %a = udiv {ty} %v, {divisor}
                 %b = sdiv {ty} %v, {divisor}
                 %c = urem {ty} %v, {divisor}
                 %d = srem {ty} %v, {divisor}
                 %0 = insertelement <4 x {ty}> poison, {ty} %a, i32 0
                 %1 = insertelement <4 x {ty}> %0, {ty} %b, i32 1
                 %2 = insertelement <4 x {ty}> %1, {ty} %c, i32 2
                 %3 = insertelement <4 x {ty}> %2, {ty} %d, i32 3
                 store <4 x {ty}> %3, global %dst"
            ))
            .has(0, "div ")
            .has(0, "rem ");
        }
    }
}

#[test]
fn an_index_that_was_widened_in_place_is_computed_in_32_bits() {
    check(
        "%wide = load i64, global %src
         %raised = shl i64 %wide, 32
         %next = add i64 %raised, 4294967296
         %offset = ashr exact i64 %next, 30
         store i64 %offset, global %dst",
    )
    .has(0, "add i64")
    .has(0, "ashr");
}

#[test]
fn what_depends_on_a_nan_or_a_signed_zero_stays() {
    check(
        "%f = bitcast i32 %x to float
         %a = fadd float %f, 0.0
         %b = fmul float %a, 0.0
         %same = fcmp oeq float %b, %b
         %r = select i1 %same, float %b, float 1.0
         store float %r, global %dst",
    )
    .has(1, "fadd")
    .has(1, "fmul")
    .has(1, "fcmp");
}
