package kernel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
)

// Accumulator is a sum of 64 rows that a warp group holds in registers, for [WGMMA]. A
// warp group is four warps, the first of which has a number that four divides. Its warp
// w holds rows 16w to 16w+15, as one [FragmentC] for each 8 columns.
type Accumulator[V SumElement] struct {
	k         *Builder
	fragments [][]*ir.Var // the registers of each
}

const (
	groupRows    = 64
	groupColumns = 256
)

// NewAccumulator returns a sum of zeros with so many columns: a multiple of 8 up to 256,
// and for integers above 32 a multiple of 16.
func NewAccumulator[V SumElement](k *Builder, columns int) *Accumulator[V] {
	if columns < 8 || columns > groupColumns || columns%8 != 0 || TypeOf[V]() == ir.I32 && columns > 32 && columns%16 != 0 {
		fail(k.IR(), fmt.Sprintf("an accumulator cannot have %d columns", columns), "use a multiple of 8 up to 256, and for integers above 32 a multiple of 16")
		columns = groupColumns
	}
	a := &Accumulator[V]{k, make([][]*ir.Var, columns/8)}
	for j := range a.fragments {
		for range sizeOf[V]() { // four values take as many words as one takes bytes
			a.fragments[j] = append(a.fragments[j], k.IR().Var(a.pin(ir.Zero(a.registerType()))))
		}
	}
	return a
}

func (*Accumulator[V]) registerType() ir.Type {
	if TypeOf[V]() == ir.F32 {
		return ir.F32
	}
	return ir.I32
}

func (a *Accumulator[V]) letter() string {
	return map[ir.Type]string{ir.F32: "f", ir.I32: "r"}[a.registerType()]
}

// pin keeps the optimiser from moving the making or the use of a register across the
// fences and waits, which it cannot know to bear on it. It costs no instruction.
func (a *Accumulator[V]) pin(x ir.Value) ir.Value {
	return a.k.IR().Asm(ir.Asm{Constraints: "=" + a.letter() + ",0"}, x)
}

func (a *Accumulator[V]) registers(j int) []*ir.Var {
	if j < 0 || j >= len(a.fragments) {
		fail(a.k.IR(), fmt.Sprintf("the accumulator has no fragment %d", j), fmt.Sprintf("use 0 to %d", len(a.fragments)-1))
		j = 0
	}
	return a.fragments[j]
}

// Get returns this warp's part of columns 8j to 8j+7. No product may be pending.
func (a *Accumulator[V]) Get(j int) (c FragmentC[V]) {
	if a == nil || a.k == nil {
		return c
	}
	var values []ir.Value
	for _, r := range a.registers(j) {
		if values = append(values, a.pin(r.Get())); sizeOf[V]() == 2 {
			values[len(values)-1] = a.k.IR().Bitcast(values[len(values)-1], TypeOf[F16x2]())
		}
	}
	return fragmentOf[V](a.k.IR(), values)
}

// Set is the opposite of Get. A [Builder.FenceWGMMA] follows before the next product.
func (a *Accumulator[V]) Set(j int, c FragmentC[V]) {
	if a == nil || a.k == nil {
		act(func(b *ir.Builder) ir.Value { return fail(b, "the accumulator was never made", "use NewAccumulator") }, holder(c))
		return
	}
	values := c.registers(a.k.IR())
	for i, r := range a.registers(j) {
		r.Set(a.pin(a.k.IR().Bitcast(values[i], a.registerType())))
	}
}

// OperandA is the left factor of a [WGMMA], of 64 by K: a [Descriptor], or each warp's 16
// rows as a [FragmentA].
type OperandA[V MatrixElement] interface {
	operands(k *Builder, _ V) (operands []ir.Value, transposed bool)
}

func (a FragmentA[V]) operands(k *Builder, _ V) ([]ir.Value, bool) {
	return encodeAll(k.IR(), a.Words[:]), false
}

func (d Descriptor[V]) operands(k *Builder, _ V) ([]ir.Value, bool) {
	bits, transposed := d.encode(k, RowMajor, groupRows)
	return []ir.Value{bits}, transposed
}

// WGMMA has the warp group's tensor cores start on a*b, which is added to sum where add is
// true, and else replaces it. The types and K are those of [MMA]. All 128 threads must
// reach the same call. It needs sm_90a.
//
// A run of products stands between [Builder.FenceWGMMA] and [Builder.CommitWGMMA], and
// neither the sum nor the factors may be touched until [Builder.WaitWGMMA].
func WGMMA[A, B MatrixElement, C SumElement](k *Builder, sum *Accumulator[C], a OperandA[A], b Descriptor[B], add Bool) {
	p, ok := productOf[A, B, C](k)
	if sum == nil || sum.k == nil || ll.IsNil(a) {
		fail(k.IR(), "the accumulator or the left factor was never made", "use NewAccumulator, and NewDescriptor or LoadA")
		return
	}
	var element A
	columns, registers := 8*len(sum.fragments), slices.Concat(sum.fragments...)
	left, leftTransposed := a.operands(k, element)
	right, rightTransposed := b.encode(k, ColumnMajor, columns)
	if !ok {
		return
	}

	// The operands are the sum as outputs, the sum tied to those, the factors and add.
	n := len(registers)
	constraints, args := slices.Repeat([]string{"=" + sum.letter()}, n), make([]ir.Value, n)
	for i, r := range registers {
		constraints, args[i] = append(constraints, strconv.Itoa(i)), r.Get()
	}
	leftText, leftLetters := fmt.Sprint("$", 2*n), "l"
	if len(left) > 1 {
		leftText, leftLetters = ptx.List(2*n, len(left)), "r,r,r,r"
	}
	modifiers := ""
	if p.Sum != "s32" {
		modifiers = ", 1, 1" // neither factor is negated
	}
	if flag := map[bool]string{false: ", 0", true: ", 1"}; sizeOf[A]() == 2 && len(left) == 1 {
		modifiers += flag[leftTransposed] + flag[rightTransposed]
	} else if sizeOf[A]() == 2 {
		modifiers += flag[rightTransposed]
	}
	next := 2*n + len(left)
	result := k.IR().Asm(ir.Asm{
		Text: fmt.Sprintf("{ .reg .pred keep; setp.ne.b32 keep, $%d, 0; wgmma.mma_async.sync.aligned.m64n%dk%d.%s.%s.%s %s, %s, $%d, keep%s; }",
			next+1, columns, p.Depth, p.Sum, p.A, p.B, ptx.List(0, n), leftText, next, modifiers),
		Constraints: strings.Join(append(constraints, leftLetters, "l,r"), ","),
	}, slices.Concat(args, left, []ir.Value{right, k.IR().Convert(add.v, ir.I32)})...)
	for i, r := range registers {
		r.Set(k.IR().Extract(result, i))
	}
}

// FenceWGMMA comes before a warp group's first [WGMMA], and again whenever anything else
// has written an accumulator or a left factor in registers.
func (k *Builder) FenceWGMMA() { k.IR().Intrinsic("wgmma.fence.sync.aligned") }

// CommitWGMMA makes a group of the products that are in none yet.
func (k *Builder) CommitWGMMA() { k.IR().Intrinsic("wgmma.commit_group.sync.aligned") }

// WaitWGMMA waits until all but the newest so many groups of products are done.
func (k *Builder) WaitWGMMA(pending int) {
	k.IR().Intrinsic("wgmma.wait_group.sync.aligned", k.groups(ir.I64, pending))
}
