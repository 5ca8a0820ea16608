package release

import (
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// names returns, in order of the alphabet, what the pattern's group matches in a file of the repository.
func names(file, pattern string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(read(filepath.Join(root, file)), -1) {
		all = append(all, match[1])
	}
	slices.Sort(all)
	return all
}

func TestTheManualListsTheSimulatorsRules(t *testing.T) {
	rules := names("internal/device/sim/fault.go", `(?m)^\trule\w+ += "(.+)"`)
	listed := names("docs/simulator.md", "(?m)^\\| `([a-z-]+)` \\|")
	if len(rules) == 0 || !slices.Equal(listed, rules) {
		t.Errorf("docs/simulator.md lists %q, but the rules are %q", listed, rules)
	}
}
