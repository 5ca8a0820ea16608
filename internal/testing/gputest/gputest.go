// Package gputest runs a test's module on the simulator, through every back end, and
// then on the GPU if there is one.
//
// A machine with a GPU need not have the back ends. Run the tests once where they
// are, with GONVVM_RECORD naming a folder, and then on the GPU with GONVVM_REPLAY
// naming a copy of it.
package gputest

import (
	"encoding/json"
	"errors"
	"flag"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/readback"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type build struct {
	toolchain string
	arch      target.Arch
}

// builds spreads the targets over the toolchains, so that each dialect and each
// way of lowering is covered once. From sm_100 on, libNVVM is a second compiler.
var builds = []build{
	{"llc-14", target.SM75}, {"llc-16", target.SM80}, {"llc-19", target.SM90}, {"llc-22", target.SM90},
	{"libnvvm-12.9", target.SM52}, {"libnvvm-13.0", target.SM90}, {"libnvvm-12.9", target.SM120}, {"libnvvm-13.0", target.SM120},
}

var best = []build{{"llc-22", target.SM90}, {"libnvvm-13.0", target.SM90}}

var open = sync.OnceValues(func() (*device.Device, error) { return cuda.Open(0) })

// Need skips the test if there is no GPU.
func Need(t *testing.T) {
	t.Helper()
	_, err := open()
	testenv.SkipNoGPU(t, err)
}

// Run compiles and assembles m with a share of the back ends, and calls check with it loaded.
func Run(t *testing.T, m *ir.Module, check func(t *testing.T, g *GPU)) {
	t.Helper()
	RunFrom(t, target.SM50, m, check)
}

// RunFrom is Run for a module that needs at least the given target.
func RunFrom(t *testing.T, least target.Arch, m *ir.Module, check func(t *testing.T, g *GPU)) {
	t.Helper()
	RunWith(t, least, 0, m, check)
}

// newest holds the last PTX version of each back end that lacks some that the tests
// use. It is stated here because a replay cannot ask them.
var newest = map[string]target.PTX{"llc-14": 75, "llc-16": 78, "llc-19": 85}

// RunWith is RunFrom for a module that also needs a PTX version. It leaves out the back
// ends that are too old for either.
func RunWith(t *testing.T, least target.Arch, version target.PTX, m *ir.Module, check func(t *testing.T, g *GPU)) {
	t.Helper()
	if err := m.Err(); err != nil {
		t.Fatal(err)
	}
	if os.Getenv("GONVVM_REPLAY") == "" {
		t.Run("bitcode", func(t *testing.T) {
			arch := target.SM90
			if !arch.Has(least) {
				arch = least
			}
			readback.Disassemble(t, readback.Lower(t, m, lower.Universal, arch), 14, 22)
		})
	}
	runOn(t, share(t), least, version, m, check)
}

// share returns the newest llc and libNVVM for Hopper, and half of the other builds, which the test's name picks.
// With -backends, and in a recording or a replay, it returns all.
func share(t *testing.T) (some []build) {
	all := *everyBackend || os.Getenv("GONVVM_RECORD")+os.Getenv("GONVVM_REPLAY") != ""
	turn := crc32.ChecksumIEEE([]byte(t.Name()))
	for _, b := range builds {
		isBest := slices.Contains(best, b)
		if !isBest {
			turn++
		}
		if all || isBest || turn%2 == 0 {
			some = append(some, b)
		}
	}
	return some
}

// RunBest is RunFrom with only the newest llc and libNVVM, for a module that is slow to compile.
func RunBest(t *testing.T, least target.Arch, m *ir.Module, check func(t *testing.T, g *GPU)) {
	t.Helper()
	runOn(t, best, least, 0, m, check)
}

func runOn(t *testing.T, builds []build, least target.Arch, version target.PTX, m *ir.Module, check func(t *testing.T, g *GPU)) {
	t.Helper()
	t.Run("sim", func(t *testing.T) { check(t, Simulate(t, m)) })
	done := map[build]bool{}
	for _, b := range builds {
		if !b.arch.Has(least) {
			b.arch = least
		}
		if last, limited := newest[b.toolchain]; done[b] || limited && last < max(version, b.arch.MinPTX()) {
			continue
		}
		done[b] = true
		t.Run(b.toolchain+"_"+b.arch.String(), func(t *testing.T) {
			p := Recorded(t, func() *nvptx.Program { return Compile(t, m, b.toolchain, b.arch) })
			t.Run("gpu", func(t *testing.T) { check(t, Load(t, p)) })
			t.Run("sim", func(t *testing.T) { check(t, SimulatePTX(t, p)) })
		})
	}
	t.Run("auto", func(t *testing.T) { // with whatever this machine has
		dev, err := open()
		testenv.SkipNoGPU(t, err)
		mod, err := dev.Compile(t.Context(), m, nvptx.Options{})
		if err != nil {
			t.Fatal(err)
		}
		check(t, &GPU{t, dev, mod})
	})
}

// Compile compiles and assembles m with the named toolchain. Any warning fails the test.
func Compile(t *testing.T, m *ir.Module, toolchain string, arch target.Arch) *nvptx.Program {
	t.Helper()
	return compileLinked(t, m, nil, toolchain, arch)
}

func compileLinked(t *testing.T, m *ir.Module, link []nvptx.Library, toolchain string, arch target.Arch) *nvptx.Program {
	t.Helper()
	options := testenv.Named(t, toolchain).Options
	options.Arch, options.Link = arch, link
	p, err := nvptx.Compile(t.Context(), m, options)
	if testenv.SkipNoLibdevice(t, err); err != nil {
		t.Fatal(err)
	}
	if len(p.Warnings) > 0 {
		t.Errorf("correct code draws a warning: %v", p.Warnings)
	}
	testenv.Assemble(t, p)
	if *compareBitcode && link == nil {
		tc := testenv.Named(t, toolchain)
		testenv.Assemble(t, readback.Compile(t, readback.Lower(t, m, lower.Universal, arch), tc, arch))
		if options.Backend == nvptx.LibNVVM {
			readback.Default(t, m, options)
		}
	}
	return p
}

var compareBitcode = flag.Bool("bitcode", false, "compile each module from bitcode and from text too, and compare the PTX")

// Recorded returns the result of compute, which it records or replays under the test's name.
// A replay computes what was not recorded.
func Recorded[T any](t *testing.T, compute func() T) T {
	t.Helper()
	return recordedAs(t, t.Name(), compute)
}

// recordedAs is Recorded under another name.
func recordedAs[T any](t *testing.T, name string, compute func() T) T {
	t.Helper()
	file := strings.ReplaceAll(name, "/", "-") + ".json"
	if dir := os.Getenv("GONVVM_REPLAY"); dir != "" {
		if data, err := os.ReadFile(filepath.Join(dir, file)); !errors.Is(err, fs.ErrNotExist) {
			var p T
			if err := errors.Join(err, json.Unmarshal(data, &p)); err != nil {
				t.Fatal(err)
			}
			return p
		}
	}
	p := compute()
	if dir := os.Getenv("GONVVM_RECORD"); dir != "" {
		data, err := json.Marshal(p)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, file), data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// GPU is a loaded module whose errors end the test.
type GPU struct {
	t      *testing.T
	Device *device.Device
	Module *device.Module
}

var (
	targetLine = regexp.MustCompile(`(?m)^\.target \w+`)
	wideLoad   = regexp.MustCompile(`(ld\.global[.\w]*)\.v8(\.\w32)\s+\{((?:%\w+, ){3}%\w+), ([^}]+)\}, \[([^\]]+)\];`)
)

// relabel also splits the 256-bit loads of sm_100 and later.
func relabel(ptx string, gpu target.Arch) string {
	ptx = wideLoad.ReplaceAllString(ptx, "$1.v4$2 {$3}, [$5];\n$1.v4$2 {$4}, [$5+16];")
	return targetLine.ReplaceAllString(ptx, ".target "+gpu.String())
}

// Load loads p on the GPU, or skips the test. PTX for a later GPU is relabelled,
// which works unless it has a later instruction; then the driver refuses it.
func Load(t *testing.T, p *nvptx.Program) *GPU {
	t.Helper()
	dev, err := open()
	testenv.SkipNoGPU(t, err)
	if gpu := dev.Info(); !p.Arch.RunsOn(gpu.Chip) {
		p.Arch, p.PTX = gpu.Arch, relabel(p.PTX, gpu.Arch)
	}
	mod, err := dev.Load(p)
	if err != nil {
		t.Fatal(err)
	}
	return &GPU{t, dev, mod}
}

// Loaded returns mod with errors that end the test.
func Loaded(t *testing.T, mod *device.Module) *GPU { return &GPU{t, mod.Device(), mod} }

// Simulate loads m on a simulator with all its checks.
func Simulate(t *testing.T, m *ir.Module) *GPU {
	t.Helper()
	dev, err := sim.Open(t.Context(), sim.Options{})
	g := &GPU{t: t, Device: dev}
	g.Must(err)
	g.Module, err = dev.Compile(t.Context(), m, nvptx.Options{})
	g.Must(err)
	return g
}

// SimulatePTX loads p on a simulator of its own target, with all its checks.
func SimulatePTX(t *testing.T, p *nvptx.Program) *GPU {
	t.Helper()
	dev, err := sim.Open(t.Context(), sim.Options{Arch: max(p.Arch, target.SM90)})
	g := &GPU{t: t, Device: dev}
	g.Must(err)
	g.Module, err = dev.Load(p)
	g.Must(err)
	return g
}

// Simulated reports whether g is the simulator.
func (g *GPU) Simulated() bool { return g.Device.Info().Name == "simulator" }

// Must ends the test if err is not nil.
func (g *GPU) Must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// Launch runs a kernel and waits for it.
func (g *GPU) Launch(name string, c device.Config, args ...any) {
	g.t.Helper()
	k, err := g.Module.Kernel(name)
	g.Must(err)
	g.Must(k.Launch(c, args...))
	g.Must(g.Device.Synchronize())
}

// Shape returns the configuration of a one-dimensional launch.
func Shape(blocks, threads int) device.Config {
	return device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: threads}}
}

// Alloc returns a buffer of zeros that lasts as long as the test.
func Alloc[T any](g *GPU, n int) *device.Buffer[T] {
	g.t.Helper()
	b, err := device.Alloc[T](g.Device, n)
	g.Must(err)
	g.t.Cleanup(func() { g.Must(b.Free()) })
	return b
}

// Upload returns a buffer with a copy of data that lasts as long as the test.
func Upload[T any](g *GPU, data []T) *device.Buffer[T] {
	g.t.Helper()
	b := Alloc[T](g, len(data))
	g.Must(b.CopyFrom(data))
	return b
}

// Download returns the elements of b.
func Download[T any](g *GPU, b *device.Buffer[T]) []T {
	g.t.Helper()
	data, err := b.Download()
	g.Must(err)
	return data
}
