package algo

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// eachElement shares n numbers among the threads of the grid, each of which has so many loads of 16 bytes under way.
func (k builder) eachElement(src globalArray, n i64, vectors int, visit func(value)) {
	per := widest / src.size
	head := src.skew().Neg().And(k.int(widest - 1)).Div(k.int(src.size)).I64().Min(n)
	whole, aligned := n.Sub(head).Div(k.long(per)), globalArray{k, src.far(head).p, widest, widest}
	visitAll := func(first i64, batch int) {
		loaded := make([]value, batch)
		for i := range loaded {
			at := aligned.far(first).at(k.int(i * k.threads))
			loaded[i] = k.bits(k.IR().Load(access(k, at.p, widest), ir.Invariant))
		}
		for i := range batch * per {
			visit(loaded[i/per].bytes(k, i%per*src.size, src.size))
		}
	}
	length := k.long(vectors * k.threads) // of a block's stretch
	stretches := whole.Div(length)
	for i := range kernel.RangeStep(k.Builder, k.BlockX().I64(), stretches, k.GridDimX().I64()) {
		k.Unroll(1)
		visitAll(i.Mul(length).Add(k.ThreadX().I64()), vectors)
	}
	for i := range k.GridStride(whole.Sub(stretches.Mul(length))) {
		k.Unroll(1)
		visitAll(stretches.Mul(length).Add(i), 1)
	}
	i, body := k.GlobalX(), whole.Mul(k.long(per))
	k.If(i.Lt(n.Sub(body)), func() { visit(src.far(kernel.Select(i.Lt(head), i, i.Add(body))).get()) })
}
