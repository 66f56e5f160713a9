//! The HSA back end: starting the runtime, and finding its devices.

mod agent;
mod device;
mod executable;
mod queue;
mod signal;
pub(crate) mod sys;

use std::ffi::c_void;
use std::sync::LazyLock;

use wavejit_hal::{Device, DeviceInfo, Error, Fault, FaultKind, Result};

use self::agent::Agent;
use self::sys::*;
use crate::library::Library;
use crate::no_device;

/// HSA's GPUs in the order of their numbers, or why there is none.
pub fn devices() -> Result<Vec<DeviceInfo>> {
    agents()?.iter().map(|agent| Ok(agent.as_ref().map_err(Clone::clone)?.info.clone())).collect()
}

pub fn open(index: usize) -> Result<Box<dyn Device>> {
    let agents = agents()?;
    let agent = agents.get(index).ok_or_else(|| no_device(index, agents.len()))?;
    Ok(Box::new(device::Gpu::new(agent.as_ref().map_err(Clone::clone)?)))
}

/// The runtime is started once, and never shut down: HIP may be using it too.
fn agents() -> Result<&'static [Result<Agent>]> {
    static AGENTS: LazyLock<Result<Vec<Result<Agent>>>> = LazyLock::new(start);
    AGENTS.as_deref().map_err(Clone::clone)
}

fn start() -> Result<Vec<Result<Agent>>> {
    let library = Library::open(&["libhsa-runtime64.so.1", "libhsa-runtime64.so"])?;
    let api: &Api = Box::leak(Box::new(Api::bind(&library)?));
    // SAFETY: the call has no precondition.
    unsafe { api.hsa_init() }.map_err(|error| match std::fs::File::open("/dev/kfd") {
        Err(cause) => Error::Unavailable(format!("the kernel driver's /dev/kfd does not open: {cause}")),
        Ok(_) => error,
    })?;
    let agents = agent::visible_gpus(api)?;
    if agents.is_empty() {
        return Err(no_device(0, 0));
    }
    // SAFETY: the handler has the type that HSA asks for, and uses no data.
    unsafe { api.hsa_amd_register_system_event_handler(on_system_event, std::ptr::null()) }?;
    Ok(agents)
}

/// Without a handler that reports success, the runtime aborts the process.
unsafe extern "C" fn on_system_event(event: *const SystemEvent, _: *const c_void) -> Status {
    // SAFETY: the runtime passes an event, and each kind of event starts with its agent.
    let event = unsafe { &*event };
    let fault = match event.event_type {
        HSA_AMD_GPU_MEMORY_FAULT_EVENT => {
            let address = event.virtual_address;
            Fault::new(FaultKind::Bounds, format_args!("a kernel accessed the page at {address:#x}, which it may not"))
        }
        _ => Fault::new(FaultKind::Trap, "the GPU reported a hardware exception"),
    };
    for agent in agents().into_iter().flatten().flatten().filter(|agent| agent.raw == event.agent) {
        agent.fault.get_or_init(|| fault.clone());
    }
    HSA_STATUS_SUCCESS
}
