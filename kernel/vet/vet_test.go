package vet_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/kernel/vet"
)

func TestDiagnosticsStandAtTheirLines(t *testing.T) {
	root, usual, later := must.Get(filepath.Abs("../..")), vet.New(), vet.New()
	must.Succeed(t, later.Flags.Set("arch", "sm_80"))
	must.Succeed(t, later.Flags.Set("disable", "divergent-barrier,alignment"))
	either := *usual // so that the packages are loaded once
	either.Run = func(pass *analysis.Pass) (any, error) {
		if pass.Pkg.Name() == "later" {
			return later.Run(pass)
		}
		return usual.Run(pass)
	}
	var packages []string
	for _, name := range []string{"directives", "helpers", "later", "rules", "subset", "tested"} {
		packages = append(packages, "./kernel/vet/testdata/"+name)
	}
	analysistest.Run(t, root, &either, packages...)
}

// passOver has no more than a driver that only parses gives.
func passOver(text string) *analysis.Pass {
	fset := token.NewFileSet()
	return &analysis.Pass{
		Fset: fset, Files: []*ast.File{must.Get(parser.ParseFile(fset, "k.go", text, parser.ParseComments))},
		ReadFile: func(string) ([]byte, error) { return []byte(text), nil },
		Report:   func(d analysis.Diagnostic) { fmt.Printf("%v: %s\n", fset.Position(d.Pos), d.Message) },
	}
}

func TestPackagesWithoutDirectivesAreNotRead(t *testing.T) {
	pass := passOver("package p\n// It mentions //gonvvm:kernel.\nfunc F() { go F() }")
	pass.ReadFile = func(string) ([]byte, error) { return nil, fmt.Errorf("a file is read") }
	_, err := vet.New().Run(pass)
	must.Succeed(t, err)
}

func ExampleNew() {
	// A driver such as singlechecker.Main(vet.New()) makes the pass.
	pass := passOver("package p\n\n//gonvvm:kernel\nfunc K() { go K() }")
	if _, err := vet.New().Run(pass); err != nil {
		panic(err)
	}
	// Output: k.go:4:12: there are no goroutines on the device [go-subset]; hint: launch more threads, and tell them apart by gpu.GlobalX
}
