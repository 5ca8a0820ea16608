package ll

import (
	"iter"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"
)

// Operands appends the places of n's data operands to buf. Blocks are left out.
// A call's callee comes first.
func Operands(buf []*value.Value, n Node) []*value.Value {
	switch i := n.(type) {
	case *llir.InstLoad:
		return append(buf, &i.Src)
	case *llir.InstStore:
		return append(buf, &i.Src, &i.Dst)
	case *llir.InstGetElementPtr:
		return appendAll(append(buf, &i.Src), i.Indices)
	case *llir.InstCall:
		return appendAll(append(buf, &i.Callee), i.Args)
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

// Targets returns the places of a terminator's successors, with repeats. llir's
// Succs would write a cache that then goes stale.
func Targets(term llir.Terminator) []*value.Value {
	switch t := term.(type) {
	case *llir.TermBr:
		return []*value.Value{&t.Target}
	case *llir.TermCondBr:
		return []*value.Value{&t.TargetTrue, &t.TargetFalse}
	case *llir.TermSwitch:
		targets := []*value.Value{&t.TargetDefault}
		for _, c := range t.Cases {
			targets = append(targets, &c.Target)
		}
		return targets
	}
	return nil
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

// Attachment returns the tuple attached to n under name, or nil.
func Attachment(n Node, name string) *metadata.Tuple {
	if holder, ok := n.(interface{ MDAttachments() []*metadata.Attachment }); ok {
		for _, a := range holder.MDAttachments() {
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

// Opcode returns the keyword of an instruction or terminator that NVVM IR has,
// and "" for all others.
func Opcode(n Node) string {
	if b, ok := AsBinary(n); ok {
		return b.Op.String()
	}
	if c, ok := AsCast(n); ok {
		return c.Op.String()
	}
	switch n.(type) {
	case *llir.InstLoad:
		return "load"
	case *llir.InstStore:
		return "store"
	case *llir.InstGetElementPtr:
		return "getelementptr"
	case *llir.InstCall:
		return "call"
	case *llir.InstICmp:
		return "icmp"
	case *llir.InstFCmp:
		return "fcmp"
	case *llir.InstPhi:
		return "phi"
	case *llir.InstSelect:
		return "select"
	case *llir.InstAlloca:
		return "alloca"
	case *llir.InstFNeg:
		return "fneg"
	case *llir.InstFreeze:
		return "freeze"
	case *llir.InstFence:
		return "fence"
	case *llir.InstCmpXchg:
		return "cmpxchg"
	case *llir.InstAtomicRMW:
		return "atomicrmw"
	case *llir.InstExtractValue:
		return "extractvalue"
	case *llir.InstInsertValue:
		return "insertvalue"
	case *llir.InstExtractElement:
		return "extractelement"
	case *llir.InstInsertElement:
		return "insertelement"
	case *llir.InstShuffleVector:
		return "shufflevector"
	case *llir.TermRet:
		return "ret"
	case *llir.TermBr, *llir.TermCondBr:
		return "br"
	case *llir.TermSwitch:
		return "switch"
	case *llir.TermUnreachable:
		return "unreachable"
	}
	return ""
}
