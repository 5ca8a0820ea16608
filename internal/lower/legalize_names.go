package lower

import (
	"slices"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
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

// A namer names the values of one function after another.
type namer struct {
	sp         ll.Speller
	names      ll.Names // of this function, but for those that are made of a stem
	lookalikes bool     // one of those may look as if it were
	unnamed    []unnamed
	operands   []*value.Value // a buffer
}

// unnamed is a result that awaits its name and its number.
type unnamed struct {
	id     *llir.LocalIdent
	stem   stem
	number int32
}

func (l *lowering) nameLocals() {
	n := namer{sp: l.Speller}
	for _, f := range l.Funcs {
		if len(f.Blocks) > 0 {
			n.nameAll(f, l.named)
		}
	}
}

// nameAll names everything in f. LLVM 7 cannot read numbered parameters or
// labels, and numbers would shift with every insertion. So an unnamed value is
// called after its operation and a fingerprint, which an edit elsewhere leaves alone.
// named says whether a result in f may have a name.
func (n *namer) nameAll(f *llir.Func, named bool) {
	n.names.Reset()
	n.lookalikes = false
	n.names.Grow(len(f.Params) + len(f.Blocks))
	for i, p := range f.Params {
		n.take(&p.LocalIdent, "arg", i)
	}
	n.take(&f.Blocks[0].LocalIdent, "entry", 0)
	size := len(f.Blocks[0].Insts)
	for i, b := range f.Blocks[1:] {
		n.take(&b.LocalIdent, "block", i+1)
		size += len(b.Insts)
	}
	if named { // first, since fingerprints hold final names
		n.eachResult(f, func(_ llir.Instruction, head ll.Head, number int) {
			if head.Ident.LocalName != "" {
				n.take(head.Ident, "v", number)
				size--
			}
		})
	}
	var registers []*llir.InstCall
	n.unnamed = slices.Grow(n.unnamed[:0], size)
	n.eachResult(f, func(inst llir.Instruction, head ll.Head, number int) {
		if head.Ident.LocalName != "" {
			return
		}
		s := stemOf(head.Op, n.fingerprint(inst, head))
		if call, ok := inst.(*llir.InstCall); ok && strings.HasPrefix(ll.RawName(call.Callee), registerPrefix) {
			s, registers = registerStem, append(registers, call)
		}
		n.unnamed = append(n.unnamed, unnamed{head.Ident, s, int32(number)})
	})
	uses := newStemCounts(len(n.unnamed))
	for _, v := range n.unnamed {
		if v.id.LocalID = int64(v.number); v.stem != registerStem {
			v.id.LocalName = n.nameAfter(v.stem, uses.of(v.stem))
		}
	}
	for _, call := range registers {
		call.LocalName = n.names.Take(strings.TrimPrefix(ll.RawName(call.Callee), registerPrefix), ".")
	}
}

func (n *namer) eachResult(f *llir.Func, visit func(inst llir.Instruction, head ll.Head, number int)) {
	number := 0
	for _, b := range f.Blocks {
		for _, inst := range b.Insts {
			if head := ll.HeadOf(inst); n.sp.Defines(inst, head) {
				visit(inst, head, number)
				number++
			}
		}
	}
}

func (n *namer) take(id *llir.LocalIdent, fallback string, number int) {
	name := localName(ll.LocalName(id), fallback)
	if len(name) > maxName+len(".1000000") {
		name = name[:maxName]
	}
	id.LocalName, id.LocalID = n.names.Take(name, "."), int64(number)
	n.lookalikes = n.lookalikes || mayHaveStem(name)
}

// nameAfter returns s, or s with the next free number. No two stems share a name, so it
// is enough to count the uses of each.
func (n *namer) nameAfter(s stem, uses *int32) string {
	for {
		var buf [40]byte
		name := s.append(buf[:0])
		if *uses++; *uses > 1 {
			name = strconv.AppendInt(append(name, '.'), int64(*uses-1), 10)
		}
		if kept := n.names.Keep(name); !n.lookalikes || !n.names.Has(kept) {
			return kept
		}
	}
}

// structNamer gives distinct structs distinct names, in order of first use.
func structNamer() func(*types.StructType) string {
	var names ll.Names
	given := map[*types.StructType]string{}
	return func(t *types.StructType) string {
		if _, ok := given[t]; !ok {
			given[t] = names.Take(localName(t.TypeName, "struct"), ".")
		}
		return given[t]
	}
}
