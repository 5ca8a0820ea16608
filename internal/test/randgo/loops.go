package randgo

import (
	"context"
	_ "embed" // for the runner
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// Loops is a file with the kernel Run, whose loops index slices by arithmetic on their counters. It is for
// the compiler's removal of checks, so its trials have the shortest slices that will do, and shorter ones.
//
//	func Run(a, b, c int, x, y, out []int32)
//
// Element i of x is 3i+1, and of y, 5i+2. Each thread has [LoopOutputs] elements of out.
type Loops struct {
	Name   string
	Source string
	Inputs [][3]int64
}

// The shape of a launch of [Loops].
const (
	LoopBlocks  = 2
	LoopThreads = 3
	LoopOutputs = 2
)

// LoopTrial is what Go does for some arguments.
type LoopTrial struct {
	Input   [3]int64
	Lengths [2]int
	Out     []int32
	// Panics has the line and the message of each thread's, or "".
	Panics []string
}

//go:embed loops_runner.txt
var loopsRunner string

//go:embed loops_gpu.txt
var loopsGPU string

// LoopTrials builds the programs with the go command, in the empty folder dir, and returns the trials of each.
func LoopTrials(ctx context.Context, dir string, programs []*Loops) (trials [][]LoopTrial, err error) {
	files := map[string]string{"runner.go": loopsRunner, "gpu/gpu.go": loopsGPU}
	var imports, kernels string
	for i, p := range programs {
		files[fmt.Sprintf("p%d/%s", i, FileName)] = strings.Replace(p.Source, gpuImport, `"reference/gpu"`, 1)
		imports += fmt.Sprintf("import p%d \"reference/p%[1]d\"\n", i)
		kernels += fmt.Sprintf("p%d.Run,\n", i)
	}
	files["kernels.go"] = "package main\n" + imports + "var kernels = []kernel{\n" + kernels + "}\n"
	err = goRun(ctx, dir, files, programs, &trials)
	return trials, err
}

const loopsStart = `package program

import ` + gpuImport + `

type view struct {
	data []int32
	n    int
}

//go:noinline
func at(x []int32, i int) int32 { return x[i] }

` + kernelMark + `
func Run(a, b, c int, x, y, out []int32) {
	o := (*[2]int32)(out[2*gpu.GlobalX():])
	v, moved := view{y, b}, a
	_, _, _ = o, v, moved
`

// NewLoops returns the program of a seed.
func NewLoops(seed uint64) *Loops {
	g := &looper{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.typ = g.oneOf("int", "int", "int32", "int32", "int32", "uint32", "uint64", "int8", "int8", "uint8")
	g.text.WriteString(loopsStart)
	for range 1 + g.IntN(2) {
		g.loop(g.IntN(3) == 0, 1+g.IntN(2))
	}
	g.line("}")
	p := &Loops{Name: fmt.Sprint("seed", seed), Source: g.text.String(), Inputs: make([][3]int64, 24)}
	for i := range p.Inputs {
		for j := range p.Inputs[i] {
			p.Inputs[i][j] = g.input(i)
		}
	}
	return p
}

// looper is the state of one such program in the making.
type looper struct {
	*rand.Rand
	text     strings.Builder
	typ      string   // of most numbers
	counters []string // in scope
	names    int
}

// input returns a small number, or for the later trials often one where some type wraps.
func (g *looper) input(trial int) int64 {
	if trial < 8 || g.IntN(2) > 0 {
		return g.Int64N(9) - int64(trial%2*2)
	}
	edges := []int64{1 << 7, 1 << 31, 1 << 32, 1 << 62, math.MinInt64}
	if strings.HasSuffix(g.typ, "8") {
		edges = []int64{1 << 6, 1 << 7, 1 << 7}
	}
	return edges[g.IntN(len(edges))]*(1-2*g.Int64N(2)) + g.Int64N(9) - 4
}

func (g *looper) oneOf(list ...string) string { return list[g.IntN(len(list))] }

func (g *looper) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *looper) small() string { return fmt.Sprint(1 + g.IntN(4)) }

// fixed returns a number that few loops change. If uniform is set, it is the same throughout a block.
func (g *looper) fixed(uniform bool) string {
	x := g.oneOf("a", "a", "b", "b", "c", "c", "b", "len(x)", "len(y)", "gpu.BlockX()", "gpu.BlockDimX()", "a+b", "c*2")
	if !uniform && g.IntN(4) == 0 {
		x = g.oneOf("gpu.ThreadX()", "gpu.GlobalX()", "moved", "v.n")
	}
	return g.typ + "(" + x + ")"
}

// number returns arithmetic on the counters, which is never a constant.
func (g *looper) number(depth int) string {
	if depth == 0 || g.IntN(5) == 0 {
		if len(g.counters) == 0 || g.IntN(4) == 0 {
			return g.fixed(false)
		}
		return g.oneOf(g.counters...)
	}
	x, y := g.number(depth-1), g.number(depth-1)
	switch g.IntN(12) {
	case 0, 1, 2:
		return fmt.Sprintf("(%s %s %s)", x, g.oneOf("+", "+", "-", "*"), g.fixed(false))
	case 3, 4:
		return fmt.Sprintf("(%s %s %s)", x, g.oneOf("+", "+", "-", "*", "&"), y)
	case 5:
		return fmt.Sprintf("(%s - %s)", g.fixed(false), x)
	case 6:
		return fmt.Sprintf("%s(%s, %s)", g.oneOf("min", "max"), x, g.oneOf(y, "0", g.fixed(false)))
	case 7:
		return fmt.Sprintf("%s(%s(%s))", g.typ, g.oneOf("int8", "uint8", "int32", "uint32", "int"), x)
	case 8:
		return fmt.Sprintf("(%s %s (%s | 1))", x, g.oneOf("%", "%", "/"), g.fixed(false))
	}
	return fmt.Sprintf("(%s %s %s)", x, g.oneOf("+", "+", "-", "-", "*", "/", "%", "&", "<<", ">>"), g.small())
}

// loop writes one that ends after a few rounds at most. If meets is set, its threads all take the same rounds.
func (g *looper) loop(meets bool, depth int) {
	g.names++
	i, j, fuel := fmt.Sprint("i", g.names), fmt.Sprint("j", g.names), fmt.Sprint("fuel", g.names)
	from, to, step := g.fixed(meets), g.fixed(meets), g.oneOf("1", "1", g.small(), g.fixed(meets))
	if !meets && len(g.counters) > 0 && g.IntN(2) == 0 {
		to = g.number(1)
	}
	if g.IntN(2) == 0 {
		from = g.typ + "(0)"
	}
	g.line("%s, %s := 0, %s\n_ = %[2]s", fuel, j, g.fixed(false))
	if g.IntN(8) == 0 {
		g.line("//gonvvm:unroll 2")
	}
	switch form := g.IntN(10); {
	case form == 0:
		g.line("for %s := range %s {", i, to)
	case form == 1 && !meets && !strings.HasSuffix(g.text.String(), "unroll 2\n"):
		g.line("for %s := range gpu.GridStride(%s) {", i, to)
	case form == 2:
		g.line("for %s := %s; %[1]s+%[3]s %s %s; %[1]s += %[6]s {", i, from, g.small(), g.oneOf("<", "<="), to, step)
	case form == 3, form == 4:
		g.line("for %s := %s; %[1]s %[3]s %s; %[1]s -= %[5]s {", i, to, g.oneOf(">", ">="), from, step)
	case form == 5:
		g.line("for %s := %s; %[1]s %[3]s; %[1]s %[4]s {", i, to, g.oneOf("> 0", "!= 0", "< 9"), g.oneOf("/= 2", ">>= 1", "*= 2"))
	default:
		g.line("for %s := %s; %[1]s %[3]s %s; %[1]s += %[5]s {", i, from, g.oneOf("<", "<", "<", "<=", "!="), to, step)
	}

	g.line("_ = %s\nif %s++; %[2]s > 12 {\n%s\nbreak\n}", i, fuel, g.oneOf("", "o[1] += int32("+i+")"))
	outer := g.counters
	g.counters = append(outer[:len(outer):len(outer)], i, i, i, j)
	for range 1 + g.IntN(2) {
		g.statement(2)
	}
	if depth > 1 {
		g.loop(meets && g.IntN(2) == 0, depth-1)
	}
	if meets {
		g.line("gpu.Barrier()")
	} else if g.IntN(8) == 0 {
		g.line("if %s == %s {\n%s\n}", i, g.fixed(false), g.oneOf("continue", i+" += "+g.small(), i+" -= "+g.small()))
	}
	g.line("%s %s %s\n}", j, g.oneOf("+=", "+=", "-="), g.oneOf(g.small(), g.fixed(false), i))
	g.counters = outer
}

// statement writes one that has at most one check on each line, so that the order of two does not matter.
func (g *looper) statement(depth int) {
	index, slice := g.number(g.IntN(3)), g.oneOf("x", "x", "y", "v.data")
	read := func(index string) { g.line("o[0] = o[0]*31 + %s[%s]\no[1]++", slice, index) }
	switch kind := g.IntN(14); {
	case kind == 0 && depth > 0, kind == 1 && depth > 0:
		g.line("if %s %s %s {", g.number(g.IntN(2)), g.oneOf("<", "<=", ">", ">="), g.oneOf(g.small(), g.number(1)))
		g.statement(depth - 1)
		g.line("} else {")
		g.statement(depth - 1)
		g.line("}")
	case kind == 2:
		g.line("if %s %s && %[1]s %[3]s %s {", index, g.oneOf(">= 0", "> 0", "!= 0"), g.oneOf("<", "<="), g.fixed(false))
		read(index + g.oneOf("", "", "+1", "-1"))
		g.line("}")
	case kind == 3:
		g.line("{\nk := %s\nif k %s {\nk = %s\n}", index, g.oneOf("< 1", ">= "+g.fixed(false)), g.oneOf("0", g.number(1)))
		read("k")
		g.line("}")
	case kind == 4:
		g.line("o[1] += int32(len(%s[%s]))", slice, g.oneOf(index+":", ":"+index))
	case kind == 5:
		g.line("%s", g.oneOf("moved++", "v.data = x", "v.data = v.data[len(v.data)/2:]", "o[1] += at(x, int("+index+"))", "o[1] += 9 / int32("+g.fixed(false)+")"))
	case kind == 6:
		g.line("if uint(%s) < uint(%s) {", index, g.fixed(false))
		read(index)
		g.line("}")
	default:
		read(index)
	}
}
