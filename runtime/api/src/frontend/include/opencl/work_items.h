// Indices, barriers, fences and atomics.

#define __QUERY(name)                                  \
    __attribute__((const)) size_t __ockl_##name(uint); \
    __BUILT_IN size_t name(uint axis) { return __ockl_##name(axis); }
__QUERY(get_global_id) __QUERY(get_global_size) __QUERY(get_global_offset) __QUERY(get_group_id)
__QUERY(get_num_groups) __QUERY(get_local_id) __QUERY(get_local_size)
__attribute__((const)) uint __ockl_get_work_dim(void);
__BUILT_IN uint get_work_dim(void) { return __ockl_get_work_dim(); }

__BUILT_IN void mem_fence(uint flags) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup"); }
__BUILT_IN void read_mem_fence(uint flags) { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"); }
__BUILT_IN void write_mem_fence(uint flags) { __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"); }
__BUILT_IN void barrier(uint flags) { write_mem_fence(flags), __builtin_amdgcn_s_barrier(), read_mem_fence(flags); }

#define __ATOMIC(name, operation, space, T, scope)                                        \
    __BUILT_IN T name(volatile space T *place, T value) {                                 \
        return __scoped_atomic_##operation((space T *)place, value, __ATOMIC_RELAXED, scope); \
    }
#define __ATOMICS(prefix, space, T, scope)                                                                          \
    __ATOMIC(prefix##_add, fetch_add, space, T, scope)                                                              \
    __ATOMIC(prefix##_sub, fetch_sub, space, T, scope)                                                              \
    __ATOMIC(prefix##_min, fetch_min, space, T, scope)                                                              \
    __ATOMIC(prefix##_max, fetch_max, space, T, scope)                                                              \
    __ATOMIC(prefix##_and, fetch_and, space, T, scope)                                                              \
    __ATOMIC(prefix##_or, fetch_or, space, T, scope)                                                                \
    __ATOMIC(prefix##_xor, fetch_xor, space, T, scope)                                                              \
    __ATOMIC(prefix##_xchg, exchange_n, space, T, scope)                                                            \
    __BUILT_IN T prefix##_inc(volatile space T *place) { return prefix##_add(place, (T)1); }                        \
    __BUILT_IN T prefix##_dec(volatile space T *place) { return prefix##_sub(place, (T)1); }                        \
    __BUILT_IN T prefix##_cmpxchg(volatile space T *place, T old, T value) {                                        \
        __scoped_atomic_compare_exchange_n((space T *)place, &old, value, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
        return old;                                                                                                 \
    }
#define __ATOMICS_IN(space, scope)                                                       \
    __ATOMICS(atomic, space, int, scope) __ATOMICS(atomic, space, uint, scope)           \
    __ATOMICS(atom, space, int, scope) __ATOMICS(atom, space, uint, scope)               \
    __ATOMICS(atom, space, long, scope) __ATOMICS(atom, space, ulong, scope)             \
    __BUILT_IN float atomic_xchg(volatile space float *place, float value) {             \
        return as_float(atomic_xchg((volatile space int *)place, as_int(value)));        \
    }
__ATOMICS_IN(global, __MEMORY_SCOPE_DEVICE)
__ATOMICS_IN(local, __MEMORY_SCOPE_WRKGRP)
