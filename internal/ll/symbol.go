package ll

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/addrspace"
)

// reserved matches identifiers that ptxas refuses or crashes on, and those that
// a back end makes up inside a function, where they would hide the user's symbol.
var reserved = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(_|WARP_SZ|A7|function_name|inlined_at|` +
		`(param|retval|func_retval|__local_depot)\d+|temp_param_reg|.*_param_\d+)$`)
})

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
	if reserved().MatchString(name) {
		name += "_"
	}
	return name
}

// Names hands out names that differ from each other. The zero value is ready.
type Names struct {
	// next maps each name in use to the last number that was tried after it.
	next map[string]int
}

// Has reports whether name is in use.
func (ns *Names) Has(name string) bool {
	_, ok := ns.next[name]
	return ok
}

// Take returns name if it is free, and else name with sep and a number added.
func (ns *Names) Take(name, sep string) string {
	if ns.next == nil {
		ns.next = map[string]int{}
	}
	n, taken := ns.next[name]
	unique := name
	for ; taken; taken = ns.Has(unique) {
		n++
		unique = name + sep + strconv.Itoa(n)
	}
	if n > 0 {
		ns.next[name] = n
	}
	ns.next[unique] = 0
	return unique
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

// IsDynamicShared reports whether g is the shared memory whose size is given at launch.
func IsDynamicShared(g *llir.Global) bool {
	return g.Init == nil && addrspace.Space(g.AddrSpace) == addrspace.Shared
}
