//! Types that no register holds.

use crate::check;

const WIDTHS: [u32; 11] = [1, 3, 8, 13, 16, 24, 33, 63, 65, 96, 128];

/// `operation` makes `%r` of `%a` and `%b`, with `T` for their type.
fn check_integers(widths: &[u32], operation: &str) {
    for bits in widths {
        let body = format!(
            "%both = load <2 x i128>, global %src
             %wide.a = extractelement <2 x i128> %both, i32 0
             %wide.b = extractelement <2 x i128> %both, i32 1
             %a = NARROW i128 %wide.a to T
             %b = NARROW i128 %wide.b to T
             {operation}
             %wide.r = WIDEN T %r to i128
             store i128 %wide.r, global %dst"
        );
        let [narrow, widen] = if *bits == 128 { ["bitcast"; 2] } else { ["trunc", "sext"] };
        let body = body.replace("NARROW", narrow).replace("WIDEN", widen).replace("BIPS", &bits.to_string());
        check(&body.replace('T', &format!("i{bits}")));
    }
}

#[test]
fn integers_of_any_width_add_multiply_and_compare() {
    for op in ["add", "sub", "mul", "xor"] {
        check_integers(&WIDTHS, &format!("%r = {op} T %a, %b"));
    }
    for condition in ["eq", "ult", "slt", "sge"] {
        check_integers(&WIDTHS, &format!("%c = icmp {condition} T %a, %b \n %r = select i1 %c, T -1, T %b"));
    }
}

#[test]
fn integers_of_any_width_shift() {
    for op in ["shl", "lshr", "ashr"] {
        check_integers(&WIDTHS[1..], &format!("%amount = urem T %b, BIPS \n %r = {op} T %a, %amount"));
    }
}

#[test]
fn integers_of_any_width_divide() {
    for op in ["udiv", "sdiv", "srem"] {
        check_integers(&[3, 13, 33, 96], &format!("%c = and T %b, -2 \n %d = or T %c, 2 \n %r = {op} T %a, %d"));
    }
}

#[test]
fn intrinsics_take_any_width() {
    for name in ["uadd.sat", "sadd.sat", "usub.sat", "ssub.sat", "smin", "umax"] {
        check_integers(&WIDTHS[1..], &format!("%r = call T @llvm.{name}.T(T %a, T %b)"));
    }
    for (name, args) in [("ctpop", ""), ("bitreverse", ""), ("ctlz", ", i1 0"), ("cttz", ", i1 0"), ("abs", ", i1 0")] {
        check_integers(&WIDTHS[1..], &format!("%r = call T @llvm.{name}.T(T %a{args})"));
    }
    check_integers(&[8, 13, 33, 128], "%r = call T @llvm.fshl.T(T %a, T %b, T %b)");
    for name in ["uadd", "sadd", "usub", "ssub", "umul", "smul"] {
        let operation = format!(
            "%pair = call {{T, i1}} @llvm.{name}.with.overflow.T(T %a, T %b)
             %value = extractvalue {{T, i1}} %pair, 0
             %overflows = extractvalue {{T, i1}} %pair, 1
             %r = select i1 %overflows, T %b, T %value"
        );
        check_integers(&[3, 16, 32, 64, 65, 128], &operation);
    }
}

#[test]
fn wide_integers_round_once_to_floats() {
    for (op, ty) in [("uitofp", "float"), ("sitofp", "double"), ("sitofp", "bfloat")] {
        check(&format!("%a = load i128, global %src \n %f = {op} i128 %a to {ty} \n store {ty} %f, global %dst"));
    }
}

#[test]
fn odd_vectors_are_repacked_and_indexed() {
    check(
        "%v = load <5 x i12>, global %src
         %w = bitcast <5 x i12> %v to <20 x i3>
         %lane = urem i32 %y, 20
         %e = extractelement <20 x i3> %w, i32 %lane
         %u = insertelement <20 x i3> %w, i3 %e, i32 %n
         %bits = bitcast <20 x i3> %u to i60
         %r = zext i60 %bits to i64
         store i64 %r, global %dst",
    );
}

#[test]
fn short_elements_are_indexed_by_shifts() {
    for (len, ty) in [(3, "i8"), (7, "i8"), (2, "i16"), (4, "i16"), (2, "half"), (3, "bfloat")] {
        check(&format!(
            "%v = load <{len} x {ty}>, global %src
             %from = urem i32 %id, {len}
             %to = urem i32 %y, {len}
             %e = extractelement <{len} x {ty}> %v, i32 %from
             %w = insertelement <{len} x {ty}> %v, {ty} %e, i32 %to
             store <{len} x {ty}> %w, global %dst"
        ))
        .has(0, "select");
    }
}

#[test]
fn halves_are_worked_on_in_pairs() {
    check(
        "%words = load <4 x i16>, global %src
         %finite = and <4 x i16> %words, splat (i16 16383)
         %v = bitcast <4 x i16> %finite to <4 x half>
         %w = fmul <4 x half> %v, %v
         store <4 x half> %w, global %dst",
    )
    .has(2, "fmul <2 x half>");
}

#[test]
fn aggregates_pass_through_calls_and_phis() {
    let callee = "define internal {i8, [2 x i48]} @turn({i8, [2 x i48]} %s) noinline {
          %first = extractvalue {i8, [2 x i48]} %s, 1, 0
          %tripled = mul i48 %first, 3
          %t = insertvalue {i8, [2 x i48]} %s, i48 %tripled, 1, 1
          ret {i8, [2 x i48]} %t
        }";
    let body = "%s = load {i8, [2 x i48]}, global %src
          %c = icmp ult i32 %x, %y
          br i1 %c, label %then, label %join
        then:
          %t = call {i8, [2 x i48]} @turn({i8, [2 x i48]} %s)
          br label %join
        join:
          %u = phi {i8, [2 x i48]} [%s, %entry], [%t, %then]
          %r = extractvalue {i8, [2 x i48]} %u, 1, 1
          store i48 %r, global %dst";
    crate::check_module(&(crate::kernel(body) + callee)).has(2, "@turn(");
}
