// Package testenv gives tests the compilers and tools that are installed.
//
// A test that lacks one is skipped, unless CI=true or GONVVM_REQUIRE_TOOLCHAINS=1,
// when it fails. Only the lack of a GPU is always a skip.
package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Tests must run the back ends, and must not fill the user's cache.
func init() {
	if os.Getenv(cache.DirVariable) == "" {
		_ = os.Setenv(cache.DirVariable, cache.Off) // it fails only on an illegal name
	}
}

// The releases that the tests cover.
var (
	llvmVersions = []int{14, 16, 19, 22}
	cudaVersions = []string{"12.9", "13.0"}
)

// Toolchain is one installed back end.
type Toolchain struct {
	// Name is like "llc-22" or "libnvvm-13.0".
	Name string
	// Options pin the back end. The caller adds the target.
	Options nvptx.Options

	compiler backend.Compiler
}

// Serves reports whether the back end knows arch.
func (tc Toolchain) Serves(arch target.Arch) bool {
	can, err := tc.compiler.Probe(context.Background(), arch)
	return err == nil && len(can.PTX) > 0
}

// Backend returns what the back end counts as on arch, and the newest PTX version
// that it writes there. Both are zero if it does not know arch.
func (tc Toolchain) Backend(arch target.Arch) (intrinsics.Backends, target.PTX) {
	can, err := tc.compiler.Probe(context.Background(), arch)
	if err != nil || len(can.PTX) == 0 {
		return 0, 0
	}
	return can.Backend, can.PTX[len(can.PTX)-1]
}

// Names returns the name of each toolchain that the tests cover.
func Names() []string {
	var names []string
	for _, major := range llvmVersions {
		names = append(names, "llc-"+strconv.Itoa(major))
	}
	for _, release := range cudaVersions {
		names = append(names, "libnvvm-"+release)
	}
	return names
}

// installed holds the back ends by name, those that the tests do not cover included.
var installed = sync.OnceValue(func() map[string]Toolchain {
	all := map[string]Toolchain{}
	add := func(c backend.Compiler, opts nvptx.Options, name func(version string) string) {
		can, err := c.Probe(context.Background(), target.Default)
		var kind, version string
		if _, scanErr := fmt.Sscan(can.Name, &kind, &version); err == nil && scanErr == nil && all[name(version)].Name == "" {
			all[name(version)] = Toolchain{name(version), opts, c}
		}
	}
	for _, path := range toolchain.All(toolchain.LLC) {
		add(llc.Compiler{Path: path}, nvptx.Options{Backend: nvptx.LLC, LLC: path},
			func(version string) string { return "llc-" + strconv.Itoa(llc.Major(version)) })
	}
	for _, path := range toolchain.All(toolchain.LibNVVM) {
		add(libnvvm.Compiler{Path: path}, nvptx.Options{Backend: nvptx.LibNVVM, LibNVVM: path},
			func(version string) string { return "libnvvm-" + version })
	}
	return all
})

// Toolchains returns those of [Names] that are installed. Each missing one shows as
// a skipped subtest, and if all are missing the test itself is skipped.
func Toolchains(t testing.TB) []Toolchain {
	t.Helper()
	var list []Toolchain
	for _, name := range Names() {
		if tc, ok := installed()[name]; ok {
			list = append(list, tc)
		} else if parent, ok := t.(*testing.T); ok {
			parent.Run(name, func(t *testing.T) { Missing(t, name) })
		}
	}
	if len(list) == 0 {
		Missing(t, "a back end")
	}
	return list
}

// Named returns one toolchain, such as "llc-19".
func Named(t testing.TB, name string) Toolchain {
	t.Helper()
	tc, ok := installed()[name]
	if !ok {
		Missing(t, name)
	}
	return tc
}

// NeedLibdevice ends a test that calls libdevice if none is installed.
func NeedLibdevice(t testing.TB) {
	t.Helper()
	if len(toolchain.All(toolchain.Libdevice)) == 0 {
		Missing(t, "libdevice")
	}
}

var tools backend.Memo[string]

// Tool returns the path of a program of LLVM, such as "llvm-as" or "clang", in the
// given major version.
func Tool(t testing.TB, name string, major int) string {
	t.Helper()
	versioned := name + "-" + strconv.Itoa(major)
	paths := []string{versioned, filepath.Join(toolchain.Home(), versioned, "bin", name), name}
	for _, compiler := range toolchain.All(toolchain.LLC) {
		if path, err := toolchain.Companion(compiler, name); err == nil {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if path, err := exec.LookPath(path); err == nil {
			version, _ := tools.Get(path, "", func() (string, error) { return llc.Version(context.Background(), path) })
			if llc.Major(version) == major {
				return path
			}
		}
	}
	Missing(t, versioned)
	return ""
}

// Missing ends a test that needs something which is not installed.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" || os.Getenv("GONVVM_REQUIRE_TOOLCHAINS") == "1" {
		t.Fatalf("%s is required, but not installed; `make toolchains` gets it", what)
	}
	skip(t, what+" is not installed; `make toolchains` gets it")
}

// SkipNoGPU skips the test if err, from opening a device, is not nil.
func SkipNoGPU(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Log(err)
		skip(t, "there is no GPU")
	}
}

// SkipNoLibdevice is NeedLibdevice if a compile failed for the lack of it.
func SkipNoLibdevice(t testing.TB, err error) {
	t.Helper()
	if err != nil && strings.Contains(err.Error(), "calls libdevice, which was not found") {
		NeedLibdevice(t)
	}
}
