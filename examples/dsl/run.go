package main

import (
	"errors"
	"math/rand/v2"

	"github.com/gonvvm/gonvvm/device"
)

// sample returns n made-up elements for each input, the same each time.
func (p *program) sample(n int) columns {
	random, data := rand.New(rand.NewPCG(1, 2)), columns{}
	for _, in := range p.inputs {
		column := make([]number, n)
		if in.scalar {
			column = make([]number, 1)
		}
		for i := range column {
			switch {
			case in.typ == boolean:
				column[i].i = random.Int64N(2)
			case in.typ.isFloat():
				column[i] = number{f: 8*random.Float64() - 4}.as(in.typ)
			default:
				column[i].i = random.Int64N(2001) - 1000
			}
		}
		data[in.name] = column
	}
	return data
}

// run launches the program's kernel, which is in module, on n elements and returns the outputs.
func (p *program) run(dev *device.Device, module *device.Module, n int, data columns) (got columns, err error) {
	kernel, err := module.Kernel(kernelName)
	if err != nil {
		return nil, err
	}
	args, buffers := []any{n}, map[string]buffer{}
	defer func() {
		for _, b := range buffers {
			err = errors.Join(err, b.free())
		}
	}()
	addBuffer := func(name string, t dtype, elements []number) error {
		b, err := hostTypes[t].upload(dev, elements)
		if err == nil {
			args, buffers[name] = append(args, b.arg), b
		}
		return err
	}

	for _, in := range p.inputs {
		if in.scalar {
			args = append(args, hostTypes[in.typ].scalar(data[in.name][0]))
		} else if err := addBuffer(in.name, in.typ, data[in.name]); err != nil {
			return nil, err
		}
	}
	for _, s := range p.outputs() {
		zeros := make([]number, 1) // the kernel adds to a sum
		if s.role == array {
			zeros = make([]number, n)
		}
		if err := addBuffer(s.name.text, s.value.typ, zeros); err != nil {
			return nil, err
		}
	}

	// Enough blocks to fill the device; the kernel's loop covers the rest.
	blocks := min(n/blockSize+1, 8*dev.Info().Multiprocessors)
	if err := kernel.Launch(device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: blockSize}}, args...); err != nil {
		return nil, err
	}
	got = columns{}
	for _, s := range p.outputs() {
		if got[s.name.text], err = buffers[s.name.text].download(); err != nil {
			return nil, err
		}
	}
	return got, nil
}

// hostTypes leads from a type that is known at run time to the Go type that package
// device checks against the kernel's parameter.
var hostTypes = map[dtype]interface {
	scalar(x number) any
	upload(dev *device.Device, elements []number) (buffer, error)
}{
	boolean: hostType[int8]{}, i32: hostType[int32]{}, i64: hostType[int64]{},
	f32: hostType[float32]{isFloat: true}, f64: hostType[float64]{isFloat: true},
}

// buffer is a device.Buffer of any element type.
type buffer struct {
	arg      any
	download func() ([]number, error)
	free     func() error
}

type hostType[T int8 | int32 | int64 | float32 | float64] struct{ isFloat bool }

func (h hostType[T]) encode(x number) T {
	if h.isFloat {
		return T(x.f)
	}
	return T(x.i)
}

func (h hostType[T]) decode(x T) number {
	if h.isFloat {
		return number{f: float64(x)}
	}
	return number{i: int64(x)}
}

func (h hostType[T]) scalar(x number) any { return h.encode(x) }

func (h hostType[T]) upload(dev *device.Device, elements []number) (buffer, error) {
	b, err := device.Upload(dev, each(elements, h.encode))
	if err != nil {
		return buffer{}, err
	}
	return buffer{arg: b, free: b.Free, download: func() ([]number, error) {
		raw, err := b.Download()
		return each(raw, h.decode), err
	}}, nil
}

func each[A, B any](list []A, f func(A) B) []B {
	out := make([]B, len(list))
	for i, x := range list {
		out[i] = f(x)
	}
	return out
}
