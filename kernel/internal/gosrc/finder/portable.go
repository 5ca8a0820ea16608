package finder

import (
	"go/build"
	"path"
	"slices"
	"strings"
)

// portableTags are those by which packages offer plain Go in place of assembly or unsafe.
var portableTags = []string{"purego", "noasm", "safe", "nounsafe", "appengine", "math_big_pure_go"}

// choose sets the files of p, from those that are built for the host and all in its folder. It looks for another way
// to build the package that does without some assembly or unsafe. The standard library means the same on
// every processor, so it is built in that way as a whole, and owes nothing to the host's.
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
			if added = only(added, isGo); len(added) == 0 || !slices.ContainsFunc(dropped, p.isUnportable) {
				continue
			}
			if p.Standard {
				built = append(slices.DeleteFunc(built, func(name string) bool { return slices.Contains(dropped, name) }), added...)
			} else {
				p.Portable, p.portable = added, other
			}
			break
		}
	}
	p.Files, p.Assembly = only(built, isGo), only(built, isAssembly)
}

// Drops reports whether the build that chooses the portable files of p leaves out a file of another package.
func (p *Package) Drops(other *Package, name string) bool {
	context := p.portable
	context.OpenFile = other.Open
	matches, err := context.MatchFile(".", name)
	return !matches && err == nil
}

// only returns the names of one kind, in order.
func only(names []string, isKind func(string) bool) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return !isKind(name) })
}

func isAssembly(name string) bool { return strings.EqualFold(path.Ext(name), ".s") }

func (p *Package) isUnportable(name string) bool {
	return isAssembly(name) || slices.Contains(ImportsOf(p.head(name)), "unsafe")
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
