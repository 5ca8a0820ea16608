package rules

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func isWGMMA(call *llir.InstCall) bool {
	asm, ok := call.Callee.(*llir.InlineAsm)
	return ok && strings.Contains(asm.Asm, "wgmma.mma_async")
}

// checkDescriptor reports a swizzled factor that starts after the first of the eight lines
// of its pattern. It reads a descriptor as package kernel builds it: the address in units
// of 16 bytes, plus each step of At, plus a constant with the layout.
func checkDescriptor(p *pass, in origin.Frame, descriptor value.Value) {
	const unit, modeBit, baseOffset = 16, 62, 7 << 49
	whole, ok := in.Resolve(descriptor).(*llir.InstAdd)
	if !ok {
		return
	}
	layout, _ := ll.IntValue(whole.Y)
	span := [...]int64{0, 128, 64, 32}[uint64(layout)>>modeBit]
	if span == 0 || layout&baseOffset != 0 {
		return
	}
	// startsOf returns where v can point, if that is known and right.
	var startsOf func(v value.Value) []origin.Origin
	startsOf = func(v value.Value) (starts []origin.Origin) {
		switch i := v.(type) {
		case *llir.InstPtrToInt:
			starts = in.Each(i.From)
		case *llir.InstAnd:
			return startsOf(i.X)
		case *llir.InstLShr:
			return startsOf(i.X)
		case *llir.InstAdd:
			step, fixed := quotient(i.Y)
			for _, o := range startsOf(i.X) {
				if o.Offset += unit * step; fixed {
					starts = append(starts, o)
				}
			}
		}
		for _, o := range starts {
			if _, placed := o.Object.(*llir.Global); placed && o.Past(8*span) >= span {
				p.errorf(v.(ll.Node), "start it in a line whose number is a multiple of 8",
					"a factor with a swizzle of %d bytes starts within %[1]d bytes of a multiple of %d, but this lies %d bytes past one in %s",
					span, 8*span, o.Past(8*span), ll.Describe(o.Object))
				return nil
			}
		}
		return starts
	}
	startsOf(whole.X)
}

// quotient returns the value of a division of constants.
func quotient(v value.Value) (q int64, ok bool) {
	if div, isDivision := v.(*llir.InstSDiv); isDivision {
		x, fixed := ll.IntValue(div.X)
		if y, _ := ll.IntValue(div.Y); fixed && y > 0 {
			return x / y, true
		}
	}
	return 0, false
}
