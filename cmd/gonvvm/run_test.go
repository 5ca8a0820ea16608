package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const (
	saxpy   = "../../examples/saxpy/saxpy.ll"
	kernels = "testdata/run.ll"
	arrays  = "internal/npy/testdata/"
)

// launch returns the command line for one thread of a kernel. Words that start with
// two dashes are flags, and the others arguments.
func launch(file, kernel, words string) []string {
	line := []string{"run", file, "--kernel", kernel, "--grid", "1", "--block", "1"}
	for word := range strings.FieldsSeq(words) {
		if !strings.HasPrefix(word, "--") {
			line = append(line, "--arg")
		}
		line = append(line, word)
	}
	return line
}

func TestRunWithNothingInstalled(t *testing.T) {
	testenv.HideToolchains(t)
	t.Setenv(choice.Variable, "sim")
	status, stdout, stderr := gonvvm(launch(saxpy, "", "--grid=2 --block=20 3 -2.5 f32[]=1,2,3 f32[70000]=1")...)
	want := "n = 3\na = -2.5\nx = f32[3] [1 2 3]\ny = f32[70000] [-1.5 -4 -6.5 1 1 1 1 1 1 1 1 1 ... 1 1 1 1]\n"
	if status != 0 || stdout != want || stderr != "ran saxpy on simulator\n" {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

// These run on the GPU if there is one.
func TestRunJSON(t *testing.T) {
	for _, c := range []struct{ kernel, args, want string }{
		{"any", "null", `[null]`},
		{"any", "f32[0]", `[[]]`},
		{"any", "bool[]=true,0", `[[1,0]]`},
		{"any", "u64[]=18446744073709551615,0x10", `[[18446744073709551615,16]]`},
		{"any", "f32[]=0.1,-0,nan,inf,-inf,1e-45", `[[0.1,-0,"NaN","Infinity","-Infinity",1e-45]]`},
		{"any", "i16[70000]=-2", "[[" + strings.Repeat("-2,", 69999) + "-2]]"},
		{"any", "@" + arrays + "f2.npy", `[[1,-2.5,65504]]`},
		{"any", "@" + arrays + "empty.npy", `[[]]`},
		{"points", "f32[4]", `[[0,0,0,7]]`},
		{"members", "{1,f32[]={4,5,6},{0,0.1},-1}", `[[1, [4,0.1,6], [0,0.1], -1]]`},
		{
			"bits", "true 0xff @" + arrays + "scalar.npy 1.5 -2 5e-324 -0x20000000000000000 i64[7]",
			`[1, 255, -4611686018427387905, 1.5, -2, 5e-324, -36893488147419103232, [1,-1,-4611686018427387905,15872,49152,1,-2]]`,
		},
	} {
		status, stdout, stderr := gonvvm(launch(kernels, c.kernel, "--json "+c.args)...)
		var got struct {
			Device, Name string
			Args         json.RawMessage
		}
		err := json.Unmarshal([]byte(stdout), &got)
		wantDevice := map[bool]string{true: "sim", false: "gpu"}[got.Name == "simulator"]
		if status != 0 || err != nil || got.Device != wantDevice || strings.ReplaceAll(string(got.Args), " ", "") != strings.ReplaceAll(c.want, " ", "") {
			t.Errorf("%s: status %d, %v\n%.300s%s", c.args, status, err, stdout, stderr)
		}
	}
}

func TestRunPrintf(t *testing.T) {
	if _, stdout, stderr := gonvvm(launch(kernels, "talk", "--device=sim")...); stdout != "hello\n" {
		t.Errorf("stdout %q, stderr %q", stdout, stderr)
	}
	if _, stdout, stderr := gonvvm(launch(kernels, "talk", "--device=sim --json")...); !json.Valid([]byte(stdout)) || !strings.HasSuffix(stderr, "hello\n") {
		t.Errorf("stdout %q, stderr %q", stdout, stderr)
	}
}

func TestRunShowsARace(t *testing.T) {
	status, stdout, stderr := gonvvm(launch(kernels, "race", "--device=sim --block=64 --json i32[1]")...)
	for _, want := range []string{kernels + ":63:3: error: ", "[race]\n  |   store i32 %t, ptr %p\n", "hint: ", "failed on simulator"} {
		if status != exitFailure || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("no %q: status %d\n%s%s", want, status, stdout, stderr)
		}
	}
	if status, _, stderr := gonvvm(launch(kernels, "race", "--device=sim --block=64 --no-race-checks i32[1]")...); status != 0 {
		t.Errorf("unchecked: status %d\n%s", status, stderr)
	}
}

func TestRunRefusals(t *testing.T) {
	t.Setenv(choice.Variable, "sim")
	for status, cases := range map[int]map[string][]string{
		exitUsage: {
			"--grid 1 --block 256":      {"run", saxpy},
			"quotes if it has braces":   {"run", saxpy, "--arg", "1", "2.5"},
			"one to three numbers":      launch(saxpy, "", "--grid=1,1,1,1"),
			"from 1 to":                 launch(saxpy, "", "--block=0"),
			"auto, gpu or sim":          launch(saxpy, "", "--device=cpu"),
			"negative":                  launch(saxpy, "", "--timeout=-1s"),
			`--arg 2, "float[3]"`:       launch(saxpy, "", "1 float[3]"),
			"more than any device hold": launch(saxpy, "", "f32[1e30]"),
		},
		exitFailure: {
			"--kernel: any, bits":            launch(kernels, "", ""),
			"did you mean saxpy?":            launch(saxpy, "saxpi", ""),
			"(n i32, a f32, x f32[], y f32[": launch(saxpy, "", "1"),
			"for n: i32 takes whole numbers": launch(saxpy, "", "2.5 1 null null"),
			"f32 takes a number, not a buff": launch(saxpy, "", "1 f32[1] null null"),
			"for x: a pointer takes a buff":  launch(saxpy, "", "1 1 1 null"),
			"f32, but the buffer holds f64":  launch(saxpy, "", "1 1 @"+arrays+"f8_big_fortran.npy null"),
			"f32, but the buffer holds i32":  launch(kernels, "points", "i32[4]"),
			"holds an array of shape [3]":    launch(saxpy, "", "1 @"+arrays+"f2.npy null null"),
			"object.npy: it has an object":   launch(kernels, "any", "@"+arrays+"object.npy"),
			"open missing.npy":               launch(kernels, "any", "@missing.npy"),
			"simulator has room for":         launch(kernels, "any", "f64[1e15]=1"),
			"has 4 members, not 2":           launch(kernels, "members", "{1,null}"),
			"member 3: member 2: ":           launch(kernels, "members", "{1,null,{1,1e39},1}"),
			"outside the limits":             launch(kernels, "any", "--block=2048 null"),
			"whole clusters":                 launch(kernels, "any", "--cluster=2 null"),
			"clusters need sm_90":            launch(saxpy, "", "--arch=sm_80 --grid=2 --cluster=2 0 1 null null"),
			"of dynamic shared memory":       launch(kernels, "any", "--shared=1000000 null"),
			"saxpy.ll:18:3: error: ":         launch(saxpy, "", "--block=2 2 1 f32[2] f32[1]"),
			`|   call void asm sideeffect`:   launch(kernels, "assembly", ""),
			"--timeout of 50ms":              launch(kernels, "endless", "--json --timeout=50ms i32[1]"),
			"raise --max-steps":              launch(kernels, "endless", "--json --max-steps=1000 i32[1]"),
		},
	} {
		for want, args := range cases {
			if got, stdout, stderr := gonvvm(args...); got != status || stdout != "" || !strings.Contains(stderr, want) {
				t.Errorf("%q: no %q: status %d\n%s%s", args, want, got, stdout, stderr)
			}
		}
	}
}

func TestCompiledCodeRunsOnTheSimulator(t *testing.T) {
	testenv.Toolchains(t)
	for command, name := range map[string]string{"ptx": "saxpy.ptx", "build": "saxpy.gonvvm"} {
		file := filepath.Join(t.TempDir(), name)
		if status, _, stderr := gonvvm(command, saxpy, "--arch=sm_80", "--line-info", "-o", file); status != 0 {
			t.Fatal(stderr)
		}
		status, stdout, stderr := gonvvm(launch(file, "", "--device=sim --block=16 --json --profile 3 2.5 f32[]=1,2,3 f32[3]=1")...)
		if status != 0 || !strings.Contains(stdout, `[3.5,6,8.5]], "profile": [{"file":"`) ||
			!strings.Contains(stdout, `"sectors_per_request":1,"bank_conflicts":0,"active_lanes":0.09375}`) || !strings.Contains(stdout, "saxpy.ll") {
			t.Errorf("%s: status %d\n%s%s", name, status, stdout, stderr)
		}
	}
}
