package typecheck

import (
	"cmp"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func (c *Checker) call(call *llir.InstCall) *ll.Diagnostic {
	sig := ll.Signature(call)
	if sig == nil {
		return mismatch("%s is not a function", str(ll.TypeOf(call.Callee))).Fix("call a function or a pointer to one")
	}
	if f := cmp.Or(c.Type(sig), arguments(call, sig)); f != nil {
		return f
	}
	switch callee := call.Callee.(type) {
	case *llir.InlineAsm:
		return inlineAsm(callee, sig, call.Args)
	case *llir.Func:
		if IsBuiltin(callee) {
			return c.builtin(callee.GlobalName, call.Args, sig.RetType)
		}
	}
	if sig.Variadic {
		return ll.Errorf(ll.RuleUnsupported, "%s is variadic, which not every back end supports", calleeName(call.Callee)).
			Fix("pass a pointer to the arguments; to print, call vprintf")
	}
	return nil
}

// builtin checks a call of the catalogue, and what its signature cannot say.
func (c *Checker) builtin(name string, args []value.Value, result types.Type) *ll.Diagnostic {
	in, diag := c.Lookup(name)
	if diag != nil {
		return diag
	}
	o, diag := c.Resolve(in, args, result)
	if diag != nil {
		return diag
	}
	if _, diag := c.Form(o, args); diag != nil {
		return diag
	}
	switch {
	case strings.HasPrefix(in.Name, "llvm.nvvm.ldg."):
		align, _ := ll.IntValue(ll.Bare(args[1]))
		return cmp.Or(ReadOnlyCache(ll.Space(o.Sig.Params[0])), Align(int(align)))
	case strings.HasPrefix(in.Name, "llvm.nvvm.bar") && !strings.Contains(in.Name, "barrier0") && !strings.Contains(in.Name, ".warp.") && len(args) > 0:
		return barrier(args)
	case in.Name == "llvm.nvvm.shfl.sync.i32", in.Name == "llvm.nvvm.vote.sync":
		if mode, _ := ll.IntValue(ll.Bare(args[1])); mode < 0 || mode > 3 {
			return ll.Errorf(ll.RuleIntrinsic, "%s has no mode %d", in.Name, mode).Fix("use 0 to 3")
		}
	case in.Name == "llvm.nvvm.reflect":
		if _, ok := ConstantString(args[0]); !ok {
			return ll.Errorf(ll.RuleIntrinsic, "the operand of %s must be a constant string", in.Name).Fix(`pass one such as "__CUDA_ARCH"`)
		}
	case strings.HasPrefix(in.Name, "llvm.nvvm.texsurf."):
		if variableAt(args[len(args)-1]) == nil {
			return ll.Errorf(ll.RuleIntrinsic, "the operand of %s must be a variable", in.Name).Fix("name the texture or surface itself")
		}
	case in.Name == "llvm.bswap" && ll.Bits(ll.Scalar(result))%16 != 0:
		return ll.Errorf(ll.RuleIntrinsic, "llvm.bswap cannot take %s", str(result)).Fix("use an even number of bytes")
	case in.Name == "llvm.ptrmask" && !types.IsPointer(result), in.Name == "llvm.frexp" && ll.Lanes(ll.Member(result, 0)) != ll.Lanes(ll.Member(result, 1)),
		strings.HasPrefix(in.Name, "llvm.vector.reduce.") && ll.IsFloat(result) != strings.HasPrefix(in.Name, "llvm.vector.reduce.f"),
		strings.HasPrefix(in.Name, "llvm.vector.reduce.") && ll.IsPointer(result), !sameLanes(in.Name, o.Sig):
		return ll.Errorf(ll.RuleIntrinsic, "%s has no overload of type %s", in.Name, str(o.Sig)).Fix("its signature is %s", in.Signature())
	}
	return nil
}

const maxCasts = 8

// variableAt returns the global variable at whose start p plainly points, or nil.
func variableAt(p value.Value) *llir.Global {
	for range maxCasts { // unreachable code can hold a cycle of them
		var indices []value.Value
		switch v := ll.Bare(p).(type) {
		case *llir.Global:
			return v
		case *llir.InstBitCast:
			p = v.From
		case *llir.InstAddrSpaceCast:
			p = v.From
		case *constant.ExprBitCast:
			p = v.From
		case *constant.ExprAddrSpaceCast:
			p = v.From
		case *constant.ExprGetElementPtr:
			p = v.Src
			for _, index := range v.Indices {
				indices = append(indices, index)
			}
		default:
			return nil
		}
		if slices.ContainsFunc(indices, func(index value.Value) bool { n, ok := ll.IntValue(index); return !ok || n != 0 }) {
			return nil
		}
	}
	return nil
}

// ConstantString returns the C string that p points to, if it is a constant.
func ConstantString(p value.Value) (string, bool) {
	if g := variableAt(p); g != nil && g.Immutable {
		if array, ok := g.Init.(*constant.CharArray); ok {
			text, _, _ := strings.Cut(string(array.X), "\x00")
			return text, true
		}
	}
	return "", false
}

// barrier checks a barrier's number and its count of threads, where they are constant.
func barrier(args []value.Value) *ll.Diagnostic {
	if id, ok := ll.IntValue(ll.Bare(args[0])); ok && (id < 0 || id > 15) {
		return ll.Errorf(ll.RuleIntrinsic, "a block has no barrier %d", id).Fix("use 0 to 15")
	}
	if len(args) > 1 && !ll.IsBool(ll.TypeOf(args[1])) {
		if count, ok := ll.IntValue(ll.Bare(args[1])); ok && (count <= 0 || count%target.WarpSize != 0) {
			return ll.Errorf(ll.RuleIntrinsic, "a barrier cannot wait for %d threads", count).Fix("use a multiple of 32, from 32 on")
		}
	}
	return nil
}

// sameLanes reports whether a generic intrinsic works lane by lane, as it must.
func sameLanes(name string, sig *types.FuncType) bool {
	if len(sig.Params) == 0 || strings.HasPrefix(name, "llvm.nvvm.") || strings.HasPrefix(name, "llvm.vector.") {
		return true
	}
	lanes, result := ll.Lanes(sig.Params[0]), sig.RetType
	if types.IsStruct(result) {
		result = ll.Member(result, 0)
	}
	return ll.Lanes(result) == lanes && !slices.ContainsFunc(sig.Params, func(t types.Type) bool { return ll.Lanes(t) != 0 && ll.Lanes(t) != lanes })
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

func arguments(call *llir.InstCall, sig *types.FuncType) *ll.Diagnostic {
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
