package ll

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// FlushAttr marks a function whose float arithmetic flushes subnormals to zero.
var FlushAttr = llir.AttrPair{Key: "denormal-fp-math-f32", Value: "preserve-sign,preserve-sign"}

// FlushesToZero reports whether f has [FlushAttr] in any of its spellings.
func FlushesToZero(f *llir.Func) bool {
	flushes := false
	for a := range FuncAttrs(f.FuncAttrs) {
		switch pair, _ := a.(llir.AttrPair); pair.Key {
		case FlushAttr.Key:
			return strings.HasPrefix(pair.Value, "preserve-sign")
		case "denormal-fp-math", "nvptx-f32ftz":
			flushes = flushes || strings.HasPrefix(pair.Value, "preserve-sign") || pair.Value == "true"
		}
	}
	return flushes
}

// FlagsName is the named metadata that holds a module's flags.
const FlagsName = "llvm.module.flags"

const flushFlag = "nvvm-reflect-ftz"

// FlushesLibdevice reports whether m has the flag that makes libdevice flush subnormal floats.
// The module's own arithmetic follows [FlushAttr].
func FlushesLibdevice(m *llir.Module) bool {
	flags := m.NamedMetadataDefs[FlagsName]
	return flags != nil && slices.ContainsFunc(flags.Nodes, func(n metadata.Node) bool {
		t, ok := n.(*metadata.Tuple)
		if !ok || t == nil || len(t.Fields) != 3 {
			return false
		}
		key, _ := t.Fields[1].(*metadata.String)
		setting, _ := t.Fields[2].(value.Value)
		on, _ := IntValue(setting)
		return key != nil && key.Value == flushFlag && on != 0
	})
}

// SetFlushesLibdevice gives m that flag.
func SetFlushesLibdevice(m *llir.Module) {
	const override = 4 // how the flag merges when modules are linked
	AddNamed(m, FlagsName, NewTuple(Const(types.I32, override), &metadata.String{Value: flushFlag}, Const(types.I32, 1)))
}

// ComputesOnFloats reports whether a function of libdevice can flush. The others only move bits.
func ComputesOnFloats(name string) bool {
	return !strings.Contains(name, "_as_") && !strings.Contains(name, "copysign")
}
