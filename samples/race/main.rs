//! Has the checking simulator find a race, and then fixes it. On a GPU the racy kernel would be right most of the time.
//!
//!     cargo run --release --example race

use wavejit::{Buffer, Device, DeviceOptions, Error, FaultKind, Launch};

const RACY: &str = include_str!("kernel.ll");
/// The fences order the memory, and the barrier makes the waves wait.
const BARRIER: &str = r#"fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire"#;

fn reversed(device: &Device, source: &str) -> wavejit::Result<Vec<u32>> {
    let reverse = device.compile(source)?.kernel::<(&mut Buffer<u32>,)>("reverse")?;
    let mut words = device.upload(&Vec::from_iter(0..256))?;
    // SAFETY: there is a word for each work-item.
    unsafe { reverse.launch(Launch::new(1, 256), (&mut words,)) }?;
    words.download()
}

fn main() -> wavejit::Result<()> {
    // WAVEJIT_CHECK=1 does the same for a program that knows nothing of it.
    let mut options = DeviceOptions::default();
    options.check = true;
    let device = Device::open_with("sim", &options)?;
    println!("running on {device}");

    let Err(Error::Faults(faults)) = reversed(&device, RACY) else { panic!("the checker found nothing") };
    let race = faults.iter().find(|fault| fault.kind == FaultKind::Race).expect("one of the findings is a race");
    println!("{race}\n");

    let fixed = RACY.replace("; A barrier is missing here.", BARRIER);
    assert_eq!(reversed(&device, &fixed)?, Vec::from_iter((0..256).rev()));
    println!("with a barrier, the checker finds nothing and the words are reversed");
    Ok(())
}
