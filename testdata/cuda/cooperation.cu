#include "prelude.h"

DEVICE int warpSum(int x) {
  for (int d = 16; d > 0; d /= 2) x += shuffleDown(ALL, x, d);
  return x;
}

KERNEL(reduce, __launch_bounds__(THREADS, 2)) {
  __shared__ int partial[32];
  int sum = 0, lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  for (int i = index(); i < n; i += stride()) sum += in[i];
  sum = warpSum(sum);
  if (lane == 0) partial[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    sum = warpSum(lane < blockDim.x / 32 ? partial[lane] : 0);
    if (lane == 0) atomicAdd(out, sum);
  }
}

KERNEL(tree) {
  extern __shared__ char bytes[];
  int *tile = (int *)bytes, t = threadIdx.x;
  tile[t] = in[index()];
  __syncthreads();
  for (int s = blockDim.x / 2; s >= 32; s >>= 1) {
    if (t < s) tile[t] += tile[t + s];
    __syncthreads();
  }
  if (t < 32) out[index()] = warpSum(tile[t]);
}

KERNEL(scan) {
  int lane = threadIdx.x & 31;
  for (int base = index() - lane; base < n; base += stride()) {
    int x = in[base + lane];
    for (int d = 1; d < 32; d *= 2) {
      int below = shuffleUp(ALL, x, d);
      if (lane >= d) x += below;
    }
    out[base + lane] = x;
  }
}

KERNEL(transpose) {
  __shared__ float tile[32][33];
  for (int corner = blockIdx.x * 1024; corner < n; corner += gridDim.x * 1024) {
    for (int i = threadIdx.x; i < 1024; i += THREADS) tile[i / 32][i % 32] = in[corner + i];
    __syncthreads();
    for (int i = threadIdx.x; i < 1024; i += THREADS) out[corner + i] = tile[i % 32][i / 32];
    __syncthreads();
  }
}

KERNEL(votes) {
  int i = index(), x = in[i];
  unsigned positive = __nvvm_vote_ballot_sync(ALL, x > 0);
  int result = positive + __nvvm_bar0_popc(x > 3) + __nvvm_bar0_and(x > -99) + __nvvm_bar0_or(x == 7) + __nvvm_match_any_sync_i32(ALL, x & 3);
  if (x > 0) result += __nvvm_redux_sync_add(x, positive);
  while (__nvvm_vote_any_sync(ALL, x > 0)) x = min(x, shuffleXor(ALL, x, 1)) - 1;
  __nvvm_bar_warp_sync(ALL);
  __nvvm_bar_sync(1);
  out[i] = result + x;
}

KERNEL(atomics) {
  __shared__ int bins[16];
  int x = in[index()];
  if (threadIdx.x < 16) bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[x & 15], 1);
  __syncthreads();
  if (threadIdx.x < 16) __nvvm_atom_cta_add_gen_i(&out[32 + blockIdx.x], bins[threadIdx.x] * threadIdx.x);
  __nvvm_atom_max_gen_i(out, x);
  __nvvm_atom_xor_gen_i(out + 1, x);
  __nvvm_atom_inc_gen_ui((unsigned *)out + 2, 100);
  __nvvm_atom_add_gen_f((float *)out + 3, x);
  __nvvm_atom_add_gen_d((double *)out + 2, x);
  __atomic_fetch_sub((long long *)out + 3, x, __ATOMIC_ACQ_REL);
  __atomic_fetch_add((char *)(out + 8) + (x & 3), 1, __ATOMIC_RELAXED);
  for (int seen = __atomic_load_n(out + 9, __ATOMIC_ACQUIRE); !__atomic_compare_exchange_n(out + 9, &seen, seen + x, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);) {}
  __nvvm_membar_gl();
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __atomic_store_n(out + 64 + index(), __nvvm_ldg_i(in + index()), __ATOMIC_RELEASE);
}

KERNEL(assembly) {
  __shared__ int cells[THREADS];
  int x = in[index()], lane, back;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mad.lo.s32 %0, %0, %1, %2;" : "+r"(x) : "n"(3), "r"(lane));
  cells[threadIdx.x] = x;
  asm volatile("bar.sync 0;" ::: "memory");
  unsigned address = (unsigned long)(__attribute__((address_space(3))) void *)&cells[threadIdx.x ^ 1];
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(back) : "r"(address) : "memory");
  out[index()] = back;
}
