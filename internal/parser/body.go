package parser

import (
	"maps"
	"slices"
	"strconv"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/suggest"
)

// body is the state of reading one function.
type body struct {
	*parser
	fn     *llir.Func
	block  *llir.Block
	start  token // of the instruction being read
	locals map[string]value.Value
	number int // of the next value or block that has no name
	// labels holds the blocks by name; mentions, those that have not been defined yet.
	labels   map[string]*llir.Block
	mentions map[*llir.Block]token
	forwards int
}

// forward stands for a value that is defined further down, or for one whose
// pointee a phi needs changed. It has the type that the text gives it.
type forward struct {
	name token
	typ  types.Type
}

func (f *forward) Type() types.Type { return f.typ }
func (f *forward) Ident() string    { return f.name.String() }
func (f *forward) String() string   { return f.Ident() }

// broken stands for the result of an instruction that has been reported.
var broken value.Value = &forward{}

func (p *parser) readBody(f *llir.Func, params []token) {
	b := &body{parser: p, fn: f, locals: map[string]value.Value{}, labels: map[string]*llir.Block{}, mentions: map[*llir.Block]token{}}
	p.body = b
	for i, name := range params {
		b.bind(name, f.Params[i])
	}
	p.expect("{")
	for len(f.Blocks) == 0 || !p.accept("}") {
		b.readBlock()
	}
	if len(b.mentions) > 0 {
		first := slices.MinFunc(slices.Collect(maps.Values(b.mentions)), func(a, b token) int { return a.offset - b.offset })
		defined := slices.DeleteFunc(names(b.labels), func(name string) bool { _, open := b.mentions[b.labels[name]]; return open })
		p.abort(first, ll.Faultf(ll.RuleTerminators, "there is no block %v", first).Fix("%s", suggest.Hint(first.text, slices.Values(defined), "add its label")))
	}
	if b.forwards > 0 {
		b.resolve()
	}
	p.body = nil
}

// numbered gives the next number to what has no name, and keeps count of explicit ones.
func (b *body) numbered(name token) token {
	if name.text == "" {
		name.kind, name.text = tokLocal, strconv.Itoa(b.number)
	}
	if !name.quoted && ll.IsDigit(name.text[0]) {
		if n, err := strconv.Atoi(name.text); err == nil {
			b.number = n + 1
		}
	}
	return name
}

func (b *body) bind(name token, v value.Value) {
	name = b.numbered(name)
	if b.locals[name.key()] != nil {
		b.abort(name, ll.Faultf(ll.RuleDominance, "%v is defined twice", name).Fix("a value is assigned once: give the second another name"))
	}
	b.locals[name.key()] = v
	switch v := v.(type) {
	case constant.Constant:
	case value.Named:
		if ll.RawName(v) == "" {
			v.SetName(name.text)
		}
	}
}

func (b *body) label(name token) *llir.Block {
	block := b.labels[name.key()]
	if block == nil {
		block = &llir.Block{Parent: b.fn}
		block.LocalName, b.labels[name.key()], b.mentions[block] = name.text, block, name
	}
	return block
}

// target reads "label %name".
func (b *body) target() *llir.Block {
	b.expect("label")
	return b.label(b.take(tokLocal, "the name of a block"))
}

func (b *body) readBlock() {
	name := token{place: b.tok.place}
	if b.tok.kind == tokLabel {
		name = b.next()
	}
	b.block = b.label(b.numbered(name))
	if _, open := b.mentions[b.block]; !open {
		b.abort(name, ll.Faultf(ll.RuleTerminators, "there are two blocks named %q", b.block.LocalName).Fix("rename one"))
	}
	delete(b.mentions, b.block)
	b.fn.Blocks = append(b.fn.Blocks, b.block)
	b.place(b.block, name)
	for b.block.Term == nil {
		if b.tok.kind == tokLabel || b.is("}") {
			b.abort(b.tok, ll.Faultf(ll.RuleTerminators, "block %%%s does not end before %v", b.block.LocalName, b.tok).
				Fix("finish it with br, ret or unreachable; control never falls through"))
		}
		b.statement()
	}
}

// add appends an instruction and returns its result, or nil.
func (b *body) add(inst llir.Instruction) value.Value {
	b.block.Insts = append(b.block.Insts, inst)
	b.place(inst, b.start)
	if ll.Retype(inst) == nil {
		b.report(b.start, b.checker.Instruction(inst))
		return broken
	}
	v, _ := inst.(value.Value)
	return v
}

// value reads a value that is said to have type t. A pointer may have another pointee.
func (p *parser) value(t types.Type) value.Value {
	at := p.tok
	if at.kind != tokLocal {
		return p.stated(t, at, p.literal(t))
	}
	if p.body == nil {
		return p.constant(t)
	}
	switch v := p.body.locals[p.next().key()]; v {
	case nil:
		p.body.forwards++
		return &forward{at, t}
	case broken:
		return constant.NewUndef(t)
	default:
		return p.stated(t, at, v)
	}
}

// exact reads a value of exactly type t.
func (p *parser) exact(t types.Type) value.Value { return p.coerce(p.value(t), t) }

// operand reads a type and a value of exactly that type.
func (p *parser) operand() value.Value { return p.exact(p.typ()) }

// address reads a type and a pointer, whose pointee the caller sets with pointTo.
func (p *parser) address() value.Value { return p.value(p.typ()) }

func (p *parser) pointTo(elem types.Type, address value.Value) value.Value {
	t := ll.TypeOf(address)
	if !p.opaque || ll.Pointee(t) == elem || !ll.IsPointer(t) {
		return address
	}
	return p.coerce(address, ll.Like(t, p.pointer(elem, ll.Space(t))))
}

// incoming reads a value of a phi. A cast cannot stand before the phi, so resolve
// puts it after the definition.
func (b *body) incoming(t types.Type) value.Value {
	at := b.tok
	v := b.value(t)
	if _, isConstant := v.(constant.Constant); isConstant || ll.Equal(ll.TypeOf(v), t) {
		return b.coerce(v, t)
	}
	b.forwards++
	return &forward{at, t}
}

// resolve replaces each forward by its definition.
func (b *body) resolve() {
	casts := map[value.Value][]llir.Instruction{} // to go after each definition
	var operands []*value.Value
	for n := range ll.Body(b.fn) {
		operands = ll.Operands(operands[:0], n)
		for _, op := range operands {
			if arg, ok := (*op).(*llir.Arg); ok {
				op = &arg.Value
			}
			if f, ok := (*op).(*forward); ok {
				*op = b.definition(f, casts)
			}
		}
	}
	if len(casts) == 0 {
		return
	}
	var pending []llir.Instruction
	for _, param := range b.fn.Params {
		pending = append(pending, casts[param]...)
	}
	for _, block := range b.fn.Blocks {
		var insts []llir.Instruction
		for _, inst := range block.Insts {
			if _, isPhi := inst.(*llir.InstPhi); !isPhi {
				insts, pending = append(insts, pending...), nil
			}
			v, _ := inst.(value.Value)
			insts, pending = append(insts, inst), append(pending, casts[v]...)
		}
		block.Insts, pending = append(insts, pending...), nil
	}
}

func (b *body) definition(f *forward, casts map[value.Value][]llir.Instruction) value.Value {
	v := b.locals[f.name.key()]
	switch v {
	case nil:
		b.report(f.name, ll.Faultf(ll.RuleDominance, "%v is not defined", f.name).
			Fix("%s", suggest.Hint(f.name.text, slices.Values(names(b.locals)), "define it in this function")))
		fallthrough
	case broken:
		return constant.NewUndef(f.typ)
	}
	v = b.stated(f.typ, f.name, v)
	if _, isConstant := v.(constant.Constant); isConstant || ll.Equal(ll.TypeOf(v), f.typ) {
		return b.coerce(v, f.typ)
	}
	cast := &llir.InstBitCast{From: v, To: f.typ}
	casts[v] = append(casts[v], cast)
	b.place(cast, f.name)
	return cast
}
