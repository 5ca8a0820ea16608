package workaround_test

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
)

var builds = flag.String("builds", "", `back ends and targets to try in place of each reproducer's own, such as "llc-22 sm_90,llc-19 sm_80"`)

// Each reproducer is right with its work-around, and wrong without. With -builds and -v, the
// log says instead which work-arounds another back end needs.
func TestEachIsStillNeeded(t *testing.T) {
	files := must.Get(filepath.Glob("testdata/*.ll"))
	for _, w := range workaround.All() {
		if !slices.Contains(files, filepath.Join("testdata", w.Name+".ll")) {
			t.Errorf("%s has no reproducer", w.Name)
		}
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".ll")
		t.Run(name, func(t *testing.T) {
			r := load(t, name)
			must.Get(r.run(gputest.Simulate(t, r.module).Module))
			w := workaround.All()[slices.IndexFunc(workaround.All(), func(w *workaround.Workaround) bool { return w.Name == name })]
			for build := range strings.SplitSeq(cmp.Or(*builds, r.comments["BUILD"]), ",") {
				var with outcome
				t.Run(build+"/with", func(t *testing.T) {
					with = r.compile(t, build)
					if bug := r.bugIn(t, with, true); bug != "" {
						t.Error(bug)
					}
				})
				t.Run(build+"/without", func(t *testing.T) {
					without := r.compile(t, build, name, r.comments["ALSO"])
					var bug string
					if without.Program == nil || with.Program == nil || without.Program.PTX != with.Program.PTX {
						bug = r.bugIn(t, without, w.Affects == 0 && r.comments["PTX"] == "")
					}
					if t.Log(cmp.Or(bug, "not needed")); bug == "" && *builds == "" {
						t.Error("the reproducer is right without the work-around")
					}
				})
			}
		})
	}
}

// bugIn returns what is wrong with o, or "". A back end's bug must show on the simulator, so
// only those of ptxas need the GPU. Without one it then skips the test.
func (r reproducer) bugIn(t *testing.T, o outcome, onGPU bool) string {
	switch sign := r.comments["PTX"]; {
	case o.Failure != "":
		return o.Failure
	case sign != "" && regexp.MustCompile(sign).MatchString(o.Program.PTX):
		return "the PTX matches " + sign
	}
	if bug := r.differsOnSimulator(t, o.Program); bug != "" || !onGPU {
		return bug
	}
	return r.differs(t, o.Program)
}

func TestNamesInTheVariable(t *testing.T) {
	m := must.Get(parse.File("testdata/shl-nsw.ll"))
	for names, want := range map[string]string{"": "shl i32", "odd-bswap, shl-nsw": "shl nsw i32", "shl-nws": "did you mean"} {
		t.Setenv(workaround.Variable, names)
		if text, err := m.Text(ir.Opaque, 0); !strings.Contains(fmt.Sprint(text, err), want) {
			t.Errorf("%q gives no %q: %v\n%s", names, want, err, text)
		}
	}
}
