use wavejit::{Buffer, Kernel, Launch, Result};

fn write_through_a_shared_borrow(kernel: Kernel<(&mut Buffer<u32>,)>, buffer: &Buffer<u32>) -> Result<()> {
    unsafe { kernel.launch(Launch::over(1), (buffer,)) }
}

fn pass_other_elements(kernel: Kernel<(&Buffer<u32>,)>, buffer: &Buffer<f32>) -> Result<()> {
    unsafe { kernel.launch(Launch::over(1), (buffer,)) }
}

fn main() {}
