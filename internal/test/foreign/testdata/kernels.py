"""Kernels for Triton. README.md has the convention."""
import triton
import triton.language as tl

CASES = {}


def case(grid, match, **options):
    def add(kernel):
        CASES[kernel.__name__] = (triton.jit(kernel), grid, match, options)
        return CASES[kernel.__name__][0]
    return add


@triton.jit
def put(out, at, x):
    tl.store(out + at, x.to(tl.int32, bitcast=True))


@triton.jit
def tile(p, rows: tl.constexpr, columns: tl.constexpr, stride):
    return p + tl.arange(0, rows)[:, None] * stride + tl.arange(0, columns)[None, :]


@case(3, "close")
def softmax(words, floats, halves, out):
    i = tl.arange(0, 256)
    x = tl.load(floats + tl.program_id(0) * 200 + i, mask=i < 200, other=-float("inf"))
    e = tl.exp(x - tl.max(x, 0))
    y = e / tl.sum(e, 0)
    h = tl.load(halves + i).to(tl.float32)
    centred = h - tl.sum(h, 0) / 256
    put(out, tl.program_id(0) * 256 + i, y + tl.sigmoid(centred * tl.rsqrt(tl.sum(centred * centred, 0) / 256)))


@case(2, "exact")
def integers(words, floats, halves, out):
    i = tl.arange(0, 128)
    x = tl.load(words + tl.program_id(0) * 128 + i, eviction_policy="evict_last")
    own = out + tl.program_id(0) * 1024
    put(own, i, tl.cumsum(x, 0))
    put(own, 128 + i, tl.sort(x))
    put(own, 256 + i, tl.randint(7, i + x))
    put(own, 384 + tl.arange(0, 32), tl.histogram(x & 31, 32))
    put(own, 416, tl.argmax(tl.load(floats + i), 0))
    put(own, 512 + i, tl.reshape(tl.trans(tl.reshape(x, 8, 16)), 128) // (i + 1))
    put(own, 640 + i, (tl.load(floats + i).to(tl.bfloat16) * tl.load(halves + i).to(tl.bfloat16)).to(tl.float32))
    tl.atomic_add(out + 2048 + (x & 15), x)
    tl.atomic_max(out + 2064, tl.max(x, 0))


@case(1, "exact", num_stages=3)
def matmul(words, floats, halves, out):
    total = tl.zeros((64, 32), tl.float32)
    for k in range(0, 128 + (tl.load(words) & 0), 32):
        total = tl.dot(tl.load(tile(halves + k, 64, 32, 128)), tl.load(tile(halves + 8192 + k * 32, 32, 32, 32)), total)
    put(out, tile(0, 64, 32, 32), total)


@case(1, "exact")
def matmul_types(words, floats, halves, out):
    a, b, at = tl.load(tile(floats, 64, 32, 32)), tl.load(tile(floats + 4096, 32, 16, 16)), tile(0, 64, 16, 16)
    put(out, at, tl.dot(a, b))
    put(out + 1024, at, tl.dot(a.to(tl.bfloat16), b.to(tl.bfloat16)))
    put(out + 2048, at, tl.dot((a * 30).to(tl.int8), (b * 30).to(tl.int8)))
    put(out + 3072, at, tl.dot(a.to(tl.float8e4nv), b.to(tl.float8e5)))
    put(out + 4096, at, tl.dot(a.to(tl.float16), b.to(tl.float16), out_dtype=tl.float16).to(tl.float32))


@case(1, "exact", num_warps=1)
def matmul_small(words, floats, halves, out):
    a, b, at = tl.load(tile(floats, 16, 32, 32)), tl.load(tile(floats + 4096, 32, 16, 16)), tile(0, 16, 16, 16)
    put(out, at, tl.dot(a.to(tl.float16), b.to(tl.float16)))
    put(out + 256, at, tl.dot(a.to(tl.bfloat16), b.to(tl.bfloat16)))
    put(out + 512, at, tl.dot(a, b))
    put(out + 768, at, tl.dot(a.to(tl.float8e4nv), b.to(tl.float8e4nv)))


@case(1, "loose", num_stages=2)
def attention(words, floats, halves, out):
    q = tl.load(tile(halves, 64, 32, 32))
    most, weight, total = tl.full((64,), -1e30, tl.float32), tl.zeros((64,), tl.float32), tl.zeros((64, 32), tl.float32)
    for j in range(0, 3 + (tl.load(words) & 0)):
        scores = tl.dot(q, tl.trans(tl.load(tile(halves + 2048 + j * 2048, 64, 32, 32)))) * 0.1
        raised = tl.maximum(most, tl.max(scores, 1))
        p, fade = tl.exp2(scores - raised[:, None]), tl.exp2(most - raised)
        total = tl.dot(p.to(tl.float16), tl.load(tile(halves + 8192 + j * 2048, 64, 32, 32)), total * fade[:, None])
        most, weight = raised, weight * fade + tl.sum(p, 1)
    put(out, tile(0, 64, 32, 32), total / weight[:, None])


@case(1, "exact", num_stages=3)
def matmul_tma(words, floats, halves, out):
    a = tl.make_tensor_descriptor(halves, [60, 192], [192, 1], [64, 64])
    b = tl.make_tensor_descriptor(halves + 4096, [192, 32], [32, 1], [64, 32])
    c = tl.make_tensor_descriptor(out, [62, 32], [32, 1], [64, 32])
    total = tl.zeros((64, 32), tl.float32)
    for k in range(0, 192 + (tl.load(words) & 0), 64):
        total = tl.dot(a.load([0, k]), b.load([k, 0]), total)
    c.store([0, 0], (total * 16).to(tl.int32))
    sums = tl.make_tensor_descriptor(out + 2048, [8, 32], [32, 1], [8, 32])
    for row in tl.static_range(2):
        sums.atomic_add([3 * row, 0], tl.load(tile(words, 8, 32, 32)) & 255)
