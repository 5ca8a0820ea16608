// Command llir builds a kernel with bare llir/llvm, hands the module to gonvvm and
// compiles it. Where there is a GPU, it also runs the kernel and checks the result.
//
//	go run ./examples/llir
//	go run ./examples/llir -arch sm_80 -backend llc -emit ptx
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// build returns a module with the kernel y[i] = x[i] * x[i]. It needs no triple, data
// layout or annotation: the calling convention marks the kernel.
func build() *llir.Module {
	m := llir.NewModule()
	floats := &types.PointerType{ElemType: types.Float, AddrSpace: types.AddrSpace(addrspace.Global)}
	n, x, y := llir.NewParam("n", types.I32), llir.NewParam("x", floats), llir.NewParam("y", floats)
	f := m.NewFunc("square", types.Void, n, x, y)
	f.CallingConv = enum.CallingConvPTXKernel
	entry, body, exit := f.NewBlock("entry"), f.NewBlock("body"), f.NewBlock("exit")

	register := func(name string) *llir.InstCall {
		return entry.NewCall(m.NewFunc("llvm.nvvm.read.ptx.sreg."+name, types.I32))
	}
	i := entry.NewAdd(entry.NewMul(register("ctaid.x"), register("ntid.x")), register("tid.x"))
	entry.NewCondBr(entry.NewICmp(enum.IPredULT, i, n), body, exit)

	element := body.NewLoad(types.Float, body.NewGetElementPtr(types.Float, x, i))
	body.NewStore(body.NewFMul(element, element), body.NewGetElementPtr(types.Float, y, i))
	body.NewBr(exit)

	exit.NewRet(nil)
	return m
}

func main() {
	var options nvptx.Options
	flag.TextVar(&options.Arch, "arch", options.Arch, "the `target`, such as sm_80 (default: the GPU's, else sm_75)")
	flag.TextVar(&options.Backend, "backend", options.Backend, "auto, llc or libnvvm")
	emit := flag.String("emit", "", "print `ir or ptx` and do nothing else")
	flag.Parse()

	m := ir.FromLLIR(build())

	var err error
	switch {
	case flag.NArg() > 0 || *emit != "" && *emit != "ir" && *emit != "ptx":
		flag.Usage()
		os.Exit(2)
	case *emit == "ir":
		err = printIR(m, options)
	default:
		err = compile(m, options, *emit == "ptx")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func printIR(m *ir.Module, options nvptx.Options) error {
	dialect := ir.Typed
	if options.Backend == nvptx.LibNVVM && options.Arch.SM() < target.SM100.SM() {
		dialect = ir.NVVM7
	}
	text, err := m.Text(dialect, options.Arch)
	fmt.Print(text)
	return err
}

func compile(m *ir.Module, options nvptx.Options, printPTX bool) error {
	program, err := nvptx.Compile(context.Background(), m, options)
	if err != nil {
		return err
	}
	if printPTX {
		fmt.Print(program.PTX)
		return nil
	}
	fmt.Printf("compiled square for %v with %s: %d bytes of PTX %v\n", program.Arch, program.Compiler, len(program.PTX), program.Version)

	dev, err := cuda.Open(0)
	if errors.Is(err, device.ErrNoDevice) {
		fmt.Println("not run:", err)
		return nil
	}
	if err != nil {
		return err
	}
	module, err := dev.Load(program)
	if err == nil {
		err = run(dev, module)
	}
	if err == nil {
		fmt.Printf("ran on %s: all values are right\n", dev.Info().Name)
	}
	return errors.Join(err, dev.Close())
}

func run(dev *device.Device, module *device.Module) error {
	const n, threads = 100_003, 256
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(i) / 7
	}
	k, errKernel := module.Kernel("square")
	dx, errX := device.Upload(dev, x)
	dy, errY := device.Alloc[float32](dev, n)
	if err := errors.Join(errKernel, errX, errY); err != nil {
		return err
	}
	shape := device.Config{Grid: device.Dim{X: (n + threads - 1) / threads}, Block: device.Dim{X: threads}}
	if err := k.Launch(shape, n, dx, dy); err != nil {
		return err
	}
	y, err := dy.Download()
	if err != nil {
		return err
	}
	for i := range y {
		if want := x[i] * x[i]; y[i] != want {
			return fmt.Errorf("y[%d] is %v, want %v", i, y[i], want)
		}
	}
	return nil
}
