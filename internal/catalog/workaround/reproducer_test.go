package workaround_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A reproducer is a file of testdata, whose README has the format.
type reproducer struct {
	comments map[string]string
	module   *ir.Module
	// run launches the kernel, and returns all that it wrote.
	run func(*device.Module) (any, error)
}

var comment = regexp.MustCompile(`(?m)^; ([A-Z]+): (.*)$`)

func load(t *testing.T, name string) reproducer {
	path := must.Get(filepath.Abs(filepath.Join("testdata", name+".ll")))
	r := reproducer{comments: map[string]string{}, module: must.Get(parse.File(path)), run: runWarp}
	for _, match := range comment.FindAllStringSubmatch(string(must.Get(os.ReadFile(path))), -1) {
		r.comments[match[1]] = match[2]
	}
	if seed, err := strconv.ParseUint(r.comments["KERNEL"], 10, 64); err == nil {
		k := randkernel.Add(r.module, seed)
		for i := range must.Get(strconv.ParseUint(cmp.Or(r.comments["BESIDE"], "0"), 10, 64)) {
			randkernel.Add(r.module, seed+1+i)
		}
		r.run = func(m *device.Module) (any, error) { return k.Run(m.Device(), m) }
	}
	if seed, err := strconv.ParseUint(r.comments["GO"], 10, 64); err == nil {
		p := randgo.New(seed)
		r.module = must.Get(gosrc.Text(randgo.FileName, p.Source, gosrc.Options{}))
		var threads []int // that do not panic
		for i, sim := 0, gputest.Simulate(t, r.module); i < len(p.Input); i++ {
			if _, err := p.Run(sim.Device, sim.Module, i); err == nil {
				threads = append(threads, i)
			}
		}
		if r.comments["UNCHECKED"] != "" {
			r.module = must.Get(gosrc.Text(randgo.FileName, p.Source, gosrc.Options{NoChecks: true}))
		}
		r.run = func(m *device.Module) (any, error) { return p.Run(m.Device(), m, threads...) }
	}
	return r
}

func runWarp(m *device.Module) (any, error) {
	words, random := make([]uint32, 16<<10), rand.New(rand.NewPCG(1, 2))
	for i := range words {
		if words[i] = random.Uint32(); i < target.WarpSize {
			words[i] = uint32(i)
		}
	}
	buffer := must.Get(device.Upload(m.Device(), words))
	if err := must.Get(m.Kernel("k")).Launch(gputest.Shape(1, target.WarpSize), buffer); err != nil {
		return nil, err
	}
	return buffer.Download()
}

// outcome is what the compilers make of a reproducer.
type outcome struct {
	Program *nvptx.Program
	Failure string // of the back end or of ptxas
}

// compile takes a build such as "llc-22 sm_90", and the work-arounds to switch off.
func (r reproducer) compile(t *testing.T, build string, without ...string) outcome {
	t.Setenv(workaround.Variable, strings.Join(without, ","))
	return gputest.Recorded(t, func() outcome {
		nvptx.Shutdown() // libNVVM keeps the flags of earlier compiles
		toolchain, arch, _ := strings.Cut(build, " ")
		options := testenv.Named(t, toolchain).Options
		options.Arch, options.LineInfo = must.Get(target.Parse(arch)), r.comments["LINES"] != ""
		if r.comments["HANGS"] != "" && len(without) > 0 {
			options.Timeout = 2 * time.Second
		}
		p, err := nvptx.Compile(t.Context(), r.module, options)
		if testenv.SkipNoLibdevice(t, err); err == nil && r.comments["GO"] == "" { // ptxas is slow on those
			_, err = testenv.TryAssemble(t, p)
		} else if err != nil && !errors.As(err, new(*nvptx.BackendError)) {
			t.Fatal(err)
		}
		if err != nil {
			return outcome{Failure: fmt.Sprintf("%.200v", err)}
		}
		return outcome{Program: p}
	})
}

// differsOnSimulator returns how the result of the PTX differs there from that of the IR, or "".
func (r reproducer) differsOnSimulator(t *testing.T, p *nvptx.Program) string {
	want := must.Get(r.run(gputest.Simulate(t, r.module).Module))
	dev := must.Get(sim.Open(t.Context(), sim.Options{Arch: max(p.Arch, target.SM90), NoRaceChecks: true, MaxSteps: 1 << 24}))
	loaded, err := dev.Load(p)
	if err != nil {
		return err.Error()
	}
	switch got, err := r.run(loaded); {
	case err != nil:
		return err.Error()
	case !reflect.DeepEqual(got, want):
		return "the values are wrong on the simulator"
	}
	return ""
}

// differs returns how the GPU's result differs from the simulator's, or "". A fault ends a
// process's use of the GPU, so a child runs the program: this test again, with the program as its input.
func (r reproducer) differs(t *testing.T, p *nvptx.Program) string {
	gputest.Need(t)
	const patience = 30 * time.Second
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run=^TestChild$", "-child="+strings.Split(t.Name(), "/")[1])
	child.Stdin = bytes.NewReader(must.Get(json.Marshal(p)))
	out, err := child.Output()
	switch _, verdict, ended := strings.Cut(string(out), verdictMark); {
	case ctx.Err() != nil:
		return "it hangs"
	case !ended:
		t.Fatalf("%v\n%s", err, out)
	case err != nil:
		verdict, _, _ = strings.Cut(verdict, "\n")
		return verdict
	}
	return ""
}

const verdictMark = "on the GPU: "

var child = flag.String("child", "", "the reproducer whose program is on the standard input")

func TestChild(t *testing.T) {
	if *child == "" {
		return
	}
	r, p := load(t, *child), new(nvptx.Program)
	must.Succeed(t, json.NewDecoder(os.Stdin).Decode(p))
	want := must.Get(r.run(gputest.Simulate(t, r.module).Module))
	switch got, err := r.run(gputest.Load(t, p).Module); {
	case err != nil:
		t.Error(verdictMark, err)
	case !reflect.DeepEqual(got, want):
		t.Error(verdictMark, "the values are wrong")
	default:
		fmt.Println(verdictMark)
	}
}
