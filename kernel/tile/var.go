package tile

import "github.com/gonvvm/gonvvm/kernel"

// Var is a variable for a tile in registers. It is how one leaves an If or is carried round a loop.
type Var[V kernel.Value] struct {
	g *Group
	extent
	values []*kernel.Var[V]
	pairs  []*kernel.Var[kernel.U32] // the same, for a tile that has them
}

// NewVar returns a variable that holds initial.
func NewVar[V kernel.Value](initial Reg[V]) *Var[V] {
	v := &Var[V]{g: initial.g, extent: initial.extent}
	for _, x := range initial.values {
		v.values = append(v.values, kernel.NewVar(v.g.Builder, x))
	}
	for _, pair := range initial.pairs {
		v.pairs = append(v.pairs, kernel.NewVar(v.g.Builder, pair))
	}
	return v
}

// Get returns what the variable holds at this point.
func (v *Var[V]) Get() Reg[V] {
	if v == nil || v.g == nil {
		return Reg[V]{}
	}
	_, columns := v.held()
	x := build(v.g, v.extent, func(r, c int) V { return v.values[r*columns+c].Get() })
	for _, pair := range v.pairs {
		x.pairs = append(x.pairs, pair.Get())
	}
	return x
}

// Set changes the variable.
func (v *Var[V]) Set(x Reg[V]) {
	switch {
	case v == nil || v.g == nil:
		if x.g != nil {
			x.g.need(false, "the variable was never made", "use NewVar")
		}
	case x.group(v.g.Block) != nil && x.is(v.rows, v.columns):
		for i, value := range x.values {
			v.values[i].Set(value)
		}
		for i, pair := range v.pairs {
			pair.Set(x.pair(i))
		}
	}
}
