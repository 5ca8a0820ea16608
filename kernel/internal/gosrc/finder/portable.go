package finder

import (
	"path"
	"slices"
	"strings"
)

// portableTags are those by which packages offer plain Go in place of assembly or unsafe.
var portableTags = []string{"purego", "noasm", "safe", "nounsafe", "appengine", "math_big_pure_go"}

// choose sets the files of p, from those that are built for the host and all in its folder. A package
// with assembly is built as for a processor that it has none for, and one with unsafe with portableTags.
func (f *Finder) choose(p *Package, built, all []string) {
	host := f.context(p.dir)
	device := host
	hasAssembly := slices.ContainsFunc(built, func(name string) bool { return strings.EqualFold(path.Ext(name), ".s") })
	if hasAssembly {
		device.GOARCH, device.ToolTags = "nvptx64", slices.DeleteFunc(slices.Clone(host.ToolTags), func(tag string) bool { return strings.HasPrefix(tag, host.GOARCH+".") })
	}
	portable := hasAssembly || p.Imports["unsafe"] != ""
	device.BuildTags = slices.Concat(host.BuildTags, portableTags)
	for _, name := range all {
		if !isGo(name) || strings.HasSuffix(name, "_test.go") {
			continue
		}
		take := slices.Contains(built, name)
		if portable {
			onHost, _ := host.MatchFile(".", name)
			if onDevice, _ := device.MatchFile(".", name); onDevice != onHost { // else the go command has the last word
				take = onDevice
			}
		}
		if take {
			p.Files = append(p.Files, name)
		}
	}
	slices.Sort(p.Files)
}
