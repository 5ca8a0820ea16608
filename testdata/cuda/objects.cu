#include "prelude.h"

struct Particle {
  char tag;
  double mass;
  short cell[3];
  unsigned alive : 1, kind : 5;
};

__constant__ int weights[5] = {3, -1, 4, -1, 5};
__constant__ Particle seed = {'s', 2.5, {1, 2, 3}, 1, 17};
__device__ const char *names[] = {"zero", "one", "two"};
__device__ int counts[8];
__device__ int *lastCount = &counts[7];

__device__ __attribute__((noinline)) Particle grow(Particle p, int by) {
  p.mass += by;
  p.cell[by & 1] += by;
  p.kind ^= by;
  return p;
}

KERNEL(structs) {
  int i = index();
  Particle all[3] = {seed, grow(seed, in[i])};
  Particle p = all[(unsigned)in[i + 1] % 3];
  out[i] = p.tag + p.mass * 2 + p.cell[0] + p.cell[1] * p.kind + p.alive + names[i % 3][1] + weights[i % 5] + *lastCount;
}

KERNEL(sorting) {
  int v[9], i = index();
  __builtin_memset(v, 0, sizeof v);
  __builtin_memcpy(v + 1, in + i, 8 * sizeof(int));
  for (int a = 1; a < 9; a++)
    for (int b = a; b > 0 && v[b - 1] > v[b]; b--) {
      int t = v[b];
      v[b] = v[b - 1];
      v[b - 1] = t;
    }
  __builtin_memmove(v, v + 2, 5 * sizeof(int));
  out[i] = v[i % 9];
}

struct Shape {
  __device__ virtual int area(int x) const { return x; }
};
struct Square : Shape {
  __device__ int area(int x) const override { return x * x; }
};

__device__ int ackermann(int m, int k) { return m == 0 ? k + 1 : ackermann(m - 1, k == 0 ? 1 : ackermann(m, k - 1)); }
template <int K> __device__ int times(int x) { return K * x; }
template <class F> DEVICE int twice(F f, int x) { return f(f(x)); }

KERNEL(calls) {
  int i = index(), x = in[i];
  Shape plain;
  Square square;
  const Shape *shape = x & 1 ? &plain : &square;
  int (*const table[])(int) = {times<2>, times<3>, times<5>};
  out[i] = shape->area(x) + table[i % 3](x) + ackermann(x & 1, i & 1) + twice([&](int y) { return y * i + n; }, x);
}

KERNEL(branches) {
  for (int i = index(); i < n; i += stride()) {
    int x = in[i], steps = 0;
  again:
    switch (x & 7) {
    case 0: x += 3; [[fallthrough]];
    case 1: x = x * 5 + 1; break;
    case 2: case 6: x >>= 1; break;
    case 5: if (++steps < 4) { x += i; goto again; } continue;
    default: x = ~x;
    }
#pragma unroll 2
    for (const int *p = in + i % 16; p < in + 20; p++) x += __builtin_expect(*p > 0, 1) ? *p : 1;
    __builtin_assume(n > 0);
    out[i] = x;
  }
}

KERNEL(printing) {
  if (in[index()] > 1000) __builtin_printf("%d %s %5.2f %lld %c\n", n, names[1], in[0] * 0.5f, (long long)n << 33, 'x');
  if (n < 0) __builtin_trap();
  out[index()] = n;
}
