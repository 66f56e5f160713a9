//! The simulator as a back end: its memory, streams and findings behind the trait that GPUs implement too.

mod cycles;
mod heap;
mod launch;
mod order;
mod queue;
mod transfer;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use wavejit_hal::simulation::Profile;
use wavejit_hal::{
    self as hal, Allocation, Backend, DeviceInfo, Dispatch, Error, EventHandle, EventUse, Fault, FaultKind, Fill, Hold,
    KernelHandle, LinearCopy, MemoryKind, ModuleHandle, Pitched, Priority, Result, StreamHandle, StridedCopy,
};
use wavejit_isa::{Feature, Target};
use wavejit_library::output::SYMBOL;
pub use wavejit_sim::Options;
use wavejit_sim::{self as sim, Footprint, Simulator};

use self::heap::Heap;
use self::launch::{Kernel, Launch};
use self::order::{Order, Work};
use self::queue::{Marker, Queue};

/// How many compute units the simulator claims, which bounds a cooperative launch as a mid-sized card would.
const COMPUTE_UNITS: u32 = 60;

struct Simulated {
    info: DeviceInfo,
    target: Target,
    heap: Mutex<Heap>,
    executor: Arc<Executor>,
    streams: AtomicUsize,
}

/// What the streams' threads share.
struct Executor {
    simulator: Simulator,
    options: sim::Options,
    profile: Option<Profile>,
    order: Order,
}

impl Executor {
    /// Adds to the outcome of `work` its race with another stream's, if it has one.
    fn conclude<T>(&self, work: Option<&Work>, outcome: Result<T>) -> Result<T> {
        match (work.and_then(|work| self.order.end(work)).as_ref().map(Fault::from), outcome) {
            (Some(race), Ok(_)) => Err(race.into()),
            (Some(race), Err(Error::Faults(faults))) => Err(Error::Faults([faults, vec![race]].concat())),
            (_, outcome) => outcome,
        }
    }
}

struct Module {
    loaded: sim::Module,
    stack_bytes: u32,
    /// Those that have been asked for. Handles point into the boxes.
    kernels: Mutex<HashMap<String, Box<Kernel>>>,
}

/// A device with `memory_bytes` of memory, which runs each launch with `options` and counts it in `profile`.
pub fn open(target: Target, memory_bytes: u64, options: Options, profile: Option<Profile>) -> Box<dyn hal::Device> {
    let mut info = DeviceInfo::new(Backend::Simulator, "wavejit simulator".into(), target.to_string());
    info.wave_size = target.wave_size();
    info.compute_units = COMPUTE_UNITS;
    info.memory_bytes = memory_bytes;
    info.limits.shared_bytes = target.lds_bytes();
    info.limits.grid = target.max_grid();
    info.limits.stack_bytes = target.max_scratch_bytes();
    info.cooperative_launch = true;
    info.gws_resources = if target.supports(Feature::Gws) { sim::GWS_RESOURCES as u32 } else { 0 };

    let executor = Arc::new(Executor { simulator: Simulator::new(target), options, profile, order: Order::default() });
    Box::new(Simulated { info, target, heap: Heap::new(memory_bytes).into(), executor, streams: 0.into() })
}

impl Simulated {
    /// Has the checker compare the stream's next work with that of others. What is behind a hold may be waiting for
    /// anything that the host sees before it lets go.
    ///
    /// # Safety
    ///
    /// `stream` is alive.
    unsafe fn track(&self, stream: StreamHandle) -> Option<Arc<Work>> {
        // SAFETY: the caller's promise.
        let queue = unsafe { stream.get::<Queue>() };
        (self.executor.options.check && !queue.is_held()).then(|| self.executor.order.add(&mut queue.clock()))
    }

    /// Queues a copy or a fill.
    ///
    /// # Safety
    ///
    /// `stream` is alive.
    unsafe fn transfer(
        &self,
        stream: StreamHandle,
        footprint: impl FnOnce() -> Footprint,
        run: impl FnOnce(&Simulator) -> Result<()> + Send + 'static,
    ) -> Result<bool> {
        // SAFETY: the caller's promise.
        let work = unsafe { self.track(stream) }.inspect(|work| _ = work.footprint.set(footprint()));
        // SAFETY: the same.
        unsafe { self.queue(stream, move |it| it.conclude(work.as_deref(), run(&it.simulator))) }.map(|()| true)
    }

    /// # Safety
    ///
    /// `stream` is alive.
    unsafe fn queue(
        &self,
        stream: StreamHandle,
        work: impl FnOnce(&Executor) -> Result<()> + Send + 'static,
    ) -> Result<()> {
        let executor = self.executor.clone();
        // SAFETY: the caller's promise.
        unsafe { stream.get::<Queue>() }.push(move || guarded(|| work(&executor)));
        Ok(())
    }
}

// SAFETY: the simulator's allocations are aligned and apart, and a stream's work and markers run in order.
unsafe impl hal::Device for Simulated {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn free_memory(&self) -> Result<u64> {
        Ok(self.heap.lock().free_bytes)
    }

    fn allocate(&self, bytes: usize, kind: MemoryKind) -> Result<Allocation> {
        // New memory reads as zero, but a checked launch takes it to be unwritten.
        Ok(Allocation { is_zeroed: !self.executor.options.check, ..self.heap.lock().allocate(bytes, kind)? })
    }

    unsafe fn free(&self, allocation: Allocation) {
        self.heap.lock().free(allocation);
    }

    unsafe fn map(&self, allocation: &Allocation, bytes: usize) -> Result<u64> {
        self.heap.lock().map(&self.executor.simulator, allocation, bytes)
    }

    unsafe fn unmap(&self, address: u64, users: &[StreamHandle]) {
        let buffer = Arc::new(self.heap.lock().unmap(address));
        // SAFETY: `create_stream` made the handles.
        users.iter().for_each(|user| unsafe { user.get::<Queue>() }.keep(buffer.clone()));
    }

    unsafe fn read(&self, from: u64, to: &mut [u8]) -> Result<()> {
        self.executor.simulator.read(from, to).map_err(refused)
    }

    unsafe fn write(&self, to: u64, from: &[u8]) -> Result<()> {
        self.executor.simulator.write(to, from).map_err(refused)
    }

    unsafe fn zero(&self, to: u64, bytes: usize) -> Result<()> {
        transfer::fill(&self.executor.simulator, Fill { to, bytes, pattern: [0; 16] })
    }

    fn checks(&self) -> bool {
        self.executor.options.check
    }

    unsafe fn add_probed(&self, module: ModuleHandle, image: &[u8]) -> Result<()> {
        // SAFETY: `load` made the handle.
        unsafe { module.get::<Module>() }.loaded.add_probed(image).map_err(refused)
    }

    unsafe fn find_unwritten(
        &self,
        stream: Option<StreamHandle>,
        address: u64,
        bytes: usize,
        element: usize,
    ) -> Arc<OnceLock<Fault>> {
        let found = Arc::<OnceLock<Fault>>::default();
        let result = found.clone();
        let look = move |executor: &Executor| {
            if let Some(index) = executor.simulator.first_unwritten(address, bytes, element) {
                let message = format!(
                    "a download of {} elements has one that nothing has written, at index {index}",
                    bytes / element
                );
                _ = found.set(Fault::new(FaultKind::Uninit, message));
            }
            Ok(())
        };
        _ = match stream {
            // SAFETY: the caller's promise.
            Some(stream) => unsafe { self.queue(stream, look) },
            None => look(&self.executor),
        };
        result
    }

    unsafe fn load(&self, image: &[u8], stack_bytes: u32) -> Result<ModuleHandle> {
        let loaded = self.executor.simulator.load(image).map_err(refused)?;
        Ok(ModuleHandle::boxed(Module { loaded, stack_bytes, kernels: Mutex::default() }))
    }

    unsafe fn unload(&self, module: ModuleHandle) {
        // SAFETY: `load` made the handle.
        drop(unsafe { module.into_box::<Module>() });
    }

    unsafe fn kernel(&self, module: ModuleHandle, name: &str) -> Result<KernelHandle> {
        // SAFETY: `load` made the handle.
        let Module { loaded, stack_bytes, kernels } = unsafe { module.get() };
        let code = loaded.kernel(name).ok_or_else(|| refused(format_args!("there is no kernel {name:?}")))?;
        let found = Kernel { code, stack_bytes: *stack_bytes, output: loaded.symbol(SYMBOL) };
        Ok(KernelHandle::borrowed::<Kernel>(kernels.lock().entry(name.into()).or_insert(found.into())))
    }

    unsafe fn global(&self, module: ModuleHandle, name: &str) -> Result<Option<(u64, usize)>> {
        // SAFETY: `load` made the handle.
        Ok(unsafe { module.get::<Module>() }.loaded.symbol(name).map(|(address, size)| (address, size as usize)))
    }

    unsafe fn occupancy(&self, kernel: KernelHandle, block: u32, shared_bytes: u32) -> Result<u32> {
        // SAFETY: `kernel` made the handle.
        let metadata = unsafe { kernel.get::<Kernel>() }.code.metadata();
        let resident = sim::MAX_RESIDENT_WAVES / COMPUTE_UNITS / block.div_ceil(metadata.wavefront_size.max(1));
        Ok(metadata.groups_per_unit(self.target, block, shared_bytes).min(resident))
    }

    /// Each stream has a thread, so none waits for another's turn.
    fn create_stream(&self, _: Priority) -> Result<StreamHandle> {
        self.streams.fetch_add(1, Relaxed);
        Queue::new().map(StreamHandle::boxed)
    }

    unsafe fn destroy_stream(&self, stream: StreamHandle) {
        // SAFETY: `create_stream` made the handle.
        drop(unsafe { stream.into_box::<Queue>() });
        self.streams.fetch_sub(1, Relaxed);
    }

    unsafe fn launch(&self, stream: StreamHandle, dispatch: &Dispatch) -> Result<()> {
        // SAFETY: `kernel` made the handle, and its module stays loaded until the launch has ended.
        let kernel = unsafe { dispatch.kernel.get::<Kernel>() };
        let (launch, observer) = (Launch::new(dispatch), dispatch.observer.cloned());
        // A footprint takes time, which a program with one stream and no bare address is spared.
        let may_race = self.checks() && (self.streams.load(Relaxed) > 1 || launch.has_bare_address(kernel));
        // SAFETY: the caller's promise.
        let work = may_race.then(|| unsafe { self.track(stream) }).flatten();
        let run = move |executor: &Executor| {
            let outcome = executor.conclude(work.as_deref(), guarded(|| launch.run(executor, kernel, work.as_deref())));
            let Some(observer) = observer else { return outcome.map(drop) };
            observer.ended(outcome);
            Ok(())
        };
        // SAFETY: the caller's promise.
        unsafe { self.queue(stream, run) }
    }

    unsafe fn copy(&self, stream: StreamHandle, copy: &LinearCopy) -> Result<bool> {
        let [to, from] = [copy.to, copy.from].map(|address| Pitched { address, row: copy.bytes, slice: copy.bytes });
        // SAFETY: the caller's promise.
        unsafe { self.copy_strided(stream, &StridedCopy { to, from, extent: [copy.bytes, 1, 1] }) }
    }

    unsafe fn copy_strided(&self, stream: StreamHandle, &copy: &StridedCopy) -> Result<bool> {
        // Of a box, the first row stands for all.
        let row = |side: Pitched| side.address..side.address + copy.extent[0] as u64;
        let footprint = || Footprint::of_transfer([row(copy.from)], [row(copy.to)]);
        // SAFETY: the caller's promise.
        unsafe { self.transfer(stream, footprint, move |simulator| transfer::copy(simulator, copy)) }
    }

    unsafe fn fill(&self, stream: StreamHandle, &fill: &Fill) -> Result<bool> {
        let footprint = || Footprint::of_transfer(None, Some(fill.to..fill.to + fill.bytes as u64));
        // SAFETY: the caller's promise.
        unsafe { self.transfer(stream, footprint, move |simulator| transfer::fill(simulator, fill)) }
    }

    unsafe fn hold(&self, stream: StreamHandle) -> Result<Hold> {
        // SAFETY: `create_stream` made the handle.
        Ok(unsafe { stream.get::<Queue>() }.hold())
    }

    unsafe fn synchronize(&self, stream: StreamHandle) -> Result<()> {
        // SAFETY: `create_stream` made the handle.
        unsafe { stream.get::<Queue>() }.finish()
    }

    unsafe fn record(&self, stream: StreamHandle, _: EventUse) -> Result<EventHandle> {
        // SAFETY: `create_stream` made the handle.
        Ok(EventHandle::boxed(unsafe { stream.get::<Queue>() }.mark()))
    }

    unsafe fn destroy_event(&self, event: EventHandle) {
        // SAFETY: `record` made the handle.
        drop(unsafe { event.into_box::<Marker>() });
    }

    unsafe fn stream_wait(&self, stream: StreamHandle, event: EventHandle) -> Result<()> {
        // SAFETY: `create_stream` and `record` made the handles.
        let (queue, marker) = unsafe { (stream.get::<Queue>(), event.get::<Marker>().clone()) };
        queue.clock().join(&marker.clock);
        queue.push(move || {
            marker.wait();
            Ok(())
        });
        Ok(())
    }

    unsafe fn is_complete(&self, event: EventHandle) -> Result<bool> {
        // SAFETY: `record` made the handle.
        Ok(unsafe { event.get::<Marker>() }.is_reached())
    }

    unsafe fn host_wait(&self, event: EventHandle) -> Result<()> {
        // SAFETY: `record` made the handle.
        unsafe { event.get::<Marker>() }.finish()
    }

    unsafe fn elapsed(&self, start: EventHandle, end: EventHandle) -> Result<Option<Duration>> {
        // SAFETY: `record` made the handles.
        let (start, end) = unsafe { (start.get::<Marker>(), end.get::<Marker>()) };
        Ok(end.wait().checked_duration_since(start.wait()))
    }
}

fn refused(cause: impl ToString) -> Error {
    Error::Refused(cause.to_string())
}

/// A stream's thread must live on, or the host would wait for ever.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(refused("the simulator panicked")))
}
