package ptx

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The tests of package workaround show on a GPU that the new code is right.
func TestFixup(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"neg.s16 %rs1, %rs2;", "mul.lo.s16 %rs1, %rs2, -1;"},
		{"sub.s16 %rs1, %rs2, %rs3;", "mad.lo.s16 %rs1, %rs3, -1, %rs2;"},
		{"abs.s64 %rd1, %rd1;", "{ .reg .b64 %minus; neg.s64 %minus, %rd1; max.s64 %rd1, %rd1, %minus; }"},
		{"copysign.f32 %f1, %f2, %f2;", "mov.b32 %f1, %f2;"},
		{"add.rn.f64 %rd1, %rd2, %rd2;\nst.b32 [%rd3], %rd1;", "add.rn.f64 %rd1, %rd2, %rd2; mov.b64 %rd1, %rd1; st.b32 [%rd3], %rd1;"},
		{"ld.v2.f32 {%r1, %r2}, [%rd3];\nst.v2.b8 [%rd3], {%r3, %r2};", "ld.v2.f32 {%r1, %r2}, [%rd3]; mov.b32 %r2, %r2; st.v2.b8 [%rd3], {%r3, %r2};"},
		{"max.f64 %rd1, %rd2, %rd3;\nselp.f64 %rd4, %rd1, %rd2, %p1;\ncvt.s64.s8 %rd5, %rd4;",
			"max.f64 %rd1, %rd2, %rd3; add.rn.f64 %rd1, %rd1, 0d8000000000000000; selp.f64 %rd4, %rd1, %rd2, %p1; cvt.s64.s8 %rd5, %rd4;"},
		{"mov.b64 {%r1, %r2}, %fd4;\nmin.f64 %fd1, %fd2, %fd3;\nmov.f64 %fd4, %fd1;",
			"mov.b64 {%r1, %r2}, %fd4; min.f64 %fd1, %fd2, %fd3; add.rn.f64 %fd1, %fd1, 0d8000000000000000; mov.f64 %fd4, %fd1;"},
		{"min.f64 %rd1, %rd2, %rd3;\n@%p1 and.b64 %rd4, %rd2, %rd1;", "min.f64 %rd1, %rd2, %rd3; add.rn.f64 %rd1, %rd1, 0d8000000000000000; @%p1 and.b64 %rd4, %rd2, %rd1;"},
		{"min.u16 %rs1, %rs2, 4;", "{ .reg .b16 %short<2>; .reg .b32 %long<2>; mov.b16 %short0, %rs2; mov.b16 %short1, 4; " +
			"cvt.u32.u16 %long0, %short0; cvt.u32.u16 %long1, %short1; min.u32 %long0, %long0, %long1; cvt.u16.u32 %rs1, %long0; }"},
		{"bfi.b64 %rd1, %rd2, %rd3, 40, 8;", "{ .reg .b32 %word<4>; mov.b64 {%word0, %word1}, %rd3; mov.b64 {%word2, %word3}, %rd2; " +
			"bfi.b32 %word1, %word2, %word1, 8, 8; mov.b64 %rd1, {%word0, %word1}; }"},
		{"ld.param.v2.b16 {%rs1, %rs2}, [p+4];", "ld.param.b16 %rs1, [p+4+0]; ld.param.b16 %rs2, [p+4+2];"},
		{"atom.shared.add.f32 %f1, [%rd1], %f2;", "pmevent.mask 0; atom.shared.add.f32 %f1, [%rd1], %f2;"},
		{".target sm_61\ntrap;\nret;", ".target sm_61 trap; exit; ret;"},
		{".func (.param .b32 r) f(\n" + MayDiverge + "\n} // callseq 0\n",
			".func (.param .b32 r) f( " + MayDiverge + " } // callseq 0 " + MayDiverge + " .global .align 8 .u64 f_$_kept = f;"},
		{"min.s32 %r1, %r1, -4;", "{ .reg .pred %first; setp.lt.s32 %first, %r1, -4; selp.b32 %r1, %r1, -4, %first; }"},
		{"max.s32 %r3, %r1, %r2;", "{ .reg .pred %first; setp.gt.s32 %first, %r1, %r2; selp.b32 %r3, %r1, %r2, %first; }"},
		{"abs.s32 %r1, %r1;", "{ .reg .b32 %minus; not.b32 %minus, %r1; add.s32 %minus, %minus, 1; max.s32 %r1, %r1, %minus; }"},
		{"abs.f32 %f1, %f2;\nsetp.ge.f32 %p1, %f1, 0f00000000;", "abs.f32 %f1, %f2; setp.ltu.f32 %p1, %f1, 0f00000000; not.pred %p1, %p1;"},
		{"setp.lt.ftz.f32 %p1, %f1, %f3;\nsin.approx.ftz.f32 %f1, %f2;", "setp.geu.ftz.f32 %p1, %f1, %f3; not.pred %p1, %p1; sin.approx.ftz.f32 %f1, %f2;"},
		{"bfe.u64 %rd1, %rd2, 40, 32;", "shr.s64 %rd1, %rd2, 40; and.b64 %rd1, %rd1, 0xffffffff;"},
		{"neg.s64 %rd1, %rd2;", "not.b64 %rd1, %rd2; add.s64 %rd1, %rd1, 1;"},
		{"shr.s64 %rd2, %rd1, 56;\nshl.b64 %rd3, %rd1, 8;", "not.b64 %rd2, %rd1; shr.s64 %rd2, %rd2, 56; not.b64 %rd2, %rd2; shl.b64 %rd3, %rd1, 8;"},
		{"shl.b64 %rd3, %rd1, 8;\nshr.u64 %rd2, %rd1, 56;\nsub.s64 %rd4, %rd3, %rd2;",
			"shl.b64 %rd3, %rd1, 8; not.b64 %rd2, %rd1; shr.u64 %rd2, %rd2, 56; xor.b64 %rd2, %rd2, 255; sub.s64 %rd4, %rd3, %rd2;"},
		// These stay.
		{"shl.b64 %rd3, %rd1, 8;\nshr.u64 %rd2, %rd1, 56;\nor.b64 %rd4, %rd3, %rd2;", ""},
		{"shl.b64 %rd2, %rd1, 32;\nshr.s64 %rd3, %rd2, 32;\nshr.s64 %rd4, %rd1, 8;", ""},
		{"bfe.u64 %rd1, %rd2, 40, 24;\n// begin inline asm\nbfe.u64 %rd1, %rd2, 40, 32;\n// end inline asm", ""},
		{"min.u32 %r3, %r4, %r1;", ""},
		{"setp.ge.f32 %p1, %f1, 0f00000000;", ""},
		{"abs.f32 %f1, %f2;\nsetp.ge.f32 %p1|%p2, %f1, %f2;\nsetp.ge.and.f32 %p1, %f1, %f2, %p2;\nsetp.geu.f32 %p1, %f1, %f2;", ""},
		{".func f()\n{\n} // callseq 0\n", ""},
		{".target sm_70\ntrap;\nret;", ""},
		{"bfi.b64 %rd1, %rd2, %rd3, 24, 16;", ""},
		{"atom.shared.add.u32 %r1, [%rd1], 1;\natom.global.add.f32 %f1, [%rd1], %f2;", ""},
		{"max.f64 %rd1, %rd2, %rd3;\nmov.b64 %rd4, %rd1;\nmul.f64 %rd5, %rd4, %rd4;\nst.global.b64 [%rd6], %rd1;\ncvt.u32.u64 %r1, %rd5;", ""},
		{"max.f64 %rd1, %rd2, %rd3;\n}\n.func f()\ncvt.u32.u64 %r1, %rd1;", ""},
		{"copysign.f32 %f1, %f2, %f3;", ""},
		{"@%p1 abs.s32 %r1, %r2;", ""},
		{"// abs.s32 %r1, %r2;", ""},
		{"abs.s32 %r1, %r2; ret;", ""},
		{"add.rn.f64 %rd1, %rd2, %rd2;\nst.b64 [%rd3], %rd1;\nst.b32 [%rd3], %rd2;", ""},
		{"add.rn.f64 %rd1, %rd2, %rd2;\n.func f()\nst.b32 [%rd3], %rd1;", ""},
	} {
		arch := target.SM70
		if strings.HasPrefix(c.text, ".target sm_61") {
			arch = target.SM61
		}
		got := Fixup(c.text, workaround.For(intrinsics.LLC16, arch))
		if c.want == "" && got != c.text || c.want != "" && strings.Join(strings.Fields(got), " ") != c.want {
			t.Errorf("%q becomes %q", c.text, got)
		}
	}
}

func TestAddsUnpackedLane(t *testing.T) {
	const unpack = "\tmov.b32 \t{%rs1, %rs2}, %r1;\n"
	for text, want := range map[string]bool{
		unpack + "\tadd.s16 \t%rs3, %rs1, %rs4;\n":                                            true,
		unpack + "\txor.b16 \t%rs5, %rs2, 1;\n\tsub.s16 \t%rs3, %rs4, %rs5;\n":                true,
		unpack + "\tand.b16 \t%rs5, %rs1, 255;\n\tadd.s16 \t%rs3, %rs4, %rs5;\n":              false,
		unpack + "\tadd.f16 \t%rs3, %rs1, %rs2;\n":                                            false,
		unpack + ".func f()\n\tadd.s16 \t%rs3, %rs1, %rs2;\n":                                 false,
		"\t// begin inline asm\n" + unpack + "\t// end inline asm\n\tneg.s16 \t%rs3, %rs1;\n": false,
	} {
		if AddsUnpackedLane(text) != want {
			t.Errorf("%q does not give %v", text, want)
		}
	}
}

func TestHasExtremeWithZero(t *testing.T) {
	for text, want := range map[string]bool{
		"\tmin.f32 \t%f1, %f2, 0f00000000;\n":                                    true,
		"\tmax.NaN.ftz.f32 \t%f1, %f2, 0f80000000;\n":                            true,
		"\tmov.f64 \t%fd3, 0d0000000000000000;\n\tmin.f64 \t%fd1, %fd2, %fd3;\n": true,
		"\tmov.b16 \t%rs3, 0x0000;\n\tmin.bf16 \t%rs1, %rs2, %rs3;\n":            true,
		"\tmin.f32 \t%f1, %f2, 0f3F800000;\n\tmax.f32 \t%f1, %f2, %f3;\n":        false,
		"\tmin.s32 \t%r1, %r2, 0;\n":                                             false,
	} {
		if HasExtremeWithZero(text) != want {
			t.Errorf("%q does not give %v", text, want)
		}
	}
}
