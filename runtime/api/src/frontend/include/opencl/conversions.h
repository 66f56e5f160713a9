// What `convert_int4_sat_rte` and its like are made of. Their many names are generated.

#define __SATURATE_FROM(From, T, least, most)                                                       \
    __BUILT_IN T __saturated_##T(From x) { \
        return x < 0 ? max((long)x, (long)least) : (long)min((ulong)x, (ulong)most); \
    }
#define __SATURATE_REAL(From, T, least, most) \
    __BUILT_IN T __saturated_##T(From x) { \
        return x != x ? 0 : x <= (From)least ? least : x >= (From)most ? most : (T)x; \
    }
#define __SATURATE(T, least, most)                                                      \
    __SATURATE_FROM(int, T, least, most) __SATURATE_FROM(uint, T, least, most)          \
    __SATURATE_FROM(long, T, least, most) __SATURATE_FROM(ulong, T, least, most)        \
    __SATURATE_REAL(float, T, least, most) __SATURATE_REAL(double, T, least, most)
__SATURATE(char, CHAR_MIN, CHAR_MAX) __SATURATE(uchar, 0, UCHAR_MAX)
__SATURATE(short, SHRT_MIN, SHRT_MAX) __SATURATE(ushort, 0, USHRT_MAX)
__SATURATE(int, INT_MIN, INT_MAX) __SATURATE(uint, 0, UINT_MAX)
__SATURATE(long, LONG_MIN, LONG_MAX) __SATURATE(ulong, 0, ULONG_MAX)
#define __ROUNDED(how, x) _Generic((x), float: how((float)(x)), double: how((double)(x)), default: (x))
// Evaluates `argument` once, for `value` to use as `__x`.
#define __WITH(argument, value) ({ __auto_type __x = argument; value; })

#include "conversion_names.h"
