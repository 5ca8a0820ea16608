// Package shape is shared between the host and the kernels.
package shape

import (
	"fmt"
	"iter"
	"net/url"
)

const debug = false

const (
	_ = 2 * iota
	_
	Sides
)

type Point struct{ X, Y int32 }

var Origin = Point{3, 4}

func (p Point) Dot(q Point) int32 {
	if debug {
		fmt.Println(p, q)
	}
	return p.X*q.X + p.Y*q.Y
}

func (p Point) String() string { return url.PathEscape(fmt.Sprint(p.X, p.Y)) }

func (p Point) Corners() iter.Seq[Point] {
	return func(yield func(Point) bool) { _ = yield(p) && yield(Point{-p.X, p.Y}) }
}

func Checked(p Point) Point {
	if p.X < 0 {
		panic(fmt.Errorf("%v is on the left", p))
	}
	return p
}

type Box[T any] struct{ value T }

func NewBox[T any](x T) *Box[T] { return &Box[T]{x} }
func (b *Box[T]) Get() T        { return b.value }
func (b *Box[T]) Put(x T)       { b.value = x }

func Fold[T any](s []T, op func(a, b T) T) (total T) {
	for _, x := range s {
		total = op(total, x)
	}
	return total
}
