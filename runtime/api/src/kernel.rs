//! Launching.

use std::borrow::Cow;
use std::marker::PhantomData;

use smallvec::SmallVec;
use wavejit_driver::on_host;
use wavejit_hal::KernelHandle;

use crate::args::Payload;
use crate::command::{Command, Effect, KernelLaunch};
use crate::signature::Shape;
use crate::{Arg, Args, KernelInfo, Launch, LaunchError, Module, Params, Residency, Result, Stream};

/// An entry point of a [`Module`], whose parameters are the tuple `S`.
///
/// ```
/// # use wavejit_api::*;
/// # let device = Device::open("sim")?;
/// # let module = device.compile(include_str!("../../../tests/kernels/saxpy.ll"))?;
/// let saxpy = module.kernel::<(u32, f32, &Buffer<f32>, &mut Buffer<f32>)>("saxpy")?;
/// let (x, mut y) = (device.upload(&[1.0, 2.0])?, device.upload(&[10.0, 20.0])?);
/// // SAFETY: the kernel keeps to the first two elements, and writes only to `y`.
/// unsafe { saxpy.launch(Launch::over(2), (2, 3.0, &x, &mut y)) }?;
/// assert_eq!(y.download()?, [13.0, 26.0]);
/// # Ok::<(), Error>(())
/// ```
pub struct Kernel<S> {
    pub(crate) module: Module,
    pub(crate) index: usize,
    pub(crate) handle: KernelHandle,
    pub(crate) signature: PhantomData<fn() -> S>,
}

/// The signature of a kernel that takes a `Vec<Arg>`, which is checked at each launch.
///
/// ```
/// # use wavejit_api::*;
/// # let device = Device::open("sim")?;
/// # let module = device.compile(include_str!("../../../tests/kernels/saxpy.ll"))?;
/// let (x, mut y) = (device.upload(&[1.0f32])?, device.zeros::<f32>(1)?);
/// let args: Vec<Arg> = vec![1u32.into(), Arg::float(&3f32.to_le_bytes()), (&x).into(), (&mut y).into()];
/// // SAFETY: the kernel keeps to the first element, and writes only to `y`.
/// unsafe { module.kernel::<Dynamic>("saxpy")?.launch(Launch::over(1), args) }?;
/// assert_eq!(y.download()?, [3.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub enum Dynamic {}

impl Params for Dynamic {
    const SHAPES: Option<&'static [fn() -> Shape]> = None;
}

impl<'a> Args<'a, Dynamic> for Vec<Arg<'a>> {
    fn into_list(self) -> impl AsRef<[Arg<'a>]> {
        self
    }
}

impl<S: Params> Kernel<S> {
    /// Queues the kernel and returns. A fault is reported by a wait for its stream, and by each read of what it wrote.
    ///
    /// # Safety
    ///
    /// A GPU checks nothing, so the kernel must keep to what its arguments lend it:
    ///
    /// - it accesses memory only within its buffer arguments and its module's variables, or through an
    ///   [`Address`](crate::Address) whose memory the caller keeps alive and free of races until the launch has ended;
    /// - it writes only to buffers that are passed as `&mut`;
    /// - no other thread uploads or downloads a variable of its module during this call.
    pub unsafe fn launch<'a>(&self, launch: Launch, args: impl Args<'a, S>) -> Result<()> {
        let args = args.into_list();
        let args = args.as_ref();
        if S::SHAPES.is_none() {
            self.info().check(args.iter().map(Arg::shape))?;
        }
        // SAFETY: the arguments fit the signature; the rest is the caller's promise.
        unsafe { self.launch_unchecked(&launch, args) }
    }

    /// # Safety
    ///
    /// As for [`launch`](Self::launch), and `args` fit the signature.
    pub(crate) unsafe fn launch_unchecked(&self, launch: &Launch, args: &[Arg]) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe { launch_checked(&self.module, self.index, self.handle, launch, args) }
    }

    /// Its parameters, and what it needs of the device.
    pub fn info(&self) -> &KernelInfo {
        &self.module.kernels()[self.index]
    }

    /// How many workgroups of `block_items` work-items, each with this much dynamic LDS, one compute unit holds at once.
    pub fn occupancy(&self, block_items: u32, shared_bytes: u32) -> Result<u32> {
        occupancy(&self.module, self.info(), self.handle, block_items, shared_bytes)
    }

    /// The same in waves, with what limits them. It is known for AMD's processors only.
    pub fn residency(&self, block_items: u32, shared_bytes: u32) -> Option<Residency> {
        on_host!({
            let target = self.module.device().info().target.parse().ok()?;
            Some(Residency::of(self.info(), target, block_items, shared_bytes))
        })
    }

    /// The most such workgroups that a cooperative launch can have.
    pub fn max_cooperative_groups(&self, block_items: u32, shared_bytes: u32) -> Result<u32> {
        cooperative_limit(&self.module, self.info(), self.handle, block_items, shared_bytes)
    }
}

impl<S> Clone for Kernel<S> {
    fn clone(&self) -> Self {
        Self { module: self.module.clone(), ..*self }
    }
}

impl<S: Params> std::fmt::Debug for Kernel<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_tuple("Kernel").field(&self.info().name).finish()
    }
}

fn occupancy(module: &Module, info: &KernelInfo, handle: KernelHandle, items: u32, shared_bytes: u32) -> Result<u32> {
    let context = module.device().context();
    let limits = &context.raw.info().limits;
    let fits = (1..=info.max_block_items.min(limits.block_items)).contains(&items)
        && info.shared_bytes.saturating_add(shared_bytes) <= limits.shared_bytes;
    // SAFETY: the kernel lives as long as its module.
    Ok(if fits { unsafe { context.raw.occupancy(handle, items, shared_bytes) }? } else { 0 })
}

fn cooperative_limit(module: &Module, info: &KernelInfo, handle: KernelHandle, items: u32, shared: u32) -> Result<u32> {
    let device = module.device();
    if !device.info().cooperative_launch {
        return Err(LaunchError::NotCooperative { device: device.name().into() }.into());
    }
    Ok(occupancy(module, info, handle, items, shared)?.saturating_mul(device.info().compute_units))
}

/// # Safety
///
/// As for [`Kernel::launch`], and `args` have been checked against the kernel's parameters.
unsafe fn launch_checked(
    module: &Module,
    index: usize,
    handle: KernelHandle,
    launch: &Launch,
    args: &[Arg],
) -> Result<()> {
    let (device, info) = (module.device(), &module.kernels()[index]);
    let stream = launch.stream.unwrap_or(device.default_stream());
    stream.context.require_same(device.context())?;
    let limits = &device.info().limits;
    let [grid, block] = launch.checked_shape(info, limits)?;
    let mut arguments = SmallVec::new();
    let lds = pack(stream, info, args, launch.shared_bytes, &mut arguments)?;
    if lds > limits.shared_bytes.into() {
        let (kernel, limit) = (info.source_name(), limits.shared_bytes);
        return Err(LaunchError::SharedMemory { kernel, requested: lds, limit }.into());
    }
    let groups = grid.into_iter().map(u64::from).fold(1, u64::saturating_mul);
    if groups == 0 {
        return Ok(());
    }

    let (shared_bytes, cooperative, context) = (lds as u32 - info.shared_bytes, launch.cooperative, device.context());
    // SAFETY: the kernel lives as long as its module.
    if unsafe { context.raw.needs_gws(handle) } {
        let kernel = || info.source_name();
        if device.info().gws_resources == 0 {
            let device = format!("{} ({})", device.name(), device.info().target);
            return Err(LaunchError::NoGws { kernel: kernel(), device }.into());
        } else if !cooperative {
            return Err(LaunchError::GwsNotCooperative { kernel: kernel() }.into());
        }
    }
    if cooperative {
        let limit = cooperative_limit(module, info, handle, block.iter().product(), shared_bytes)?;
        if groups > limit.into() {
            return Err(LaunchError::TooManyGroups { kernel: info.source_name(), requested: groups, limit }.into());
        }
    }

    let accesses = args.iter().filter_map(Arg::access).chain(Some(module.in_use()));
    let (module, arguments) = (Cow::Borrowed(module), Cow::Borrowed(&*arguments));
    let launch = KernelLaunch { module, index, kernel: handle, grid, block, shared_bytes, cooperative, arguments };
    // SAFETY: the launch is within all limits, and its caller vouches for the kernel.
    unsafe { Command::Launch(launch).run(stream, accesses) }
}

/// Writes each argument at its offset, and returns all the LDS that a workgroup needs.
fn pack(
    stream: &Stream,
    info: &KernelInfo,
    args: &[Arg],
    shared_bytes: u32,
    segment: &mut SmallVec<[u8; 512]>,
) -> Result<u64> {
    segment.resize(info.argument_bytes(), 0);
    let mut lds = u64::from(info.shared_bytes) + u64::from(shared_bytes);
    for (parameter, arg) in info.parameters.iter().zip(args) {
        let slot = &mut segment[parameter.offset as usize..][..parameter.size as usize];
        let mut put = |bytes: &[u8]| slot.iter_mut().zip(bytes).for_each(|(to, from)| *to = *from);
        match &arg.0 {
            Payload::Value(_, bytes) => put(bytes),
            Payload::Memory(access, _) => put(&stream.address_of(access, Effect::Updates)?.to_le_bytes()),
            Payload::Address(address) => put(&address.to_le_bytes()),
            Payload::Local(bytes) => {
                lds = lds.next_multiple_of(parameter.pointee_align.into());
                put(&lds.to_le_bytes());
                lds += u64::from(*bytes);
            }
        }
    }
    Ok(lds)
}
