//! Which queued work uses a buffer or a module, so that other streams, the host and `Drop` can wait for it.
//!
//! Rust's borrows see to it that no two conflicting uses are *submitted* at once. Submitted work outlives the borrow, so
//! it is written down here, and a later conflicting use is ordered after it.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use smallvec::SmallVec;

use crate::Result;
use crate::context::{Context, Owned, Timeline};

pub struct Resource {
    pub context: Arc<Context>,
    /// Nothing for memory that is borrowed or empty.
    owned: Option<Owned>,
    uses: Mutex<SmallVec<[Use; 2]>>,
}

/// All the reads, or all the writes, that one stream has queued.
struct Use {
    timeline: Arc<Timeline>,
    /// The last of them.
    ticket: u64,
    /// The hull of their addresses.
    range: Range<u64>,
    writes: bool,
    /// The streams that are already ordered after `ticket`.
    followers: SmallVec<[u64; 2]>,
}

impl Use {
    fn is_pending(&self) -> bool {
        !self.timeline.has_reached(self.ticket)
    }

    fn conflicts_with(&self, access: &Access) -> bool {
        let overlaps = self.range.start < access.range.end && access.range.start < self.range.end;
        (self.writes || access.writes) && overlaps && self.is_pending()
    }
}

impl Resource {
    pub fn new(context: &Arc<Context>, owned: Option<Owned>) -> Self {
        Self { context: context.clone(), owned, uses: Mutex::default() }
    }

    /// An access to the whole resource.
    pub fn whole(&self, writes: bool) -> Access<'_> {
        Access { resource: self, range: 0..u64::MAX, writes }
    }
}

impl Drop for Resource {
    fn drop(&mut self) {
        let pending = self.uses.get_mut().iter().filter(|used| used.is_pending()).map(|used| &*used.timeline);
        match self.owned.take() {
            Some(owned) => self.context.retire(owned, pending),
            // The owner of borrowed memory may free it next. A failure has ended the work too.
            None => pending.for_each(|timeline| drop(timeline.synchronize())),
        }
    }
}

/// A read or a write of some addresses of a resource.
#[derive(Clone)]
pub struct Access<'a> {
    pub resource: &'a Resource,
    pub range: Range<u64>,
    pub writes: bool,
}

impl Access<'_> {
    /// Blocks until the host may make this access.
    pub fn wait_on_host(&self) -> Result<()> {
        let uses = self.resource.uses.lock();
        let conflicts = uses.iter().filter(|used| used.conflicts_with(self));
        let waits: SmallVec<[_; 2]> = conflicts.map(|used| (used.timeline.clone(), used.ticket)).collect();
        drop(uses);
        waits
            .iter()
            .filter(|(timeline, ticket)| !timeline.has_reached(*ticket))
            .try_for_each(|wait| wait.0.synchronize())
    }

    /// Orders the next work on `timeline` after what conflicts with this access.
    pub fn prepare(&self, timeline: &Timeline) -> Result<()> {
        timeline.context.require_same(&self.resource.context)?;
        for used in self.resource.uses.lock().iter_mut() {
            if used.timeline.id != timeline.id && used.conflicts_with(self) && !used.followers.contains(&timeline.id) {
                timeline.follow(&used.timeline)?;
                used.followers.push(timeline.id);
            }
        }
        Ok(())
    }

    /// Writes down that work with this access has been queued.
    pub fn note(&self, timeline: &Arc<Timeline>, ticket: u64) {
        let mut uses = self.resource.uses.lock();
        let (range, writes) = (self.range.clone(), self.writes);
        match uses.iter_mut().find(|used| used.timeline.id == timeline.id && used.writes == writes) {
            Some(used) => {
                let hull = used.range.start.min(range.start)..used.range.end.max(range.end);
                used.range = if used.is_pending() { hull } else { range };
                used.ticket = used.ticket.max(ticket);
                used.followers.clear();
            }
            None => {
                uses.retain(|used| used.is_pending());
                uses.push(Use { timeline: timeline.clone(), ticket, range, writes, followers: SmallVec::new() });
            }
        }
    }
}
