package kernel

import "github.com/gonvvm/gonvvm/ir"

func (k *Builder) register(name string) I32 { return I32{val: val{k.b, k.b.Intrinsic("sreg." + name)}} }

// ThreadX returns the thread's index in its block, along x.
func (k *Builder) ThreadX() I32 { return k.register("tid.x") }

// ThreadY returns the thread's index in its block, along y.
func (k *Builder) ThreadY() I32 { return k.register("tid.y") }

// ThreadZ returns the thread's index in its block, along z.
func (k *Builder) ThreadZ() I32 { return k.register("tid.z") }

// BlockX returns the block's index in the grid, along x.
func (k *Builder) BlockX() I32 { return k.register("ctaid.x") }

// BlockY returns the block's index in the grid, along y.
func (k *Builder) BlockY() I32 { return k.register("ctaid.y") }

// BlockZ returns the block's index in the grid, along z.
func (k *Builder) BlockZ() I32 { return k.register("ctaid.z") }

// BlockDimX returns the number of threads in a block, along x.
func (k *Builder) BlockDimX() I32 { return k.register("ntid.x") }

// BlockDimY returns the number of threads in a block, along y.
func (k *Builder) BlockDimY() I32 { return k.register("ntid.y") }

// BlockDimZ returns the number of threads in a block, along z.
func (k *Builder) BlockDimZ() I32 { return k.register("ntid.z") }

// GridDimX returns the number of blocks in the grid, along x.
func (k *Builder) GridDimX() I32 { return k.register("nctaid.x") }

// GridDimY returns the number of blocks in the grid, along y.
func (k *Builder) GridDimY() I32 { return k.register("nctaid.y") }

// GridDimZ returns the number of blocks in the grid, along z.
func (k *Builder) GridDimZ() I32 { return k.register("nctaid.z") }

// GlobalX returns the thread's index in the grid, along x. It can exceed 2^31.
func (k *Builder) GlobalX() I64 { return k.global("x") }

// GlobalY returns the thread's index in the grid, along y.
func (k *Builder) GlobalY() I64 { return k.global("y") }

// GlobalZ returns the thread's index in the grid, along z.
func (k *Builder) GlobalZ() I64 { return k.global("z") }

func (k *Builder) global(axis string) I64 {
	start := k.wideProduct("ctaid."+axis, "ntid."+axis)
	index := k.b.Add(start, k.b.UConvert(k.register("tid."+axis).v, ir.I64), ir.NoSignedWrap, ir.NoUnsignedWrap)
	return I64{val: val{k.b, index.Named("global." + axis)}}
}

func (k *Builder) wideProduct(x, y string) ir.Value {
	return k.b.Mul(k.b.UConvert(k.register(x).v, ir.I64), k.b.UConvert(k.register(y).v, ir.I64), ir.NoSignedWrap, ir.NoUnsignedWrap)
}

// Lane returns the thread's index in its warp, from 0 to 31.
func (k *Builder) Lane() I32 { return k.register("laneid") }

// Clock returns the multiprocessor's cycle counter.
func (k *Builder) Clock() I64 { return I64{val: k.register("clock64").val} }

// Barrier waits for every thread of the block, and makes their writes to shared
// and global memory visible to each other. All must reach the same call.
func (k *Builder) Barrier() { k.b.Intrinsic("barrier0") }

// BarrierCount is a Barrier that returns in how many threads cond is true.
func (k *Builder) BarrierCount(cond Bool) I32 { return k.barrier("popc", cond) }

// BarrierAll is a Barrier that returns whether cond is true in every thread.
func (k *Builder) BarrierAll(cond Bool) Bool { return k.barrier("and", cond).Ne(k.I32(0)) }

// BarrierAny is a Barrier that returns whether cond is true in some thread.
func (k *Builder) BarrierAny(cond Bool) Bool { return k.barrier("or", cond).Ne(k.I32(0)) }

func (k *Builder) barrier(reduction string, cond Bool) I32 {
	return I32{val: val{k.b, k.b.Intrinsic("barrier0."+reduction, k.b.Convert(cond.v, ir.I32))}}
}
