use wavejit::{Buffer, Kernel, Launch, Result, Stream};

type Copy<'a> = Kernel<(&'a mut Buffer<u32>, &'a Buffer<u32>)>;

fn read_and_write_one_buffer(kernel: Copy, mut buffer: Buffer<u32>) -> Result<()> {
    unsafe { kernel.launch(Launch::over(1), (&mut buffer, &buffer)) }
}

fn launch_while_the_host_reads(kernel: Copy, mut to: Buffer<u32>, from: Buffer<u32>) -> Result<u32> {
    let elements = to.as_slice()?;
    unsafe { kernel.launch(Launch::over(1), (&mut to, &from)) }?;
    Ok(elements[0])
}

fn copy_while_the_host_writes(stream: Stream, mut to: Buffer<u32>, mut from: Buffer<u32>) -> Result<()> {
    let elements = from.as_mut_slice()?;
    stream.copy(&mut to, &from)?;
    elements[0] = 1;
    Ok(())
}

fn copy_between_overlapping_views(stream: Stream, mut buffer: Buffer<u32>) -> Result<()> {
    stream.copy(buffer.view_mut(0..2)?, buffer.view(1..3)?)
}

fn free_under_a_view(buffer: Buffer<u32>) -> Result<Vec<u32>> {
    let view = buffer.view(..)?;
    drop(buffer);
    view.download()
}

fn write_from_two_threads(stream: Stream, mut buffer: Buffer<u32>) {
    std::thread::scope(|scope| {
        scope.spawn(|| stream.fill(&mut buffer, 1));
        scope.spawn(|| stream.fill(&mut buffer, 2));
    });
}

fn launch_in_safe_code(kernel: Kernel<()>) -> Result<()> {
    kernel.launch(Launch::over(1), ())
}

fn main() {}
