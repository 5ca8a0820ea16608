package bitcode

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/bitstream"
	"github.com/gonvvm/gonvvm/internal/ll"
)

// function writes bodies, one after another. The values of one are numbered after the
// module's: its parameters, its constants, and the results of its instructions.
type function struct {
	*writer
	out *bitstream.Writer

	code   []step
	pool   *constantPool
	blocks map[value.Value]uint64
	locals map[value.Value]uint64 // the index of each parameter, and after them of each result
	params uint64                 // how many there are
	next   uint64                 // the number of the next result
	at     *metadata.DILocation   // of the last instruction
	scope  uint64                 // the operand for its scope

	operands []uint64 // of the record that is being made
	places   []*value.Value
}

// step is an instruction or terminator that is written. Casts that change nothing are not.
type step struct {
	node   ll.Node
	result value.Value // nil if it has none
}

func newFunction(w *writer, out *bitstream.Writer) *function { return &function{writer: w, out: out} }

func (f *function) write(src *llir.Func) {
	f.number(src)
	f.out.Enter(functionBlock)
	f.out.Record(functionBlocks, uint64(len(src.Blocks)))
	f.pool.write(f.out)
	f.next, f.at = f.pool.next(), nil
	for _, s := range f.code {
		f.operands = f.operands[:0]
		code := f.instruction(s.node)
		f.out.Record(code, f.operands...)
		if s.result != nil {
			f.next++
		}
		if f.Lines != nil {
			f.locate(s.node)
		}
	}
	f.writeNames(src)
	f.writeAttachments(src)
	f.out.End()
}

// number finds the blocks, values and constants of src.
func (f *function) number(src *llir.Func) {
	size := 0
	f.blocks = make(map[value.Value]uint64, len(src.Blocks))
	for i, b := range src.Blocks {
		f.blocks[b], size = uint64(i), size+len(b.Insts)
	}
	f.code, f.params = slices.Grow(f.code[:0], size+len(src.Blocks)), uint64(len(src.Params))
	f.locals, f.pool = make(map[value.Value]uint64, len(src.Params)+size), newConstantPool(f.writer, f.constants.next()+f.params)
	for i, p := range src.Params {
		f.locals[p] = uint64(i)
	}
	for n := range ll.Body(src) {
		result, ok := n.(value.Value)
		switch {
		case !ok:
		case f.Speller.Through(result) != result:
			continue
		case types.IsVoid(ll.TypeOf(result)):
			result = nil
		default:
			f.locals[result] = uint64(len(f.locals))
		}
		f.code = append(f.code, step{n, result})
		f.addConstants(n)
	}
}

func (f *function) addConstants(n ll.Node) {
	if a, ok := n.(*llir.InstAlloca); ok {
		f.pool.id(allocaCount(a))
		return
	}
	f.places = ll.Operands(f.places[:0], n)
	for _, place := range f.places {
		if v := f.Speller.Through(ll.Bare(*place)); isConstant(v) {
			f.pool.id(v)
		}
	}
}

func isConstant(v value.Value) bool {
	switch v.(type) {
	case constant.Constant, *llir.InlineAsm:
		return true
	}
	return false
}

// id returns the number of an operand.
func (f *function) id(v value.Value) uint64 {
	v = f.Speller.Through(ll.Bare(v))
	if isConstant(v) {
		return f.pool.id(v)
	}
	index := lookUp(f.locals, v)
	if index < f.params {
		return f.constants.next() + index
	}
	return f.pool.next() + index - f.params
}

func (f *function) writeNames(src *llir.Func) {
	f.out.Enter(nameBlock)
	for i, p := range src.Params {
		f.out.Text(nameOfValue, []uint64{f.constants.next() + uint64(i)}, p.LocalName)
	}
	for i, b := range src.Blocks {
		f.out.Text(nameOfBlock, []uint64{uint64(i)}, b.LocalName)
	}
	id := f.pool.next()
	for _, s := range f.code {
		if s.result != nil {
			f.out.Text(nameOfValue, []uint64{id}, ll.RawName(s.result))
			id++
		}
	}
	f.out.End()
}

// writeAttachments writes pairs of a kind and a node: those of the function, and
// those of each instruction after its position.
func (f *function) writeAttachments(src *llir.Func) {
	f.out.Enter(attachmentBlock)
	if f.Lines != nil {
		f.out.Record(metadataAttachment, debugKind, f.metadataID(f.Lines.Subprograms[src]))
	}
	for i, s := range f.code {
		if list := attachments(s.node); len(list) > 0 {
			f.operands = append(f.operands[:0], uint64(i))
			for _, a := range list {
				f.add(uint64(slices.Index(f.metadata.kinds, a.Name)), f.metadataID(a.Node.(metadata.Field)))
			}
			f.out.Record(metadataAttachment, f.operands...)
		}
	}
	f.out.End()
}
