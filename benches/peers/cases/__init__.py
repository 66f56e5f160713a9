"""The launch and the numpy reference of each workload, by the stem of its IR file. The argument is the scale."""

from collections.abc import Callable

from . import control, cooperation, learning, linear, numeric
from .case import Buffer, Case

__all__ = ["CASES", "Buffer", "Case"]

CASES: dict[str, Callable[[int], Case]] = (
    linear.CASES | cooperation.CASES | learning.CASES | numeric.CASES | control.CASES
)
CASES |= {f"{name}_O0": CASES[name] for name in ("scan", "tokenizer", "reduce_wave")}
CASES["radix_pass_g"] = CASES["radix_pass"]
