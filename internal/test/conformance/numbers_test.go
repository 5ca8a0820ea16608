package conformance

import (
	le "encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var floatTypes = []struct {
	name, suffix string
	bits         int
	inf, quiet   uint64
}{
	{"half", "f16", 16, 0x7c00, 1 << 9}, {"bfloat", "bf16", 16, 0x7f80, 1 << 6},
	{"float", "f32", 32, 0x7f800000, 1 << 22}, {"double", "f64", 64, 0x7ff << 52, 1 << 51},
}

func TestFloatCorners(t *testing.T) {
	t.Parallel()
	runScenes(t, target.SM50, slices.Concat(boolConversions(), canonicalNaNs(), foldedNaNs(), rangedNaNs(), halfVectors()))
}

func boolConversions() (scenes []scene) {
	for _, f := range floatTypes {
		for _, sign := range []struct {
			letter string
			one    int64
		}{{"u", 1}, {"s", -1}} {
			add := func(name, text string, want func(t int, mem []byte) uint64) {
				scenes = append(scenes, scene{fill(name, "F", f.name, "S", sign.letter), fill(text, "F", f.name, "S", sign.letter, "ONE", sign.one), want})
			}
			const halves = "%n = and i32 %t, 3\n %f = uitofp i32 %n to F\n %g = fmul F %f, 0.5\n %h = fmul F %g, ONE.0\n"
			whole := func(t int, _ []byte) uint64 { return uint64(t & 3 / 2) }
			add("fptoSi F", halves+"%b = fptoSi F %h to i1\n %r = zext i1 %b to i64", whole)
			add("fptoSi.sat F", halves+"%b = call i1 @llvm.fptoSi.sat.i1."+f.suffix+
				"(F %h)\n %r = zext i1 %b to i64", whole)
			add("fptoSi of a vector of F", halves+`%v = insertelement <2 x F> zeroinitializer, F %h, i32 1
				%b = fptoSi <2 x F> %v to <2 x i1>
				%w = zext <2 x i1> %b to <2 x i32>
				%r = bitcast <2 x i32> %w to i64`, func(t int, _ []byte) uint64 { return uint64(t&3/2) << 32 })
			const back = "store volatile F %f, ptr %slot\n %g = load volatile F, ptr %slot\n %r = fptosi F %g to i64"
			odd := func(t int, _ []byte) uint64 { return uint64(int64(t&1) * sign.one) }
			add("Sitofp F", "%slot = alloca F\n %b = trunc i32 %t to i1\n %f = Sitofp i1 %b to F\n"+back, odd)
			add("Sitofp F of an extension", "%slot = alloca F\n %b = trunc i32 %t to i1\n %w = "+map[string]string{"u": "z", "s": "s"}[sign.letter]+
				"ext i1 %b to i32\n %f = Sitofp i32 %w to F\n"+back, odd)
		}
	}
	return scenes
}

func canonicalNaNs() (scenes []scene) {
	for _, f := range floatTypes {
		// Thread 0 has an infinity, and the others signalling NaNs.
		scenes = append(scenes, scene{"canonicalize " + f.name, fill(`%wide = add i64 %t64, INF
			%both = bitcast i64 %wide to <LANES x F>
			%f = extractelement <LANES x F> %both, i32 0
			%c = call F @llvm.canonicalize.SUFFIX(F %f)
			%back = insertelement <LANES x F> zeroinitializer, F %c, i32 0
			%bits = bitcast <LANES x F> %back to i64
			%r = and i64 %bits, MASK`, "LANES", 64/f.bits, "INF", f.inf, "MASK", f.inf|f.quiet,
			"SUFFIX", f.suffix, "F", f.name),
			func(t int, _ []byte) uint64 { return f.inf | either(t > 0, f.quiet, 0) }})
	}
	return scenes
}

// foldedNaNs compares two NaNs that an optimiser can compute, once it has inlined a call.
func foldedNaNs() (scenes []scene) {
	makers := []string{"fdiv F %zero, %zero", "fmul F %zero, 0x7FF0000000000000"}
	for i, predicate := range []string{"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno"} {
		for _, f := range []string{"float", "double"} {
			scenes = append(scenes, scene{predicate + " of folded " + f, fill(`define internal F @$nan(F %zero) { %x = `+makers[i%2]+`
				ret F %x }
				---
				%a = call F @$nan(F 0.0)
				%b = call F @$nan(F 0.0)
				%c = fcmp PRED F %a, %b
				%r = zext i1 %c to i64`, "0x7FF", "0x7FF", "F", f, "PRED", predicate), always(either(predicate[0] == 'u', 1, 0))})
		}
	}
	return append(scenes, scene{"either is a NaN", `%a = fdiv float 0.0, 0.0
		%b = fdiv float 0.0, 0.0
		%c = fcmp uno float %a, 0.0
		%d = fcmp uno float %b, 0.0
		%e = or i1 %c, %d
		%r = zext i1 %e to i64`, always(1)}, scene{"vectors of folded NaNs", `%a = fdiv <2 x float> zeroinitializer, <float 0.0, float 1.0>
		%b = fdiv <2 x float> zeroinitializer, <float 0.0, float 1.0>
		%c = fcmp oeq <2 x float> %a, %b
		%w = zext <2 x i1> %c to <2 x i32>
		%r = bitcast <2 x i32> %w to i64`, always(1 << 32)})
}

// rangedNaNs compares the result of a function with a bound that only NaN fails. Odd threads have NaN.
func rangedNaNs() (scenes []scene) {
	for _, c := range [][2]string{
		{"fabs.f32", "oge float %y, 0.0"}, {"fabs.f32", "ogt float %y, -1.5"},
		{"nvvm.ex2.approx.f", "ogt float %y, -1.5"}, {"nvvm.sin.approx.f", "olt float %y, 1.5"}, {"nvvm.cos.approx.f", "ole float %y, 1.5"},
	} {
		scenes = append(scenes, scene{c[0] + " " + c[1], fill(`%odd = and i32 %t, 1
			%bits = mul i32 %odd, 2143289344
			%f = bitcast i32 %bits to float
			%x = call float @llvm.nvvm.move.float(float %f)
			%y = call float @llvm.FUNCTION(float %x)
			%within = fcmp TEST
			%r = select i1 %within, i64 5, i64 9`, "FUNCTION", c[0], "TEST", c[1]), func(t int, _ []byte) uint64 { return either(t&1 == 0, 5, 9) }})
	}
	return scenes
}

func halfVectors() []scene {
	const pair = "%h = uitofp i32 %t to half\n %v = insertelement <2 x half> <half 1.0, half 1.0>, half %h, i32 0\n %sum = fadd <2 x half> %v, %v\n"
	const use = "\n %g = fadd float %f, %f\n %bits = bitcast float %g to i32\n %high = lshr i32 %bits, 16\n %r = zext i32 %high to i64"
	four := always(uint64(math.Float32bits(4) >> 16)) // a half's 2 is the high half of a float's
	return []scene{
		{"halves to float through memory", "%slot = alloca float\n" + pair + "store <2 x half> %sum, ptr %slot\n %f = load float, ptr %slot" + use, four},
		{"halves to float through an integer", pair + "%i = bitcast <2 x half> %sum to i32\n %f = bitcast i32 %i to float" + use, four},
		{"float to halves through an integer", `%f = uitofp i32 %t to float
			%i = bitcast float %f to i32
			%v = bitcast i32 %i to <2 x half>
			%sum = fadd <2 x half> %v, zeroinitializer
			%j = bitcast <2 x half> %sum to i32
			%r = zext i32 %j to i64`, func(t int, _ []byte) uint64 { return uint64(math.Float32bits(float32(t))) }},
	}
}

func TestIntegerCorners(t *testing.T) {
	t.Parallel()
	runScenes(t, target.SM50, slices.Concat(topBitShifts(), guardedShifts(), byteSwaps(), shortExtremes(), negatedExtremes()))
}

func negatedExtremes() []scene {
	const text = `%a = call i32 @llvm.nvvm.move.i32(i32 %t)
		%d = sub i32 %t, 20
		%b = call i32 @llvm.nvvm.move.i32(i32 %d)
		%e = xor i32 %t, 7
		%c = call i32 @llvm.nvvm.move.i32(i32 %e)
		%hidden = call i32 @llvm.nvvm.move.i32(i32 0)
		%minus = sub i32 ZERO, %b
		%inner = call i32 @llvm.OP.i32(i32 %a, i32 %minus)
		store i32 %b, ptr %mem
		%outer = call i32 @llvm.OP.i32(i32 %inner, i32 %c)
		%r = sext i32 %outer to i64`
	want := func(extreme func([]int) int) func(int, []byte) uint64 {
		return func(t int, mem []byte) uint64 {
			le.LittleEndian.PutUint32(mem, uint32(t-20))
			return uint64(extreme([]int{t, 20 - t, t ^ 7}))
		}
	}
	return []scene{
		{"smin of three, one negated", fill(text, "OP", "smin", "ZERO", 0), want(slices.Min)},
		{"smax of three, one negated", fill(text, "OP", "smax", "ZERO", 0), want(slices.Max)},
		{"smax of three, one negated as only ptxas sees", fill(text, "OP", "smax", "ZERO", "%hidden"), want(slices.Max)},
	}
}

func shortExtremes() (scenes []scene) {
	for op, extreme := range map[string]func(x int16) int16{
		"smin": func(x int16) int16 { return min(x, 4) }, "smax": func(x int16) int16 { return max(x, 4) },
		"umin": func(x int16) int16 { return int16(min(uint16(x), 4)) }, "umax": func(x int16) int16 { return int16(max(uint16(x), 4)) },
	} {
		scenes = append(scenes, scene{op + " of i16, compared with its bound", fill(`%n = trunc i32 %t to i16
			%x = sub i16 %n, 9
			%m = call i16 @llvm.OP.i16(i16 %x, i16 4)
			store i16 %m, ptr %mem
			%hidden = call i16 @llvm.nvvm.move.i16(i16 %m)
			%same = icmp eq i16 %hidden, 4
			%r = zext i1 %same to i64`, "OP", op), func(t int, mem []byte) uint64 {
			m := extreme(int16(t - 9))
			le.LittleEndian.PutUint16(mem, uint16(m))
			return either(m == 4, 1, 0)
		}})
	}
	slices.SortFunc(scenes, func(a, b scene) int { return strings.Compare(a.name, b.name) })
	return scenes
}

func topBitShifts() (scenes []scene) {
	for _, bits := range []int{16, 32} {
		for _, count := range []string{"TOP", "%count"} {
			scenes = append(scenes, scene{fill("shl nsw iN by "+count, "N", bits), fill(`define internal iN @$top() { ret iN TOP }
				---
				%slot = alloca iN
				%keep = alloca iW
				%odd = trunc i32 %t to i1
				%all = sext i1 %odd to iN
				store volatile iN %all, ptr %slot
				%x = load volatile iN, ptr %slot
				%count = call iN @$top()
				%y = shl nsw iN %x, `+count+`
				%z = sext iN %y to iW
				store volatile iW %z, ptr %keep
				%back = load volatile iW, ptr %keep
				%negative = icmp slt iW %back, 0
				%r = zext i1 %negative to i64`, "%all", "%mask", "TOP", bits-1, "N", bits, "W", 2*bits), func(t int, _ []byte) uint64 { return uint64(t & 1) }})
		}
	}
	return scenes
}

// guardedShifts shifts by a count whose low word is small, and whose high word is not zero in odd threads.
func guardedShifts() (scenes []scene) {
	const counts = `%slot = alloca i64
		%wide = mul i64 %t64, -9223372036854775807
		%far = and i64 %wide, -9223372036854775777
		store volatile i64 %far, ptr %slot
		%n = load volatile i64, ptr %slot
		%x = load iN, ptr %mem
		%pair = bitcast i64 %n to <LANES x iN>
		%count = extractelement <LANES x iN> %pair, i32 0
		`
	const result = "\n %s = insertelement <LANES x iN> zeroinitializer, iN %y, i32 0\n %r = bitcast <LANES x iN> %s to i64"
	for _, form := range []struct{ name, ir string }{
		{"a select", counts + "%fits = icmp ult i64 %n, N\n %moved = OP iN %x, %count\n %y = select i1 %fits, iN %moved, iN 0"},
		{"the other select", counts + "%over = icmp uge i64 %n, N\n %moved = OP iN %x, %count\n %y = select i1 %over, iN 0, iN %moved"},
		{"a branch around a call", `define internal iN @$shift(iN %x, iN %n) { %low = and iN %n, TOP
			%y = OP iN %x, %low
			ret iN %y }
			---` + counts + `%fits = icmp ult i64 %n, N
			br i1 %fits, label %near, label %join
			near: %moved = call iN @$shift(iN %x, iN %count)
			br label %join
			join: %y = phi iN [%moved, %near], [0, %entry]`},
		{"a select of vectors", counts + `%ns = insertelement <2 x i64> zeroinitializer, i64 %n, i32 1
			%cs = insertelement <2 x iN> zeroinitializer, iN %count, i32 1
			%xs = load <2 x iN>, ptr %mem
			%same = shufflevector <2 x iN> %xs, <2 x iN> undef, <2 x i32> zeroinitializer
			%fits = icmp ult <2 x i64> %ns, <i64 N, i64 N>
			%moved = OP <2 x iN> %same, %cs
			%ys = select <2 x i1> %fits, <2 x iN> %moved, <2 x iN> zeroinitializer
			%y = extractelement <2 x iN> %ys, i32 1`},
	} {
		for _, bits := range []int{32, 64} {
			for _, op := range []string{"shl", "lshr"} {
				text := form.ir + result
				if bits == 32 {
					text = fill(text, "%count = extractelement <LANES x iN> %pair, i32 0", "%count = trunc i64 %n to i32")
				}
				words := []any{"LANES", 64 / bits, "TOP", bits - 1, "N", bits, "OP", op}
				scenes = append(scenes, scene{fill("OP iN guarded by "+form.name, words...), fill(text, words...), func(t int, mem []byte) uint64 {
					mask := uint64(math.MaxUint64) >> (64 - bits)
					x := le.LittleEndian.Uint64(mem) & mask
					return either(t&1 == 0, either(op == "shl", x<<t, x>>t)&mask, 0)
				}})
			}
		}
	}
	return scenes
}

func byteSwaps() (scenes []scene) {
	for _, bytes := range []int{4, 6, 8, 10, 12, 14, 16, 18, 32} {
		// The high part is also used with its sign, which leads LLVM 7 to widen it with undefined bits.
		scenes = append(scenes, scene{fill("bswap of N bytes", "N", bytes), fill(`%low = load iLOW, ptr %mem, align 8
			%at = getelementptr i8, ptr %mem, i32 OFFSET
			%high = load i16, ptr %at
			%r = sext i16 %high to i64
			%a = zext iLOW %low to iN
			%b = zext i16 %high to iN
			%c = shl iN %b, LOW
			%x = or iN %a, %c
			%y = call iN @llvm.bswap.iN(iN %x)
			store iN %y, ptr %mem, align 8`, "LOW", 8*bytes-16, "OFFSET", bytes-2, "N", 8*bytes), func(_ int, mem []byte) uint64 {
			high := int16(le.LittleEndian.Uint16(mem[bytes-2:]))
			slices.Reverse(mem[:bytes])
			return uint64(high)
		}})
	}
	return scenes
}

// The flag is about libdevice alone, as in LLVM: the module's own product stays subnormal.
func TestFlagThatFlushesLibdevice(t *testing.T) {
	t.Parallel()
	m := must.Get(parse.Text("flag.ll", `
define ptx_kernel void @k(ptr %p) {
  %x = load float, ptr %p
  %root = call float @__nv_sqrtf(float %x)
  %twice = fadd float %x, %x
  %bits = call i32 @__nv_float_as_int(float %x)
  store float %root, ptr %p
  %q = getelementptr float, ptr %p, i32 1
  store float %twice, ptr %q
  %r = getelementptr float, ptr %p, i32 2
  store i32 %bits, ptr %r
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}`))
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		words := gputest.Upload(g, []float32{0x1p-147, 0, 0})
		g.Launch("k", gputest.Shape(1, 1), words)
		if got := gputest.Download(g, words); !slices.Equal(got, []float32{0, 0x1p-146, 0x1p-147}) {
			t.Errorf("got %x", got)
		}
	})
}
