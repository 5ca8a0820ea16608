package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// uses lists the instructions that have each value as an operand.
type uses map[value.Value][]ll.Node

func usesIn(funcs []*llir.Func) uses {
	u := uses{}
	var operands []*value.Value
	for _, f := range funcs {
		for n := range ll.Body(f) {
			operands = ll.Operands(operands[:0], n)
			for _, op := range operands {
				u[ll.Bare(*op)] = append(u[ll.Bare(*op)], n)
			}
		}
	}
	return u
}

func (f *function) usersOf(v value.Value) []ll.Node {
	if f.users == nil {
		f.users = usesIn([]*llir.Func{f.src})
	}
	return f.users[v]
}
