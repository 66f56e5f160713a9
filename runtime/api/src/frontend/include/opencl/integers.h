// The functions of integers.

#define __OF_ANY_WIDTH(n, T, U)                                                                \
    __BUILT_IN T##n min(T##n x, T##n y) { return y < x ? y : x; }                              \
    __BUILT_IN T##n max(T##n x, T##n y) { return x < y ? y : x; }                              \
    __BUILT_IN T##n clamp(T##n x, T##n low, T##n high) { return min(max(x, low), high); }      \
    __BUILT_IN U##n abs_diff(T##n x, T##n y) { return as_##U##n(max(x, y)) - as_##U##n(min(x, y)); } \
    __BUILT_IN U##n abs(T##n x) { return abs_diff(x, (T##n)0); }                               \
    __BUILT_IN T##n hadd(T##n x, T##n y) { return (x & y) + ((x ^ y) >> (T##n)1); }            \
    __BUILT_IN T##n rhadd(T##n x, T##n y) { return (x | y) - ((x ^ y) >> (T##n)1); }           \
    __BUILT_IN T##n bitselect(T##n x, T##n y, T##n mask) { return x ^ ((x ^ y) & mask); }

// `Wide` holds any product.
#define __INTEGER(T, U, Wide, bits, least, most)                                                    \
    __WIDTHS(__OF_ANY_WIDTH, T, U)                                                                  \
    __BUILT_IN T popcount(T x) { return __builtin_popcountl((U)x); }                                \
    __BUILT_IN T clz(T x) { return !x ? bits : bits == 64 ? __builtin_clzl(x) : __builtin_clz((U)x) + bits - 32; } \
    __BUILT_IN T rotate(T x, T by) { return __builtin_rotateleft##bits(x, by); }                    \
    __BUILT_IN T mul_hi(T x, T y) { return (Wide)x * y >> bits; }                                   \
    __BUILT_IN T mad_hi(T x, T y, T z) { return mul_hi(x, y) + z; }                                 \
    __BUILT_IN T add_sat(T x, T y) { T sum; return __builtin_add_overflow(x, y, &sum) ? y > 0 ? most : least : sum; } \
    __BUILT_IN T sub_sat(T x, T y) { T rest; return __builtin_sub_overflow(x, y, &rest) ? y > 0 ? least : most : rest; } \
    __VECTORS(__LIFT1, T, popcount) __VECTORS(__LIFT1, T, clz) __VECTORS(__LIFT2, T, rotate)        \
    __VECTORS(__LIFT2, T, mul_hi) __VECTORS(__LIFT3, T, mad_hi)                                     \
    __VECTORS(__LIFT2, T, add_sat) __VECTORS(__LIFT2, T, sub_sat)
__INTEGER(char, uchar, int, 8, CHAR_MIN, CHAR_MAX)
__INTEGER(uchar, uchar, uint, 8, 0, UCHAR_MAX)
__INTEGER(short, ushort, int, 16, SHRT_MIN, SHRT_MAX)
__INTEGER(ushort, ushort, uint, 16, 0, USHRT_MAX)
__INTEGER(int, uint, long, 32, INT_MIN, INT_MAX)
__INTEGER(uint, uint, ulong, 32, 0, UINT_MAX)
__INTEGER(long, ulong, __int128_t, 64, LONG_MIN, LONG_MAX)
__INTEGER(ulong, ulong, __uint128_t, 64, 0, ULONG_MAX)

// The factors fit 24 bits, or the result is ours to choose.
#define __SHORT_PRODUCTS(n, T)                                    \
    __BUILT_IN T##n mul24(T##n x, T##n y) { return x * y; }       \
    __BUILT_IN T##n mad24(T##n x, T##n y, T##n z) { return x * y + z; }
__WIDTHS(__SHORT_PRODUCTS, int)
__WIDTHS(__SHORT_PRODUCTS, uint)
