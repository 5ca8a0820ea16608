// Package escape finds pointers that outlive the local variable they point to. Go would
// move such a variable to the heap; the device has one place for it, which the next round
// of a loop or the next call uses again.
//
// The compiler describes each function as loads, stores and calls on sets of objects.
// The sets are solved as in Andersen's analysis, without regard to order or to fields,
// and a call applies a summary of its callee. There, each parameter has two objects: what
// it points to, and all that lies beyond.
package escape

import (
	"go/token"
	"maps"
	"slices"
)

// Set names the objects that a pointer can point to, in one function. Zero is the empty set.
type Set int

// Loop is the body of a loop. Nil is the function's own body.
type Loop struct{ Outer *Loop }

func (l *Loop) encloses(inner *Loop) bool {
	for inner != l && inner != nil {
		inner = inner.Outer
	}
	return inner == l
}

// An object is a variable, or stands for memory that the function does not own.
type object struct {
	name     string
	contents Set
	// lives is the loop in each round of which it is new. What it holds must last as long
	// as holds, which is further out for a variable that is copied from round to round.
	lives, holds *Loop
}

// outside is the object for global and shared memory. Those of the parameters follow it.
const outside = 0

type step struct {
	pos  token.Pos
	kind stepKind
	to   Set // the result of a load, the pointer of a store, or a result of the function
	from Set

	callee        *Func // nil if it is not known
	args, results []Set
}

type stepKind uint8

const (
	load stepKind = iota
	store
	give
	call
)

// Func is the description of one function.
type Func struct {
	params  int
	results []Set
	objects []object
	sets    []map[int]bool
	steps   []step
	callers []*Func
	// grown counts the additions to the sets.
	grown int
}

// NewFunc starts the description of a function.
func NewFunc(params, results int) *Func {
	f := &Func{params: params, sets: []map[int]bool{nil}}
	for range f.firstLocal() {
		f.objects = append(f.objects, object{contents: f.newSet()})
	}
	for range results {
		f.results = append(f.results, f.newSet())
	}
	return f
}

func (f *Func) firstLocal() int { return 1 + 2*f.params }

func (f *Func) newSet(objects ...int) Set {
	var set map[int]bool
	if len(objects) > 0 {
		set = map[int]bool{objects[0]: true}
	}
	f.sets = append(f.sets, set)
	return Set(len(f.sets) - 1)
}

// Outside returns the set for a pointer to global or shared memory.
func (f *Func) Outside() Set { return f.newSet(outside) }

// Param returns what the pointers in parameter i point to.
func (f *Func) Param(i int) Set { return f.newSet(1 + 2*i) }

// Local returns the set of a new variable.
func (f *Func) Local(name string, lives, holds *Loop) Set {
	f.objects = append(f.objects, object{name, f.newSet(), lives, holds})
	return f.newSet(len(f.objects) - 1)
}

// Load returns what the pointers in the objects of p point to.
func (f *Func) Load(p Set) Set {
	result := f.newSet()
	f.steps = append(f.steps, step{kind: load, to: result, from: p})
	return result
}

// Store notes that pointers to x are put into the objects of p.
func (f *Func) Store(pos token.Pos, p, x Set) {
	f.steps = append(f.steps, step{pos: pos, kind: store, to: p, from: x})
}

// Return notes that result i can hold pointers to x.
func (f *Func) Return(pos token.Pos, i int, x Set) {
	f.steps = append(f.steps, step{pos: pos, kind: give, to: f.results[i], from: x})
}

// Call returns what the results of a call point to. A nil callee is taken to keep no
// pointer, and to return any that it can reach.
func (f *Func) Call(pos token.Pos, callee *Func, args []Set, results int) []Set {
	s := step{pos: pos, kind: call, callee: callee, args: args}
	for range results {
		s.results = append(s.results, f.newSet())
	}
	if f.steps = append(f.steps, s); callee != nil && !slices.Contains(callee.callers, f) {
		callee.callers = append(callee.callers, f)
	}
	return s.results
}

// Finding is a place where a pointer to a variable gets too far.
type Finding struct {
	Pos  token.Pos
	Name string
	// Loop is set if it only leaves its round of a loop, and not its function.
	Loop bool
}

// Check returns the findings of all functions. It gives up, and returns false, once it
// has done too much work.
func Check(all []*Func) (findings []Finding, ok bool) {
	s := solver{found: map[token.Pos]Finding{}}
	for work := slices.Clone(all); len(work) > 0; {
		f := work[len(work)-1] // callees tend to come last
		work = work[:len(work)-1]
		summary := f.summarySize()
		for before := -1; before != f.grown; {
			before = f.grown
			for _, step := range f.steps {
				if s.apply(f, step); s.work > maxWork {
					return nil, false
				}
			}
		}
		if f.summarySize() != summary {
			work = append(work, f.callers...)
		}
	}
	for _, pos := range slices.Sorted(maps.Keys(s.found)) {
		findings = append(findings, s.found[pos])
	}
	return findings, true
}

func (f *Func) summarySize() (n int) {
	for _, o := range f.objects[:f.firstLocal()] {
		n += len(f.sets[o.contents])
	}
	for _, result := range f.results {
		n += len(f.sets[result])
	}
	return n
}
