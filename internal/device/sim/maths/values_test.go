package maths

import (
	"math"
	"slices"
	"testing"
)

// TestValues holds cases worked out from PTX and C, and the hardware's choices where they are silent.
func TestValues(t *testing.T) {
	type words = []uint64
	f, d, h := single.Round, double.Round, half.Round
	const nan, minus, least = 0x7fffffff, 1 << 31, 1 << 23
	for _, c := range []struct {
		name     string
		in, want words
	}{
		{"llvm.nvvm.add.rn.f", words{f(math.Inf(1)), f(math.Inf(-1))}, words{nan}},
		{"llvm.nvvm.add.rn.ftz.f", words{least - 1, least}, words{least}},
		{"llvm.nvvm.add.rn.sat.f", words{nan, f(1)}, words{0}},
		{"llvm.nvvm.mul.rn.f", words{least, f(1) - 1}, words{least}},
		{"llvm.nvvm.mul.rn.ftz.f", words{least, f(1) - 1}, words{0}},
		{"llvm.nvvm.mul.rn.ftz.f", words{least + 1, f(1) - 2}, words{least}},
		{"llvm.nvvm.fma.rn.relu.f16x2", words{h(2), h(3), h(5), h(-7), h(1), h(4)}, words{h(11), 0}},
		{"llvm.nvvm.fmin.f", words{0, minus}, words{minus}},
		{"llvm.nvvm.fmax.f", words{nan, f(-2)}, words{f(-2)}},
		{"llvm.nvvm.fmax.nan.bf16", words{0x7fc0, 0}, words{0x7fff}},
		{"llvm.nvvm.fmax.xorsign.abs.f", words{f(-2), f(3)}, words{f(-3)}},
		{"llvm.nvvm.round.f", words{f(2.5)}, words{f(2)}},
		{"llvm.nvvm.div.approx.f", words{f(0x1p127), f(0x1p127)}, words{0}},
		{"llvm.nvvm.div.full", words{f(0x1p127), f(0x1p127)}, words{f(1)}},
		{"llvm.nvvm.ex2.approx", words{f(-130)}, words{f(0x1p-130)}},
		{"llvm.nvvm.ex2.approx.ftz", words{f(-130)}, words{0}},
		{"llvm.nvvm.rcp.approx.ftz.d", words{d(3) + 99}, words{0x3fd5555500000000}},

		{"llvm.nvvm.f2i.rm", words{f(-1.25)}, words{0xfffffffe}},
		{"llvm.nvvm.f2i.rp.ftz", words{1}, words{0}},
		{"llvm.nvvm.f2i.rz", words{f(3e9)}, words{math.MaxInt32}},
		{"llvm.nvvm.f2ui.rz", words{f(-5)}, words{0}},
		{"llvm.nvvm.f2i.rn", words{nan}, words{0}},
		{"llvm.nvvm.f2ull.rn", words{nan}, words{1 << 63}},
		{"llvm.nvvm.d2ui.rn", words{d(math.NaN())}, words{minus}},
		{"llvm.nvvm.ff2f16x2.rn.satfinite", words{f(1e9), f(-2)}, words{h(-2), h(65504)}},
		{"llvm.nvvm.f2bf16.rz", words{0x3f80ffff}, words{0x3f80}},
		{"llvm.nvvm.f2tf32.rna", words{0x3f801000}, words{0x3f802000}},
		{"llvm.nvvm.f2tf32.rn", words{0x3f801000}, words{0x3f800000}},
		{"llvm.nvvm.f2tf32.rna", words{0xffc00001}, words{0xffc00000}},
		{"llvm.nvvm.ff.to.e4m3x2.rn", words{f(1000), f(-1)}, words{0x7eb8}},
		{"llvm.nvvm.f16x2.to.e5m2x2.rn.relu", words{h(1), h(-1)}, words{0x003c}},
		{"llvm.nvvm.e4m3x2.to.f16x2.rn", words{0x7f38}, words{h(1), 0x7fff}},

		{"llvm.nvvm.mulhi.s", words{0x8000, 3}, words{0xfffe}},
		{"llvm.nvvm.mulhi.ll", words{1 << 63, 1 << 63}, words{1 << 62}},
		{"llvm.nvvm.mul24.i", words{0x12ffffff, 2}, words{0xfffffffe}},
		{"llvm.nvvm.sad.i", words{0xfffffffe, 3, 10}, words{15}},
		{"llvm.nvvm.idp4a.s.u", words{0xff010203, 0xff010101, 1000}, words{751}},
		{"llvm.nvvm.idp2a.u.s", words{0x00020003, 0xff050000, 1, 7}, words{20}},
		{"llvm.nvvm.prmt", words{0x33221100, 0xf7665544, 0xf705}, words{0xfff70055}},
		{"llvm.nvvm.prmt.b4e", words{0x33221100, 0x77665544, 1}, words{0x66770011}},
		{"llvm.nvvm.fns", words{0xaaaaaaaa, 3, 1}, words{3}},
		{"llvm.nvvm.fns", words{0xaaaaaaaa, 2, 0xffffffff}, words{1}},
		{"llvm.nvvm.fns", words{0xaaaaaaaa, 2, 0}, words{0xffffffff}},
		{"llvm.nvvm.bmsk.clamp", words{28, 40}, words{0xf0000000}},
		{"llvm.nvvm.sext.wrap", words{0x1f8, 36}, words{0xfffffff8}},
		{"llvm.nvvm.fshl.clamp", words{1, 2, 99}, words{2}},
		{"llvm.nvvm.flo.s", words{0xffffff00, 1}, words{24}},

		{"__nv_hadd", words{0xfffffffd, 0}, words{0xfffffffe}},
		{"__nv_urhadd", words{0xffffffff, 0xfffffffe}, words{0xffffffff}},
		{"__nv_ffsll", words{1 << 40}, words{41}},
		{"__nv_uint2float_rz", words{0xffffffff}, words{f(0x1p32) - 1}},
		{"__nv_llroundf", words{f(2.5)}, words{3}},
		{"__nv_remquo", words{d(23), d(-2)}, words{d(-1), 0xfffffffc}},
		{"__nv_fmodf", words{f(-0x1p100), f(3)}, words{f(-1)}},
		{"__nv_frexpf", words{1}, words{f(0.5), 1<<32 - 148}},
		{"__nv_modf", words{d(-3)}, words{1 << 63, d(-3)}},
		{"__nv_ldexp", words{d(1.5), 1<<32 - 1074}, words{2}},
		{"__nv_nextafterf", words{0, f(-1)}, words{minus | 1}},
		{"__nv_sincospif", words{f(-1)}, words{minus, f(-1)}},
		{"__nv_norm", words{3, d(0x3p1000), d(0x4p1000), d(0xcp1000)}, words{d(0xdp1000)}},
		{"__nv_hypotf", words{nan, f(math.Inf(-1))}, words{f(math.Inf(1))}},
		{"__nv_powi", words{d(-2), 1<<32 - 3}, words{d(-0.125)}},
		{"__nv_powf", words{f(-2), f(3)}, words{f(-8)}},
		{"__nv_fast_powf", words{f(-2), f(3)}, words{nan}},
	} {
		if got := run(t, c.name, c.in...)[:len(c.want)]; !slices.Equal(got, c.want) {
			t.Errorf("%s of %#x = %#x, want %#x", c.name, c.in, got, c.want)
		}
	}
}
