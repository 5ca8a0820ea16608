// Package refused must not compile: Go has to reject each marked line.
package refused

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/kernel"
)

func misuse(k *kernel.Builder, n kernel.I32, x kernel.F32, in kernel.In[kernel.F32], out kernel.Global[kernel.F32], table kernel.Constant[kernel.F32]) {
	in.Store(n, x)                                                                                 // refused
	table.Store(n, x)                                                                              // refused
	table.AtomicAdd(n, x)                                                                          // refused
	out.Store(x, x)                                                                                // refused
	out.Store(n, n)                                                                                // refused
	out.Load(3)                                                                                    // refused
	_ = kernel.Shared[kernel.F32](out)                                                             // refused
	_ = kernel.Global[kernel.I32](out)                                                             // refused
	_ = kernel.Global[kernel.F32](in)                                                              // refused
	_ = kernel.F32(n)                                                                              // refused
	_ = kernel.U32(n)                                                                              // refused
	_ = kernel.Bool(n)                                                                             // refused
	_ = n.Add(x)                                                                                   // refused
	_ = n.Add(k.I64(1))                                                                            // refused
	_ = x.And(x)                                                                                   // refused
	_ = n == n                                                                                     // refused
	k.If(n, func() {})                                                                             // refused
	k.GridStride(x)                                                                                // refused
	var _ kernel.Ptr[kernel.F32, addrspace.ConstantSpace]                                          // refused
	var _ kernel.Global[float32]                                                                   // refused
	_ = k.F16(1).Add(k.BF16(1))                                                                    // refused
	_ = kernel.Approx(x.F64())                                                                     // refused
	kernel.CopyAsync(k, out, in, 1)                                                                // refused
	kernel.LoadA(k, in, kernel.Layout{})                                                           // refused
	kernel.MMA(k, kernel.FragmentB[kernel.F16]{}, kernel.FragmentB[kernel.F16]{}, kernel.FillC(x)) // refused
	if n.Lt(n) {                                                                                   // refused
		out.Store(n, x)
	}
}
