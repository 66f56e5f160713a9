"""Runs wavejit and the programs that it is compared with."""

import json
import os
import resource
import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cases import Buffer, Case

PROJECT = Path(__file__).resolve().parents[2]
IR = PROJECT / "tests/kernels"
WAVEJIT = os.environ.get("WAVEJIT", str(PROJECT / "target/release/wavejit"))


def output(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def processor_seconds(*command: object) -> float:
    """The least of five runs, over all threads and in the kernel too."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def once() -> float:
        before = spent()
        output(*command)
        return spent() - before

    return min(once() for _ in range(5))


def peak_mebibytes(folder: Path, *command: object) -> float:
    output("time", "--format=%M", f"--output={folder}/peak", *command)
    return int((folder / "peak").read_text()) / 1024


def code_object(source: Path, target: str, folder: Path) -> Path:
    output(WAVEJIT, "compile", source, "--target", target, "-o", folder / "ours.hsaco")
    return folder / "ours.hsaco"


def launch_command(module: Path, case: Case, target: str, folder: Path) -> list[object]:
    """Buffer `n` is left in `folder` as `n.out.npy`."""
    command: list[object] = [WAVEJIT, "run", module, "--kernel", case.kernel, "--device", f"sim:{target}"]
    command += ["--grid", ",".join(map(str, case.grid)), "--block", ",".join(map(str, case.block))]
    command += ["--shared-bytes", case.shared_bytes] + ["--cooperative"] * case.cooperative
    for position, arg in enumerate(case.args):
        match arg:
            case Buffer(initial=initial):
                np.save(folder / f"{position}.npy", initial)
                command += ["--arg", f"buf:{folder}/{position}.npy:{folder}/{position}.out.npy"]
            case np.generic():
                command += ["--arg", f"{arg.dtype.kind}{8 * arg.itemsize}:{arg.item()!r}"]
            case None:
                command += ["--arg", "null"]
            case _:
                command += ["--arg", f"bytes:{arg.hex()}"]
    return command


def simulate(
    module: Path, case: Case, target: str, folder: Path, flags: Sequence[str] = (), under: Sequence[str] = ()
) -> dict[str, float]:
    """The statistics of one launch. A wrong result ends the benchmark."""
    output(*under, *launch_command(module, case, target, folder), *flags, "--stats", folder / "stats.json")
    for position, arg in enumerate(case.args):
        if isinstance(arg, Buffer) and not arg.accepts(np.load(folder / f"{position}.out.npy")):
            raise SystemExit(f"{module}: argument {position} of `{case.kernel}` came back wrong")
    statistics: dict[str, float] = json.loads((folder / "stats.json").read_text())
    return statistics
