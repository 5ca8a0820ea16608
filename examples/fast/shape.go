package fast

import (
	"cmp"

	"github.com/gonvvm/gonvvm/kernel"
)

// Shape is that of a matrix product: A is M by K, B is K by N, and C is M by N. Each is
// from 1 to 2^30. A kernel is built for one shape, so that it checks no edge that is not there.
type Shape struct{ M, N, K int }

func (s Shape) check() error {
	return need(min(s.M, s.N, s.K) >= 1 && max(s.M, s.N, s.K) <= 1<<30, "M, N and K from 1 to 2^30")
}

func (s Shape) fits(c, a, b int) error {
	return cmp.Or(s.check(), needLength("a", a, s.M*s.K), needLength("b", b, s.K*s.N), needLength("c", c, s.M*s.N))
}

// banded returns the place of tile i in a grid that is walked in bands of so many rows,
// each column by column. Tiles that run at the same time then lie close together.
func banded(k *kernel.Builder, i, rows, columns i32, band int) (row, column i32) {
	n, full := i.U32(), k.U32(uint32(band))
	top := n.Div(columns.U32().Mul(full)).Mul(full)
	n = n.Sub(top.Mul(columns.U32()))
	height := rows.U32().Sub(top).Min(full)
	return top.Add(n.Rem(height)).I32(), n.Div(height).I32()
}
