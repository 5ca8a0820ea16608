package parser

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// All metadata is read and checked, but only annotations and a few hints are
// kept. A debug-info node stands as an empty tuple.

// node is numbered metadata, which exists from its first mention.
type node struct {
	*metadata.Tuple
	mention token
	defined bool
}

func (p *parser) node(id token) *node {
	n := p.nodes[id.text]
	if n == nil {
		n = &node{Tuple: ll.NewTuple(), mention: id}
		p.nodes[id.text] = n
	}
	return n
}

func (p *parser) metadataDef() {
	name := p.next()
	p.expect("=")
	if !ll.IsDigit(name.text[0]) {
		p.namedMetadata(name)
		return
	}
	n := p.node(name)
	if n.defined {
		p.failf(name, "renumber one", "%v is defined twice", name)
	}
	n.defined, n.Distinct = true, p.accept("distinct")
	if p.tok.kind == tokMeta && ll.IsDigit(p.tok.text[0]) {
		p.expected("a node such as !{...}")
	}
	n.Fields = p.tuple().Fields
	p.place(n.Tuple, name)
}

func (p *parser) namedMetadata(name token) {
	p.expect("!")
	p.expect("{")
	p.list("}", func() {
		if t := p.tuple(); name.text == ll.AnnotationsName || name.text == ll.FlagsName {
			ll.AddNamed(p.out, name.text, t)
		}
	})
	if near := strings.ToLower(name.text); name.text != ll.AnnotationsName && strings.HasPrefix(near, "nvvm") && strings.Contains(near, "notat") {
		p.report(name, ll.Errorf(ll.RuleAnnotations, "back ends would ignore %v", name).Fix("did you mean !%s?", ll.AnnotationsName))
	}
}

// tuple reads a node, or a reference to one.
func (p *parser) tuple() *metadata.Tuple {
	p.nest()
	defer p.unnest()
	start, t := p.tok, ll.NewTuple()
	switch {
	case start.kind == tokMeta && ll.IsDigit(start.text[0]):
		return p.node(p.next()).Tuple
	case start.kind == tokMeta:
		p.debugNode()
	case p.accept("!"):
		p.expect("{")
		p.list("}", func() { t.Fields = append(t.Fields, p.field()) })
		p.place(t, start)
	default:
		p.expected("metadata")
	}
	return t
}

// field reads an operand of a node, of a debug record or of a debug intrinsic.
func (p *parser) field() metadata.Field {
	switch {
	case p.accept("null"):
		return metadata.Null
	case p.is("!") && p.peek().kind == tokString:
		p.next()
		return &metadata.String{Value: p.str()}
	case p.accept("distinct"), p.is("!"), p.tok.kind == tokMeta:
		return p.tuple()
	}
	t := p.typ()
	if p.tok.kind == tokLocal && p.body != nil {
		p.next()
		return metadata.Null
	}
	if types.IsMetadata(t) {
		p.expected("a value")
	}
	return p.value(t)
}

func (p *parser) debugNode() {
	if kind := p.next(); words().debugNodes[kind.text] == 0 {
		p.failf(kind, "a node with a name is debug info, such as !DILocation(...)", "unknown metadata %v", kind)
	}
	p.expect("(")
	p.list(")", func() {
		if p.tok.kind == tokLabel {
			if field := p.next(); words().debugFields[field.text] == 0 {
				p.failf(field, suggest.Hint(field.text, slices.Values(names(words().debugFields)), "remove it"), "debug info has no field %q", field.text)
			}
		}
		for p.debugValue(); p.accept("|"); {
			p.debugValue()
		}
	})
}

func (p *parser) debugValue() {
	isEnum := func(prefix string) bool { return strings.HasPrefix(p.tok.text, prefix) }
	switch {
	case p.tok.kind == tokNumber, p.tok.kind == tokString,
		p.tok.kind == tokWord && (words().debugWords[p.tok.text] != 0 || slices.ContainsFunc([]string{"DW_", "DIFlag", "DISPFlag", "CSK_"}, isEnum)):
		p.next()
	case p.accept("{"):
		p.list("}", func() { p.field() })
	default:
		p.field()
	}
}

// attachment reads "!name node". It returns nil unless lowering has a use for it.
func (p *parser) attachment() *metadata.Attachment {
	name := p.take(tokMeta, "metadata")
	if t := p.tuple(); name.text == "invariant.load" || name.text == "llvm.loop" {
		p.attached = append(p.attached, t)
		return &metadata.Attachment{Name: name.text, Node: t}
	}
	return nil
}

// attachments reads those that end an instruction.
func (p *parser) attachments() (list llir.Metadata) {
	for p.accept(",") {
		if a := p.attachment(); a != nil {
			list = append(list, a)
		}
	}
	return list
}

func (p *parser) checkReferences() {
	var missing *node
	for _, n := range p.nodes {
		if !n.defined && (missing == nil || n.mention.offset < missing.mention.offset) {
			missing = n
		}
	}
	if missing != nil {
		p.failf(missing.mention, "define it, or remove the reference", "%v is not defined", missing.mention)
	}
}

// defineMetadata lists the nodes that the kept ones lead to, for llir to number.
func (l *linker) defineMetadata() {
	defined := map[*metadata.Tuple]bool{}
	pending := l.attached
	for _, def := range l.out.MetadataDefs {
		t, _ := def.(*metadata.Tuple)
		pending = append(pending, t)
	}
	for l.out.MetadataDefs = nil; len(pending) > 0; pending = pending[1:] {
		if t := pending[0]; !defined[t] {
			defined[t], l.out.MetadataDefs = true, append(l.out.MetadataDefs, t)
			for _, field := range t.Fields {
				if inner, ok := field.(*metadata.Tuple); ok {
					pending = append(pending, inner)
				}
			}
		}
	}
}
