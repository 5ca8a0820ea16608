"""Writes true values of libdevice's functions with mpmath: python3 reference.py 12 > reference.txt"""
import random
import sys

from mpmath import mp, mpf

mp.prec = 300
random.seed(1)


def between(low, high): return lambda: random.uniform(low, high)
def sized(low, high): return lambda: random.uniform(1, 2) * 2.0 ** random.randint(low, high)
def near(x, sides=(-1, 1)): return lambda: x + random.choice(sides) * sized(-52, -3)()
def order(): return random.randint(2, 60)


def erfcinv(p):
    if p > 1e-20:
        return mp.erfinv(1 - p)
    return mp.findroot(lambda x: mp.log(mp.erfc(x) / p), mp.sqrt(-mp.log(p)))


small, large, positive, unit = sized(-1070, -1), sized(0, 1022), sized(-1070, 1022), between(-1, 1)
turns = [between(-10, 10), large, sized(0, 32), lambda: float(random.randint(1, 9999) * mp.pi / 2)]
inner = [unit, small, near(1, [-1])]
waves = [between(0, 40), sized(-60, 60)]
functions = {
    "exp": (mp.exp, [between(-745, 709.7), unit]),
    "exp2": (lambda x: 2 ** x, [between(-1074, 1023), unit]),
    "exp10": (lambda x: 10 ** x, [between(-323, 308), unit]),
    "expm1": (mp.expm1, [between(-50, 120), unit, small]),
    "log": (mp.log, [positive, near(1)]),
    "log2": (lambda x: mp.log(x, 2), [positive, near(1)]),
    "log10": (mp.log10, [positive, near(1)]),
    "log1p": (mp.log1p, [positive, unit, near(0)]),
    "sinh": (mp.sinh, [between(-710, 710), between(-45, 45), near(0)]),
    "cosh": (mp.cosh, [between(-710, 710), between(-45, 45), near(0)]),
    "tanh": (mp.tanh, [between(-22, 22), near(0)]),
    "asinh": (mp.asinh, [positive, between(-9, 9), near(0)]),
    "acosh": (mp.acosh, [large, between(1, 9), near(1, [1])]),
    "atanh": (mp.atanh, inner), "asin": (mp.asin, inner), "acos": (mp.acos, inner), "erfinv": (mp.erfinv, inner),
    "sin": (mp.sin, turns), "cos": (mp.cos, turns), "tan": (mp.tan, turns),
    "sinpi": (mp.sinpi, [between(-9, 9), near(1), small]),
    "cospi": (mp.cospi, [between(-9, 9), near(0.5), sized(0, 45)]),
    "atan": (mp.atan, [positive, between(-9, 9)]),
    "atan2": (mp.atan2, [(unit, unit), (positive, positive)]),
    "pow": (mp.power, [(between(0, 9), between(-99, 99)), (near(1), sized(0, 10)), (positive, unit)]),
    "hypot": (mp.hypot, [(unit, unit), (positive, positive)]),
    "rhypot": (lambda x, y: 1 / mp.hypot(x, y), [(unit, unit), (large, large)]),
    "cbrt": (mp.cbrt, [positive]),
    "rcbrt": (lambda x: 1 / mp.cbrt(x), [positive]),
    "rsqrt": (lambda x: 1 / mp.sqrt(x), [positive]),
    "erf": (mp.erf, [between(-6, 6), small]),
    "erfc": (mp.erfc, [between(-6, 6), between(3, 27)]),
    "erfcx": (lambda x: mp.erfc(x) * mp.exp(x * x), [between(-26, 6), between(3, 5), sized(0, 70)]),
    "erfcinv": (erfcinv, [between(0, 2), small, near(1)]),
    "normcdf": (mp.ncdf, [between(-38, 9)]),
    "normcdfinv": (lambda p: -mp.sqrt(2) * erfcinv(2 * p), [between(0, 1), small, near(0.5)]),
    "lgamma": (lambda x: mp.loggamma(x).real, [between(-30, 30), sized(-999, 999), near(1), near(2)]),
    "tgamma": (mp.gamma, [between(-175, 171), between(-5, 5), near(-1)]),
    "cyl_bessel_i0": (lambda x: mp.besseli(0, x), [between(-713, 713), between(-9, 9)]),
    "cyl_bessel_i1": (lambda x: mp.besseli(1, x), [between(-713, 713), between(-9, 9)]),
    "j0": (mp.j0, waves), "j1": (mp.j1, waves),
    "y0": (lambda x: mp.bessely(0, x), waves), "y1": (lambda x: mp.bessely(1, x), waves),
    "jn": (mp.besselj, [(order, between(-80, 80)), (order, sized(-9, 9))]),
    "yn": (mp.bessely, [(order, between(0, 80)), (order, sized(-9, 9))]),
}

for name, (f, ranges) in functions.items():
    for i in range(int(sys.argv[1])):
        draw = ranges[i % len(ranges)]
        args = [d() for d in (draw if isinstance(draw, tuple) else [draw])]
        print(name, *args, float(mp.nstr(f(*map(mpf, args)), 40)))
