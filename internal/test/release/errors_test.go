package release

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// commandMistakes returns what the command and the builder say of the files in testdata/errors.
func commandMistakes(t *testing.T) (messages []string) {
	r := newReader(t)
	if err := os.CopyFS(r.dir, os.DirFS("testdata/errors")); err != nil {
		t.Fatal(err)
	}
	r.console("$ go mod init example.com/mistakes\n...\n$ go get -tool " + module + "/cmd/gonvvm\n...\n")
	tool, _ := r.run("go tool -n gonvvm")
	r.env = append(r.env, "gonvvm="+strings.TrimSpace(tool))
	for _, command := range []string{
		`"$gonvvm" verify index.go`,
		`"$gonvvm" verify heap.go`,
		`"$gonvvm" verify half.go`,
		`"$gonvvm" verify imports.go`,
		`"$gonvvm" verify barrier.go`,
		`"$gonvvm" verify target.go`,
		`"$gonvvm" run race.go --grid 1 --block 32 --arg 'f32[32]' --arg 'f32[1]'`,
		`"$gonvvm" run unwritten.go --grid 1 --block 32 --arg 'i32[32]'`,
		`"$gonvvm" gen scale.go --package kernels -o scale_gen.go && sed -i 's/\*=/+=/' scale.go &&
		 "$gonvvm" gen scale.go --package kernels -o scale_gen.go --check`,
		`"$gonvvm" run scale.go --device gpu --grid 1 --block 1 --arg 2 --arg 'f32[1]'`,
		`go run ./builder`,
	} {
		output, _ := r.run(command)
		messages = append(messages, output)
	}
	return messages
}

// hostMistakes returns the errors of calls that a program makes.
func hostMistakes(t *testing.T) (messages []string) {
	text := read(filepath.Join("testdata", "errors", "scale.go"))
	m := must.Get(gosrc.Text("scale.go", text, gosrc.Options{}))
	dev := must.Get(sim.Open(t.Context(), sim.Options{}))
	defer dev.Close()
	mod := must.Get(dev.Compile(t.Context(), m, nvptx.Options{}))
	scale := must.Get(mod.Kernel("Scale"))
	launch := func(blocks, threads int, x any) error {
		if err := scale.Launch(device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: threads}}, 2.0, x); err != nil {
			return err
		}
		return dev.Synchronize()
	}
	x := must.Get(device.Alloc[float32](dev, 3))
	gpu := driver.Info{Name: "NVIDIA T4", Arch: target.SM75, MaxPTX: target.PTXForCUDA(12, 4)}
	_, misspelt := mod.Kernel("scale")
	testenv.HideToolchains(t)
	_, bare := nvptx.Compile(t.Context(), m, nvptx.Options{Arch: target.SM75})
	for _, err := range []error{
		misspelt, bare,
		launch(1, 32, x),
		launch(1, 3, []float32{1, 2, 3}),
		launch(1, 3, must.Get(device.Alloc[float64](dev, 3))),
		launch(0, 3, x),
		launch(1, 2048, x),
		gpu.Accepts(target.SM90, 0),
		gpu.Accepts(target.SM75, target.PTXForCUDA(13, 0)),
	} {
		messages = append(messages, fmt.Sprintln(err))
	}
	return messages
}

// Each block of text in the page is some whole lines of what a mistake really prints.
func TestQuotedErrorsAreReal(t *testing.T) {
	testenv.Toolchains(t)
	messages := append(commandMistakes(t), hostMistakes(t)...)
	quotes := slices.DeleteFunc(blocks("docs/errors.md"), func(b block) bool { return b.language != "text" })
	if _, err := cuda.List(); err == nil { // a driver cannot be hidden
		quotes = slices.DeleteFunc(quotes, func(b block) bool { return strings.Contains(b.text, "driver was not found") })
	}
	if len(quotes) == 0 {
		t.Error("the page quotes nothing")
	}
	for _, quote := range quotes {
		if !slices.ContainsFunc(messages, func(m string) bool { return shows("...\n"+quote.text+"...\n", m) }) {
			t.Errorf("no mistake prints this:\n%s", quote.text)
		}
	}
	if t.Failed() {
		t.Logf("they print:\n%s", strings.Join(messages, "\n"))
	}
}
