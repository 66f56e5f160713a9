// Each kernel has one mistake. A comment marks each line that its finding must name.
#include "common.h"

constexpr int N = 256;

__global__ void lds_race(int *out) {
    __shared__ int tile[N];
    tile[threadIdx.x] = threadIdx.x;               // lds_race
    out[threadIdx.x] = tile[N - 1 - threadIdx.x];  // lds_race
}

__global__ void global_race(int *out) {
    out[threadIdx.x] += blockIdx.x;  // global_race
}

__global__ void unwritten_lds(int *out) {
    __shared__ int tile[N];
    if (threadIdx.x < N / 2) tile[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = tile[N - 1 - threadIdx.x];  // unwritten_lds
}

__global__ void unwritten_global(int *out, const int *in) {
    out[threadIdx.x] = 2 * in[threadIdx.x];  // unwritten_global
}

__global__ void small_overrun(int *out) {
    out[threadIdx.x + 1] = 1;  // small_overrun
}

__global__ void large_overrun(int *out) {
    out[threadIdx.x + N + 2048] = 1;  // large_overrun
}

__global__ void wild_pointer(int *out) {
    atomicAdd(out, 1);  // wild_pointer
}

template <class T> __global__ void use_after_free(T *out) {
    out[threadIdx.x] = 1;  // use_after_free
}

__global__ void use_after_async_free(int *out) {
    out[threadIdx.x] = 1;  // use_after_async_free
}

__global__ void stream_race(int *out, int value) {
    out[threadIdx.x] = value;  // stream_race
}

__global__ void copy_race(int *out) {
    out[threadIdx.x] += 1;  // copy_race
}

__global__ void fill_race(int *out) {
    out[threadIdx.x] += 1;  // fill_race
}

// These call the host, whose own memory is all that may go unchecked.
__global__ void indirect_race(int **table) {
    (*table)[threadIdx.x] = blockIdx.x;  // indirect_race
    if (threadIdx.x == 0) printf("stored\n");
}

__device__ int *block;
__device__ int variable;

__global__ void take_block(size_t bytes) { block = static_cast<int *>(malloc(bytes)); }

__global__ void heap_race() {
    block[threadIdx.x] = blockIdx.x;  // heap_race
    if (threadIdx.x == 0) printf("stored\n");
}

__global__ void variable_race() {
    variable = blockIdx.x;  // variable_race
    free(malloc(16));
}

int main(int, char **argv) {
    const std::string bug = argv[1];
    int *out = upload(std::vector<int>(N)), *neighbour = upload(std::vector<int>(16 * N));
    if (bug == "lds_race") lds_race<<<1, N>>>(out);
    if (bug == "global_race") global_race<<<2, N>>>(out);
    if (bug == "unwritten_lds") unwritten_lds<<<1, N>>>(out);
    if (bug == "unwritten_global") unwritten_global<<<1, N>>>(out, allocate<int>(N));  // unwritten_global
    if (bug == "small_overrun") small_overrun<<<1, N>>>(out);
    if (bug == "large_overrun") large_overrun<<<1, N>>>(out);
    if (bug == "wild_pointer") wild_pointer<<<1, 1>>>(reinterpret_cast<int *>(0x12345678000));
    if (bug == "use_after_free") {
        int *stale = allocate<int>(N);  // use_after_free
        OK(hipFree(stale));             // use_after_free
        allocate<int>(N);
        use_after_free<<<1, N>>>(stale);
    }
    if (bug == "use_after_async_free") {
        void *stale, *next;
        OK(hipMallocAsync(&stale, N * sizeof(int), nullptr));  // use_after_async_free
        OK(hipFreeAsync(stale, nullptr));                      // use_after_async_free
        OK(hipMallocAsync(&next, N * sizeof(int), nullptr));
        use_after_async_free<<<1, N>>>(static_cast<int *>(stale));
    }
    if (bug == "stream_race") {
        hipStream_t streams[2];
        for (auto &stream : streams) OK(hipStreamCreate(&stream));
        for (int i : {0, 1}) stream_race<<<1, N, 0, streams[i]>>>(out, i);
    }
    if (bug == "copy_race" || bug == "fill_race") {
        constexpr size_t BYTES = 1 << 20;
        int *pinned, *large = upload(std::vector<int>(BYTES / sizeof(int)));
        const auto kernel = bug == "copy_race" ? copy_race : fill_race;
        OK(hipHostMalloc(&pinned, BYTES));
        // The first launch loads the code, which takes longer than any copy.
        kernel<<<1, N>>>(large);
        OK(hipDeviceSynchronize());
        hipStream_t streams[2];
        for (auto &stream : streams) OK(hipStreamCreate(&stream));
        if (bug == "copy_race") OK(hipMemcpyAsync(large, pinned, BYTES, hipMemcpyHostToDevice, streams[0]));
        if (bug == "fill_race") OK(hipMemsetAsync(large, 0, BYTES, streams[0]));
        kernel<<<1, N, 0, streams[1]>>>(large);
    }
    if (bug == "indirect_race") {
        static int registered[N];
        OK(hipHostRegister(registered, sizeof registered, hipHostRegisterMapped));
        OK(hipHostGetDevicePointer(reinterpret_cast<void **>(&out), registered, 0));
        indirect_race<<<2, N>>>(upload(std::vector{out}));
    }
    if (bug == "heap_race") {
        take_block<<<1, 1>>>(N * sizeof(int));
        heap_race<<<2, N>>>();
    }
    if (bug == "variable_race") variable_race<<<2, 1>>>();
    OK(hipDeviceSynchronize());
    OK(hipFree(neighbour));
}
