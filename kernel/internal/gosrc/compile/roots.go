package compile

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// declareRoots comes before all else, so that the roots get their Go names.
func (c *compiler) declareRoots() {
	found := false
	for _, d := range c.prog.Main.Decls() {
		if d.Promised.IsValid() && !d.Kernel && (d.Func == nil || d.Func.Type.TypeParams == nil) {
			c.report(d.Promised, source.RuleDirective, fmt.Sprintf("%s is not a kernel, so it has no bounds or promises", d.Name()), "add //gonvvm:kernel")
		}
		if d.Kernel || d.Export || c.isWanted(d) {
			found = true
			c.attempt(func() { c.declareRoot(d) })
		}
	}
	if !found && len(c.diags) == 0 {
		c.report(c.prog.Start(), source.RuleDirective, "the package has no kernel",
			"put //gonvvm:kernel on the line before a function, or //gonvvm:export before one that other code calls")
	}
}

// isWanted reports whether the module refers to a function by the name of d, and lacks it.
func (c *compiler) isWanted(d *source.Decl) bool {
	if d.Func == nil || d.Func.Recv != nil || d.Func.Body == nil || d.Func.Type.TypeParams != nil || d.Bound() {
		return false
	}
	return c.declaration(d.Name()) != nil
}

// declaration returns the function of this name that the module declares and lacks, or nil.
func (c *compiler) declaration(name string) *ir.Func {
	f := c.m.Func(name)
	if f == nil || len(friend.Func(f).Blocks) > 0 || friend.Func(f).Linkage == enum.LinkageInternal || slices.Contains(driverFuncs, name) {
		return nil
	}
	return f
}

// driverFuncs are declared, but not for the source to define.
var driverFuncs = []string{"vprintf", "__assertfail", "malloc", "free"}

// adopt lets the next function of this name define what the module has declared in any way.
func (c *compiler) adopt(name string) {
	if f := c.declaration(name); f != nil {
		var params []ir.Param
		for _, t := range f.Type().Params() {
			params = append(params, ir.Param{Type: t})
		}
		c.m.Extern(name, f.Type().Result(), params...)
	}
}

func (c *compiler) declareRoot(root *source.Decl) {
	pos, name := root.Object.Pos(), root.Name()
	c.record(c.prog.Diagnostics(root)...)
	callee := &closure{decl: root}
	if root.Func == nil {
		callee = c.staticFunc(root)
	}
	switch {
	case callee == nil || callee.decl == nil || callee.decl.Package.Library || callee.decl.Bound():
		c.fail(pos, source.RuleDirective, fmt.Sprintf("%s is not a function of this package", name), "write var Name = Generic[float32], and do not assign it again")
	case callee.decl.Func.Type.TypeParams != nil && callee.args == nil:
		c.fail(pos, source.RuleDirective, fmt.Sprintf("%s is generic", name),
			fmt.Sprintf("put the directive before each instance, as in var %sF32 = %s[float32]", name, name))
	case ll.Symbol(name) != name || !ll.LegalSymbol(name) || ll.IsLibdeviceName(name) || name == "init" || slices.Contains(driverFuncs, name):
		c.fail(pos, source.RuleDirective, fmt.Sprintf("PTX cannot have a function named %s", name), "rename it, with ASCII letters, digits and _")
	}
	style := foreignStyle
	if root.Kernel {
		style = kernelStyle
	} else {
		c.adopt(name)
	}
	in := c.newInstance(pos, callee, style, root)
	switch {
	case in.fn == nil:
	case in.fn.Name() != name:
		c.fail(pos, source.RuleDirective, fmt.Sprintf("the module already has a %s", name), "rename one of the two")
	case root.Export:
		in.fn.Export()
		c.noteGoTypes(in)
	}
	if style == foreignStyle && in.fn != nil && in.style == deviceStyle {
		c.instances[in.key()] = in
	}
}

// staticFunc returns the function that a variable of the package always holds, or nil.
func (c *compiler) staticFunc(d *source.Decl) *closure {
	v, _ := d.Object.(*types.Var)
	if d.Value == nil || d.Package.Changes(v) {
		return nil
	}
	e := ast.Unparen(d.Value)
	if call, ok := e.(*ast.CallExpr); ok && d.Package.Info.Types[call.Fun].IsType() && len(call.Args) == 1 {
		e = ast.Unparen(call.Args[0])
	}
	if lit, ok := e.(*ast.FuncLit); ok {
		return &closure{lit: lit, scope: &frame{pkg: d.Package}}
	}
	switch name := nameOf(d.Package, e); obj := d.Package.Info.Uses[name].(type) {
	case *types.Func:
		if callee := c.prog.Decl(obj); callee != nil {
			return &closure{decl: callee, args: c.types.All(d.Package.Info.Instances[name].TypeArgs, nil)}
		}
	case *types.Var:
		if other := c.prog.Decl(obj); other != nil { // Go allows no cycle
			return c.staticFunc(other)
		}
	}
	return nil
}

// nameOf returns the identifier of f, pkg.f or f[T], and else nil.
func nameOf(pkg *source.Package, e ast.Expr) *ast.Ident {
	var generic ast.Expr
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		if pkg.Info.Selections[e] == nil {
			return e.Sel
		}
	case *ast.IndexExpr:
		generic = e.X
	case *ast.IndexListExpr:
		generic = e.X
	}
	if generic != nil {
		if name := nameOf(pkg, generic); pkg.Info.Instances[name].Type != nil {
			return name
		}
	}
	return nil
}

// declareKernel adds the entry point of in, with the directives of root and of the generic function.
func (c *compiler) declareKernel(in *instance, root *source.Decl) {
	if results := in.decl.Func.Type.Results; results.NumFields() > 0 {
		c.fail(results.Pos(), source.RuleSubset, "a kernel cannot have results", "store them through a slice or pointer parameter")
	}
	params, sound := make([]ir.Param, len(in.params)), true
	for i, p := range in.params {
		sound = c.attempt(func() { params[i] = c.kernelParam(in, p) }) && sound
	}
	for _, promise := range slices.Concat(in.decl.Promises, root.Promises) {
		i := slices.IndexFunc(in.params, func(p parameter) bool { return p.Name() == promise.Param })
		if i < 0 || in.params[i].typ.Kind != mono.Slice && in.params[i].typ.Kind != mono.Pointer {
			c.fail(promise.Pos, source.RuleDirective, fmt.Sprintf("%s has no slice or pointer named %s", root.Name(), promise.Param), "name its parameters")
		}
		p := &params[i]
		p.NoAlias, p.ReadOnly, p.Align = p.NoAlias || promise.NoAlias, p.ReadOnly || promise.ReadOnly, max(p.Align, promise.Align)
	}
	if !sound {
		panic(skip{})
	}
	in.fn = c.m.NewKernel(root.Name(), params...)
	if bounds := cmp.Or(root.Bounds, in.decl.Bounds); bounds != (target.Bounds{}) {
		in.fn.SetBounds(bounds)
	}
	c.noteGoTypes(in)
}

// noteGoTypes tells the host what the IR types of a kernel's or an export's parameters do not.
func (c *compiler) noteGoTypes(in *instance) {
	made := friend.Func(in.fn).Params
	for _, p := range in.params {
		if made[0].Attrs = append(made[0].Attrs, c.types.GoType(p.typ)); p.typ.Kind == mono.Slice {
			made = made[1:]
		}
		made = made[1:]
	}
}
