package source

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
)

// An imported package is read as the host builds it. Only a function that a kernel reaches, and that needs
// assembly or unsafe, gives way to its twin in the package's portable files. Every constant, type and variable
// stays the host's. A twin was written for the portable files' own, so where those differ it is refused.

// fallback is the portable files of a package, once they have been added to the host's.
type fallback struct {
	// twins leads from a name in the host's files to the same in the portable ones, which is _ until it is taken.
	twins map[*ast.Ident]*twin
	// leaning has the functions that have been taken or changed, and those that lead to them.
	leaning map[ast.Node]bool
}

type twin struct {
	*declaration
	differs bool
}

// fallBack replaces the reached functions that the device cannot have, and reports whether it has changed any.
func (p *Program) fallBack(reached []*Decl) (changed bool) {
	stuck := p.stuck()
	for _, d := range reached {
		if !stuck[d] {
			continue
		}
		u := p.unitOf(d)
		if u.fallback == nil {
			p.addFallback(u, d.Package)
		}
		f := u.fallback
		f.leaning[d.node] = true
		_, isType := d.Object.(*types.TypeName)
		switch _, isFunc := d.Object.Type().Underlying().(*types.Signature); {
		case isType || !isFunc:
		case f.twins[d.ident] != nil:
			t := f.twins[d.ident]
			t.name.Name, d.ident.Name, f.leaning[t.node], changed = d.ident.Name, "_", true, true
		case f.isOverride(d):
			d.ident.Name, changed = "_", true
		default:
			changed = guards{d.Package, f.twins, stuck}.settle(d.node) || changed
		}
	}
	return changed
}

// isOverride reports whether d is a method that hides that of an embedded field, and only in the host's files.
func (f *fallback) isOverride(d *Decl) bool {
	receiver := d.Package.promoter(d.Name())
	return receiver != nil && receiver.file == d.file && f.twins[receiver.ident] != nil
}

// promoter returns the type T of a name T.M, if an embedded field gives it such a method.
func (p *Package) promoter(name string) *Decl {
	receiver, method, _ := strings.Cut(name, ".")
	d := p.declNamed(receiver)
	if d == nil {
		return nil
	}
	if promoted, _, _ := types.LookupFieldOrMethod(d.Object.Type().Underlying(), true, p.Types, method); promoted == nil {
		return nil
	}
	return d
}

// unitOf returns nil for a declaration of the kernels' own package.
func (p *Program) unitOf(d *Decl) *unit {
	if d.Package == p.Main {
		return nil
	}
	return p.units[d.Package.Types.Path()]
}

// leans reports whether d owes anything to the portable files of its package.
func (u *unit) leans(d *Decl) bool {
	return u != nil && u.fallback != nil && u.fallback.leaning[d.node]
}

// stuck returns the declarations that have no body, use what is for the host or lean on portable files, and
// those of the same package that lead to them. It only looks at packages with such files.
func (p *Program) stuck() map[*Decl]bool {
	stuck, users := map[*Decl]bool{}, map[*Decl][]*Decl{}
	var work []*Decl
	for importPath, pkg := range p.imported {
		u := p.units[importPath]
		if len(u.Portable) == 0 {
			continue
		}
		for _, d := range pkg.order {
			d.inspect(func(n ast.Node) {
				id, _ := n.(*ast.Ident)
				if used := pkg.declOf(id); used != nil && used.Package == pkg {
					users[used] = append(users[used], d)
				}
			})
			if d.Func != nil && d.Func.Body == nil && !d.Bound() || u.leans(d) || len(p.importErrors(d)) > 0 {
				work = append(work, d)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if !stuck[work[0]] {
			stuck[work[0]], work = true, append(work, users[work[0]]...)
		}
	}
	return stuck
}

// addFallback adds the portable files to a package, with only the names that it lacks.
func (p *Program) addFallback(u *unit, pkg *Package) {
	u.fallback = &fallback{twins: map[*ast.Ident]*twin{}, leaning: map[ast.Node]bool{}}
	trees, err := p.parseImport(u.Package, u.Portable)
	if err != nil { // the host does not build them either, so its own code gets the error
		return
	}
	host := declared(u.trees)
	for key, theirs := range declared(trees) {
		if ours := host[key]; ours != nil {
			u.fallback.twins[ours.name] = &twin{theirs, !slices.Equal(p.tokens(ours.meaning()), p.tokens(theirs.meaning()))}
		}
		if host[key] != nil || pkg.promoter(key) != nil {
			theirs.name.Name = "_"
		}
	}
	u.trees = slices.Concat(u.trees, trees)
}

// tokens returns the text of n without its spacing and comments.
func (p *Program) tokens(n ast.Node) (all []string) {
	file := p.fset.File(n.Pos())
	text := p.files[file].Text[file.Offset(n.Pos()):file.Offset(n.End())]
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for _, kind, word := s.Scan(); kind != token.EOF; _, kind, word = s.Scan() {
		if kind != token.SEMICOLON {
			all = append(all, kind.String()+word)
		}
	}
	return all
}

// refuseMixtures gives an error to each use, by code that leans on portable files, of a name that is something else in their build.
func (p *Program) refuseMixtures(reached []*Decl) {
	type step struct {
		*Decl
		from *unit
	}
	var work []step
	for _, d := range reached {
		if u := p.unitOf(d); u.leans(d) {
			work = append(work, step{d, u})
		}
	}
	for seen := map[step]bool{}; len(work) > 0; work = work[1:] {
		d := work[0]
		if seen[d] {
			continue
		}
		seen[d] = true
		d.inspect(func(n ast.Node) {
			id, _ := n.(*ast.Ident)
			switch used := d.Package.declOf(id); {
			case used == nil || used.Package.Sealed && used.Package != d.Package:
			case p.differs(used, d.from):
				d.diags = append(d.diags, p.diagnostic(id.Pos(), RuleSubset,
					fmt.Sprintf("the kernel needs the portable version of package %s, in which %s is not declared as it is on the host", d.from.Path, used.FullName()),
					"build both the host and the kernels with the package's tag for plain Go, such as purego, or do this on the host"))
			default:
				work = append(work, step{used, d.from})
			}
		})
	}
}

// differs reports whether the portable build of u declares d in another way. For another package it goes by the file.
func (p *Program) differs(d *Decl, u *unit) bool {
	home := p.unitOf(d)
	if home == u {
		return u.fallback.twins[d.ident] != nil && u.fallback.twins[d.ident].differs
	}
	return !home.leans(d) && u.Drops(home.Package, path.Base(p.fset.File(d.file.Package).Name()))
}
