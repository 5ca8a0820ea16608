package ir

import (
	"strconv"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/internal/base/chunks"
)

// Pos is a place in a Go file, an IR file or a DSL's source. Lines and columns
// count from 1; 0 means unknown.
type Pos struct {
	File         string // as its reader was given it
	Line, Column int    // a column counts bytes
	// Rendered is the line that a template made of this place; otherwise "".
	Rendered string
}

// String returns "file:line:column", without the parts that are unknown.
func (p Pos) String() string {
	parts := []string{p.File}
	if p.Line > 0 {
		parts = append(parts, strconv.Itoa(p.Line))
		if p.Column > 0 {
			parts = append(parts, strconv.Itoa(p.Column))
		}
	}
	return strings.TrimPrefix(strings.Join(parts, ":"), ":")
}

// Node is a part of the llir module: an instruction, terminator, block,
// parameter, function, global, alias or metadata tuple.
type Node interface {
	LLString() string
}

// A site is a position that has not been resolved yet: turning a program counter
// into a line is slow, and few are ever asked for.
type site struct {
	pc  uintptr
	pos *Pos
}

func (s site) resolve() Pos {
	switch {
	case s.pos != nil:
		return *s.pos
	case s.pc == 0:
		return Pos{}
	}
	frame, _ := userFrame(s.pc)
	return Pos{File: frame.File, Line: frame.Line}
}

type located struct {
	node any
	site site
}

type positions struct {
	origin  site // where the module was made
	current *Pos // set by a DSL
	log     chunks.List[located]
	given   chunks.List[Pos] // to SetPosOf

	mu     sync.Mutex // guards the indexes, which are built on demand
	index  map[any]site
	places map[Node]place
}

// SetPos makes p the position of everything that is built from now on, in place
// of the Go caller's line. The zero Pos goes back to Go lines. It returns the
// position that was set before.
func (m *Module) SetPos(p Pos) (previous Pos) {
	m = m.made()
	if m.positions.current != nil {
		previous = *m.positions.current
	}
	if m.positions.current = nil; p != (Pos{}) {
		m.positions.current = &p
	}
	return previous
}

// Pos returns the position that something built now would get. Give it to SetPos to report an error there later.
func (m *Module) Pos() Pos { return m.made().here().resolve() }

// SetPosOf gives a position to a part that was built with bare llir, or to the
// module as a whole if n is nil.
func (m *Module) SetPosOf(n Node, p Pos) {
	m = m.made()
	m.locate(n, site{pos: m.positions.given.Add(p)})
}

func (m *Module) locate(n any, at site) {
	m.changing()
	m.positions.log.Add(located{n, at})
}

// PosOf returns the position of a part of the llir module, or zero if it has none.
func (m *Module) PosOf(n Node) Pos {
	m = m.made()
	p := m.positions
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.index == nil {
		p.index = make(map[any]site, p.log.Len())
	}
	for l := range p.log.All() {
		p.index[l.node] = l.site
	}
	p.log = chunks.List[located]{}
	return p.index[n].resolve()
}

// here returns the position of the call in progress, which may change the module.
func (m *Module) here() site {
	m.changing()
	if p := m.positions.current; p != nil {
		return site{pos: p}
	}
	return caller()
}
