// Package toolchain finds the files of LLVM and CUDA installations. It runs none of them.
package toolchain

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pkg/errors"
)

// Kind is a sort of file to look for.
type Kind uint8

// The kinds.
const (
	LLC Kind = iota
	LibNVVM
	DriverNVVM // the copy of libNVVM inside the display driver
	Libdevice
	PTXAS
	numKinds
)

var kinds = [numKinds]struct {
	name, variable string
	places         func(env) []place
}{
	LLC:        {"llc", "GONVVM_LLC", env.llc},
	LibNVVM:    {"libNVVM", "GONVVM_LIBNVVM", env.libNVVM},
	DriverNVVM: {"the driver's libNVVM", "", env.driverNVVM},
	Libdevice:  {"libdevice", "GONVVM_LIBDEVICE", env.libdevice},
	PTXAS:      {"ptxas", "GONVVM_PTXAS", env.ptxas},
}

// String returns the name of the tool or library.
func (k Kind) String() string { return kinds[k].name }

// Variable returns the environment variable that names a file of this kind.
func (k Kind) Variable() string { return kinds[k].variable }

// HowToGet says how to install a file of this kind.
func (k Kind) HowToGet() string {
	get := "install the CUDA toolkit, or run `micromamba create -p " + filepath.Join(Home(), "cuda-13.0") +
		" -c conda-forge cuda-version=13.0 cuda-nvvm-impl cuda-nvvm-tools cuda-nvcc-tools`"
	if k == LLC {
		get = "install LLVM 14 or later, as with `apt-get install llvm` or `micromamba create -p " +
			filepath.Join(Home(), "llvm-22") + " -c conda-forge llvm-tools=22`"
	}
	return get + "; or name the file in " + k.Variable()
}

// Named returns the file that option or else the kind's variable names, or "" if
// neither does. A program may be named without a folder, and is then sought in PATH.
func (k Kind) Named(option string) (string, error) {
	name, source := option, "the options"
	if name == "" {
		name, source = os.Getenv(k.Variable()), k.Variable()
	}
	if name == "" {
		return "", nil
	}
	path, err := k.check(name)
	return path, errors.Wrapf(err, "%v %q, named by %s", k, name, source)
}

// place is a folder and the names that a file may have there. Both are patterns.
type place struct {
	dir   string
	names []string
}

// Search is the outcome of looking for one kind of file. It must not be changed.
type Search struct {
	// Found holds distinct files, the preferred one first.
	Found []string
	// Tried holds the folders that were looked in, as patterns.
	Tried []string
}

var cache struct {
	sync.Mutex
	env      env
	searches [numKinds]*Search
}

// Find looks in the usual places; it does not read the kind's own variable.
// The outcome is remembered until the environment changes or [Forget] is called.
func Find(k Kind) *Search {
	e := currentEnv()
	cache.Lock()
	defer cache.Unlock()
	if cache.env != e {
		cache.env, cache.searches = e, [numKinds]*Search{}
	}
	if cache.searches[k] == nil {
		cache.searches[k] = e.search(k)
	}
	return cache.searches[k]
}

// Forget makes the next [Find] look again.
func Forget() {
	cache.Lock()
	defer cache.Unlock()
	cache.searches = [numKinds]*Search{}
}

func (e env) search(k Kind) *Search {
	s, seen := new(Search), map[string]bool{}
	for _, p := range kinds[k].places(e) {
		if slices.Contains(s.Tried, p.dir) {
			continue
		}
		s.Tried = append(s.Tried, p.dir)
		for _, path := range p.files() {
			if resolved, err := filepath.EvalSymlinks(path); err == nil && !seen[resolved] {
				if _, err := k.check(path); err == nil {
					seen[resolved], s.Found = true, append(s.Found, path)
				}
			}
		}
	}
	return s
}

// files returns what matches, the highest version first.
func (p place) files() []string {
	var files []string
	for _, dir := range glob(p.dir) {
		for _, name := range p.names {
			files = append(files, glob(filepath.Join(escape(dir), name))...)
		}
	}
	return files
}

func glob(pattern string) []string {
	matches, _ := filepath.Glob(pattern) // the users' parts are escaped, so it is well formed
	slices.SortStableFunc(matches, func(a, b string) int { return slices.Compare(numbers(b), numbers(a)) })
	return matches
}

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

func numbers(s string) []int {
	var ns []int
	for _, run := range digits().FindAllString(s, -1) {
		n, _ := strconv.Atoi(run) // too long a run gives the largest int
		ns = append(ns, n)
	}
	return ns
}

// escape returns the pattern that matches only path.
func escape(path string) string {
	if runtime.GOOS != "windows" {
		path = strings.ReplaceAll(path, `\`, `\\`)
	}
	return strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(path)
}

// Home returns the folder into which the Makefile installs toolchains, or "".
func Home() string { return currentEnv().toolchainHome() }

func (e env) toolchainHome() string {
	base := cmp.Or(e.toolchains, e.cacheHome)
	if base == "" && e.home != "" {
		base = filepath.Join(e.home, ".cache")
	}
	if base == "" {
		return ""
	}
	home, _ := filepath.Abs(filepath.Join(base, "gonvvm", "toolchains"))
	return home
}
