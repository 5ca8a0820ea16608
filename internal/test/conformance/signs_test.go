package conformance

import (
	"testing"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Each %y is negative, though an optimiser can prove of some of its operands that they are not below zero.
func TestNegativeFromNonNegative(t *testing.T) {
	t.Parallel()
	const operands = `%none = lshr i32 %t, 20
		%hidden = call i32 @llvm.nvvm.move.i32(i32 %none)
		%zero = sitofp i32 %hidden to FLOAT
		%minus = fneg FLOAT %zero
		%root = call FLOAT @llvm.sqrt.SUFFIX(FLOAT %minus)
		%odd = trunc i32 %t to i1
		%nan = fdiv FLOAT %zero, %minus
		%size = call FLOAT @llvm.fabs.SUFFIX(FLOAT %nan)
		%less = fsub FLOAT %zero, 2.0
		`
	const test = "\n %below = fcmp olt FLOAT %y, 0.0\n %r = select i1 %below, i64 5, i64 9"
	var scenes []scene
	for _, f := range floatTypes {
		for _, c := range [][2]string{
			{"constant divisor", "%y = fdiv FLOAT 3.0, -0.0"},
			{"chosen quotient", "%q = fdiv FLOAT 3.0, -0.0\n %y = select i1 %odd, FLOAT %q, FLOAT %less"},
			{"root as divisor", "%y = fdiv FLOAT 3.0, %root"},
			{"sum of quotients", "%q = fdiv FLOAT 1.0, %root\n %y = fadd FLOAT %q, 4.0"},
			{"vector quotient", `%v = insertelement <2 x FLOAT> zeroinitializer, FLOAT %minus, i32 0
				%roots = call <2 x FLOAT> @llvm.sqrt.v2SUFFIX(<2 x FLOAT> %v)
				%q = fdiv <2 x FLOAT> splat (FLOAT 3.0), %roots
				%y = extractelement <2 x FLOAT> %q, i32 0`},
			{"maxnum of NaN", "%y = call FLOAT @llvm.maxnum.SUFFIX(FLOAT %size, FLOAT %less)"},
			{"maxnum with NaN", "%y = call FLOAT @llvm.maxnum.SUFFIX(FLOAT %less, FLOAT %size)"},
			{"minnum of NaN", `%down = fneg FLOAT %size
				%more = fneg FLOAT %less
				%least = call FLOAT @llvm.minnum.SUFFIX(FLOAT %down, FLOAT %more)
				%y = fneg FLOAT %least`},
			{"minnum of NaN and a constant", `%down = fneg FLOAT %size
				%least = call FLOAT @llvm.minnum.SUFFIX(FLOAT %down, FLOAT 2.0)
				%one = call FLOAT @llvm.copysign.SUFFIX(FLOAT 1.0, FLOAT %least)
				%y = fneg FLOAT %one`},
			{"vector maxnum", `%v = insertelement <2 x FLOAT> zeroinitializer, FLOAT %nan, i32 0
				%sizes = call <2 x FLOAT> @llvm.fabs.v2SUFFIX(<2 x FLOAT> %v)
				%m = call <2 x FLOAT> @llvm.maxnum.v2SUFFIX(<2 x FLOAT> %sizes, <2 x FLOAT> splat (FLOAT -2.0))
				%y = extractelement <2 x FLOAT> %m, i32 0`},
			{"maximumnum of NaN", "%y = call FLOAT @llvm.maximumnum.SUFFIX(FLOAT %size, FLOAT -2.0)"},
			{"odd power", "%y = call FLOAT @llvm.powi.SUFFIX.i32(FLOAT %root, i32 -1)"},
		} {
			scenes = append(scenes, scene{c[0] + " " + f.name, fill(operands+c[1]+test, "FLOAT", f.name, "SUFFIX", f.suffix), always(5)})
		}
	}
	for _, c := range [][3]string{
		{"float", "f32", "llvm.nvvm.fmax.f(float %size, float -2.0)"}, {"double", "f64", "llvm.nvvm.fmax.d(double %size, double -2.0)"},
		{"float", "f32", "__nv_fmaxf(float %size, float -2.0)"}, {"double", "f64", "__nv_fmax(double %size, double -2.0)"},
		{"float", "f32", "llvm.nvvm.div.rn.f(float 3.0, float %root)"}, {"double", "f64", "llvm.nvvm.div.rn.d(double 3.0, double %root)"},
		{"float", "f32", "llvm.nvvm.rcp.rn.f(float %root)"}, {"double", "f64", "llvm.nvvm.rcp.rn.d(double %root)"},
		{"float", "f32", "__nv_fdiv_rn(float 3.0, float %root)"}, {"double", "f64", "__nv_ddiv_rn(double 3.0, double %root)"},
		{"float", "f32", "__nv_frcp_rn(float %root)"}, {"double", "f64", "__nv_drcp_rn(double %root)"},
		{"float", "f32", "__nv_fast_fdividef(float 3.0, float %root)"},
		{"float", "f32", "__nv_powif(float %root, i32 -1)"}, {"double", "f64", "__nv_powi(double %root, i32 -1)"},
		{"float", "f32", "__nv_powf(float %root, float -1.0)"}, {"double", "f64", "__nv_pow(double %root, double -1.0)"},
		{"float", "f32", "__nv_rsqrtf(float %root)"}, {"double", "f64", "__nv_rsqrt(double %root)"},
	} {
		scenes = append(scenes, scene{c[2], fill(operands+"%y = call FLOAT @"+c[2]+test, "FLOAT", c[0], "SUFFIX", c[1]), always(5)})
	}
	runScenes(t, target.SM50, scenes)
}
