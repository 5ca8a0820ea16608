package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	llir "github.com/llir/llvm/ir"
	llconst "github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// Limits on the variables of a package.
const (
	MaxVariable = 1 << 30 // bytes of one
	MaxTables   = 1 << 22 // elements of all the literals in their initialisers
)

// global is a variable of the package.
type global struct {
	typ     *mono.Type
	address ir.Value // not set after an error
	initial llconst.Constant
	// folded is set if nothing can change it, not even the host.
	folded bool
}

func (f *function) packageVariable(id *ast.Ident, d *source.Decl) value {
	t := f.usable(f.seenAt(id.Pos()), f.types.Of(d.Object.Type(), nil))
	if t.Kind == mono.Func {
		f.record(f.prog.Diagnostics(d)...)
		fn := f.staticFunc(d)
		if fn == nil {
			f.refuse(id.Pos(), fmt.Sprintf("%s is a function that is not known when compiling", id.Name),
				"declare it with func, or initialise it with a function's name or a literal, and leave it unchanged")
		}
		return value{typ: t, fn: fn}
	}
	if call, ok := ast.Unparen(d.Value).(*ast.CallExpr); ok && !d.Package.Changes(d.Object.(*types.Var)) {
		if name := libraryFunc(d.Package, call); name == "Shared" || name == "DynamicShared" {
			var x value
			f.within(&frame{pkg: d.Package, naming: d.Name()}, func() { x = f.call(call)[0] })
			return f.retype(x, t)
		}
	}
	g := f.global(f.seenAt(id.Pos()), d)
	x := value{typ: t, place: changing, v: f.pointAt(g.address, t), to: f.flow.Outside()}
	if !d.Package.Changes(d.Object.(*types.Var)) && (g.folded || d.Constant || !f.prog.CallsOut) {
		x.place = unchanging
	}
	f.describe(d.Object.(*types.Var), x, 0)
	return x
}

// global returns the variable that is used at pos, and adds it at its first use.
func (c *compiler) global(pos token.Pos, d *source.Decl) *global {
	if c.globals[d] == nil {
		defer c.via(pos)()
		c.globals[d] = new(global)
		c.record(c.prog.Diagnostics(d)...)
		if !d.Package.Library {
			defer c.m.SetPos(c.m.SetPos(c.prog.Pos(d.Object.Pos())))
		}
		c.globals[d] = c.newGlobal(d)
	}
	if c.globals[d].address.Failed() {
		c.giveUp(pos)
	}
	return c.globals[d]
}

func (c *compiler) newGlobal(d *source.Decl) *global {
	v := d.Object.(*types.Var)
	t := c.usable(v.Pos(), c.types.Of(v.Type(), nil))
	private := d.Value != nil && !v.Exported() || d.Package.Sealed
	g := &global{typ: t, initial: zeroOf(t), folded: private && !d.Constant && !d.Package.Changes(v)}
	if d.Value != nil {
		g.initial = initializer{c, d.Package, d.FullName()}.of(d.Value, t)
	}
	space := addrspace.Global
	if d.Constant {
		space = addrspace.Constant
	}
	name, about := c.symbolOf(d, nil), *c.types.GoType(t)
	if d.Package.Qualifier != "" {
		about.Variable = fmt.Sprintf("%s.%s %d", v.Pkg().Path(), v.Name(), t.Size())
		if earlier, found := c.importedBefore(name, about.Variable); found {
			g.address = earlier
			made := friend.Value(earlier).(*llir.Global)
			made.Immutable = made.Immutable && !d.Package.Changes(v)
			return g
		}
	}
	g.address = c.addGlobal(v.Pos(), name, t, space, g.initial)
	made := friend.Value(g.address).(*llir.Global)
	if made.FuncAttrs = append(made.FuncAttrs, &about); g.folded || d.Package.Sealed || t.HasSlices() || t.Size() == 0 {
		hide(made)
		made.Immutable = !d.Package.Changes(v)
	} else {
		c.checkName(d, made)
	}
	return g
}

// checkName refuses a variable that the host can reach if it would know another by the same name, and one of the two is imported.
func (c *compiler) checkName(d *source.Decl, made *llir.Global) {
	name := symbol(d.FullName())
	other := c.hostNames[name]
	if address, found := c.m.Variable(name); other == nil && found {
		other = friend.Value(address).(*llir.Global)
	}
	if c.hostNames[name] = made; other == nil || other == made || ll.IsLocal(other.Linkage) {
		return
	}
	if about := ll.GoTypeIn(other.FuncAttrs); d.Package.Qualifier != "" || about != nil && about.Variable != "" {
		c.report(d.Object.Pos(), source.RuleSubset, fmt.Sprintf("the host would know both %s and another variable as %s", d.FullName(), name), "rename one of them")
	}
}

// importedBefore returns the variable that another package of the module has imported. As in Go, both use the same.
func (c *compiler) importedBefore(name, variable string) (address ir.Value, found bool) {
	address, found = c.m.Variable(name)
	for n := 1; found; n++ {
		if about := ll.GoTypeIn(friend.Value(address).(*llir.Global).FuncAttrs); about != nil && about.Variable == variable {
			break
		}
		address, found = c.m.Variable(fmt.Sprint(name, "_", n))
	}
	return address, found
}

func (c *compiler) addGlobal(pos token.Pos, name string, t *mono.Type, space addrspace.Space, initial llconst.Constant) ir.Value {
	if t.Size() > MaxVariable {
		c.fail(pos, source.RuleLimit, fmt.Sprintf("%s takes more than %d MiB", name, MaxVariable>>20), "let the host pass a slice")
	}
	address := c.m.NewVariable(ir.Variable{Name: name, Type: t.IR(), Space: space})
	friend.Value(address).(*llir.Global).Init = initial // the builder has no constant for an address within a variable
	return address
}

// hide keeps a variable from the host, so that the optimiser can see whether it changes.
func hide(g *llir.Global) { g.Linkage, g.ExternallyInitialized = enum.LinkageInternal, false }
