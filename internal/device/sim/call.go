package sim

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/device/sim/maths"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// call is a call of something that the module does not define.
type call struct {
	full     string   // the name of the entry or function, or the text of inline PTX
	name     string   // without "llvm." or "llvm.nvvm."
	parts    []string // of name
	operands []value.Value
	args     [][]reg
	result   types.Type
	loose    bool // it has fast-math flags
}

func (call *call) flatArgs() []reg { return slices.Concat(call.args...) }

func (c *compiler) call(inst *llir.InstCall) []reg {
	if op := c.ops[inst]; op != nil {
		return c.ptxInstruction(op, inst)
	}
	asm, isAsm := inst.Callee.(*llir.InlineAsm)
	callee := ll.Callee(inst)
	if !isAsm && (callee == nil || c.addresses[callee] != 0) {
		return c.callFunction(inst)
	}
	call := &call{operands: inst.Args, result: ll.TypeOf(inst), loose: len(inst.FastMathFlags) > 0}
	for _, arg := range inst.Args {
		if _, debug := arg.(*metadata.Value); debug {
			return nil
		}
		call.args = append(call.args, c.value(arg))
	}
	switch {
	case isAsm:
		call.full = asm.Asm
	case typecheck.IsBuiltin(callee) && !c.isPTX:
		entry, _ := c.checker.Lookup(callee.GlobalName)
		call.full = entry.Name
	default:
		call.full = callee.GlobalName
	}
	name, isNVVM := strings.CutPrefix(call.full, "llvm.nvvm.")
	call.name = strings.TrimPrefix(name, "llvm.")
	call.parts = strings.Split(call.name, ".")
	switch host := c.machine.Funcs[call.full]; {
	case host != nil:
		return c.hostCall(call, host)
	case isAsm:
		return c.inlinePTX(call, asm)
	case c.isPTX:
	case isNVVM:
		return c.nvvm(call)
	case ll.IsIntrinsicName(call.full):
		return c.generic(call)
	case ll.IsLibdeviceName(call.full):
		return c.libdevice(call)
	}
	return c.runtime(call)
}

// asPTX compiles a call that has no meaning of its own here. Unless it has one in PTX, it is refused.
func (c *compiler) asPTX(call *call) []reg {
	if result, ok := c.throughForm(call); ok {
		return result
	}
	c.unsupported("run it on a GPU, or give sim.Options.Funcs a Go function of that name", "the simulator cannot run %s", call.full)
	return c.zeros(call.result)
}

func (c *compiler) nvvm(call *call) []reg {
	switch family := call.parts[0]; {
	case family == "read":
		if r, ok := c.specialRegister(strings.TrimPrefix(call.name, "read.ptx.sreg."), ll.Bits(call.result)); ok {
			return []reg{r}
		}
	case call.name == "bar.warp.sync":
		return c.syncWarp(call)
	case strings.HasPrefix(call.name, "barrier.cluster."):
		return c.clusterBarrier(call)
	case strings.HasPrefix(call.name, "cp.async.") && !strings.Contains(call.name, ".bulk"):
		return c.copyAsync(call)
	}
	switch call.parts[0] {
	case "bar", "barrier", "barrier0":
		return c.barrier(call)
	case "shfl":
		return c.shuffle(call)
	case "vote":
		return c.vote(call)
	case "match":
		return c.match(call)
	case "redux":
		return c.redux(call)
	case "elect":
		return c.elect(call)
	case "activemask":
		return c.activeMask(call)
	case "atomic":
		return c.atomicIntrinsic(call)
	case "membar", "fence":
		return c.fenceIntrinsic(call)
	case "mbarrier":
		return c.mbarrier(call)
	case "ldmatrix", "stmatrix":
		return c.moveMatrices(call)
	case "ldg", "ldu":
		return c.load(ll.Access{Pointer: call.operands[0], Type: call.result, Align: int(c.known[call.args[1][0]])}, call.args[0][0], strict)
	case "isspacep", "mapa", "getctarank":
		return c.pointerQuery(call)
	case "ptr", "move":
		return call.args[0]
	case "exit":
		return c.act(busy, 0, nil, func(w *warp, _ *step) { w.end() })
	case "nanosleep", "prefetch", "prefetchu", "applypriority", "griddepcontrol", "setmaxnreg", "pm": // none changes a value
		return nil
	}
	return c.pure(call)
}

// pure compiles an intrinsic that only computes.
func (c *compiler) pure(call *call) []reg {
	entry, _ := c.checker.Lookup(call.full)
	overloaded := len(entry.Results) > 0 && entry.Results[0].Overloaded()
	elem := call.result
	if len(call.operands) > 0 {
		elem = ll.TypeOf(call.operands[0])
	}
	f, ok := maths.Lookup(call.full, ll.FormatOf(ll.Scalar(elem)))
	if ll.IsFloat(call.result) {
		f = c.inexact(call.full, ll.FormatOf(ll.Scalar(call.result)), 1, f)
	}
	switch {
	case !ok:
		return c.asPTX(call)
	case overloaded:
		return c.byLanes(call.operands, func(args ...[]reg) []reg { return c.computeWords(1, slices.Concat(args...), f) })
	}
	return c.computeWords(len(c.widths(call.result)), call.flatArgs(), f)
}

// libdevice compiles a call of that library, which passes further results and lists through pointers.
func (c *compiler) libdevice(call *call) []reg {
	f, ok := maths.Lookup(call.full, ll.Format{})
	entry, _ := c.checker.Lookup(call.full)
	switch name := strings.TrimSuffix(strings.TrimPrefix(call.full, "__nv_"), "f"); {
	case !ok:
		return c.asPTX(call)
	case name == "nan":
		return c.computeWords(1, nil, f)
	case name == "norm" || name == "rnorm":
		return c.overList(call, c.inexact(call.full, ll.FormatOf(call.result), 1, f))
	}
	var in []reg
	var pointers []int
	for i, arg := range call.args {
		if t := ll.TypeOf(call.operands[i]); types.IsPointer(t) {
			pointers = append(pointers, i)
		} else if ll.IsFloat(t) {
			in = append(in, c.flushedIn(call.full, ll.FormatOf(t), arg[0]))
		} else {
			in = append(in, arg...)
		}
	}
	n := len(c.widths(call.result))
	if t := call.result; ll.IsFloat(t) || types.IsVoid(t) && len(pointers) > 0 {
		if types.IsVoid(t) { // sincos
			t = ll.TypeOf(call.operands[0])
		}
		f = c.inexact(call.full, ll.FormatOf(t), 1, f)
	}
	out := c.computeWords(n+len(pointers), in, f)
	for k, i := range pointers {
		c.store(ll.Access{Pointer: call.operands[i], Type: ll.Pointee(typecheck.NamedType(entry.Params[i].Type)), Writes: true}, call.args[i][0], out[n+k:][:1])
	}
	if ll.IsFloat(call.result) {
		return []reg{c.flushedIn(call.full, ll.FormatOf(call.result), out[0])}
	}
	return out[:n]
}

// overList compiles a function of a count and a pointer to so many numbers.
func (c *compiler) overList(call *call, f maths.Func) []reg {
	size := ll.Bits(call.result) / 8
	a := c.newAccess(plainRead, addrspace.Generic, size, size)
	return c.act(quiet, 1, call.flatArgs(), func(w *warp, s *step) {
		w.eachLane(s, func(lane int, out, in []uint64) {
			list := []uint64{in[0]}
			for i := range max(int(int32(in[0])), 0) {
				list = append(list, (&object{data: w.read(a, lane, in[1]+uint64(i*size))}).load(0, size))
			}
			f(out, list)
		})
	})
}

func (c *compiler) pointerQuery(call *call) []reg {
	space, asks := map[string]addrspace.Space{
		"global": addrspace.Global, "const": addrspace.Constant, "local": addrspace.Local, "shared": addrspace.Shared, "cluster": addrspace.Shared,
		"param": addrspace.Param,
	}[call.parts[len(call.parts)-1]], call.parts[0]
	return c.act(quiet, 1, call.flatArgs(), func(w *warp, s *step) {
		w.eachLane(s, func(lane int, out, in []uint64) {
			o, _ := w.window(in[0])
			rank := int(in[0]&rankField>>rankShift) - 1
			if rank < 0 {
				rank = w.block.rank
			}
			switch asks {
			case "isspacep":
				out[0] = truth(o != nil && o.space == space && (call.name != "isspacep.shared" || rank == w.block.rank))
			case "getctarank":
				out[0] = uint64(rank)
			default:
				out[0] = w.inBlock(lane, in[0], in[1])
			}
		})
	})
}

// inBlock returns a shared address as that of the block with a rank.
func (w *warp) inBlock(lane int, address, rank uint64) uint64 {
	if rank >= uint64(len(w.cluster.blocks)) || regionOf(address) != sharedRegion {
		panic(w.fault(lane, ruleBounds, "pass a shared pointer, and a rank below the cluster's size",
			"maps a pointer to block %d of a cluster of %d", int32(rank), len(w.cluster.blocks)))
	}
	return address&^rankField | (rank+1)<<rankShift
}
