package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ll"
)

// maxName keeps names within the 1024 bytes that LLVM tells apart.
const maxName = 200

// localName returns name as an identifier that needs no quotes. It may reach a
// comment in PTX, so nothing else of the user's text is kept.
func localName(name, fallback string) string {
	for i := range len(name) {
		if !ll.IsNameByte(name[i]) {
			name = strings.Map(legalRune, name)
			break
		}
	}
	switch {
	case name == "":
		return fallback
	case ll.IsDigit(name[0]) || name[0] == '-':
		name = fallback + name
	}
	return name
}

func legalRune(r rune) rune {
	if r < 0x80 && ll.IsNameByte(byte(r)) {
		return r
	}
	return '_'
}

// A namer names the values of one function after another. It holds only buffers.
type namer struct {
	results  []*llir.LocalIdent
	unnamed  []unnamed
	operands []*value.Value
}

// unnamed is a result that awaits its name.
type unnamed struct {
	inst llir.Instruction
	id   *llir.LocalIdent
	op   ll.Op
	hash hash
}

// nameLocals names everything in f. LLVM 7 cannot read numbered parameters or
// labels, and numbers would shift with every insertion. So an unnamed value is
// called after its operation and a fingerprint, which an edit elsewhere leaves alone.
func (n *namer) nameLocals(f *llir.Func, sp ll.Speller) {
	size := 0
	for _, b := range f.Blocks {
		size += len(b.Insts)
	}
	var names ll.Names
	names.Grow(len(f.Params) + len(f.Blocks) + size)
	take := func(id *llir.LocalIdent, fallback string, number int) {
		name := localName(ll.LocalName(id), fallback)
		if len(name) > maxName+len(".1000000") {
			name = name[:maxName]
		}
		id.LocalName, id.LocalID = names.Take(name, "."), int64(number)
	}
	for i, p := range f.Params {
		take(&p.LocalIdent, "arg", i)
	}
	take(&f.Blocks[0].LocalIdent, "entry", 0)
	for i, b := range f.Blocks[1:] {
		take(&b.LocalIdent, "block", i+1)
	}
	n.results, n.unnamed = slices.Grow(n.results[:0], size), slices.Grow(n.unnamed[:0], size)
	for _, b := range f.Blocks {
		for _, inst := range b.Insts {
			switch head := ll.HeadOf(inst); {
			case !sp.Defines(inst, head):
			case head.Ident.LocalName != "":
				take(head.Ident, "v", 0)
				n.results = append(n.results, head.Ident)
			default:
				n.results, n.unnamed = append(n.results, head.Ident), append(n.unnamed, unnamed{inst, head.Ident, head.Op, 0})
			}
		}
	}
	for i := range n.unnamed {
		n.fingerprint(&n.unnamed[i], sp)
	}
	var buf [32]byte
	for _, v := range n.unnamed {
		v.id.LocalName = names.Take(names.Keep(v.appendStem(buf[:0])), ".")
	}
	for i, id := range n.results {
		id.LocalID = int64(i)
	}
}

// maxHops bounds how far an edit can change fingerprints. It fits the low bits of one.
const maxHops = 7

// fingerprint hashes what tells v from its like in unrolled code: its constants,
// its named operands, and the fingerprints of the addresses and loads that feed
// it. With no constant or name of its own, the terms that it combines count too.
// Links of a chain, such as a running sum, do not feed each other, so adding one
// changes no other. The result is also kept in v's ID.
func (n *namer) fingerprint(v *unnamed, sp ll.Speller) {
	type term struct {
		op ll.Op
		id int64
	}
	h, hops, anchored, computed := opHashes[v.op], int64(0), false, make([]term, 0, 4)
	n.operands = ll.Operands(n.operands[:0], v.inst)
	for _, op := range n.operands {
		operand, before := sp.Through(ll.Bare(*op)), h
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
		if chainFamily(from.op) != chainFamily(v.op) || !anchored && from.op != v.op {
			h, hops = h.word(uint64(from.id)), max(hops, from.id&maxHops+1)
		}
	}
	v.hash, v.id.LocalID = h, int64(h)&^maxHops|hops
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

func (v unnamed) appendStem(b []byte) []byte {
	name := v.op.String()
	switch v.op {
	case ll.OpGEP:
		name = "ptr"
	case ll.OpExtractValue, ll.OpExtractElement:
		name = "part"
	case ll.OpInsertValue, ll.OpInsertElement:
		name = "with"
	case ll.OpCall:
		if register, ok := strings.CutPrefix(ll.RawName(v.inst.(*llir.InstCall).Callee), "llvm.nvvm.read.ptx.sreg."); ok {
			return append(b, register...)
		}
	default:
	}
	const digits = "0123456789abcdefghjkmnpqrstvwxyz"
	h := v.hash ^ v.hash>>29
	return append(append(b, name...), '.', digits[10+h>>10%22], digits[h>>5%32], digits[h%32])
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
