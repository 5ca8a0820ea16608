"""The baseline of attention: cuDNN, through PyTorch.

Each line of input is "batch heads length features causal launches". The answer is the mean milliseconds of a launch.
"""

import functools
import sys

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention


@functools.lru_cache(maxsize=1)
def prepare(shape, causal):
    """Returns the work, after checking its last head in float64."""
    q, k, v = (torch.randn(shape, device="cuda", dtype=torch.bfloat16) for _ in range(3))
    work = functools.partial(scaled_dot_product_attention, q, k, v, is_causal=causal)
    scores = q[-1, -1].double() @ k[-1, -1].double().T / shape[-1] ** 0.5
    if causal:
        scores.masked_fill_(torch.ones_like(scores, dtype=torch.bool).triu(1), -torch.inf)
    torch.testing.assert_close(work()[-1, -1].double(), scores.softmax(-1) @ v[-1, -1].double(), atol=0.02, rtol=0.01)
    return work


with sdpa_kernel(SDPBackend.CUDNN_ATTENTION):
    for line in sys.stdin:
        *shape, causal, launches = line.split()
        work = prepare(tuple(map(int, shape)), causal == "true")
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        work()  # so that the GPU is busy when the clock starts
        start.record()
        for _ in range(int(launches)):
            work()
        end.record()
        end.synchronize()
        print(start.elapsed_time(end) / int(launches), flush=True)
