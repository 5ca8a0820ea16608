package parser

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// call reads a call and returns its result, or nil.
func (b *body) call() value.Value {
	b.expect("call")
	call := &llir.InstCall{FastMathFlags: b.flags(ll.Fast).Math()}
	b.qualifiers()
	call.ReturnAttrs = b.returnAttrs()
	b.space()
	result := b.typ()
	sig, spelt := result.(*types.FuncType)
	if !spelt {
		sig = types.NewFunc(result)
	}

	// The callee's type follows from the arguments, so they are read first.
	callee := b.tok
	asm := b.inlineAsm()
	if asm == nil {
		for b.next(); callee.kind == tokWord && b.tok.kind == tokWord; { // an expression and its flags
			b.next()
		}
		if callee.kind == tokWord && b.is("(") && !slices.Contains([]string{"null", "undef", "poison"}, callee.text) {
			b.skipGroup()
		}
	}
	b.callArguments(call)
	if !spelt {
		for _, arg := range call.Args {
			sig.Params = append(sig.Params, ll.TypeOf(arg))
		}
	}
	call.FuncAttrs = b.funcAttrs()
	b.bundles(callee)

	if replace, ok := upgradeOf(callee.text); ok && callee.kind == tokGlobal {
		return b.upgrade(replace, callee, sig.RetType, call.Args)
	}
	if asm != nil {
		asm.Typ, call.Callee = ll.Pointer(sig, addrspace.Generic), asm
		return b.add(call)
	}
	call.Callee = b.callee(callee, sig)
	if actual := ll.Signature(call); actual != nil {
		if !b.same(actual.RetType, sig.RetType) {
			b.report(callee, ll.Errorf(ll.RuleTypes, "%v returns %s, not %s", callee, ll.TypeString(actual.RetType), ll.TypeString(sig.RetType)).
				Fix("correct the call or the declaration"))
			return nilOrBroken(sig.RetType)
		}
		b.coerceArguments(call, actual)
	}
	return b.add(call)
}

func nilOrBroken(result types.Type) value.Value {
	if types.IsVoid(result) {
		return nil
	}
	return broken
}

func (b *body) inlineAsm() *llir.InlineAsm {
	if !b.accept("asm") {
		return nil
	}
	asm := &llir.InlineAsm{SideEffect: b.accept("sideeffect")}
	b.accept("alignstack")
	asm.Asm = b.str()
	b.expect(",")
	asm.Constraint = b.str()
	return asm
}

func (b *body) callArguments(call *llir.InstCall) {
	b.expect("(")
	b.list(")", func() {
		t, attrs := b.paramAttrs(b.typ())
		var arg value.Value
		if types.IsMetadata(t) {
			b.field()
			arg = &metadata.Value{Value: ll.NewTuple()} // no call that is kept depends on it
		} else {
			arg = b.exact(t)
		}
		if len(attrs) > 0 {
			arg = &llir.Arg{Value: arg, Attrs: attrs}
		}
		call.Args = append(call.Args, arg)
	})
}

func (b *body) coerceArguments(call *llir.InstCall, sig *types.FuncType) {
	for i := range min(len(call.Args), len(sig.Params)) {
		arg := &call.Args[i]
		if wrapped, ok := (*arg).(*llir.Arg); ok {
			arg = &wrapped.Value
		}
		*arg = b.coerce(*arg, sig.Params[i])
	}
}

// bundles reads operand bundles. Those of llvm.assume are hints; others are not.
func (b *body) bundles(callee token) {
	if !b.is("[") {
		return
	}
	if callee.text != "llvm.assume" {
		b.refuse(b.tok, "an operand bundle", "generate the code without convergence tokens or deoptimisation state")
	}
	b.next()
	b.list("]", func() {
		b.str()
		b.expect("(")
		b.list(")", func() { b.address() })
	})
}

// callee goes back to read the function that is called. As in LLVM 19 and later,
// an intrinsic needs no declaration.
func (b *body) callee(at token, sig *types.FuncType) value.Value {
	if at.kind == tokGlobal {
		if b.symbols[at.key()] == nil && (ll.IsIntrinsicName(at.text) || ll.IsLibdeviceName(at.text)) {
			f := llir.NewFunc(at.text, sig.RetType)
			for _, t := range sig.Params {
				f.Params = append(f.Params, llir.NewParam("", t))
			}
			if f.Sig.Params = sig.Params; b.define(at, f, f.Linkage, true) {
				b.out.Funcs = append(b.out.Funcs, f)
			}
		}
		if f, direct := b.lookupSymbol(at).(*llir.Func); direct {
			return f
		}
	}
	resume := b.tok.place
	b.seek(at.place)
	v := b.exact(ll.Pointer(sig, addrspace.Generic))
	b.seek(resume)
	return v
}

// An upgrade replaces a call that has no entry in the catalogue.
type upgrade uint8

const (
	dropped      upgrade = iota + 1 // a hint, whose result is not used
	firstOperand                    // a hint that returns its operand
	unknownSize                     // a question that may always be answered "don't know"
	spaceCast                       // an old spelling of addrspacecast
	bitCast                         // an old spelling of bitcast
)

var upgrades = [...]struct {
	prefix string
	upgrade
}{
	{"dbg.", dropped}, {"lifetime.", dropped}, {"invariant.start", dropped}, {"invariant.end", dropped},
	{"experimental.noalias.scope.decl", dropped}, {"fake.use", dropped}, {"var.annotation", dropped}, {"pseudoprobe", dropped},
	{"expect.with.probability", firstOperand}, {"launder.invariant.group", firstOperand}, {"strip.invariant.group", firstOperand},
	{"ptr.annotation", firstOperand}, {"annotation", firstOperand}, {"ssa.copy", firstOperand},
	{"objectsize", unknownSize},
	{"nvvm.ptr.gen.to.", spaceCast}, {"nvvm.ptr.global.to.gen", spaceCast}, {"nvvm.ptr.shared.to.gen", spaceCast},
	{"nvvm.ptr.constant.to.gen", spaceCast}, {"nvvm.ptr.local.to.gen", spaceCast}, {"nvvm.bitcast.", bitCast},
}

func upgradeOf(name string) (upgrade, bool) {
	if rest, ok := strings.CutPrefix(name, "llvm."); ok {
		for _, u := range &upgrades {
			if strings.HasPrefix(rest, u.prefix) {
				return u.upgrade, true
			}
		}
	}
	return 0, false
}

func (b *body) upgrade(u upgrade, callee token, result types.Type, args []value.Value) value.Value {
	switch {
	case u == dropped && types.IsVoid(result):
		return nil
	case u == dropped:
		return constant.NewUndef(result)
	case len(args) == 0 || types.IsVoid(result) || u == unknownSize && !types.IsInt(result):
		b.abort(callee, ll.Errorf(ll.RuleIntrinsic, "%v is called with the wrong signature", callee).Fix("see the LLVM Language Reference"))
	}
	switch x := ll.Bare(args[0]); u {
	case spaceCast:
		return b.add(ll.NewCast(ll.AddrSpaceCast, x, result))
	case unknownSize:
		if len(args) > 1 {
			if wantsLeast, _ := ll.IntValue(ll.Bare(args[1])); wantsLeast == 0 {
				return ll.Const(result, -1)
			}
		}
		return ll.Zero(result)
	default:
		if u == firstOperand && ll.Bits(result) == 0 {
			return b.add(&llir.InstFreeze{X: x})
		}
		return b.add(ll.NewCast(ll.BitCast, x, result))
	}
}
