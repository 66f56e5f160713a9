//! Streams and events for the simulator: a thread for each stream, so that streams overlap as on a GPU.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use wavejit_hal::{Error, Result};

/// Like a hardware ring, a full queue holds the host back, and so keeps memory flat.
const DEPTH: usize = 1024;

type Job = Box<dyn FnOnce() + Send>;

/// Set to the time at which its queue reached it.
pub type Marker = Arc<OnceLock<Instant>>;

/// Runs jobs in order. When it is dropped, its thread ends after the last of them.
pub struct Queue(SyncSender<Job>);

impl Queue {
    pub fn new() -> Result<Self> {
        let (sender, jobs) = sync_channel::<Job>(DEPTH);
        let thread = std::thread::Builder::new().name("wavejit stream".into());
        match thread.spawn(move || jobs.into_iter().for_each(|job| job())) {
            Ok(_) => Ok(Self(sender)),
            Err(error) => Err(Error::Refused(format!("cannot start a stream's thread: {error}"))),
        }
    }

    pub fn push(&self, job: impl FnOnce() + Send + 'static) -> Result<()> {
        self.0.send(Box::new(job)).map_err(|_| Error::Refused("the stream's thread has ended".into()))
    }

    pub fn mark(&self) -> Result<Marker> {
        let marker = Marker::default();
        let reached = marker.clone();
        self.push(move || _ = reached.set(Instant::now()))?;
        Ok(marker)
    }
}
