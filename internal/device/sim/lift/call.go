package lift

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// A parameter of a device function or of a call is held in registers, one for each 8 bytes.

// accessesParam lifts a load or a store of such a parameter, and reports whether in is one.
func (f *function) accessesParam(in *ptx.Instruction) bool {
	if in.Op != "ld" && in.Op != "st" || len(in.Operands) != 2 {
		return false
	}
	address, data := in.Operands[1], in.Operands[0]
	if in.Op == "st" {
		address, data = data, address
	}
	if len(address.Parts) != 1 || !f.lookup(address.Parts[0].Name).isParam() {
		return false
	}
	modifiers := in.Modifiers
	words, offset, list := f.lookup(address.Parts[0].Name).registers, address.Parts[0].Value, modifiers.Types()
	if len(list) != 1 || list[0].Bits < 8 {
		f.fail("%s has no type that memory can hold", in.Mnemonic())
	}
	t := list[0]
	t.Bits = min(t.Bits, 64)
	// field returns the word of the next element, and the element's place in it.
	field := func() (r *register, position, length value.Value) {
		size := uint64(t.Bits / 8)
		if offset/8 >= uint64(len(words)) || offset%size != 0 {
			f.fail("%s is misaligned, or outside its parameter", in.Mnemonic())
		}
		r, position, offset = words[offset/8], word(offset%8*8), offset+size
		return r, position, word(uint64(t.Bits))
	}
	if in.Op == "ld" {
		for _, to := range f.targets(data) {
			if r, position, length := field(); to != nil {
				f.write(to, f.one(map[bool]string{false: "bfe.u64", true: "bfe.s64"}[t.Signed()], to.bits, f.read(r), position, length))
			}
		}
		return true
	}
	for _, x := range f.values(data, t) {
		r, position, length := field()
		f.write(r, f.one("bfi.b64", 64, x, f.read(r), position, length))
	}
	return true
}

// values returns the words of a parameter, or the elements of another operand with numbers as type t.
func (f *function) values(o ptx.Operand, t ptx.Type) (list []value.Value) {
	b := f.lookup(o.Name)
	switch {
	case o.Kind == ptx.Group:
		for _, part := range o.Parts {
			list = append(list, f.values(part, t)...)
		}
	case o.Kind != ptx.Name:
		return []value.Value{word(o.Bits(t))}
	case b == nil || b.registers == nil:
		return []value.Value{f.word(o)}
	default:
		for _, r := range b.registers {
			list = append(list, f.read(r))
		}
	}
	return list
}

// inMemory returns the address of a function's own parameter, which is then copied to local memory.
func (f *function) inMemory(b *binding) value.Value {
	if b.given == nil {
		f.fail("the address of %s cannot be taken", b.declared.Name)
	}
	if b.copied == nil {
		b.copied = f.local(b.declared.Name, 8*len(b.given))
		for i, x := range b.given {
			at := &llir.InstGetElementPtr{ElemType: types.I64, Src: b.copied, Indices: []value.Value{word(uint64(i))}, Typ: types.I64Ptr}
			f.prologue = append(f.prologue, at, &llir.InstStore{Src: x, Dst: at})
		}
	}
	return b.copied
}

// call lifts "call (results), callee, (arguments), prototype", of which only the callee must be there.
func (f *function) call(operands []ptx.Operand) {
	var results []*register
	if len(operands) > 0 && operands[0].Kind == ptx.Group {
		for _, o := range operands[0].Parts {
			if b := f.lookup(o.Name); b.isParam() {
				results = append(results, b.registers...)
			} else {
				results = append(results, f.targets(o)...)
			}
		}
		operands = operands[1:]
	}
	if len(operands) == 0 {
		f.fail("call names no function")
	}
	call := &llir.InstCall{Typ: wordsType(len(results))}
	if callee, direct := f.symbol(operands[0].Name).(*llir.Func); !direct {
		call.Callee = f.word(operands[0])
	} else if call.Callee = callee; f.isInline && len(callee.Blocks) > 0 || ll.IsIntrinsicName(callee.GlobalName) {
		f.fail("%s cannot be called from here", callee.GlobalName)
	}
	if len(operands) > 1 && operands[1].Kind == ptx.Group {
		call.Args = f.values(operands[1], ptx.Type{Bits: 64})
	}
	f.Places[call] = f.at
	f.add(call)
	for i, x := range f.split(call) {
		if results[i] != nil {
			f.write(results[i], x)
		}
	}
}
