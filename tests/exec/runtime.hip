// Right uses of HIP's runtime: streams, graphs, kinds of memory, and `malloc` and `printf` in a kernel.
#include "common.h"

constexpr int N = 128;

__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }

__global__ void on_heap(int *out, size_t bytes) {
    auto own = static_cast<volatile int *>(malloc(bytes));
    for (int i = 0; i < 4; i++) own[i] = threadIdx.x + i;
    out[blockIdx.x * blockDim.x + threadIdx.x] = own[3];
    free(const_cast<int *>(own));
}

// The host is likely to give each of these large blocks the address of the last.
__global__ void renew(int **kept, int value) {
    free(malloc(1 << 20));
    if (*kept) free(*kept);
    *kept = static_cast<int *>(malloc(1 << 20));
    **kept = value;
}

__global__ void fetch(int *out, int **kept) { *out = **kept; }

__global__ void say(int number) {
    if (threadIdx.x % 64 == 0) printf("the kernel says %d\n", number);
}

void streams() {
    int *values = upload(std::vector<int>(N));
    hipStream_t first, second;
    hipEvent_t done;
    OK(hipStreamCreate(&first));
    OK(hipStreamCreate(&second));
    OK(hipEventCreate(&done));
    add<<<1, N, 0, first>>>(values, 1);
    OK(hipEventRecord(done, first));
    OK(hipStreamWaitEvent(second, done, 0));
    add<<<1, N, 0, second>>>(values, 2);
    OK(hipStreamSynchronize(second));
    add<<<1, N, 0, first>>>(values, 4);
    add<<<1, N>>>(values, 8);
    add<<<1, N / 2, 0, first>>>(values, 16);
    add<<<1, N / 2, 0, second>>>(values + N / 2, 16);
    REQUIRE(download(values, N) == std::vector<int>(N, 31));

    // A fill and copies, which events and streams put between kernels. Kernels do the small ones, and DMA the large.
    for (size_t bytes : {N * sizeof(int), size_t(1) << 20}) {
        int *pinned, *own = allocate<int>(bytes / sizeof(int));
        OK(hipHostMalloc(&pinned, bytes));
        OK(hipMemsetAsync(own, 0, bytes, first));
        add<<<1, N, 0, first>>>(own, 1);
        OK(hipMemcpyAsync(pinned, own, bytes, hipMemcpyDeviceToHost, first));
        OK(hipEventRecord(done, first));
        OK(hipStreamWaitEvent(second, done, 0));
        add<<<1, N, 0, second>>>(pinned, 2);
        OK(hipMemcpyAsync(own, pinned, bytes, hipMemcpyHostToDevice, second));
        add<<<1, N, 0, second>>>(own, 4);
        REQUIRE(download(own, N) == std::vector<int>(N, 7));
    }
    OK(hipStreamDestroy(first));
    OK(hipStreamDestroy(second));
}

void graph() {
    int *values = allocate<int>(N);
    hipStream_t stream;
    hipGraph_t graph;
    hipGraphExec_t ready;
    OK(hipMemset(values, 0, N * sizeof(int)));
    OK(hipStreamCreate(&stream));
    OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    for (int amount : {1, 2}) add<<<1, N, 0, stream>>>(values, amount);
    OK(hipStreamEndCapture(stream, &graph));
    OK(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
    for (int turn = 0; turn < 3; turn++) OK(hipGraphLaunch(ready, stream));
    OK(hipStreamSynchronize(stream));
    REQUIRE(download(values, N) == std::vector<int>(N, 9));
}

void memory() {
    int *pinned, *managed, *pooled, *large = upload(std::vector<int>(1 << 20));
    OK(hipHostMalloc(&pinned, N * sizeof(int)));
    OK(hipMallocManaged(&managed, N * sizeof(int)));
    OK(hipMallocAsync(reinterpret_cast<void **>(&pooled), N * sizeof(int), nullptr));
    for (int i = 0; i < N; i++) pinned[i] = managed[i] = 5;
    OK(hipMemcpyAsync(pooled, pinned, N * sizeof(int), hipMemcpyHostToDevice));
    OK(hipMemcpyAsync(large, pooled, N * sizeof(int), hipMemcpyDeviceToDevice));
    for (int *values : {pinned, managed, pooled, large}) {
        add<<<1, N>>>(values, 1);
        REQUIRE(download(values, N) == std::vector<int>(N, 6));
    }
    OK(hipHostFree(pinned));
    OK(hipFree(managed));
    OK(hipFreeAsync(pooled, nullptr));
    OK(hipFree(large));
    REQUIRE(hipFree(large) != hipSuccess);
    REQUIRE(hipFreeAsync(large, nullptr) != hipSuccess);
}

// Together the buffers outgrow the quarantine, so the pool gives some out again.
void pool() {
    hipStream_t stream;
    OK(hipStreamCreate(&stream));
    for (int turn = 0; turn < 12; turn++) {
        int *values, last;
        OK(hipMallocAsync(reinterpret_cast<void **>(&values), 96 << 20, stream));
        OK(hipMemsetAsync(values, 0, N * sizeof(int), stream));
        add<<<1, N, 0, stream>>>(values, turn);
        OK(hipMemcpyAsync(&last, values + N - 1, sizeof last, hipMemcpyDeviceToHost, stream));
        add<<<1, N, 0, stream>>>(values, turn);
        OK(turn < 6 ? hipFreeAsync(values, stream) : hipFree(values));
        OK(hipStreamSynchronize(stream));
        REQUIRE(last == turn);
    }
}

void heap() {
    int *out = allocate<int>(N);
    on_heap<<<1, 2>>>(out, 16 << 20);
    on_heap<<<1, N>>>(out, 16);
    REQUIRE(download(out, N)[N - 1] == N + 2);
    int **kept = upload(std::vector<int *>(1));
    for (int value : {1, 2, 3}) {
        renew<<<1, 1>>>(kept, value);
        fetch<<<1, 1>>>(out, kept);
        REQUIRE(download(out, 1)[0] == value);
    }
    // These waves take the blocks that others have freed, and the packets in which others have called the host.
    on_heap<<<16, N>>>(allocate<int>(16 * N), 16);
    say<<<16, N>>>(7);
    OK(hipDeviceSynchronize());
}

int main(int, char **argv) {
    const std::string part = argv[1];
    (part == "streams" ? streams : part == "graph" ? graph : part == "memory" ? memory : part == "pool" ? pool : heap)();
}
