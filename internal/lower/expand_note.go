package lower

import (
	"strings"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// followNote replaces an entry as the catalogue's note on it says.
func (f *function) followNote(op operation) (value.Value, bool) {
	switch note := f.checker.Note(op.Intrinsic); {
	case note.Replaces() && f.isNative(op.Intrinsic) && !strings.HasPrefix(op.Name, "llvm.nvvm."):
	case note.Call != "" && (note.Below == 0 || !f.Target.Has(note.Below)):
		op.Intrinsic, _ = f.checker.Lookup(note.Call)
		return f.intrinsic(op), true
	case note.Libdevice != "":
		if len(op.args) > 1 && types.IsInt(ll.TypeOf(op.args[1])) {
			op.args[1] = f.clampToI32(op.args[1])
		}
		return f.libdevice(note.Libdevice, op.args...), true
	case note.Expanded:
		return f.expand(op), true
	}
	return nil, false
}

func (f *function) clampToI32(x value.Value) value.Value {
	if ll.Bits(ll.TypeOf(x)) > 32 {
		x = f.builtin("smax", f.builtin("smin", x, like(x, 1<<31-1)), like(x, -1<<31))
	}
	return f.convert(x, types.I32, true)
}
