package golden

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pkg/errors"
)

const (
	updateFlag     = "update"
	updateVariable = "GONVVM_UPDATE"
	// hookFlag exists only to run code while the flags are being parsed.
	hookFlag = "gonvvm.define-update"
)

// The flag cannot be defined here: the user's package is initialised later, and
// would panic if it defined -update too. Nor can it wait for a test, since an
// unknown flag ends the process before that. So a test binary that is given
// -update gets one more argument in front. When that is parsed, all other flags
// exist: it defines -update if nobody has, and takes itself out again.
func init() {
	if !testing.Testing() || len(os.Args) == 0 || !mentionsUpdate(os.Args[1:]) {
		return
	}
	flag.BoolFunc(hookFlag, "for internal use", func(string) error {
		if flag.Lookup(updateFlag) == nil {
			flag.Bool(updateFlag, false, "rewrite the golden files")
		}
		// The parser is still reading the old slice.
		os.Args = slices.DeleteFunc(slices.Clone(os.Args), func(arg string) bool { return arg == "-"+hookFlag })
		return nil
	})
	os.Args = slices.Concat(os.Args[:1], []string{"-" + hookFlag}, os.Args[1:])
}

// mentionsUpdate may also be true of another flag's value, which does no harm:
// package flag decides what each argument means.
func mentionsUpdate(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "-"+updateFlag || name == "--"+updateFlag
	})
}

// updating reports whether the flag or the variable asks for an update.
func updating() (bool, error) {
	if f := flag.Lookup(updateFlag); f != nil && f.Value.String() == "true" {
		return true, nil
	}
	value := os.Getenv(updateVariable)
	on, err := strconv.ParseBool(value)
	if err != nil && value != "" {
		return false, errors.Errorf("%s is %q; set it to 1 to rewrite the files, or to 0", updateVariable, value)
	}
	return on, nil
}

// updateCommand returns the command that rewrites the files of one test, from
// anywhere in its module.
func updateCommand(test string) string {
	pkg := "."
	if info, ok := debug.ReadBuildInfo(); ok {
		if path, ok := strings.CutSuffix(info.Path, ".test"); ok && path != "command-line-arguments" {
			pkg = path
		}
	}
	parts := strings.Split(test, "/")
	for i, part := range parts {
		parts[i] = "^" + strings.ReplaceAll(regexp.QuoteMeta(part), "'", `\x27`) + "$"
	}
	command := fmt.Sprintf("go test %s -run '%s'", pkg, strings.Join(parts, "/"))
	if strings.HasPrefix(test, "Benchmark") {
		command += " -bench '" + strings.Join(parts, "/") + "'"
	}
	if f := flag.Lookup(updateFlag); f != nil {
		if b, ok := f.Value.(interface{ IsBoolFlag() bool }); !ok || !b.IsBoolFlag() {
			return updateVariable + "=1 " + command // the user's -update means something else
		}
	}
	return command + " -" + updateFlag
}
