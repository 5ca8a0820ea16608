package nvptx_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func global(t ir.Type) ir.Type { return ir.Pointer(t, addrspace.Global) }

// formula returns a module whose kernel k stores what f makes of three floats.
func formula(f func(b *ir.Builder, x, y, z ir.Value) ir.Value) *ir.Module {
	m := ir.NewModule()
	float := ir.Param{Type: ir.F32}
	m.NewKernel("k", ir.Param{Name: "out", Type: global(ir.F32)}, float, float, float).Define(func(b *ir.Builder) {
		b.Store(b.Param(0), f(b, b.Param(1), b.Param(2), b.Param(3)))
	})
	return m
}

func multiplyAdd() *ir.Module {
	return formula(func(b *ir.Builder, x, y, z ir.Value) ir.Value { return b.Add(b.Mul(x, y), z) })
}

func calling(intrinsic string) *ir.Module {
	return formula(func(b *ir.Builder, x, _, _ ir.Value) ir.Value { return b.Intrinsic(intrinsic, x) })
}

// eachToolchain runs test in parallel for each back end, with options that pin it to sm_80.
func eachToolchain(t *testing.T, test func(t *testing.T, tc testenv.Toolchain)) {
	t.Helper()
	for _, tc := range testenv.Toolchains(t) {
		t.Run(tc.Name, func(t *testing.T) {
			t.Parallel()
			tc.Options.Arch = target.SM80
			test(t, tc)
		})
	}
}

func pinned(t *testing.T, name string, arch target.Arch) nvptx.Options {
	t.Helper()
	opts := testenv.Named(t, name).Options
	opts.Arch = arch
	return opts
}

func compile(t *testing.T, m *ir.Module, opts nvptx.Options) *nvptx.Program {
	t.Helper()
	p, err := nvptx.Compile(t.Context(), m, opts)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// refused returns the error of a compile, which must hold each of the phrases.
func refused(t *testing.T, m *ir.Module, opts nvptx.Options, phrases ...string) error {
	t.Helper()
	p, err := nvptx.Compile(t.Context(), m, opts)
	if err == nil || p != nil {
		t.Fatalf("the compile gave a program and the error %v", err)
	}
	contains(t, err.Error(), phrases...)
	return err
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// nextLine returns the position of the line after its call.
func nextLine() ir.Pos {
	_, file, line, _ := runtime.Caller(1)
	return ir.Pos{File: file, Line: line + 1}
}

func reportedAt(t *testing.T, err error, want ir.Pos) {
	t.Helper()
	if d := (ir.Diagnostic{}); !errors.As(err, &d) || d.Pos != want || !strings.HasPrefix(err.Error(), want.String()) {
		t.Errorf("want a diagnostic at %v, got %v", want, err)
	}
}
