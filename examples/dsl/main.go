// Command dsl compiles a small array language into one fused kernel, with the
// dynamic builder of package ir alone. It runs the kernel on made-up inputs, on the GPU
// or else the simulator, and checks the result against an evaluator in Go.
//
//	go run ./examples/dsl
//	go run ./examples/dsl -in a:f32,b:i32 -scalar k:f64 -e 'sum(k*a*b)' -emit ptx
//	go run ./examples/dsl -in a:f32 program.txt
//
// # The language
//
// A program is statements about one element, separated by line ends or semicolons.
//
//	let p = a*b                         # a temporary
//	out = where(a > 0, p + exp(c), 0)   # an output array
//	dot = sum(p)                        # an output number
//	max(out, 1)                         # an output called result
//
// The operators, from loosest to tightest, are ||, &&, the six comparisons, + and -,
// * and /, and unary - and !. The functions are where, min, max, abs, sqrt, exp,
// log, the casts i32, i64, f32 and f64, and sum, which must be a whole output.
//
// An operation on numbers has the latest of their types in this list:
//
//	integer literal, i32, i64, float literal, f32, f64
//
// Division, sqrt, exp and log count as having a float literal among their operands.
// An expression with a literal's type is computed in the type of what it meets, or
// else in i64 or f64. So 2*a + 0.5 is f32 if a is, and f64 if a is i32. A bool is no
// number, but can be cast to one or summed. Integers wrap; a float that is cast to
// one is clamped. Sums are added in i64 or f64.
//
// # The compiler
//
// lex.go and parse.go make a tree, and check.go gives it types. fuse.go builds the
// kernel, with emit.go for expressions and reduce.go for sums. errors.go shows the
// errors of all of them. run.go launches the kernel; eval.go and expect.go check it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const demo = `out = where(a > 0, a*b + exp(c), 0)
dot = sum(a*b)
`

var demoInputs = []input{{name: "a", typ: f32}, {name: "b", typ: f32}, {name: "c", typ: f32}}

// maxElements keeps the check on the host within a few gigabytes.
const maxElements = 1 << 24

// job is what the command line asks for.
type job struct {
	file, source string
	inputs       []input
	elements     int
	emit         string
	options      nvptx.Options
}

func main() {
	j, err := readCommandLine()
	if err == nil {
		err = j.do()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, explain(err, j.source))
		os.Exit(1)
	}
}

func readCommandLine() (job, error) {
	var j job
	declarer := func(scalar bool) func(string) error {
		return func(list string) (err error) {
			j.inputs, err = declare(j.inputs, list, scalar)
			return err
		}
	}
	flag.Func("in", "input arrays, as `name:type,...`; the types are bool, i32, i64, f32 and f64", declarer(false))
	flag.Func("scalar", "input scalars, as `name:type,...`", declarer(true))
	flag.Func("e", "the `program`, in place of a file (default: a demo)", func(source string) error {
		j.file, j.source = "-e", source
		return nil
	})
	flag.IntVar(&j.elements, "n", 1_000_003, fmt.Sprint("the `number` of elements to run on, at most ", maxElements))
	flag.StringVar(&j.emit, "emit", "", "print `ir or ptx` and do nothing else")
	flag.TextVar(&j.options.Arch, "arch", j.options.Arch, "the `target`, such as sm_80 (default: the GPU's, else sm_75)")
	flag.TextVar(&j.options.Backend, "backend", j.options.Backend, "auto, llc or libnvvm")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: dsl [flags] [-e PROGRAM | FILE]")
		flag.PrintDefaults()
	}
	flag.Parse()

	switch {
	case flag.NArg() > 1, flag.NArg() == 1 && j.file != "", j.elements < 0, j.elements > maxElements, j.emit != "" && j.emit != "ir" && j.emit != "ptx":
		flag.Usage()
		os.Exit(2)
	case flag.NArg() == 1:
		source, err := os.ReadFile(flag.Arg(0))
		j.file, j.source = flag.Arg(0), string(source)
		return j, err
	case j.file == "":
		if j.file, j.source = "demo", demo; j.inputs == nil {
			j.inputs = demoInputs
		}
	}
	return j, nil
}

func (j job) do() error {
	p, err := compile(j.file, j.source, j.inputs)
	if err != nil {
		return err
	}
	if j.emit == "ir" {
		text, err := p.module.Text(dialectFor(j.options), j.options.Arch)
		fmt.Print(text)
		return err
	}
	if err := j.toPTX(p); err != nil || j.emit == "ptx" {
		return err
	}
	return j.runAndCheck(p)
}

// toPTX shows the step to PTX. The simulator does without it, so a back end may be
// missing unless one was asked for.
func (j job) toPTX(p *program) error {
	compiled, err := nvptx.Compile(context.Background(), p.module, j.options)
	if errors.Is(err, nvptx.ErrNoBackend) && j.emit == "" && j.options.Backend == nvptx.Auto {
		fmt.Println("no PTX: gonvvm doctor says how to get a back end, and libdevice")
		return nil
	}
	if err != nil {
		return err
	}
	if len(compiled.Warnings) > 0 {
		fmt.Fprintln(os.Stderr, explain(compiled.Warnings, j.source))
	}
	if j.emit == "ptx" {
		fmt.Print(compiled.PTX)
		return nil
	}
	fmt.Printf("compiled one kernel for %v with %s: %d bytes of PTX %v\n", compiled.Arch, compiled.Compiler, len(compiled.PTX), compiled.PTXVersion)
	return nil
}

func dialectFor(options nvptx.Options) ir.Dialect {
	if options.Backend == nvptx.LibNVVM && options.Arch.SM() < target.SM100.SM() {
		return ir.NVVM7
	}
	return ir.Typed
}

func (j job) runAndCheck(p *program) (err error) {
	ctx, n := context.Background(), j.elements
	dev, err := auto.Open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, dev.Close()) }()
	if !j.options.Arch.RunsOn(dev.Info().Chip) {
		j.options.Arch = 0 // the device's own
	}
	module, err := dev.Compile(ctx, p.module, j.options)
	if err != nil {
		return err
	}
	data := p.sample(n)
	got, err := p.run(dev, module, n, data)
	if err != nil {
		return err
	}
	if err := p.compareWithHost(n, data, got); err != nil {
		return err
	}
	fmt.Printf("ran on %s with %d elements: all values are right\n", dev.Info().Name, n)
	return nil
}
