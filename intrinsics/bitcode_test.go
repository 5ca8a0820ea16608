package intrinsics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/readback"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// compareBitcode checks that the calls compile from bitcode as they do from text.
func compareBitcode(t *testing.T, calls []call, tc testenv.Toolchain, arch target.Arch) {
	t.Helper()
	m := moduleOf(t, calls)
	readback.Compile(t, readback.Lower(t, m, lower.Universal, arch), tc, arch)
	if tc.Options.Arch = arch; tc.Options.Backend == nvptx.LibNVVM {
		readback.Default(t, m, tc.Options)
	}
}

// Every entry reads back as bitcode: in the form for all back ends, and in that for the newer ones.
func TestEntriesAsBitcode(t *testing.T) {
	t.Parallel()
	calls := nvvmCalls()
	for in := range intrinsics.All() {
		if in.IsLibdevice() {
			calls = append(calls, someCall(in, rand.New(rand.NewPCG(*seed, 0))))
		}
	}
	m := moduleOf(t, calls)
	readback.Disassemble(t, readback.Lower(t, m, lower.Universal, target.SM100a), 14, 22)
	readback.Disassemble(t, readback.Lower(t, m, lower.Modern, target.SM100a), 22)
}
