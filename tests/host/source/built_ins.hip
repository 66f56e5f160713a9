// One workgroup of 64 leaves in cells[0] the last line whose claim fails. `one` is 1, which the compiler cannot know.
#include <hip/hip_runtime.h>
#include <hip/hip_fp16.h>

#define CLAIM(holds) if (!(holds)) atomicMax(cells, __LINE__)

__device__ bool near(double x, double y) { return fabs(x - y) <= 1e-5 * fabs(y); }

__global__ void __launch_bounds__(64) claims(unsigned *cells, int one) {
    int item = threadIdx.x + blockDim.x * threadIdx.y, lane = item % warpSize;
    dim3 block = blockDim;
    CLAIM(block.x * block.y * block.z == 64 && gridDim.x == 1 && blockIdx.z == 0);

    __shared__ int mirror[64], counter;
    mirror[item] = item;
    if (item == 0) counter = 0;
    __syncthreads();
    CLAIM(mirror[63 - item] == 63 - item);
    atomicAdd(&counter, item);
    CLAIM(__syncthreads_count(item < 10) == 10 && counter == 2016);
    CLAIM(__syncthreads_or(item == 40) && !__syncthreads_and(item != 40));

    int up = __shfl_up(lane, 2, 8), down = __shfl_down(lane, 3, 16), across = __shfl_xor(lane, 5);
    CLAIM(up == (lane % 8 < 2 ? lane : lane - 2));
    CLAIM(down == (lane % 16 > 12 ? lane : lane + 3));
    CLAIM(across == (lane ^ 5));
    CLAIM(__shfl(lane + 0.1, 9, 8) == lane / 8 * 8 + 1 + 0.1);
    CLAIM(__popcll(__ballot(lane < 5)) == 5);
    CLAIM(__any(lane == 3) && !__all(lane == 3));
    if (item) return;

    CLAIM(atomicExch(cells + 1, 5u) == 0 && atomicCAS(cells + 1, 5u, 9u) == 5 && atomicSub(cells + 1, 2u) == 9);
    CLAIM(atomicInc(cells + 1, 7u) == 7 && atomicDec(cells + 1, 4u) == 0 && atomicMin_system(cells + 1, 1u) == 4);
    CLAIM(atomicAdd((float *)cells + 2, 1.5f) == 0 && __uint_as_float(cells[2]) == 1.5f);

    float4 v = make_float4(one, 2, 3, 4) * 2.0f - make_float4(1, 1, 1, 1);
    CLAIM(v.x == 1 && v.w == 7 && (-v).z == -5 && sizeof(int3) == 12 && alignof(float4) == 16);
    CLAIM(near(sinf(one), 0.8414709848) && near(exp(1.0 * one), 2.718281828) && near(__expf(one), 2.718281828));
    CLAIM(near(powf(2, 0.5f * one), 1.414213562) && near(pow(3.0, 2 * one), 9) && near(rsqrtf(4 * one), 0.5));
    CLAIM(min(-one, 3) == -1 && max(2.5f, 1.0f * one) == 2.5f && abs(-one) == 1 && isnan(sqrtf(-one)));
    CLAIM(__clz(one) == 31 && __clz(one - 1) == 32 && __ffs(8 * one) == 4 && __brev(one) == 1u << 31);
    CLAIM(__umulhi(one << 30, 16) == 4 && __umul64hi(1ull << 63, 6 * one) == 3);
    CLAIM(__half2float(__hadd(__float2half(one), __float2half(0.5f))) == 1.5f);
    cells[3] = 42;
}
