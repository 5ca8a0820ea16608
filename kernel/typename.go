package kernel

import (
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/addrspace"
)

var (
	importPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w.~-]+/)+`) })
	aliases    = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(
			"kernel.Int[int8]", "kernel.I8", "kernel.Int[int16]", "kernel.I16", "kernel.Int[int32]", "kernel.I32", "kernel.Int[int64]", "kernel.I64",
			"kernel.Int[uint8]", "kernel.U8", "kernel.Int[uint16]", "kernel.U16", "kernel.Int[uint32]", "kernel.U32", "kernel.Int[uint64]", "kernel.U64",
			"kernel.Float[float32]", "kernel.F32", "kernel.Float[float64]", "kernel.F64",
			"kernel.Float[float16.Float16]", "kernel.F16", "kernel.Float[minifloat.BFloat16]", "kernel.BF16",
			"kernel.Packed[float16.Float16]", "kernel.F16x2", "kernel.Packed[minifloat.BFloat16]", "kernel.BF16x2",
			"kernel.Float8[minifloat.E4M3]", "kernel.E4M3", "kernel.Float8[minifloat.E5M2]", "kernel.E5M2")
	})
)

// typeName spells t for a message as users write it, which reflect does not.
func typeName(t reflect.Type) string {
	if t.Name() == "" && t.Kind() == reflect.Struct {
		return "the struct"
	}
	if p, ok := reflect.Zero(t).Interface().(pointerLeaf); ok && isOurs(t) {
		elem, space, readOnly := p.target()
		if alias := pointerAlias(space, readOnly); alias != "" {
			return "kernel." + alias + "[" + typeName(elem) + "]"
		}
	}
	return aliases().Replace(importPath().ReplaceAllString(t.String(), ""))
}

func pointerAlias(space addrspace.Space, readOnly bool) string {
	if readOnly {
		return map[addrspace.Space]string{addrspace.Global: "In", addrspace.Constant: "Constant"}[space]
	}
	return map[addrspace.Space]string{
		addrspace.Global: "Global", addrspace.Shared: "Shared", addrspace.Local: "Local",
		addrspace.Generic: "Generic", addrspace.ClusterShared: "ClusterShared",
	}[space]
}
