package nvptx

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// ParsePTX returns the program for PTX from any compiler, which a device can then load. It reads only the
// declarations. name stands for the text in positions, and a mistake is an [ir.Diagnostics].
//
// PTX says little of its parameters. A 64-bit integer takes a buffer or a number. One of type b32 or b64
// also takes a float, an array takes any Go value of its size, and a tensor map suits an array of 128 bytes.
func ParsePTX(name, text string) (*Program, error) {
	text = parser.Decode(text)
	if err := checkASCII(name, text); err != nil {
		return nil, err
	}
	file, err := ptx.Declarations(text)
	if bad := new(ptx.Error); errors.As(err, &bad) {
		return nil, ir.Diagnostics{{Pos: ir.Pos{File: name, Line: bad.Line}, Rule: ptx.RuleSyntax, Message: bad.Message, Hint: bad.Hint}}
	}
	p := &Program{PTX: text, File: name, PTXVersion: file.Version}
	if p.Arch, err = target.Parse(file.Target); err != nil {
		p.Arch = 0 // such as sm_35, which the device may still take
	}
	for _, f := range file.Funcs {
		if f.IsKernel && f.Body != nil {
			k := Kernel{Name: f.Name, Bounds: f.Bounds}
			for i, place := range f.Layout() {
				v := f.Params[i]
				k.Params = append(k.Params, Param{Type: bareType(v), Offset: place.Offset, GridConstant: v.IsArray, Align: v.Align})
				k.ParamBytes = place.Offset + place.Size
			}
			p.Kernels = append(p.Kernels, k)
		}
	}
	for _, v := range file.Variables {
		if !v.Extern && v.Size > 0 && (v.Space == "global" || v.Space == "const") {
			p.Variables = append(p.Variables, Variable{Name: v.Name, Type: bareType(v)})
		}
	}
	return p, nil
}

// checkASCII refuses the bytes at which ptxas and the driver fail or stop reading, so that the simulator does too.
// Zeros at the end are those of a C string.
func checkASCII(name, text string) error {
	i := strings.IndexFunc(strings.TrimRight(text, "\x00"), func(c rune) bool { return c == 0 || c > unicode.MaxASCII })
	if i < 0 {
		return nil
	}
	return ir.Diagnostics{{
		Pos:  ir.Pos{File: name, Line: 1 + strings.Count(text[:i], "\n"), Column: i - strings.LastIndexByte(text[:i], '\n')},
		Rule: ptx.RuleSyntax, Message: fmt.Sprintf("the PTX holds the byte 0x%02x", text[i]), Hint: "PTX is ASCII text, even in comments",
	}}
}

func bareType(v *ptx.Variable) Type {
	t := Type{Kind: ir.IntKind, Size: v.Size, Align: v.Align, Name: fmt.Sprint("b", 8*v.Size)}
	switch name := v.Type.Name; {
	case v.IsArray || v.Vector > 1 || v.Size == 0 || v.Size > 8:
		t.Kind, t.Len, t.Name = ir.ArrayKind, v.Size, fmt.Sprintf("[%d x b8]", v.Size)
		t.Elem = &Type{Kind: ir.IntKind, Size: 1, Align: 1, Name: "b8"}
	case name == "f32" || name == "f64":
		t.Kind, t.Name = ir.FloatKind, map[string]string{"f32": "float", "f64": "double"}[name]
	case name[0] == 'u' || name[0] == 's':
		t.Name = name
	}
	return t
}
