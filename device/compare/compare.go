// Package compare tests that every back end compiles a kernel to what its IR means. It needs no GPU.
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
// The arguments are those of [device.Kernel.Launch], but a Go slice stands for a buffer with its elements. It is not changed.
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
	bound = slices.Clone(args)
	for i, arg := range args {
		v := reflect.ValueOf(arg)
		if v.Kind() != reflect.Slice {
			continue
		}
		b := compare.Buffer{Name: fmt.Sprint("argument ", i+1), Stride: int(v.Type().Elem().Size())}
		if i < len(k.Params) && strings.Trim(k.Params[i].Name, "0123456789") != "" {
			b.Name = k.Params[i].Name
		}
		if b.Fields, err = fieldsOf(v.Type().Elem(), "", 0); err == nil {
			b.Memory, err = device.Upload(dev, unsafe.Slice((*driver.Untyped)(v.UnsafePointer()), v.Len()*b.Stride))
		}
		if err != nil {
			return nil, buffers, errors.WithMessage(err, b.Name)
		}
		bound[i], buffers = b.Memory, append(buffers, b)
	}
	return bound, buffers, nil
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
