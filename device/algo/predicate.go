package algo

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Predicate tells which elements to keep. It may be asked more than once about one, and must give the same answer.
// An error in making a Predicate is returned where it is used.
type Predicate[T any] struct {
	f    *function
	args []any
	err  error
}

// Where returns a predicate that is written with package kernel. V has the numbers of T, in the same order. keep
// runs once, during this call, so a Go value that it uses is a constant of the kernel. For one that varies, use [WhereWith].
func Where[T any, V kernel.Value](keep func(k *kernel.Builder, x V) kernel.Bool) Predicate[T] {
	return tracedPredicate[T](trace(keep == nil, func(k *kernel.Builder, p struct{ X V }) kernel.Bool { return keep(k, p.X) }))
}

// WhereWith is [Where] for a predicate with an argument, which [Predicate.With] then gives.
func WhereWith[T any, V, A kernel.Value](keep func(k *kernel.Builder, x V, arg A) kernel.Bool) Predicate[T] {
	type params struct {
		X   V
		Arg A
	}
	return tracedPredicate[T](trace(keep == nil, func(k *kernel.Builder, p params) kernel.Bool { return keep(k, p.X, p.Arg) }))
}

func tracedPredicate[T any](m *ir.Module, err error) Predicate[T] {
	if err != nil {
		return Predicate[T]{err: err}
	}
	return WhereIn[T](m, traced)
}

// WhereIn returns the predicate that m exports under a name, such as a function of Go source that is marked //gonvvm:export.
// It takes a T, and then any arguments that [Predicate.With] gives, and returns a bool. m must not change afterwards.
func WhereIn[T any](m *ir.Module, name string) Predicate[T] {
	f, err := findFunction(m, name, elementFor[T](), 1)
	if err == nil && f.typ.Result() != ir.I1 {
		err = driver.Errorf(device.ErrArgument, "%s is no predicate, which returns a bool", f)
	}
	return Predicate[T]{f: f, err: err}
}

// With returns p with arguments for the parameters after the element, which are passed as in [device.Kernel.Launch].
// A slice of Go source takes two, a buffer and its length, and cannot be a field of a struct. Other values need no new kernel.
func (p Predicate[T]) With(args ...any) Predicate[T] {
	p.args = slices.Clone(args)
	return p
}

func (p Predicate[T]) use(c *call) {
	c.fail(p.err)
	c.need(p.f != nil, "the Predicate is zero; make one with Where, WhereWith or WhereIn")
	if c.err == nil && len(p.args) != len(p.f.typ.Params())-1 {
		c.need(false, "%s takes %d arguments after the element, a slice counting twice, but With has given it %d", p.f, len(p.f.typ.Params())-1, len(p.args))
	}
}

// otherArgs returns a kernel's parameters for those of f after the first.
func (f *function) otherArgs(args *[]ir.Value) (params []param) {
	for i, t := range f.typ.Params()[1:] {
		p := param{ir.Param{Name: fmt.Sprint("with", i+1), Type: t}, f.about[i+1], func(_ builder, x ir.Value) { *args = append(*args, x) }}
		if t.Kind() == ir.PointerKind && t.Space() == addrspace.Generic {
			p.Type = ir.Pointer(t.Elem(), addrspace.Global)
			p.receive = func(k builder, x ir.Value) { *args = append(*args, k.IR().SpaceCast(x, addrspace.Generic)) }
		}
		params = append(params, p)
	}
	return params
}
