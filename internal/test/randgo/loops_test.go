package randgo_test

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var loopCount = flag.Uint64("loops", 18, "how many programs of loops to run")

//go:embed testdata/edges.go
var edgesSource string

func edges() *randgo.Loops {
	p, numbers := &randgo.Loops{Name: "edges", Source: edgesSource}, []int64{-128, -1, 0, 5, 120, 125, 127}
	for c := range int64(strings.Count(edgesSource, "\tcase ")) {
		for _, a := range numbers {
			for _, b := range numbers {
				p.Inputs = append(p.Inputs, [3]int64{a, b, c})
			}
		}
	}
	return p
}

// TestLoops holds the versions of loops to Go's results and panics. The back ends take turns.
func TestLoops(t *testing.T) {
	programs := []*randgo.Loops{edges()}
	for seed := range *loopCount {
		programs = append(programs, randgo.NewLoops(*first+seed))
	}
	trials := gputest.Recorded(t, func() [][]randgo.LoopTrial { return must.Get(randgo.LoopTrials(t.Context(), t.TempDir(), programs)) })
	for i, p := range programs {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			defer func() {
				if t.Failed() {
					t.Log(p.Source)
				}
			}()
			m, err := gosrc.Text(randgo.FileName, p.Source, gosrc.Options{})
			must.Succeed(t, err)
			tryLoops(t, gputest.Simulate(t, m), trials[i])

			toolchain := testenv.Names()[(int(*first)+i)%len(testenv.Names())]
			program := gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, m, toolchain, target.SM80) })
			t.Run(toolchain, func(t *testing.T) { tryLoops(t, gputest.SimulatePTX(t, program), trials[i]) })
			t.Run("gpu", func(t *testing.T) {
				g := gputest.Load(t, program)
				gpuTurn.Lock()
				t.Cleanup(gpuTurn.Unlock) // after the buffers have been freed
				tryLoops(t, g, trials[i])
			})
		})
	}
}

func tryLoops(t *testing.T, g *gputest.GPU, trials []randgo.LoopTrial) {
	k := must.Get(g.Module.Kernel("Run"))
	type key struct{ slice, length int }
	buffers := map[key]*device.Buffer[int32]{}
	for _, want := range trials {
		args := []any{int(want.Input[0]), int(want.Input[1]), int(want.Input[2])}
		for slice, n := range want.Lengths {
			if buffers[key{slice, n}] == nil {
				data := make([]int32, n)
				for i := range data {
					data[i] = int32((3+2*slice)*i + 1 + slice)
				}
				buffers[key{slice, n}] = gputest.Upload(g, data)
			}
			args = append(args, buffers[key{slice, n}])
		}
		out := gputest.Upload(g, make([]int32, len(want.Out)))
		g.Must(k.Launch(gputest.Shape(randgo.LoopBlocks, randgo.LoopThreads), append(args, out)...))
		err := g.Device.Synchronize()
		got, from, to := gputest.Download(g, out), 0, len(want.Out)
		right := err == nil && !slices.ContainsFunc(want.Panics, func(p string) bool { return p != "" })
		if failure, ok := errors.AsType[*device.CheckError](err); ok { // the other threads may have been stopped
			thread := failure.Block[0]*randgo.LoopThreads + failure.Thread[0]
			from, to = thread*randgo.LoopOutputs, (thread+1)*randgo.LoopOutputs
			right = fmt.Sprintf("%d: %s", failure.Stack[0].Pos.Line, failure.Message) == want.Panics[thread]
		}
		if !right || !slices.Equal(got[from:to], want.Out[from:to]) {
			t.Fatalf("got %v and the error %v\nwant %+v", got, err, want)
		}
	}
}
