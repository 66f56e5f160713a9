"""What a kernel needs by its metadata, and how much of it a processor holds at once."""

import re
from math import prod
from pathlib import Path
from typing import NamedTuple

from cases import Case
from programs import output


class Processor(NamedTuple):
    vgprs: int  # of one SIMD
    granule: int  # the unit in which they are given out
    most_waves: int
    lds_bytes: int  # shared by four SIMDs


PROCESSORS = {
    "gfx900": Processor(256, 4, 10, 64 << 10),
    "gfx942": Processor(512, 8, 8, 64 << 10),
    "gfx1100": Processor(1536, 24, 16, 128 << 10),
}


def metadata(code_object: Path, kernel: str) -> dict[str, int]:
    """The fields that are numbers."""
    entries = output("llvm-readelf-22", "--notes", code_object).split("\n  - ")
    entry = next(entry for entry in entries if re.search(rf"\.symbol: +{kernel}\.kd\n", entry))
    return {key: int(value) for key, value in re.findall(r"(?m)^(?: {4})?\.(\w+): +(\d+)$", entry)}


def waves(needs: dict[str, int], target: str) -> int:
    """On one SIMD, by vector registers."""
    vgprs, granule, most_waves, _ = PROCESSORS[target]
    return min(most_waves, vgprs // granule // -(-needs["vgpr_count"] // granule))


def workgroups(needs: dict[str, int], case: Case, target: str) -> int:
    """On four SIMDs, by vector registers and by LDS."""
    by_registers = 4 * waves(needs, target) * needs["wavefront_size"] // prod(case.block)
    lds_bytes = needs["group_segment_fixed_size"] + case.shared_bytes
    return min(by_registers, PROCESSORS[target].lds_bytes // max(1, lds_bytes))
