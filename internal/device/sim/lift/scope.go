package lift

import (
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// A register holds up to 64 bits. Within a block it is only a name for its last value. It gets a
// slot if some block reads it before writing it.
type register struct {
	bits    int
	initial uint64
	slot    *llir.InstAlloca

	block   *llir.Block // in which it has the value
	value   value.Value
	written bool // there
}

// A binding is what a name stands for. One of its first four fields is set.
type binding struct {
	registers []*register // also the words of a parameter
	symbol    value.Value
	label     *llir.Block
	list      *ptx.Label

	declared *ptx.Variable
	given    []value.Value // the words that a parameter arrives with
	copied   value.Value   // such a parameter in memory
}

func (b *binding) isParam() bool {
	return b != nil && b.registers != nil && b.declared.Space == "param"
}

type scope struct {
	outer  *scope
	names  map[string]*binding
	ranges map[string]*ptx.Variable // by the name before the number
}

func newScope(outer *scope) *scope {
	return &scope{outer, map[string]*binding{}, map[string]*ptx.Variable{}}
}

func newBinding(v *ptx.Variable) *binding {
	const garbage = 0x5bad_5bad_5bad_5bad // shows code that depends on a register which was never set
	count, bits := v.Vector*((v.Type.Bits+63)/64), min(v.Type.Bits, 64)
	initial := garbage & (uint64(1)<<bits - 1)
	if v.Space == "param" {
		count, bits, initial = wordsOf(v), 64, 0
	}
	b := &binding{declared: v, registers: make([]*register, count)}
	for i := range b.registers {
		b.registers[i] = &register{bits: bits, initial: initial}
	}
	return b
}

func (f *function) declare(v *ptx.Variable) (b *binding) {
	switch {
	case v.Space == "reg" && (v.IsArray || v.Type.Bits == 0):
		panic(ptx.Errorf(v.Line, "declare several with <N>", "%s cannot be a register", v.Name))
	case v.Space == "reg" || v.Space == "param":
		if b = newBinding(v); v.Count > 0 {
			f.scope.ranges[v.Name] = v
		}
	case v.Space == "local":
		b = &binding{symbol: f.local(v.Name, v.Size)}
	default:
		g := f.variable(v)
		f.initialize(g, v)
		b = &binding{symbol: g}
	}
	f.scope.names[v.Name] = b
	return b
}

func (f *function) local(name string, size int) value.Value {
	slot := llir.NewAlloca(bytesType(size))
	slot.LocalName, f.prologue, f.Places[slot] = name, append(f.prologue, slot), f.at
	return slot
}

// lookup returns nil for a name that is not declared.
func (f *function) lookup(name string) *binding {
	stem := strings.TrimRight(name, "0123456789")
	for s := f.scope; s != nil; s = s.outer {
		if b := s.names[name]; b != nil {
			return b
		}
		for end := len(stem); end < len(name); end++ { // the stem may end in a digit too
			if n, err := strconv.Atoi(name[end:]); err == nil && s.ranges[name[:end]] != nil && n < s.ranges[name[:end]].Count {
				s.names[name] = newBinding(s.ranges[name[:end]])
				return s.names[name]
			}
		}
	}
	if vector, lane, ok := strings.Cut(name, "."); ok && len(lane) == 1 {
		i := strings.Index("xyzwrgba", lane) % 4
		if b := f.lookup(vector); b != nil && !b.isParam() && 0 <= i && i < len(b.registers) {
			return &binding{registers: b.registers[i:][:1], declared: b.declared}
		}
	}
	if symbol := f.symbol(name); symbol != nil {
		return &binding{symbol: symbol}
	}
	return nil
}

func (f *function) read(r *register) value.Value {
	switch {
	case r.block == f.block:
	case f.block == f.fn.Blocks[0]:
		return word(r.initial)
	default:
		if r.slot == nil {
			r.slot = llir.NewAlloca(types.I64)
			f.prologue = append(f.prologue, r.slot, &llir.InstStore{Src: word(r.initial), Dst: r.slot})
		}
		load := &llir.InstLoad{ElemType: types.I64, Src: r.slot}
		f.add(load)
		r.block, r.value, r.written = f.block, load, false
	}
	return r.value
}

func (f *function) write(r *register, v value.Value) {
	if r.block != f.block || !r.written {
		f.written = append(f.written, r)
	}
	r.block, r.value, r.written = f.block, v, true
}

// leaves appends an operand that is read to a call.
func (f *function) leaves(call *llir.InstCall, o ptx.Operand) (list []Leaf) {
	argument := func(v value.Value, bits int) {
		list, call.Args = append(list, Leaf{o, len(call.Args), bits}), append(call.Args, v)
	}
	for _, part := range o.Parts {
		list = append(list, f.leaves(call, part)...)
	}
	if o.Kind == ptx.Address || o.Kind == ptx.Group {
		return list
	}
	switch b := f.lookup(o.Name); {
	case o.Kind != ptx.Name, b == nil && (o.Name == "_" || o.Name[0] == '%'):
		return []Leaf{{Operand: o, Arg: -1}}
	case b == nil:
		panic(undeclared(f.at.Line, o.Name))
	case b.symbol != nil:
		argument(b.symbol, 64)
	case b.isParam():
		argument(f.inMemory(b), 64)
	case b.registers == nil:
		f.fail("%.60s is no value", o.Name)
	default:
		for _, r := range b.registers {
			argument(f.read(r), r.bits)
		}
	}
	return list
}

// targets returns the registers of an operand that is written, with nil for "_".
func (f *function) targets(o ptx.Operand) (list []*register) {
	b := f.lookup(o.Name)
	switch {
	case o.Kind == ptx.Group:
		for _, part := range o.Parts {
			list = append(list, f.targets(part)...)
		}
		return list
	case o.Name == "_":
		return []*register{nil}
	case o.Kind == ptx.Name && b == nil:
		panic(undeclared(f.at.Line, o.Name))
	case o.Kind != ptx.Name || len(b.registers) == 0 || b.isParam():
		f.fail("%s writes something that is no register", f.at.Op)
	}
	return b.registers
}
