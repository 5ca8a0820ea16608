package target_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

func ExampleParse() {
	arch, err := target.Parse("compute_90a")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(arch, "needs PTX", arch.MinPTX())
	fmt.Println("bytes of shared memory for a block:", arch.Limits().SharedPerBlock)
	fmt.Println("runs on sm_100:", arch.RunsOn(target.SM100))
	// Output:
	// sm_90a needs PTX 8.0
	// bytes of shared memory for a block: 232448
	// runs on sm_100: false
}

func TestParse(t *testing.T) {
	for text, want := range map[string]target.Arch{
		"sm_90": target.SM90, "compute_90": target.SM90, "SM_90": target.SM90, "9.0": target.SM90, " 90 ": target.SM90,
		"9.0a": target.SM90a, "10.0f": target.SM100f, "SM120A": target.SM120a, "12.1": target.SM121, "5.0": target.SM50,
	} {
		if got, err := target.Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "sm_", "sm_35", "sm_80a", "sm_90f", "9", "9.00", "sm_090", "gfx90a", "sm_90,sm_80"} {
		if _, err := target.Parse(text); !errors.Is(err, target.ErrUnknownArch) || !strings.Contains(err.Error(), "sm_121a") {
			t.Errorf("Parse(%q): %v", text, err)
		}
	}
	for _, want := range target.All() {
		var got target.Arch
		if err := got.UnmarshalText([]byte(want.String())); got != want || err != nil {
			t.Errorf("%v reads back as %v, %v", want, got, err)
		}
	}
}

func TestFeatures(t *testing.T) {
	for _, c := range []struct {
		code, gpu   target.Arch
		runs, hasIt bool
	}{
		{target.SM80, target.SM120, true, true},
		{target.SM90, target.SM89, false, false},
		{target.SM90a, target.SM90, true, false},
		{target.SM90a, target.SM100a, false, false},
		{target.SM100f, target.SM103a, true, true},
		{target.SM100f, target.SM120f, false, false},
		{target.SM100f, target.SM101f, false, false},
		{target.SM100a, target.SM103a, false, false},
		{target.SM101a, target.SM110a, true, true},
	} {
		if runs, has := c.code.RunsOn(c.gpu), c.gpu.Has(c.code); runs != c.runs || has != c.hasIt {
			t.Errorf("%v runs on %v: %v; is had by it: %v", c.code, c.gpu, runs, has)
		}
	}
	if got := [...]target.Arch{target.ForDevice(9, 0), target.ForDevice(13, 0), target.ForDevice(3, 5)}; got != [...]target.Arch{target.SM90, target.SM121, 0} {
		t.Errorf("ForDevice gives %v", got)
	}
}

func TestPTXVersions(t *testing.T) {
	for cuda, want := range map[[2]int]string{{11, 8}: "7.8", {12, 6}: "8.5", {12, 9}: "8.8", {13, 0}: "9.0", {13, 2}: "9.2", {5, 0}: ""} {
		if got := target.PTXForCUDA(cuda[0], cuda[1]); got.String() != want {
			t.Errorf("CUDA %v reads PTX %v, want %s", cuda, got, want)
		}
	}
	for _, text := range []string{"", "7", "78", "7.10", "-7.8", "0.1", "99.9"} {
		if v, err := target.ParsePTX(text); err == nil {
			t.Errorf("ParsePTX(%q) = %v", text, v)
		}
	}
}

func TestBounds(t *testing.T) {
	for want, b := range map[string]target.Bounds{
		"impossible":   {MaxBlock: target.Dim{X: 1 << 40, Y: 1 << 40}},
		"1x1x65":       {Block: target.Dim{Z: 65}},
		"-1x1x1":       {Block: target.Dim{X: -1}},
		"maxntid":      {Block: target.Dim{X: 1}, MaxBlock: target.Dim{X: 1}},
		"need sm_90":   {Cluster: target.Dim{X: 2}},
		"registers":    {MaxRegisters: 256},
		"per multipro": {MinBlocksPerSM: -1},
	} {
		if err := b.Check(target.SM80); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", b, err, want)
		}
	}
	if err := (target.Bounds{Block: target.Dim{X: 32, Y: 32}, Cluster: target.Dim{X: 2}, MaxRegisters: 255}).Check(target.SM90); err != nil {
		t.Error(err)
	}
}
