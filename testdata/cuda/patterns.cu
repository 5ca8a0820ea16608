// Well-known kernels that the simulator must run with no alarm. Each takes zeros, and leaves a result in d[0].
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define KERNEL(name) extern "C" __global__ void name(int *d)
#define tid __nvvm_read_ptx_sreg_tid_x()
#define bid __nvvm_read_ptx_sreg_ctaid_x()
#define threads __nvvm_read_ptx_sreg_ntid_x()
#define blocks __nvvm_read_ptx_sreg_nctaid_x()
#define gid (bid * threads + tid)
#define fence __nvvm_membar_gl

__device__ int add(int *p, int x) { return __atomic_fetch_add(p, x, __ATOMIC_RELAXED); }
__device__ int peek(int *p) { return *(volatile int *)p; }
__device__ void poke(int *p, int x) { *(volatile int *)p = x; }
__device__ bool swap(int *p, int from, int to) { return __atomic_compare_exchange_n(p, &from, to, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); }

KERNEL(last_block) {
  __shared__ bool last;
  d[2 + gid] = 1;
  fence();
  __syncthreads();
  if (tid == 0) last = add(d + 1, 1) == blocks - 1;
  __syncthreads();
  if (!last) return;
  fence();
  for (int i = tid; i < blocks * threads; i += threads) add(d, d[2 + i]);
  if (tid == 0) d[1] = 0;
}

KERNEL(look_back) {
  if (tid != 0) return;
  int *state = d + 1, *own = state + blocks, *upto = own + blocks, before = 0;
  own[bid] = threads, fence(), poke(state + bid, 1);
  for (int b = bid - 1, s; b >= 0; b--) {
    while ((s = peek(state + b)) == 0) {}
    fence();
    before += s == 2 ? upto[b] : own[b];
    if (s == 2) break;
  }
  upto[bid] = before + threads, fence(), poke(state + bid, 2);
  if (bid == blocks - 1) d[0] = before + threads;
}

KERNEL(spin_lock) {
  while (!swap(d + 1, 0, 1)) {}
  fence(), d[0]++, fence();
  poke(d + 1, 0);
}

KERNEL(ticket_lock) {
  int ticket = add(d + 1, 1);
  while (peek(d + 2) != ticket) {}
  fence(), d[0]++, fence();
  poke(d + 2, ticket + 1);
}

KERNEL(grid_barrier) {
  if (tid == 0) d[2 + bid] = threads;
  __syncthreads();
  if (tid == 0) {
    fence(), add(d + 1, 1);
    for (int naps = 0; peek(d + 1) < blocks; naps++) poke(d + 2 + blocks + bid, naps);
    fence();
  }
  __syncthreads();
  if (tid == 1) add(d, d[2 + (bid + 1) % blocks]);
}

KERNEL(swap_loop) {
  for (int old = peek(d); !swap(d, old, old + 1);) old = peek(d);
}

KERNEL(failed_swap) { add(d, 1 + d[1] + swap(d + 1, 7, 8)); }

KERNEL(aggregated) {
  if (tid % 3 == 0) { add(d, 1); return; }
  unsigned peers = __nvvm_match_any_sync_i32(__nvvm_activemask(), tid % 3);
  int leader = __builtin_ctz(peers), first = 0;
  if (tid % 32 == leader) first = add(d, __builtin_popcount(peers));
  d[1 + gid] = __nvvm_shfl_sync_idx_i32(peers, first, leader, 31);
}

KERNEL(early_return) {
  __shared__ int tile[1024];
  if (tid >= threads / 2) return;
  tile[tid] = 2;
  __syncthreads();
  add(d, __nvvm_shfl_sync_idx_i32(-1, tile[0], 0, 31));
}

KERNEL(ring) { // the first warp produces, and the second consumes
  __shared__ int slot[32];
  __shared__ long full;
  if (tid == 0) __nvvm_mbarrier_init(&full, 64);
  __syncthreads();
  for (int i = 0; i < 4 && tid < 64; i++) {
    if (tid < 32) slot[tid] = i == 3;
    long phase = __nvvm_mbarrier_arrive(&full);
    while (!__nvvm_mbarrier_test_wait(&full, phase)) {}
    if (tid >= 32) add(d, slot[63 - tid]);
    __nvvm_barrier_sync_cnt(1, 64);
  }
  if (tid >= 32) add(d, 1);
}

struct Bits { unsigned a : 3, b : 1, c : 9; };
KERNEL(bit_fields) {
  __shared__ Bits all[1024];
  Bits own;
  own.a = 1, own.c = tid;
  all[tid].a = own.a, all[tid].b = 1;
  __syncthreads();
  add(d, all[tid ^ 1].a & all[tid ^ 1].b);
}

struct alignas(8) Padded { char tag; int value; };
struct Maybe { bool has; int value; };
struct Empty {};
__device__ __attribute__((noinline)) Maybe find(int x) { Maybe m; if ((m.has = x & 1)) m.value = 2; return m; }
__device__ __attribute__((noinline)) Empty nothing() { return Empty(); }
__device__ __attribute__((noinline)) int product(Padded p, Empty) { return p.tag * p.value; }
KERNEL(padding) {
  __shared__ Padded from[1024], to[1024];
  Maybe m = find(tid);
  from[tid].tag = 1, from[tid].value = m.has ? m.value : 0;
  __syncthreads();
  to[tid] = from[tid ^ 1];
  __syncthreads();
  Padded p = to[tid ^ 1];
  ((Padded *)d)[1 + gid] = p;
  add(d, product(p, nothing()));
}

KERNEL(guarded_read) {
  __shared__ int extra;
  if (d[1] != 0 && tid == 0) extra = 5;
  __syncthreads();
  int x = 1;
  if (d[1] != 0) x = extra;
  add(d, x);
}

__device__ int depth(int n, int *outer) { int own[2] = {*outer, n}; return n ? depth(n - 1, own) + own[1] - n : own[0]; }
__device__ int same(int n, int *p) { return *p; }
__device__ int (*table[])(int, int *) = {depth, same};
KERNEL(calls) {
  int one = 1;
  add(d, table[tid % 2](tid % 7, &one));
}
