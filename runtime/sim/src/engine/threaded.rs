//! Threaded code: each operation's handler ends by calling the next one's.
//!
//! An optimising build turns those calls into jumps. Other builds nest them, which is why traces are short.

use std::mem;
use std::sync::Arc;

use super::native::Run;
use super::simd::Level;
use super::{Env, Op, Simd, Wave};

type Entry = for<'a> unsafe fn(&mut Wave, *const Threaded, &mut Env<'a>) -> *const Threaded;

/// The host code of an operation.
#[derive(Clone, Copy)]
pub(crate) struct Handler(Entry);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    /// Returns to the scheduler, which looks up what this operation stopped for.
    Stop,
}

/// What a handler does. It must capture nothing.
pub(crate) trait Body: Fn(Simd, &mut Wave, &Op, &mut Env<'_>) -> Flow + Copy + 'static {}

impl<F: Fn(Simd, &mut Wave, &Op, &mut Env<'_>) -> Flow + Copy + 'static> Body for F {}

impl Handler {
    pub const STOP: Handler = Handler(|_, at, _| at);

    /// A handler that is compiled once, for any host.
    pub fn portable<F: Body>(_: F) -> Handler {
        Handler(portable::<F>)
    }

    /// A handler that is compiled for each level. `body` should be `#[inline(always)]`.
    pub fn vectorised<F: Body>(simd: Simd, _body: F) -> Handler {
        Handler(match simd.level() {
            Level::Portable => portable::<F>,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => avx2::<F>,
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => avx512::<F>,
            #[cfg(target_arch = "aarch64")]
            Level::Neon => neon::<F>,
        })
    }
}

struct Threaded {
    handler: Handler,
    op: Op,
}

/// What the first operation of a run has in its immediate, in place of the handler.
struct Shortcut {
    run: Run,
    handler: Handler,
}

pub(crate) struct Code {
    /// The last is always a stop, so execution cannot run off the end.
    ops: Vec<Threaded>,
    shortcuts: Vec<Arc<Shortcut>>,
}

impl Default for Code {
    fn default() -> Self {
        Self { ops: vec![Threaded { handler: Handler::STOP, op: Op::default() }], shortcuts: Vec::new() }
    }
}

impl Code {
    pub fn len(&self) -> usize {
        self.ops.len() - 1
    }

    pub fn push(&mut self, handler: Handler, op: Op) {
        self.ops.insert(self.len(), Threaded { handler, op });
    }

    /// It must cut no run short.
    pub fn truncate(&mut self, len: usize) {
        self.ops.drain(len..self.len());
    }

    /// Has `run` stand for the operations from `start` on. The first must have no use for its immediate.
    pub fn add_run(&mut self, start: usize, run: Run) {
        assert!(start + run.len() <= self.len());
        let first = &mut self.ops[start];
        let shortcut = Arc::new(Shortcut { run, handler: mem::replace(&mut first.handler, Handler(take_shortcut)) });
        first.op.imm = Arc::as_ptr(&shortcut).expose_provenance() as u64;
        self.shortcuts.push(shortcut);
    }

    #[cfg(test)]
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.shortcuts.iter().map(|shortcut| &shortcut.run)
    }

    /// Runs from operation `start`, and returns the one that stopped.
    #[inline]
    pub fn run(&self, start: usize, wave: &mut Wave, env: &mut Env<'_>) -> usize {
        let first = self.ops[start..].as_ptr();
        // SAFETY: `first` points into the list, which ends with a stop. A handler for a level exists only if the
        // host has that level. Handlers return a pointer into the same list.
        unsafe { (self.ops[start].handler.0)(wave, first, env).offset_from_unsigned(self.ops.as_ptr()) }
    }
}

/// # Safety
/// `at` must point into a [`Code`], and a value of `F` must have existed.
#[inline(always)]
unsafe fn step<F: Body>(simd: Simd, wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    const { assert!(size_of::<F>() == 0, "a handler must capture nothing") };
    // SAFETY: `F` is `Copy` and has no bytes, so this is a copy of the value that existed. `at` is not the final
    // stop, whose handler is not this one, so another operation follows it.
    unsafe {
        if mem::zeroed::<F>()(simd, wave, &(*at).op, env) == Flow::Stop {
            return at;
        }
        let next = at.add(1);
        ((*next).handler.0)(wave, next, env)
    }
}

unsafe fn take_shortcut(wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    // SAFETY: only `Code::add_run` gives out this handler, with a shortcut that the list keeps alive. Another operation
    // follows the run, if only the final stop.
    unsafe {
        let Shortcut { run, handler } = &*std::ptr::with_exposed_provenance((*at).op.imm as usize);
        if !run.execute(&mut wave.regs) {
            return handler.0(wave, at, env);
        }
        let next = at.add(run.len());
        ((*next).handler.0)(wave, next, env)
    }
}

unsafe fn portable<F: Body>(wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    // SAFETY: only `Code::run` and `step` call handlers.
    unsafe { step::<F>(Simd::PORTABLE, wave, at, env) }
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
unsafe fn neon<F: Body>(wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    // SAFETY: only `Code::run` and `step` call handlers, and this one was chosen by a `Simd` of its level.
    unsafe { step::<F>(Simd::assume(Level::Neon), wave, at, env) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
unsafe fn avx2<F: Body>(wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    // SAFETY: only `Code::run` and `step` call handlers, and this one was chosen by a `Simd` of its level.
    unsafe { step::<F>(Simd::assume(Level::Avx2), wave, at, env) }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
unsafe fn avx512<F: Body>(wave: &mut Wave, at: *const Threaded, env: &mut Env<'_>) -> *const Threaded {
    // SAFETY: only `Code::run` and `step` call handlers, and this one was chosen by a `Simd` of its level.
    unsafe { step::<F>(Simd::assume(Level::Avx512), wave, at, env) }
}
