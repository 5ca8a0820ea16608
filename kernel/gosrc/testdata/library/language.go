package library

import (
	left "github.com/gonvvm/gonvvm/kernel/gosrc/testdata/library/left/util"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/library/right/util"
	. "github.com/gonvvm/gonvvm/kernel/gosrc/testdata/library/shape"
)

type celsius float32

func kind[T any](x T) int {
	switch v := any(x).(type) {
	default:
		return 1
	case nil, celsius, []int:
		return 2
	case float32:
		if v > 1 {
			break
		}
		return 3
	case Box[T], Point:
		return 4
	}
	if n, ok := any(x).(int); ok {
		return n
	}
	return int(any(x).(float32))
}

//gonvvm:kernel
func Language(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		l.ints(kind(seed), kind(celsius(1)), kind(float32(seed)), kind(Point{}), kind([]int{}))
		for round := range 2 { // each round has new zeros
			s := make([]int, round+1, 12)
			l.ints(len(s), cap(s), s[round], s[:5][4])
			s[0] = seed
			s = append(s, 1, 2, s[0])
			short := append(s[:1], s[2], s[1]) // both are read before either is written
			digest(l, append(short, s...))
			digest(l, append(s[:2], make([]int, seed%4)...))
			digest(l, append(s))
		}
		points := append(make([]Point, 0, 3), Point{1, 2}, Point{X: int32(seed)})
		points = append(points[:0], points[1], points[0])
		l.ints(int(points[0].X), int(points[1].Y), len(append(points, nil...)))

		a, b := fill(l, make([]byte, seed%3, 2), 2), fill(l, make([]byte, 1), 2)
		l.bools(string(a) == string(b), string(a) < string(b), string(a) >= "\x01", "" != string(a))
	})
}

// These have the names that imported ones would get.
var shape_Origin = 5

func shape_Point_Dot() int { return shape_Origin }

//gonvvm:kernel
func Own(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		p, box := Point{int32(seed), 2}, NewBox(seed)
		box.Put(left.Twice(box.Get()))
		l.ints(int(p.Dot(Origin)), box.Get(), util.Twice(seed), left.Table[seed%2], util.Table[seed%2], shape_Point_Dot(), int(Sides))
		for corner := range p.Corners() {
			l.ints(int(corner.X))
		}
		l.ints(int(Checked(p).Y), Fold(util.Table[:], util.Add))
		l.ints(left.Kind(struct{ N int }{}), left.Kind(struct{ n int }{}), left.Kind(struct {
			N int `json:"n"`
		}{}))
	})
}
