package source

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// Assembly and go:linkname get at a variable by its symbol, where no pointer leads.

var (
	asmSymbol = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([\pL\pN_∕·]*)·([\pL\pN_]+)(?:[+-][^,;\n]*?)?\(SB\)([ \t]*,)?`)
	})
	asmComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`) })
	asmData    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(DATA|GLOBL)\s`) })
	// asmIndirect matches what stands before a first operand that is not merely read.
	asmIndirect = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\$|\b(LEA|XCHG|CMPXCHG)\w*)\s*$`) })
)

// lookup returns the declaration of a symbol, or nil if its package has not been read.
func (p *Program) lookup(importPath, name string) *Decl {
	pkg := p.imported[importPath]
	if importPath == "main" && p.Main.Types.Name() == "main" {
		pkg = p.Main
	}
	if pkg == nil {
		return nil
	}
	return pkg.declNamed(name)
}

// followAssembly marks the variables that the assembly of a package fills. Those that its
// instructions may write are marked once one of its functions without a body is called.
func (p *Program) followAssembly(s *startup, pkg *Package, found *finder.Package) {
	for _, name := range found.Assembly {
		file, _ := readImport(found, name) // the host could not be built either
		for line := range strings.FieldsFuncSeq(asmComment().ReplaceAllString(file.Text, ""), func(r rune) bool { return r == '\n' || r == ';' }) {
			for _, at := range asmSymbol().FindAllStringSubmatchIndex(line, -1) {
				owner, symbol := strings.NewReplacer("∕", "/", "·", ".").Replace(line[at[2]:at[3]]), line[at[4]:at[5]]
				d := p.lookup(owner, symbol)
				if owner == "" {
					d = pkg.declNamed(symbol)
				}
				switch isRead := at[6] >= 0 && !asmIndirect().MatchString(line[:at[0]]); {
				case d == nil:
				case asmData().MatchString(line) && d.Func == nil:
					p.inAssembly[d.Object.Pos()] = file.Name
				case !isRead || s.hasPointers(d.Object.Type()):
					s.assembled[pkg.Types] = append(s.assembled[pkg.Types], s.named(d.Object))
				}
			}
		}
	}
}

// linkname returns the parts of a go:linkname directive that binds a name to a symbol. For any other comment they are empty.
func linkname(comment string) (local, importPath, name string) {
	words := strings.Fields(comment)
	if len(words) != 3 || words[0] != "//go:linkname" {
		return "", "", ""
	}
	last := strings.LastIndexByte(words[2], '/') + 1
	base, name, _ := strings.Cut(words[2][last:], ".")
	importPath, _ = url.PathUnescape(words[2][:last] + base) // the linker writes a dot in the last element as %2e
	return words[1], importPath, name
}

// followLinks takes whatever a go:linkname directive of a package binds to be changed, or called.
func (p *Program) followLinks(s *startup, pkg *Package) {
	for _, tree := range pkg.trees {
		for _, group := range tree.Comments {
			for _, c := range group.List {
				local, importPath, name := linkname(c.Text)
				for _, d := range []*Decl{p.lookup(importPath, name), pkg.declNamed(local)} {
					if d != nil && !d.Package.Sealed && (d.Func != nil || d.Package != pkg) {
						s.effect(c.Pos(), func() { s.escape(s.named(d.Object)) })
					}
				}
			}
		}
	}
}

// linksTo reports whether a package that has not been read binds a symbol of one of the wanted.
func linksTo(found *finder.Package, wanted map[string]bool) bool {
	return found.Imports["unsafe"] != "" && slices.ContainsFunc(found.Files, func(name string) bool {
		file, _ := readImport(found, name) // the host could not be built either
		for line := range strings.Lines(file.Text) {
			if _, importPath, _ := linkname(line); wanted[importPath] {
				return true
			}
		}
		return false
	})
}
