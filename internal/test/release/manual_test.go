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

func TestTheProgramInTheREADMERuns(t *testing.T) {
	testenv.Toolchains(t)
	_, rest, _ := strings.Cut(read(filepath.Join(root, "README.md")), "```go\n")
	program, _, _ := strings.Cut(rest, "```")
	file := filepath.Join(t.TempDir(), "main.go")
	testenv.WriteFile(t, file, program)
	out := string(must.Get(goCommand("run", file).Output()))
	if !strings.Contains(out, ".entry saxpy(") || !strings.HasSuffix(out, "\n[12 24 36]\n") || !strings.Contains(program, "// [12 24 36]") {
		t.Errorf("it prints:\n%s", out)
	}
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

func TestLinksLeadSomewhere(t *testing.T) {
	readme, pages := filepath.Join(root, "README.md"), must.Get(filepath.Glob(filepath.Join(root, "docs", "*.md")))
	for _, page := range pages {
		if !strings.Contains(read(readme), "](docs/"+filepath.Base(page)+") |") {
			t.Errorf("the README's table lacks %s", filepath.Base(page))
		}
	}
	for _, page := range append(pages, readme) {
		for _, l := range link.FindAllStringSubmatch(code.ReplaceAllString(read(page), ""), -1) {
			to := page
			if l[1] != "" {
				to = filepath.Join(filepath.Dir(page), l[1])
			}
			if _, err := os.Stat(to); err != nil || l[2] != "" && !slices.Contains(anchors(read(to)), l[2]) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(page), l[0][1:])
			}
		}
	}
}
