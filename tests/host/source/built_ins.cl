// One workgroup of 64 leaves in cells[0] the last line whose claim fails. `one` is 1, which the compiler cannot know.
#define CLAIM(...) if (!(__VA_ARGS__)) atomic_max(cells, (uint)__LINE__)

bool near(double x, double y) { return fabs(x - y) <= 1e-5 * fabs(y); }

kernel void claims(global uint *cells, int one) {
    int item = get_global_id(0) + get_local_size(0) * get_local_id(1);
    CLAIM(get_global_size(0) * get_global_size(1) == 64 && get_num_groups(0) == 1 && get_group_id(2) == 0);

    local int mirror[64], counter;
    mirror[item] = item;
    if (item == 0) counter = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    CLAIM(all(vload4(2, mirror) == (int4)(8, 9, 10, 11)));
    atomic_add(&counter, item);
    barrier(CLK_LOCAL_MEM_FENCE);
    CLAIM(counter == 2016);
    if (item) return;

    CLAIM(atomic_xchg(cells + 1, 5u) == 0 && atomic_cmpxchg(cells + 1, 5u, 9u) == 5 && atomic_dec(cells + 1) == 9);
    CLAIM(clamp(5 * one, 0, 3) == 3 && abs(INT_MIN * one) == 1u << 31 && abs_diff(-one, INT_MAX) == 1u << 31);
    CLAIM(clz((uchar)one) == 7 && clz((long)one) == 63 && clz(one - 1) == 32 && popcount((char)-one) == 8);
    CLAIM(rotate(0x80000001u, (uint)one) == 3 && mul_hi(-one, 5) == -1 && mul_hi(1ul << 63, 6ul * one) == 3);
    CLAIM(add_sat((uchar)(200 * one), (uchar)100) == 255 && sub_sat(INT_MIN, one) == INT_MIN && sub_sat(0u, 1u) == 0);
    CLAIM(hadd(INT_MAX, INT_MAX * one) == INT_MAX && rhadd(one, 2) == 2 && mad24(one, 3, 4) == 7);
    CLAIM(all(max((int2)(one, 7), 4) == (int2)(4, 7)) && any((int2)(0, -one)) && !all((int2)(0, -one)));
    CLAIM(select(1, 2, one) == 2 && all(select((int2)1, (int2)2, (int2)(one, -one)) == (int2)(1, 2)));

    float x = one;
    CLAIM(near(sin(x), 0.8414709848) && near(exp((double2)x).y, 2.718281828) && near(native_exp(x), 2.718281828));
    CLAIM(near(pow((float3)2, (float3)(x / 2)).z, 1.414213562) && pown(3 * x, 2) == 9 && ldexp(x, 4) == 16);
    CLAIM(mix(x, 3.0f, 0.25f) == 1.5f && step(2.0f, x) == 0 && smoothstep(0.0f, 2.0f, x) == 0.5f && sign(-x) == -1);
    CLAIM(all(clamp((float2)(-x, 9), 0.0f, 2.0f) == (float2)(0, 2)) && isnan(sqrt(-x)) && isinf((float2)(x / 0)).x == -1);
    CLAIM(length((float2)(3 * x, 4)) == 5 && near(normalize((float3)(0, 3, 4 * x)).z, 0.8));
    CLAIM(all(cross((float3)(x, 0, 0), (float3)(0, 1, 0)) == (float3)(0, 0, 1)));
    float whole, cosine;
    CLAIM(fract(2.25f * x, &whole) == 0.25f && whole == 2 && sincos(x - 1, &cosine) == 0 && cosine == 1);

    CLAIM(all(convert_int2((float2)(2.7f, -2.7f) * x) == (int2)(2, -2)) && convert_int_rte(2.5f * x) == 2);
    CLAIM(all(convert_uchar4_sat((int4)(-one, 5, 255, 300)) == (uchar4)(0, 5, 255, 255)));
    CLAIM(convert_int_sat(3e9f * x) == INT_MAX && convert_long_sat(ULONG_MAX * one) == LONG_MAX);
    CLAIM(convert_ulong_sat(ULONG_MAX * one) == ULONG_MAX && convert_short_sat_rtn(-x / 2) == -1);
    CLAIM(convert_uint_sat(NAN * x) == 0 && convert_float2(convert_int2((uchar2)(one, 200))).y == 200);
    vstore_half(1.5f * x, 1, (global half *)(cells + 2));
    CLAIM(cells[2] == 0x3e000000 && vload_half2(1, (global half *)(cells + 1)).y == 1.5f);
    cells[3] = 42;
}
