//! What kernels print, and the assertions that they fail.
//!
//! Both collect in a variable of their module. It is emptied when the host has waited for all launches of that module.

use std::io::Write;

use parking_lot::Mutex;
use wavejit_hal::{self as hal, Backend, Fault, FaultKind, ModuleHandle};
use wavejit_library::output::{Header, SYMBOL, Stream, messages};

use crate::context::Timeline;
use crate::{Error, Result};

/// Where one module prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Output {
    address: u64,
    capacity: usize,
}

/// The outputs of one device that may have something in them.
#[derive(Default)]
pub struct Outputs(Mutex<Vec<InUse>>);

struct InUse {
    output: Output,
    /// Launches that are being queued right now.
    arriving: usize,
    /// For each timeline, the last launch that no wait has covered.
    tickets: Vec<(u64, u64)>,
}

impl Output {
    /// # Safety
    ///
    /// `module` has just been loaded, and stays so until [`Outputs::close`].
    pub unsafe fn of(device: &dyn hal::Device, module: ModuleHandle) -> Result<Option<Self>> {
        // SAFETY: the caller's promise.
        let Some((address, bytes)) = unsafe { device.global(module, SYMBOL) }? else { return Ok(None) };
        let Some(capacity) = bytes.checked_sub(Header::SIZE) else { return Ok(None) };
        let output = Self { address, capacity };
        output.reset(device, 0).map(|()| Some(output))
    }

    fn reset(self, device: &dyn hal::Device, used: usize) -> Result<()> {
        let header = Header { ends_quietly: device.info().backend != Backend::Simulator, ..Header::default() };
        // SAFETY: `used` is within the variable, and no launch of its module is running.
        Ok(unsafe { device.write(self.address, &[&header.to_bytes()[..], &vec![0; used]].concat()) }?)
    }

    /// Prints what there is. Gives a description of the assertions that failed, if any did.
    fn empty(self, device: &dyn hal::Device) -> Result<Option<String>> {
        let mut header = [0; Header::SIZE];
        // SAFETY: as in `reset`.
        unsafe { device.read(self.address, &mut header) }?;
        let header = Header::from_bytes(header);
        let mut pieces = vec![0; header.bytes.min(self.capacity as u64) as usize];
        if pieces.is_empty() {
            return Ok(None);
        }
        // SAFETY: as in `reset`.
        unsafe { device.read(self.address + Header::SIZE as u64, &mut pieces) }?;
        self.reset(device, pieces.len())?;

        // As in C, a stream that takes no more is no reason to fail.
        let (mut out, mut errors, mut failed) = (std::io::stdout().lock(), std::io::stderr(), Vec::new());
        for (stream, text) in messages(&pieces) {
            match stream {
                Stream::Out => drop(out.write_all(&text)),
                Stream::Error => drop(errors.write_all(&text)),
                Stream::FailedAssertion => failed.push(text),
            }
        }
        _ = out.flush();
        if header.bytes > self.capacity as u64 {
            _ = writeln!(errors, "wavejit: output was lost: kernels can print {} bytes between waits", self.capacity);
        }
        Ok(header.has_failed_assertion.then(|| describe(&failed)))
    }
}

fn describe(failed: &[Vec<u8>]) -> String {
    let Some((first, others)) = failed.split_first() else { return "an assertion failed".into() };
    let first = String::from_utf8_lossy(first).replace(char::is_control, " ");
    if others.is_empty() { first } else { format!("{first}, and {} more", others.len()) }
}

impl Outputs {
    /// Runs `submit`, which queues on `timeline` a launch that may print to `output`.
    pub fn track<R>(&self, output: Output, timeline: &Timeline, submit: impl FnOnce() -> R) -> R {
        self.change(output, |entry| entry.arriving += 1);
        let result = submit();
        self.change(output, |entry| {
            entry.arriving -= 1;
            entry.tickets.retain(|&(id, _)| id != timeline.id);
            entry.tickets.push((timeline.id, timeline.last_ticket()));
        });
        result
    }

    fn change(&self, output: Output, change: impl FnOnce(&mut InUse)) {
        let mut all = self.0.lock();
        let index = all.iter().position(|entry| entry.output == output).unwrap_or(all.len());
        if index == all.len() {
            all.push(InUse { output, arriving: 0, tickets: Vec::new() });
        }
        change(&mut all[index]);
    }

    /// Empties the outputs that a wait for `ticket` has left idle. Adds failed assertions to its `result`.
    pub fn after_wait(&self, timeline: &Timeline, ticket: u64, result: hal::Result<()>) -> Result<()> {
        let is_idle = |entry: &mut InUse| {
            entry.tickets.retain(|&(id, last)| id != timeline.id || last > ticket);
            entry.arriving == 0 && entry.tickets.is_empty()
        };
        self.empty(&**timeline.context, is_idle, result.map_err(Error::from))
    }

    /// For a module whose launches have all ended, before it is unloaded.
    pub fn close(&self, device: &dyn hal::Device, output: Output, result: Result<()>) -> Result<()> {
        self.empty(device, |entry| entry.output == output, result)
    }

    /// The lock keeps new launches away meanwhile.
    fn empty(&self, device: &dyn hal::Device, which: impl FnMut(&mut InUse) -> bool, result: Result<()>) -> Result<()> {
        self.0.lock().extract_if(.., which).fold(result, |result, entry| match (result, entry.output.empty(device)) {
            (Ok(()), Ok(Some(failed))) => Err(Error::Faults(vec![Fault::new(FaultKind::Trap, failed)])),
            (Err(Error::Faults(mut faults)), Ok(Some(failed))) => {
                match faults.iter_mut().find(|fault| fault.kind == FaultKind::Trap) {
                    Some(trap) => trap.report = format!("{}\n  {failed}", trap.report.trim_end()),
                    None => faults.push(Fault::new(FaultKind::Trap, failed)),
                }
                Err(Error::Faults(faults))
            }
            (result, emptied) => result.and(emptied.map(drop)),
        })
    }
}
