package finder

import (
	"go/build"
	"path"
	"slices"
	"strings"
)

// portableTags are those by which packages offer plain Go in place of assembly or unsafe.
var portableTags = []string{"purego", "noasm", "safe", "nounsafe", "appengine", "math_big_pure_go"}

// choose sets the files of p, from those that are built for the host and all in its folder. If the package
// can be built in another way that does without some assembly or unsafe, that way is taken.
func (f *Finder) choose(p *Package, built, all []string) {
	host := f.context(p.dir)
	tagged := host
	tagged.BuildTags = slices.Concat(host.BuildTags, portableTags)
	elsewhere := tagged // on a processor that nobody has written assembly for
	elsewhere.GOARCH = "nvptx64"
	elsewhere.ToolTags = slices.DeleteFunc(slices.Clone(host.ToolTags), func(tag string) bool { return strings.HasPrefix(tag, host.GOARCH+".") })
	if p.Imports["unsafe"] != "" || slices.ContainsFunc(built, isAssembly) {
		for _, other := range []build.Context{tagged, elsewhere} {
			dropped, added := differences(host, other, all)
			if slices.ContainsFunc(added, isGo) && slices.ContainsFunc(dropped, p.isUnportable) {
				built = append(slices.DeleteFunc(built, func(name string) bool { return slices.Contains(dropped, name) }), added...)
				break
			}
		}
	}
	p.Files = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(built, func(name string) bool { return !isGo(name) }))))
}

func isAssembly(name string) bool { return strings.EqualFold(path.Ext(name), ".s") }

func (p *Package) isUnportable(name string) bool {
	return isAssembly(name) || slices.Contains(p.importsOf(name), "unsafe")
}

// differences returns the files that only the first context builds, and those that only the second does.
func differences(first, second build.Context, names []string) (dropped, added []string) {
	for _, name := range names {
		before, _ := first.MatchFile(".", name)
		switch after, _ := second.MatchFile(".", name); {
		case strings.HasSuffix(name, "_test.go"):
		case before && !after:
			dropped = append(dropped, name)
		case after && !before:
			added = append(added, name)
		}
	}
	return dropped, added
}
