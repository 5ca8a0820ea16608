"""Runs the saxpy kernel from files in the working folder, through clients that are not ours."""
import cupy
import numpy

try:
    from cuda.core import Device, Linker, LinkerOptions, ObjectCode, Program, ProgramOptions
except ImportError:
    from cuda.core.experimental import Device, Linker, LinkerOptions, ObjectCode, Program, ProgramOptions

device = Device()
device.set_current()
arch = "sm_%d%d" % tuple(device.compute_capability)


def read(name):
    with open(name, "rb") as f:
        return f.read()


def check(what, path, code=None):
    if code is not None:
        with open(path, "wb") as f:
            f.write(code)
    x, y = cupy.arange(1000, dtype="f"), cupy.ones(1000, dtype="f")
    cupy.RawModule(path=path).get_function("saxpy")((4,), (64,), (numpy.int64(1000), numpy.float32(2), x, y))
    assert (y.get() == 2 * numpy.arange(1000) + 1).all(), what
    print(what, "ok")


for name in ("k.ptx", "k.cubin", "k.fatbin"):
    check(name, name)
for name in ("k.ll", "k.bc"):
    check(name, name + ".ptx", bytes(Program(read(name), "nvvm", ProgramOptions(arch=arch)).compile("ptx").code))
linker = Linker(ObjectCode.from_ltoir(read("k.ltoir")), options=LinkerOptions(arch=arch, link_time_optimization=True))
check("k.ltoir", "lto.cubin", bytes(linker.link("cubin").code))
