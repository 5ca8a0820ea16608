// Command bench measures gonvvm and a baseline in the same run, and prints each ratio.
//
//	go run ./internal/cmd/bench host|gpu [-json] [-run REGEXP]
//
// For a machine with a GPU and no llc, "gpu -save-llc DIR" compiles the kernels where llc
// is, and "gpu -llc DIR" times them.
//
// docs/performance.md gives the method and the figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/gpu"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/host"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
)

const usage = "usage: bench host|gpu [-json] [-run REGEXP] [-llc DIR | -save-llc DIR]"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	if len(args) == 0 || args[0] != "host" && args[0] != "gpu" {
		fmt.Fprintln(stderr, usage)
		return 2
	}
	flags := flag.NewFlagSet("bench "+args[0], flag.ContinueOnError)
	flags.SetOutput(stderr)
	asJSON := flags.Bool("json", false, "print JSON, with times in seconds")
	only := regexp.MustCompile("")
	flags.TextVar(only, "run", only, "run only the benchmarks whose names match")
	var saved, save string
	if args[0] == "gpu" {
		flags.StringVar(&save, "save-llc", "", "only compile the kernels with llc, into this `folder`")
		flags.StringVar(&saved, "llc", "", "take llc's kernels from this `folder`")
	}
	if flags.Parse(args[1:]) != nil || flags.NArg() > 0 {
		fmt.Fprintln(stderr, usage)
		return 2
	}
	var rows []measure.Row
	var err error
	switch {
	case args[0] == "host":
		rows, err = collect(ctx, host.Benchmarks(), only, stderr)
	case save != "":
		err = gpu.SaveLLC(ctx, save)
	default:
		var suite *gpu.Suite
		if suite, err = gpu.Open(ctx, saved, stderr); err == nil {
			defer suite.Close()
			rows, err = collect(ctx, suite.Benchmarks(), only, stderr)
		}
	}
	if len(rows) > 0 {
		if printErr := report(stdout, rows, *asJSON); err == nil {
			err = printErr
		}
	}
	if err != nil {
		fmt.Fprintln(stderr, "bench:", err)
		return 1
	}
	return 0
}

// collect goes on after a benchmark that fails, so that one missing baseline does not cost the other rows.
func collect(ctx context.Context, all []measure.Benchmark, only *regexp.Regexp, progress io.Writer) (rows []measure.Row, err error) {
	var ran int
	var failed []string
	for _, b := range all {
		if !only.MatchString(b.Name) {
			continue
		}
		ran++
		fmt.Fprintf(progress, "measuring %s\n", b.Name)
		more, err := b.Run(ctx)
		if rows = append(rows, more...); ctx.Err() != nil {
			return rows, ctx.Err()
		}
		for _, r := range more {
			fmt.Fprintf(progress, "  %s %.3f %s\n", r.Name, r.Ratio, r.Note)
		}
		if err != nil {
			fmt.Fprintf(progress, "%s: %v\n", b.Name, err)
			failed = append(failed, b.Name)
		}
	}
	switch {
	case ran == 0:
		return nil, errors.Errorf("no benchmark matches %q", only)
	case len(failed) > 0:
		return rows, errors.Errorf("not measured: %v", failed)
	}
	return rows, nil
}
