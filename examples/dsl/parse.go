package main

import (
	"fmt"
	"strconv"

	"github.com/gonvvm/gonvvm/ir"
)

// The grammar; a line end counts as ";".
//
//	program   = statement { ";" statement }
//	statement = [ [ "let" ] name "=" ] expr
//	expr      = operand { operator operand }
//	operand   = number | name | name "(" [ expr { "," expr } ] ")" | "(" expr ")" | ( "-" | "!" ) operand

var precedence = map[string]int{
	"||": 1,
	"&&": 2,
	"==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4,
	"*": 5, "/": 5,
}

// maxDepth bounds the recursion of the parser, and of every pass over its trees.
const maxDepth = 200

type exprKind uint8

const (
	literal  exprKind = iota
	variable          // an input, or the result of an earlier statement
	call              // of a function or an operator
	convert           // to typ; made by the checker
)

type expr struct {
	token
	kind   exprKind
	args   []*expr
	height int
	typ    dtype // set by the checker
}

type role uint8

const (
	temporary role = iota // let x = ...
	array                 // x = ...
	total                 // x = sum(...); the checker leaves the term as the value
)

type statement struct {
	name  token
	role  role
	value *expr
}

type parser struct {
	module *ir.Module // takes the first error
	tokens []token
	depth  int
	failed bool
}

// parse returns the statements of source, or none if it reports an error.
func parse(m *ir.Module, file, source string) []*statement {
	p := &parser{module: m, tokens: lex(file, source)}
	var list []*statement
	for p.peek().text != "" {
		if !p.accept(";") && !p.accept("\n") {
			list = append(list, p.statement())
		}
	}
	if len(list) == 0 {
		p.expected("a statement")
	}
	if p.failed {
		return nil
	}
	return list
}

func (p *parser) statement() *statement {
	s := &statement{name: token{"result", p.peek().pos}, role: array}
	if p.accept("let") {
		s.role = temporary
	}
	if s.role == temporary || len(p.tokens) > 1 && p.tokens[1].text == "=" {
		if !isName(p.peek().text) {
			p.expected("a name")
		}
		s.name = p.next()
		p.expect("=")
	}
	s.value = p.binary(1)
	if end := p.peek().text; end != "" && end != ";" && end != "\n" {
		p.expected("an operator or the end of the statement")
	}
	return s
}

// binary parses operands that are joined by operators of at least the given precedence.
func (p *parser) binary(least int) *expr {
	x := p.operand()
	for precedence[p.peek().text] >= least {
		op := p.next()
		x = p.call(op, x, p.binary(precedence[op.text]+1))
	}
	return x
}

func (p *parser) operand() *expr {
	p.depth++
	defer func() { p.depth-- }()
	p.limit(p.peek(), p.depth)
	switch t := p.peek(); {
	case isNumber(t.text):
		return &expr{token: p.next(), kind: literal}
	case p.accept("-") || p.accept("!"):
		if t.text == "-" && isNumber(p.peek().text) { // one literal, so that -2147483648 fits i32
			return &expr{token: token{"-" + p.next().text, t.pos}, kind: literal}
		}
		return p.call(token{"unary " + t.text, t.pos}, p.operand())
	case p.accept("("):
		x := p.binary(1)
		p.expect(")")
		return x
	case isName(t.text):
		if p.next(); p.accept("(") {
			return p.call(t, p.arguments()...)
		}
		return &expr{token: t, kind: variable}
	default:
		p.expected("an expression")
		return &expr{}
	}
}

func (p *parser) arguments() []*expr {
	if p.accept(")") {
		return nil
	}
	args := []*expr{p.binary(1)}
	for p.accept(",") {
		args = append(args, p.binary(1))
	}
	p.expect(")")
	return args
}

func (p *parser) call(op token, args ...*expr) *expr {
	e := &expr{token: op, kind: call, args: args}
	for _, arg := range args {
		e.height = max(e.height, arg.height+1)
	}
	p.limit(op, e.height) // a+a+... is a tall tree, though parsing it does not recurse
	return e
}

func (p *parser) limit(at token, depth int) {
	if depth > maxDepth {
		p.fail(at, fmt.Sprintf("the expression is more than %d levels deep", maxDepth), "name a part of it with let")
	}
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.peek()
	if t.text != "" {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(strconv.Quote(text))
	}
}

func (p *parser) expected(what string) {
	found := strconv.Quote(p.peek().text)
	switch p.peek().text {
	case "":
		found = "the end of the program"
	case "\n":
		found = "the end of the line"
	}
	p.fail(p.peek(), "expected "+what+", found "+found, "")
}

// fail reports the first error and skips to the end, where every loop stops.
func (p *parser) fail(at token, message, hint string) {
	if !p.failed {
		report(p.module, at, message, hint)
	}
	p.failed, p.tokens = true, p.tokens[len(p.tokens)-1:]
}
