// Loading, storing and choosing among the elements of vectors.

#define __LOAD(n, T, space) \
    __BUILT_IN T##n vload##n(size_t index, const space T *from) { return __EACH(T, n, from[n * index + __i]); }
#define __STORE(n, T, space)                                                         \
    __BUILT_IN void vstore##n(T##n all, size_t index, space T *to) {                 \
        _Pragma("unroll") for (int i = 0; i < n; i++) to[n * index + i] = all[i];    \
    }
// A vector's condition looks at the top bit of each element, just as `select` does.
#define __SELECT(n, T, I)                                                                    \
    __BUILT_IN T##n select(T##n no, T##n yes, I##n choice) { return choice ? yes : no; }     \
    __BUILT_IN T##n select(T##n no, T##n yes, u##I##n choice) { return as_##I##n(choice) ? yes : no; }
#define __ELEMENT(T, I)                                                                                    \
    __VECTORS(__LOAD, T, global) __VECTORS(__LOAD, T, local) __VECTORS(__LOAD, T, private)                 \
    __VECTORS(__LOAD, T, constant)                                                                         \
    __VECTORS(__STORE, T, global) __VECTORS(__STORE, T, local) __VECTORS(__STORE, T, private)              \
    __WIDTHS(__SELECT, T, I)
__ELEMENT(char, char) __ELEMENT(uchar, char) __ELEMENT(short, short) __ELEMENT(ushort, short)
__ELEMENT(int, int) __ELEMENT(uint, int) __ELEMENT(float, int)
__ELEMENT(long, long) __ELEMENT(ulong, long) __ELEMENT(double, long)

#define __VOTES(n, T)                                                     \
    __BUILT_IN int any(T##n x) { return __builtin_reduce_or(x) < 0; }     \
    __BUILT_IN int all(T##n x) { return __builtin_reduce_and(x) < 0; }
__VECTORS(__VOTES, char) __VECTORS(__VOTES, short) __VECTORS(__VOTES, int) __VECTORS(__VOTES, long)

#define __LOAD_HALVES(n, space)                                              \
    __BUILT_IN float##n vload_half##n(size_t index, const space half *from) { \
        return __EACH(float, n, vload_half(n * index + __i, from));          \
    }
#define __STORE_HALVES(n, space)                                                                \
    __BUILT_IN void vstore_half##n(float##n all, size_t index, space half *to) {                \
        _Pragma("unroll") for (int i = 0; i < n; i++) vstore_half(all[i], n * index + i, to);   \
    }
#define __HALVES(space)                                                                                             \
    __BUILT_IN float vload_half(size_t index, const space half *from) { return __builtin_load_halff(from + index); } \
    __BUILT_IN void vstore_half(float x, size_t index, space half *to) { __builtin_store_halff(x, to + index); }    \
    __VECTORS(__LOAD_HALVES, space) __VECTORS(__STORE_HALVES, space)
__HALVES(global) __HALVES(local) __HALVES(private)
