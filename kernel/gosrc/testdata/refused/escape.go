package refused

import "github.com/gonvvm/gonvvm/kernel/gpu"

type box struct{ p *int }

var kept *int

func direct() *int {
	x := 1
	return &x // want go-escape: x outlives its function
}

func literal() []int {
	return []int{1, 2} // want go-escape: a literal outlives
}

func boxed(x int) (b box) {
	b.p = same(&x)
	return // want go-escape: x outlives
}

func late() (p *int) {
	x := 1
	for range func(yield func() bool) { yield(); p = &x } {
		return nil // want go-escape: x outlives
	}
	panic("no round")
}

func through(b *box) {
	var array [2]int
	b.p = &array[1] // want go-escape: array outlives
}

func variadic() []int {
	return rest(1, 2) // want go-escape: outlives
}

func same(p *int) *int           { return p }
func rest(all ...int) []int      { return all }
func keep(p *int)                { kept = p }
func keepDeep(b **box)           { keep((*b).p) }
func (b *box) set(p *int)        { b.p = p }
func both(p, q *int) (_, _ *int) { return p, q }

func relay(n int, b *box, p *int) {
	if n > 0 {
		relay(n-1, b, p)
	} else {
		b.set(p)
	}
}

// What follows keeps no pointer for too long.
func fine(out *int) *int {
	var local int
	var b box
	b.set(&local)
	_, second := both(b.p, out)
	return second
}

//gonvvm:kernel
func Escapes(out []*int, n *int) {
	var b box
	_, _, _, _, _ = direct(), literal(), boxed(1), variadic(), fine(n)
	through(&b)
	late()
	x := 0
	out[0] = &x              // want go-escape: x outlives
	*gpu.Shared[*int]() = &x // want go-escape: x outlives
	keep(&x)                 // want go-escape: x outlives
	deep := &box{&x}
	keepDeep(&deep)       // want go-escape: outlives
	copy(out, []*int{&x}) // want go-escape: x outlives
	out[1] = same(n)

	var all [3]*int
	for i := 0; i < 3; i++ {
		all[i] = &i // want go-escape: i is kept beyond its round
		y := i
		relay(2, &b, &y) // want go-escape: y is kept beyond its round
		var inner box
		inner.set(&y)
		inner.set(&i)
	}
	for i, p := 0, n; i < *p; i++ {
		p = &i // want go-escape: beyond its round
	}
	for i := range gpu.GridStride(3) {
		all[i] = &i // want go-escape: beyond its round
	}
again:
	z := x
	all[x] = &z // want go-escape: z is kept
	if x++; x < 3 {
		goto again
	}
}
