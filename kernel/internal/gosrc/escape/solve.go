package escape

import (
	"go/token"
	"maps"
)

// maxWork is a few seconds of visits to the members of sets.
const maxWork = 30_000_000

type solver struct {
	found map[token.Pos]Finding
	work  int
}

func (s *solver) apply(f *Func, st step) {
	switch s.work++; st.kind {
	case load:
		s.add(f, st.to, s.contents(f, f.sets[st.from]))
	case store:
		s.store(f, st.pos, f.sets[st.to], f.sets[st.from])
	case give:
		s.add(f, st.to, s.lasting(f, st.pos, f.sets[st.from], outside))
	case call:
		s.call(f, st)
	}
}

func (s *solver) add(f *Func, to Set, objects map[int]bool) {
	if f.sets[to] == nil {
		f.sets[to] = map[int]bool{}
	}
	before := len(f.sets[to])
	s.union(f.sets[to], objects)
	f.grown += len(f.sets[to]) - before
}

func (s *solver) union(into, from map[int]bool) {
	s.work += len(from)
	maps.Copy(into, from)
}

// contents returns what the pointers in the holders point to.
func (s *solver) contents(f *Func, holders map[int]bool) map[int]bool {
	all := map[int]bool{}
	for h := range holders {
		if s.union(all, f.sets[f.objects[h].contents]); h < f.firstLocal() {
			all[h+h%2] = true // beyond a parameter's object lies the next, and beyond the others they themselves
		}
	}
	return all
}

func (s *solver) store(f *Func, pos token.Pos, holders, objects map[int]bool) {
	for h := range holders {
		s.add(f, f.objects[h].contents, s.lasting(f, pos, objects, h))
	}
}

// lasting returns the objects that last as long as the holder, and reports the others.
func (s *solver) lasting(f *Func, pos token.Pos, objects map[int]bool, holder int) map[int]bool {
	kept, isLocal := map[int]bool{}, holder >= f.firstLocal()
	s.work += len(objects)
	for i := range objects {
		o := f.objects[i]
		if i < f.firstLocal() || isLocal && o.lives.encloses(f.objects[holder].holds) {
			kept[i] = true
		} else if old, ok := s.found[pos]; !ok || o.name < old.Name || o.name == old.Name && !isLocal { // the same in any order
			s.found[pos] = Finding{pos, o.name, isLocal}
		}
	}
	return kept
}

func (s *solver) call(f *Func, st step) {
	// actual has, for each object of the callee that is not its own, those that it stands for.
	actual := []map[int]bool{outside: {outside: true}}
	for _, arg := range st.args {
		beyond := s.contents(f, f.sets[arg])
		for n := -1; n != len(beyond); {
			n = len(beyond)
			s.union(beyond, s.contents(f, beyond))
		}
		actual = append(actual, f.sets[arg], beyond)
	}
	if st.callee == nil {
		for _, result := range st.results {
			for _, objects := range actual {
				s.add(f, result, objects)
			}
		}
		return
	}
	translate := func(set Set) map[int]bool {
		all := map[int]bool{}
		for i := range st.callee.sets[set] {
			s.union(all, actual[i])
		}
		return all
	}
	for i, holders := range actual {
		s.store(f, st.pos, holders, translate(st.callee.objects[i].contents))
	}
	for i, result := range st.results {
		s.add(f, result, translate(st.callee.results[i]))
	}
}
