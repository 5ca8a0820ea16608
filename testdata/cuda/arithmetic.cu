#include "prelude.h"

KERNEL(integers) {
  int i = index(), a = in[i] * 40503, b = in[i + 1] | 1, sum;
  unsigned u = a;
  long long wide = (long long)a * b << 9;
  out[i] = a / b + a % b + u / 7 + (u >> (b & 31)) + min(a, b) + max(u, 99u) + __builtin_abs(b) + (a > b) - (a < b);
  out[i + 512] = __builtin_popcount(u) + __builtin_clzll(wide | 1) + __builtin_ctz(b) + __builtin_bswap32(u) + __builtin_bitreverse32(u);
  out[i + 1024] = __builtin_rotateleft32(u, b) + __builtin_add_overflow(a, 2147000000, &sum) + (wide / b >> 7) + __nvvm_mulhi_ui(u, u);
  out[i + 1536] = __builtin_elementwise_add_sat((signed char)a, (signed char)b) + (u > 500 ? u - 500 : 0) + (short)a / (signed char)b;
  __int128 huge = (__int128)wide * wide;
  out[i + 2048] = huge / (b + 1000) % 1000003;
}

KERNEL(floats) {
  int i = index();
  float x = in[i] / 8.0f, y = in[i + 1] + 0.5f;
  double d = in[i + 2] / 3.0;
  out[i] = bits(x * y + 1.0f) ^ bits(x / y) ^ bits(-x) ^ bits(__builtin_sqrtf(__builtin_fabsf(y)));
  out[i + 512] = __builtin_floorf(x) + __builtin_ceilf(x) + __builtin_roundf(y) + __builtin_rintf(y) + __builtin_truncf(x);
  out[i + 1024] = bits(__builtin_fmaxf(x, y)) ^ bits(__builtin_fmin(d, 2.0)) ^ bits(__builtin_copysignf(y, x)) ^ bits(__builtin_fma(d, d, d));
  out[i + 1536] = __builtin_isnan(x / x) + 2 * __builtin_isinf(y / x) + 4 * __builtin_isnormal(x) + 8 * __builtin_signbit(x) + 16 * (long long)(d * 1e6);
  out[i + 2048] = bits(__nvvm_ex2_approx_f(x)) ^ bits(__nvvm_rsqrt_approx_f(y * y)) ^ bits(__nvvm_fabs_f(x)) ^ bits(__nvvm_sin_approx_f(x));
}

KERNEL(halves) {
  int i = index();
  _Float16 h = in[i] / 4.0f, g = in[i + 1];
  __bf16 b = in[i] / 3.0f, c = in[i + 1];
  h = h * g;
  b = b * c;
  out[i] = bits((float)h) ^ (h < g);
  out[i + 512] = bits((float)b) ^ (b < c);
}

typedef float float4 __attribute__((ext_vector_type(4)));
typedef int int4 __attribute__((ext_vector_type(4)));

KERNEL(vectors) {
  int4 a = ((const int4 *)in)[index()];
  float4 f = __builtin_convertvector(a, float4) * 0.5f + 3.0f;
  int4 b = __builtin_elementwise_max(a.wzyx, (int4)7) + (f > 4.0f) + __builtin_convertvector(__builtin_elementwise_abs(f), int4);
  b.y += __builtin_reduce_add(a) + __builtin_reduce_min(a) + a[n & 3];
  ((int4 *)out)[index()] = b;
}
