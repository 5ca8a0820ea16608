// The little of CUDA's headers that the kernels here need, over clang's builtins.
#include <__clang_cuda_builtin_vars.h>

#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define DEVICE __device__ inline

// Every kernel runs as 4 blocks of 128 threads with 1024 bytes of dynamic shared
// memory. It reads N small numbers, and writes up to N.
#define KERNEL(name, ...) extern "C" __global__ void __VA_ARGS__ name(const int *__restrict__ in, int *out, int n)
constexpr int N = 4096, THREADS = 128;
constexpr unsigned ALL = 0xffffffff;

DEVICE int index() { return blockIdx.x * blockDim.x + threadIdx.x; }
DEVICE int stride() { return gridDim.x * blockDim.x; }
DEVICE int bits(float x) { return __builtin_bit_cast(int, x); }
DEVICE int bits(double x) { return __builtin_bit_cast(long long, x) >> 20; }
DEVICE int atomicAdd(int *p, int x) { return __nvvm_atom_add_gen_i(p, x); }
DEVICE int shuffleDown(unsigned mask, int x, int d) { return __nvvm_shfl_sync_down_i32(mask, x, d, 31); }
DEVICE int shuffleUp(unsigned mask, int x, int d) { return __nvvm_shfl_sync_up_i32(mask, x, d, 0); }
DEVICE int shuffleXor(unsigned mask, int x, int d) { return __nvvm_shfl_sync_bfly_i32(mask, x, d, 31); }
template <class T> DEVICE T min(T a, T b) { return a < b ? a : b; }
template <class T> DEVICE T max(T a, T b) { return a > b ? a : b; }
