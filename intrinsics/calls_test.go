package intrinsics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// call is one form of an entry, with a value for each constant operand.
type call struct {
	*typecheck.Overload
	constants []int64
	targets   catalog.Set
}

func targetsOf(in *intrinsics.Intrinsic) catalog.Set {
	targets, _ := catalog.SetOf(func(arch target.Arch) target.PTX { // they came from such a set
		least, _ := in.On(arch)
		return least
	})
	return targets
}

// someCall picks a form of in, and the least or the greatest value of each constant.
func someCall(in *intrinsics.Intrinsic, random *rand.Rand) call {
	form := catalog.Form{Targets: targetsOf(in)}
	if forms := catalog.Forms(in.Name); len(forms) > 0 {
		form = forms[random.IntN(len(forms))]
	} else if strings.Contains(in.Signature(), "const") { // the alignment of ldg, or a mode
		form.Constants = []catalog.Values{{First: 1, Last: 2}}
	}
	var bound []types.Type
	for suffix := range strings.FieldsFuncSeq(form.Overload, func(r rune) bool { return r == '.' }) {
		bound = append(bound, typecheck.NamedType(suffix))
	}
	for _, op := range append(in.Results, in.Params...) {
		if op.Overloaded() && form.Overload == "" {
			name := map[string]string{"anyint": "i32", "anyfloat": "f32", "anyptr": "p1", "any": "p1", "anyvector": "v3i32"}[op.Type]
			if in.Name == "llvm.ptrmask" && name == "i32" {
				name = "i64"
			} else if strings.Contains(in.Name, ".reduce.f") {
				name = "v3f32"
			}
			bound = append(bound, typecheck.NamedType(name))
		}
	}
	c := call{Overload: typecheck.Instantiate(in, typecheck.WithPointees(in, bound)), targets: form.Targets}
	for _, v := range form.Constants {
		c.constants = append(c.constants, []int64{v.First, v.Last}[random.IntN(2)])
	}
	return c
}

// text returns one line of IR that makes the call on operands from memory and stores its result.
func (c call) text(id int) string {
	speller := ll.Speller{Opaque: true}
	spell := func(t types.Type) string { return string(speller.Append(nil, t)) }
	var line string
	var args []string
	constants := c.constants
	for i, t := range c.Sig.Params {
		name := fmt.Sprintf("%%a%d.%d", id, i)
		switch {
		case c.Params[i].Constant:
			name, constants = fmt.Sprint(constants[0]), constants[1:]
		case types.IsMetadata(t):
			name = "ptr addrspace(1) @image"
		case strings.Contains(c.Name, ".texsurf."):
			name = "@image"
		case c.Name == "llvm.nvvm.reflect":
			name = "addrspacecast (ptr addrspace(1) @key to ptr)"
		case types.IsPointer(t):
			line += fmt.Sprintf("%s.i = load volatile i64, ptr addrspace(1) %%p %[1]s = inttoptr i64 %[1]s.i to %s ", name, spell(t))
		default:
			line += fmt.Sprintf("%s = load volatile %s, ptr addrspace(1) %%p ", name, spell(t))
		}
		args = append(args, spell(t)+" "+name)
	}
	text := fmt.Sprintf("call %s @%s(%s)", spell(c.Sig.RetType), c.Symbol(speller), strings.Join(args, ", "))
	if types.IsVoid(c.Sig.RetType) {
		return line + text
	}
	return line + fmt.Sprintf("%%r%d = %s store volatile %s %%r%[1]d, ptr addrspace(1) %%p", id, text, spell(c.Sig.RetType))
}

// alone reports whether the call needs a kernel of its own: ptxas allows a kernel only
// one kind of some instructions, and nothing after the others would be compiled.
func (c call) alone() bool {
	return c.Effects&intrinsics.NoReturn != 0 || strings.Contains(c.Name, "tcgen05") || strings.Contains(c.Name, ".g2s.") ||
		strings.Contains(c.Name, "setmaxnreg")
}

// moduleOf returns a module in which calls[i] stands on line i+1.
func moduleOf(t *testing.T, calls []call) *ir.Module {
	t.Helper()
	const perKernel = 8
	var text strings.Builder
	for i, c := range calls {
		if i%perKernel == 0 || c.alone() || calls[i-1].alone() {
			if i > 0 {
				text.WriteString("ret void } ")
			}
			fmt.Fprintf(&text, "define ptx_kernel void @k%d(ptr addrspace(1) %%p) { ", i)
		}
		text.WriteString(c.text(i) + "\n")
	}
	text.WriteString(`ret void }
@image = addrspace(1) global i64 0
@key = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @image, !"texture", i32 1}`)
	m, err := parse.Text("calls.ll", text.String())
	if err != nil {
		t.Fatal(err)
	}
	return m
}
