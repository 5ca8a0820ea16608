package conformance

import (
	le "encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestCopies(t *testing.T) {
	t.Parallel()
	runScenes(t, target.SM50, slices.Concat(overlappingCopies(), byValCopies(), unalignedLoads()))
}

func overlappingCopies() (scenes []scene) {
	// The destination is 8 bytes below the source, at it, or 8 or 16 above.
	const places = `%from = getelementptr i8, ptr %mem, i32 8
		%by = and i32 %t, 3
		%to = getelementptr i64, ptr %mem, i32 %by
		%r = add i64 0, 0
		`
	for _, c := range []struct {
		typ  string
		size int
	}{
		{"[7 x i32]", 28}, {"{ i64, [11 x i8], i8, i32 }", 24}, {"<32 x i32>", 128}, {"[16 x double]", 128}, {"{ [0 x i8], [20 x ptr] }", 160},
		{"[2 x <64 x i8>]", 128}, {"{ <16 x i64>, <16 x i64> }", 256}, {"[1029 x i8]", 1029}, {"[300 x i64]", 2400},
	} {
		move := func(t int, mem []byte) uint64 {
			copy(mem[t&3*8:], mem[8:][:c.size])
			return 0
		}
		scenes = append(scenes, scene{"overlapping " + c.typ, fill(places+"%v = load T, ptr %from, align 8\n store T %v, ptr %to, align 8", "T", c.typ), move})
		if c.size > 256 {
			continue
		}
		scenes = append(scenes, scene{"a change during a copy of " + c.typ, fill(`define internal T @$get(ptr %p) { %v = load T, ptr %p, align 8
			ret T %v }
			---`+places+`%v = call T @$get(ptr %from)
			store i64 77, ptr %from
			%far = getelementptr i8, ptr %to, i32 1024
			store T %v, ptr %far, align 8`, "T", c.typ), func(t int, mem []byte) uint64 {
			copy(mem[1024+t&3*8:], mem[8:][:c.size])
			le.LittleEndian.PutUint64(mem[8:], 77)
			return 0
		}})
	}
	return scenes
}

func byValCopies() (scenes []scene) {
	for _, c := range []struct {
		typ  string
		size int
	}{
		{"{ i8, i32 }", 8}, {"{ i64, i8 }", 16}, {"[2 x { i16, i1, double }]", 32}, {"{ <3 x i16>, i8 }", 16}, {"<{ i8, i32, i8 }>", 6}, {"{ i24, i8 }", 8},
		{"{ i8, { i8, ptr } }", 24},
	} {
		for _, callee := range []string{"@$peek", "%callee"} {
			scenes = append(scenes, scene{"byval " + c.typ + " to " + callee, fill(`define i64 @$peek(ptr byval(T) align 8 %s, i32 %i) noinline {
				%p = getelementptr i8, ptr %s, i32 %i
				%b = load i8, ptr %p
				store volatile i8 0, ptr %p
				%r = zext i8 %b to i64
				ret i64 %r }
				@$slot = addrspace(1) global ptr @$peek
				---
				%i = urem i32 %t, SIZE
				%callee = load ptr, ptr addrspace(1) @$slot
				%r = call i64 CALLEE(ptr byval(T) align 8 %mem, i32 %i)`, "SIZE", c.size, "CALLEE", callee, "T", c.typ),
				func(t int, mem []byte) uint64 { return uint64(mem[t%c.size]) }})
		}
	}
	return scenes
}

func unalignedLoads() (scenes []scene) {
	for _, offset := range []int{1, 2, 6, 14} {
		scenes = append(scenes, scene{fmt.Sprint("a double at offset ", offset), fill(`@$s = internal addrspace(3) global [32 x <4 x i64>] undef
			---
			%own = getelementptr <4 x i64>, ptr addrspace(3) @$s, i32 %tid
			%bytes = load <4 x i64>, ptr %mem, align 16
			store <4 x i64> %bytes, ptr addrspace(3) %own
			call void @llvm.nvvm.barrier0()
			%at = getelementptr i8, ptr addrspace(3) %own, i32 OFFSET
			%f = load double, ptr addrspace(3) %at, align 1
			%r = bitcast double %f to i64`, "OFFSET", offset), func(_ int, mem []byte) uint64 { return le.LittleEndian.Uint64(mem[offset:]) }})
	}
	for _, c := range []struct {
		typ    string
		offset int // of the second member
	}{{"<{ i8, i32 }>", 1}, {"{ i32, i32 }", 4}, {"[2 x i32]", 4}, {"{ i8, i32 }", 4}} {
		scenes = append(scenes, scene{"an unaligned " + c.typ, fill(`%i = and i32 %t, 3
			%at = getelementptr i8, ptr %mem, i32 %i
			%v = load T, ptr %at, align 1
			%old = extractvalue T %v, 1
			%w = insertvalue T %v, i32 %t, 1
			store T %w, ptr %at, align 1
			%r = zext i32 %old to i64`, "T", c.typ), func(t int, mem []byte) uint64 {
			defer le.LittleEndian.PutUint32(mem[t&3+c.offset:], uint32(t))
			return uint64(le.LittleEndian.Uint32(mem[t&3+c.offset:]))
		}}, scene{"one member of an unaligned " + c.typ, fill(`%i = and i32 %t, 3
			%at = getelementptr i8, ptr %mem, i32 %i
			%v = load T, ptr %at, align 1
			%x = extractvalue T %v, 1
			%r = zext i32 %x to i64`, "T", c.typ), func(t int, mem []byte) uint64 { return uint64(le.LittleEndian.Uint32(mem[t&3+c.offset:])) }})
	}
	scenes = append(scenes, scene{"one member of an aligned packed struct", `%v = load <{ i8, i16, i8 }>, ptr %mem, align 4
		%x = extractvalue <{ i8, i16, i8 }> %v, 1
		%r = zext i16 %x to i64`, func(_ int, mem []byte) uint64 { return uint64(le.LittleEndian.Uint16(mem[1:])) }})
	for _, typ := range []string{"i32", "i64", "double", "<2 x i32>", "i128"} {
		scenes = append(scenes, scene{"a read-only " + typ + " that is stored across two words", fill(`%slot = alloca [4 x i64]
			%global = addrspacecast ptr %mem to ptr addrspace(1)
			%x = load T, ptr addrspace(1) %global, !invariant.load !{}
			%at = getelementptr i8, ptr %slot, i32 5
			store i64 0, ptr %slot
			store T %x, ptr %at, align 1
			%r = load i64, ptr %slot`, "T", typ), func(_ int, mem []byte) uint64 { return le.LittleEndian.Uint64(mem) << 40 }})
	}
	return scenes
}

// A kernel that writes to its parameter works on a copy.
func TestPaddingOfAKernelsParameter(t *testing.T) {
	t.Parallel()
	m := must.Get(parse.Text("padding.ll", `
define ptx_kernel void @k(ptr byval({ i8, i32 }) align 4 %s, ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %p = getelementptr i8, ptr %s, i32 %t
  %b = load volatile i8, ptr %p
  store volatile i8 0, ptr %p
  %q = getelementptr i8, ptr %out, i32 %t
  store i8 %b, ptr %q
  ret void
}`))
	for _, text := range checkFixedPoint(t, m, target.SM80) {
		described := must.Get(nvptx.Describe(must.Get(parse.Text("printed.ll", text))))
		if fields := described.Kernels[0].Params[0].Type.Fields; len(fields) != 2 || fields[1].Offset != 4 {
			t.Errorf("the printed parameter has the fields %+v", fields)
		}
	}
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[byte](g, 8)
		g.Launch("k", gputest.Shape(1, 8), struct {
			A byte
			B uint32
		}{1, 0x08070605}, out)
		if got := gputest.Download(g, out); !slices.Equal(got, []byte{1, 0, 0, 0, 5, 6, 7, 8}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestAtomicsThatBecomeLoops(t *testing.T) {
	t.Parallel()
	var scenes []scene
	for _, space := range []int{1, 3} {
		for _, typ := range []string{"i8", "i16"} {
			for _, op := range []string{"%old = atomicrmw add ptr addrspace(S) @$b, T 1 syncscope(\"device\") monotonic",
				"%old = cmpxchg ptr addrspace(S) @$b, T 5, T 6 syncscope(\"block\") monotonic monotonic"} {
				scenes = append(scenes, scene{fill(op, "S", space, "T", typ), fill(`@$a = internal addrspace(S) global T undef
					@$b = internal addrspace(S) global T undef
					@$c = internal addrspace(S) global T undef
					---
					%first = icmp eq i32 %tid, 0
					br i1 %first, label %alone, label %join
					alone: store volatile T 1, ptr addrspace(S) @$a
					store T 5, ptr addrspace(S) @$b
					store volatile T 2, ptr addrspace(S) @$c
					`+op+`
					%a = load volatile T, ptr addrspace(S) @$a
					%b = load T, ptr addrspace(S) @$b
					%c = load volatile T, ptr addrspace(S) @$c
					%ac = add T %a, %c
					%product = mul T %ac, %b
					%wide = zext T %product to i64
					br label %join
					join: %r = phi i64 [%wide, %alone], [18, %entry]`, "S", space, "T", typ), always(18)})
			}
		}
	}
	runScenes(t, target.SM60, append(scenes, scene{"a sum in shared memory that starts a loop", `@$sum = internal addrspace(3) global i64 undef
		---
		%zero = atomicrmw xchg ptr addrspace(3) @$sum, i64 0 monotonic
		%rounds = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
		call void @llvm.nvvm.barrier0()
		br label %loop
		loop: %i = phi i32 [0, %entry], [%next, %loop]
		%old = atomicrmw add ptr addrspace(3) @$sum, i64 %t64 monotonic
		%next = add i32 %i, 1
		%more = icmp ult i32 %next, %rounds
		br i1 %more, label %loop, label %done, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}
		done: call void @llvm.nvvm.barrier0()
		%r = load i64, ptr addrspace(3) @$sum`, always(32 * 31 / 2 * 32)}, scene{"every thread adds to one of three bytes", `@$bytes = internal addrspace(3) global [3 x i8] undef
		---
		%i = urem i32 %t, 3
		%p = getelementptr i8, ptr addrspace(3) @$bytes, i32 %i
		%zero = atomicrmw xchg ptr addrspace(3) %p, i8 0 monotonic
		call void @llvm.nvvm.barrier0()
		%old = atomicrmw add ptr addrspace(3) %p, i8 1 monotonic
		call void @llvm.nvvm.barrier0()
		%n = load i8, ptr addrspace(3) %p
		%r = zext i8 %n to i64`, func(t int, _ []byte) uint64 { return either(t%3 == 2, 10, 11) }}))
}

// No value shows that an access has lost the mark, so this reads the PTX.
func TestVolatileReachesThePTX(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for i, typ := range []string{
		"i1", "i8", "i48", "i64", "i128", "i256", "half", "double", "ptr", "<2 x half>", "<3 x i8>", "<4 x float>", "<2 x i128>", "<32 x i32>",
		"{ i8, i128 }", "[3 x i32]", "[200 x i32]",
	} {
		for j, space := range []string{"", " addrspace(1)", " addrspace(3)"} {
			for _, align := range []int{2, 16} {
				text.WriteString(fill(`define ptx_kernel void @kNAME(ptr addrspace(1) noalias readonly %in, ptr SPACE %out) {
					%v = load volatile TYPE, ptr addrspace(1) %in, align ALIGN, !invariant.load !{}
					store volatile TYPE %v, ptr SPACE %out, align ALIGN
					%w = load volatile TYPE, ptr SPACE %out, align ALIGN
					%next = getelementptr TYPE, ptr SPACE %out, i32 1
					store volatile TYPE %w, ptr SPACE %next, align ALIGN
					ret void
				}
				`, "NAME", fmt.Sprint(i, "_", j, "_", align), "SPACE", space, "TYPE", typ, "ALIGN", align))
			}
		}
	}
	m := must.Get(parse.Text("volatile.ll", strings.ReplaceAll(text.String(), "ptx_kernel void @k", "void @k")))
	access := regexp.MustCompile(`\.func \w+|\b(ld|st)\.\S+`)
	for _, b := range []struct {
		toolchain string
		arch      target.Arch
	}{{"llc-14", target.SM75}, {"llc-16", target.SM75}, {"llc-19", target.SM90}, {"llc-22", target.SM90}, {"libnvvm-13.0", target.SM90}, {"libnvvm-13.0", target.SM120}} {
		function, seen := "", 0
		for _, word := range access.FindAllString(gputest.Compile(t, m, b.toolchain, b.arch).PTX, -1) {
			switch {
			case strings.HasPrefix(word, ".func"):
				function = word
			case strings.Contains(word, ".volatile"):
				seen++
			case !strings.Contains(word, ".param") && !strings.Contains(word, ".local") && function != "":
				t.Errorf("%v writes %s in %s", b, word, function)
				function = ""
			}
		}
		if seen == 0 {
			t.Errorf("%v writes no volatile access", b)
		}
	}
}
