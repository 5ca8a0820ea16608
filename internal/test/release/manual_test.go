package release

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func read(path string) string { return string(must.Get(os.ReadFile(path))) }

func TestTheREADMEWorks(t *testing.T) { follow(t, "README.md") }

func TestTheTutorialWorks(t *testing.T) {
	testenv.Toolchains(t)
	follow(t, "docs/tutorial.md")
}

var (
	link    = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	code    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	symbols = regexp.MustCompile(`[^\w -]`)
)

func anchors(page string) (all []string) {
	for _, h := range heading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(symbols.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return all
}

func pages() []string { return must.Get(filepath.Glob(filepath.Join(root, "docs", "*.md"))) }

func TestTheIndexListsEveryPage(t *testing.T) {
	index := read(filepath.Join(root, "docs", "README.md"))
	for _, page := range pages() {
		if name := filepath.Base(page); name != "README.md" && !strings.Contains(index, "]("+name+") |") {
			t.Errorf("docs/README.md lacks a line for %s", name)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(pages(), filepath.Join(root, "README.md")) {
		for _, l := range link.FindAllStringSubmatch(code.ReplaceAllString(read(page), ""), -1) {
			to := page
			if l[1] != "" {
				to = filepath.Join(filepath.Dir(page), l[1])
			}
			if _, err := os.Stat(to); err != nil || l[2] != "" && !slices.Contains(anchors(read(to)), l[2]) {
				t.Errorf("%s: %s leads nowhere", must.Get(filepath.Rel(root, page)), l[0][1:])
			}
		}
	}
}
