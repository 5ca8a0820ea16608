"""Compiles the kernels for sm_90a, runs them on the GPU, and writes NAME.ptx and NAME.out to the given folder."""
import concurrent.futures, ctypes, pathlib, re, subprocess, sys, traceback
import numpy as np
import torch
import kernels

here, folder, cuda = pathlib.Path(__file__).parent, pathlib.Path(sys.argv[1]), ctypes.CDLL("libcuda.so.1")
words = np.arange(1, 16385, dtype=np.uint32)
for _ in range(3):
    words = (words ^ words >> 15) * np.uint32(2654435761)
floats = (words.view(np.int32) / 2.0**29).astype(np.float32)
inputs = [torch.tensor(x).cuda() for x in (words.view(np.int32), floats, floats.astype(np.float16))]


def call(name, *args):
    if status := getattr(cuda, name)(*args):
        raise RuntimeError(f"{name}: {status}")


def run(name, ptx, grid, block, shared, match):
    ptx = re.sub(r"(?s)\n\s*\.section\s+\.debug.*", "\n", ptx)
    ptx = re.sub(r"(?m)^\s*\.(loc|file)\s.*|//.*", "", ptx)
    ptx = "\n".join(" ".join(line.split()) for line in ptx.split("\n") if line.strip())
    (folder / f"{name}.ptx").write_text(f"// grid {grid}, block {block}, shared {shared}, {match}\n{ptx}\n")
    out, scratch = torch.zeros(16384, dtype=torch.int32).cuda(), torch.zeros(16384, dtype=torch.int32).cuda()
    module, kernel = ctypes.c_void_p(), ctypes.c_void_p()
    call("cuModuleLoadData", ctypes.byref(module), ptx.encode())
    call("cuModuleGetFunction", ctypes.byref(kernel), module, re.search(r"\.entry (\w+)", ptx)[1].encode())
    call("cuFuncSetAttribute", kernel, 8, shared)
    args = [ctypes.c_uint64(x.data_ptr()) for x in inputs + [out, scratch, scratch]]
    call("cuLaunchKernel", kernel, grid, 1, 1, block, 1, 1, shared, None, (ctypes.c_void_p * 6)(*map(ctypes.addressof, args)), None)
    np.trim_zeros(out.cpu().numpy(), "b").tofile(folder / f"{name}.out")


def nvcc(name, grid, block, match):
    ptx = folder / f"nvcc_{name}.ptx"
    subprocess.check_call(["nvcc", "-std=c++17", "-arch=sm_90a", "-ptx", f"-DCASE_{name}", "-o", ptx, here / "kernels.cu"])
    return ptx.stem, ptx.read_text(), int(grid), int(block), 0, match


def triton(name):
    kernel, grid, match, options = kernels.CASES[name]
    compiled = kernel.warmup(*inputs, inputs[0], grid=(grid,), **options)
    return "triton_" + name, compiled.asm["ptx"], grid, 32 * compiled.metadata.num_warps, compiled.metadata.shared, match


with concurrent.futures.ThreadPoolExecutor(16) as pool:
    cases = re.findall(r"#ifdef CASE_(\w+) // grid (\d+), block (\d+), (\w+)", (here / "kernels.cu").read_text())
    jobs = [pool.submit(nvcc, *case).result for case in cases]
    for job in [lambda name=name: triton(name) for name in kernels.CASES] + jobs:
        try:
            run(*job())
        except Exception:
            traceback.print_exc(limit=-1)
