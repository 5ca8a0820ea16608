package ll

import (
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/base/fastmap"
)

// reserved reports whether ptxas refuses or crashes on an identifier, or whether a back
// end makes it up inside a function, where it would hide the user's symbol.
func reserved(name string) bool {
	switch name {
	case "_", "WARP_SZ", "A7", "function_name", "inlined_at", "temp_param_reg":
		return true
	}
	switch stem := strings.TrimRight(name, "0123456789"); stem {
	case name:
		return false
	case "param", "retval", "func_retval", "__local_depot":
		return true
	default:
		return strings.HasSuffix(stem, "_param_")
	}
}

// LegalSymbol reports whether PTX can hold name.
func LegalSymbol(name string) bool { return Symbol(name) == name }

// Symbol returns the nearest name to the given one that PTX can hold. Legal
// names are returned unchanged.
func Symbol(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < 0x80 && IsNameByte(byte(r)) && r != '.' && r != '-' {
			return r
		}
		return '_'
	}, name)
	switch {
	case name == "":
		return "unnamed"
	case IsDigit(name[0]) || name[0] == '$': // llc 14 puts a name with a leading $ in parentheses
		name = "_" + name
	}
	if reserved(name) {
		name += "_"
	}
	return name
}

// Names hands out names that differ from each other. The zero value is ready.
type Names struct {
	// next maps each name in use to the last number that was tried after it.
	next fastmap.Strings[int]
	// text holds the names that were made here, so that they need no allocation each.
	text *strings.Builder
}

// Grow makes room for n more names.
func (ns *Names) Grow(n int) { ns.next.Grow(n) }

// Reset frees all names.
func (ns *Names) Reset() { ns.next.Clear() }

// Has reports whether name is in use.
func (ns *Names) Has(name string) bool {
	_, ok := ns.next.Lookup(name)
	return ok
}

// Take returns name if it is free, and else name with sep and a number added.
func (ns *Names) Take(name, sep string) string {
	last, free := ns.next.At(name)
	for !free {
		*last++
		var buf [64]byte
		unique := ns.Keep(strconv.AppendInt(append(append(buf[:0], name...), sep...), int64(*last), 10))
		if _, free = ns.next.At(unique); free {
			return unique
		}
	}
	return name
}

// Keep returns name as a string, without taking it.
func (ns *Names) Keep(name []byte) string {
	const largestChunk = 16 << 10
	if ns.text == nil || ns.text.Len()+len(name) > ns.text.Cap() {
		size := 64
		if ns.text != nil {
			size = min(2*ns.text.Cap(), largestChunk)
		}
		ns.text = new(strings.Builder)
		ns.text.Grow(size)
	}
	ns.text.Write(name)
	return ns.text.String()[ns.text.Len()-len(name):]
}

// TakeSymbol returns a free name that PTX can hold, as near to name as it can.
func (ns *Names) TakeSymbol(name string) string {
	for {
		if name = ns.Take(Symbol(name), "_"); LegalSymbol(name) {
			return name
		}
	}
}

// IsLocal reports whether a symbol with this linkage is hidden from the host and
// from other modules, so that it can be renamed.
func IsLocal(l enum.Linkage) bool { return l == enum.LinkageInternal || l == enum.LinkagePrivate }

// IsIntrinsicName reports whether name belongs to LLVM.
func IsIntrinsicName(name string) bool { return strings.HasPrefix(name, "llvm.") }

// IsLibdeviceName reports whether name belongs to libdevice.
func IsLibdeviceName(name string) bool { return strings.HasPrefix(name, "__nv_") }

// KeepsAlive reports whether g is one of LLVM's lists of symbols to keep.
func KeepsAlive(g *llir.Global) bool {
	return g.Linkage == enum.LinkageAppending && (g.GlobalName == "llvm.used" || g.GlobalName == "llvm.compiler.used")
}

// DynamicSharedAlign lets dynamic shared memory hold anything up to a 16-byte vector.
const DynamicSharedAlign = 16

// MaxMBarrierCount is the most arrivals or bytes that a phase of an mbarrier can wait for.
const MaxMBarrierCount = 1<<20 - 1

// IsDynamicShared reports whether g is the shared memory whose size is given at launch.
func IsDynamicShared(g *llir.Global) bool {
	return g.Init == nil && addrspace.Space(g.AddrSpace) == addrspace.Shared
}
