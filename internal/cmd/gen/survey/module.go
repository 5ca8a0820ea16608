package main

import (
	"fmt"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// texture is the variable whose handle the probes of texsurf ask for.
const texture = "a_texture"

// module returns IR with a kernel "probeN" for each probe. The operands come from a
// piece of inline assembly and the results go to another. Both are only comments,
// which name the registers in the PTX.
func module(probes []*probe, opaque bool) []byte {
	w := writer{Speller: ll.Speller{Opaque: opaque}, declared: map[string]bool{}}
	fmt.Fprintf(&w, "target datalayout = %q\ntarget triple = %q\n@%s = addrspace(1) global i64 0\n", ll.DataLayout, ll.Triple, texture)
	marks := "!1"
	for i, p := range probes {
		w.kernel(i, p)
		fmt.Fprintf(&w, "!%d = !{%s @probe%d, !\"kernel\", i32 1}\n", i+2, w.spell(ll.Pointer(types.NewFunc(types.Void), 0)), i)
		marks += fmt.Sprintf(", !%d", i+2)
	}
	fmt.Fprintf(&w, "!1 = !{%s @%s, !\"texture\", i32 1}\n", w.spell(ll.Pointer(types.I64, 1)), texture)
	fmt.Fprintf(&w, "!nvvm.annotations = !{%s}\n!nvvmir.version = !{!0}\n!0 = !{i32 2, i32 0}\n", marks)
	return []byte(w.String())
}

type writer struct {
	strings.Builder
	ll.Speller
	declared map[string]bool
	values   int
}

// operand is a value with its type.
type operand struct {
	t    types.Type
	name string
}

func (w *writer) spell(t types.Type) string { return string(w.Append(nil, t)) }

func (w *writer) list(operands ...operand) string {
	texts := make([]string, len(operands))
	for i, o := range operands {
		texts[i] = strings.TrimSpace(w.spell(o.t) + " " + o.name)
	}
	return strings.Join(texts, ", ")
}

func (w *writer) emit(t types.Type, format string, args ...any) operand {
	w.values++
	o := operand{t, fmt.Sprintf("%%v%d", w.values)}
	if !types.IsVoid(t) {
		w.WriteString(o.name + " = ")
	}
	fmt.Fprintf(w, format+"\n", args...)
	return o
}

func (w *writer) cast(o operand, to types.Type) operand {
	op := "bitcast"
	switch {
	case ll.Equal(o.t, to):
		return o
	case types.IsPointer(to):
		op = "inttoptr"
	case ll.Bits(o.t) > ll.Bits(to):
		op = "trunc"
	case ll.Bits(o.t) < ll.Bits(to):
		op = "zext"
	}
	return w.emit(to, "%s %s to %s", op, w.list(o), w.spell(to))
}

// split returns the fields of a struct, nothing for void, or else o.
func (w *writer) split(o operand) (fields []operand) {
	if !types.IsStruct(o.t) && !types.IsVoid(o.t) {
		return []operand{o}
	}
	for i, t := range ll.Parts(o.t) {
		fields = append(fields, w.emit(t, "extractvalue %s, %d", w.list(o), i))
	}
	return fields
}

// comment emits the assembly that names the registers of its results or operands.
func (w *writer) comment(word, prefix string, registers []types.Type, result types.Type, args []operand) operand {
	letters := make([]string, len(registers))
	for i, t := range registers {
		word += fmt.Sprintf(" $%d", i)
		letters[i] = prefix + letter(t)
	}
	return w.emit(result, "call %s asm sideeffect %q, %q(%s)", w.spell(result), "// "+word, strings.Join(letters, ","), w.list(args...))
}

func (w *writer) kernel(n int, p *probe) {
	symbol, sig := p.Symbol(w.Speller), p.declaredAs()
	if !w.declared[symbol] {
		params := make([]operand, len(sig.Params))
		for i, t := range sig.Params {
			params[i].t = t
		}
		fmt.Fprintf(w, "declare %s @%s(%s)\n", w.spell(sig.RetType), symbol, w.list(params...))
		w.declared[symbol] = true
	}
	fmt.Fprintf(w, "define void @probe%d() {\n", n)
	var outputs []operand
	for _, result := range w.split(w.emit(sig.RetType, "call %s @%s(%s)", w.spell(sig.RetType), symbol, w.list(w.operands(p, sig)...))) {
		parts := ll.Registers(result.t)
		for i, part := range parts {
			o := result
			if len(parts) > 1 {
				o = w.emit(part, "extractelement %s, i32 %d", w.list(w.cast(result, types.NewVector(uint64(len(parts)), part))), i)
			}
			outputs = append(outputs, w.cast(o, carrier(part)))
		}
	}
	registers := make([]types.Type, len(outputs))
	for i, o := range outputs {
		registers[i] = o.t
	}
	w.comment("results", "", registers, types.Void, outputs)
	w.WriteString("ret void\n}\n")
}

func (w *writer) operands(p *probe, sig *types.FuncType) (args []operand) {
	var registers []types.Type
	for i, t := range sig.Params {
		for _, part := range ll.Registers(t) {
			if !p.Params[i].Constant && !p.takesTexture() {
				registers = append(registers, carrier(part))
			}
		}
	}
	inputs, constants := w.split(w.comment("operands", "=", registers, typecheck.JoinResults(registers), nil)), p.constants
	for i, t := range sig.Params {
		o := operand{t, "undef"}
		switch parts := ll.Registers(t); {
		case p.Params[i].Constant:
			o.name, constants = fmt.Sprint(constants[0]), constants[1:]
		case p.takesTexture() && types.IsMetadata(t):
			o.name = w.list(operand{sig.Params[1], "@" + texture})
		case p.takesTexture():
			o.name = "@" + texture
		case len(parts) == 1:
			o, inputs = inputs[0], inputs[1:]
		default:
			o.t = types.NewVector(uint64(len(parts)), parts[0])
			for lane := range parts {
				o, inputs = w.emit(o.t, "insertelement %s, i32 %d", w.list(o, inputs[0]), lane), inputs[1:]
			}
		}
		args = append(args, w.cast(o, t))
	}
	return args
}

func (p *probe) takesTexture() bool { return strings.HasPrefix(p.Name, "llvm.nvvm.texsurf.") }

// declaredAs returns the signature with the pointee that typed back ends expect.
func (p *probe) declaredAs() *types.FuncType {
	sig := types.NewFunc(p.Sig.RetType, append([]types.Type(nil), p.Sig.Params...)...)
	if strings.Contains(p.Name, "mbarrier.") && len(sig.Params) > 0 && types.IsPointer(sig.Params[0]) {
		sig.Params[0] = ll.Pointer(types.I64, ll.Space(sig.Params[0]))
	}
	return sig
}

// carrier returns the type in which inline assembly takes or gives t.
func carrier(t types.Type) types.Type {
	if types.IsPointer(t) || ll.IsBool(t) || types.IsFloat(t) && ll.Bits(t) > 16 {
		return t
	}
	return ll.Int(max(ll.Bits(t), 16))
}

func letter(t types.Type) string {
	if types.IsFloat(t) {
		return map[int]string{32: "f", 64: "d"}[ll.Bits(t)]
	}
	return map[int]string{1: "b", 16: "h", 32: "r", 64: "l"}[ll.Bits(t)]
}
