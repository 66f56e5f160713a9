//! Points in a stream.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wavejit_hal::EventHandle;

use crate::Result;
use crate::context::Timeline;

/// Completes when the work that its stream had at [`Stream::record`](crate::Stream::record) has ended.
///
/// ```
/// # use wavejit_api::*;
/// # let device = Device::open("sim")?;
/// let (stream, mut buffer) = (device.default_stream(), device.zeros(1 << 16)?);
/// let start = stream.record()?;
/// stream.fill(&mut buffer, 1.0f32)?;
/// println!("the fill took {:?}", stream.record()?.since(&start)?);
/// # Ok::<(), Error>(())
/// ```
pub struct Event {
    pub(crate) timeline: Arc<Timeline>,
    pub(crate) handle: EventHandle,
    pub(crate) ticket: u64,
}

impl Event {
    /// Whether the event has completed. Does not block.
    pub fn is_complete(&self) -> Result<bool> {
        // SAFETY: the event lives as long as `self`.
        Ok(unsafe { self.timeline.context.is_complete(self.handle) }?)
    }

    /// Blocks until the event has completed, and reports a fault if a kernel had one.
    pub fn wait(&self) -> Result<()> {
        // SAFETY: the event lives as long as `self`.
        let result = unsafe { self.timeline.context.host_wait(self.handle) };
        self.timeline.context.outputs.after_wait(&self.timeline, self.ticket, result)?;
        self.timeline.note_reached(self.ticket);
        Ok(())
    }

    /// Like [`wait`](Self::wait), but gives up after `limit`. Says whether the event has completed.
    pub fn wait_timeout(&self, limit: Duration) -> Result<bool> {
        let start = Instant::now();
        while !self.is_complete()? {
            let waited = start.elapsed();
            if waited >= limit {
                return Ok(false);
            }
            // Drivers have no timed wait. Sleeping a share of the time so far keeps both delay and polling small.
            std::thread::sleep((waited / 8).clamp(Duration::from_micros(20), Duration::from_millis(10)));
        }
        self.wait().map(|()| true)
    }

    /// The device's time from `start` to this event. Waits for both.
    pub fn since(&self, start: &Event) -> Result<Duration> {
        self.timeline.context.require_same(&start.timeline.context)?;
        start.wait()?;
        self.wait()?;
        // SAFETY: both events are of this device, and have completed.
        Ok(unsafe { self.timeline.context.elapsed(start.handle, self.handle) }?)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this was the only holder of the handle.
        unsafe { self.timeline.context.destroy_event(self.handle) }
    }
}

impl std::fmt::Debug for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Event(after work {} of stream {})", self.ticket, self.timeline.id)
    }
}
