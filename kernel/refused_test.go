package kernel_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func goTool(t *testing.T, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not on PATH")
	}
	out, _ := exec.CommandContext(t.Context(), "go", args...).CombinedOutput() // the callers judge the output
	return string(out)
}

func TestGoRefusesMisuse(t *testing.T) {
	source, err := os.ReadFile("testdata/refused/refused.go")
	if err != nil {
		t.Fatal(err)
	}
	var want, got []string
	for i, line := range strings.Split(string(source), "\n") {
		if strings.HasSuffix(strings.TrimSpace(line), "// refused") {
			want = append(want, strconv.Itoa(i+1))
		}
	}
	out := goTool(t, "build", "-gcflags=-e", "./testdata/refused")
	for _, m := range regexp.MustCompile(`refused\.go:(\d+):`).FindAllStringSubmatch(out, -1) {
		got = append(got, m[1])
	}
	if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
		t.Errorf("lines that do not compile (-want +got):\n%s\n%s", diff, out)
	}
}

func TestBuildingLinksNoBackEnd(t *testing.T) {
	deps := goTool(t, "list", "-deps", ".", "../ir")
	if !strings.Contains(deps, "llir/llvm/ir") {
		t.Fatal(deps)
	}
	for _, heavy := range []string{"purego", "cobra", "llir/llvm/asm", "os/exec"} {
		if strings.Contains(deps, heavy) {
			t.Errorf("importing kernel or ir links %s", heavy)
		}
	}
}
