package main

import (
	"fmt"
	"math"
	"slices"
)

// columns holds the elements of inputs or outputs by name. A scalar or a sum has one.
type columns map[string][]number

// interval is the values that a correct kernel may give. It is one value for all
// but exp, log, a sum of floats and what is computed from them. A fixed tolerance
// would be too loose for the rest, and too tight where these cancel.
type interval struct{ lo, hi number }

// expect evaluates the program on the host, for n elements.
func (p *program) expect(n int, data columns) map[string][]interval {
	want, values := map[string][]interval{}, map[string]interval{}
	for i := range n {
		for _, in := range p.inputs {
			x := data[in.name][i%len(data[in.name])]
			values[in.name] = interval{x, x}
		}
		for _, s := range p.statements {
			values[s.name.text] = evaluate(s.value, values)
			want[s.name.text] = append(want[s.name.text], values[s.name.text])
		}
	}
	for _, s := range p.statements {
		if s.role == total {
			want[s.name.text] = []interval{sumOf(want[s.name.text])}
		}
	}
	return want
}

func evaluate(e *expr, values map[string]interval) interval {
	if e.kind == variable {
		return values[e.text]
	}
	var args [3]interval
	for i, arg := range e.args {
		args[i] = evaluate(arg, values)
	}
	if x, y := args[0], args[1]; e.kind == call && (e.text == "==" || e.text == "!=") && (!x.exact() || !y.exact()) {
		if x.contains(y.lo) || y.contains(x.lo) {
			return interval{truth(false), truth(true)}
		}
	}
	// The rest are monotonic on each side of zero, so their extremes are among these.
	choices := make([][3]number, 1, 27)
	for i, x := range args {
		for j := range choices {
			choices[j][i] = x.lo
			other := choices[j]
			if other[i] = x.hi; !x.exact() {
				choices = append(choices, other)
				if other[i] = (number{}); x.contains(other[i]) {
					choices = append(choices, other)
				}
			}
		}
	}
	results := make([]number, 0, 27)
	for _, choice := range choices {
		results = append(results, apply(e, choice).as(e.typ))
	}
	r := interval{slices.MinFunc(results, compare), slices.MaxFunc(results, compare)}
	if e.kind == call && (e.text == "exp" || e.text == "log") {
		return r.widen(e.typ)
	}
	return r
}

func (r interval) exact() bool            { return compare(r.lo, r.hi) == 0 }
func (r interval) contains(x number) bool { return compare(r.lo, x) <= 0 && compare(x, r.hi) <= 0 }

// widen allows for the error of exp or log, in libdevice and in Go together.
func (r interval) widen(t dtype) interval {
	const ulps = 4
	next := math.Nextafter
	if t == f32 {
		next = func(x, to float64) float64 { return float64(math.Nextafter32(float32(x), float32(to))) }
	}
	for range ulps {
		r.lo.f, r.hi.f = next(r.lo.f, math.Inf(-1)), next(r.hi.f, math.Inf(1))
	}
	return r
}

// sumOf allows for adding the terms in any order.
func sumOf(terms []interval) interval {
	var sum interval
	var size float64
	for _, x := range terms {
		sum = interval{number{sum.lo.i + x.lo.i, sum.lo.f + x.lo.f}, number{sum.hi.i + x.hi.i, sum.hi.f + x.hi.f}}
		size += max(math.Abs(x.lo.f), math.Abs(x.hi.f))
	}
	if slack := size * float64(len(terms)) * 0x1p-52; slack < math.Inf(1) {
		sum.lo.f, sum.hi.f = sum.lo.f-slack, sum.hi.f+slack
	}
	return sum
}

// compareWithHost returns an error about the first element of got that is wrong.
func (p *program) compareWithHost(n int, data, got columns) error {
	want := p.expect(n, data)
	for _, s := range p.outputs() {
		name, t := s.name.text, s.value.typ
		for i, r := range want[name] {
			if x := got[name][i]; !r.contains(x) {
				return fmt.Errorf("%s[%d] is %s, want %s", name, i, x.format(t), r.format(t))
			}
		}
	}
	return nil
}

func (x number) format(t dtype) string {
	if t.isFloat() {
		return fmt.Sprint(x.f)
	}
	return fmt.Sprint(x.i)
}

func (r interval) format(t dtype) string {
	if r.exact() {
		return r.lo.format(t)
	}
	return r.lo.format(t) + " to " + r.hi.format(t)
}
