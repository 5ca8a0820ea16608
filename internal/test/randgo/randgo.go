// Package randgo turns a seed into a kernel in Go source, whose results the Go
// specification defines to the bit. The Go compiler and package gosrc must then agree.
//
// It is written from the specification, and shares nothing with package gosrc. What the
// specification leaves open is kept out: the order of a call and a read of what the call
// writes, the order of two panics in one statement, fused arithmetic, conversions of floats
// that are out of range, and the bits of a NaN.
package randgo

import (
	_ "embed" // for the prelude
	"fmt"
	"go/format"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

// The shape of every program.
const (
	Threads = 16
	// Each thread reads integers, then the bits of float64s, and then those of float32s.
	intWords, floatWords = 8, 4
	inputWords           = intWords + 2*floatWords
	// workLen is how many elements of device memory each thread has for itself.
	workLen = 4
)

// FileName is the name to compile a program under.
const FileName = "program.go"

// Program is a file with the kernel Run, and the input of each thread.
type Program struct {
	Seed   uint64
	Source string
	Input  [Threads][inputWords]uint64
	// Columns is the number of words that each thread writes. Each is a hash of the
	// values that one call of put has seen.
	Columns int
}

//go:embed prelude.txt
var prelude string

// The Go compiler gets the file without these two, and so needs no other module.
const (
	gpuImport  = `"github.com/gonvvm/gonvvm/kernel/gpu"`
	kernelMark = "//gonvvm:kernel"
)

// generator is the state of one program in the making.
type generator struct {
	*rand.Rand
	decls   strings.Builder
	names   int
	columns int
	// risky is set for a program that has statements which can panic.
	risky bool

	known map[string]*typ
	// scalars and values are the program's types: the numbers, and these with all other
	// types that hold no reference.
	scalars, values []*typ
	constants       map[*typ][]string
	tables          []variable
	funcs           []*function

	body
}

// New returns the program of a seed.
func New(seed uint64) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0x676f)), known: map[string]*typ{}, constants: map[*typ][]string{}}
	g.risky = g.oneIn(3)
	g.declareTypes()
	g.declareConstants()
	g.declareTables()
	for range 2 + g.IntN(4) {
		g.declareFunction()
	}
	work := g.declareThread()

	p := &Program{Seed: seed, Columns: g.columns}
	text := fmt.Sprintf(`package program

import (
	"math"
	"math/bits"

	%s
)

const inputWords, columns, workLen = %d, %d, %d

%s
%s
// Thread is one thread on the host.
func Thread(in, out []uint64) {
	var work [workLen]%[7]s
	thread(in[:inputWords:inputWords], out, work[:])
}

%[8]s
func Run(in, out []uint64, work []%[7]s) {
	t := int(gpu.GlobalX())
	thread(in[t*inputWords:][:inputWords:inputWords], out[t*columns:(t+1)*columns], work[t*workLen:][:workLen:workLen])
}
`, gpuImport, inputWords, g.columns, workLen, prelude, &g.decls, work.name, kernelMark)
	p.Source = string(must.Get(format.Source([]byte(text))))
	for t := range p.Input {
		p.Input[t] = g.input()
	}
	return p
}

// Line returns line n of the source, counted from 1.
func (p *Program) Line(n int) string {
	if lines := strings.Split(p.Source, "\n"); 1 <= n && n <= len(lines) {
		return strings.TrimSpace(lines[n-1])
	}
	return ""
}

// lineOf returns the number of the line that writes a column.
func (p *Program) lineOf(column int) int {
	before, _, _ := strings.Cut(p.Source, fmt.Sprintf("s.put(%d, ", column))
	return 1 + strings.Count(before, "\n")
}

func (g *generator) declare(format string, args ...any) {
	fmt.Fprintf(&g.decls, format+"\n\n", args...)
}

// name returns a name that nothing else has.
func (g *generator) name(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) oneOf(words ...string) string { return pick(g, words) }

func pick[T any](g *generator, list []T) T { return list[g.IntN(len(list))] }

// where returns the items of list that suit.
func where[T any](list []T, suits func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !suits(x) })
}
