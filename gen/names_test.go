package gen

import (
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestDefaultPrefix(t *testing.T) {
	for path, want := range map[string]string{
		"": "Kernels", "blur.go": "Blur", "a/b/box_blur_gen.go": "BoxBlur", "x.gen.go": "X", "3d.go": "Kernels3d", "é.go": "Kernels",
	} {
		if got := defaultPrefix(path); got != want {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}

func TestMethodNames(t *testing.T) {
	want := map[string]string{
		"sum_f32": "LaunchSumF32", "_Z5saxpyifPf": "LaunchSaxpy", "_ZL6hiddenv": "LaunchHidden",
		"_ZN12_GLOBAL__N_12ns4scanIfEEvPT_": "LaunchNsScan", "_Z99short": "LaunchZ99short", "$$": "Launch___",
		"a_b": "Launch_a_b_1", "a$b": "Launch_a_b", "aB": "Launch_aB",
	}
	if diff := cmp.Diff(want, methodNames("Launch", slices.Collect(maps.Keys(want)))); diff != "" {
		t.Error(diff)
	}
}

func TestParamName(t *testing.T) {
	for name, want := range map[string]string{
		"": "arg2", "7": "arg2", "\n": "arg2", "N": "n", "row_stride": "rowStride", "func": "func_", "nil": "nil_", "x.coerce0": "xCoerce0",
	} {
		if got := paramName(name, 2); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func FuzzTextLiteral(f *testing.F) {
	for _, seed := range []string{"", "a\n\tb\n", "`\n`", "a\r\nb\r", "\x00\xff\ufeff\x1b", "x\n//go:generate false\n", "é\u2028"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		literal := textLiteral(text)
		if strings.Contains(literal, "\n//go:") {
			t.Errorf("go generate would read a command in %q", literal)
		}
		for _, checkedOut := range []string{literal, strings.ReplaceAll(literal, "\n", "\r\n")} {
			got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, checkedOut)
			if err != nil || constant.StringVal(got.Value) != text {
				t.Errorf("%q was written as %q: %v", text, checkedOut, err)
			}
		}
	})
}

// A field that is added to target.Bounds must be written too.
func TestEveryBoundIsWritten(t *testing.T) {
	for field := range reflect.TypeFor[target.Bounds]().Fields() {
		if !field.IsExported() {
			continue
		}
		var b target.Bounds
		v := reflect.ValueOf(&b).Elem().FieldByIndex(field.Index)
		if v.Kind() == reflect.Struct {
			v = v.FieldByName("Z")
		}
		v.SetInt(7)
		if got := boundsLiteral(b); !strings.Contains(got, "{"+field.Name+": ") || !strings.Contains(got, ": 7}") {
			t.Errorf("%s is written as %q", field.Name, got)
		}
	}
}

func TestFrozenHeaderIsRead(t *testing.T) {
	text, err := readGenerated("testdata/format1/kernels_gen.go")
	if err != nil {
		t.Fatal(err)
	}
	if h, intact := readHeader(text); !intact || h[formatKey] != "1" || h["arch"] != "sm_75" {
		t.Errorf("the header is %v, and intact is %v", h, intact)
	}
	if dir, _ := os.Getwd(); strings.Contains(text, dir) {
		t.Error("the file holds a path")
	}
}
