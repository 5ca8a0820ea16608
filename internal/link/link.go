// Package link works out which definition each name stands for when modules are linked,
// so that every back end and the simulator agree on it.
package link

import (
	"iter"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// Unit is a module to link.
type Unit struct {
	Name   string
	Module *ir.Module // nil if it cannot be read, and then it has no symbols
	// Facts are those of Module, which need not be well formed if it is a library.
	Facts *check.Facts
	// Library is set if only what is used is taken from it.
	Library bool
}

// NewUnit checks m for being well formed, and returns the errors that its builder has recorded.
func NewUnit(name string, m *ir.Module, library bool) (*Unit, error) {
	if m == nil {
		return nil, errors.New("the module is nil")
	}
	if err := m.Err(); err != nil {
		return nil, err
	}
	m = friend.Frozen(m).(*ir.Module)
	return &Unit{name, m, friend.Facts(m), library}, nil
}

// FlushesLibdevice reports whether u asks libdevice to flush subnormals, which then holds for all units.
func (u *Unit) FlushesLibdevice() bool {
	return u.Module != nil && ll.FlushesLibdevice(u.Facts.Module)
}

// symbol is a function or variable of a unit.
type symbol struct {
	*Unit
	name    string
	node    ll.Node
	linkage enum.Linkage
	defined bool
}

func (u *Unit) symbols() iter.Seq[symbol] {
	return func(yield func(symbol) bool) {
		if u.Module == nil {
			return
		}
		visit := func(s symbol) bool { return s.name == "" || ll.IsIntrinsicName(s.name) || yield(s) }
		for _, f := range u.Facts.Funcs {
			if !visit(symbol{u, f.GlobalName, f, f.Linkage, len(f.Blocks) > 0}) {
				return
			}
		}
		for _, g := range u.Facts.Globals {
			if !visit(symbol{u, g.GlobalName, g, g.Linkage, g.Init != nil}) {
				return
			}
		}
	}
}

func (s symbol) String() string {
	if pos := s.Module.PosOf(s.node); pos.File != "" {
		return pos.String()
	}
	return s.Name
}

func isStrong(l enum.Linkage) bool { return l == enum.LinkageNone || l == enum.LinkageExternal }

// rank puts a module ahead of a library, and then a strong definition ahead of a weak one.
func (s symbol) rank() (rank int) {
	if s.linkage == enum.LinkageAvailableExternally {
		return -1
	}
	if !s.Library {
		rank += 2
	}
	if isStrong(s.linkage) {
		rank++
	}
	return rank
}

// Table holds the visible names of some units. It must not be changed.
type Table struct {
	units   []*Unit
	winners map[string]symbol
	users   map[string]int // how many units have the name
	// dynamicAlign is the most that any unit asks of dynamic shared memory.
	dynamicAlign llir.Align
}

// Resolve takes well-formed modules. Of definitions of equal rank, the first wins.
func Resolve(units []*Unit) *Table {
	t := &Table{units: units, winners: map[string]symbol{}, users: map[string]int{}}
	if len(units) == 1 {
		return t
	}
	for _, u := range units {
		for s := range u.symbols() {
			if ll.IsLocal(s.linkage) {
				continue
			}
			t.users[s.name]++
			if first, known := t.winners[s.name]; s.defined && (!known || s.rank() > first.rank()) {
				t.winners[s.name] = s
			}
			if g, ok := s.node.(*llir.Global); ok && ll.IsDynamicShared(g) {
				t.dynamicAlign = max(t.dynamicAlign, g.Align)
			}
		}
	}
	return t
}

// Replacement returns the definition in another unit that a function or variable stands for, or nil.
func (t *Table) Replacement(n ll.Node) ll.Node {
	var name string
	var linkage enum.Linkage
	switch n := n.(type) {
	case *llir.Func:
		name, linkage = n.GlobalName, n.Linkage
	case *llir.Global:
		name, linkage = n.GlobalName, n.Linkage
	}
	if winner, ok := t.winners[name]; ok && !ll.IsLocal(linkage) && winner.node != n {
		return winner.node
	}
	return nil
}

// Needs reports whether a has a name that b's definition stands for.
func (t *Table) Needs(a, b *Unit) bool {
	for s := range a.symbols() {
		if a != b && !ll.IsLocal(s.linkage) && t.winners[s.name].Unit == b {
			return true
		}
	}
	return false
}

// Overrides reports whether a definition of a replaces one of b.
func (t *Table) Overrides(a, b *Unit) bool {
	for s := range b.symbols() {
		if s.defined && t.Replacement(s.node) != nil && t.winners[s.name].Unit == a && a.Library == b.Library && isStrong(t.winners[s.name].linkage) {
			return true
		}
	}
	return false
}

// MustAdjust reports whether [Table.Adjust] would have something to do for u.
func (t *Table) MustAdjust(u *Unit) bool {
	for s := range u.symbols() {
		g, isVariable := s.node.(*llir.Global)
		if isLinkOnce(s.linkage) && !u.Library && t.users[s.name] > 1 || isVariable && ll.IsDynamicShared(g) && g.Align < t.dynamicAlign {
			return true
		}
	}
	return false
}

func isLinkOnce(l enum.Linkage) bool {
	return l == enum.LinkageLinkOnce || l == enum.LinkageLinkOnceODR
}

// Adjust changes the lowered copy of u so that LLVM's linker does as t says, in any order.
// whole is set for a library that has to be linked whole.
func (t *Table) Adjust(u *Unit, lowered *llir.Module, whole bool) {
	if len(t.units) == 1 {
		return
	}
	adjust := func(name string, linkage *enum.Linkage) {
		switch {
		case ll.IsLocal(*linkage) || ll.IsIntrinsicName(name):
		case whole && t.users[name] <= 1:
			*linkage = enum.LinkageInternal // so that it goes if it is not used
		case whole && t.winners[name].Unit != u, isLinkOnce(*linkage) && (whole || !u.Library) && t.users[name] > 1:
			*linkage = enum.LinkageWeak // the linker drops a linkonce that no earlier unit has asked for
		}
	}
	for _, f := range lowered.Funcs {
		if len(f.Blocks) > 0 {
			adjust(f.GlobalName, &f.Linkage)
		}
	}
	for _, g := range lowered.Globals {
		if g.Init != nil {
			adjust(g.GlobalName, &g.Linkage)
		} else if ll.IsDynamicShared(g) {
			g.Align = max(g.Align, t.dynamicAlign) // the linker keeps the first that it sees
		}
	}
}
