//! What the resources of one opened device share: its back end, its streams, and what waits to be released.

use std::io::Write;
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use wavejit_hal::{self as hal, Allocation, EventHandle, MemoryKind, ModuleHandle, StreamHandle};

use crate::output::Outputs;
use crate::{Error, Result};

pub struct Context {
    backend: Box<dyn hal::Device>,
    timelines: Mutex<Vec<Weak<Timeline>>>,
    retired: Mutex<Vec<Retired>>,
    pub outputs: Outputs,
}

/// Something that the back end must be told to release.
pub enum Owned {
    Memory(Allocation),
    Module(ModuleHandle),
}

/// Dropped by the user, but in use until all of `events` have completed.
struct Retired {
    owned: Owned,
    events: Vec<EventHandle>,
}

impl Context {
    pub fn new(backend: Box<dyn hal::Device>) -> Arc<Self> {
        Arc::new(Self { backend, timelines: Mutex::default(), retired: Mutex::default(), outputs: Outputs::default() })
    }

    pub fn require_same(&self, other: &Self) -> Result<()> {
        if std::ptr::eq(self, other) { Ok(()) } else { Err(Error::OtherDevice) }
    }

    /// Releases `owned` once the work queued so far on `users` has ended, without waiting for that.
    pub fn retire<'a>(&self, owned: Owned, users: impl Iterator<Item = &'a Timeline>) {
        // SAFETY: a timeline keeps its stream alive.
        let events: hal::Result<Vec<_>> = users.map(|user| unsafe { self.record(user.stream) }).collect();
        // A stream that takes no more events never tells when it is done, so what it uses stays allocated.
        if let Ok(events) = events {
            self.retired.lock().push(Retired { owned, events });
        }
        self.release_finished();
    }

    /// Allocates `bytes`. If there is no room, memory that was dropped while in use is waited for and freed first.
    pub fn allocate_reclaiming(&self, bytes: usize, kind: MemoryKind, zeroed: bool) -> Result<Allocation> {
        self.release_finished();
        match self.allocate(bytes, kind, zeroed) {
            Err(hal::Error::OutOfMemory { .. }) => self.release_retired()?,
            other => return Ok(other?),
        }
        Ok(self.allocate(bytes, kind, zeroed)?)
    }

    pub fn release_finished(&self) {
        // SAFETY: the events belong to the list.
        let done = |&event: &EventHandle| unsafe { self.is_complete(event) }.unwrap_or(false);
        let finished: Vec<_> = self.retired.lock().extract_if(.., |retired| retired.events.iter().all(done)).collect();
        finished.into_iter().for_each(|retired| self.release(retired));
    }

    /// The events of `retired` must have completed.
    fn release(&self, retired: Retired) {
        // SAFETY: the user has dropped the resource, and the last work that used it has ended.
        unsafe {
            retired.events.into_iter().for_each(|event| self.destroy_event(event));
            match retired.owned {
                Owned::Memory(allocation) => self.free(allocation),
                Owned::Module(module) => self.unload(module),
            }
        }
    }

    /// Waits for all work, even past a failure, and reports the first.
    pub fn finish(&self) -> Result<()> {
        let timelines: Vec<_> = self.timelines.lock().iter().filter_map(Weak::upgrade).collect();
        let mut results: Vec<_> = timelines.iter().map(|timeline| timeline.synchronize()).collect();
        // The work of a stream that is gone is known only by what it still holds on to.
        results.push(self.release_retired());
        results.into_iter().collect()
    }

    /// Waits for all that is retired, even past a failure, and reports the first.
    fn release_retired(&self) -> Result<()> {
        let mut results = Vec::new();
        let retired = std::mem::take(&mut *self.retired.lock());
        for &event in retired.iter().flat_map(|retired| &retired.events) {
            // SAFETY: the event was taken off the list, so no other thread destroys it.
            results.push(unsafe { self.host_wait(event) }.map_err(Error::from));
        }
        self.retired.lock().extend(retired);
        self.release_finished();
        results.into_iter().collect()
    }
}

impl Deref for Context {
    type Target = dyn hal::Device;

    fn deref(&self) -> &Self::Target {
        &*self.backend
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // No call is left to return a fault from, and a test that never waited must not lose a finding.
        if let Err(faults @ Error::Faults(_)) = self.finish() {
            let _ = writeln!(std::io::stderr(), "wavejit: the device closed with a fault:\n{faults}");
        }
    }
}

/// A stream, with a count of its work. Counting costs a launch far less than an event would.
pub struct Timeline {
    pub context: Arc<Context>,
    pub stream: StreamHandle,
    /// Unlike the handle, never used twice.
    pub id: u64,
    /// Whether the stream is ours to destroy.
    pub owned: bool,
    submitted: AtomicU64,
    completed: AtomicU64,
}

impl Timeline {
    pub fn new(context: &Arc<Context>, stream: StreamHandle, owned: bool) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let (submitted, completed) = Default::default();
        let timeline = Arc::new(Self { context: context.clone(), stream, id, owned, submitted, completed });
        let mut all = context.timelines.lock();
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&timeline));
        timeline
    }

    /// Numbers work that the back end has already taken, so that any later wait for the stream covers it.
    pub fn next_ticket(&self) -> u64 {
        self.submitted.fetch_add(1, Ordering::AcqRel) + 1
    }

    pub fn last_ticket(&self) -> u64 {
        self.submitted.load(Ordering::Acquire)
    }

    /// Whether the host has seen this work end.
    pub fn has_reached(&self, ticket: u64) -> bool {
        self.completed.load(Ordering::Acquire) >= ticket
    }

    pub fn note_reached(&self, ticket: u64) {
        self.completed.fetch_max(ticket, Ordering::AcqRel);
    }

    pub fn synchronize(&self) -> Result<()> {
        let ticket = self.last_ticket();
        // A borrowed stream may be gone once its `Stream` has been dropped, which leaves no work behind.
        if self.owned || !self.has_reached(ticket) {
            // SAFETY: the stream is ours, or still has our work in it.
            let result = unsafe { self.context.synchronize(self.stream) };
            self.context.outputs.after_wait(self, ticket, result)?;
            self.note_reached(ticket);
        }
        Ok(())
    }

    /// Holds this stream's later work back until all that `other` has been given so far has ended.
    pub fn follow(&self, other: &Self) -> Result<()> {
        // SAFETY: both streams are alive and of this device, and an event may be destroyed while it is waited for.
        unsafe {
            let event = self.context.record(other.stream)?;
            let result = self.context.stream_wait(self.stream, event);
            self.context.destroy_event(event);
            Ok(result?)
        }
    }
}

impl Drop for Timeline {
    fn drop(&mut self) {
        if self.owned {
            // SAFETY: this was the last holder of the handle.
            unsafe { self.context.destroy_stream(self.stream) }
        }
    }
}
