package conformance

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/readback"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Each module reads back, and goes through the next of the back ends as bitcode and as text.
func TestRandomModulesAsBitcode(t *testing.T) {
	t.Parallel()
	names := testenv.Names()
	for seed := range 2 * *randomModules {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m, tc, arch := randomModule(seed), testenv.Named(t, names[int(seed)%len(names)]), target.SM120
			if int(seed)/len(names)%2 == 0 || !tc.Serves(arch) {
				arch = target.SM75
			}
			readback.Disassemble(t, readback.Lower(t, m, lower.Modern, arch), 22)
			lowered := readback.Lower(t, m, lower.Universal, arch)
			readback.Disassemble(t, lowered, 14, 22)
			readback.Compile(t, lowered, tc, arch)
		})
	}
}
