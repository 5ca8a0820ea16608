package programs

import "cmp"

func divmod(x, y int) (quotient, rest int) {
	quotient, rest = x/y, x%y
	if rest == 0 {
		return rest, quotient
	}
	return
}

func total(first int, rest ...int) int {
	for i, x := range rest {
		first += (i + 1) * x
	}
	if rest == nil {
		return -first
	}
	return first
}

func gcd(x, y uint64) uint64 {
	if y == 0 {
		return x
	}
	return gcd(y, x%y)
}

func fibonacci(n int32) int32 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func even(n int) bool { return n == 0 || odd(n-1) }
func odd(n int) bool  { return n != 0 && even(n-1) }

//go:noinline
func mixed(s []int8, p point, z complex64, _ struct{}) ([]int8, bool, point, complex64, [0]int) {
	p.x++
	return s[1:], len(s) > 2, p, z * 2, [0]int{}
}

func apply(x int, f func(int) int) int {
	if f != nil {
		x = f(x)
	}
	return x
}

func compose(f, g func(int) int) func(int) int { return func(x int) int { return g(f(x)) } }

func accumulator(sum int) func(int) int {
	return func(x int) int {
		sum += x
		return sum
	}
}

func negate(x int) int { return -x }

var (
	flip   = negate
	triple = func(x int) int { return 3 * x }
)

//gonvvm:kernel
func Functions(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		n, m := int(a%19), int(b%5)+1
		l.int(total(divmod(n, m)) + total(n) + total(1, n, m, 3) + total(2, []int{n, m}...))
		l.bits(gcd(a%1000, b%1000))
		l.bool(even(n))
		l.int(int(fibonacci(int32(m + 1))))
		rest, long, p, z, _ := mixed([]int8{1, 2, 3}[m&1:], point{1, int32(n)}, complex(float32(m), 1), struct{}{})
		l.int(int(rest[0]) + int(p.norm()) + int(real(z)))
		l.bool(long)

		first, second := accumulator(n), accumulator(100)
		l.int(first(1) + 3*second(m) + 5*first(m))
		l.int(apply(n, nil) + apply(n, compose(compose(flip, triple), func(x int) int { return x + m })))
		q := point{3, 4}
		before, move := q.norm, q.move
		move(int32(n))
		(*point).move(&q, 1)
		l.int(int(before() + 100*point.norm(q) + (*point).norm(&q)))
		l.int(func() (r int) {
			for r = range 10 {
				if r*r > n {
					return r + 1
				}
			}
			return
		}())

		// Calls happen from left to right, and Go's compiler reads variables after them.
		var c counter
		var array [8]int
		array[c.bump()], array[c.bump()] = c.bump(), c.bump()
		array[c.bump()] += c.bump()
		x := n
		change := func() int { x += 100; return 1 }
		l.int(array[1] + 10*array[2] + 100*array[5] + total(c.bump(), c.bump()))
		l.int(x + change())
		x += change()
		l.int(x)
	})
}

type shape interface{ area() int }

type (
	square int
	oblong struct{ w, h int }
	framed struct {
		oblong
		border int
	}
)

func (s square) area() int  { return int(s * s) }
func (o *oblong) area() int { return o.w * o.h }

func areas[S shape](shapes ...S) (sum int) {
	for _, s := range shapes {
		sum += s.area()
	}
	return sum
}

type ring[T any] struct {
	items [3]T
	next  int
}

func (r *ring[E]) put(x E) (old E) {
	old, r.items[r.next] = r.items[r.next], x
	r.next = (r.next + 1) % len(r.items)
	return old
}

type pair[A, B any] struct {
	a A
	b B
}

type twins[T any] = pair[T, T]

func (p pair[A, B]) swap() pair[B, A] { return pair[B, A]{p.b, p.a} }

func sort[S ~[]E, E any](s S, less func(x, y E) bool) {
	for i := 1; i < len(s); i++ {
		for j := i; j > 0 && less(s[j], s[j-1]); j-- {
			s[j], s[j-1] = s[j-1], s[j]
		}
	}
}

func mean[T ~int16 | ~float32](x, y T) T {
	type sum struct{ total T }
	s := sum{x + y + 1}
	return s.total / T(2)
}

func first[A ~[2]int | ~[5]int | ~[]int](a A) int {
	a[0]++
	return a[0] + len(a)
}

func reset[T any, P interface {
	*T
	move(int32)
}]() T {
	var x T
	P(&x).move(5)
	return x
}

func isA[T, U any](x U) bool {
	_, ok := any(x).(T)
	return ok
}

type (
	tag[T any]       struct{}
	particleVelocity struct{ x, y float32 }
	longName         = twins[twins[twins[particleVelocity]]]
	unary            func(int) int
)

var halve = unary(func(x int) int { return x / 2 })

func callCore[F interface {
	~func() | ~func(int) int
	~func(int) int
}](f F, x int) int {
	return f(x)
}

func generics[T int16 | float32](in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		n, m := int(a%19), int(b%5)
		l.int(areas(square(n), 2) + areas(&oblong{n, m}) + areas(&framed{oblong{2, m}, 1}))
		var r ring[pair[T, bool]]
		for i := range m + 1 {
			l.float(float64(r.put(pair[T, bool]{T(i + n), i > 1}).swap().b))
		}
		list := [...]int{n, m, 7, 3}
		sort(list[:], cmp.Less[int])
		l.int(list[0] + 20*list[1] + 400*list[2])
		l.float(float64(mean(T(n), T(m))) + float64(mean(float32(n), 0.25)))
		l.int(first([2]int{n}) + first([5]int{m}) + first(list[:]) + list[0])
		l.int(int(reset[point]().x) + twins[int]{n, m}.swap().a)
		var long longName
		var _ *int = nil
		_, isLong := any(&long).(*longName)
		l.bool(isLong)
		l.bool(isA[tag[func()]](tag[func(T)]{}) || isA[tag[map[int]T]](tag[map[T]int]{}))
		l.bool(isA[tag[func(int16)]](tag[func(T)]{}))
		l.int(callCore(halve, n))
	})
}

//gonvvm:kernel
var Generics = generics[int16]
