package fast

import "cmp"

// Shape is that of a matrix product: A is M by K, B is K by N, and C is M by N. Each is
// from 1 to 2^30. A kernel is built for one shape, so that it checks no edge that is not there.
type Shape struct{ M, N, K int }

func (s Shape) check() error {
	return need(min(s.M, s.N, s.K) >= 1 && max(s.M, s.N, s.K) <= 1<<30, "M, N and K from 1 to 2^30")
}

func (s Shape) fits(c, a, b int) error {
	return cmp.Or(s.check(), needLength("a", a, s.M*s.K), needLength("b", b, s.K*s.N), needLength("c", c, s.M*s.N))
}
