package conformance

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// maze is a random graph. Each step stirs a state, which chooses among a block's three ways on.
type maze [][3]int

const mazeSteps = 20

func newMaze(seed uint64) maze {
	random := rand.New(rand.NewPCG(seed, 0))
	m := make(maze, 3+random.IntN(6))
	for i := range m {
		m[i] = [3]int{random.IntN(len(m)), random.IntN(len(m)), (i + 1) % len(m)}
	}
	return m
}

func (m maze) walk(state uint32) uint32 {
	for at, left := int(state&1), mazeSteps; ; at = m[at][state>>8%3] {
		if state, left = state*2654435761+uint32(at), left-1; left == 0 {
			return state
		}
	}
}

func (m maze) text(name string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `define ptx_kernel void @%s(ptr addrspace(1) %%out) {
entry:
  %%t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %%p = getelementptr i32, ptr addrspace(1) %%out, i32 %%t
  %%odd = trunc i32 %%t to i1
  br i1 %%odd, label %%b1, label %%b0
`, name)
	for i, ways := range m {
		var states, lefts []string
		if i < 2 {
			states, lefts = []string{"[%t, %entry]"}, []string{fmt.Sprintf("[%d, %%entry]", mazeSteps)}
		}
		for from := range m {
			for _, to := range m[from] {
				if to == i {
					states, lefts = append(states, fmt.Sprintf("[%%s%d, %%on%[1]d]", from)), append(lefts, fmt.Sprintf("[%%l%d, %%on%[1]d]", from))
				}
			}
		}
		b.WriteString(strings.ReplaceAll(fmt.Sprintf(`b#:
  %%state# = phi i32 %s
  %%left# = phi i32 %s
  %%m# = mul i32 %%state#, 2654435761
  %%s# = add i32 %%m#, #
  %%l# = sub i32 %%left#, 1
  %%done# = icmp eq i32 %%l#, 0
  br i1 %%done#, label %%end#, label %%on#
end#:
  store i32 %%s#, ptr addrspace(1) %%p
  ret void
on#:
  %%high# = lshr i32 %%s#, 8
  %%way# = urem i32 %%high#, 3
  switch i32 %%way#, label %%b%d [i32 1, label %%b%d i32 2, label %%b%d]
`, strings.Join(states, ", "), strings.Join(lefts, ", "), ways[0], ways[1], ways[2]), "#", fmt.Sprint(i)))
	}
	return b.String() + "}\n"
}

func TestCyclesWithSeveralEntries(t *testing.T) {
	t.Parallel()
	const mazes, threads = 8, 64
	var text string
	for seed := range uint64(mazes) {
		text += newMaze(seed).text(fmt.Sprint("maze", seed))
	}
	check := func(t *testing.T, g *gputest.GPU) {
		for seed := range uint64(mazes) {
			out := gputest.Alloc[uint32](g, threads)
			g.Launch(fmt.Sprint("maze", seed), gputest.Shape(1, threads), out)
			for i, got := range gputest.Download(g, out) {
				if want := newMaze(seed).walk(uint32(i)); got != want {
					t.Fatalf("maze %d: thread %d has %d, want %d", seed, i, got, want)
				}
			}
		}
	}
	m := must.Get(parse.Text("mazes.ll", text))
	gputest.Run(t, m, check)

	printed := must.Get(m.Text(ir.NVVM7, 0))
	lowered := must.Get(parse.Text("lowered.ll", printed))
	for _, f := range lowered.LLIR().Funcs {
		if len(f.Blocks) > 0 && (flow.New(f).IrreducibleEntries() != nil || flow.New(m.Func(f.Name()).LLIR()).IrreducibleEntries() == nil) {
			t.Errorf("%s was not irreducible, or still is", f.Name())
		}
	}
	if n := strings.Count(must.Get(m.Text(ir.NVVM7, target.SM70)), ptx.Yield); n < mazes {
		t.Errorf("%d cycles yield, want one or more in each of %d mazes", n, mazes)
	}
	if must.Get(lowered.Text(ir.NVVM7, 0)) != printed {
		t.Error("lowering it again changes it")
	}
	check(t, gputest.Simulate(t, lowered))
}

func TestCountingDownFromAQuotient(t *testing.T) {
	t.Parallel()
	m := must.Get(parse.Text("down.ll", `
define ptx_kernel void @down(ptr addrspace(1) %out, i32 %x) {
entry:
  %start = urem i32 %x, 7
  %bound = add i32 %start, 1
  br label %loop
loop:
  %i = phi i32 [%start, %entry], [%next, %body]
  %within = icmp ult i32 %i, %bound
  br i1 %within, label %body, label %end
body:
  %p = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store volatile i32 %bound, ptr addrspace(1) %p
  %next = sub i32 %i, 1
  br label %loop
end:
  ret void
}`))
	gputest.Run(t, m, func(t *testing.T, g *gputest.GPU) {
		out := gputest.Alloc[int32](g, 4)
		g.Launch("down", gputest.Shape(1, 1), out, 9)
		if got := gputest.Download(g, out); [4]int32(got) != [...]int32{3, 3, 3, 0} {
			t.Errorf("got %v", got)
		}
	})
	t.Run("the loop stays", func(t *testing.T) {
		p := gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, m, "libnvvm-13.0", target.SM90) })
		golden.Match(t, p.PTX, "CHECK: [[LOOP:BB0_[0-9]+]]:\nCHECK: st.volatile\nCHECK: bra {{.*}}[[LOOP]];")
	})
}
