// The functions of float and double. `I` is the integer of the same size, and `suffix` what OCML calls the type.

#define __PURE __attribute__((const))
#define __UNARY(name, T, suffix)                                    \
    __PURE T __ocml_##name##_##suffix(T);                           \
    __BUILT_IN T name(T x) { return __ocml_##name##_##suffix(x); }  \
    __VECTORS(__LIFT1, T, name)
#define __BINARY(name, T, suffix)                                           \
    __PURE T __ocml_##name##_##suffix(T, T);                                \
    __BUILT_IN T name(T x, T y) { return __ocml_##name##_##suffix(x, y); }  \
    __VECTORS(__LIFT2, T, name)
#define __LIFT_WITH_INT(n, T, name) \
    __BUILT_IN T##n name(T##n x, int##n y) { return __EACH(T, n, name(x[__i], y[__i])); }
#define __WITH_INT(name, T, suffix)                                           \
    __PURE T __ocml_##name##_##suffix(T, int);                                \
    __BUILT_IN T name(T x, int y) { return __ocml_##name##_##suffix(x, y); }  \
    __VECTORS(__LIFT_WITH_INT, T, name)

// A true comparison is 1 for scalars and -1 for vectors, just as these functions are.
#define __COMMON(n, T, I)                                                                           \
    __BUILT_IN T##n fma(T##n x, T##n y, T##n z) { return __builtin_elementwise_fma(x, y, z); }      \
    __BUILT_IN T##n mad(T##n x, T##n y, T##n z) { return x * y + z; }                               \
    __BUILT_IN T##n min(T##n x, T##n y) { return fmin(x, y); }                                      \
    __BUILT_IN T##n max(T##n x, T##n y) { return fmax(x, y); }                                      \
    __BUILT_IN T##n clamp(T##n x, T##n low, T##n high) { return fmin(fmax(x, low), high); }         \
    __BUILT_IN T##n mix(T##n x, T##n y, T##n share) { return x + (y - x) * share; }                 \
    __BUILT_IN T##n step(T##n edge, T##n x) { return x < edge ? (T##n)0 : (T##n)1; }                \
    __BUILT_IN T##n smoothstep(T##n low, T##n high, T##n x) {                                       \
        T##n t = clamp((x - low) / (high - low), (T##n)0, (T##n)1);                                 \
        return t * t * (3 - 2 * t);                                                                 \
    }                                                                                               \
    __BUILT_IN T##n sign(T##n x) { return x != x ? (T##n)0 : x == 0 ? x : copysign((T##n)1, x); }   \
    __BUILT_IN T##n degrees(T##n x) { return x * (T)(180 / M_PI); }                                 \
    __BUILT_IN T##n radians(T##n x) { return x * (T)(M_PI / 180); }                                 \
    __BUILT_IN T##n sincos(T##n x, private T##n *cosine) { return *cosine = cos(x), sin(x); }       \
    __BUILT_IN I##n isnan(T##n x) { return x != x; }                                                \
    __BUILT_IN I##n isinf(T##n x) { return fabs(x) == (T)INFINITY; }                                \
    __BUILT_IN I##n isfinite(T##n x) { return fabs(x) < (T)INFINITY; }                              \
    __BUILT_IN I##n signbit(T##n x) { return as_##I##n(x) < 0; }

#define __GEOMETRY(n, T, products)                                                  \
    __BUILT_IN T dot(T##n x, T##n y) { T##n each = x * y; return products; }        \
    __BUILT_IN T length(T##n x) { return sqrt(dot(x, x)); }                         \
    __BUILT_IN T distance(T##n x, T##n y) { return length(x - y); }                 \
    __BUILT_IN T##n normalize(T##n x) { T square = dot(x, x); return square == 0 ? x : x * rsqrt(square); }

#define __SECOND_RESULT(name, T, Second, suffix)                        \
    T __ocml_##name##_##suffix(T, private Second *);                    \
    __BUILT_IN T name(T x, private Second *second) { return __ocml_##name##_##suffix(x, second); }

#define __REAL(T, I, s)                                                                                              \
    __UNARY(acos, T, s) __UNARY(acosh, T, s) __UNARY(acospi, T, s) __UNARY(asin, T, s) __UNARY(asinh, T, s)          \
    __UNARY(asinpi, T, s) __UNARY(atan, T, s) __UNARY(atanh, T, s) __UNARY(atanpi, T, s) __UNARY(cbrt, T, s)         \
    __UNARY(ceil, T, s) __UNARY(cos, T, s) __UNARY(cosh, T, s) __UNARY(cospi, T, s) __UNARY(erf, T, s)               \
    __UNARY(erfc, T, s) __UNARY(exp, T, s) __UNARY(exp10, T, s) __UNARY(exp2, T, s) __UNARY(expm1, T, s)             \
    __UNARY(fabs, T, s) __UNARY(floor, T, s) __UNARY(lgamma, T, s) __UNARY(log, T, s) __UNARY(log10, T, s)           \
    __UNARY(log1p, T, s) __UNARY(log2, T, s) __UNARY(logb, T, s) __UNARY(rint, T, s) __UNARY(round, T, s)            \
    __UNARY(rsqrt, T, s) __UNARY(sin, T, s) __UNARY(sinh, T, s) __UNARY(sinpi, T, s) __UNARY(sqrt, T, s)             \
    __UNARY(tan, T, s) __UNARY(tanh, T, s) __UNARY(tanpi, T, s) __UNARY(tgamma, T, s) __UNARY(trunc, T, s)           \
    __BINARY(atan2, T, s) __BINARY(atan2pi, T, s) __BINARY(copysign, T, s) __BINARY(fdim, T, s) __BINARY(fmax, T, s) \
    __BINARY(fmin, T, s) __BINARY(fmod, T, s) __BINARY(hypot, T, s) __BINARY(nextafter, T, s) __BINARY(pow, T, s)    \
    __BINARY(powr, T, s) __BINARY(remainder, T, s)                                                                   \
    __WITH_INT(ldexp, T, s) __WITH_INT(pown, T, s) __WITH_INT(rootn, T, s)                                           \
    __SECOND_RESULT(fract, T, T, s) __SECOND_RESULT(modf, T, T, s) __SECOND_RESULT(frexp, T, int, s)                 \
    __WIDTHS(__COMMON, T, I)                                                                                         \
    __GEOMETRY(, T, each) __GEOMETRY(2, T, each.x + each.y) __GEOMETRY(3, T, each.x + each.y + each.z)               \
    __GEOMETRY(4, T, each.x + each.y + each.z + each.w)                                                              \
    __BUILT_IN T##3 cross(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }                                  \
    __BUILT_IN T##4 cross(T##4 x, T##4 y) { return (T##4)(cross(x.xyz, y.xyz), 0); }
__REAL(float, int, f32)
__REAL(double, long, f64)

__UNARY(native_cos, float, f32) __UNARY(native_exp, float, f32) __UNARY(native_exp10, float, f32)
__UNARY(native_exp2, float, f32) __UNARY(native_log, float, f32) __UNARY(native_log10, float, f32)
__UNARY(native_log2, float, f32) __UNARY(native_recip, float, f32) __UNARY(native_rsqrt, float, f32)
__UNARY(native_sin, float, f32) __UNARY(native_sqrt, float, f32)

// These may be less exact, and need not be.
#define native_divide(x, y) ((x) / (y))
#define native_powr powr
#define native_tan tan
#define fast_distance distance
#define fast_length length
#define fast_normalize normalize
