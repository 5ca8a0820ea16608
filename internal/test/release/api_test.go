package release

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/doc"
	"go/importer"
	"go/parser"
	"go/token"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/apifile"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

const module, root = "github.com/gonvvm/gonvvm", "../../.."

// listed is a package as "go list" tells of it.
type listed struct {
	ImportPath, Name, Dir, Export      string
	GoFiles, TestGoFiles, XTestGoFiles []string
	Deps                               []string
}

func (p *listed) path() string { return strings.TrimPrefix(p.ImportPath, module+"/") }

func (p *listed) features() []string {
	open := func(string) (io.ReadCloser, error) { return os.Open(p.Export) }
	return featuresOf(must.Get(importer.ForCompiler(token.NewFileSet(), "gc", open).Import(p.ImportPath)))
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = root, os.Stderr
	return cmd
}

// public returns the packages that users can import.
var public = sync.OnceValue(func() (packages []*listed) {
	paths := slices.DeleteFunc(strings.Fields(string(must.Get(goCommand("list", "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, "./...").Output()))),
		func(path string) bool { return strings.Contains(path, "/internal/") })
	out := must.Get(goCommand(append([]string{"list", "-export", "-json"}, paths...)...).Output())
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(listed)
		if err := decoder.Decode(p); err != nil {
			panic(err)
		}
		packages = append(packages, p)
	}
	return packages
})

func TestTheAPIIsKept(t *testing.T) {
	var all []string
	for _, p := range public() {
		all = append(all, p.features()...)
	}
	frozenOptions := regexp.MustCompile(`type \w*(Options|Config|Spec) has exactly`)
	for _, feature := range all {
		if strings.Contains(feature, "internal/") {
			t.Errorf("users cannot name this: %s", feature)
		}
		if frozenOptions.MatchString(feature) {
			t.Errorf("options must be able to grow, so give them a field _ struct{}: %s", feature)
		}
	}
	apifile.Check(t, filepath.Join(root, "api", "go.txt"), all)
}

func TestEveryPackageHasARunnableExample(t *testing.T) {
	for _, p := range public() {
		var files []*ast.File
		for _, name := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
			files = append(files, must.Get(parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.ParseComments)))
		}
		if len(p.features()) > 0 && !slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" }) {
			t.Errorf("%s has no Example with an Output", p.path())
		}
	}
}
