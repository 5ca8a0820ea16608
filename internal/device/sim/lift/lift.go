// Package lift turns PTX into a module that the simulator compiles like any other.
//
// Only the frame is LLVM's: functions, blocks, calls and variables. Each register is an i64, and
// each other instruction is a call that stands for an [Op], whose meaning the simulator supplies.
package lift

import (
	"cmp"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// Unit is a lifted text.
type Unit struct {
	Funcs   []*llir.Func
	Globals []*llir.Global
	Kernels []*ll.Kernel
	Ops     map[*llir.InstCall]*Op
	// Places has the instruction that a node comes from. For a symbol it has only the line.
	Places map[ll.Node]*ptx.Instruction

	symbol func(name string) value.Value // or nil
}

// Op is an instruction whose names have been resolved. Its call returns an array of its results.
type Op struct {
	Op        string
	Modifiers ptx.Modifiers
	// Results has the bits of each register that it writes, or 0 for "_".
	Results []int
	// Operands are those that it reads. A vector or an address has several leaves.
	Operands [][]Leaf
}

// A Leaf is a number, a special register, or an argument of the call plus the operand's Value.
type Leaf struct {
	ptx.Operand
	Arg  int // or -1
	Bits int // of the argument
}

// maxParamSize bounds a parameter, which takes a register for each word.
const maxParamSize = 1 << 15

func newUnit(symbol func(string) value.Value) *Unit {
	return &Unit{Ops: map[*llir.InstCall]*Op{}, Places: map[ll.Node]*ptx.Instruction{}, symbol: symbol}
}

// Module lifts a whole text. The error is a *ptx.Error.
func Module(file *ptx.File) (_ *Unit, err error) {
	defer ptx.Recover(&err)
	symbols := map[string]value.Value{}
	u := newUnit(func(name string) value.Value { return symbols[cmp.Or(file.Aliases[name], name)] })
	for _, v := range file.Variables {
		if v.Type.Bits > 0 && (!v.Extern || symbols[v.Name] == nil) {
			symbols[v.Name] = u.variable(v)
		}
	}
	defined := map[string]bool{}
	for _, src := range file.Funcs {
		if src.Body != nil && defined[src.Name] {
			panic(ptx.Errorf(src.Line, "rename one", "%s is defined twice", src.Name))
		}
		if src.Body != nil || symbols[src.Name] == nil {
			symbols[src.Name], defined[src.Name] = u.signature(src), src.Body != nil
		}
	}
	for _, v := range file.Variables {
		if g, ok := symbols[v.Name].(*llir.Global); ok && !v.Extern {
			u.initialize(g, v)
		}
	}
	for _, src := range file.Funcs {
		if src.Body != nil {
			u.define(symbols[src.Name].(*llir.Func), src)
		}
	}
	return u, nil
}

func bytesType(size int) *types.ArrayType { return types.NewArray(uint64(size), types.I8) }

// wordsType is the type of so many registers.
func wordsType(n int) types.Type {
	if n == 0 {
		return types.Void
	}
	return types.NewArray(uint64(n), types.I64)
}

func (u *Unit) variable(v *ptx.Variable) *llir.Global {
	space, ok := map[string]addrspace.Space{"global": addrspace.Global, "const": addrspace.Constant, "shared": addrspace.Shared}[v.Space]
	if !ok {
		panic(ptx.Errorf(v.Line, "declare it in a function", "%s is a .%s variable of the module", v.Name, v.Space))
	}
	g := &llir.Global{ContentType: bytesType(v.Size), AddrSpace: types.AddrSpace(space)}
	g.GlobalName, g.Typ = v.Name, ll.Pointer(g.ContentType, space)
	if !v.Extern {
		g.Init = constant.NewZeroInitializer(g.ContentType)
	}
	u.Globals, u.Places[g] = append(u.Globals, g), &ptx.Instruction{Line: v.Line}
	return g
}

// initialize makes the initial value a packed struct of bytes and addresses.
func (u *Unit) initialize(g *llir.Global, v *ptx.Variable) {
	if len(v.Data) == 0 {
		return
	}
	init, done := &constant.Struct{Typ: &types.StructType{Packed: true}}, 0
	add := func(c constant.Constant) {
		init.Fields, init.Typ.Fields = append(init.Fields, c), append(init.Typ.Fields, ll.TypeOf(c))
	}
	for _, r := range v.Addresses {
		symbol, ok := u.symbol(r.Symbol.Name).(constant.Constant)
		if !ok || r.Size > 8 {
			panic(undeclared(v.Line, r.Symbol.Name))
		}
		add(constant.NewCharArray(v.Data[done:r.Offset]))
		var x constant.Constant = &constant.ExprPtrToInt{From: symbol, To: types.I64}
		x = &constant.ExprAdd{X: x, Y: word(r.Symbol.Value), Typ: types.I64}
		add(&constant.ExprTrunc{From: &constant.ExprLShr{X: x, Y: word(uint64(r.Shift)), Typ: types.I64}, To: ll.Int(8 * r.Size)})
		done = r.Offset + r.Size
	}
	add(constant.NewCharArray(v.Data[done:]))
	g.Init = init
}

func word(x uint64) constant.Constant { return ll.Const(types.I64, int64(x)) }

func undeclared(line int, name string) *ptx.Error {
	return ptx.Errorf(line, "declare it first", "%.60s is not declared", name)
}

// wordsOf returns how many registers hold the parameters.
func wordsOf(params ...*ptx.Variable) (n int) {
	for _, v := range params {
		if v.Size > maxParamSize {
			panic(ptx.Errorf(v.Line, "pass a pointer to it", "parameter %s has more than %d bytes", v.Name, maxParamSize))
		}
		n += (v.Size + 7) / 8
	}
	return n
}

// signature gives a kernel its parameters in place, and a device function their words.
func (u *Unit) signature(src *ptx.Func) *llir.Func {
	var params []*llir.Param
	for _, v := range src.Params {
		if n := wordsOf(v); !src.IsKernel {
			params = append(params, newWords(n)...)
			continue
		}
		p := llir.NewParam("", types.NewPointer(bytesType(v.Size)))
		p.Attrs = []llir.ParamAttribute{llir.Byval{Typ: bytesType(v.Size)}, llir.Align(v.Align), ll.GridConstantAttr}
		params = append(params, p)
	}
	f := llir.NewFunc(src.Name, wordsType(wordsOf(src.Results...)), params...)
	u.Funcs, u.Places[f] = append(u.Funcs, f), &ptx.Instruction{Line: src.Line}
	if src.IsKernel && src.Body != nil {
		u.Kernels = append(u.Kernels, &ll.Kernel{Func: f, Bounds: src.Bounds})
	}
	return f
}

func newWords(n int) []*llir.Param {
	params := make([]*llir.Param, n)
	for i := range params {
		params[i] = llir.NewParam("", types.I64)
	}
	return params
}

func (u *Unit) define(fn *llir.Func, src *ptx.Func) {
	f := u.newFunction(fn, u.Places[fn])
	f.isKernel = src.IsKernel
	params := fn.Params
	for _, v := range src.Params {
		if src.IsKernel {
			f.scope.names[v.Name], params = &binding{symbol: params[0]}, params[1:]
			continue
		}
		b := f.declare(v)
		for _, r := range b.registers {
			b.given, params = append(b.given, params[0]), params[1:]
			f.write(r, b.given[len(b.given)-1])
		}
	}
	for _, v := range src.Results {
		f.results = append(f.results, f.declare(v).registers...)
	}
	f.body(src.Body)
}
