package sim

import (
	"maps"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/device/sim/lift"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// inlinePTX compiles a call of inline PTX.
func (c *compiler) inlinePTX(call *call, asm *llir.InlineAsm) []reg {
	constraints, _ := typecheck.ParseConstraints(asm.Constraint)
	a, in := &lift.Asm{Text: asm.Asm}, []reg(nil)
	for _, letter := range constraints.Outputs {
		a.Outputs = append(a.Outputs, ll.Bits(typecheck.RegisterType(letter)))
	}
	for i, letter := range constraints.Inputs {
		input, t := lift.Input{Tied: -1}, ll.TypeOf(call.operands[i])
		if tied, err := strconv.Atoi(letter); err == nil {
			input.Tied, input.Bits = tied, a.Outputs[tied]
		} else if register := typecheck.RegisterType(letter); register != nil {
			input.Bits = ll.Bits(register)
		} else {
			input.Value, _ = ll.IntValue(ll.Bare(call.operands[i]))
		}
		a.Inputs, in = append(a.Inputs, input), append(in, c.toWords(c.number(call.operands[i]), t, input.Bits)...)
	}
	return c.runInline(a, in, typecheck.Results(call.result))
}

// throughForm compiles an intrinsic as the inline PTX that the catalogue has for it, if any.
func (c *compiler) throughForm(call *call) (result []reg, ok bool) {
	entry, err := c.checker.Lookup(call.full)
	if err != nil || c.isPTX {
		return nil, false
	}
	overload, err := c.checker.Resolve(entry, call.operands, call.result)
	if err != nil {
		return nil, false
	}
	form, _ := c.checker.Form(overload, call.operands)
	a, in, parts := &lift.Asm{Text: form.Text}, []reg(nil), []types.Type(nil)
	for _, t := range typecheck.Results(call.result) {
		for _, part := range ll.Registers(t) {
			a.Outputs, parts = append(a.Outputs, ll.Bits(part)), append(parts, part)
		}
	}
	for i, operand := range call.operands {
		words := c.number(operand)
		for _, part := range ll.Registers(ll.TypeOf(operand)) {
			if n := len(c.widths(part)); !entry.Params[i].Constant {
				a.Inputs, in = append(a.Inputs, lift.Input{Bits: ll.Bits(part), Tied: -1}), append(in, c.toWords(words[:n], part, ll.Bits(part))...)
				words = words[n:]
			}
		}
	}
	if form.Text == "" {
		return nil, false
	}
	before := c.fn.unsupported
	result = c.runInline(a, in, parts)
	ok, c.fn.unsupported = len(c.fn.unsupported) == len(before), before // a refusal should name the intrinsic
	return result, ok
}

// toWords puts a value of type t into a register of PTX with so many bits.
func (c *compiler) toWords(x []reg, t types.Type, bits int) []reg {
	if bits == 0 {
		return nil
	}
	return c.repackAs(merging, x, c.widths(t), c.widths(ll.Int(bits)))
}

// runInline compiles a text without branches in place, and any other as a function.
func (c *compiler) runInline(a *lift.Asm, in []reg, outputs []types.Type) (result []reg) {
	a.Symbol = c.symbolNamed
	unit, err := lift.Inline(a)
	if bad := new(ptx.Error); errors.As(err, &bad) {
		c.unsupported("check it with ptxas, or give sim.Options.Funcs a Go function under the exact text", "the simulator cannot read the inline PTX: %s", bad.Message)
		return c.zeros(types.NewStruct(outputs...))
	}
	maps.Copy(c.ops, unit.Ops)
	for _, g := range unit.Globals {
		if g.AddrSpace != types.AddrSpace(addrspace.Shared) || c.place(g) != nil {
			c.unsupported("declare it in the module", "the simulator cannot run inline PTX that declares the variable %s", g.GlobalName)
		}
	}
	f := unit.Funcs[0]
	var words []reg
	if in = append(in, c.carry); len(f.Blocks) > 1 {
		address, helper := c.addFunction(f)
		helper.within = c.at
		helper.body(f, liftedSSA(f), nil)
		words = c.callWith(append([]reg{c.constant(c.mention(address))}, in...), len(c.widths(f.Sig.RetType)))
	} else {
		for i, p := range f.Params {
			c.values[p] = in[i:][:1]
		}
		for _, inst := range f.Blocks[0].Insts {
			c.define(inst)
		}
		words = c.value(f.Blocks[0].Term.(*llir.TermRet).X)
	}
	for i, t := range outputs {
		from := c.widths(ll.Int(a.Outputs[i]))
		x := c.repackAs(merging, words[:len(from)], from, c.widths(t))
		if words = words[len(from):]; types.IsPointer(t) {
			x = []reg{c.retag(x[0], ll.Space(t), true)}
		}
		result = append(result, x...)
	}
	c.carry = words[0]
	return result
}

func liftedSSA(f *llir.Func) *flow.SSA {
	g := flow.New(f)
	return flow.NewSSA(g, g.Code())
}

// symbolNamed returns a variable of the module, or the address of a parameter of the kernel by its name in PTX.
func (c *compiler) symbolNamed(name string) value.Value {
	if c.kernel != nil {
		number, isParam := strings.CutPrefix(name, c.kernel.Func.GlobalName+"_param_")
		slots, _ := c.checker.ParamSlots(c.kernel.Func)
		if i, err := strconv.ParseUint(number, 10, 16); isParam && err == nil && int(i) < len(slots) {
			return ll.Const(types.I64, int64(paramAddress(slots[i].Offset)))
		}
	}
	return c.named[name]
}
