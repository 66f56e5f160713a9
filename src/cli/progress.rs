//! A sign of life on a terminal, for work that takes over a second.

use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

/// Runs `work`, which counts its finished steps, of `steps` in all, in the counter that it is given.
pub fn showing<R>(activity: &str, steps: usize, work: impl FnOnce(&AtomicUsize) -> R) -> R {
    let (done, start) = (&AtomicUsize::new(0), Instant::now());
    if !stderr().is_terminal() {
        return work(done);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                let count =
                    if steps > 1 { format!(" {}/{steps}", done.load(Ordering::Relaxed)) } else { String::new() };
                let _ = write!(stderr(), "{}{activity}{count}, {} s", erase(), start.elapsed().as_secs());
            }
            let _ = write!(stderr(), "{}", erase());
        });
        work(done)
    })
}

/// What clears the line that may show progress.
pub fn erase() -> &'static str {
    if stderr().is_terminal() { "\r\x1b[K" } else { "" }
}
