"""The types, tiles and options with which Triton compiles each kernel."""

from dataclasses import dataclass, field

from triton import JITFunction

from . import products, rowwise


@dataclass(frozen=True)
class Build:
    function: JITFunction
    types: str  # ":16" marks a multiple of 16
    constants: dict[str, int]
    options: dict[str, int] = field(default_factory=dict)


MNK = "i32 i32:16 i32:16"
SQUARE = {"BM": 128, "BN": 128, "BK": 64}
EIGHT_WAVES = {"num_warps": 8}
SMALL_MFMA = {"matrix_instr_nonkdim": 16}

ROWWISE = {
    "swiglu": Build(rowwise.swiglu, "*bf16 *bf16 *bf16 i32:16", {"BLOCK": 2048}),
    "softmax": Build(rowwise.softmax, "*fp16 *i32 *fp16 i32:16 fp32", {"BLOCK": 2048}),
    "rmsnorm": Build(rowwise.rmsnorm, "*bf16 *bf16 *bf16 *bf16 *fp32 i32:16 fp32", {"BLOCK": 4096}, EIGHT_WAVES),
    "layernorm_backward": Build(
        rowwise.layernorm_backward, "*fp16 *fp16 *fp16 *fp32 *fp32 *fp16 *fp32 *fp32 i32 i32:16", {"BLOCK": 2048}
    ),
    "cross_entropy": Build(rowwise.cross_entropy, "*bf16 *i64 *fp32 *bf16 i32:16", {"BLOCK": 4096}, EIGHT_WAVES),
    "recurrence": Build(rowwise.recurrence, "*fp32 *fp32 *fp32 *fp32 i32:16", {"BLOCK": 1024}),
    "dropout": Build(rowwise.dropout, "*fp16 *fp16 *fp16 *u8 i32:16 fp32 i64", {"BLOCK": 1024}),
    "top_k": Build(rowwise.top_k, "*fp16 *fp32 *i32 i32", {"TOKENS": 16, "EXPERTS": 128, "K": 8}),
}
INT4 = Build(products.int4_matmul, f"*fp16 *i32 *fp16 *i8 *fp16 {MNK}", {"BM": 32, "BN": 64, "BK": 64})


def matmul(side: int, options: dict[str, int], transposed: bool = False) -> Build:
    constants = SQUARE | {"BM": side, "BN": side, "TRANSPOSED": transposed}
    return Build(products.matmul, f"*fp16 *fp16 *fp16 {MNK}", constants, options)


def linear(options: dict[str, int]) -> Build:
    return Build(products.linear_gelu, f"*bf16 *bf16 *bf16 *bf16 {MNK}", SQUARE, options)


def scaled(element: str, options: dict[str, int]) -> Build:
    types = f"*{element} *{element} *fp32 *fp32 *fp16 {MNK}"
    return Build(products.scaled_matmul, types, SQUARE | {"BK": 128}, options)


def attention(keys: int, options: dict[str, int]) -> Build:
    types = "*fp16 *fp16 *fp16 *fp16 *fp32 i32:16 fp32"
    return Build(products.attention, types, {"BM": 128, "BN": keys, "D": 128}, options | {"num_stages": 1})


BUILDS = {
    "gfx942": {
        **ROWWISE,
        "matmul_f16": matmul(128, {}),
        "matmul_256": matmul(256, EIGHT_WAVES | SMALL_MFMA, transposed=True),
        "linear_bf16": linear(SMALL_MFMA),
        "matmul_int8": scaled("i8", {}),
        "matmul_fp8_fnuz": scaled("fp8e4b8", {}),
        "matmul_int4": INT4,
        "attention": attention(64, {"waves_per_eu": 2}),
    },
    "gfx1100": {
        **ROWWISE,
        "matmul_f16": matmul(128, EIGHT_WAVES),
        "linear_bf16": linear(EIGHT_WAVES),
        "matmul_int8": scaled("i8", EIGHT_WAVES),
        "matmul_int4": INT4,
        "attention": attention(32, EIGHT_WAVES),
    },
}
