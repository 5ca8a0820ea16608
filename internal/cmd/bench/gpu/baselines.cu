// The baselines, as a shared library. Each function returns null or the text of an error,
// and queues its work in the default stream of the primary context, as gonvvm does.
// A goroutine can change its thread, so each makes that context current.
#include <cublas_v2.h>
#include <cuda.h>
#include <nvrtc.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <string>

namespace {

const char *text(cudaError_t e) { return cudaGetErrorString(e); }
const char *text(cublasStatus_t e) { return cublasGetStatusString(e); }
const char *text(nvrtcResult e) { return nvrtcGetErrorString(e); }
const char *text(CUresult e) {
  const char *s = "unknown error";
  cuGetErrorString(e, &s);
  return s;
}

#define TRY(call)                    \
  if (auto e = (call); int(e) != 0) \
  return text(e)

cublasHandle_t blas;
CUcontext context;
CUfunction tiny;
void *scratch;
const size_t scratchSize = 2304ull << 20;  // a sort of pairs needs another copy of both
CUstream streams[3];
CUevent events[2];
CUgraphExec graph;
char *pinned[2];

struct Below {
  unsigned limit;
  __device__ bool operator()(unsigned x) const { return x < limit; }
};

}  // namespace

extern "C" {

const char *start() {
  TRY(cudaMalloc(&scratch, scratchSize));
  TRY(cuCtxGetCurrent(&context));
  TRY(cublasCreate(&blas));
  return nullptr;
}

const char *sum(float *total, const float *x, int n) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceReduce::Sum(scratch, size, x, total, n));
  return nullptr;
}

const char *scan(float *y, const float *x, int n) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceScan::InclusiveSum(scratch, size, x, y, n));
  return nullptr;
}

const char *sortKeys(unsigned *y, const unsigned *x, int n) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceRadixSort::SortKeys(scratch, size, x, y, n));
  return nullptr;
}

const char *sortPairs(unsigned *y, unsigned *w, const unsigned *x, const unsigned *v, int n) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceRadixSort::SortPairs(scratch, size, x, y, v, w, n));
  return nullptr;
}

const char *selectBelow(unsigned *y, long long *count, const unsigned *x, int n, unsigned limit) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceSelect::If(scratch, size, x, y, count, n, Below{limit}));
  return nullptr;
}

const char *histogram(unsigned *counts, const unsigned char *x, int n) {
  size_t size = scratchSize;
  TRY(cuCtxSetCurrent(context));
  TRY(cub::DeviceHistogram::HistogramEven(scratch, size, x, counts, 257, 0, 256, n));
  return nullptr;
}

// cuBLAS is column-major, so it gets the factors of these products in the other order.

const char *sgemm(float *c, const float *a, const float *b, int n) {
  const float one = 1, zero = 0;
  TRY(cuCtxSetCurrent(context));
  TRY(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b, n, a, n, &zero, c, n));
  return nullptr;
}

const char *gemmBF16(void *c, const void *a, const void *b, int m, int n, int k) {
  const float one = 1, zero = 0;
  TRY(cuCtxSetCurrent(context));
  TRY(cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, CUDA_R_16BF, n, a, CUDA_R_16BF, k, &zero, c,
                   CUDA_R_16BF, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  return nullptr;
}

// jit leaves the PTX in *ptx until its next call. NVRTC's own cache is off, like gonvvm's.
const char *jit(const char *source, const char *arch, const char **ptx) {
  static std::string result;
  const char *options[] = {arch, "--no-cache"};
  int major, minor;
  size_t size;
  nvrtcProgram program;
  TRY(nvrtcVersion(&major, &minor));
  TRY(nvrtcCreateProgram(&program, source, "saxpy.cu", 0, nullptr, nullptr));
  TRY(nvrtcCompileProgram(program, major * 100 + minor >= 1209 ? 2 : 1, options));
  TRY(nvrtcGetPTXSize(program, &size));
  result.resize(size);
  TRY(nvrtcGetPTX(program, result.data()));
  TRY(nvrtcDestroyProgram(&program));
  *ptx = result.c_str();
  return nullptr;
}

const char *loadSaxpy(const char *ptx) {
  CUmodule module;
  TRY(cuCtxSetCurrent(context));
  TRY(cuModuleLoadData(&module, ptx));
  TRY(cuModuleGetFunction(&tiny, module, "saxpy"));
  return nullptr;
}

// launchSaxpy goes straight to the driver, the fastest way that C has, and waits at the end.
const char *launchSaxpy(int times, int n, float *x, float *y) {
  float a = 1;
  void *args[] = {&n, &a, &x, &y};
  TRY(cuCtxSetCurrent(context));
  for (int i = 0; i < times; i++) {
    TRY(cuLaunchKernel(tiny, 1, 1, 1, n, 1, 1, 0, nullptr, args, nullptr));
  }
  TRY(cuCtxSynchronize());
  return nullptr;
}

// prepare makes the streams and events, and two pinned blocks of that size. The pool is told to keep its memory.
const char *prepare(size_t size, char **in, char **out) {
  CUdevice device;
  CUmemoryPool pool;
  cuuint64_t keep = ~0ull;
  TRY(cuCtxSetCurrent(context));
  if (!pinned[0]) {
    for (auto &s : streams) TRY(cuStreamCreate(&s, CU_STREAM_DEFAULT));
    for (auto &event : events) TRY(cuEventCreate(&event, CU_EVENT_DISABLE_TIMING));
    for (auto &p : pinned) TRY(cuMemHostAlloc((void **)&p, size, 0));
  }
  *in = pinned[0], *out = pinned[1];
  TRY(cuCtxGetDevice(&device));
  TRY(cuDeviceGetDefaultMemPool(&pool, device));
  TRY(cuMemPoolSetAttribute(pool, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD, &keep));
  return nullptr;
}

const char *transfer(CUdeviceptr device, void *host, size_t size, bool upload) {
  TRY(cuCtxSetCurrent(context));
  TRY(upload ? cuMemcpyHtoD(device, host, size) : cuMemcpyDtoH(host, device, size));
  TRY(cuCtxSynchronize());
  return nullptr;
}

const char *allocate(int times, size_t size, int sizes) {
  TRY(cuCtxSetCurrent(context));
  for (int i = 0; i < times; i++) {
    CUdeviceptr p;
    TRY(cuMemAllocAsync(&p, size - i % sizes * sizeof(float), streams[0]));
    TRY(cuMemFreeAsync(p, streams[0]));
  }
  TRY(cuStreamSynchronize(streams[0]));
  return nullptr;
}

const char *recordSaxpy(int kernels, int n, float *x, float *y) {
  float a = 1;
  void *args[] = {&n, &a, &x, &y};
  CUgraph captured;
  TRY(cuCtxSetCurrent(context));
  TRY(cuStreamBeginCapture(streams[0], CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
  for (int i = 0; i < kernels; i++) {
    TRY(cuLaunchKernel(tiny, 1, 1, 1, n, 1, 1, 0, streams[0], args, nullptr));
  }
  TRY(cuStreamEndCapture(streams[0], &captured));
  TRY(cuGraphInstantiate(&graph, captured, 0));
  return nullptr;
}

const char *replay(int times) {
  TRY(cuCtxSetCurrent(context));
  for (int i = 0; i < times; i++) {
    TRY(cuGraphLaunch(graph, streams[0]));
  }
  TRY(cuStreamSynchronize(streams[0]));
  return nullptr;
}

// pipeline doubles n floats in each piece, from the first pinned block to the second by way of x.
const char *pipeline(int pieces, int n, CUdeviceptr x) {
  float a = 1;
  size_t size = n * sizeof a;
  TRY(cuCtxSetCurrent(context));
  for (int i = 0; i < pieces; i++) {
    CUdeviceptr piece = x + i * size;
    void *args[] = {&n, &a, &piece, &piece};
    TRY(cuMemcpyHtoDAsync(piece, pinned[0] + i * size, size, streams[0]));
    TRY(cuEventRecord(events[0], streams[0]));
    TRY(cuStreamWaitEvent(streams[1], events[0], 0));
    TRY(cuLaunchKernel(tiny, n / 256, 1, 1, 256, 1, 1, 0, streams[1], args, nullptr));
    TRY(cuEventRecord(events[1], streams[1]));
    TRY(cuStreamWaitEvent(streams[2], events[1], 0));
    TRY(cuMemcpyDtoHAsync(pinned[1] + i * size, piece, size, streams[2]));
  }
  TRY(cuStreamSynchronize(streams[2]));
  return nullptr;
}
}
