// int2, float4 and their kin, with arithmetic on each element.
#pragma once

template <class T, int N> struct __vector;
template <class T> struct __vector<T, 1> { T x; };
template <class T> struct alignas(2 * sizeof(T)) __vector<T, 2> { T x, y; };
template <class T> struct __vector<T, 3> { T x, y, z; };
template <class T> struct alignas(4 * sizeof(T)) __vector<T, 4> { T x, y, z, w; };

#define __VECTORS(name, T)                                                           \
    typedef __vector<T, 1> name##1;                                                  \
    typedef __vector<T, 2> name##2;                                                  \
    typedef __vector<T, 3> name##3;                                                  \
    typedef __vector<T, 4> name##4;                                                  \
    constexpr name##1 make_##name##1(T x) { return {x}; }                            \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }                    \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }            \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__VECTORS(char, signed char)
__VECTORS(uchar, uchar)
__VECTORS(short, short)
__VECTORS(ushort, ushort)
__VECTORS(int, int)
__VECTORS(uint, uint)
__VECTORS(long, long)
__VECTORS(ulong, ulong)
__VECTORS(longlong, long long)
__VECTORS(ulonglong, unsigned long long)
__VECTORS(float, float)
__VECTORS(double, double)

template <class T, int N> constexpr __vector<T, N> __spread(T x) {
    __vector<T, N> all{x};
    if constexpr (N > 1) all.y = x;
    if constexpr (N > 2) all.z = x;
    if constexpr (N > 3) all.w = x;
    return all;
}

#define __V __vector<T, N>
#define __SCALAR decltype(T())
#define __OVER_VECTORS template <class T, int N> constexpr
#define __ARITHMETIC(op)                                                                             \
    __OVER_VECTORS __V &operator op##=(__V &a, __V b) {                                              \
        a.x op## = b.x;                                                                              \
        if constexpr (N > 1) a.y op## = b.y;                                                         \
        if constexpr (N > 2) a.z op## = b.z;                                                         \
        if constexpr (N > 3) a.w op## = b.w;                                                         \
        return a;                                                                                    \
    }                                                                                                \
    __OVER_VECTORS __V &operator op##=(__V &a, __SCALAR b) { return a op## = __spread<T, N>(b); }    \
    __OVER_VECTORS __V operator op(__V a, __V b) { return a op## = b; }                              \
    __OVER_VECTORS __V operator op(__V a, __SCALAR b) { return a op## = b; }                         \
    __OVER_VECTORS __V operator op(__SCALAR a, __V b) { return __spread<T, N>(a) op b; }
__ARITHMETIC(+)
__ARITHMETIC(-)
__ARITHMETIC(*)
__ARITHMETIC(/)
__OVER_VECTORS __V operator-(__V a) { return a * T(-1); }

struct dim3 {
    uint x, y, z;
    constexpr dim3(uint x = 1, uint y = 1, uint z = 1) : x(x), y(y), z(z) {}
};
