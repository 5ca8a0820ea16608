package randgo

import (
	"bytes"
	"context"
	_ "embed" // for the runner
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pkg/errors"
)

// Outcome is what one thread does in Go.
type Outcome struct {
	// Output is nil if the thread panics.
	Output []uint64
	// Line is where it panics, and Panic with what.
	Line  int
	Panic string
}

//go:embed runner.txt
var runner string

// Reference builds the programs with the go command, in the empty folder dir, and returns
// the outcome of each of their threads.
func Reference(ctx context.Context, dir string, programs []*Program) ([][]Outcome, error) {
	files := map[string]string{"runner.go": runner}
	var imports, threads string
	for i, p := range programs {
		name := fmt.Sprint("seed", p.Seed)
		host, _, _ := strings.Cut(strings.Replace(p.Source, gpuImport, "", 1), kernelMark)
		files[filepath.Join(name, FileName)] = host
		imports += fmt.Sprintf("import p%d %q\n", i, "reference/"+name)
		threads += fmt.Sprintf("p%d.Thread,\n", i)
	}
	files["threads.go"] = "package main\n" + imports + "var threads = []func(in, out []uint64){\n" + threads + "}\n"
	var outcomes [][]Outcome
	err := goRun(ctx, dir, files, programs, &outcomes)
	return outcomes, err
}

// goRun writes a module's files into dir and runs it. Its input and output are JSON.
func goRun(ctx context.Context, dir string, files map[string]string, in, out any) error {
	files["go.mod"] = "module reference\n\ngo 1.26\n"
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return errors.WithStack(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return errors.WithStack(err)
		}
	}
	input, err := json.Marshal(in)
	if err != nil {
		return errors.WithStack(err)
	}
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", "run", ".")
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(input), &log
	cmd.Env = append(os.Environ(), "GOWORK=off")
	output, err := cmd.Output()
	if err != nil {
		return errors.Wrapf(err, "go run:\n%.4000s", &log)
	}
	return errors.WithStack(json.Unmarshal(output, out))
}
