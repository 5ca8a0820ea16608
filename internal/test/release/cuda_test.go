package release

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// receivers gives the type of each variable that docs/cuda.md uses.
var receivers = map[string]string{
	"k": "kernel.Builder", "p": "kernel.Ptr", "f": "kernel.Float", "n": "kernel.Int",
	"dev": "device.Device", "mod": "device.Module", "kern": "device.Kernel", "buf": "device.Buffer",
	"stream": "device.Stream", "event": "device.Event", "graph": "device.Graph",
}

// recordedNames returns the API's names, such as "gpu.Barrier" and "device.Config.Shared".
func recordedNames() map[string]bool {
	names := map[string]bool{}
	feature := regexp.MustCompile(`(?m)(\w+): \w+ (?:\(\*?(\w+)\) )?([\w.]+)`)
	for _, m := range feature.FindAllStringSubmatch(read(filepath.Join(root, "api", "go.txt")), -1) {
		names[strings.Replace(strings.Join(m[1:], "."), "..", ".", 1)] = true
	}
	return names
}

func TestOurNamesForCUDAsExist(t *testing.T) {
	var (
		firstColumn = regexp.MustCompile(`(?m)^\|[^|]*`)
		quoted      = regexp.MustCompile("`\\*?([^`]+)`")
		goName      = regexp.MustCompile(`^\w+(\.\w+)+$`)
		flag        = regexp.MustCompile(`--[\w-]+`)
		names       = recordedNames()
		commands    = "\n" + read(filepath.Join(root, "api", "command.txt"))
		directives  = read(filepath.Join(root, "kernel", "internal", "gosrc", "source", "directive.go"))
		checked     = map[string]int{}
	)
	check := func(kind, name string, exists bool) {
		checked[kind]++
		if !exists {
			t.Errorf("there is no %s %s", kind, name)
		}
	}
	ours := firstColumn.ReplaceAllString(read(filepath.Join(root, "docs", "cuda.md")), "")
	for _, m := range quoted.FindAllStringSubmatch(ours, -1) {
		words := strings.Fields(m[1])
		switch first, rest, _ := strings.Cut(m[1], "."); {
		case words[0] == "gonvvm":
			check("command", words[1], strings.Contains(commands, "\n"+words[1]+"\n"))
			for _, f := range flag.FindAllString(m[1], -1) {
				check("flag", m[1], regexp.MustCompile("\n"+words[1]+" "+f+"[ ,]").MatchString(commands))
			}
		case strings.HasPrefix(words[0], "//gonvvm:"):
			check("directive", words[0], strings.Contains(directives, `"`+words[0]+" "))
		case first == "math" || first == "bits": // Go's own
		case receivers[first] != "" && rest != "":
			check("method", m[1], names[receivers[first]+"."+rest])
		case goName.MatchString(m[1]):
			check("name", m[1], names[m[1]])
		}
	}
	if len(checked) != 5 {
		t.Errorf("the page lacks some kind of name, or was misread: %v", checked)
	}
}
