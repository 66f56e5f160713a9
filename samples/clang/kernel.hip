#include <hip/hip_runtime.h>

// Turns points into their distance from the origin and their angle.
__global__ void to_polar(float2 *points, unsigned count) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        float2 point = points[i];
        points[i] = make_float2(hypotf(point.x, point.y), atan2f(point.y, point.x) * ANGLE_UNIT);
    }
}
