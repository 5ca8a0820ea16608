package ir

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/debuginfo"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir/internal/slip"
)

// Builder adds operations to the body of one function. It is valid only inside
// the call of [Func.Define] that made it.
type Builder struct {
	module *Module
	fn     *Func
	out    *llir.Func // fn's, unless this body is being thrown away
	params []Value
	// lengths has those of the parameters that are slices.
	lengths map[int]Value

	block    *Block
	blocks   []*Block
	blockOf  map[*llir.Block]*Block // made on demand
	names    ll.Names
	allocas  []llir.Instruction
	scope    *scope
	body     *scope // the outermost
	loops    []loop
	weights  map[Value]*metadata.Attachment // of conditions
	done     bool
	operands []*value.Value // a buffer
	watch    *slip.Watch    // nil unless package kernel uses the builder

	debugScope *debuginfo.Location // nil for the function's own
	debugVars  map[debugKey]*debuginfo.Variable
}

// Define gives f its body, which body builds. If control reaches the end of a
// function without a result, it returns.
func (f *Func) Define(body func(b *Builder)) {
	f = f.made()
	m, at := f.module, f.module.here()
	switch {
	case body == nil:
		m.fail(at, misuse("the body of %s is nil", f.Name()).Fix("pass a function"))
		f.defined = true
		return
	case f.hasBody():
		m.fail(at, misuse("%s is already defined, here or elsewhere", f.Name()).Fix("make another function"))
	}
	b := f.newBuilder(at)
	m.building++
	m.gatherStrays(func() { body(b) })
	m.building--
	if b.finish(at); b.watch != nil {
		m.slips, b.watch = append(m.slips, b.watch.Slips(b.out)...), nil
	}
	m.aligner.Add(b.out)
}

func (f *Func) hasBody() bool { return f.defined || f.external || len(f.ll.Blocks) > 0 }

func (f *Func) newBuilder(at site) *Builder {
	b := &Builder{module: f.module, fn: f, out: f.ll}
	if f.hasBody() {
		b.out = &llir.Func{Sig: f.ll.Sig}
	}
	f.defined = true
	b.body = &scope{module: f.module, builder: b}
	b.scope = b.body
	b.receive()
	b.enter(b.newBlock(at, "entry"))
	return b
}

// receive makes the values of the parameters.
func (b *Builder) receive() {
	isLength := false
	for _, p := range b.fn.ll.Params {
		v := Value{p, b.scope}
		if b.fn.broken {
			v = failed
		}
		if isLength {
			b.lengths[len(b.params)-1], isLength = v, false
			continue
		}
		b.params = append(b.params, v)
		if _, isLength = ll.SliceStride(p.Attrs); isLength && b.lengths == nil {
			b.lengths = map[int]Value{}
		}
	}
}

// finish ends the blocks that are still open.
func (b *Builder) finish(at site) {
	b.done = true
	last := b.block
	open := slices.DeleteFunc(b.blocks, func(k *Block) bool { return k.ll.Term != nil })
	for _, k := range open {
		b.enter(k)
	}
	entry := b.out.Blocks[0]
	entry.Insts = slices.Insert(entry.Insts, 0, b.allocas...)
	var graph *flow.Graph
	for _, k := range open {
		if k == last && types.IsVoid(b.out.Sig.RetType) {
			b.setTerm(at, k, llir.NewRet(nil))
			continue
		}
		if graph == nil {
			graph = flow.New(b.out)
		}
		b.setTerm(at, k, llir.NewUnreachable())
		switch i, _ := graph.Index(k.ll); {
		case !graph.Reachable(i) || b.fn.broken:
		case k == last:
			b.module.fail(at, ll.Errorf(ll.RuleTerminators, "%s can reach its end without a result", b.fn.Name()).Fix("call Return on every path"))
		default:
			b.module.fail(k.site, ll.Errorf(ll.RuleTerminators, "block %s does not end", k.ll.LocalName).
				Fix("finish it with Branch, BranchIf, Return or Unreachable"))
		}
	}
}

// Module returns the module that is being built.
func (b *Builder) Module() *Module { return b.made().module }

// Func returns the function that is being built.
func (b *Builder) Func() *Func { return b.made().fn }

// Param returns parameter i, counted from 0, or its address if it is GridConstant.
func (b *Builder) Param(i int) Value {
	b = b.made()
	if i < 0 || i >= len(b.params) {
		return b.module.fail(b.module.here(), misuse("%s has no parameter %d", b.fn.Name(), i).Fix("it has %d, counted from 0", len(b.params)))
	}
	return b.params[i]
}

// ParamLen returns the number of elements of parameter i, which is a Slice, as an i64.
func (b *Builder) ParamLen(i int) Value {
	b = b.made()
	length, ok := b.lengths[i]
	if !ok {
		return b.module.fail(b.module.here(), misuse("parameter %d of %s is not a slice", i, b.fn.Name()).Fix("set Param.Slice, and count from 0"))
	}
	return length
}

// begin starts an operation. It reports whether code can be added here and all
// operands can be used; if not, that has been reported.
func (b *Builder) begin(operands ...Value) (at site, ok bool) {
	if b == nil || b.module == nil {
		return b.made().module.here(), false
	}
	at = b.module.here()
	switch ok = true; {
	case b.done:
		b.module.fail(at, misuse("the body of %s is finished", b.fn.Name()).Fix("use a builder and its values only inside the function that is given it"))
		return at, false
	case b.Terminated():
		b.module.fail(at, ll.Errorf(ll.RuleTerminators, "this code follows a return, break, continue or branch, so it can never run").
			Fix("remove it, or put the jump inside an If"))
		ok = false
	}
	for _, v := range operands {
		ok = b.module.usable(at, b, v) && ok
	}
	return at, ok
}

// add checks inst and appends it to the current block.
func (b *Builder) add(at site, inst llir.Instruction) Value {
	if f := b.module.checker.Instruction(inst); f != nil {
		return b.module.fail(at, f)
	}
	b.ownConstants(inst)
	ll.Retype(inst)
	b.block.ll.Insts = append(b.block.ll.Insts, inst)
	return b.result(at, inst)
}

func (b *Builder) result(at site, inst llir.Instruction) Value {
	b.locate(inst, at)
	b.note(at, inst)
	return Value{ll.Result(inst), b.scope}
}

// operation adds the instruction that build makes, if the operands can be used.
func (b *Builder) operation(build func() llir.Instruction, operands ...Value) Value {
	at, ok := b.begin(operands...)
	if !ok {
		return failed
	}
	return b.add(at, build())
}

func unwrap(list []Value) []value.Value {
	values := make([]value.Value, len(list))
	for i, v := range list {
		values[i] = v.v
	}
	return values
}
