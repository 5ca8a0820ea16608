package ir

import (
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A publicName is what a symbol that the host or the linker looks up was asked to be called.
// A compiler may ask for one twice, and reads the final names. The names that are given to
// package kernel are written out in the program, which would then reach only the first symbol.
type publicName struct {
	kind friend.Symbol
	name string
}

type claim struct {
	publicName
	at      site
	linkage *enum.Linkage // the symbol's, which can still be made internal
}

type publicNames struct {
	claims   []claim
	reserved map[publicName]bool // by package kernel
}

func (m *Module) claim(at site, kind friend.Symbol, name string, linkage *enum.Linkage) {
	m.public.claims = append(m.public.claims, claim{publicName{kind, name}, at, linkage})
}

func (m *Module) reserve(kind friend.Symbol, name string) {
	if kind == friend.Variable && m.building > 0 { // scratch memory, of which each user of a helper gets its own
		return
	}
	if m.public.reserved == nil {
		m.public.reserved = map[publicName]bool{}
	}
	m.public.reserved[publicName{kind, name}] = name != ""
}

// repeatedNames reports each further visible symbol that has asked for a reserved name.
func (m *Module) repeatedNames() (diags Diagnostics) {
	firsts := map[publicName]claim{}
	for _, c := range m.public.claims {
		if !m.public.reserved[c.publicName] || ll.IsLocal(*c.linkage) {
			continue
		}
		if first, taken := firsts[c.publicName]; !taken {
			firsts[c.publicName] = c
		} else if first.linkage != c.linkage {
			diags = append(diags, m.diagnostic(c.at, ll.Errorf(ll.RuleSymbols, "the %s %q is already defined, at %v", c.kind, c.name, first.at.resolve()).
				Fix("give each its own name, or define it once and keep the result")))
		}
	}
	return slices.Compact(diags)
}
