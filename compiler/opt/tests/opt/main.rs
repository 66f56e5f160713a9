//! Each pass must keep what a kernel computes, by the evaluator, and must do the work that it is there for.

mod arithmetic;
mod contract;
mod control;
mod lowering;
mod memory;
mod specialize;

use wavejit_ir::{Module, Op, parse, print, verify};
use wavejit_opt::{Capabilities, Workspace, optimize};
use wavejit_testkit::{Arg, Launch, evaluate};

const ITEMS: u32 = 96;
const BYTES_PER_ITEM: usize = 64;

const MACHINES: [Capabilities; 2] = [
    Capabilities {
        wave_size: 64,
        packed_half: false,
        packed_short: false,
        unaligned_global: false,
        wave_atomics: true,
    },
    Capabilities { wave_size: 32, packed_half: true, packed_short: false, unaligned_global: true, wave_atomics: true },
];

/// A kernel around `body`. Each work-item `%id` has 64 bytes at `%src` and at `%dst`, `%x` and `%y` are its first
/// two words, and `%n` is 5. The body may write `global` for `ptr addrspace(1)`.
fn kernel(body: &str) -> String {
    let text = format!(
        "define amdgpu_kernel void @k(global %in, global %out, i32 %n) {{
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %src = getelementptr [64 x i8], global %in, i32 %id
          %dst = getelementptr [64 x i8], global %out, i32 %id
          %x = load i32, global %src
          %second = getelementptr i32, global %src, i32 1
          %y = load i32, global %second
          {body}
          ret void
        }}"
    );
    text.replace("global %", "ptr addrspace(1) %")
}

/// Random words, with many at the edges of their range.
fn input() -> Vec<u8> {
    const EDGES: [u32; 8] = [0, 1, 2, 0x7fff_ffff, 0x8000_0000, 0xffff_fffe, u32::MAX, u32::MAX];
    let mut state = 0x2545_f491_4f6c_dd1d_u64;
    let word = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        EDGES.get((state >> 24 & 15) as usize).copied().unwrap_or((state >> 32) as u32).to_le_bytes()
    };
    (0..ITEMS as usize * BYTES_PER_ITEM / 4).flat_map(word).collect()
}

fn launch(wave_size: u32) -> Launch {
    let output = vec![0; ITEMS as usize * BYTES_PER_ITEM];
    let args = vec![Arg::Buffer(input()), Arg::Buffer(output), Arg::Bytes(5u32.to_le_bytes().into())];
    Launch { wave_size, ..Launch::new(1, ITEMS, args) }
}

struct Optimized(Module);

impl Optimized {
    fn new(mut module: Module, capabilities: &Capabilities) -> Self {
        optimize(&mut module, capabilities, &mut Workspace::default()).unwrap();
        verify(&module).unwrap();
        for func in module.functions.values() {
            let breach = contract::breach(func, &module.types);
            assert!(breach.is_none(), "{breach:?} is no work for a back end:\n{}", print(&module));
        }
        Self(module)
    }

    fn count(&self, is_counted: impl Fn(Op) -> bool) -> usize {
        let ops = self.0.functions.values().flat_map(|func| func.blocks.values().flatten().map(|&inst| func[inst].op));
        ops.filter(|&op| is_counted(op)).count()
    }

    /// Asserts how many lines of the text contain `pattern`.
    #[track_caller]
    fn has(&self, count: usize, pattern: &str) -> &Self {
        let text = print(&self.0);
        assert_eq!(text.lines().filter(|line| line.contains(pattern)).count(), count, "`{pattern}` in:\n{text}");
        self
    }

    #[track_caller]
    fn has_branches(&self, count: usize) -> &Self {
        self.has(count, "br i1")
    }
}

/// Optimises for each machine, and compares the memory that `@k` leaves. Gives the code for the last one.
#[track_caller]
fn check_module(text: &str) -> Optimized {
    let module = parse(text).unwrap_or_else(|error| panic!("{error} at: {:.80}", &text[error.loc.0 as usize..]));
    let [_, last] = MACHINES.map(|capabilities| {
        let (launch, optimized) = (launch(capabilities.wave_size), Optimized::new(module.clone(), &capabilities));
        let expected = evaluate(&module, "k", &launch).unwrap().buffers;
        assert!(expected[1].iter().any(|&byte| byte != 0), "nothing to compare in:\n{text}");
        let found = evaluate(&optimized.0, "k", &launch).map(|outcome| outcome.buffers);
        assert!(found.as_ref() == Ok(&expected), "{:?}\n{text}\nbecame:\n{}", found.err(), print(&optimized.0));
        optimized
    });
    last
}

#[track_caller]
fn check(body: &str) -> Optimized {
    check_module(&kernel(body))
}
