package sim_test

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Lane i of the first so many reads element first + i/share*stride.
func TestProfile(t *testing.T) {
	for _, c := range []struct {
		typ                         string
		stride, first, share, lanes int
		sectors, conflicts          float64
	}{
		{"i32", 1, 0, 1, 32, 4, 0}, {"i32", 1, 1, 1, 32, 5, 0}, {"i32", 2, 0, 1, 32, 8, 1}, {"i32", 32, 0, 1, 32, 32, 31},
		{"i32", 33, 0, 1, 32, 32, 0}, {"i32", 0, 0, 1, 32, 1, 0}, {"i32", 32, 0, 8, 32, 4, 3}, {"i32", 8, 0, 1, 10, 10, 2},
		{"i8", 1, 0, 1, 32, 1, 0}, {"i8", 8, 0, 1, 32, 8, 1},
		{"i64", 1, 0, 1, 32, 8, 0}, {"i64", 2, 0, 1, 32, 16, 2},
		{"<4 x i32>", 1, 0, 1, 32, 16, 0}, {"<4 x i32>", 2, 0, 1, 32, 32, 4}, {"<4 x i32>", 8, 0, 1, 32, 32, 28},
	} {
		profile := new(sim.Profile)
		dev := open(t, sim.Options{Profile: profile, NoRaceChecks: true})
		m := must.Get(parse.Text("k.ll", fmt.Sprintf(`@s = internal addrspace(3) global [1100 x %[1]s] undef
			define ptx_kernel void @k(ptr %%p) {
				%%t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() %%in = icmp ult i32 %%t, %[5]d br i1 %%in, label %%read, label %%end
			read:
				%%n = udiv i32 %%t, %[4]d %%far = mul i32 %%n, %[2]d %%i = add i32 %%far, %[3]d
				%%global = getelementptr %[1]s, ptr %%p, i32 %%i load %[1]s, ptr %%global
				%%shared = getelementptr %[1]s, ptr addrspace(3) @s, i32 %%i load %[1]s, ptr addrspace(3) %%shared
				br label %%end
			end:
				ret void
			}`, c.typ, c.stride, c.first, c.share, c.lanes)))
		k := must.Get(must.Get(dev.Compile(t.Context(), m, nvptx.Options{})).Kernel("k"))
		must.Succeed(t, k.Launch(shape(3, 32), must.Get(device.Alloc[driver.Untyped](dev, 1<<15))))
		lines, byNumber := profile.Lines(), map[int]sim.Line{}
		for _, l := range lines {
			byNumber[l.Pos.Line] = l
		}
		if global, shared := byNumber[6], byNumber[7]; global.SectorsPerRequest != c.sectors || shared.BankConflicts != c.conflicts ||
			global.BankConflicts != 0 || shared.SectorsPerRequest != 0 || global.ActiveLanes != float64(c.lanes)/32 || byNumber[3].ActiveLanes != 1 {
			t.Errorf("%+v: got %+v", c, lines)
		}
		if c.stride == 32 && c.share == 1 && (lines[0].Pos.Line != 7 || lines[1].Pos.Line != 6) {
			t.Errorf("the worst lines do not come first: %+v", lines)
		}
	}
}
