package lift

import (
	"maps"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// function lifts one body.
type function struct {
	*Unit
	fn                 *llir.Func
	isKernel, isInline bool
	scope              *scope
	results            []*register
	carry              *register
	at                 *ptx.Instruction

	prologue []llir.Instruction
	block    *llir.Block
	written  []*register // in block
	stores   []store     // which are needed only for registers that get a slot
}

// A store is the last value of a register in a block.
type store struct {
	*register
	in *llir.Block
	x  value.Value
}

func (u *Unit) newFunction(fn *llir.Func, at *ptx.Instruction) *function {
	f := &function{Unit: u, fn: fn, at: at, scope: newScope(nil), carry: &register{bits: 1}}
	f.start(new(llir.Block))
	return f
}

func (f *function) fail(format string, args ...any) {
	panic(ptx.Errorf(f.at.Line, "ptxas can say more about it", format, args...))
}

func (f *function) add(inst llir.Instruction) { f.block.Insts = append(f.block.Insts, inst) }

func (f *function) start(b *llir.Block) { f.block, f.fn.Blocks = b, append(f.fn.Blocks, b) }

// end ends the block, and starts next unless that is nil.
func (f *function) end(term llir.Terminator, next *llir.Block) {
	for _, r := range f.written {
		f.stores = append(f.stores, store{r, f.block, r.value})
	}
	if f.block.Term, f.Places[term], f.written = term, f.at, f.written[:0]; next != nil {
		f.start(next)
	}
}

func (f *function) body(b *ptx.Block) {
	f.statements(b)
	f.end(f.ret(), nil)
	for _, s := range f.stores {
		if s.slot != nil {
			s.in.Insts = append(s.in.Insts, &llir.InstStore{Src: s.x, Dst: s.slot})
		}
	}
	f.fn.Blocks[0].Insts = append(f.prologue, f.fn.Blocks[0].Insts...)
}

func (f *function) statements(b *ptx.Block) {
	f.scope = newScope(f.scope)
	for _, s := range b.Statements {
		switch l, ok := s.(*ptx.Label); {
		case !ok:
		case f.scope.names[l.Name] != nil:
			panic(ptx.Errorf(l.Line, "rename one, or put each in braces", "label %s is defined twice", l.Name))
		case l.IsList:
			f.scope.names[l.Name] = &binding{list: l}
		default:
			f.scope.names[l.Name] = &binding{label: new(llir.Block)}
		}
	}
	labels := maps.Clone(f.scope.names) // a variable may take a label's name
	for _, s := range b.Statements {
		switch s := s.(type) {
		case *ptx.Block:
			f.statements(s)
		case *ptx.Variable:
			f.declare(s)
		case *ptx.Label:
			if to := labels[s.Name].label; to != nil {
				f.end(&llir.TermBr{Target: to}, to)
			}
		case *ptx.Instruction:
			f.at = s
			f.guarded(s)
		}
	}
	f.scope = f.scope.outer
}

// cheap lists the operations that are better done in all lanes than branched round.
var cheap = strings.Fields("add sub mul mad fma mov selp setp and or xor not shl shr cvt min max neg abs")

func (f *function) guarded(in *ptx.Instruction) {
	if in.Guard == nil || slices.Contains(cheap, in.Op) {
		f.instruction(in, in.Guard)
		return
	}
	next, taken := new(llir.Block), new(llir.Block)
	if in.Op == "bra" {
		taken = f.label(f.operands(1)[0].Name)
	}
	branch := &llir.TermCondBr{Cond: f.read(f.targets(*in.Guard)[0].or(f)), TargetTrue: taken, TargetFalse: next}
	if in.Guard.Negated {
		branch.TargetTrue, branch.TargetFalse = next, taken
	}
	if in.Op == "bra" {
		f.end(branch, next)
		return
	}
	f.end(branch, taken)
	f.instruction(in, nil)
	f.end(&llir.TermBr{Target: next}, next)
}

// or refuses "_" where a register is read.
func (r *register) or(f *function) *register {
	if r == nil {
		f.fail("_ has no value")
	}
	return r
}

// operands returns those of the current instruction, which must have n.
func (f *function) operands(n int) []ptx.Operand {
	if len(f.at.Operands) != n {
		f.fail("%s has %d operands, not %d", f.at.Op, len(f.at.Operands), n)
	}
	return f.at.Operands
}

func (f *function) label(name string) *llir.Block {
	b := f.lookup(name)
	if b == nil || b.label == nil {
		f.fail("%.60q is no label", name)
	}
	return b.label
}

func (f *function) instruction(in *ptx.Instruction, guard *ptx.Operand) {
	switch {
	case in.Op == "bra":
		f.end(&llir.TermBr{Target: f.label(f.operands(1)[0].Name)}, new(llir.Block))
	case in.Op == "brx":
		f.indexedBranch(f.operands(2))
	case in.Op == "ret" && !f.isInline, in.Op == "exit" && f.isKernel:
		f.end(f.ret(), new(llir.Block))
	case in.Op == "call":
		f.call(in.Operands)
	case f.accessesParam(in):
	default:
		f.plain(in, guard)
	}
}

func (f *function) indexedBranch(operands []ptx.Operand) {
	b := f.lookup(operands[1].Name)
	if b == nil || b.list == nil {
		f.fail("%.60q is no list of labels", operands[1].Name)
	}
	beyond := new(llir.Block)
	term := &llir.TermSwitch{X: f.word(operands[0]), TargetDefault: beyond}
	for i, name := range b.list.Targets {
		term.Cases = append(term.Cases, &llir.Case{X: word(uint64(i)), Target: f.label(name)})
	}
	f.end(term, beyond)
	f.end(new(llir.TermUnreachable), new(llir.Block))
}

func (f *function) ret() *llir.TermRet {
	if len(f.results) == 0 || f.isKernel {
		return new(llir.TermRet)
	}
	values := make([]any, len(f.results))
	for i, r := range f.results {
		values[i] = f.read(r)
	}
	return &llir.TermRet{X: f.emit("words", nil, slices.Repeat([]int{64}, len(values)), values...)}
}

// resultless lists the operations whose first operand is read, though it is no address.
var resultless = strings.Fields("bar barrier nanosleep cp wgmma setmaxnreg pmevent stackrestore")

// plain lifts an instruction that does not concern the frame. Where the guard fails, its results keep their values.
func (f *function) plain(in *ptx.Instruction, guard *ptx.Operand) {
	has := func(modifier string) bool { return slices.Contains(in.Modifiers, modifier) }
	var targets []*register
	var operands []any
	for i, o := range in.Operands {
		writes := i == 0 && (o.Kind == ptx.Name || o.Kind == ptx.Group) && (!slices.Contains(resultless, in.Op) || has("red") || has("mma_async"))
		if writes {
			targets = f.targets(o)
		}
		if !writes || has("mma_async") {
			operands = append(operands, o)
		}
	}
	if in.Op == "addc" || in.Op == "subc" || in.Op == "madc" {
		operands = append(operands, f.read(f.carry))
	}
	if has("cc") {
		targets = append(slices.Clip(targets), f.carry)
	}
	widths := make([]int, len(targets))
	for i, r := range targets {
		if r != nil {
			widths[i] = r.bits
		}
	}
	results := f.split(f.emit(in.Op, in.Modifiers, widths, operands...))
	for i, r := range targets {
		if r != nil && guard != nil {
			results[i] = f.one("selp.b64", r.bits, results[i], f.read(r), *guard)
		}
	}
	for i, r := range targets {
		if r != nil {
			f.write(r, results[i])
		}
	}
}

var opCallee = new(llir.InlineAsm)

// emit adds an Op. Each operand is a ptx.Operand, or a value of 64 bits.
func (f *function) emit(name string, modifiers ptx.Modifiers, results []int, operands ...any) *llir.InstCall {
	call, op := &llir.InstCall{Callee: opCallee, Typ: wordsType(len(results))}, &Op{Op: name, Modifiers: modifiers, Results: results}
	for _, o := range operands {
		if v, ok := o.(value.Value); ok {
			op.Operands, call.Args = append(op.Operands, []Leaf{{Arg: len(call.Args), Bits: 64}}), append(call.Args, v)
		} else {
			op.Operands = append(op.Operands, f.leaves(call, o.(ptx.Operand)))
		}
	}
	f.Ops[call], f.Places[call] = op, f.at
	f.add(call)
	return call
}

// split returns the words that a call returns.
func (f *function) split(call *llir.InstCall) (words []value.Value) {
	if array, ok := call.Typ.(*types.ArrayType); ok {
		for i := range array.Len {
			member := &llir.InstExtractValue{X: call, Indices: []uint64{i}, Typ: types.I64}
			f.add(member)
			words = append(words, member)
		}
	}
	return words
}

// one adds an instruction with one result of so many bits.
func (f *function) one(mnemonic string, bits int, operands ...any) value.Value {
	parts := strings.Split(mnemonic, ".")
	return f.split(f.emit(parts[0], parts[1:], []int{bits}, operands...))[0]
}

// word returns the value of a scalar operand.
func (f *function) word(o ptx.Operand) value.Value { return f.one("mov.b64", 64, o) }
