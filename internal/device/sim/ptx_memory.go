package sim

import (
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

var spaces = map[string]addrspace.Space{
	"global": addrspace.Global, "const": addrspace.Constant, "local": addrspace.Local,
	"shared": addrspace.Shared, "shared::cta": addrspace.Shared, "shared::cluster": addrspace.ClusterShared,
	// A device function's parameter is in local memory once its address is taken.
	"param": addrspace.Generic, "param::entry": addrspace.Generic, "param::func": addrspace.Generic,
}

// takeSpace takes the first state space.
func (in *ptxOp) takeSpace() addrspace.Space {
	return spaces[in.TakeFunc(func(name string) bool { _, ok := spaces[name]; return ok })]
}

// address returns the first element of an operand as a pointer into a space.
func (in *ptxOp) address(i int, space addrspace.Space) reg {
	if space == addrspace.ClusterShared {
		space = addrspace.Shared
	}
	return in.retag(in.leaf(in.leaves(i)[0], b64), space, true)
}

// pointer is address as a value.
func (in *ptxOp) pointer(i int, space addrspace.Space) value.Value {
	p := llir.NewParam("", ll.Pointer(types.I8, space))
	in.values[p] = []reg{in.address(i, space)}
	return p
}

func (in *ptxOp) takeScope() string {
	return map[string]string{"cta": ll.ScopeBlock, "cluster": ll.ScopeCluster}[in.Take("cta", "cluster", "gpu", "sys")]
}

func (in *ptxOp) takeOrdering() enum.AtomicOrdering {
	return map[string]enum.AtomicOrdering{
		"relaxed": enum.AtomicOrderingMonotonic, "acquire": enum.AtomicOrderingAcquire, "release": enum.AtomicOrderingRelease,
		"acq_rel": enum.AtomicOrderingAcquireRelease, "sc": enum.AtomicOrderingSequentiallyConsistent,
	}[in.Take("relaxed", "acquire", "release", "acq_rel", "sc")]
}

func (in *ptxOp) ignoreCacheHints() {
	in.ignore("nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt")
	for in.TakeFunc(func(name string) bool { return strings.HasPrefix(name, "L1::") || strings.HasPrefix(name, "L2::") }) != "" {
		continue
	}
}

// access describes that of the first operand, as a vector of so many words. A b128 has two.
func (in *ptxOp) access(writes bool) (a ll.Access, word ptx.Type, words int) {
	word, words = in.typ(), max(1, map[string]int{"v2": 2, "v4": 4, "v8": 8}[in.Take("v2", "v4", "v8")])
	if in.require(word.Bits >= 8); word.Bits > 64 {
		word, words = b64, 2*words
	}
	in.ignoreCacheHints()
	in.ignore("weak", "mmio")
	return ll.Access{
		Pointer: in.pointer(0, in.takeSpace()), Type: types.NewVector(uint64(words), ll.Int(word.Bits)), Align: words * word.Bits / 8,
		Writes: writes, Volatile: in.Flag("volatile"), Ordering: in.takeOrdering(), Scope: in.takeScope(),
	}, word, words
}

func (in *ptxOp) loadOp() []reg {
	a, word, _ := in.access(false)
	at := in.value(a.Pointer)[0]
	if address, constant := in.known[at]; constant && in.kernel != nil && regionOf(address) == paramRegion {
		if offset := address - paramAddress(0); offset%uint64(a.Align) == 0 && offset < in.paramBytes && offset+uint64(a.Align) <= in.paramBytes {
			return in.fit(word, in.readParams(offset, in.parts(a.Type))...)
		}
	}
	if in.retries && (a.Volatile || a.Atomic()) {
		return in.fit(word, in.load(a, at, overwrite)...)
	}
	return in.fit(word, in.load(a, at, widened)...)
}

func (in *ptxOp) storeOp() []reg {
	signal := in.takeSignal()
	a, word, words := in.access(true)
	if !word.IsFloat() {
		word = b64 // the store drops the upper bits of a wider register
	}
	values := in.vector(1, words, word)
	for i, l := range in.Operands[1] {
		if l.Kind == ptx.Double {
			values[i] = in.leaf(l, in.typ())
		}
	}
	in.store(a, in.value(a.Pointer)[0], values)
	signal(a)
	return nil
}

// takeSignal returns what st.async and red.async do after their access: they count its bytes at an mbarrier.
func (in *ptxOp) takeSignal() func(ll.Access) {
	if !in.Flag("async") || !in.Flag(completesBytes) {
		return func(ll.Access) {}
	}
	return func(a ll.Access) {
		barrier := in.pointer(2, ll.Space(ll.TypeOf(a.Pointer)))
		call := in.as("mbarrier.complete.tx.release", nil, in.value(barrier)[0], in.constant(uint64(a.Align)))
		call.operands = []value.Value{barrier}
		in.mbarrier(call)
	}
}

func (in *ptxOp) atomicOp() []reg {
	signal, t := in.takeSignal(), in.typ()
	name := in.Take("add", "and", "or", "xor", "min", "max", "inc", "dec", "exch", "cas")
	a, word, words := in.access(true)
	defer signal(a)
	a.Ordering = max(a.Ordering, enum.AtomicOrderingMonotonic)
	x := in.vector(1, words, word)
	switch in.Flag("noftz"); {
	case name == "cas":
		return in.compareAndSwap(a, x, in.vector(2, words, word))[:words]
	case name == "exch":
		return in.update(a, "xchg", x)
	case t.IsFloat():
		in.require(t.Format().Fraction > 0 && (name == "add" || name == "min" || name == "max"))
		lanes, bits := words*t.Lanes, t.Lane().Bits
		a.Type = types.NewVector(uint64(lanes), map[string]types.Type{"f16": types.Half, "bf16": ll.BFloat, "f32": types.Float, "tf32": types.Float, "f64": types.Double}[t.Name])
		return in.regroup(in.update(a, "f"+name, in.regroup(x, t.Bits, lanes, bits)), bits, words, t.Bits)
	}
	in.require(name != "" && words == 1)
	return in.update(a, integerAtomic(name, t.Signed()), x)
}

// integerAtomic returns LLVM's name for an operation of PTX.
func integerAtomic(name string, isSigned bool) string {
	switch {
	case name == "inc" || name == "dec":
		return "u" + name + "_wrap"
	case strings.HasPrefix(name, "m") && !isSigned:
		return "u" + name
	}
	return name
}

// addressOp compiles the instructions that convert a pointer or ask about one.
func (in *ptxOp) addressOp() []reg {
	if in.Op.Op == "isspacep" {
		name := in.Take("global", "const", "local", "shared", "shared::cta", "shared::cluster", "param", "param::entry")
		in.require(name != "")
		name = strings.NewReplacer("::cta", "", "::entry", "", "::", ".").Replace(name)
		return in.pointerQuery(in.as("isspacep."+name, []int{1}, in.operand(0, b64)))
	}
	t, fromGeneric, space := in.typ(), in.Flag("to"), in.takeSpace()
	if space == addrspace.ClusterShared {
		in.require(in.packsRanks())
		space = addrspace.Shared
	}
	switch {
	case fromGeneric:
		return in.fit(b64, in.retag(in.operand(0, b64), space, false))
	case in.Op.Op == "cvta":
		in.require(t.Bits == 64)
		return []reg{in.address(0, space)}
	case in.Op.Op == "getctarank":
		return in.pointerQuery(in.as("getctarank", []int{32}, in.address(0, space)))
	}
	mapped := in.pointerQuery(in.as("mapa", []int{64}, in.address(0, space), in.operand(1, b32)))
	return []reg{in.retag(mapped[0], space, false)}
}

func (in *ptxOp) copyOp() []reg {
	reduces := in.Flag("reduce")
	in.require(in.Flag("async"))
	if in.Flag("bulk") {
		return in.bulkOp(reduces)
	}
	in.require(!reduces)
	switch name := in.Take("commit_group", "wait_all", "wait_group", "mbarrier"); name {
	case "commit_group", "wait_all":
		return in.copyAsync(in.as("cp.async."+strings.ReplaceAll(name, "_", "."), nil))
	case "wait_group":
		in.require(in.immediate(0) >= 0)
		return in.copyAsync(in.as("cp.async.wait.group", nil, in.constant(uint64(in.immediate(0)))))
	case "mbarrier":
		in.require(in.Flag("arrive"))
		barrier := in.pointer(0, in.takeSpace())
		call := in.as("cp.async.mbarrier.arrive."+in.Take("noinc"), nil, in.value(barrier)[0])
		call.operands = []value.Value{barrier}
		return in.copyAsync(call)
	}
	given := len(in.Operands) - int(truth(in.Flag("L2::cache_hint")))
	in.ignoreCacheHints()
	size := in.immediate(2)
	in.require(in.takeSpace() == addrspace.Shared && in.takeSpace() == addrspace.Global && (size == 4 || size == 8 || size == 16))
	read := in.constant(uint64(size))
	if given > 3 && in.leaves(3)[0].Bits == 1 { // it says whether to ignore the source
		read = in.choose(in.operand(3, predicate), in.constant(0), read)
	} else if given > 3 {
		read = in.operand(3, b32)
	}
	return in.copyAsync(in.as(fmt.Sprint("cp.async.ca.shared.global.", size), nil, in.address(0, addrspace.Shared), in.address(1, addrspace.Global), read))
}
