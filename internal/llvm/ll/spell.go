package ll

import (
	"bytes"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
)

// A Speller writes types in LLVM's syntax.
type Speller struct {
	// Opaque writes pointers as ptr.
	Opaque bool
	// Carriers writes bfloat as i16 and cluster-shared and tensor pointers as generic ones.
	// Lowering leaves no operation that could tell the difference.
	Carriers bool
	// CarryHalf also writes half as i16.
	CarryHalf bool
	// Struct returns the name to write for a named struct. If it is nil, the
	// struct's own name is used.
	Struct func(*types.StructType) string
}

// Space returns the address space that stands for s.
func (sp Speller) Space(s addrspace.Space) addrspace.Space {
	if sp.Carriers && (s == addrspace.ClusterShared || s == addrspace.Tensor) {
		return addrspace.Generic
	}
	return s
}

// Carries reports whether t is a float that is written as i16.
func (sp Speller) Carries(t types.Type) bool {
	return sp.Carriers && IsBFloat(t) || sp.CarryHalf && types.Half.Equal(t)
}

// Through returns v without the casts that change nothing in this spelling.
func (sp Speller) Through(v value.Value) value.Value {
	for {
		var from value.Value
		var to types.Type
		switch c := v.(type) {
		case *llir.InstBitCast:
			from, to = c.From, c.To
		case *llir.InstAddrSpaceCast:
			from, to = c.From, c.To
		case *constant.ExprBitCast:
			from, to = c.From, c.To
		case *constant.ExprAddrSpaceCast:
			from, to = c.From, c.To
		default:
			return v
		}
		var a, b [64]byte
		if !bytes.Equal(sp.Append(a[:0], TypeOf(from)), sp.Append(b[:0], to)) {
			return v
		}
		v = from
	}
}

// Defines reports whether inst, whose head is h, has a result that is written out.
func (sp Speller) Defines(inst any, h Head) bool {
	switch {
	case h.Op.IsCast():
		v := inst.(value.Value)
		return sp.Through(v) == v
	case h.Op == OpCall:
		return !types.IsVoid(TypeOf(inst.(*llir.InstCall)))
	}
	return h.Ident != nil
}

// AppendSpace appends " addrspace(N)", or nothing for the generic space.
func (sp Speller) AppendSpace(b []byte, s addrspace.Space) []byte {
	if s = sp.Space(s); s == addrspace.Generic {
		return b
	}
	return append(strconv.AppendUint(append(b, " addrspace("...), uint64(s), 10), ')')
}

// Append appends the spelling of t.
func (sp Speller) Append(b []byte, t types.Type) []byte {
	switch t := t.(type) {
	case nil:
		return append(b, "<no type>"...)
	case *types.IntType:
		return strconv.AppendUint(append(b, 'i'), t.BitSize, 10)
	case *BFloatType, *types.FloatType:
		if sp.Carries(t) {
			return append(b, "i16"...)
		} else if t == types.Float {
			return append(b, "float"...)
		}
	case *types.LabelType:
		return append(b, "label"...)
	case *types.PointerType:
		if sp.Opaque {
			return sp.AppendSpace(append(b, "ptr"...), Space(t))
		}
		return append(sp.AppendSpace(sp.Append(b, t.ElemType), Space(t)), '*')
	case *types.VectorType:
		b = append(strconv.AppendUint(append(b, '<'), t.Len, 10), " x "...)
		return append(sp.Append(b, t.ElemType), '>')
	case *types.ArrayType:
		b = append(strconv.AppendUint(append(b, '['), t.Len, 10), " x "...)
		return append(sp.Append(b, t.ElemType), ']')
	case *types.StructType:
		if t.TypeName == "" {
			return sp.AppendBody(b, t)
		}
		return AppendName(b, '%', sp.structName(t))
	case *types.FuncType:
		b = sp.appendList(append(sp.Append(b, t.RetType), " ("...), t.Params)
		return append(AppendEllipsis(b, t), ')')
	}
	return append(b, t.LLString()...)
}

// AppendEllipsis ends the parameter list of sig with "..." if it is variadic.
func AppendEllipsis(b []byte, sig *types.FuncType) []byte {
	if !sig.Variadic {
		return b
	}
	if len(sig.Params) > 0 {
		b = append(b, ", "...)
	}
	return append(b, "..."...)
}

func (sp Speller) structName(t *types.StructType) string {
	if sp.Struct != nil {
		return sp.Struct(t)
	}
	return t.TypeName
}

// AppendBody appends the fields of t, even if it has a name.
func (sp Speller) AppendBody(b []byte, t *types.StructType) []byte {
	if t.Opaque {
		return append(b, "opaque"...)
	}
	if t.Packed {
		b = append(b, '<')
	}
	if len(t.Fields) == 0 {
		b = append(b, "{}"...)
	} else {
		b = append(sp.appendList(append(b, "{ "...), t.Fields), " }"...)
	}
	if t.Packed {
		b = append(b, '>')
	}
	return b
}

func (sp Speller) appendList(b []byte, list []types.Type) []byte {
	for i, t := range list {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = sp.Append(b, t)
	}
	return b
}

// Suffix returns t as it is written in the name of an overloaded intrinsic.
func (sp Speller) Suffix(t types.Type) string {
	switch t := t.(type) {
	case *types.IntType:
		return "i" + strconv.Itoa(Bits(t))
	case *types.FloatType:
		if sp.Carries(t) {
			return "i16"
		}
		return "f" + strconv.Itoa(Bits(t))
	case *BFloatType:
		if sp.Carriers {
			return "i16"
		}
		return "bf16"
	case *types.PointerType:
		s := "p" + strconv.Itoa(int(sp.Space(Space(t))))
		if !sp.Opaque {
			s += sp.Suffix(t.ElemType)
		}
		return s
	case *types.VectorType:
		return "v" + strconv.Itoa(Len(t)) + sp.Suffix(t.ElemType)
	case *types.ArrayType:
		return "a" + strconv.Itoa(Len(t)) + sp.Suffix(t.ElemType)
	case *types.StructType:
		if t.TypeName != "" {
			return "s_" + sp.structName(t) + "s"
		}
		s := "sl_"
		for _, f := range t.Fields {
			s += sp.Suffix(f)
		}
		return s + "s"
	}
	return TypeString(t)
}

// TypeString returns t for a message.
func TypeString(t types.Type) string { return string(Speller{}.Append(nil, t)) }

// AppendName appends an identifier after its sigil, in quotes if it needs them.
func AppendName(b []byte, sigil byte, name string) []byte {
	if sigil != 0 {
		b = append(b, sigil)
	}
	for i := range len(name) {
		if c := name[i]; !IsNameByte(c) || i == 0 && IsDigit(c) {
			return AppendQuoted(b, name)
		}
	}
	return append(b, name...)
}

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsNameByte reports whether c can stand in an identifier without quotes.
func IsNameByte(c byte) bool { return nameBytes[c] }

var nameBytes = func() (set [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._$-" {
		set[c] = true
	}
	return set
}()

// AppendQuoted appends s as an LLVM string literal.
func AppendQuoted[S string | []byte](b []byte, s S) []byte {
	const hex = "0123456789ABCDEF"
	b = append(b, '"')
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			b = append(b, '\\', hex[c>>4], hex[c&15])
		} else {
			b = append(b, c)
		}
	}
	return append(b, '"')
}

// Describe names a value for a message: "@tile", "%sum", or "the result of fadd".
func Describe(v value.Value) string {
	name := RawName(v)
	switch v := v.(type) {
	case *llir.Global, *llir.Func, *llir.Alias:
		return string(AppendName(nil, '@', name))
	case llir.Instruction:
		if name == "" {
			return "the result of " + Opcode(v)
		}
	case *llir.Param:
		if name == "" {
			return "a parameter"
		}
	case *llir.Block:
		if name == "" {
			return "an unnamed block"
		}
	default:
		return "a constant"
	}
	if strings.Trim(name, "0123456789") == "" {
		return "%" + name
	}
	return string(AppendName(nil, '%', name))
}
