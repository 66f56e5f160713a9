"""Measures wavejit beside LLVM, Triton, PoCL and Oclgrind: `python3 benches/peers [BENCHMARK...]`, when idle."""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean, median

import llvm
import occupancy
from cases import CASES, Case
from programs import (
    IR,
    PROJECT,
    WAVEJIT,
    code_object,
    launch_command,
    output,
    peak_mebibytes,
    processor_seconds,
    simulate,
)
from shapes import SHAPES

# LLVM cannot compile the others without ROCm's device libraries.
SELF_CONTAINED = [name for name, case in CASES.items() if not case(1).needs_device_libs]
# Unoptimised input would flatter wavejit, and a spinning wave's count depends on the schedule.
COMPARABLE = [name for name in SELF_CONTAINED if not name.endswith("_O0") and not CASES[name](1).schedule_dependent]
# The scale at which each runs long enough to be timed.
TIMED = {
    "nbody": 3000,
    "sha256": 2000,
    "mandelbrot": 1600,
    "black_scholes": 1000,
    "matmul_blocked": 2000,
    "philox": 600,
}
# Those that benches/rust has too.
IN_RUST = ["saxpy", "reduce_lds", "scan", "matmul_blocked", "nbody", "stencil3d", "histogram", "sha256"]
# Where llvm-mca has a usable model of the matrix instructions.
MODELLED = ["gfx942"]
REPEATS = 50
CODE_FIGURES = ["wave_instructions", "memory_round_trips", "occupancy"]

Figures = dict[str, float]


def report(title: str, figures: dict[str, float]) -> None:
    (lowest, low), *_, (highest, high) = sorted(figures.items(), key=lambda item: item[1])
    print(
        f"{title}: {geometric_mean(figures.values()):.2f} (from {low:.2f}, {lowest}, to {high:.2f}, {highest})",
        flush=True,
    )


def report_ratios(target: str, peer: str, pairs: dict[str, list[Figures]], figures: Sequence[str]) -> None:
    """Each pair has wavejit's figures for a kernel, and then the peer's."""
    for figure in figures:
        ratios = {name: ours[figure] / theirs[figure] for name, (ours, theirs) in pairs.items()}
        report(f"{target}: {figure.replace('_', ' ')} over {peer}'s", ratios)


def compile_time(folder: Path) -> None:
    for target in ("gfx1100", "gfx942"):
        backend, ours, theirs = llvm.Backend(target), {}, {}
        for name in SELF_CONTAINED:
            files = [shutil.copy(IR / f"{name}.ll", folder / f"{n}.ll") for n in range(REPEATS + 1)]
            command = [WAVEJIT, "compile", "--target", target, "--out-dir", folder]
            ours[name] = (processor_seconds(*command, *files) - processor_seconds(*command, files[0])) / REPEATS
            theirs[name] = min(backend.seconds((IR / f"{name}.ll").read_bytes()) for _ in range(5))
        report(f"{target}: microseconds for a file", {name: 1e6 * seconds for name, seconds in ours.items()})
        report(f"{target}: times faster than LLVM", {name: theirs[name] / ours[name] for name in ours})


def both_code_objects(name: str, target: str, folder: Path) -> list[Path]:
    return [build(IR / f"{name}.ll", target, folder) for build in (code_object, llvm.code_object)]


def code(folder: Path) -> None:
    def measure(module: Path, case: Case, target: str) -> Figures:
        waves = occupancy.waves(occupancy.metadata(module, case.kernel), target)
        return simulate(module, case, target, folder) | {"occupancy": waves}

    for target in ("gfx900", "gfx1100"):
        pairs = {}
        for name in COMPARABLE:
            case = CASES[name](1)
            pairs[name] = [measure(module, case, target) for module in both_code_objects(name, target, folder)]
        report_ratios(target, "LLVM", pairs, CODE_FIGURES)


def cycles(folder: Path) -> None:
    for target in ("gfx1100", "gfx942"):
        ratios = {}
        for name in COMPARABLE:
            modules = both_code_objects(name, target, folder)
            ours, theirs = (llvm.cycles(module, CASES[name](1), target, folder) for module in modules)
            ratios[name] = ours / theirs
        report(f"{target}: one wave's cycles in llvm-mca's model, over LLVM's", ratios)


def triton(folder: Path) -> None:
    # Imported here, so that the other benchmarks run without Triton.
    from triton_kernels import BUILDS, prepare

    def measure(module: Path, case: Case, target: str) -> Figures:
        needs = occupancy.metadata(module, case.kernel)
        figures = simulate(module, case, target, folder)
        figures["occupancy"] = occupancy.workgroups(needs, case, target)
        figures["scratch"] = needs["private_segment_fixed_size"]
        if target in MODELLED:
            figures["modelled_cycles"] = llvm.cycles(module, case, target, folder)
        return figures

    for target, builds in BUILDS.items():
        pairs = {}
        for name in builds:
            source, theirs, case = prepare(name, target, folder)
            pairs[name] = [measure(module, case, target) for module in (code_object(source, target, folder), theirs)]
        report_ratios(target, "Triton", pairs, CODE_FIGURES + ["modelled_cycles"] * (target in MODELLED))
        spilling = [name for name, (ours, theirs) in pairs.items() if ours["scratch"] > theirs["scratch"]]
        print(f"{target}: kernels with more scratch than Triton's: {', '.join(spilling) or 'none'}", flush=True)


def rust(folder: Path) -> None:
    for target in ("gfx900", "gfx1100"):
        for name in IN_RUST:
            shutil.copy(llvm.code_object(IR / f"{name}.ll", target, folder), folder / f"{name}.hsaco")
        bench = ["cargo", "bench", "--quiet", "--manifest-path", PROJECT / "Cargo.toml", "--bench", "rust"]
        rows = map(str.split, output(*bench, "--", target, folder).splitlines())
        ratios = {name: int(ours) / int(theirs) for name, ours, theirs in rows}
        report(f"{target}: instructions of safe Rust over LLVM's for C", ratios)


def growth(folder: Path) -> None:
    command = [WAVEJIT, "compile", folder / "large.ll", "--target", "gfx1100", "-o", folder / "large.hsaco"]
    for shape in SHAPES:
        costs = []
        for size in (500, 5000):
            (folder / "large.ll").write_text(shape(size))
            costs.append((processor_seconds(*command), peak_mebibytes(folder, *command)))
        seconds, memory = (large / small for small, large in zip(*costs, strict=True))
        print(f"{shape.__name__}, ten times larger: {seconds:.1f} times the time, {memory:.1f} times the memory")


def kernel_seconds(name: str, scale: int, folder: Path, flags: Sequence[str] = (), under: Sequence[str] = ()) -> float:
    case = CASES[name](scale)
    return min(simulate(IR / f"{name}.ll", case, "gfx1100", folder, flags, under)["kernel_seconds"] for _ in range(3))


def opencl_seconds(name: str, scale: int, under: Sequence[str] = ()) -> float:
    line = output(*under, sys.executable, Path(__file__).with_name("run_opencl.py"), "--scale", scale, name)
    return float(json.loads(line)["seconds"])


def simulator(folder: Path) -> None:
    ours = {name: kernel_seconds(name, scale, folder) for name, scale in TIMED.items()}
    report("simulator's time over PoCL's", {name: ours[name] / opencl_seconds(name, TIMED[name]) for name in ours})

    def on_cores(name: str, cores: str) -> float:
        return kernel_seconds(name, TIMED[name], folder, under=["taskset", "--cpu-list", cores])

    report(
        "times faster on two cores than on one", {name: on_cores(name, "0") / on_cores(name, "0,1") for name in TIMED}
    )


def checker(folder: Path) -> None:
    scales = {name: scale // 50 for name, scale in TIMED.items()}
    theirs = {name: opencl_seconds(name, scale, ["oclgrind", "--data-races"]) for name, scale in scales.items()}
    ours = {name: kernel_seconds(name, scale, folder, ["--check"]) for name, scale in scales.items()}
    report("checker: times faster than Oclgrind", {name: theirs[name] / ours[name] for name in scales})


def start_up(folder: Path) -> None:
    command = launch_command(IR / "saxpy.ll", CASES["saxpy"](1), "gfx1100", folder)

    def with_empty_cache() -> list[object]:
        return ["env", f"WAVEJIT_CACHE={tempfile.mkdtemp(dir=folder)}", *command]

    def milliseconds(words: Sequence[object]) -> float:
        start = time.perf_counter()
        output(*words)
        return 1e3 * (time.perf_counter() - start)

    ours, bare = (
        median(milliseconds(make()) for _ in range(21)) for make in (with_empty_cache, lambda: ["env", "true"])
    )
    memory = peak_mebibytes(folder, *with_empty_cache())
    print(f"a whole run of saxpy: {ours:.1f} ms, of which {bare:.1f} start any program, and {memory:.0f} MiB")


BENCHMARKS: dict[str, Callable[[Path], None]] = {
    "compile": compile_time,
    "code": code,
    "cycles": cycles,
    "triton": triton,
    "rust": rust,
    "growth": growth,
    "simulator": simulator,
    "checker": checker,
    "start": start_up,
}

parser = argparse.ArgumentParser(prog="python3 benches/peers", description=__doc__)
parser.add_argument("names", nargs="*", metavar="BENCHMARK", help=f"{', '.join(BENCHMARKS)}; by default, all")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    parser.error(f"there is no benchmark called {unknown.pop()}")
if WAVEJIT.startswith(str(PROJECT / "target/release")):
    output("cargo", "build", "--release", "--manifest-path", PROJECT / "Cargo.toml")
for name in names:
    # Memory-backed, so that the disk is not what is measured.
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        BENCHMARKS[name](Path(scratch))
