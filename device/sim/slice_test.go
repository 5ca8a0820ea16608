package sim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
)

func loadText(t *testing.T, dev *device.Device, text string) *device.Module {
	t.Helper()
	m, err := parse.Text("k.ll", text)
	must.Succeed(t, err)
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{})
	must.Succeed(t, err)
	return mod
}

// Each of a warp's threads takes one of the view's 32 elements, moved by a shift.
func TestAViewHasItsOwnBounds(t *testing.T) {
	type boxed struct {
		Shift int32
		View  *device.Buffer[int32]
	}
	for _, access := range []string{
		"store i32 1, ptr %p",
		"%x = load i32, ptr %p",
		"%x = load i8, ptr %p",
		"atomicrmw add ptr %p, i32 1 monotonic",
		"cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic",
		"call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 4, i1 false)",
		"%a = alloca i32 call void @llvm.memcpy.p0.p0.i32(ptr %a, ptr %p, i32 4, i1 false)",
		"%g = addrspacecast ptr %p to ptr addrspace(1) call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %own, ptr addrspace(1) %g)",
		"store ptr %p, ptr addrspace(3) %own %q = load ptr, ptr addrspace(3) %own store i32 1, ptr %q",
	} {
		for _, unchecked := range []bool{false, true} {
			dev := open(t, sim.Options{NoRaceChecks: unchecked})
			mod := loadText(t, dev, `@s = addrspace(3) global [32 x i64] undef @table = addrspace(1) global [96 x i32] zeroinitializer
				define ptx_kernel void @k(ptr %whole, {i32, ptr} %box) {
				%shift = extractvalue {i32, ptr} %box, 0 %view = extractvalue {i32, ptr} %box, 1
				%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() %i = add i32 %tid, %shift
				%p = getelementptr i32, ptr %view, i32 %i %own = getelementptr i64, ptr addrspace(3) @s, i32 %tid
				`+access+"\nret void }")
			for _, whole := range []*device.Buffer[int32]{must.Get(device.Alloc[int32](dev, 96)), must.Get(device.Variable[int32](mod, "table"))} {
				for shift, want := range map[int32]string{0: "<nil>", -1: "at offset -4 of a view", 1: "at offset 128 of a view"} {
					must.Succeed(t, must.Get(mod.Kernel("k")).Launch(shape(1, 32), whole, boxed{shift, whole.Slice(3, 90).Slice(2, 34)}))
					if err := dev.Synchronize(); !strings.Contains(fmt.Sprint(err), want) || err != nil && ruleOf(err) != "out-of-bounds" {
						t.Errorf("%s, moved by %d, gives %v", access, shift, err)
					}
				}
			}
		}
	}
}

func TestViewsOfOneBufferAreOneMemory(t *testing.T) {
	dev := open(t, sim.Options{})
	mod := loadText(t, dev, `define ptx_kernel void @numbers(ptr %a, ptr %b, ptr %out) {
		%next = getelementptr i32, ptr %a, i32 1 %same = icmp eq ptr %next, %b %s = zext i1 %same to i64 store i64 %s, ptr %out
		%n = ptrtoint ptr %b to i64 %out1 = getelementptr i64, ptr %out, i32 1 store i64 %n, ptr %out1
		%out2 = getelementptr i64, ptr %out, i32 2 store ptr %next, ptr %out2 cmpxchg ptr %out2, ptr %b, ptr %a monotonic monotonic
		ret void }
		define ptx_kernel void @both(ptr %a, ptr %b) {
		%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() %first = icmp eq i32 %tid, 0 %next = getelementptr i32, ptr %a, i32 1
		%p = select i1 %first, ptr %next, ptr %b store i32 7, ptr %p ret void }
		define ptx_kernel void @wide(ptr %a) { store i32 0, ptr %a store i64 0, ptr %a ret void }`)
	data, out := must.Get(device.Alloc[int32](dev, 6)), must.Get(device.Alloc[uint64](dev, 3))
	launch := func(name string, threads int, args ...any) string {
		must.Succeed(t, must.Get(mod.Kernel(name)).Launch(shape(1, threads), args...))
		return ruleOf(dev.Synchronize())
	}
	launch("numbers", 1, data.Slice(1, 3), data.Slice(2, 4), out)
	if got, start := must.Get(out.Download()), uint64(data.Address()); !slices.Equal(got, []uint64{1, start + 8, start + 4}) {
		t.Errorf("got %x for a buffer at %x", got, start)
	}
	got := []string{
		launch("both", 2, data.Slice(1, 3), data.Slice(3, 4)),
		launch("both", 2, data.Slice(1, 3), data.Slice(2, 4)),
		launch("both", 2, data.Slice(0, 1), data.Slice(1, 4)),
		launch("both", 2, data.Slice(1, 3), data.Slice(4, 4)),
		launch("wide", 1, data.Slice(1, 3)),
		launch("wide", 1, data.Slice(4, 5)),
	}
	if want := []string{"<nil>", "race", "out-of-bounds", "out-of-bounds", "misaligned", "out-of-bounds"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := must.Get(data.Download()); !slices.Equal(got, []int32{0, 0, 7, 7, 0, 0}) {
		t.Errorf("got %v", got)
	}
}
