package lower

import (
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// maxHops bounds how far an edit can change fingerprints. It fits the low bits of one.
const maxHops = 7

// fingerprint hashes what tells v from its like in unrolled code: its constants,
// its named operands, and the fingerprints of the addresses and loads that feed
// it. With no constant or name of its own, the terms that it combines count too.
// Links of a chain, such as a running sum, do not feed each other, so adding one
// changes no other. The result is also kept in v's ID.
func (n *namer) fingerprint(inst llir.Instruction, v ll.Head) hash {
	type term struct {
		op ll.Op
		id int64
	}
	h, hops, anchored, computed := opHashes[v.Op], int64(0), false, make([]term, 0, 4)
	n.operands = ll.Operands(n.operands[:0], inst)
	for _, op := range n.operands {
		operand, before := n.sp.Through(ll.Bare(*op)), h
		if from := ll.HeadOf(operand); from.Ident != nil && from.Ident.LocalName == "" {
			if id := from.Ident.LocalID; id&maxHops < maxHops {
				computed = append(computed, term{from.Op, id})
			}
		} else if x, ok := ll.IntValue(operand); ok {
			h = h.word(uint64(x))
		} else if bits, ok := ll.FloatBits(operand); ok {
			h = h.word(bits)
		} else {
			h = h.text(ll.RawName(operand))
		}
		anchored = anchored || h != before
	}
	for _, from := range computed {
		if chainFamily(from.op) != chainFamily(v.Op) || !anchored && from.op != v.Op {
			h, hops = h.word(uint64(from.id)), max(hops, from.id&maxHops+1)
		}
	}
	v.Ident.LocalID = int64(h)&^maxHops | hops
	return h
}

var opHashes = func() (hashes [ll.NumOps]hash) {
	for op := range ll.NumOps {
		hashes[op] = hash(fnvOffset).text(op.String())
	}
	return hashes
}()

// chainFamily is equal for operations that are usually links of one chain.
func chainFamily(op ll.Op) ll.Op {
	const arithmetic, casts = ll.NumOps, ll.NumOps + 1
	switch {
	case op.IsCast():
		return casts
	case op == ll.OpGEP, op == ll.OpLoad, op == ll.OpExtractValue, op == ll.OpExtractElement:
		return op
	}
	return arithmetic
}

// A stem stands for a name such as "fadd.k3x": an operation, and three digits of a fingerprint.
type stem uint32

const (
	registerPrefix      = "llvm.nvvm.read.ptx.sreg."
	registerStem   stem = 0 // the result is called after the register
)

func stemOf(op ll.Op, h hash) stem {
	switch op {
	case ll.OpExtractElement:
		op = ll.OpExtractValue
	case ll.OpInsertElement:
		op = ll.OpInsertValue
	default:
	}
	h ^= h >> 29
	return stem(op)<<15 | stem(10+h>>10%22)<<10 | stem(h%1024)
}

func (s stem) append(b []byte) []byte {
	switch op := ll.Op(s >> 15); op {
	case ll.OpGEP:
		b = append(b, "ptr"...)
	case ll.OpExtractValue:
		b = append(b, "part"...)
	case ll.OpInsertValue:
		b = append(b, "with"...)
	default:
		b = append(b, op.String()...)
	}
	const digits = "0123456789abcdefghjkmnpqrstvwxyz"
	return append(b, '.', digits[s>>10%32], digits[s>>5%32], digits[s%32])
}

// mayHaveStem is true of every name that starts with a stem, and of few others. It
// knows the builder's names for the ends of ifs and loops.
func mayHaveStem(name string) bool {
	op, rest, _ := strings.Cut(name, ".")
	digits, _, _ := strings.Cut(rest, ".")
	return len(digits) == 3 && op != "if" && op != "for" && op != "while" && op != "switch"
}

// stemCounts is a hash table that is never full.
type stemCounts []struct {
	stem stem
	uses int32
}

func newStemCounts(results int) stemCounts {
	return make(stemCounts, min(2*results, int(ll.NumOps)<<15))
}

func (table stemCounts) of(s stem) *int32 {
	const golden = 0x9e3779b9
	for i := int(uint64(s*golden) * uint64(len(table)) >> 32); ; i++ {
		if i == len(table) {
			i = 0
		}
		if e := &table[i]; e.stem == s || e.stem == 0 {
			e.stem = s
			return &e.uses
		}
	}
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
