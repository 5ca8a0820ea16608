package toolchain

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/ptx/object"
)

// check returns the absolute path of name, if it can be a file of this kind.
func (k Kind) check(name string) (path string, err error) {
	if k == LLC || k == PTXAS {
		if name, err = exec.LookPath(name); err != nil {
			var lookup *exec.Error
			if errors.As(err, &lookup) {
				err = lookup.Err // the caller gives the name
			}
			return "", err
		}
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a file")
	case k == Libdevice && !isBitcode(name):
		return "", errors.New("it is not LLVM bitcode")
	}
	return filepath.Abs(name)
}

func isBitcode(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	var magic [4]byte
	_, err = io.ReadFull(f, magic[:])
	return err == nil && object.KindOf(magic[:]) == object.Bitcode
}

// Companion returns the tool that is installed with the given llc or ptxas: opt-19 for
// llc-19, or else opt, beside the file or beside what it links to.
func Companion(compiler, tool string) (string, error) {
	for _, path := range withTarget(compiler) {
		names := []string{tool}
		if base := filepath.Base(path); strings.Contains(base, "llc") {
			names = []string{strings.Replace(base, "llc", tool, 1), tool}
		}
		for _, name := range names {
			if found, err := exec.LookPath(filepath.Join(filepath.Dir(path), name)); err == nil {
				return found, nil
			}
		}
	}
	return "", errors.Errorf("there is no %s beside it", tool)
}

// LibdeviceFor returns the libdevice that is installed with the given libNVVM, or
// else the first that [Find] knows, or "". Other back ends pass "".
func LibdeviceFor(libNVVM string) string {
	if libNVVM != "" {
		for _, path := range withTarget(libNVVM) {
			for _, dir := range []string{"../libdevice", "../../libdevice", "../nvvm/libdevice", "../../nvvm/libdevice"} {
				if own := filepath.Join(filepath.Dir(path), dir, libdeviceName); isBitcode(own) {
					return own
				}
			}
		}
	}
	if found := Find(Libdevice).Found; len(found) > 0 {
		return found[0]
	}
	return ""
}

// withTarget returns path, and before it the file that it links to.
func withTarget(path string) []string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil && resolved != path {
		return []string{resolved, path}
	}
	return []string{path}
}

// All returns the file that the kind's variable names, if it is there, and then
// the others that [Find] knows.
func All(k Kind) []string {
	named, err := k.Named("")
	if err != nil || named == "" {
		return Find(k).Found
	}
	same := func(path string) bool { return withTarget(path)[0] == withTarget(named)[0] }
	return append([]string{named}, slices.DeleteFunc(slices.Clone(Find(k).Found), same)...)
}
