package ptx

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// AddClusters gives the kernels of text, which m was scanned from, the bounds on clusters that they
// lack. It updates m.
func (m *Module) AddClusters(text string, want map[string]target.Bounds) string {
	lastFirst := func(a, b string) int { return m.Entries[a].rest - m.Entries[b].rest }
	added := 0
	for _, name := range slices.SortedFunc(maps.Keys(want), lastFirst) {
		e, ok := m.Entries[name]
		if !ok {
			continue
		}
		var directives string
		if shape := want[name].Cluster; shape != (target.Dim{}) && e.Bounds.Cluster == (target.Dim{}) {
			e.Bounds.Cluster = shape.Full()
			directives = fmt.Sprintf(".explicitcluster\n.reqnctapercluster %d, %d, %d\n", e.Bounds.Cluster.X, e.Bounds.Cluster.Y, e.Bounds.Cluster.Z)
		}
		if most := want[name].MaxClusterBlocks; most != 0 && e.Bounds.MaxClusterBlocks == 0 {
			e.Bounds.MaxClusterBlocks = most
			directives += fmt.Sprintf(".maxclusterrank %d\n", most)
		}
		if directives != "" {
			at := len(text) - added - e.rest
			text, added, m.Entries[name] = text[:at]+directives+text[at:], added+len(directives), e
		}
	}
	return text
}
