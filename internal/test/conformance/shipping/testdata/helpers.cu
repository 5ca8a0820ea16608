extern "C" __device__ float weigh(const float* x, int i, double scale) { return x[i] * (float)scale + i; }
