package uniform

import (
	"math"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A site is a root within a block.
type site struct {
	root  value.Value
	block int
}

// A write is a store or a call that can change a root.
type write struct {
	order int
	// value returns what a part of the root is afterwards, or nil if it is left alone.
	value func(part) value.Value
	// These are set for a store.
	place  place
	stored value.Value
}

func (v *view) addWrite(s site, order int, after func(part) value.Value) *write {
	w := &write{order: order, value: after}
	v.writes[s], v.writesTo[s.root] = append(v.writes[s], w), append(v.writesTo[s.root], w)
	return w
}

// written asks a write for a part.
func (v *view) written(w *write, x part) value.Value {
	return v.once(question{w, x}, func() value.Value { return w.value(x) })
}

func (v *view) noteStore(store *llir.InstStore, at point) {
	if to, own := v.placeOf(store.Dst); own {
		w := v.noteWrite(to, v.sizeOf(ll.TypeOf(store.Src)), at, func(x part) value.Value { return v.member(store.Src, x) })
		w.place, w.stored = to, store.Src
	}
}

// noteWrite notes that so many bytes at a place get the parts that source returns. At an
// index that is not constant they are unknown, until a loop has come to every element.
func (v *view) noteWrite(to place, size int64, at point, source func(part) value.Value) *write {
	add := func(b, order int, sure bool) *write {
		return v.addWrite(site{to.root, b}, order, func(x part) value.Value {
			switch x = to.relative(x); {
			case !x.overlaps(size):
				return nil
			case !sure || !x.within(size):
				return unknown
			}
			return source(x)
		})
	}
	if loop, ok := v.memory.covering(to, at.block); ok {
		add(loop.exit, 0, true)
	}
	return add(at.block, at.order, len(to.terms) == 0)
}

func (v *view) noteCall(call *llir.InstCall, at point) {
	if isMemoryIntrinsic(call) {
		v.noteMemoryIntrinsic(call, at)
	}
	fn, ok := call.Callee.(*llir.Func)
	if !ok || len(fn.Blocks) == 0 {
		return
	}
	places, own := make([]place, len(fn.Params)), []byte(strings.Repeat("0", len(fn.Params)))
	for i, param := range fn.Params {
		if to, ok := v.placeOf(call.Args[i]); ok && !ll.IsByVal(param) {
			places[i], own[i] = to, '1'
			if other := slices.IndexFunc(places[:i], func(p place) bool { return p.root == to.root }); other >= 0 {
				own[i], own[other] = '0', '0' // the callee takes its roots to lie apart
			}
		}
	}
	key := viewKey{fn: fn}
	if slices.Contains(own, '1') {
		key.own = string(own)
	}
	bound := &boundCall{point: at, InstCall: call, caller: v, callee: v.view(key)}
	if bound.callee != nil {
		v.calls[call], v.boundCalls = bound, append(v.boundCalls, bound)
	}
	for i, to := range places {
		followed := bound.callee != nil && own[i] == '1'
		if to.root == nil || followed && bound.callee.writesTo[fn.Params[i]] == nil {
			continue
		}
		v.addWrite(site{to.root, at.block}, at.order, func(x part) value.Value {
			if !followed || len(to.terms) > 0 {
				return unknown
			}
			return v.output(bound, fn.Params[i], x.shifted(-to.offset))
		})
	}
}

// noteMemoryIntrinsic notes a memcpy, memmove or memset.
func (v *view) noteMemoryIntrinsic(call *llir.InstCall, at point) {
	to, own := v.placeOf(call.Args[0])
	if !own {
		return
	}
	from := v.code.Resolve(call.Args[1])
	size, fixed := ll.IntValue(v.code.Resolve(call.Args[2]))
	if !fixed {
		size = unbounded
	}
	v.noteWrite(to, size, at, func(x part) value.Value {
		if filler, constant := ll.IntValue(from); fixed && constant && filler == 0 {
			return from
		} else if fixed && types.IsPointer(ll.TypeOf(from)) {
			return v.read(from, x, at)
		}
		return unknown
	})
}

// output returns a part of what a call leaves behind a parameter, or if that is nil, of its
// result. It returns nil for a part that the call leaves alone.
func (v *view) output(call *boundCall, param *llir.Param, x part) value.Value {
	callee := call.callee
	result := callee.once(question{leftBy{param}, x}, func() value.Value {
		if param != nil && !slices.ContainsFunc(callee.writesTo[param], func(w *write) bool { return callee.written(w, x) != nil }) {
			return param
		}
		values := make([]value.Value, len(callee.returns))
		for i, b := range callee.returns {
			if param != nil {
				values[i] = callee.content(site{param, b}, x, math.MaxInt)
			} else {
				values[i] = callee.member(callee.code.Blocks[b].Term.(*llir.TermRet).X, x)
			}
		}
		callee.settle()
		for i := range values {
			values[i] = callee.resolve(values[i])
		}
		if _, passes := sole(values).(*input); passes || sole(values) == unknown {
			return sole(values)
		}
		callee.outputs = append(callee.outputs, values)
		return &output{index: len(callee.outputs) - 1}
	})
	if result == value.Value(param) {
		return nil
	}
	switch result := result.(type) {
	case *input:
		return v.supply(call, result)
	case *output:
		return derive(v.after, call.InstCall, func(f *function) fact {
			if outputs := f.callee(call.InstCall).outputs; result.index < len(outputs) {
				return outputs[result.index]
			}
			return fact{} // the call is recursive
		})
	}
	return unknown
}

// leftBy asks what a function leaves behind a parameter, or if that is nil, in its result.
type leftBy struct{ param *llir.Param }

// An output is the index of one in its view.
type output struct {
	llir.Param
	index int
}

// supply returns the value that a call gives to an input.
func (v *view) supply(call *boundCall, in *input) value.Value {
	return v.once(question{call, part{offset: int64(in.index)}}, func() value.Value {
		arg := call.Args[in.param]
		if types.IsPointer(ll.TypeOf(arg)) {
			return v.read(arg, in.part, call.point)
		}
		return v.member(arg, in.part)
	})
}

// bind supplies the inputs that a callee has gained, and reports whether there were any.
func (call *boundCall) bind() bool {
	gained := call.callee.inputs[len(call.inputs):]
	for _, in := range gained {
		call.inputs = append(call.inputs, call.caller.supply(call, in))
		call.caller.settle()
	}
	return len(gained) > 0
}
