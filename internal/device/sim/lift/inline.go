package lift

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// Asm is inline PTX. Its operands are numbered as in LLVM, with the outputs first.
type Asm struct {
	Text    string
	Outputs []int // the bits of each
	Inputs  []Input
	// Symbol returns the address of a name that the text does not declare, or nil.
	Symbol func(name string) value.Value
}

// Input is an operand that is read.
type Input struct {
	// Bits are those of its register. They are 0 for the constant Value.
	Bits  int
	Value int64
	// Tied is the output that shares its register, or -1.
	Tied int
}

var operand = regexp.MustCompile(`\$(\d+|\{\d+\}|\{:uid\}|[$(|)])`)

func operandName(n int) string { return "%operand$" + strconv.Itoa(n) }

// substitute does to the text what LLVM does.
func (a *Asm) substitute() string {
	return operand.ReplaceAllStringFunc(a.Text, func(match string) string {
		n, err := strconv.Atoi(strings.Trim(match, "${}"))
		switch i := n - len(a.Outputs); {
		case err != nil:
			return map[string]string{"$$": "$", "$(": "{", "$|": "|", "$)": "}", "${:uid}": "0"}[match]
		case i < 0 || i >= len(a.Inputs):
		case a.Inputs[i].Tied >= 0:
			n = a.Inputs[i].Tied
		case a.Inputs[i].Bits == 0:
			return fmt.Sprint(a.Inputs[i].Value)
		}
		return operandName(n)
	})
}

// Inline lifts the text into the unit's one function. That takes the words of the inputs that are
// registers, and returns those of the outputs. The carry flag comes last in both.
func Inline(a *Asm) (_ *Unit, err error) {
	block, err := ptx.ParseInline(a.substitute())
	if err != nil {
		return nil, err
	}
	defer ptx.Recover(&err)
	u, fn := newUnit(a.Symbol), llir.NewFunc("inline PTX", types.Void)
	f := u.newFunction(fn, &ptx.Instruction{Line: 1})
	f.isInline = true
	declare := func(n, bits int) []*register {
		return f.declare(&ptx.Variable{Name: operandName(n), Space: "reg", Type: ptx.Type{Bits: bits}, Vector: 1}).registers
	}
	outputs := make([][]*register, len(a.Outputs))
	for n, bits := range a.Outputs {
		outputs[n] = declare(n, bits)
	}
	var inputs []*register
	for i, in := range a.Inputs {
		if in.Tied >= 0 {
			inputs = append(inputs, outputs[in.Tied]...)
		} else if in.Bits > 0 {
			inputs = append(inputs, declare(len(outputs)+i, in.Bits)...)
		}
	}
	inputs, f.results = append(inputs, f.carry), append(slices.Concat(outputs...), f.carry)
	fn.Params, fn.Sig.RetType, u.Funcs = newWords(len(inputs)), wordsType(len(f.results)), []*llir.Func{fn}
	for i, r := range inputs {
		f.write(r, fn.Params[i])
	}
	f.body(block)
	return u, nil
}
