package sim

import (
	"fmt"
	"math/big"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// compiler turns one function into steps. A value is a list of registers, so picking one
// apart or putting it together costs nothing.
type compiler struct {
	*Program
	fn      *function
	kernel  *ll.Kernel // nil for a device function
	flush   bool
	retries bool // it has a compare-and-swap in PTX, which may stand for a narrower atomic of any kind
	at      ll.Node
	here    *site   // of at, once it has a step
	within  ll.Node // the inline PTX that the function stands for, or nil

	paramBytes uint64 // of a kernel
	carry      reg    // what the last inline PTX of the block has left in that flag

	ssa       *flow.SSA
	promoted  map[value.Value]bool // the allocas that live in registers
	phis      [][]*llir.InstPhi    // by block, those that are needed
	incoming  map[arrival]value.Value
	users     map[value.Value][]ll.Node // of loads and bitwise operations
	inPair    map[*llir.InstLoad]bool
	values    map[value.Value][]reg
	known     map[reg]uint64
	constants map[uint64]reg
	indexed   map[reg]indexed  // how addresses were computed
	special   map[string][]reg // the special registers that are set up
	// A lasting register is never used for another value. A fixed one is a constant, or is set up.
	lasting, fixed []bool
	edges          []*edge
}

func (p *Program) newCompiler(fn *function) *compiler {
	fn.shared = map[int]bool{}
	return &compiler{
		Program: p, fn: fn, values: map[value.Value][]reg{}, indexed: map[reg]indexed{},
		known: map[reg]uint64{}, constants: map[uint64]reg{}, special: map[string][]reg{},
	}
}

// maxWords bounds the registers of one value, each of which takes 256 bytes in every warp.
const maxWords = 1 << 14

// tooLarge is the panic that ends the compiling of a function.
type tooLarge struct{ types.Type }

// widths returns the bits in each register of a value of type t.
func (c *compiler) widths(t types.Type) (list []int) {
	switch {
	case types.IsVoid(t):
	case ll.IsAggregate(t) && c.checker.Of(t).Size > 8*maxWords:
		panic(tooLarge{t})
	case types.IsStruct(t):
		for _, field := range ll.Parts(t) {
			list = append(list, c.widths(field)...)
		}
	case types.IsArray(t), types.IsVector(t):
		if ll.Len(t) > 0 {
			list = c.widths(ll.Member(t, 0))
		}
		if len(list) > 0 {
			list = slices.Repeat(list, ll.Len(t))
		}
	default:
		for bits := ll.Bits(t); bits > 0; bits -= 64 {
			list = append(list, min(bits, 64))
		}
	}
	if len(list) > maxWords {
		panic(tooLarge{t})
	}
	return list
}

func (c *compiler) newRegs(n int, lasting bool) []reg {
	list := make([]reg, n)
	for i := range list {
		list[i], c.lasting, c.fixed = reg(len(c.lasting)), append(c.lasting, lasting), append(c.fixed, false)
	}
	return list
}

func (c *compiler) constant(x uint64) reg {
	r, ok := c.constants[x]
	if !ok {
		r = c.newRegs(1, true)[0]
		c.constants[x], c.known[r], c.fixed[r], c.fn.constants = r, x, true, append(c.fn.constants, constantReg{r, x})
	}
	return r
}

func (c *compiler) zeros(t types.Type) []reg {
	return slices.Repeat([]reg{c.constant(0)}, len(c.widths(t)))
}

func (c *compiler) allConstant(list []reg) bool {
	return !slices.ContainsFunc(list, func(r reg) bool { _, ok := c.known[r]; return !ok })
}

// value returns the registers of v. What is undefined is zero.
func (c *compiler) value(v value.Value) []reg {
	v = c.resolve(v)
	if list, ok := c.values[v]; ok {
		return list
	}
	var list []reg
	if elems, ok := ll.Elements(v); ok {
		for _, e := range elems {
			list = append(list, c.value(e)...)
		}
		return list
	}
	if bits, ok := ll.FloatBits(v); ok && !types.IsVector(ll.TypeOf(v)) {
		return []reg{c.constant(bits)}
	}
	switch v := v.(type) {
	case *constant.Int:
		words := make([]uint64, len(c.widths(v.Typ)))
		putBig(words, new(big.Int).Set(v.X), ll.Bits(v.Typ))
		return c.constantList(words)
	case *constant.CharArray:
		for _, b := range v.X {
			list = append(list, c.constant(uint64(b)))
		}
		return list
	case *llir.Alias:
		return c.value(v.Aliasee)
	case *llir.Global, *llir.Func:
		return []reg{c.constant(c.addressOf(v))}
	case constant.Expression:
		return c.instruction(ll.AsInstruction(v))
	}
	return c.zeros(ll.TypeOf(v))
}

func (c *compiler) constantList(words []uint64) (list []reg) {
	for _, x := range words {
		list = append(list, c.constant(x))
	}
	return list
}

func (c *compiler) addressOf(symbol value.Value) uint64 {
	address, ok := c.addresses[symbol]
	if !ok {
		c.unsupported("define it in the module", "the simulator has no address for %s, which is defined elsewhere", ll.Describe(symbol))
	}
	return c.mention(address)
}

// mention notes that the function uses a variable or another function.
func (c *compiler) mention(address uint64) uint64 {
	switch {
	case regionOf(address) == sharedRegion:
		c.fn.shared[int(uint32(address)>>sharedBits)] = true
	case regionOf(address) == codeRegion:
		c.fn.callees = append(c.fn.callees, c.functionAt(address))
	}
	return address
}

// unsupported refuses the kernels that can get to the current instruction.
func (c *compiler) unsupported(hint, format string, args ...any) {
	c.fn.unsupported = append(c.fn.unsupported, refusal{c.at, fmt.Sprintf(format, args...), hint})
}

// newSite returns a site of its own for the current instruction.
func (c *compiler) newSite() *site {
	s := &site{node: c.at, id: uint32(len(c.sites))}
	c.sites = append(c.sites, s)
	return s
}

func (c *compiler) add(s step) {
	if c.here == nil || c.here.node != c.at {
		c.here = &site{node: c.at}
		c.countLanes()
	}
	s.site = c.here
	c.fn.steps = append(c.fn.steps, s)
}

// act adds a step with so many results.
func (c *compiler) act(kind stepKind, results int, in []reg, act func(w *warp, s *step)) []reg {
	out := c.newRegs(results, false)
	c.add(step{act: act, out: out, in: in, kind: kind})
	return out
}

// setUp adds a step to those that a kernel's warp runs once.
func (c *compiler) setUp(s step, results int) []reg {
	s.out = c.newRegs(results, true)
	for _, r := range s.out {
		c.fixed[r] = true
	}
	c.fn.setup = append(c.fn.setup, s)
	return s.out
}

// compute returns the result of a formula, as early as its operands allow.
func (c *compiler) compute(f formula, in ...reg) reg { return c.computeAs(computing, f, in...) }

func (c *compiler) computeAs(kind stepKind, f formula, in ...reg) reg {
	s := step{formula: f, in: in, kind: kind}
	switch {
	case c.allConstant(in):
		var rows [4]row
		for i := range 3 {
			rows[i+1][0] = c.known[in[min(i, len(in)-1)]]
		}
		f(&rows[0], &rows[1], &rows[2], &rows[3], 0, 1)
		return c.constant(rows[0][0])
	case !slices.ContainsFunc(in, func(r reg) bool { return !c.fixed[r] }):
		return c.setUp(s, 1)[0]
	}
	s.out = c.newRegs(1, false)
	c.add(s)
	return s.out[0]
}

// computeWords is compute for any number of operands and results, one lane at a time.
func (c *compiler) computeWords(results int, in []reg, f func(out, in []uint64)) []reg {
	return c.computeWordsAs(computing, results, in, f)
}

func (c *compiler) computeWordsAs(kind stepKind, results int, in []reg, f func(out, in []uint64)) []reg {
	if c.allConstant(in) {
		out, operands := make([]uint64, results), make([]uint64, len(in))
		for i, r := range in {
			operands[i] = c.known[r]
		}
		f(out, operands)
		return c.constantList(out)
	}
	return c.act(kind, results, in, func(w *warp, s *step) {
		w.eachLane(s, func(_ int, out, in []uint64) { f(out, in) })
	})
}

// eachLane calls f with the operands of each lane, and a place for its results.
func (w *warp) eachLane(s *step, f func(lane int, out, in []uint64)) {
	words := w.numbers(len(s.out) + len(s.in))
	out, in := words[:len(s.out)], words[len(s.out):]
	for lane := range w.lanes.lanes() {
		for i, r := range s.in {
			in[i] = w.regs[r][lane]
		}
		f(lane, out, in)
		for i, r := range s.out {
			w.regs[r][lane] = out[i]
		}
	}
}

// byLanes applies an operation on scalars to each lane of vectors. An operand that is no
// vector serves every lane.
func (c *compiler) byLanes(operands []value.Value, scalar func(args ...[]reg) []reg) (result []reg) {
	lanes, all := 1, make([][]reg, len(operands))
	for i, v := range operands {
		lanes, all[i] = max(lanes, ll.Lanes(ll.TypeOf(v))), c.value(v)
	}
	for lane := range lanes {
		args := slices.Clone(all)
		for i, v := range operands {
			if n := len(all[i]) / lanes; types.IsVector(ll.TypeOf(v)) {
				args[i] = all[i][lane*n:][:n:n]
			}
		}
		result = append(result, scalar(args...)...)
	}
	return result
}
