// Package vet is a go/analysis analyser that finds the errors in kernels in Go source, with no GPU and no
// back end. It reports what package kernel/gosrc refuses and what the rules of package verify find, each at its line.
//
// Most users run it through the command gonvvm-vet, or through package kernel/vet/golangci under golangci-lint.
// Call [New] to add it to a driver of your own.
package vet

import (
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/compile"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

// New returns the analyser, with flags of its own:
//
//	-arch        the target; without it, only what is wrong on every target from sm_75 on is reported
//	-disable     rules of the verifier to switch off, with commas
//	-build-tags  the build tags of imported packages, with commas; by default those of go vet, or of GOFLAGS
//
// It only reads the comments of a package that has no gonvvm directive.
func New() *analysis.Analyzer {
	s := new(settings)
	a := &analysis.Analyzer{
		Name: "gonvvm",
		Doc:  "check kernels in Go source\n\nIt reports code outside the device's subset of Go, and what the rules of gonvvm verify find.",
		Run:  s.run,
	}
	a.Flags.TextVar(&s.Arch, "arch", s.Arch, "the `target`, such as sm_80 (default: report only what is wrong on every target)")
	a.Flags.Func("disable", "switch off these `rules`; gonvvm verify --rules lists them", func(list string) error {
		s.DisableRules = append(s.DisableRules, split(list)...)
		_, err := verify.Module(ir.NewModule(), s.Options)
		return err
	})
	a.Flags.StringVar(&s.tags, "build-tags", "", "the build `tags` of imported packages (default: those of go vet)")
	return a
}

type settings struct {
	verify.Options
	tags string
}

func split(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

func (s *settings) buildTags() []string {
	list := s.tags
	if driver := flag.Lookup("tags"); list == "" && driver != nil { // go vet hands its own to the tool
		list = driver.Value.String()
	}
	if list == "" {
		return nil
	}
	return split(list)
}

func hasDirective(file *ast.File) bool {
	return slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
		return slices.ContainsFunc(group.List, func(c *ast.Comment) bool {
			return strings.HasPrefix(c.Text, "//gonvvm:") || strings.HasPrefix(c.Text, "// gonvvm:")
		})
	})
}

func (s *settings) run(pass *analysis.Pass) (any, error) {
	first := slices.IndexFunc(pass.Files, hasDirective)
	if first < 0 {
		return nil, nil
	}
	var plain, withTests []source.File
	var inTests bool // whether a test file has a directive
	known := map[string]*token.File{}
	for _, tree := range pass.Files {
		file := pass.Fset.File(tree.FileStart)
		name := file.Name()
		text, err := pass.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(string(text), parser.GeneratedMark) {
			continue
		}
		// The driver follows line directives itself.
		locate := func(line, column int) ir.Pos { return ir.Pos{File: name, Line: line, Column: column} }
		f := source.File{Name: name, Text: string(text), Locate: locate}
		if strings.HasSuffix(name, "_test.go") {
			inTests = inTests || hasDirective(tree)
		} else {
			plain, f.NoRoots = append(plain, f), true
		}
		known[name], withTests = file, append(withTests, f)
	}
	start := pass.Files[first].Package
	opts := compile.Options{Imports: finder.New(pass.Fset.Position(start).Filename, nil, s.buildTags())}
	opts.Imports.Tests = len(plain) == 0
	var diags ir.Diagnostics
	if len(plain) > 0 { // what the tests do when they are initialised is nothing to these kernels
		diags = compile.Vet(opts, plain, s.verify)
	}
	if inTests {
		earlier := slices.Clone(diags)
		for _, d := range compile.Vet(opts, withTests, s.verify) {
			if !slices.ContainsFunc(earlier, func(e ir.Diagnostic) bool { return d.Pos == e.Pos && d.Rule == e.Rule }) {
				diags = append(diags, d)
			}
		}
	}
	for _, d := range diags {
		pos := start
		if file := known[d.Pos.File]; file != nil && d.Pos.Line > 0 && d.Pos.Line <= file.LineCount() {
			pos = file.LineStart(d.Pos.Line) + token.Pos(max(d.Pos.Column-1, 0))
		}
		pass.Report(analysis.Diagnostic{Pos: pos, Category: d.Rule, Message: oneLine(d)})
	}
	return nil, nil
}

// verify returns what is wrong on the target, or without one, on each.
func (s *settings) verify(m *ir.Module) ir.Diagnostics {
	opts := s.Options
	diags, _ := verify.Module(m, opts) // the flags have been checked
	for _, opts.Arch = range target.All() {
		if s.Arch != 0 || len(diags) == 0 || opts.Arch <= target.Default {
			continue
		}
		there, _ := verify.Module(m, opts)
		diags = slices.DeleteFunc(diags, func(d ir.Diagnostic) bool {
			return !slices.ContainsFunc(there, func(e ir.Diagnostic) bool { return d.Pos == e.Pos && d.Rule == e.Rule })
		})
	}
	return diags
}

func oneLine(d ir.Diagnostic) string {
	text := fmt.Sprintf("%s [%s]", d.Message, d.Rule)
	if d.Origin != nil {
		text += "; source: " + d.Origin.String()
	}
	if d.Hint != "" {
		text += "; hint: " + d.Hint
	}
	return text
}
