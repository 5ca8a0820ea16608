package typecheck

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

func (c *Checker) call(call *llir.InstCall) *ll.Fault {
	sig := ll.Signature(call)
	if sig == nil {
		return mismatch("%s is not a function", str(ll.TypeOf(call.Callee))).Fix("call a function or a pointer to one")
	}
	if f := first(c.Type(sig), arguments(call, sig)); f != nil {
		return f
	}
	switch callee := call.Callee.(type) {
	case *llir.InlineAsm:
		return inlineAsm(callee, sig, call.Args)
	case *llir.Func:
		if name := ll.RawName(callee); IsBuiltin(callee) {
			in, f := c.Lookup(name)
			if f == nil {
				_, f = Resolve(in, call.Args, sig.RetType)
			}
			return f
		}
	}
	return nil
}

// IsBuiltin reports whether f declares an intrinsic or a function of libdevice.
func IsBuiltin(f *llir.Func) bool {
	return len(f.Blocks) == 0 && (ll.IsIntrinsicName(f.GlobalName) || ll.IsLibdeviceName(f.GlobalName))
}

func calleeName(callee value.Value) string {
	if _, ok := callee.(*llir.Func); ok {
		return ll.Describe(callee)
	}
	return "the callee"
}

func arguments(call *llir.InstCall, sig *types.FuncType) *ll.Fault {
	if got, need := len(call.Args), len(sig.Params); got < need || got > need && !sig.Variadic {
		return mismatch("%s takes %d arguments, not %d", calleeName(call.Callee), need, got).Fix("its type is %s", str(sig))
	}
	for i, param := range sig.Params {
		if got := ll.TypeOf(call.Args[i]); !ll.Equal(got, param) {
			return mismatch("argument %d of %s is %s, not %s", i+1, calleeName(call.Callee), str(param), str(got)).Fix("convert it")
		}
	}
	return nil
}
