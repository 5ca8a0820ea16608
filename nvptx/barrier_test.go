package nvptx_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// One thread hands a value to the others, through a variable whose address goes nowhere.
func TestNoLoadMovesAcrossABarrier(t *testing.T) {
	type args struct {
		X   kernel.I32
		Out kernel.Global[kernel.I32]
	}
	m := ir.NewModule()
	for name, wait := range map[string]func(*kernel.Builder){"block": (*kernel.Builder).Barrier, "warp": func(k *kernel.Builder) { k.SyncWarp() }} {
		kernel.Define(m, name, func(k *kernel.Builder, p args) {
			shared := kernel.NewShared[kernel.I32](k, "shared", 2)
			k.If(k.ThreadX().Eq(k.I32(0)), func() { shared.Store(k.I32(1), p.X) })
			wait(k)
			p.Out.Store(k.ThreadX(), shared.Load(k.I32(1)))
		})
	}
	const inOrder = "CHECK: .entry\nCHECK-NOT: ld.shared\nCHECK: st.shared\nCHECK-NOT: ld.shared\nCHECK: bar.\nCHECK: ld.shared\nCHECK: st.global\n"
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		tc.Options.Arch = target.SM80
		golden.Match(t, compile(t, m, tc.Options).PTX, inOrder+inOrder)
	})
}
