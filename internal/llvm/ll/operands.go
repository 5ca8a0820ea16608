package ll

import (
	"iter"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"
)

// Operands appends the places of n's data operands to buf. Blocks are left out.
// A call's callee comes first.
func Operands(buf []*value.Value, n any) []*value.Value {
	switch i := n.(type) {
	case *llir.InstLoad:
		return append(buf, &i.Src)
	case *llir.InstStore:
		return append(buf, &i.Src, &i.Dst)
	case *llir.InstGetElementPtr:
		return appendAll(append(buf, &i.Src), i.Indices)
	case *llir.InstCall:
		return appendAll(append(buf, &i.Callee), i.Args)
	case *llir.InstICmp:
		return append(buf, &i.X, &i.Y)
	case *llir.InstFCmp:
		return append(buf, &i.X, &i.Y)
	case *llir.InstSelect:
		return append(buf, &i.Cond, &i.ValueTrue, &i.ValueFalse)
	case *llir.InstPhi:
		for _, inc := range i.Incs {
			buf = append(buf, &inc.X)
		}
		return buf
	case *llir.TermBr:
		return buf
	case *llir.TermCondBr:
		return append(buf, &i.Cond)
	case *llir.TermSwitch:
		buf = append(buf, &i.X)
		for _, c := range i.Cases {
			buf = append(buf, &c.X)
		}
		return buf
	}
	if b, ok := AsBinary(n); ok {
		return append(buf, b.X, b.Y)
	}
	if c, ok := AsCast(n); ok {
		return append(buf, c.From)
	}
	if user, ok := n.(value.User); ok {
		return append(buf, user.Operands()...)
	}
	return buf
}

func appendAll(buf []*value.Value, values []value.Value) []*value.Value {
	for i := range values {
		buf = append(buf, &values[i])
	}
	return buf
}

// Targets appends the places of a terminator's successors to buf, with repeats. llir's
// Succs would write a cache that then goes stale.
func Targets(buf []*value.Value, term llir.Terminator) []*value.Value {
	switch t := term.(type) {
	case *llir.TermBr:
		return append(buf, &t.Target)
	case *llir.TermCondBr:
		return append(buf, &t.TargetTrue, &t.TargetFalse)
	case *llir.TermSwitch:
		buf = append(buf, &t.TargetDefault)
		for _, c := range t.Cases {
			buf = append(buf, &c.Target)
		}
	}
	return buf
}

// Nodes returns the instructions of b and then its terminator, if it has one.
func Nodes(b *llir.Block) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, inst := range b.Insts {
			if !yield(inst) {
				return
			}
		}
		if b.Term != nil {
			yield(b.Term)
		}
	}
}

// Body returns every instruction and terminator of f.
func Body(f *llir.Func) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, b := range f.Blocks {
			for n := range Nodes(b) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// Bare returns a call's argument without the attributes that llir wraps around it.
func Bare(v value.Value) value.Value {
	if arg, ok := v.(*llir.Arg); ok {
		return arg.Value
	}
	return v
}

// Attachment returns the tuple attached to an instruction or terminator under name, or nil.
func Attachment(n any, name string) *metadata.Tuple {
	if list := HeadOf(n).Metadata; list != nil {
		for _, a := range *list {
			if tuple, ok := a.Node.(*metadata.Tuple); ok && a.Name == name {
				return tuple
			}
		}
	}
	return nil
}

// Attach returns an attachment of a new tuple.
func Attach(name string, fields ...metadata.Field) *metadata.Attachment {
	return &metadata.Attachment{Name: name, Node: NewTuple(fields...)}
}

// NewTuple returns a metadata tuple that has no number yet.
func NewTuple(fields ...metadata.Field) *metadata.Tuple {
	return &metadata.Tuple{MetadataID: -1, Fields: fields}
}

// WalkConstantsOf calls visit for each constant that n has as an operand, and for those inside it.
func WalkConstantsOf(n Node, visit func(value.Value)) {
	var buf [4]*value.Value
	for _, op := range Operands(buf[:0], n) {
		if c, ok := Bare(*op).(constant.Constant); ok {
			WalkConstant(c, visit)
		}
	}
}
