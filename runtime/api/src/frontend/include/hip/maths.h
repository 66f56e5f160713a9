// C's maths for float and double, and HIP's fast and bitwise functions.
#pragma once

// `result` and `parameters` are macros of the type, so that they serve both widths.
#define __MATHS(name, result, parameters, arguments)                                                          \
    __LIBRARY __attribute__((const)) result(float) __ocml_##name##_f32(parameters(float));                    \
    __LIBRARY __attribute__((const)) result(double) __ocml_##name##_f64(parameters(double));                  \
    __BUILT_IN result(float) name##f(parameters(float)) { return __ocml_##name##_f32 arguments; }             \
    __BUILT_IN result(float) name(parameters(float)) { return __ocml_##name##_f32 arguments; }                \
    __BUILT_IN result(double) name(parameters(double)) { return __ocml_##name##_f64 arguments; }
#define __SAME(T) T
#define __WHOLE(T) int
#define __ONE(T) T x
#define __TWO(T) T x, T y
#define __THREE(T) T x, T y, T z
#define __WITH_WHOLE(T) T x, int y

// Integers and mixed arguments are taken as doubles, as in C.
#define __UNARY(name)                     \
    __MATHS(name, __SAME, __ONE, (x))     \
    template <class T> __BUILT_IN double name(T x) { return name(double(x)); }
#define __BINARY(name)                    \
    __MATHS(name, __SAME, __TWO, (x, y))  \
    template <class T, class U> __BUILT_IN double name(T x, U y) { return name(double(x), double(y)); }

__UNARY(acos) __UNARY(acosh) __UNARY(asin) __UNARY(asinh) __UNARY(atan) __UNARY(atanh) __UNARY(cbrt) __UNARY(ceil)
__UNARY(cos) __UNARY(cosh) __UNARY(cospi) __UNARY(erf) __UNARY(erfc) __UNARY(erfcx) __UNARY(exp) __UNARY(exp10)
__UNARY(exp2) __UNARY(expm1) __UNARY(fabs) __UNARY(floor) __UNARY(lgamma) __UNARY(log) __UNARY(log10) __UNARY(log1p)
__UNARY(log2) __UNARY(logb) __UNARY(nearbyint) __UNARY(rcbrt) __UNARY(rint) __UNARY(round) __UNARY(rsqrt) __UNARY(sin)
__UNARY(sinh) __UNARY(sinpi) __UNARY(sqrt) __UNARY(tan) __UNARY(tanh) __UNARY(tgamma) __UNARY(trunc)
__BINARY(atan2) __BINARY(copysign) __BINARY(fdim) __BINARY(fmax) __BINARY(fmin) __BINARY(fmod) __BINARY(hypot)
__BINARY(nextafter) __BINARY(pow) __BINARY(remainder) __BINARY(rhypot)
__MATHS(fma, __SAME, __THREE, (x, y, z))
__MATHS(ldexp, __SAME, __WITH_WHOLE, (x, y))
__MATHS(scalbn, __SAME, __WITH_WHOLE, (x, y))
__MATHS(ilogb, __WHOLE, __ONE, (x))

#define __OF_BOTH_WIDTHS(T, suffix)                                                                   \
    __BUILT_IN bool isnan(T x) { return __builtin_isnan(x); }                                         \
    __BUILT_IN bool isinf(T x) { return __builtin_isinf(x); }                                         \
    __BUILT_IN bool isfinite(T x) { return __builtin_isfinite(x); }                                   \
    __BUILT_IN bool signbit(T x) { return __builtin_signbit(x); }                                     \
    __BUILT_IN T abs(T x) { return fabs(x); }                                                         \
    __BUILT_IN T min(T x, T y) { return fmin(x, y); }                                                 \
    __BUILT_IN T max(T x, T y) { return fmax(x, y); }                                                 \
    __BUILT_IN T frexp##suffix(T x, int *exponent) { return __builtin_frexp##suffix(x, exponent); }   \
    __BUILT_IN void sincos##suffix(T x, T *sine, T *cosine) { *sine = sin(x), *cosine = cos(x); }
__OF_BOTH_WIDTHS(float, f)
__OF_BOTH_WIDTHS(double, )

template <class T, class U> __BUILT_IN decltype(T() + U()) min(T x, U y) { return y < x ? y : x; }
template <class T, class U> __BUILT_IN decltype(T() + U()) max(T x, U y) { return x < y ? y : x; }
__BUILT_IN int abs(int x) { return __builtin_abs(x); }
__BUILT_IN long abs(long x) { return __builtin_labs(x); }
__BUILT_IN long long abs(long long x) { return __builtin_llabs(x); }

#define __FAST(name)                                                      \
    __LIBRARY __attribute__((const)) float __ocml_native_##name##_f32(float); \
    __BUILT_IN float __##name##f(float x) { return __ocml_native_##name##_f32(x); }
__FAST(cos) __FAST(exp) __FAST(exp10) __FAST(log) __FAST(log10) __FAST(log2) __FAST(sin)
__BUILT_IN float __powf(float x, float y) { return powf(x, y); }
__BUILT_IN float __fdividef(float x, float y) { return x / y; }
__BUILT_IN float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

__BUILT_IN int __popc(uint x) { return __builtin_popcount(x); }
__BUILT_IN int __popcll(uint64_t x) { return __builtin_popcountll(x); }
__BUILT_IN int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__BUILT_IN int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__BUILT_IN int __ffs(int x) { return __builtin_ffs(x); }
__BUILT_IN int __ffsll(long long x) { return __builtin_ffsll(x); }
__BUILT_IN uint __brev(uint x) { return __builtin_bitreverse32(x); }
__BUILT_IN uint64_t __brevll(uint64_t x) { return __builtin_bitreverse64(x); }
__BUILT_IN int __mulhi(int x, int y) { return int64_t(x) * y >> 32; }
__BUILT_IN uint __umulhi(uint x, uint y) { return uint64_t(x) * y >> 32; }
__BUILT_IN uint64_t __umul64hi(uint64_t x, uint64_t y) { return __uint128_t(x) * y >> 64; }
template <class T> __BUILT_IN T __ldg(const T *place) { return *place; }

#define __SAME_BITS(from, From, to, To)                                              \
    __BUILT_IN To __##from##_as_##to(From x) { return __builtin_bit_cast(To, x); }   \
    __BUILT_IN From __##to##_as_##from(To x) { return __builtin_bit_cast(From, x); }
__SAME_BITS(float, float, int, int)
__SAME_BITS(float, float, uint, uint)
__SAME_BITS(double, double, longlong, long long)
