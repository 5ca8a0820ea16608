// Kernels for nvcc, one for each value of CASE. README.md has the convention.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>
namespace cg = cooperative_groups;
using namespace nvcuda;

#define KERNEL(...) extern "C" __global__ void __VA_ARGS__ k(const unsigned *words, const float *floats, const half *halves, unsigned *out)
#define T threadIdx.x
#define PUT(...) (out[n++ * blockDim.x + T] = bits(__VA_ARGS__))
template <class X> __device__ unsigned bits(X x) {
  unsigned long long all = 0;
  memcpy(&all, &x, sizeof x);
  return all ^ all >> 32;
}

#ifdef CASE_cub_scan // grid 2, block 128, exact
KERNEL() {
  using Load = cub::BlockLoad<unsigned, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<unsigned, 128, 4, cub::BLOCK_STORE_TRANSPOSE>;
  using Scan = cub::BlockScan<unsigned, 128>;
  using Warps = cub::BlockScan<double, 128, cub::BLOCK_SCAN_WARP_SCANS>;
  using Sum = cub::BlockReduce<float, 128>;
  using Most = cub::BlockReduce<long long, 128, cub::BLOCK_REDUCE_RAKING>;
  __shared__ union { Load::TempStorage a; Store::TempStorage b; Scan::TempStorage c; Warps::TempStorage d; Sum::TempStorage e; Most::TempStorage f; } s;
  unsigned x[4];
  Load(s.a).Load(words + blockIdx.x * 512, x, 500, 7u);
  __syncthreads();
  Scan(s.c).ExclusiveSum(x, x);
  __syncthreads();
  Store(s.b).Store(out + blockIdx.x * 512, x);
  __syncthreads();
  double d = floats[T];
  Warps(s.d).InclusiveSum(d, d);
  out[1024 + blockIdx.x * 128 + T] = bits(d);
  __syncthreads();
  float sum = Sum(s.e).Sum(floats[T + blockIdx.x], 100);
  __syncthreads();
  long long most = Most(s.f).Reduce((long long)(int)words[T] << 7, [](long long a, long long b) { return a > b ? a : b; });
  if (T == 0) out[1300 + blockIdx.x] = bits(sum), out[1302 + blockIdx.x] = bits(most);
}
#endif

#ifdef CASE_cub_sort // grid 1, block 64, exact
KERNEL() {
  using Radix = cub::BlockRadixSort<float, 64, 2, int>;
  using Merge = cub::BlockMergeSort<unsigned, 64, 2>;
  using Count = cub::BlockHistogram<unsigned char, 64, 2, 32>;
  using Edges = cub::BlockDiscontinuity<unsigned, 64>;
  __shared__ union { Radix::TempStorage a; Merge::TempStorage b; Count::TempStorage c; Edges::TempStorage d; } s;
  __shared__ unsigned bins[32];
  float keys[2] = {floats[T], floats[T + 64]};
  int values[2] = {(int)T, (int)T + 64}, heads[2], n = 0;
  unsigned x[2] = {words[T] % 50, words[T + 64] % 50};
  unsigned char samples[2] = {(unsigned char)(x[0] % 32), (unsigned char)(x[1] % 32)};
  Radix(s.a).SortDescending(keys, values);
  __syncthreads();
  Merge(s.b).Sort(x, [](unsigned a, unsigned b) { return a < b; });
  __syncthreads();
  Edges(s.d).FlagHeads(heads, x, [](unsigned a, unsigned b) { return a != b; });
  __syncthreads();
  Count(s.c).Histogram(samples, bins);
  __syncthreads();
  for (int i = 0; i < 2; i++) PUT(keys[i]), PUT(values[i]), PUT(x[i]), PUT(heads[i]);
  PUT(bins[T % 32]);
}
#endif

#ifdef CASE_groups // grid 1, block 128, exact
KERNEL() {
  __shared__ alignas(16) unsigned staged[256];
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  auto eight = cg::tiled_partition<8>(warp);
  auto pair = cg::tiled_partition<64>(block);
  cg::memcpy_async(block, staged, words, cuda::aligned_size_t<16>(1024));
  cg::wait(block);
  unsigned x = staged[255 - T];
  int n = 0;
  PUT(cg::reduce(warp, x, cg::plus<unsigned>())), PUT(cg::reduce(eight, floats[T], cg::greater<float>()));
  PUT(cg::inclusive_scan(eight, x)), PUT(eight.shfl_xor(x, 3)), PUT(warp.ballot(x & 4)), PUT(warp.match_any(x & 3));
  PUT(cg::reduce(pair, x, cg::bit_xor<unsigned>()));
  auto same = cg::labeled_partition(warp, x % 3);
  PUT(same.thread_rank()), PUT(same.shfl(x, 0)), PUT(cg::exclusive_scan(same, x)), PUT(cg::reduce(same, floats[T], cg::plus<float>()));
  auto odd = cg::binary_partition(warp, x & 1);
  PUT(odd.size()), PUT(odd.shfl_down(x, 1));
}
#endif

#ifdef CASE_clusters // grid 4, block 64, exact
KERNEL(__cluster_dims__(2, 1, 1)) {
  __shared__ unsigned mine[64], total;
  auto cluster = cg::this_cluster();
  mine[T] = words[blockIdx.x * 64 + T];
  if (T == 0) total = 0;
  cluster.sync();
  unsigned other = cluster.map_shared_rank(mine, cluster.block_rank() ^ 1)[63 - T];
  atomicAdd(cluster.map_shared_rank(&total, 0), other);
  cluster.sync();
  out[blockIdx.x * 64 + T] = other + total + cluster.num_blocks();
}
#endif

#ifdef CASE_atomics // grid 4, block 64, exact
KERNEL() {
  using namespace cuda;
  __shared__ unsigned long long wide;
  __shared__ unsigned short narrow[2];
  if (T == 0) wide = narrow[0] = narrow[1] = 0;
  __syncthreads();
  unsigned x = words[blockIdx.x * 64 + T];
  atomic_ref<unsigned long long, thread_scope_block>(wide).fetch_add(x, memory_order_relaxed);
  atomic_ref<unsigned short, thread_scope_block>(narrow[T & 1]).fetch_xor(x, memory_order_acq_rel);
  atomic_ref<int, thread_scope_device>(*(int *)out).fetch_min(x);
  atomic_ref<float, thread_scope_system>(*(float *)(out + 1)).fetch_add(x % 16);
  atomic_ref<unsigned, thread_scope_device> product(out[2]), lock(out[3]);
  for (unsigned old = product.load(memory_order_relaxed); !product.compare_exchange_weak(old, (old + 1) * (x | 1) - 1);) {}
  atomicAdd((double *)(out + 6), x % 8), atomicAdd((half2 *)(out + 8), __floats2half2_rn(x & 1, x & 2));
  atomicAdd((nv_bfloat16 *)(out + 9), nv_bfloat16(x % 4 == 0)), atomicInc(out + 10, 100), atomicDec(out + 11, 100);
  atomicAdd((float2 *)(out + 12), make_float2(x % 5, 1)), atomicMax((long long *)(out + 14), (long long)(int)x << 9);
  __syncthreads();
  if (T == 0) {
    while (lock.exchange(1, memory_order_acquire)) __nanosleep(20);
    out[4] += bits(wide), out[5] ^= narrow[0] << 16 | narrow[1];
    lock.store(0, memory_order_release);
  }
}
#endif

#ifdef CASE_pipelines // grid 1, block 64, exact
KERNEL() {
  __shared__ alignas(128) unsigned tile[2][256];
#pragma nv_diag_suppress static_var_with_dynamic_init
  __shared__ cuda::barrier<cuda::thread_scope_block> full;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cg::this_thread_block();
  if (T == 0) init(&full, 64);
  block.sync();
  unsigned sum = 0;
  for (int i = 0; i < 3; i++) {
    cuda::memcpy_async(block, tile[0], words + 256 * i, cuda::aligned_size_t<16>(1024), full);
    full.arrive_and_wait();
    sum = sum * 3 + tile[0][255 - T];
    block.sync();
  }
  auto pipe = cuda::make_pipeline(block, &state);
  for (int i = 0, next = 0; i < 4; i++) {
    for (; next < 4 && next < i + 2; next++) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, tile[next % 2], words + 256 * next, cuda::aligned_size_t<4>(1024), pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    sum = sum * 5 + tile[i % 2][T * 3];
    pipe.consumer_release();
  }
  out[T] = sum;
}
#endif

#ifdef CASE_small_floats // grid 1, block 64, exact
KERNEL() {
  int n = 0;
  half a = halves[T], b = halves[T + 64];
  half2 p = ((const half2 *)halves)[T], q = ((const half2 *)halves)[T + 64];
  nv_bfloat16 c = floats[T], d = floats[T + 64];
  nv_bfloat162 r = __floats2bfloat162_rn(floats[T], floats[T + 1]), s = __halves2bfloat162(d, c);
  PUT(__hadd_rn(a, b)), PUT(__hfma_relu(a, b, a)), PUT(__hmul2_sat(p, q)), PUT(__hfma2(p, q, p)), PUT(__hmax2(p, q)), PUT(__hneg2(p));
  PUT(__habs(a)), PUT(__hlt2(p, q)), PUT(__hbge2(p, q)), PUT(__hgt2_mask(p, q)), PUT(__lowhigh2highlow(p)), PUT(hfloor(a)), PUT(hrint(b));
  PUT(__half2int_rn(a)), PUT(__half2short_rd(b)), PUT(__uint2half_rz(words[T] >> 14)), PUT(__double2half(floats[T] * 1.1)), PUT(__hisnan(a));
  PUT(__hadd_rn(c, d)), PUT(__hfma2(r, s, r)), PUT(__hmin2_nan(r, s)), PUT(__hle(c, d)), PUT(__bfloat162int_rz(c)), PUT(__int2bfloat16_rn(words[T]));
  PUT(__float2bfloat16_rz(floats[T])), PUT(htrunc(c)), PUT(__heq2(r, s)), PUT(nv_bfloat16(a)), PUT(__shfl_xor_sync(~0u, p, 1));
  PUT(__nv_fp8_e4m3(floats[T] * 100)), PUT(__nv_fp8x2_e5m2(p)), PUT(float(__nv_fp8_e4m3(b)));
}
#endif

#ifdef CASE_integers // grid 1, block 64, exact
struct Shape {
  __device__ virtual unsigned area(unsigned x) const { return x; }
};
struct Square : Shape {
  __device__ unsigned area(unsigned x) const override { return x * x; }
};
struct Mixed { char c; double d; short s[3]; };
__device__ __noinline__ Mixed turn(Mixed m, int i) { m.s[i % 3] += m.c; m.d *= 2; return m; }
__device__ __noinline__ int walk(int n) { return n < 2 ? n : walk(n - 1) * 3 + walk(n - 2); }
__device__ __noinline__ unsigned areaOf(const Shape *s, unsigned x) { return s->area(x); }
__constant__ short table[5] = {3, -1, 4, -1, 5};
__device__ const char *names[] = {"one", "three"};
KERNEL() {
  int n = 0;
  unsigned x = words[T], y = words[T + 64], z = words[T + 128];
  unsigned long long u = (unsigned long long)x << 32 | y, v = (unsigned long long)z << (x % 32) | 1;
  PUT(x / (y >> 20 | 1)), PUT((int)x % (int)(y >> 9 | 1)), PUT(u / v), PUT((long long)u % (long long)v), PUT(__umul64hi(u, v)), PUT(__mulhi(x, y));
  PUT((unsigned long long)(((unsigned __int128)u * u + v) / v >> 9)), PUT(__brevll(u)), PUT(__clzll(v)), PUT(__ffs(x)), PUT(__popcll(u)), PUT(__fns(x, 3, 2));
  PUT(__byte_perm(x, y, z)), PUT(__funnelshift_l(x, y, z)), PUT(__funnelshift_rc(x, y, z % 40)), PUT(__sad(x, y, z)), PUT(__mul24(x, y)), PUT(__hadd((int)x, (int)y));
  PUT(__dp4a((int)x, (int)y, (int)z)), PUT(__dp2a_hi(x, y, z)), PUT(__vabsdiffu4(x, y)), PUT(__vaddss2(x, y)), PUT(__vcmpgts4(x, y)), PUT(__vavgu4(x, y)), PUT(__vsadu4(x, y));
  PUT(__vimax3_s32(x, y, z)), PUT(__viaddmin_s16x2_relu(x, y, z)), PUT(__vmaxu2(x, y)), PUT(__reduce_min_sync(~0u, (int)x)), PUT(__syncthreads_count(x & 1));
  Mixed m = turn({(char)x, floats[T], {1, 2, 3}}, y >> 4);
  Shape plain;
  Square square;
  PUT(m.d), PUT(m.s[z % 3]), PUT(walk(x % 9)), PUT(areaOf(x & 1 ? &plain : &square, y)), PUT((int)table[x % 5]), PUT((int)names[x & 1][y % 3]);
  switch (x % 8) {
  case 0: y = walk(3); break;
  case 1: y *= 3; break;
  case 2: y = __ldcs(words + y % 99); break;
  case 3: y ^= z; break;
  case 4: y = __ldg((const unsigned char *)words + T); break;
  case 5: y >>= 3; break;
  case 6: y = min(y, z); break;
  }
  PUT(y);
}
#endif

#ifdef CASE_maths // grid 1, block 64, close
KERNEL() {
  int n = 0;
  float x = floats[T], y = floats[T + 64], size = fabsf(x) + 0.1f;
  double d = x;
  PUT(expf(x)), PUT(logf(size)), PUT(sinf(x * 1e6f)), PUT(tanhf(x)), PUT(powf(size, y)), PUT(erff(x)), PUT(atan2f(x, y)), PUT(rsqrtf(size)), PUT(cbrtf(x));
  PUT(fmodf(x, y)), PUT(roundf(x * 9)), PUT(x / y), PUT(__expf(x)), PUT(__sinf(x)), PUT(__fdividef(x, y)), PUT(__saturatef(x)), PUT(__fmaf_rd(x, y, size));
  PUT((float)exp(d)), PUT((float)log(d * d)), PUT((float)cos(d * 1e9)), PUT((float)pow(size, d)), PUT((float)rsqrt(d * d)), PUT((float)(d / y)), PUT((float)lgamma(d));
  PUT((float)hexp(halves[T])), PUT((float)hsqrt(__habs(halves[T]))), PUT((float)(halves[T] / halves[T + 1])), PUT((float)hlog(nv_bfloat16(size)));
}
#endif

template <int M, int N, int K, class In, class Sum, class LA, class LB, class Stored = In>
__device__ void product(const void *a, const void *b, const void *c, unsigned *&out, wmma::layout_t layout) {
  wmma::fragment<wmma::matrix_a, M, N, K, In, LA> x;
  wmma::fragment<wmma::matrix_b, M, N, K, In, LB> y;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> z;
  wmma::load_matrix_sync(x, (const Stored *)a, 32), wmma::load_matrix_sync(y, (const Stored *)b, 64);
  wmma::load_matrix_sync(z, (const Sum *)c, 32, layout);
  wmma::mma_sync(z, x, y, z);
  for (int i = 0; i < z.num_elements; i++) z.x[i] += z.x[i];
  wmma::store_matrix_sync((Sum *)out, z, layout == wmma::mem_row_major ? N : M, layout);
  out += M * N * sizeof(Sum) / 4;
}
using Row = wmma::row_major;
using Col = wmma::col_major;

#ifdef CASE_wmma_floats // grid 1, block 32, exact
KERNEL() {
  __shared__ alignas(32) nv_bfloat16 brains[2048];
  __shared__ alignas(32) double doubles[512];
  for (int i = T; i < 2048; i += 32) brains[i] = floats[i], doubles[i % 512] = floats[i] * 1.1;
  __syncwarp();
  product<16, 16, 16, half, float, Row, Col>(halves, halves + 1024, floats, out, wmma::mem_row_major);
  product<32, 8, 16, half, float, Col, Row>(halves, halves + 1024, floats, out, wmma::mem_col_major);
  product<8, 32, 16, half, float, Row, Row>(halves, halves + 1024, floats, out, wmma::mem_row_major);
  product<16, 16, 16, half, half, Col, Col>(halves, halves + 1024, halves + 64, out, wmma::mem_col_major);
  product<8, 32, 16, half, half, Col, Col>(halves, halves + 1024, halves + 64, out, wmma::mem_row_major);
  product<16, 16, 16, nv_bfloat16, float, Row, Row>(brains, brains + 32, floats, out, wmma::mem_row_major);
  product<32, 8, 16, nv_bfloat16, float, Row, Col>(brains, brains + 32, floats, out, wmma::mem_row_major);
  product<16, 16, 8, wmma::precision::tf32, float, Row, Col, float>(floats, floats + 1024, floats, out, wmma::mem_row_major);
  product<8, 8, 4, double, double, Row, Col>(doubles, doubles + 8, doubles + 16, out, wmma::mem_row_major);
}
#endif

#ifdef CASE_wmma_integers // grid 1, block 32, exact
KERNEL() {
  product<16, 16, 16, signed char, int, Row, Col>(words, words + 1024, words, out, wmma::mem_row_major);
  product<32, 8, 16, unsigned char, int, Col, Row>(words, words + 1024, words, out, wmma::mem_col_major);
  product<8, 32, 16, signed char, int, Row, Row>(words, words + 1024, words, out, wmma::mem_row_major);
}
#endif

template <class Use, int M, int N, int K, class In, class Layout, class Stored = In> __device__ void dump(const void *from, unsigned *out, int &n) {
  wmma::fragment<Use, M, N, K, In, Layout> x;
  if constexpr (cuda::std::is_void_v<Layout>) wmma::load_matrix_sync(x, (const Stored *)from, 32, wmma::mem_row_major);
  else wmma::load_matrix_sync(x, (const Stored *)from, 32);
  for (int i = 0; i < sizeof x / 4; i++) PUT(((unsigned *)&x)[i]);
}
template <int M, int N, int K, class In, class Sum, class Stored = In> __device__ void dumpAll(const void *from, unsigned *out, int &n) {
  dump<wmma::matrix_a, M, N, K, In, Row, Stored>(from, out, n), dump<wmma::matrix_b, M, N, K, In, Col, Stored>(from, out, n);
  dump<wmma::accumulator, M, N, K, Sum, void>(from, out, n);
}

#ifdef CASE_wmma_layouts // grid 1, block 32, exact
KERNEL() {
  int n = 0;
  dumpAll<16, 16, 16, half, float>(words, out, n), dumpAll<32, 8, 16, half, float>(words, out, n), dumpAll<8, 32, 16, half, half>(words, out, n);
  dumpAll<16, 16, 16, nv_bfloat16, half>(words, out, n), dumpAll<8, 32, 16, nv_bfloat16, float>(words, out, n), dumpAll<32, 8, 16, nv_bfloat16, half>(words, out, n);
  dumpAll<16, 16, 8, wmma::precision::tf32, float, float>(words, out, n), dumpAll<8, 8, 4, double, double>(words, out, n);
  dumpAll<16, 16, 16, signed char, int>(words, out, n), dumpAll<32, 8, 16, signed char, int>(words, out, n), dumpAll<8, 32, 16, signed char, int>(words, out, n);
}
#endif
