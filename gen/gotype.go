package gen

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// goType returns the Go type for h, and declares the structs in it. One that has no
// name of its own is named after hint.
func (f *file) goType(h *hostType, hint string) string {
	if path, qualified, imported := strings.Cut(h.declared, " "); imported {
		pkg, name, _ := strings.Cut(qualified, ".")
		return f.importAs(path, pkg) + "." + name
	}
	if name := cmp.Or(h.declared, h.basic); name != "" {
		return name
	}
	switch h.kind {
	case ir.IntKind:
		return intType(h)
	case ir.FloatKind:
		return f.floatType(h)
	case ir.PointerKind:
		switch {
		case !h.argument:
			return "uint64"
		case h.elem == nil:
			return "*device.Buffer[byte]"
		}
		return "*device.Buffer[" + f.goType(h.elem.element(), hint) + "]"
	case ir.StructKind:
		if stride := ll.StrideInName(h.name); stride != 0 && h.argument {
			return f.sliceType(h.fields[0].typ, stride, hint)
		}
		return f.structType(h, hint)
	}
	n := h.len
	if h.kind == ir.VectorKind && !h.argument {
		n = h.size / h.elem.size // three lanes take the room of four
	}
	return fmt.Sprintf("[%d]%s", n, f.goType(h.elem, hint))
}

// sliceType returns the buffer that stands for a slice within an argument. Its length counts whole arrays.
func (f *file) sliceType(pointer *hostType, stride int, hint string) string {
	if pointer.elem == nil || stride > maxElement {
		return f.goType(pointer, hint)
	}
	return "*device.Buffer[" + f.goType(pointer.elem, hint) + "]"
}

// isTensorMap reports whether p is declared as package kernel, CUDA C++ or bare bytes
// declare a tensor map. Any other struct of that size stays a struct.
func isTensorMap(p *nvptx.Param) bool {
	name := p.Type.Name
	return p.GridConstant && p.Type.Size == ll.TensorMapSize && p.Align >= ll.TensorMapAlign &&
		(ll.IsTensorMapName(name) || strings.Contains(name, "CUtensorMap") || name == "[128 x i8]")
}

// paramType returns the type of a whole parameter. Where Kernel.Launch takes several, that is an interface, and
// usual is the one that needs no conversion.
func (f *file) paramType(p *nvptx.Param, hint string) (typ, usual string) {
	h := f.types.of(&p.Type, inArgument)
	switch {
	case isTensorMap(p):
		return "*device.TensorMap", ""
	case h.name == "i1":
		return f.goType(h, hint), ""
	case h.kind != ir.PointerKind:
		return "any", f.mention(h, hint)
	case h.elem == nil:
		f.UsesAnyBuffer = true
		return f.AnyBuffer, ""
	case hasOneGoType(p.Type.Elem, h.elem) && p.Stride != 0: // nil is an empty slice
		return "*device.Buffer[" + f.goType(h.elem, hint) + "]", ""
	case hasOneGoType(p.Type.Elem, h.elem):
		f.UsesBuffer = true
		return f.Buffer + "[" + f.goType(h.elem, hint) + "]", ""
	}
	elem := h.elem.element()
	if f.UsesAnyBuffer = true; p.Stride != 0 && p.Stride <= maxElement { // its length counts whole arrays
		elem = h.elem
	}
	return f.AnyBuffer, "of " + f.mention(elem, hint)
}

// hasOneGoType reports whether a buffer of any other type than that of h is surely a mistake.
func hasOneGoType(t *nvptx.Type, h *hostType) bool {
	return h.name == "i1" || h.kind == ir.FloatKind && h.size > 2 || h.kind == ir.IntKind && (t.Signed || t.Unsigned) || h.kind == ir.StructKind && h.declared != ""
}

// mention is goType for a comment, which needs no import.
func (f *file) mention(h *hostType, hint string) string {
	imports, structs := maps.Clone(f.Imports), len(f.Structs)
	name := f.goType(h, hint)
	if len(f.Structs) == structs {
		f.Imports = imports
	}
	return name
}

func intType(h *hostType) string {
	switch {
	case h.name == byteName:
		return "byte"
	case h.name == "i1":
		return "bool"
	case h.size > 8:
		return fmt.Sprintf("[%d]uint64", h.size/8)
	case h.unsigned:
		return fmt.Sprintf("uint%d", 8*h.size)
	}
	return fmt.Sprintf("int%d", 8*h.size)
}

func (f *file) floatType(h *hostType) string {
	switch {
	case h.name == "bfloat":
		return f.importAs(minifloatPath, "minifloat") + ".BFloat16"
	case h.size == 2:
		return f.importAs(float16Path, "float16") + ".Float16"
	}
	return fmt.Sprintf("float%d", 8*h.size)
}

func (f *file) structType(h *hostType, hint string) string {
	if name, ok := f.structNames[h]; ok {
		return name
	}
	stem := cmp.Or(structName(h.name), hint)
	suffix, role := "", "has the device's layout of %s."
	if h.argument {
		suffix, role = "Arg", "is %s as an argument."
	}
	name := f.scope.Take(f.prefix+stem+suffix, "_")
	f.structNames[h] = name

	var body strings.Builder
	end := 0
	// pad reaches offset, unless Go's own rounding up to align does.
	pad := func(offset, align int) {
		if !h.argument && ll.RoundUp(end, align) != offset {
			fmt.Fprintf(&body, "_ [%d]byte\n", offset-end)
		}
	}
	labels := fieldNames(h.fields)
	for i, field := range h.fields {
		pad(field.offset, field.typ.goAlign)
		label := labels[i]
		fmt.Fprintf(&body, "%s %s // %s at offset %d\n", label, f.goType(field.typ, stem+label), inComment(field.typ.name), field.offset)
		end = field.offset + field.typ.size
	}
	pad(h.size, h.goAlign)
	f.Structs = append(f.Structs, fmt.Sprintf("// %s %s\ntype %[1]s struct {\n%[3]s}",
		name, fmt.Sprintf(role, inComment(h.name)), &body))
	return name
}
