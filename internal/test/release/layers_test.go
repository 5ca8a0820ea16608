package release

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

// layers lists the public packages from the bottom up. Each imports only earlier ones.
var layers = strings.Fields(`minifloat addrspace nvptx/target intrinsics ir ir/parse ir/bitcode verify verify/golden
	kernel kernel/tile kernel/gpu kernel/gosrc kernel/tmpl kernel/vet kernel/vet/golangci
	nvptx device device/cuda device/sim device/auto device/compare device/tune device/algo/philox device/algo device/tiled gen`)

func TestImportsRunOneWay(t *testing.T) {
	for _, p := range public() {
		level := slices.Index(layers, p.path())
		if level < 0 && !strings.HasPrefix(p.path(), "examples/") {
			t.Errorf("%s is in no layer", p.path())
		}
		for _, dep := range p.Deps {
			above := level >= 0 && slices.Index(layers, strings.TrimPrefix(dep, module+"/")) > level
			heavy := strings.Contains(dep, "/cobra") || strings.Contains(dep, "/purego") && level >= 0 && level < slices.Index(layers, "nvptx")
			heavy = heavy || strings.Contains(dep, "golang.org/x/tools/go/") && level >= 0 && level < slices.Index(layers, "kernel/gosrc")
			if above || heavy || stageOf(dep) >= slices.Index(stages, "testing") {
				t.Errorf("%s links %s", p.path(), dep)
			}
		}
	}
}

// stages lists the folders of internal in the same way. The last three are not part of the product.
var stages = strings.Fields("base catalog ptx llvm check lower link backend device testing test cmd")

// stageOf returns the index in stages of a package's folder, or -1.
func stageOf(path string) int {
	_, inside, _ := strings.Cut(path, module+"/internal/")
	folder, _, _ := strings.Cut(inside, "/")
	return slices.Index(stages, folder)
}

func TestStagesRunOneWay(t *testing.T) {
	for line := range strings.Lines(string(must.Get(goCommand("list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...").Output()))) {
		paths := strings.Fields(line)
		stage := stageOf(paths[0])
		if stage < 0 {
			t.Errorf("%s is in no stage", paths[0])
		}
		if paths[0] == module+"/internal/llvm/parser" { // it checks each instruction as it reads it
			stage = slices.Index(stages, "check")
		}
		for _, imported := range paths[1:] {
			if stageOf(imported) > stage {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

// A module that hands out a part of itself is checked in full from then on.
func TestTheLibraryKeepsModulesTrusted(t *testing.T) {
	const files = `{{range .GoFiles}}{{$.ImportPath}}{{"\t"}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	call := regexp.MustCompile(`(?m)^[^/\n]*\.LLIR\(\)`)
	for line := range strings.Lines(string(must.Get(goCommand("list", "-deps", "-f", files, "./cmd/gonvvm", "./kernel/...", "./device/...", "./verify/...").Output()))) {
		if path, file, _ := strings.Cut(strings.TrimSpace(line), "\t"); strings.HasPrefix(path, module) && call.MatchString(read(file)) {
			t.Errorf("%s calls LLIR; use package friend", file)
		}
	}
}
