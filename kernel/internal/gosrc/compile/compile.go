// Package compile lowers a checked package of Go onto the builder of package ir.
//
// It starts at the kernels and exports, and compiles each function that they reach once
// for each list of type arguments. Functions are values only while compiling: a function
// literal, and a function that takes or returns one, is compiled in place of its call.
//
// A pointer becomes generic where it is stored or passed, and arrays and structs are always
// in memory. The optimisers find the spaces again and put what they can into registers.
package compile

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// Limits on what a program expands to.
const (
	MaxFunctions = 10_000    // with each instance of a generic one
	MaxSteps     = 1_000_000 // expressions and statements, each time they are compiled
	MaxInlining  = 100       // nested calls that are compiled in place

	maxErrors = 100
)

// Options says how to compile.
type Options struct {
	// NoChecks leaves out the checks that stand for Go's run-time panics.
	NoChecks bool
	// Imports finds the packages that the kernels reach.
	Imports *finder.Finder
}

type compiler struct {
	Options
	m     *ir.Module
	prog  *source.Program
	types *mono.Universe

	instances  map[instanceKey]*instance
	queue      []*instance
	globals    map[*source.Decl]*global
	hostNames  map[string]*llir.Global
	shared     map[sharedKey]ir.Value
	texts      map[string]ir.Value
	tables     map[tableKey]ir.Value
	debugTypes map[debugKey]*ir.DebugType

	// trail has led to the code that is being compiled, and trails has the first that led to each function.
	trail  *source.Trail
	trails map[*source.Decl]*source.Trail

	diags ir.Diagnostics
	seen  map[ir.Diagnostic]bool
	// unexplained is a place that was given up for an error that should be elsewhere.
	unexplained *source.Trail
	steps       int
	elements    int64 // of the tables
}

// Add compiles the files of one package into m. Its error is ir.Diagnostics, and m then
// holds them too, so that it cannot be compiled by mistake.
func Add(m *ir.Module, opts Options, files ...source.File) error {
	if m == nil || reflect.ValueOf(m).Elem().IsZero() {
		return errors.New("there is no module to add to; make one with ir.NewModule")
	}
	defer m.SetPos(m.SetPos(ir.Pos{}))
	earlier := builderErrors(m)
	diags := newCompiler(m, opts).compile(files)
	if len(diags) == 0 {
		return slices.DeleteFunc(builderErrors(m), func(d ir.Diagnostic) bool { return slices.Contains(earlier, d) }).Err()
	}
	for _, d := range diags {
		m.SetPos(d.Pos)
		m.Fail(d.Message, d.Hint)
	}
	return diags.Err()
}

func newCompiler(m *ir.Module, opts Options) *compiler {
	return &compiler{
		Options: opts, m: m, instances: map[instanceKey]*instance{}, globals: map[*source.Decl]*global{}, hostNames: map[string]*llir.Global{},
		shared: map[sharedKey]ir.Value{}, texts: map[string]ir.Value{}, tables: map[tableKey]ir.Value{},
		debugTypes: map[debugKey]*ir.DebugType{}, trails: map[*source.Decl]*source.Trail{}, seen: map[ir.Diagnostic]bool{},
	}
}

// compile returns the errors of the source. Those of the builder are in the module.
func (c *compiler) compile(files []source.File) (diags ir.Diagnostics) {
	if c.prog, diags = source.Load(files, c.Imports, c.isWanted); c.prog == nil {
		return diags
	}
	c.types = mono.NewUniverse(c.prog.Main)
	c.run()
	return source.Sorted(c.diags)
}

func builderErrors(m *ir.Module) (all ir.Diagnostics) {
	errors.As(m.Err(), &all)
	return all
}

func (c *compiler) run() {
	defer func() {
		if r := recover(); r != nil && r != (abort{}) {
			c.report(c.prog.Start(), source.RuleSubset, fmt.Sprintf("the compiler fails on this package: %v", r), "this is a defect of gonvvm; please report it")
		}
	}()
	c.declareRoots()
	for done := 0; done != len(c.queue); done++ { // it grows meanwhile
		c.define(c.queue[done])
	}
	c.checkEscapes()
	if at := c.unexplained; len(c.diags) == 0 && at != nil {
		c.record(c.prog.Error(at.Pos, at.From, source.RuleSubset, "this depends on something that the device lacks", "see what go vet says of the package"))
	}
}

func (c *compiler) checkEscapes() {
	var flows []*escape.Func
	for _, in := range c.queue {
		flows = append(flows, in.flow)
	}
	findings, ok := escape.Check(flows)
	if !ok {
		c.report(c.prog.Start(), source.RuleLimit, "there are too many pointers to follow", "split the largest functions")
	}
	for _, f := range findings {
		if c.trail = c.trails[c.prog.DeclAt(f.Pos)]; f.Loop {
			c.report(f.Pos, source.RuleEscape, fmt.Sprintf("a pointer to %s is kept beyond its round of the loop", f.Name),
				"there is no heap, so declare it before the loop, or keep the value instead")
		} else {
			c.report(f.Pos, source.RuleEscape, fmt.Sprintf("a pointer to %s outlives its function", f.Name),
				"there is no heap, so hand over the value, or let the caller pass the memory")
		}
	}
}

// After an error the compiler panics with one of these.
type (
	skip  struct{} // to go on after the statement
	abort struct{} // to stop
)

// attempt runs build, and reports whether it came to its end.
func (c *compiler) attempt(build func()) (ok bool) {
	defer func() {
		// Code with type errors lacks some of its information, which any step can trip over.
		if r := recover(); r != nil && r != (skip{}) && (r == (abort{}) || len(c.diags) == 0 && c.unexplained == nil) {
			panic(r)
		}
	}()
	build()
	return true
}

// via adds a call or a use to the trail, and returns the function that takes it off.
func (c *compiler) via(pos token.Pos) (leave func()) {
	outer := c.trail
	c.trail = &source.Trail{Pos: pos, From: outer}
	return func() { c.trail = outer }
}

func (c *compiler) report(pos token.Pos, rule, message, hint string) {
	c.record(c.prog.Error(pos, nil, rule, message, hint))
}

// record keeps errors. Of those within an import, it keeps the first for each of the user's calls.
func (c *compiler) record(diags ...ir.Diagnostic) {
	for _, d := range diags {
		d = c.prog.Trace(d, c.trail)
		key := d
		if d.Origin != nil {
			d.Pos = cmp.Or(d.Pos, d.Origin.Pos)
			key = ir.Diagnostic{Pos: d.Pos}
		}
		if !c.seen[key] && len(c.diags) < maxErrors {
			c.seen[key], c.diags = true, append(c.diags, d)
		}
	}
}

// fail reports an error and gives up the statement.
func (c *compiler) fail(pos token.Pos, rule, message, hint string) {
	c.report(pos, rule, message, hint)
	panic(skip{})
}

// exceed reports a limit and gives up everything.
func (c *compiler) exceed(pos token.Pos, message, hint string) {
	c.report(pos, source.RuleLimit, message, hint)
	panic(abort{})
}

// giveUp leaves a statement whose error has been reported where it arose.
func (c *compiler) giveUp(pos token.Pos) {
	if c.unexplained == nil {
		c.unexplained = &source.Trail{Pos: pos, From: c.trail}
	}
	panic(skip{})
}

// usable returns t, if the device has values of it.
func (c *compiler) usable(pos token.Pos, t *mono.Type) *mono.Type {
	if p := t.Problem(); p != nil && p.Message == "" {
		c.giveUp(pos)
	} else if p != nil {
		c.fail(pos, p.Rule, p.Message, p.Hint)
	}
	return t
}

func (c *compiler) intType() *mono.Type  { return c.types.Basic(types.Int) }
func (c *compiler) boolType() *mono.Type { return c.types.Basic(types.Bool) }
