"""Modules of any size, each growing in a way that tempts some pass to take quadratic time."""

from collections.abc import Callable, Iterable


def kernel(name: str, lines: Iterable[str], result: str) -> str:
    start = [
        f"define amdgpu_kernel void @{name}(ptr addrspace(1) %data) {{",
        "%x0 = call i32 @llvm.amdgcn.workitem.id.x()",
        "%own = getelementptr i32, ptr addrspace(1) %data, i32 %x0",
    ]
    return "\n".join([*start, *lines, f"store i32 {result}, ptr addrspace(1) %own", "ret void", "}\n"])


def long_block(size: int, name: str = "k") -> str:
    steps = (f"%p{n} = mul i32 %x{n}, %x{n // 16 * 16}\n%x{n + 1} = xor i32 %p{n}, {n + 1}" for n in range(10 * size))
    return kernel(name, steps, f"%x{10 * size}")


def many_branches(size: int) -> str:
    steps = (
        f"""br label %test{n}
        test{n}: %big{n} = icmp sgt i32 %x{n}, {n}
        br i1 %big{n}, label %read{n}, label %merge{n}
        read{n}: %new{n} = load volatile i32, ptr addrspace(1) %own
        br label %merge{n}
        merge{n}: %x{n + 1} = phi i32 [ %new{n}, %read{n} ], [ %x{n}, %test{n} ]"""
        for n in range(2 * size)
    )
    return kernel("k", steps, f"%x{2 * size}")


def many_live_values(size: int) -> str:
    reads = [f"%kept{n} = load volatile i32, ptr addrspace(1) %own" for n in range(2 * size)]
    uses = [f"%x{n + 1} = mul i32 %x{n}, %kept{2 * size - 1 - n}" for n in range(2 * size)]
    return kernel("k", reads + uses, f"%x{2 * size}")


def many_kernels(size: int) -> str:
    return "".join(long_block(1, f"k{n}") for n in range(size))


SHAPES: list[Callable[[int], str]] = [long_block, many_branches, many_live_values, many_kernels]
