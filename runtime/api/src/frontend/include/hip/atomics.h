// Relaxed atomics: on the device, and with `_system` for memory that the host or another GPU shares.
#pragma once

#define __ATOMIC(name, operation, scope)                                 \
    template <class T> __BUILT_IN T name(T *place, decltype(T()) value) { \
        return __hip_atomic_##operation(place, value, __ATOMIC_RELAXED, scope); \
    }
#define __ATOMICS(suffix, scope, fence_scope)                                                                \
    __ATOMIC(atomicAdd##suffix, fetch_add, scope)                                                            \
    __ATOMIC(atomicSub##suffix, fetch_sub, scope)                                                            \
    __ATOMIC(atomicMin##suffix, fetch_min, scope)                                                            \
    __ATOMIC(atomicMax##suffix, fetch_max, scope)                                                            \
    __ATOMIC(atomicAnd##suffix, fetch_and, scope)                                                            \
    __ATOMIC(atomicOr##suffix, fetch_or, scope)                                                              \
    __ATOMIC(atomicXor##suffix, fetch_xor, scope)                                                            \
    __ATOMIC(atomicExch##suffix, exchange, scope)                                                            \
    template <class T> __BUILT_IN T atomicCAS##suffix(T *place, decltype(T()) old, decltype(T()) value) {    \
        __hip_atomic_compare_exchange_strong(place, &old, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
        return old;                                                                                          \
    }                                                                                                        \
    __BUILT_IN uint atomicInc##suffix(uint *place, uint limit) {                                             \
        return __builtin_amdgcn_atomic_inc32(place, limit, __ATOMIC_RELAXED, fence_scope);                   \
    }                                                                                                        \
    __BUILT_IN uint atomicDec##suffix(uint *place, uint limit) {                                             \
        return __builtin_amdgcn_atomic_dec32(place, limit, __ATOMIC_RELAXED, fence_scope);                   \
    }
__ATOMICS(, __HIP_MEMORY_SCOPE_AGENT, "agent")
__ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM, "")
