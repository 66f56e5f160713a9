//! Ordered queues of work.

use std::ffi::c_void;
use std::sync::Arc;

use bytemuck::Pod;
use wavejit_hal::{self as hal, Backend, MemoryKind, StreamHandle};

use crate::context::Timeline;
use crate::resource::Access;
use crate::view::require_equal_lengths;
use crate::{Arg, Buffer, Error, Event, Result, View, ViewMut};

/// A queue of launches and copies that run in order, while the host and other streams go on.
///
/// Work waits by itself for earlier work on other streams that writes what it reads, or uses what it writes.
///
/// ```
/// # use wavejit_api::*;
/// # let device = Device::open("sim")?;
/// let (filling, copying) = (device.create_stream()?, device.create_stream()?);
/// let (mut from, mut to) = (device.zeros(2)?, device.zeros(2)?);
/// filling.fill(&mut from, 7u8)?;
/// copying.copy(&mut to, &from)?; // waits for the fill
/// assert_eq!(to.download()?, [7, 7]);
/// # Ok::<(), Error>(())
/// ```
pub struct Stream {
    pub(crate) timeline: Arc<Timeline>,
}

impl Stream {
    /// Blocks until all work queued so far has ended, and reports a fault if a kernel had one.
    pub fn synchronize(&self) -> Result<()> {
        self.timeline.synchronize()?;
        self.timeline.context.release_finished();
        Ok(())
    }

    /// Marks the end of the work queued so far.
    pub fn record(&self) -> Result<Event> {
        let ticket = self.timeline.last_ticket();
        // SAFETY: the stream lives as long as `self`.
        let handle = unsafe { self.timeline.context.record(self.timeline.stream) }?;
        Ok(Event { timeline: self.timeline.clone(), handle, ticket })
    }

    /// Holds later work back until `event` has completed. The host does not wait.
    pub fn wait_for(&self, event: &Event) -> Result<()> {
        self.timeline.context.require_same(&event.timeline.context)?;
        // SAFETY: both handles are alive and of this device.
        self.submit([].into_iter(), |device, stream| unsafe { device.stream_wait(stream, event.handle) })
    }

    /// Queues a copy between buffers or views of equal length. Pinned buffers stand for the host's side of a transfer.
    pub fn copy<'a, T: Pod>(&self, to: impl Into<ViewMut<'a, T>>, from: impl Into<View<'a, T>>) -> Result<()> {
        let (to, from) = (to.into(), from.into());
        require_equal_lengths(to.len(), from.len())?;
        if from.bytes() == 0 {
            return Ok(());
        }
        self.submit([to.access(), from.access()].into_iter(), |device, stream| {
            // SAFETY: the views are as long as each other, and the exclusive borrow of `to` keeps them apart.
            unsafe { device.copy(stream, to.address(), from.address(), from.bytes()) }
        })
    }

    /// Queues the setting of every element to `value`.
    pub fn fill<'a, T: Pod>(&self, to: impl Into<ViewMut<'a, T>>, value: T) -> Result<()> {
        let to = to.into();
        let (address, bytes) = (to.address(), to.as_view().bytes());
        if bytes == 0 {
            return Ok(());
        }
        if let Some(word) = repeated_word(bytemuck::bytes_of(&value))
            && address.is_multiple_of(4)
            && bytes.is_multiple_of(4)
            // SAFETY: the words are exactly those of the view.
            && self.submit([to.access()].into_iter(), |device, on| unsafe { device.fill(on, address, word, bytes / 4) })?
        {
            return Ok(());
        }

        // Any other pattern is copied in once, and then doubled.
        const SEED_BYTES: usize = 64 << 10;
        let count = to.len().min(SEED_BYTES.div_ceil(size_of::<T>()));
        let mut seed = Buffer::<T>::zeroed(&self.timeline.context, count, MemoryKind::Pinned)?;
        seed.as_mut_slice()?.fill(value);
        let seed = seed.as_view();
        self.submit([to.access(), seed.access()].into_iter(), |device, stream| {
            let mut done = seed.bytes();
            // SAFETY: the seed is no longer than the view.
            unsafe { device.copy(stream, address, seed.address(), done) }?;
            while done < bytes {
                let more = done.min(bytes - done);
                // SAFETY: both ranges are in the view, and the source ends where the destination starts or before.
                unsafe { device.copy(stream, address + done as u64, address, more) }?;
                done += more;
            }
            Ok(())
        })
    }

    /// The driver's `hipStream_t` or `CUstream`, on the back ends that have one.
    pub fn as_raw(&self) -> Option<*mut c_void> {
        let has_raw = matches!(self.timeline.context.info().backend, Backend::Hip | Backend::Cuda);
        has_raw.then(|| std::ptr::with_exposed_provenance_mut(self.timeline.stream.0))
    }

    /// Lets another library queue work on the raw stream, ordered and kept alive like a launch with `buffers`.
    pub fn with_raw<R>(&self, buffers: &[Arg], queue_work: impl FnOnce(*mut c_void) -> R) -> Result<R> {
        let raw = self.as_raw().ok_or_else(no_raw_streams)?;
        self.submit(buffers.iter().filter_map(Arg::access), |_, _| Ok(queue_work(raw)))
    }

    /// Queues work after all that conflicts with `accesses`, and holds their resources until it ends.
    pub(crate) fn submit<'a, R>(
        &self,
        accesses: impl Iterator<Item = Access<'a>> + Clone,
        work: impl FnOnce(&dyn hal::Device, StreamHandle) -> hal::Result<R>,
    ) -> Result<R> {
        let timeline = &self.timeline;
        accesses.clone().try_for_each(|access| access.prepare(timeline))?;
        let result = work(&**timeline.context, timeline.stream);
        // Work that failed may have been queued in part.
        let ticket = timeline.next_ticket();
        accesses.for_each(|access| access.note(timeline, ticket));
        Ok(result?)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if !self.timeline.owned {
            // Its owner may destroy the stream next, so nothing may wait for it later. A failure has ended the work too.
            let _ = self.timeline.synchronize();
            self.timeline.note_reached(self.timeline.last_ticket());
        }
    }
}

pub(crate) fn no_raw_streams() -> Error {
    Error::Setting("only HIP and CUDA devices have raw streams".into())
}

/// The word that `pattern`, repeated, consists of.
fn repeated_word(pattern: &[u8]) -> Option<u32> {
    let word: [u8; 4] = std::array::from_fn(|index| pattern[index % pattern.len()]);
    let repeats = (0..4 * pattern.len()).all(|index| pattern[index % pattern.len()] == word[index % 4]);
    repeats.then_some(u32::from_le_bytes(word))
}

impl std::fmt::Debug for Stream {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Stream({})", self.timeline.id)
    }
}
