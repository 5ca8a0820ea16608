package intrinsics_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

var (
	seed  = flag.Uint64("seed", 1, "picks the entries of the sample, and the form of each entry")
	every = flag.Bool("every", false, "give every entry to every back end")
)

// nvvmCalls returns a call of each usable llvm.nvvm.* entry.
func nvvmCalls() (calls []call) {
	random := rand.New(rand.NewPCG(*seed, 0))
	for in := range intrinsics.All() {
		if strings.HasPrefix(in.Name, "llvm.nvvm.") && in.Backends != 0 {
			calls = append(calls, someCall(in, random))
		}
	}
	return calls
}

func compileAndAssemble(t *testing.T, calls []call, options nvptx.Options) *nvptx.Program {
	t.Helper()
	p, err := nvptx.Compile(t.Context(), moduleOf(t, calls), options)
	if err != nil {
		t.Fatal(err)
	}
	testenv.Assemble(t, p)
	return p
}

// Each entry works on the oldest target, and with the oldest PTX version, that the
// catalogue states and the back end serves.
func TestEntriesAssemble(t *testing.T) {
	type setting struct {
		arch target.Arch
		ptx  target.PTX
	}
	calls := nvvmCalls()
	for i, tc := range testenv.Toolchains(t) {
		random, batches := rand.New(rand.NewPCG(*seed, uint64(i))), map[setting][]call{}
		for _, c := range calls {
			if !*every && tc.Name != "llc-22" && tc.Name != "libnvvm-13.0" && random.IntN(12) != 0 {
				continue
			}
			var seen intrinsics.Backends // libNVVM is two back ends: the second gets a sample
			for _, arch := range c.targets.Targets() {
				backEnd, newest := tc.Backend(arch)
				if c.Backends&backEnd&^seen != 0 && c.targets.PTX(arch) <= newest && (seen == 0 || *every || random.IntN(12) == 0) {
					s := setting{arch, c.targets.PTX(arch)}
					if tc.Options.Backend == nvptx.LibNVVM {
						s.ptx = newest
					}
					batches[s] = append(batches[s], c)
				}
				if c.Backends&backEnd != 0 && c.targets.PTX(arch) <= newest {
					seen |= backEnd
				}
			}
			if seen == 0 && tc.Name == "llc-22" && c.Backends&intrinsics.LLC22 != 0 {
				t.Errorf("%s has no target to be tried on", c.Name)
			}
		}
		for s, batch := range batches {
			t.Run(fmt.Sprintf("%s/%v/%v", tc.Name, s.arch, s.ptx), func(t *testing.T) {
				t.Parallel()
				options := tc.Options
				options.Arch = s.arch
				if p := compileAndAssemble(t, batch, options); tc.Name == "llc-22" && p.PTXVersion != s.ptx {
					t.Errorf("got PTX %v", p.PTXVersion)
				}
				if *every {
					compareBitcode(t, batch, tc, s.arch)
				}
			})
		}
	}
}

func TestLibdeviceAssembles(t *testing.T) {
	testenv.NeedLibdevice(t)
	var calls []call
	for in := range intrinsics.All() {
		if in.IsLibdevice() {
			calls = append(calls, someCall(in, rand.New(rand.NewPCG(*seed, 0))))
		}
	}
	for _, name := range []string{"llc-14", "llc-22", "libnvvm-12.9"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := testenv.Named(t, name).Options
			options.Arch = target.SM75
			compileAndAssemble(t, calls, options)
		})
	}
}

// On a target just before its oldest, or just after its last, an entry is refused at its line.
func TestEntriesAreRefusedElsewhere(t *testing.T) {
	all, batches := target.All(), map[target.Arch][]call{}
	for _, c := range nvvmCalls() {
		has := c.targets.Targets()
		for _, i := range []int{slices.Index(all, has[0]) - 1, slices.Index(all, has[len(has)-1]) + 1} {
			if i >= 0 && i < len(all) && !strings.Contains(c.Name, ".ptr.") { // the parser makes casts of those
				batches[all[i]] = append(batches[all[i]], c)
			}
		}
	}
	if len(batches) == 0 {
		t.Fatal("every entry is on every target")
	}
	for arch, batch := range batches {
		found, err := verify.Module(moduleOf(t, batch), verify.Options{Arch: arch})
		if err != nil {
			t.Fatal(err)
		}
		refusals := map[int]string{}
		for _, d := range found {
			if d.Rule == "target" {
				refusals[d.Pos.Line] = d.Message
			}
		}
		for i, c := range batch {
			if !strings.HasPrefix(refusals[i+1], c.Name+" ") {
				t.Fatalf("%s on %v: got %q", c.Name, arch, refusals[i+1])
			}
		}
	}
}
