extern "C" __attribute__((global)) void k(int *out) { out[__nvvm_read_ptx_sreg_tid_x()] = 7; }
