"""LLVM 22 as a peer: its code, and the time that it takes inside a running program."""

import time
from ctypes import CDLL, byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

from cases import Case
from programs import launch_command, output

TRIPLE = "amdgcn-amd-amdhsa"
O2, PIC, DEFAULT_CODE_MODEL, OBJECT_FILE = 2, 2, 0, 1


def code_object(source: Path, target: str, folder: Path) -> Path:
    """Attributes are inferred first, as clang would, so that kernels ask only for the inputs that they use."""
    flags = [f"-mtriple={TRIPLE}", f"-mcpu={target}"]
    output("opt-22", *flags, "-passes=amdgpu-attributor", source, "-o", folder / "llvm.bc")
    output("llc-22", *flags, "-O2", "-filetype=obj", folder / "llvm.bc", "-o", folder / "llvm.o")
    output("ld.lld-22", "-shared", folder / "llvm.o", "-o", folder / "llvm.hsaco")
    return folder / "llvm.hsaco"


def cycles(module: Path, case: Case, target: str, folder: Path) -> int:
    """What llvm-mca makes of the instructions in the simulator's trace of one wave. It has no model of hints."""
    trace = output(*launch_command(module, case, target, folder), "--trace")
    executed = (line.partition(": ")[2] for line in trace.splitlines() if "+0x" in line and not line.startswith(" "))
    timed = [line for line in executed if not line.startswith(("s_delay_alu", "s_clause", "s_endpgm", "s_sendmsg"))]
    (folder / "wave.s").write_text("\n".join(timed))
    flags = [f"-mtriple={TRIPLE}", f"-mcpu={target}", "--skip-unsupported-instructions=lack-sched", "--iterations=1"]
    summary = output("llvm-mca-22", *flags, "--all-views=0", "--summary-view", folder / "wave.s")
    return int(summary.partition("Total Cycles:")[2].split()[0])


class Backend:
    """One target machine, kept warm between files."""

    def __init__(self, processor: str) -> None:
        self.library = CDLL(output("llvm-config-22", "--libfiles").strip())
        for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser"):
            self.call(f"InitializeAMDGPU{part}")
        target, triple = c_void_p(), TRIPLE.encode()
        self.attempt("GetTargetFromTriple", triple, byref(target))
        self.machine = self.call(
            "CreateTargetMachine", target, triple, processor.encode(), b"", O2, PIC, DEFAULT_CODE_MODEL
        )

    def call(self, name: str, *args: object) -> c_void_p:
        function = self.library[f"LLVM{name}"]
        function.restype = c_void_p
        return c_void_p(function(*args))

    def attempt(self, name: str, *args: object, after_message: tuple[object, ...] = ()) -> None:
        message = c_char_p()
        if self.library[f"LLVM{name}"](*args, byref(message), *after_message):
            raise SystemExit(f"LLVM{name}: {message.value!r}")

    def seconds(self, text: bytes) -> float:
        """From text to an object in memory. Linking it is not counted."""
        context, module, result = self.call("ContextCreate"), c_void_p(), c_void_p()
        source = self.call("CreateMemoryBufferWithMemoryRangeCopy", text, c_size_t(len(text)), b"kernel")
        start = time.process_time()
        self.attempt("ParseIRInContext2", context, source, byref(module))
        self.attempt(
            "TargetMachineEmitToMemoryBuffer", self.machine, module, OBJECT_FILE, after_message=(byref(result),)
        )
        elapsed = time.process_time() - start
        for kind, thing in [("MemoryBuffer", result), ("MemoryBuffer", source), ("Module", module)]:
            self.call(f"Dispose{kind}", thing)
        self.call("ContextDispose", context)
        return elapsed
