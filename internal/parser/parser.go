// Package parser reads textual IR of LLVM 7 to 22 into llir's objects.
//
// It first finds where each definition starts, and then reads them kind by kind:
// types, attribute groups, the heads of symbols, and at last initialisers,
// metadata and bodies. So only values inside a function can be used before they
// are known.
//
// llir has only typed pointers. "ptr" becomes a pointer to i8, and bitcasts are
// added where a use needs another pointee; the opaque dialect prints none of them.
package parser

import (
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/suggest"
	"github.com/gonvvm/gonvvm/internal/typecheck"
	"github.com/gonvvm/gonvvm/ir"
)

// RuleSyntax is the rule of text that is not IR.
const RuleSyntax = "syntax"

// maxErrors ends a parse that would only repeat itself.
const maxErrors = 100

// Locator maps a line and column of the text to the position that users know.
type Locator func(line, column int) ir.Pos

type parser struct {
	src    string
	cursor place
	tok    token
	depth  int
	locate Locator
	errs   ir.Diagnostics

	out     *llir.Module
	placed  []placed
	checker typecheck.Checker
	// opaque is set once the text has used ptr. From then on pointees are not compared.
	opaque bool

	types    map[string]*namedType
	groups   map[string][]llir.FuncAttribute
	symbols  map[string]constant.Constant
	nodes    map[string]*node
	attached []*metadata.Tuple // to instructions
	body     *body             // of the function being read
}

type placed struct {
	node ll.Node
	at   place
}

// stop is what a fatal error panics with, to leave the recursive descent.
type stop struct{}

// Parse reads decoded text. The error is ir.Diagnostics.
func Parse(text string, locate Locator) (*ir.Module, error) {
	p := &parser{
		src: text, locate: locate, out: llir.NewModule(),
		types: map[string]*namedType{}, groups: map[string][]llir.FuncAttribute{},
		symbols: map[string]constant.Constant{}, nodes: map[string]*node{},
	}
	if p.read(); len(p.errs) > 0 {
		if what, hint := identify(text); what != "" {
			p.errs = ir.Diagnostics{{Pos: locate(1, 1), Rule: RuleSyntax, Message: "this is " + what + ", not LLVM IR", Hint: hint}}
		}
		slices.SortStableFunc(p.errs, func(a, b ir.Diagnostic) int { return a.Pos.Line - b.Pos.Line })
		return nil, p.errs.Err()
	}
	m := ir.FromLLIR(p.out)
	m.SetPosOf(nil, locate(1, 1))
	for _, n := range p.placed {
		m.SetPosOf(n.node, p.pos(n.at))
	}
	return m, nil
}

func (p *parser) read() {
	defer func() {
		if cause := recover(); cause != nil && cause != (stop{}) {
			panic(cause)
		}
	}()
	p.module()
}

func (p *parser) pos(at place) ir.Pos { return p.locate(at.line, at.offset-at.lineStart+1) }

func (p *parser) place(n ll.Node, at token) { p.placed = append(p.placed, placed{n, at.place}) }

// report records a fault after which reading can go on.
func (p *parser) report(at token, f *ll.Fault) {
	p.errs = append(p.errs, ir.Diagnostic{Pos: p.pos(at.place), Rule: f.Rule, Message: f.Message, Hint: f.Hint})
	if len(p.errs) >= maxErrors {
		panic(stop{})
	}
}

// abort records a fault and ends the parse.
func (p *parser) abort(at token, f *ll.Fault) {
	p.report(at, f)
	panic(stop{})
}

// failf ends the parse with a syntax error.
func (p *parser) failf(at token, hint, format string, args ...any) {
	p.abort(at, ll.Faultf(RuleSyntax, format, args...).Fix("%s", hint))
}

// refuse ends the parse at valid IR that cannot be kept as it is meant.
func (p *parser) refuse(at token, what, hint string) {
	p.abort(at, ll.Faultf(ll.RuleUnsupported, "%s is not supported", what).Fix("%s", hint))
}

// expected ends the parse at the current token, which may be a misspelling.
func (p *parser) expected(what string, candidates ...[]string) {
	hint := "see the LLVM Language Reference for this form"
	if p.tok.kind == tokWord {
		hint = suggest.Hint(p.tok.text, slices.Values(slices.Concat(append(candidates, keywords())...)), hint)
	}
	p.failf(p.tok, hint, "expected %s, found %v", what, p.tok)
}

// is reports whether the current token is the given keyword or punctuation.
func (p *parser) is(text string) bool {
	return p.tok.text == text && (p.tok.kind == tokWord || p.tok.kind == tokPunct)
}

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(fmt.Sprintf("%q", text), []string{text})
	}
}

func (p *parser) take(k kind, what string) token {
	if p.tok.kind != k {
		p.expected(what)
	}
	return p.next()
}

func (p *parser) str() string { return p.take(tokString, "a string").text }

// peek returns the token after the current one.
func (p *parser) peek() token {
	current, cursor := p.tok, p.cursor
	p.next()
	following := p.tok
	p.tok, p.cursor = current, cursor
	return following
}

// more accepts a comma, unless metadata follows it.
func (p *parser) more() bool { return p.is(",") && p.peek().kind != tokMeta && p.accept(",") }

// list reads items separated by commas, up to and including end.
func (p *parser) list(end string, item func()) {
	if p.accept(end) {
		return
	}
	for item(); !p.accept(end); item() {
		if !p.accept(",") {
			p.expected(fmt.Sprintf(`"," or %q`, end))
		}
	}
}

// nest counts one more level; the caller defers unnest.
func (p *parser) nest() {
	if p.depth++; p.depth > MaxDepth {
		p.failf(p.tok, "flatten it, or name the inner structs", "this is nested more than %d deep", MaxDepth)
	}
}

func (p *parser) unnest() { p.depth-- }

// oneOf accepts a keyword of the table and returns its value.
func oneOf[V any](p *parser, table map[string]V) (v V, ok bool) {
	if p.tok.kind == tokWord {
		if v, ok = table[p.tok.text]; ok {
			p.next()
		}
	}
	return v, ok
}
