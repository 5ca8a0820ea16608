package lower_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

var dialects = map[string]lower.Dialect{"nvvm7": lower.NVVM7, "typed": lower.Typed, "opaque": lower.Opaque}

var options = map[string]lower.Config{
	"lines":   {LineInfo: true},
	"debug":   {LineInfo: true, Debug: true, Backend: intrinsics.LibNVVM7},
	"hide":    {Hide: lower.Hide{Lanes: true, Addresses: true, Zeros: true}},
	"splits":  {Hide: lower.Hide{Splits: 1}},
	"libnvvm": {Backend: intrinsics.LibNVVM7},
	"checks":  {Checks: lower.Checks{Report: true}},
	"relax":   {RelaxAtomics: true},
}

// Each step has a file of testdata: IR to lower, after a line "; RUN: DIALECT TARGET [OPTION]", and patterns
// for the result. To show that those test the step, they must not be met without it.
func TestSteps(t *testing.T) {
	steps := slices.Compact(slices.Sorted(slices.Values(lower.Steps())))
	if files := must.Get(filepath.Glob("testdata/*.ll")); len(files) != len(steps) {
		t.Errorf("%d files for %d steps", len(files), len(steps))
	}
	for _, name := range steps {
		t.Run(name, func(t *testing.T) {
			before := string(must.Get(os.ReadFile(filepath.Join("testdata", name+".ll"))))
			run := strings.Fields(before)[2:]
			config := options[run[2]]
			config.Dialect = dialects[run[0]]
			m := must.Get(parse.Text(name+".ll", before))
			if run[2] == "streaming" { // text has no form for a cache hint
				m.Func("f").LLIR().Blocks[0].Insts[1].(*llir.InstLoad).Metadata = llir.Metadata{ll.CacheHint("cs")}
			}
			program := must.Get(friend.WellFormed(m)).For(must.Get(target.Parse(run[1])))
			after := func() string { return printer.String(lower.Run(program, config).Lowered) }

			if golden.Match(t, after(), before); t.Failed() {
				t.Log(after())
			}
			defer lower.Omit(name)()
			if meets(t, after, before) {
				t.Error("the patterns are met without the step")
			}
		})
	}
}

// meets reports whether the text meets the patterns. Later steps may panic for want of an earlier one.
func meets(t *testing.T, text func() string, patterns string) bool {
	defer func() { _ = recover() }()
	v := &verdict{TB: t, met: true}
	golden.Match(v, text(), patterns)
	return v.met
}

type verdict struct {
	testing.TB
	met bool
}

func (v *verdict) Errorf(string, ...any) { v.met = false }
