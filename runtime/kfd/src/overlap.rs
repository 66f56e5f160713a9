//! Races between launches on different queues, and with copies.
//!
//! The driver cannot see what the host waits for. So a packet counts as after a launch if it was submitted once that
//! had completed, or is behind a barrier that opened since. That never blames an ordered pair, whichever of HIP's
//! calls ordered it. For an unordered pair to show, a launch puts off its completion until the host has moved on.
//!
//! A DMA engine serves all streams, so its copies are held only to the launches that were under way at the same time.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Acquire;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use wavejit_sim::{Finding, Footprint};

const REMEMBERED: usize = 64;
/// A program's first launches load code, and are far apart. Each delay is shorter than the last, down to the second.
const DELAYS: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(4)];

#[derive(Default)]
pub struct Overlap(Mutex<State>);

#[derive(Default)]
struct State {
    /// The write index of each queue that is a stream's, by its address.
    queues: BTreeMap<u64, &'static AtomicU64>,
    launches: VecDeque<Launch>,
    /// Those of the DMA engines, each with when it ended.
    copies: VecDeque<(Arc<Footprint>, Instant)>,
    /// How many kernels have been delayed, and how many copies and fills.
    delays: [i32; 2],
}

struct Launch {
    queue: u64,
    footprint: Arc<Footprint>,
    completion: Option<Completion>,
}

struct Completion {
    time: Instant,
    /// For each queue, the first packet that comes after the launch.
    followers: BTreeMap<u64, u64>,
}

impl Overlap {
    pub fn add_queue(&self, queue: u64, write_index: &'static AtomicU64) {
        self.0.lock().queues.insert(queue, write_index);
    }

    /// It is being destroyed, or has turned out to be ROCr's own.
    pub fn remove_queue(&self, queue: u64) {
        self.0.lock().queues.remove(&queue);
        self.pass_barrier(queue, 0);
    }

    pub fn is_possible(&self) -> bool {
        self.0.lock().queues.len() > 1
    }

    /// How long the work that a queue has just been given is to take at least.
    pub fn delay(&self, first: &Footprint) -> Duration {
        let count = &mut self.0.lock().delays[usize::from(first.is_of_transfer())];
        *count = count.saturating_add(1);
        DELAYS[0].mul_f64(0.8f64.powi(*count - 1)).max(DELAYS[1])
    }

    /// The launch that is packet `index` of `queue` has run. Gives its first race.
    pub fn add(&self, queue: u64, index: u64, footprint: Footprint) -> Option<Finding> {
        let footprint = Arc::new(footprint);
        let is_rival = |other: &&Launch| {
            let is_before = |it: &Completion| it.followers.get(&queue).is_none_or(|&first| first <= index);
            other.queue != queue && !other.completion.as_ref().is_some_and(is_before)
        };
        let mut state = self.0.lock();
        let rivals: Vec<_> = state.launches.iter().filter(is_rival).map(|other| other.footprint.clone()).collect();
        state.launches.truncate(REMEMBERED - 1);
        state.launches.push_front(Launch { queue, footprint: footprint.clone(), completion: None });
        drop(state);
        rivals.iter().find_map(|rival| footprint.race(rival))
    }

    /// The queue's last launch is about to tell the host that it has ended. Gives its first race with a copy.
    pub fn complete(&self, queue: u64, started: Instant) -> Option<Finding> {
        let mut state = self.0.lock();
        let followers = state.queues.iter().map(|(&queue, written)| (queue, written.load(Acquire))).collect();
        let launch = state.launches.iter_mut().find(|launch| launch.queue == queue)?;
        launch.completion = Some(Completion { time: Instant::now(), followers });
        let footprint = launch.footprint.clone();
        let rivals: Vec<_> =
            state.copies.iter().filter(|(_, ended)| *ended > started).map(|(it, _)| it.clone()).collect();
        drop(state);
        rivals.iter().find_map(|rival| footprint.race(rival))
    }

    /// The same for the copy of a DMA engine, and its first race with a launch that has completed meanwhile.
    pub fn complete_copy(&self, footprint: Footprint, started: Instant) -> Option<Finding> {
        let (footprint, mut state) = (Arc::new(footprint), self.0.lock());
        let is_rival = |launch: &&Launch| launch.completion.as_ref().is_some_and(|it| it.time > started);
        let rivals: Vec<_> = state.launches.iter().filter(is_rival).map(|launch| launch.footprint.clone()).collect();
        state.copies.truncate(REMEMBERED - 1);
        state.copies.push_front((footprint.clone(), Instant::now()));
        drop(state);
        rivals.iter().find_map(|rival| rival.race(&footprint))
    }

    /// Packet `index` of `queue` has waited for a signal, which anything that has completed may have led to.
    pub fn pass_barrier(&self, queue: u64, index: u64) {
        let launches = &mut self.0.lock().launches;
        for first in launches.iter_mut().filter_map(|launch| launch.completion.as_mut()?.followers.get_mut(&queue)) {
            *first = index.min(*first);
        }
    }
}
