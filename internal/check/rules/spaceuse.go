package rules

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

var spaceUses = Rule{
	Name: "space-use",
	Doc:  "The memory that a pointer leads to, through casts, offsets and calls, allows the store, atomic or ldg on it, and is not declared constant, readonly or grid-constant.",
	run: func(p *pass) {
		// What is done through a parameter is checked again at each call.
		type passed struct {
			param *llir.Param
			use
		}
		var work []passed
		seen, arguments := map[passed]bool{}, map[*llir.Param][]use{}
		examine := func(at, u use) {
			from := p.Origins(at.fn).Of(at.pointer)
			if diag := misuse(from, u); diag != nil {
				if at.node != u.node {
					diag.Message += "; the callee does so " + p.where(u.node, at.node)
				}
				p.report(diag.At(at.node))
			} else if param, ok := from.Object.(*llir.Param); ok && p.Kernel(at.fn) == nil {
				if key := (passed{param, use{kind: u.kind, writes: u.writes}}); !seen[key] {
					seen[key], work = true, append(work, passed{param, u})
				}
			}
		}
		for f, n := range p.AllCode(check.Changing | check.Calls) {
			if pointer, kind, writes := changes(n); pointer != nil {
				u := use{f, n, pointer, kind, writes}
				examine(u, u)
			} else if callee := ll.Callee(n); callee != nil {
				args := n.(*llir.InstCall).Args
				for i, param := range callee.Params[:min(len(args), len(callee.Params))] {
					if len(callee.Blocks) > 0 && !ll.IsByVal(param) {
						arguments[param] = append(arguments[param], use{fn: f, node: n, pointer: args[i]})
					}
				}
			}
		}
		for ; len(work) > 0; work = work[1:] {
			for _, call := range arguments[work[0].param] {
				examine(call, work[0].use)
			}
		}
	},
}

// A use is what an instruction does through a pointer. A Load stands for ldg.
type use struct {
	fn      *llir.Func
	node    ll.Node
	pointer value.Value
	kind    addrspace.Access
	writes  bool
}

func misuse(from origin.Origin, u use) *ll.Diagnostic {
	diag := typecheck.SpaceAccess(from.Space, u.kind)
	if u.kind == addrspace.Load {
		diag = typecheck.ReadOnlyCache(from.Space)
	}
	if param, ok := from.Object.(*llir.Param); ok && u.writes && from.Space == addrspace.Param && ll.Space(param.Typ) == addrspace.Generic {
		return ll.Errorf("", "%s is a grid-constant parameter, which all threads share, but is written", ll.Describe(param)).
			Fix("load it into a variable, and change that")
	}
	if param, ok := from.Object.(*llir.Param); ok && diag == nil && u.writes && ll.ParamInfoOf(param.Typ, param.Attrs).ReadOnly {
		return ll.Errorf("", "%s is declared readonly, but is written through; some back ends drop the write", ll.Describe(param)).
			Fix("remove readonly; in package kernel, make the parameter a Global instead of an In")
	}
	switch g, _ := from.Object.(*llir.Global); {
	case g == nil:
	case diag != nil:
		diag.Message += ", where this pointer leads by way of " + ll.Describe(g)
	case g.Immutable && u.writes:
		diag = ll.Errorf("", "%s is declared constant, but is written", ll.Describe(g)).Fix("declare it global instead of constant")
	}
	return diag
}

// changes returns the pointer of an instruction that is more than a plain load, or nil.
func changes(n ll.Node) (pointer value.Value, kind addrspace.Access, writes bool) {
	if a, ok := ll.AsAccess(n); ok && a.Kind() != addrspace.Load {
		return a.Pointer, a.Kind(), a.Writes
	}
	if call, ok := n.(*llir.InstCall); ok && len(call.Args) > 0 {
		switch name := ll.RawName(call.Callee); {
		case strings.HasPrefix(name, "llvm.mem"):
			return call.Args[0], addrspace.Store, true
		case strings.HasPrefix(name, "llvm.nvvm.ldg."):
			return call.Args[0], addrspace.Load, false
		case strings.HasPrefix(name, "llvm.nvvm.atomic."):
			return call.Args[0], addrspace.Atomic, true
		}
	}
	return nil, 0, false
}
