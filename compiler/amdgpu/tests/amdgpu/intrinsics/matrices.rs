//! MFMA and WMMA.

use super::Call;
use crate::harness::{Launch, Processor, on};

/// A product, and processors that have it.
pub struct Product {
    pub call: Call,
    pub processors: Vec<Processor>,
    pub factor: Element,
    pub sum: Element,
    sum_dwords: usize,
    depth: u32,
}

#[derive(Clone, Copy)]
pub enum Element {
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
}

impl Element {
    /// The dword at `place` of a vector whose elements are all `number`.
    pub fn splat(self, number: u32, place: usize) -> u32 {
        let float = (number as f32).to_bits();
        let (bits, width) = match self {
            Self::Int(width) => (number, width),
            Self::Half => ((float >> 13).saturating_sub(112 << 10), 16),
            Self::BFloat => (float >> 16, 16),
            Self::Float => (float, 32),
            Self::Double => ((f64::from(number).to_bits() >> (place % 2 * 32)) as u32, 32),
        };
        (0..32).step_by(width as usize).fold(0, |dword, shift| dword | bits << shift)
    }

    /// The type of an operand that has this many dwords of them.
    fn ty(self, dwords: usize) -> String {
        let (name, count) = match self {
            Self::Int(_) => ("i32", dwords),
            Self::Half => ("half", 2 * dwords),
            Self::BFloat => ("i16", 2 * dwords),
            Self::Float => ("float", dwords),
            Self::Double => ("double", dwords / 2),
        };
        if count == 1 { name.into() } else { format!("<{count} x {name}>") }
    }
}

use Element::*;

/// `modifiers` are `cbsz`, `abid` and `blgp`.
pub fn mfma(modifiers: [u32; 3]) -> Vec<Product> {
    let (all, old, cdna2) = (&["gfx908", "gfx90a", "gfx942"][..], &["gfx908", "gfx90a"][..], &["gfx90a", "gfx942"][..]);
    let (cdna3, cdna4) = (&["gfx942"][..], &["gfx950"][..]);
    let shapes = [
        (all, "f32.16x16x1f32", Float, 1, 16),
        (all, "f32.4x4x1f32", Float, 1, 4),
        (all, "f32.32x32x2f32", Float, 1, 16),
        (all, "f32.16x16x4f32", Float, 1, 4),
        (all, "f32.16x16x4f16", Half, 2, 16),
        (all, "f32.4x4x4f16", Half, 2, 4),
        (all, "f32.32x32x8f16", Half, 2, 16),
        (all, "f32.16x16x16f16", Half, 2, 4),
        (cdna4, "f32.16x16x32.f16", Half, 4, 4),
        (cdna4, "f32.32x32x16.f16", Half, 4, 16),
        (old, "f32.16x16x2bf16", BFloat, 1, 16),
        (old, "f32.4x4x2bf16", BFloat, 1, 4),
        (old, "f32.32x32x4bf16", BFloat, 1, 16),
        (old, "f32.16x16x8bf16", BFloat, 1, 4),
        (cdna2, "f32.16x16x4bf16.1k", BFloat, 2, 16),
        (cdna2, "f32.4x4x4bf16.1k", BFloat, 2, 4),
        (cdna2, "f32.32x32x8bf16.1k", BFloat, 2, 16),
        (cdna2, "f32.16x16x16bf16.1k", BFloat, 2, 4),
        (cdna4, "f32.16x16x32.bf16", BFloat, 4, 4),
        (cdna4, "f32.32x32x16.bf16", BFloat, 4, 16),
        (all, "i32.16x16x4i8", Int(8), 1, 16),
        (all, "i32.4x4x4i8", Int(8), 1, 4),
        (old, "i32.32x32x8i8", Int(8), 1, 16),
        (old, "i32.16x16x16i8", Int(8), 1, 4),
        (cdna3, "i32.32x32x16.i8", Int(8), 2, 16),
        (cdna3, "i32.16x16x32.i8", Int(8), 2, 4),
        (cdna4, "i32.16x16x64.i8", Int(8), 4, 4),
        (cdna4, "i32.32x32x32.i8", Int(8), 4, 16),
        (cdna2, "f64.16x16x4f64", Double, 2, 8),
    ];
    let product = |(ids, name, factor, factor_dwords, sum_dwords): (&[&str], &str, Element, usize, usize)| {
        let (sum, factor_type) = match (factor, factor_dwords) {
            (Int(_), 2) => (Int(32), "i64".into()),
            (Int(_), _) => (Int(32), factor.ty(factor_dwords)),
            (BFloat, 4) => (Float, "<8 x bfloat>".into()),
            (Double, _) => (Double, factor.ty(factor_dwords)),
            _ => (Float, factor.ty(factor_dwords)),
        };
        let (a, c) = (factor_type + " %", sum.ty(sum_dwords) + " %");
        let [x, y, z] = modifiers.map(|modifier| format!("i32 {modifier}"));
        let call = Call::new(&sum.ty(sum_dwords), &format!("mfma.{name}"), &[&a, &a, &c, &x, &y, &z]);
        Product { call, processors: ids.iter().copied().map(on).collect(), factor, sum, sum_dwords, depth: depth(name) }
    };
    shapes.into_iter().map(product).collect()
}

/// `flags` say whether each integer factor is signed, and whether the sum saturates or is in the high halves.
pub fn wmma(flags: [bool; 3]) -> Vec<Product> {
    let [first, second, last] = flags.map(|flag| format!("i1 {flag}"));
    let shapes = [
        ("f32.16x16x16.f16", Half, 8, Float),
        ("f32.16x16x16.bf16", BFloat, 8, Float),
        ("f16.16x16x16.f16", Half, 8, Half),
        ("bf16.16x16x16.bf16", BFloat, 8, BFloat),
        ("i32.16x16x16.iu8", Int(8), 4, Int(32)),
        ("i32.16x16x16.iu4", Int(4), 2, Int(32)),
        ("i32.16x16x32.iu4", Int(4), 4, Int(32)),
    ];
    let mut products = Vec::new();
    for processor in ["gfx1100", "gfx1201"].into_iter().flat_map(|id| [on(id), on(id).in_wave64()]) {
        let (is_packed, share) = (processor.0.name() == "gfx1201", processor.0.wave_size() as usize / 32);
        for (name, factor, dwords, sum) in shapes.into_iter().filter(|shape| is_packed || depth(shape.0) == 16) {
            let is_short = matches!(sum, Half | BFloat);
            let factor_dwords = if is_packed { (dwords / 2 / share).max(1) } else { dwords };
            let sum_dwords = if is_packed && is_short { 4 } else { 8 } / share;
            let (a, c) = (factor.ty(factor_dwords) + " %", sum.ty(sum_dwords) + " %");
            let args: &[&str] = match sum {
                Int(_) => &[&first, &a, &second, &a, &c, &last],
                Float => &[&a, &a, &c],
                _ => &[&a, &a, &c, if is_packed { "i1 false" } else { &last }],
            };
            let tied = if is_short && !is_packed { ".tied" } else { "" };
            let call = Call::new(&sum.ty(sum_dwords), &format!("wmma.{name}{tied}"), args);
            products.push(Product { call, processors: vec![processor], factor, sum, sum_dwords, depth: depth(name) });
        }
    }
    products
}

fn depth(name: &str) -> u32 {
    let rest = name.rsplit('x').next().unwrap();
    rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap()].parse().unwrap()
}

#[test]
fn every_shape_sums_its_depth_of_products() {
    for Product { call, processors, factor, sum, sum_dwords, depth } in mfma([0; 3]).into_iter().chain(wmma([false; 3]))
    {
        for processor in processors {
            let input = |_, operand, place| if operand < 2 { factor } else { sum }.splat(operand as u32 + 2, place);
            // On gfx11 a short sum is in the low half of each dword.
            let mask = if matches!(sum, Half | BFloat) { 0xffff } else { u32::MAX };
            let is_right = |(place, &dword): (usize, &u32)| (dword ^ sum.splat(2 * 3 * depth + 4, place)) & mask == 0;
            let found = call.run(processor, input);
            let all_right = found.iter().all(|lane| lane[..sum_dwords].iter().enumerate().all(is_right));
            assert!(all_right, "{:x?} on {processor}:\n{}", found[0], call.source);
        }
    }
}

#[test]
fn operands_for_another_wave_size_are_refused() {
    let for_wave32 = &wmma([false; 3])[0].call.source;
    assert!(on("gfx1100").in_wave64().refusal(for_wave32).contains("`llvm.amdgcn.wmma.f32.16x16x16.f16`"));
    assert!(on("gfx1030").refusal(for_wave32).contains("has no instruction"));
}

/// A kernel that adds 2 to each of `count` sums in five rounds, and what it stores. After each round every sum takes the
/// place of the one that is `shift` before it.
fn many_sums(count: usize, shift: usize, call: &str) -> (String, Vec<f32>) {
    let (mut phis, mut products, mut stores) = (String::new(), String::new(), String::new());
    for sum in 0..count {
        let next = (sum + shift) % count;
        phis += &format!("%c{sum} = phi <16 x float> [splat (float {sum}.0), %entry], [%d{next}, %loop]\n");
        products += &format!(
            "%d{sum} = call <16 x float> @llvm.amdgcn.mfma.f32.32x32x2f32(float 1.0, float 1.0, <16 x float> %c{sum}, i32 0, i32 0, i32 0)\n"
        );
        stores += &format!(
            "%at{sum} = getelementptr [64 x <16 x float>], ptr addrspace(1) %out, i32 {sum}, i32 %id
            store <16 x float> %d{sum}, ptr addrspace(1) %at{sum}\n"
        );
    }
    let source = format!(
        "define void @other() noinline {{ fence seq_cst ret void }}
        define amdgpu_kernel void @k(ptr addrspace(1) %limit, ptr addrspace(1) %out) #0 {{
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %rounds = load float, ptr addrspace(1) %limit
          br label %loop
        loop:
          %round = phi float [1.0, %entry], [%later, %loop]
          {phis}{products}{call}
          %later = fadd float %round, 1.0
          %goes_on = fcmp olt float %round, %rounds
          br i1 %goes_on, label %loop, label %exit
        exit:
          {stores}ret void
        }}
        attributes #0 = {{ \"amdgpu-flat-work-group-size\"=\"64,64\" }}"
    );
    let expected = (0..count).flat_map(|sum| [((sum + 4 * shift) % count + 5 * 2) as f32; 64 * 16]);
    (source, expected.collect())
}

fn check_sums(processor: Processor, (source, expected): &(String, Vec<f32>)) {
    let output = processor.load(source).run("k", Launch::new(1, 64), &[&[5.0], &vec![0.0; expected.len()]]);
    assert!(output[1] == *expected, "{} sums on {processor}", expected.len() / (64 * 16));
}

/// Twenty sums are more than there are VGPRs, and a call saves none.
#[test]
fn sums_are_copied_and_spilled() {
    for (count, call) in [(3, ""), (20, ""), (3, "call void @other()")] {
        for processor in ["gfx908", "gfx90a", "gfx942"].map(on) {
            check_sums(processor, &many_sums(count, 1, call));
        }
    }
}

#[test]
fn sums_that_outgrow_the_vgprs_stay_in_agprs() {
    for processor in ["gfx90a", "gfx942", "gfx950"].map(on) {
        let (few, many) = (many_sums(12, 0, ""), many_sums(24, 0, ""));
        assert!(!processor.assembly(&few.0).contains(" a["));
        check_sums(processor, &many);
        assert_eq!(processor.kernel(&many.0).metadata.vgpr_spill_count, 0);
        let code = processor.instructions(&many.0, &["v_mfma", "v_accvgpr"]);
        let runs = code.chunk_by(|a, b| a.starts_with("v_mfma") == b.starts_with("v_mfma"));
        assert!(runs.into_iter().any(|run| run.len() == 24 && run[0].starts_with("v_mfma")), "a sum moves in the loop");
    }
}
