// Half precision, as the compiler's own type.
#pragma once

typedef _Float16 __half, half;
typedef __vector<half, 2> __half2, half2;

__BUILT_IN half __float2half(float x) { return x; }
__BUILT_IN half __float2half_rn(float x) { return x; }
__BUILT_IN float __half2float(half x) { return x; }
__BUILT_IN half2 __floats2half2_rn(float x, float y) { return {half(x), half(y)}; }
__BUILT_IN float2 __half22float2(half2 pair) { return {float(pair.x), float(pair.y)}; }
__BUILT_IN half __hfma(half x, half y, half z) { return __builtin_fmaf16(x, y, z); }
__BUILT_IN half2 __hfma2(half2 x, half2 y, half2 z) { return {__hfma(x.x, y.x, z.x), __hfma(x.y, y.y, z.y)}; }

#define __HALF_ARITHMETIC(name, op)                                \
    __BUILT_IN half name(half x, half y) { return x op y; }        \
    __BUILT_IN half2 name##2(half2 x, half2 y) { return x op y; }
__HALF_ARITHMETIC(__hadd, +)
__HALF_ARITHMETIC(__hsub, -)
__HALF_ARITHMETIC(__hmul, *)
