//! hipRTC, used only to turn HIP source into bitcode. It needs no GPU.

#![allow(non_snake_case, reason = "the names are the library's")]

use std::ffi::{CString, OsString, c_char, c_int};
use std::sync::LazyLock;

use wavejit_hal::bindings::output;
use wavejit_hal::{Error, Result, functions};

use crate::library::Library;
use crate::{refused, text_in};

type Status = c_int;
type Program = usize;
type Texts = *const *const c_char;

functions! {
    checked {
        fn hiprtcCreateProgram(program: *mut Program, text: *const c_char, name: *const c_char, count: c_int, headers: Texts, names: Texts);
        fn hiprtcDestroyProgram(program: *mut Program);
        fn hiprtcCompileProgram(program: Program, count: c_int, flags: Texts);
        fn hiprtcGetProgramLogSize(program: Program, bytes: *mut usize);
        fn hiprtcGetProgramLog(program: Program, log: *mut u8);
        fn hiprtcGetBitcodeSize(program: Program, bytes: *mut usize);
        fn hiprtcGetBitcode(program: Program, bitcode: *mut u8);
    }
    plain {}
}

impl Api {
    fn check(&self, call: &'static str, status: Status) -> Result<()> {
        if status == 0 {
            Ok(())
        } else {
            Err(Error::Driver { call, code: status.into(), message: "a hipRTC error".into() })
        }
    }
}

pub struct Compiler(Api);

impl Compiler {
    pub fn open() -> Result<&'static Self> {
        static COMPILER: LazyLock<Result<Compiler>> = LazyLock::new(|| {
            let library = Library::open(&["libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5", "libhiprtc.so"])?;
            Api::bind(&library).map(Compiler)
        });
        COMPILER.as_ref().map_err(Clone::clone)
    }

    /// Compiles `text`, which messages call `name`. Calls to ROCm's device libraries are left undefined.
    pub fn bitcode(&self, name: &str, text: &str, processor: &str, flags: &[OsString]) -> Result<Vec<u8>> {
        let string = |bytes: &[u8]| CString::new(bytes).map_err(|_| refused("hipRTC takes no text with a zero byte"));
        let ours = [&format!("--offload-arch={processor}"), "-fgpu-rdc", "-nogpulib", "-mcode-object-version=5"];
        let flags = ours.iter().map(|flag| flag.as_bytes()).chain(flags.iter().map(|flag| flag.as_encoded_bytes()));
        let flags = flags.map(string).collect::<Result<Vec<_>>>()?;
        let flags: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
        let (api, name, text) = (&self.0, string(name.as_bytes())?, string(text.as_bytes())?);
        // hipRTC has these built in, and no file of either name.
        let (names, empty) = ([c"hip/hip_runtime.h".as_ptr(), c"hip/hip_fp16.h".as_ptr()], [c"\n".as_ptr(); 2]);

        // SAFETY: every text ends in a zero and outlives the program, and each buffer has the size that hipRTC gave.
        unsafe {
            let mut program = output(|program| {
                api.hiprtcCreateProgram(program, text.as_ptr(), name.as_ptr(), 2, empty.as_ptr(), names.as_ptr())
            })?;
            let result = match api.hiprtcCompileProgram(program, flags.len() as c_int, flags.as_ptr()) {
                Ok(()) => {
                    filled(|bytes| api.hiprtcGetBitcodeSize(program, bytes), |to| api.hiprtcGetBitcode(program, to))
                }
                Err(_) => filled(
                    |bytes| api.hiprtcGetProgramLogSize(program, bytes),
                    |to| api.hiprtcGetProgramLog(program, to),
                )
                .and_then(|log| {
                    Err(refused(format_args!("hipRTC refused the source:\n{}", text_in(&[log, vec![0]].concat()))))
                }),
            };
            api.hiprtcDestroyProgram(&raw mut program).and(result)
        }
    }
}

fn filled(size: impl FnOnce(*mut usize) -> Result<()>, fill: impl FnOnce(*mut u8) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = vec![0; output(size)?];
    fill(bytes.as_mut_ptr()).map(|()| bytes)
}
