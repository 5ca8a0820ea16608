package algo

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// value is an element in registers: its bytes, four to a word and padded with zeros. So the kernels
// move, shuffle and post elements of every type in the same way, and only an operator looks inside.
type value []u32

// bytes returns a copy of the n bytes of v from offset on.
func (v value) bytes(k builder, offset, n int) value {
	out := make(value, ceilDiv(n, 4))
	for i := range out {
		at, size := offset+4*i, min(n-4*i, 4)
		out[i] = v[at/4].Shr(k.int(at % 4 * 8))
		if at%4+size > 4 {
			out[i] = out[i].Or(v[at/4+1].Shl(k.int(32 - at%4*8)))
		}
		if size < 4 {
			out[i] = out[i].And(k.U32(1<<(8*size) - 1))
		}
	}
	return out
}

// put sets the n bytes of v from offset on, which are zero, to those of x.
func (v value) put(k builder, offset, n int, x value) {
	for i, word := range x {
		at, size := offset+4*i, min(n-4*i, 4)
		v[at/4] = v[at/4].Or(word.Shl(k.int(at % 4 * 8)))
		if at%4+size > 4 {
			v[at/4+1] = v[at/4+1].Or(word.Shr(k.int(32 - at%4*8)))
		}
	}
}

// each returns the value whose words f makes from those of v.
func (v value) each(f func(i int, word u32) u32) value {
	out := make(value, len(v))
	for i, word := range v {
		out[i] = f(i, word)
	}
	return out
}

func (k builder) zeros(size int) value {
	return make(value, ceilDiv(size, 4)).each(func(int, u32) u32 { return k.U32(0) })
}

func choose(cond kernel.Bool, x, y value) value {
	return x.each(func(i int, word u32) u32 { return kernel.Select(cond, word, y[i]) })
}

func (k builder) shuffle(x value, lane i32) value {
	return x.each(func(_ int, word u32) u32 { return kernel.Shuffle(k.Builder, word, lane) })
}

func (k builder) shuffleUp(x value, delta int) value {
	return x.each(func(_ int, word u32) u32 { return kernel.ShuffleUp(k.Builder, word, k.int(delta)) })
}

// as returns the bits of x as a t, which is a number or a vector of words.
func (k builder) as(t ir.Type, x value) ir.Value {
	b, words := k.IR(), make([]ir.Value, len(x))
	for i := range x {
		words[i] = kernel.ToIR(k.Builder, x[i])
	}
	if len(x) == 1 {
		return b.Bitcast(b.UConvert(words[0], ir.IntType(t.Bits())), t)
	}
	return b.Bitcast(b.Compose(ir.Vector(len(x), ir.I32), words...), t)
}

// bits is the opposite of as.
func (k builder) bits(x ir.Value) value {
	b, t := k.IR(), x.Type()
	if t.Bits() <= 32 {
		return value{kernel.FromIR[u32](k.Builder, b.UConvert(b.Bitcast(x, ir.IntType(t.Bits())), ir.I32))}
	}
	words := b.Bitcast(x, ir.Vector(t.Bits()/32, ir.I32))
	return make(value, t.Bits()/32).each(func(i int, _ u32) u32 { return kernel.FromIR[u32](k.Builder, b.Extract(words, i)) })
}

// widest is the size of the widest access.
const widest = 16

// lowBit returns the greatest power of two that divides n, up to the widest access.
func lowBit(n int) int { return min(n&-n, widest) }

// access returns p as a pointer to what is moved in one access of that size.
func access[S addrspace.Writable](k builder, p kernel.Ptr[kernel.U8, S], size int) ir.Value {
	t, address := ir.IntType(8*size), kernel.ToIR(k.Builder, p)
	if size > 4 {
		t = ir.Vector(size/4, ir.I32)
	}
	return k.IR().Bitcast(address, ir.Pointer(t, address.Type().Space()))
}

// load reads size bytes, in accesses of unit bytes.
func load[S addrspace.Writable](k builder, p kernel.Ptr[kernel.U8, S], size, unit int) value {
	x := k.zeros(size)
	for at := 0; at < size; at += unit {
		x.put(k, at, unit, k.bits(k.IR().Load(access(k, p.At(k.int(at)), unit))))
	}
	return x
}

// store is the opposite of load.
func store[S addrspace.Writable](k builder, p kernel.Ptr[kernel.U8, S], size, unit int, x value) {
	for at := 0; at < size; at += unit {
		to := access(k, p.At(k.int(at)), unit)
		k.IR().Store(to, k.as(to.Type().Elem(), x.bytes(k, at, unit)))
	}
}

// array points to elements. Its address is a multiple of align.
type array[S addrspace.Writable] struct {
	k           builder
	p           kernel.Ptr[kernel.U8, S]
	size, align int
}

type (
	globalArray = array[addrspace.GlobalSpace]
	sharedArray = array[addrspace.SharedSpace]
)

func (k builder) global(p pointer, e *element) globalArray { return globalArray{k, p, e.size, e.align} }

// shared returns a new array of n elements.
func (k builder) shared(name string, size, n int) sharedArray {
	return sharedArray{k, kernel.NewShared[kernel.U8](k.Builder, name, size*n), size, lowBit(size)}
}

func (a array[S]) at(i i32) array[S] {
	a.p = a.p.At(i.Mul(a.k.int(a.size)).U32())
	return a
}

// far is at for an index that may not fit in 32 bits.
func (a array[S]) far(i i64) array[S] {
	a.p = a.p.At(i.Mul(a.k.long(a.size)))
	return a
}

func (a array[S]) get() value  { return load(a.k, a.p, a.size, a.align) }
func (a array[S]) set(x value) { store(a.k, a.p, a.size, a.align, x) }

// skew returns how far a is past a multiple of the widest access, in bytes.
func (a array[S]) skew() i32 { return kernel.Bitcast[i64](a.p).I32().And(a.k.int(widest - 1)) }

// variable is a kernel.Var of a value.
type variable []*kernel.Var[u32]

func (k builder) variable(x value) variable {
	v := make(variable, len(x))
	for i := range v {
		v[i] = kernel.NewVar(k.Builder, x[i])
	}
	return v
}

func (v variable) get() value {
	return make(value, len(v)).each(func(i int, _ u32) u32 { return v[i].Get() })
}

func (v variable) set(x value) {
	for i := range v {
		v[i].Set(x[i])
	}
}

func (k builder) toLong(x value) i64   { return kernel.FromIR[i64](k.Builder, k.as(ir.I64, x)) }
func (k builder) fromLong(x i64) value { return k.bits(kernel.ToIR(k.Builder, x)) }
