//! The global memory that a piece of work has touched, for finding races with work on another stream.

use std::ops::Range;
use std::sync::Arc;

use crate::dispatch::{Dispatch, Packet, WaveId};
use crate::image::Image;
use crate::report::{Finding, Kind, Site};

/// What a checked launch, a copy or a fill has read and written.
#[derive(Debug, Default)]
pub struct Footprint {
    launch: Option<Launch>,
    /// Each by rising address.
    reads: Vec<Run>,
    writes: Vec<Run>,
    /// The allocations, as the launch calls them.
    names: Vec<(Range<u64>, String)>,
}

#[derive(Debug)]
struct Launch {
    kernel: String,
    image: Option<Arc<Image>>,
    packet: Packet,
    wave_size: u32,
}

/// Bytes that neighbouring lanes of one instruction have touched, one after another.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub addresses: Range<u64>,
    pub pc: u64,
    pub group: u32,
    pub wave: u8,
    pub lane: u8,
    pub lane_bytes: u8,
    pub is_atomic: bool,
}

impl Run {
    fn lane_at(&self, address: u64) -> u32 {
        u32::from(self.lane) + ((address - self.addresses.start) / u64::from(self.lane_bytes)) as u32
    }

    fn goes_on_with(&self, next: &Run) -> bool {
        (self.addresses.end, self.pc, self.group, self.wave) == (next.addresses.start, next.pc, next.group, next.wave)
            && self.lane_at(next.addresses.start) == next.lane.into()
    }
}

/// The pairs that overlap, with the first address of both.
fn overlaps<'r>(ours: &'r [Run], theirs: &'r [Run]) -> impl Iterator<Item = (&'r Run, &'r Run, u64)> {
    let mut rest = [ours, theirs];
    std::iter::from_fn(move || {
        loop {
            let (own, other) = (rest[0].first()?, rest[1].first()?);
            let start = own.addresses.start.max(other.addresses.start);
            let behind = &mut rest[usize::from(other.addresses.end < own.addresses.end)];
            *behind = &behind[behind.partition_point(|run| run.addresses.end <= start).max(1)..];
            if start < own.addresses.end.min(other.addresses.end) {
                return Some((own, other, start));
            }
        }
    })
}

impl Footprint {
    /// That of a copy, or of a fill, which reads nothing.
    pub fn of_transfer(
        read: impl IntoIterator<Item = Range<u64>>,
        written: impl IntoIterator<Item = Range<u64>>,
    ) -> Footprint {
        let runs = |mut ranges: Vec<Range<u64>>| {
            ranges.sort_unstable_by_key(|range| range.start);
            ranges.dedup_by(|next, last| {
                let joins = next.start <= last.end;
                last.end = if joins { last.end.max(next.end) } else { last.end };
                joins
            });
            let run = |addresses| Run { addresses, pc: 0, group: 0, wave: 0, lane: 0, lane_bytes: 1, is_atomic: false };
            ranges.into_iter().map(run).collect()
        };
        Footprint { reads: runs(Vec::from_iter(read)), writes: runs(Vec::from_iter(written)), ..Footprint::default() }
    }

    pub fn is_of_transfer(&self) -> bool {
        self.launch.is_none()
    }

    pub(crate) fn of_launch(dispatch: &Dispatch<'_>) -> Footprint {
        let (kernel, image) = (dispatch.finding(Kind::Race, "").kernel, dispatch.image.cloned());
        let launch = Launch { kernel, image, packet: dispatch.packet, wave_size: dispatch.limits.wave_size };
        Footprint { launch: Some(launch), ..Footprint::default() }
    }

    pub(crate) fn name(&mut self, addresses: Range<u64>, name: String) {
        self.names.push((addresses, name));
    }

    /// Runs must come by rising address.
    pub(crate) fn add(&mut self, run: Run, writes: bool) {
        let runs = if writes { &mut self.writes } else { &mut self.reads };
        match runs.last_mut() {
            Some(last) if last.goes_on_with(&run) => last.addresses.end = run.addresses.end,
            _ => runs.push(run),
        }
    }

    fn site(&self, run: &Run, address: u64, label: String) -> Option<Site> {
        let Launch { image, packet, wave_size, .. } = self.launch.as_ref()?;
        let (id, location) =
            (WaveId { group: run.group.into(), wave: run.wave.into() }, Image::locate(image.as_ref(), run.pc));
        Some(packet.site(*wave_size, id, run.lane_at(address), location).labelled(label))
    }

    /// The first race with work that nothing orders before or after this. Launches that access a word atomically
    /// in common are taken to synchronise through it.
    pub fn race(&self, other: &Footprint) -> Option<Finding> {
        let Some(launch) = &self.launch else { return other.launch.as_ref().and_then(|_| other.race(self)) };
        let pairs = [
            (&self.writes, &other.writes, [1, 1]),
            (&self.reads, &other.writes, [0, 1]),
            (&self.writes, &other.reads, [1, 0]),
        ];
        let mut first = None;
        for (ours, theirs, writes) in pairs {
            for (own, rival, address) in overlaps(ours, theirs) {
                if own.is_atomic && rival.is_atomic {
                    return None;
                }
                first.get_or_insert((own, rival, address, writes));
            }
        }
        let (own, rival, address, writes) = first?;
        let [(access, verb), (rival_access, rival_verb)] =
            writes.map(|writes| [("a load", "reads"), ("a store", "writes")][writes]);
        let (range, name) = self.names.iter().find(|(range, _)| range.contains(&address))?;
        let at = format!("offset {} of {name} ({} bytes)", address - range.start, range.end - range.start);
        let by = other
            .launch
            .as_ref()
            .map_or("a copy or a fill".into(), |it| format!("kernel `{}`", it.kernel.escape_debug()));
        let sites =
            [self.site(own, address, format!("{verb} it")), other.site(rival, address, format!("{rival_verb} it"))];
        Some(Finding {
            kind: Kind::Race,
            kernel: launch.kernel.clone(),
            message: format!("{access} at {at} races with {rival_access} by {by} on another stream"),
            address: Some(address),
            sites: sites.into_iter().flatten().collect(),
            notes: vec!["no event orders the two streams, and the host did not wait between them".into()],
            count: 1,
            is_fatal: false,
        })
    }
}
