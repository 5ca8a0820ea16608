// Package variant chooses the chip-specific target, such as sm_90a, for a module that
// is compiled for whatever GPU there is.
package variant

import (
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

// After returns the variant of gpu if it has all that the modules were refused for in a compile
// for gpu itself, whose error is err. Otherwise it returns zero. Asking only after a
// failure keeps every other compile from verifying twice.
func After(err error, gpu target.Arch, modules ...*ir.Module) target.Arch {
	var refused ir.Diagnostics
	if !errors.As(err, &refused) || !lacksFeature(refused) {
		return 0
	}
	specific, err := target.Parse(gpu.Base().String() + "a")
	if err != nil {
		return 0
	}
	for _, m := range modules {
		if faults, err := verify.Module(m, verify.Options{Arch: specific}); err != nil || lacksFeature(faults) {
			return 0
		}
	}
	return specific
}

func lacksFeature(faults ir.Diagnostics) bool {
	return slices.ContainsFunc(faults, func(d ir.Diagnostic) bool { return d.Rule == "target" })
}
