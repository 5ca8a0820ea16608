"""Writes the .npy files of this folder with NumPy. Run it here."""
import numpy as np


def save(name, array, version=None):
    with open(name + ".npy", "wb") as f:
        np.lib.format.write_array(f, array, version)


cube = np.arange(24).reshape(2, 3, 4)
save("f4", cube.astype("<f4"))
save("f8_big_fortran", np.asfortranarray(cube.astype(">f8")))
save("i2_big_v2", cube.astype(">i2"), (2, 0))
save("u1_fortran_v3", np.asfortranarray(cube.astype("u1")), (3, 0))
save("f2", np.array([1, -2.5, 65504], "<f2"))
save("bool", np.array([True, False, True]))
save("scalar", np.array(-(2**62) - 1, "<i8"))
save("empty", np.zeros((3, 0), "<u4"))

save("object", np.array([1, "a"], object))
save("structured", np.zeros(2, [("x", "<f4"), ("n", "<i4", (2,))]))
save("complex", np.zeros(2, "<c8"))
save("string", np.array(["ab"]))
