//! The memory that one launch can reach.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{GAP, Memory, MemoryError, Region, Regions};

pub(crate) struct View {
    pub(super) regions: Arc<Regions>,
    /// Kernel arguments and the like, by rising address.
    pub(super) local: Vec<Arc<Region>>,
    /// Where to look for what has been mapped since the launch began, and what has been found there.
    growing: Option<(Arc<Memory>, Late)>,
}

/// A list that grows while it is borrowed.
#[derive(Default)]
struct Late(OnceLock<Box<(Arc<Region>, Late)>>);

impl View {
    pub(super) fn new(regions: Arc<Regions>, local: Vec<Region>) -> View {
        View { regions, local: local.into_iter().map(Arc::new).collect(), growing: None }
    }

    /// Also reaches what is mapped later, as HIP's `malloc` needs: it asks the host for more while it runs.
    pub fn growing(self, memory: &Arc<Memory>) -> View {
        View { growing: Some((memory.clone(), Late::default())), ..self }
    }

    pub fn with_local(self, local: Vec<Region>) -> View {
        View::new(self.regions, local)
    }

    pub(super) fn at_or_before(&self, address: u64) -> Option<&Arc<Region>> {
        let local = self.local.iter().rev().find(|region| region.address <= address);
        let shared = self.regions.range(..=address).next_back().map(|(_, region)| region);
        local.into_iter().chain(shared).max_by_key(|region| region.address)
    }

    pub fn containing(&self, address: u64) -> Option<&Region> {
        self.shared(address).map(Arc::as_ref)
    }

    pub fn shared(&self, address: u64) -> Option<&Arc<Region>> {
        self.at_or_before(address).filter(|region| address < region.end()).or_else(|| self.mapped_since(address))
    }

    #[cold]
    fn mapped_since(&self, address: u64) -> Option<&Arc<Region>> {
        let (memory, first) = self.growing.as_ref()?;
        let (current, mut late) = (memory.containing(address)?, first);
        loop {
            let (region, next) = &**late.0.get_or_init(|| Box::new((current.clone(), Late::default())));
            if (region.address..region.end()).contains(&address) {
                return Some(region);
            }
            late = next;
        }
    }

    /// The region that a stray address was most likely meant for.
    pub fn near(&self, address: u64) -> Option<&Region> {
        let distance = |region: &&Region| region.address.saturating_sub(address) + address.saturating_sub(region.end());
        let after = self.regions.range(address..).next().map(|(_, region)| region);
        let candidates = self.shared(address).into_iter().chain(self.at_or_before(address)).chain(after);
        let nearest = candidates.map(Arc::as_ref).min_by_key(distance);
        nearest.filter(|region| distance(region) <= GAP + region.bytes.len() as u64)
    }

    pub fn read(&self, address: u64, into: &mut [u8]) -> Result<(), MemoryError> {
        let region = self.at_or_before(address).ok_or(MemoryError::OutOfBounds { address, bytes: into.len() })?;
        region.read(region.offset_of(address), into)
    }

    pub fn pointer_at(&self, address: u64) -> Option<u64> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes).ok().map(|()| u64::from_le_bytes(bytes))
    }

    /// Puts `regions` in the place of those that start in `range`, for this view alone.
    pub fn replace(&mut self, range: Range<u64>, regions: impl IntoIterator<Item = Region>) {
        let all = Arc::make_mut(&mut self.regions);
        all.extract_if(range, |_, _| true).for_each(drop);
        all.extend(regions.into_iter().map(|region| (region.address, Arc::new(region))));
    }
}
