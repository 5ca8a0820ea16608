// Package compare tests that the compilers do not change what a kernel computes. Call [Check] from a
// Go test. It runs the kernel's IR on the simulator, runs the PTX of each installed back end (llc or
// libNVVM), and fails the test if the results differ. It needs no GPU, but uses one if there is one.
//
// The command "gonvvm compare" does the same for a file.
package compare

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/internal/device/compare"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Check launches a kernel of m on the simulator, and then does the same with the PTX of each installed back
// end, on the simulator and on the GPU if there is one. It fails the test for each that leaves other values in
// the buffers, and names the first such element and the line that stored it. It skips the test if there is no back end.
//
// The arguments are those of [device.Kernel.Launch], but a Go slice stands for a buffer with its elements, also
// within a struct or an array. It is not changed.
//
// Floats that depend on inexact functions may differ as far as the stated errors of those explain, and all NaNs are equal.
func Check(t testing.TB, m *ir.Module, kernel string, config device.Config, args ...any) {
	t.Helper()
	c := compare.Case{Module: m, Kernel: kernel, Config: config, Bind: func(dev *device.Device, k *nvptx.Kernel) ([]any, []compare.Buffer, error) {
		return bind(dev, k, args)
	}}
	dev, kind, err := choice.Open(t.Context(), choice.Auto, sim.Options{})
	if err != nil {
		t.Fatalf("compare: %v", err)
	}
	defer dev.Close()
	if kind == choice.GPU {
		c.GPU = dev
	}
	var results []compare.Result
	err = c.Run(t.Context(), func(r compare.Result) { results = append(results, r) })
	for _, r := range results {
		if r.Difference != "" {
			t.Errorf("compare: %v", r)
		} else {
			t.Logf("compare: %v", r)
		}
	}
	if errors.Is(err, nvptx.ErrNoBackend) {
		t.Skipf("compare: %v", err)
	} else if err != nil {
		t.Errorf("compare: %v", err)
	}
}

func bind(dev *device.Device, k *nvptx.Kernel, args []any) (bound []any, buffers []compare.Buffer, err error) {
	bound, u := slices.Clone(args), uploader{dev: dev}
	for i, arg := range args {
		name := fmt.Sprint("argument ", i+1)
		if i < len(k.Params) && strings.Trim(k.Params[i].Name, "0123456789") != "" {
			name = k.Params[i].Name
		}
		if arg != nil {
			bound[i] = u.replace(reflect.ValueOf(arg), name).Interface()
		}
	}
	return bound, u.buffers, u.err
}

// uploader puts the slices of a launch on a device.
type uploader struct {
	dev     *device.Device
	buffers []compare.Buffer
	err     error
}

// replace returns v with a buffer in place of each slice. A struct also passes for an array.
func (u *uploader) replace(v reflect.Value, name string) reflect.Value {
	if !hasSlices(v.Type()) || u.err != nil {
		return v
	}
	if v.Kind() == reflect.Slice {
		return reflect.ValueOf(u.upload(v, name))
	}
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	var members []reflect.Value
	var fields []reflect.StructField
	add := func(member reflect.Value, selector string) {
		member = u.replace(reflect.NewAt(member.Type(), member.Addr().UnsafePointer()).Elem(), name+selector) // also if it is not exported
		members, fields = append(members, member), append(fields, reflect.StructField{Name: fmt.Sprint("Member", len(fields)+1), Type: member.Type()})
	}
	if v.Kind() == reflect.Array {
		for i := range v.Len() {
			add(held.Index(i), fmt.Sprint("[", i, "]"))
		}
	} else {
		for field, member := range held.Fields() {
			if field.Name != "_" {
				add(member, "."+field.Name)
			}
		}
	}
	replaced := reflect.New(reflect.StructOf(fields)).Elem()
	for i, member := range members {
		replaced.Field(i).Set(member)
	}
	return replaced
}

func (u *uploader) upload(slice reflect.Value, name string) *device.Buffer[driver.Untyped] {
	b := compare.Buffer{Name: name, Stride: int(slice.Type().Elem().Size())}
	if b.Fields, u.err = fieldsOf(slice.Type().Elem(), "", 0); u.err == nil {
		b.Memory, u.err = device.Upload(u.dev, unsafe.Slice((*driver.Untyped)(slice.UnsafePointer()), slice.Len()*b.Stride))
	}
	if u.err = errors.WithMessage(u.err, name); u.err == nil {
		u.buffers = append(u.buffers, b)
	}
	return b.Memory
}

func hasSlices(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return hasSlices(f.Type) })
	}
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Array && hasSlices(t.Elem())
}

var formats = map[reflect.Type]floatbits.Format{reflect.TypeFor[minifloat.Float16](): floatbits.Half, reflect.TypeFor[minifloat.BFloat16](): floatbits.BFloat}

// fieldsOf lists the numbers in a value at an offset.
func fieldsOf(t reflect.Type, path string, offset int) (fields []compare.Field, err error) {
	member := func(of reflect.Type, selector string, at int) {
		more, memberErr := fieldsOf(of, path+selector, offset+at)
		fields, err = append(fields, more...), cmp.Or(err, memberErr)
	}
	f := compare.Field{Path: path, Offset: offset, Size: int(t.Size()), Format: formats[t]}
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" {
				member(field.Type, "."+field.Name, int(field.Offset))
			}
		}
	case kind == reflect.Array:
		for i := range t.Len() {
			member(t.Elem(), fmt.Sprint("[", i, "]"), i*int(t.Elem().Size()))
		}
	case kind == reflect.Complex64:
		member(reflect.TypeFor[[2]float32](), "", 0)
	case kind == reflect.Complex128:
		member(reflect.TypeFor[[2]float64](), "", 0)
	case kind == reflect.Float32 || kind == reflect.Float64:
		f.Format = map[int]floatbits.Format{4: floatbits.Single, 8: floatbits.Double}[f.Size]
		return []compare.Field{f}, nil
	case kind <= reflect.Uintptr:
		f.Signed = reflect.Int <= kind && kind <= reflect.Int64
		return []compare.Field{f}, nil
	default:
		return nil, errors.Errorf("a buffer cannot hold %v; use numbers and bools, in arrays and structs", t)
	}
	return fields, err
}
