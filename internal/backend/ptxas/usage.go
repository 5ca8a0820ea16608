package ptxas

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Usage is converted to nvptx.Resources, which documents the fields.
type Usage struct {
	Kernel                  string
	Registers               int
	SpillStores, SpillLoads int
	StaticShared, Local     int
}

var (
	subject = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(Compiling entry function|Function properties for) '?([^\s':]+)`)
	})
	figure = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\d+) (?:bytes )?(registers|spill stores|spill loads|smem|cumulative stack size|stack)`)
	})
)

// Usages reads the log of [Assembler.Assemble], by the name of the function. The
// linker's figures come later, and replace those of the assembler.
func Usages(log string) map[string]Usage {
	all := map[string]Usage{}
	var name string
	for line := range strings.Lines(log) {
		if match := subject().FindStringSubmatch(line); match != nil {
			name = match[2]
			continue
		}
		u := all[name]
		u.Kernel = name
		fields := map[string]*int{
			"registers": &u.Registers, "spill stores": &u.SpillStores, "spill loads": &u.SpillLoads,
			"smem": &u.StaticShared, "stack": &u.Local, "cumulative stack size": &u.Local,
		}
		for _, match := range figure().FindAllStringSubmatch(line, -1) {
			if !IsComplaint(line) {
				*fields[match[2]], _ = strconv.Atoi(match[1])
			}
		}
		all[name] = u
	}
	return all
}

// IsComplaint reports whether a line of a log is more than a figure.
func IsComplaint(line string) bool {
	isInfo := strings.HasPrefix(line, "ptxas info") || strings.HasPrefix(line, "nvlink info")
	return strings.TrimSpace(line) != "" && !strings.Contains(line, " bytes stack frame, ") &&
		(!isInfo || strings.Contains(line, "Potential Performance Loss"))
}
