package catalog

import (
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Need is the least target of an operation. Zero fields ask for nothing.
type Need struct {
	What string
	Arch target.Arch
	PTX  target.PTX
	// Targets is set for an entry of the catalogue, and for PTX that only some chips have. It is exact, where Arch is only the oldest.
	Targets Set
}

// MetBy reports whether arch has the operation.
func (n Need) MetBy(arch target.Arch) bool {
	return n.Targets == "" && arch.Has(n.Arch) || n.Targets != "" && n.Targets.Has(arch)
}
