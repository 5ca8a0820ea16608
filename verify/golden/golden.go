// Package golden tests that the IR of a kernel does not change by accident. [Check] compares the printed IR
// with stored ("golden") files, and [Match] compares text with patterns in the style of LLVM's FileCheck.
// Neither needs a back end or a GPU.
//
//	func TestSaxpy(t *testing.T) {
//		golden.Check(t, saxpyModule()) // testdata/TestSaxpy.{nvvm7,typed,opaque}.ll
//	}
//
// To write the files, run "go test -update", or set GONVVM_UPDATE=1. A test
// package may define its own boolean -update flag, which then serves both.
package golden

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/wholefile"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify/golden/internal/filecheck"
)

// Check compares the text of m in each dialect with the file
// testdata/TEST.DIALECT.ll, where TEST is the name of the test. It fails the
// test, without stopping it, if m has errors or a file is missing or differs.
// Line ends, trailing blanks and a byte order mark do not count.
//
// In an update it writes the files that are missing or differ, and no others.
func Check(t testing.TB, m *ir.Module, options ...Option) {
	t.Helper()
	written, err := check(t.Name(), m, configure(options))
	for _, path := range written {
		t.Logf("golden: wrote %s", path)
	}
	if err != nil {
		t.Errorf("golden: %v", err)
	}
}

// Match checks any text, such as IR or PTX, against patterns in the language of
// LLVM's FileCheck, one directive to a line:
//
//	CHECK: p          p comes after the previous match
//	CHECK-NEXT: p     and on the next line
//	CHECK-SAME: p     and on the same line
//	CHECK-EMPTY:      the next line is empty
//	CHECK-COUNT-3: p  like CHECK, three times
//	CHECK-NOT: p      p is not between the matches before and after
//	CHECK-DAG: p      like CHECK, in any order with the CHECK-DAG lines beside it
//	CHECK-LABEL: p    p starts a region that other matches cannot leave
//	COM: text         a comment
//
// A pattern is literal text, in which any run of blanks matches any other.
// {{regex}} matches a regular expression, [[NAME:regex]] also captures the match,
// and [[NAME]] matches what was captured.
//
// It fails the test, without stopping it, at the first pattern that is not met
// or is itself wrong.
func Match(t testing.TB, text, patterns string) {
	t.Helper()
	if err := filecheck.Match(text, patterns); err != nil {
		t.Errorf("golden: %v", err)
	}
}

// A file is a golden file with the text that the module gives for it.
type file struct{ path, text string }

func check(test string, m *ir.Module, c config) (written []string, err error) {
	update, err := updating()
	if err != nil {
		return nil, err
	}
	files, err := render(test, m, c)
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		if err := claims.take(f.path, claim{test: test, named: c.name != "", update: update, text: c.essence(f.text)}); err != nil {
			return nil, err
		}
	}
	var report []string
	shown := false // one diff is enough: the dialects mostly change alike
	for _, f := range files {
		stored, err := parser.ReadFile(f.path)
		missing := errors.Is(err, fs.ErrNotExist)
		stored = parser.Decode(stored)
		switch {
		case err != nil && !missing:
			return written, err
		case !missing && c.essence(stored) == c.essence(f.text):
		case update:
			if err := f.write(); err != nil {
				return written, err
			}
			written = append(written, f.path)
		case missing:
			report = append(report, f.path+": the file does not exist")
		default:
			report, shown = append(report, describe(f, stored, c, !shown)), true
		}
	}
	if len(report) > 0 {
		return nil, errors.Errorf("the module does not match its files\n%s\nIf the module is right, write the files with:\n  %s",
			strings.Join(report, "\n"), updateCommand(test))
	}
	return written, nil
}

// render prints every dialect before any file is touched.
func render(test string, m *ir.Module, c config) ([]file, error) {
	switch {
	case m == nil:
		return nil, errors.New("the module is nil")
	case len(c.dialects) == 0:
		return nil, errors.New("golden.Dialects names no dialect; leave it out to check them all")
	}
	var files []file
	for _, d := range c.dialects {
		text, err := m.Text(d, c.arch)
		if err != nil {
			return nil, errors.Errorf("the module cannot be printed:\n%v", err)
		}
		files = append(files, file{c.path(test, d), text})
	}
	return files, nil
}

func (f file) write() error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
		return errors.WithStack(err)
	}
	return wholefile.Write(f.path, []byte(f.text))
}

// describe says where a stored text first differs from the module's.
func describe(f file, stored string, c config, withDiff bool) string {
	want, got := strings.Split(c.essence(stored), "\n"), strings.Split(c.essence(f.text), "\n")
	first := sharedPrefix(want, got)
	where := fmt.Sprintf("%s:%d: first difference", f.path, first+1)
	switch {
	case !withDiff:
		return where
	case c.ignoreNames:
		return where + ", with locals numbered (-file +module):\n" + diff(want, got)
	}
	return where + " (-file +module):\n" + diff(want, got)
}
