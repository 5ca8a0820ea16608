package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hideQuotient works on the whole module, since inlining can bring a division and a counter
// together from anywhere.
func (f *function) hideQuotient(src llir.Instruction) (value.Value, bool) {
	if !f.hidesQuotient(src) {
		return nil, false
	}
	return f.freeze(f.copyOf(src)), true
}

// hidesQuotient reports whether the result of the source's instruction has to be hidden.
func (f *function) hidesQuotient(src llir.Instruction) bool {
	b, _ := ll.AsBinary(src)
	if t := ll.TypeOf(*b.X); types.IsVector(t) || tooWide(t) {
		return false
	}
	if divisor, ok := (*b.Y).(*constant.Int); ok {
		if _, folds := (*b.X).(*constant.Int); folds || divisor.X.BitLen() == int(divisor.X.TrailingZeroBits())+1 {
			return false // a shift or a mask does no harm
		}
	}
	return f.counters().countsDown && !f.counters().hidden[src.(value.Value)]
}

type counterSurvey struct {
	countsDown bool
	hidden     map[value.Value]bool // the values that pass through empty inline PTX already
}

func (l *lowering) surveyCounters() counterSurvey {
	s := counterSurvey{hidden: map[value.Value]bool{}}
	for _, f := range l.source.Funcs {
		for n := range ll.Body(f) {
			switch i := n.(type) {
			case *llir.InstPhi:
				s.countsDown = s.countsDown || countsDown(i)
			case *llir.InstStore:
				_, loaded := steppedDown(i.Src).(*llir.InstLoad)
				s.countsDown = s.countsDown || loaded
			case *llir.InstCall:
				if text := ll.AsmOf(i); text != nil && text.Asm == "" && len(i.Args) == 1 {
					x := i.Args[0]
					if wide, ok := x.(*llir.InstZExt); ok {
						x = wide.From
					}
					s.hidden[x] = true
				}
			}
		}
	}
	return s
}

// countsDown reports whether phi steps down, other than from a constant.
func countsDown(phi *llir.InstPhi) bool {
	var steps, variable bool
	for _, in := range phi.Incs {
		from := steppedDown(in.X)
		_, fixed := in.X.(constant.Constant)
		steps, variable = steps || from != nil, variable || !fixed && from != value.Value(phi)
	}
	return steps && variable
}

// steppedDown returns x if v is x less a constant, and else nil.
func steppedDown(v value.Value) value.Value {
	var x, y value.Value
	var down bool
	switch v := v.(type) {
	case *llir.InstAdd:
		x, y = v.X, v.Y
		if _, ok := x.(*constant.Int); ok {
			x, y = y, x
		}
	case *llir.InstSub:
		x, y, down = v.X, v.Y, true
	}
	if step, ok := y.(*constant.Int); ok && down == (step.X.Bit(int(step.Typ.BitSize)-1) == 0) {
		return x
	}
	return nil
}
