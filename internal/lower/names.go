package lower

import (
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// local is a parameter, a block or an instruction with a result.
type local interface {
	value.Named
	ID() int64
	SetID(int64)
}

// maxName keeps names within the 1024 bytes that LLVM tells apart.
const maxName = 200

// localName returns name as an identifier that needs no quotes. It may reach a
// comment in PTX, so nothing else of the user's text is kept.
func localName(name, fallback string) string {
	name = strings.Map(func(r rune) rune {
		if r < 0x80 && ll.IsNameByte(byte(r)) {
			return r
		}
		return '_'
	}, name)
	switch {
	case name == "":
		return fallback
	case ll.IsDigit(name[0]) || name[0] == '-':
		name = fallback + name
	}
	return name
}

// nameLocals names everything in f. LLVM 7 cannot read numbered parameters or
// labels, and numbers would shift with every insertion. So an unnamed value is
// called after its operation and a fingerprint, which an edit elsewhere leaves alone.
func nameLocals(f *llir.Func, sp ll.Speller) {
	var names ll.Names
	take := func(v local, fallback string) {
		name := localName(ll.RawName(v), fallback)
		if len(name) > maxName+len(".1000000") {
			name = name[:maxName]
		}
		v.SetName(names.Take(name, "."))
	}
	for _, p := range f.Params {
		take(p, "arg")
	}
	take(f.Blocks[0], "entry")
	for _, b := range f.Blocks[1:] {
		take(b, "block")
	}
	var results, unnamed []local
	for n := range ll.Body(f) {
		v, ok := n.(local)
		if !ok || types.IsVoid(ll.TypeOf(v)) || sp.Through(v) != v {
			continue
		}
		if results = append(results, v); ll.RawName(v) != "" {
			take(v, "v")
		} else {
			unnamed = append(unnamed, v)
		}
	}
	var operands []*value.Value
	stems := make([]string, len(unnamed))
	for i, v := range unnamed {
		n, _ := v.(ll.Node)
		operands = ll.Operands(operands[:0], n)
		stems[i] = stem(v, fingerprint(v, operands, sp))
	}
	for i, v := range unnamed {
		v.SetName(names.Take(stems[i], "."))
	}
	number(f.Params)
	number(f.Blocks)
	number(results)
}

func number[V local](list []V) {
	for i, v := range list {
		v.SetID(int64(i))
	}
}

// maxHops bounds how far an edit can change fingerprints. It fits the low bits of one.
const maxHops = 7

// fingerprint hashes what tells v from its like in unrolled code: its constants,
// its named operands, and the fingerprints of the addresses and loads that feed
// it. With no constant or name of its own, the terms that it combines count too.
// Links of a chain, such as a running sum, do not feed each other, so adding one
// changes no other. The result is also kept in v's ID.
func fingerprint(v local, operands []*value.Value, sp ll.Speller) hash {
	h, hops, anchored := hash(fnvOffset).text(opcode(v)), int64(0), false
	var computed []local
	for _, op := range operands {
		operand, before := sp.Through(ll.Bare(*op)), h
		if x, ok := ll.IntValue(operand); ok {
			h = h.word(uint64(x))
		} else if bits, ok := ll.FloatBits(operand); ok {
			h = h.word(bits)
		} else if name := ll.RawName(operand); name != "" {
			h = h.text(name)
		} else if from, ok := operand.(local); ok && from.ID()&maxHops < maxHops {
			computed = append(computed, from)
		}
		anchored = anchored || h != before
	}
	for _, from := range computed {
		if chainFamily(from) != chainFamily(v) || !anchored && opcode(from) != opcode(v) {
			h, hops = h.word(uint64(from.ID())), max(hops, from.ID()&maxHops+1)
		}
	}
	v.SetID(int64(h)&^maxHops | hops)
	return h
}

func opcode(v local) string {
	n, _ := v.(ll.Node)
	return ll.Opcode(n)
}

// chainFamily is equal for operations that are usually links of one chain.
func chainFamily(v local) string {
	n, _ := v.(ll.Node)
	if _, isCast := ll.AsCast(n); isCast {
		return "cast"
	}
	switch op := opcode(v); op {
	case "getelementptr", "load", "extractvalue", "extractelement":
		return op
	}
	return "arithmetic"
}

func stem(v local, h hash) string {
	name := opcode(v)
	switch v := v.(type) {
	case *llir.InstGetElementPtr:
		name = "ptr"
	case *llir.InstExtractValue, *llir.InstExtractElement:
		name = "part"
	case *llir.InstInsertValue, *llir.InstInsertElement:
		name = "with"
	case *llir.InstCall:
		if register, ok := strings.CutPrefix(ll.RawName(v.Callee), "llvm.nvvm.read.ptx.sreg."); ok {
			return register
		}
	}
	const digits = "0123456789abcdefghjkmnpqrstvwxyz"
	h ^= h >> 29
	return name + string([]byte{'.', digits[10+h>>10%22], digits[h>>5%32], digits[h%32]})
}

// hash is FNV-1a over words. Stored golden files depend on it: never change it.
type hash uint64

const (
	fnvOffset = 14695981039346656037
	fnvPrime  = 1099511628211
)

func (h hash) word(x uint64) hash {
	h = (h ^ hash(x)) * fnvPrime
	return h ^ h>>32
}

func (h hash) text(s string) hash {
	for i := range len(s) {
		h = h.word(uint64(s[i]))
	}
	return h
}
