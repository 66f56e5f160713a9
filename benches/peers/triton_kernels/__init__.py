"""Triton 3.9 as a peer: its IR and its code for kernels of training and inference. It needs no GPU to make them."""

from dataclasses import replace
from pathlib import Path

import triton
from cases import Case
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from .builds import BUILDS, Build
from .cases import CASES

__all__ = ["BUILDS", "prepare"]

# Fusion would give Triton's back end `contract` flags that its IR does not show.
OPTIONS = {"num_warps": 4, "num_stages": 2, "enable_fp_fusion": False}


def source(build: Build) -> ASTSource:
    """With the promises that Triton's launcher makes of aligned tensors below 2 GiB, and of multiples of 16."""
    signature, promises = {}, {}
    variables = [name for name in build.function.arg_names if name not in build.constants]
    for index, (name, kind) in enumerate(zip(variables, build.types.split(), strict=True)):
        signature[name] = kind.removesuffix(":16")
        if kind.startswith("*"):
            promises[index,] = [["tt.divisibility", 16], ["tt.pointer_range", 32]]
        elif kind.endswith(":16"):
            promises[index,] = [["tt.divisibility", 16]]
    return ASTSource(build.function, signature | dict.fromkeys(build.constants, "constexpr"), build.constants, promises)


def prepare(name: str, target: str, folder: Path) -> tuple[Path, Path, Case]:
    """The IR, the code object that Triton's own LLVM makes of it, and a launch of either."""
    build, lanes = BUILDS[target][name], 64 if target.startswith("gfx9") else 32
    triton.knobs.cache.dir = str(folder)
    compiled = triton.compile(source(build), GPUTarget("hip", target, lanes), OPTIONS | build.options)
    (folder / "triton.ll").write_text(compiled.asm["llir"])
    (folder / "triton.hsaco").write_bytes(compiled.asm["hsaco"])
    case, about = CASES[name](1), compiled.metadata
    # Every kernel ends with two pointers to scratch memory, of which these need none.
    args = [*case.args, None, None]
    case = replace(case, kernel=about.name, block=(about.num_warps * lanes,), shared_bytes=about.shared, args=args)
    return folder / "triton.ll", folder / "triton.hsaco", case
