// Package tile writes kernels in terms of matrices: tiles in global memory, in shared memory and in the
// registers of a warp group. It is a library over package kernel, and like that it runs once, on the host.
//
// It chooses layouts, swizzles and instructions, and leaves the schedule to you. A producer fills the stages of a
// [Pipeline], and warp groups multiply what is in them. For sm_90a that becomes TMA and wgmma, and for any other
// target from sm_80 on, cp.async and mma.
//
// Package device/tiled compiles and launches such kernels.
package tile

import (
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Target is what a kernel is built for.
type Target struct {
	_ struct{}

	// Arch is sm_80 or later. Only sm_90a gets TMA, wgmma and clusters.
	Arch target.Arch
	// Unaligned has bit i set if the i-th [Global] may have an address, a stride or a length of row that is no multiple of 16 bytes,
	// or may be empty. Such a tensor is moved element by element.
	Unaligned uint64
}

// Kernel is what a launch must know of a kernel.
type Kernel struct {
	_ struct{}

	Name    string
	Target  Target
	Threads int // in a block
	Shared  int // bytes of dynamic shared memory
	Cluster int // blocks, along x
	// Persistent is set if the kernel calls [Block.Share], and so is right for a grid of any size.
	Persistent bool
	// Params has an entry for each argument, which is nil unless that is a [Global].
	Params []*Tensor
}

// Tensor describes a [Global] parameter. It is passed as these parameters of the kernel:
//
//   - for sm_90a, 128 bytes for a tensor map;
//   - the address;
//   - four 32-bit extents, innermost first;
//   - the 64-bit strides of the outer three, in elements.
type Tensor struct {
	_ struct{}

	Name    string
	Element reflect.Type // a type of package kernel
	// Written is set if the kernel stores to it, and Staged if it copies it to shared memory.
	Written, Staged bool
	// Box and Swizzle are those of the map, innermost first. Box is zero if the kernel uses no map.
	Box     [2]int
	Swizzle target.Swizzle
}

// Dynamic is a parameter whose type is only known at run time. Value is set before the body runs.
type Dynamic struct {
	Param ir.Param
	Value ir.Value
}

// Define adds a kernel to m, and calls body to build it. P is a struct whose fields are parameters, as [NewKernel] lists them.
func Define[P any](m *ir.Module, name string, t Target, body func(b *Block, p P)) *Kernel {
	var p P
	if body == nil {
		return NewKernel(m, name, t, nil, &p)
	}
	return NewKernel(m, name, t, func(b *Block) { body(b, p) }, &p)
}

// NewKernel is [Define] for a DSL. Each of params points to a variable that is set before body runs. That is a [Global], a
// [Dynamic], a kernel.Bool, a number of package kernel with 32 or 64 bits, or a struct, array or slice of them.
func NewKernel(m *ir.Module, name string, t Target, body func(b *Block), params ...any) *Kernel {
	s := signature{m: m, made: &Kernel{Target: t, Cluster: 1}}
	if !t.Arch.Has(target.SM80) {
		m.Fail(fmt.Sprintf("tiles need sm_80 or later, not %v", t.Arch), "set Target.Arch")
		s.made.Target.Arch = target.SM80
	}
	for i, p := range params {
		if v := reflect.ValueOf(p); v.Kind() == reflect.Pointer && !v.IsNil() {
			s.add(fmt.Sprint("p", i), v.Elem())
		} else {
			m.Fail(fmt.Sprintf("parameter %d is a %T", i, p), "pass a pointer to the variable that receives it")
		}
	}
	f := m.NewKernel(name, s.params...)
	s.made.Name = f.Name()
	f.Define(func(builder *ir.Builder) {
		b := &Block{Builder: kernel.On(builder), made: s.made}
		if t.Arch.Has(target.SM90) {
			builder.Intrinsic("griddepcontrol.wait") // lets its launch overlap the end of the kernel before it
		}
		for _, receive := range s.receivers {
			receive(b)
		}
		if body != nil {
			body(b)
		}
		b.need(b.groups > 0, "the kernel never calls Run", "put its work into Block.Run")
	})
	return s.made
}

// signature gathers the parameters of a kernel.
type signature struct {
	m         *ir.Module
	made      *Kernel
	params    []ir.Param
	receivers []func(*Block)
	tensors   int
}

func (s *signature) param(p ir.Param, receive func(b *Block, x ir.Value)) {
	i := len(s.params)
	s.params, s.receivers = append(s.params, p), append(s.receivers, func(b *Block) { receive(b, b.IR().Param(i)) })
}

func declare[V kernel.Value](s *signature, name string, v *V) {
	s.param(ir.Param{Name: name, Type: kernel.TypeOf[V]()}, func(b *Block, x ir.Value) { *v = kernel.FromIR[V](b.Builder, x) })
}

func (s *signature) add(name string, v reflect.Value) {
	if !v.CanInterface() {
		s.m.Fail(fmt.Sprintf("the parameter %s is not exported", name), "start its name with a capital letter")
		return
	}
	var described *Tensor
	switch p := v.Addr().Interface().(type) {
	case tensor:
		if p.self() != p {
			s.addMembers(name, v)
			return
		}
		described = p.declare(s, name)
	case *Dynamic:
		s.param(p.Param, func(_ *Block, x ir.Value) { p.Value = x })
	case *kernel.Bool:
		declare(s, name, p)
	case *kernel.I32:
		declare(s, name, p)
	case *kernel.U32:
		declare(s, name, p)
	case *kernel.I64:
		declare(s, name, p)
	case *kernel.U64:
		declare(s, name, p)
	case *kernel.F32:
		declare(s, name, p)
	case *kernel.F64:
		declare(s, name, p)
	default:
		s.addMembers(name, v)
		return
	}
	s.made.Params = append(s.made.Params, described)
}

func (s *signature) addMembers(name string, v reflect.Value) {
	_, isValue := v.Interface().(kernel.Value)
	switch {
	case v.Kind() == reflect.Struct && !isValue:
		for i := range v.NumField() { // an iterator would put the errors at a line of package reflect
			s.add(v.Type().Field(i).Name, v.Field(i))
		}
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		for i := range v.Len() {
			s.add(fmt.Sprint(name, i), v.Index(i))
		}
	default:
		s.m.Fail(fmt.Sprintf("the parameter %s cannot be a %v", name, v.Type()), "use a tile.Global, or a number of package kernel with 32 or 64 bits")
	}
}
