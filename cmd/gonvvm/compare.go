package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/cmd/gonvvm/internal/runarg"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/internal/device/compare"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

func compareCommand() *cobra.Command {
	var flags runFlags
	var out output
	var reduce bool
	cmd := &cobra.Command{
		Use:   "compare FILE --grid X[,Y,Z] --block X[,Y,Z] --arg V...",
		Short: "Check that every back end gives what the IR means",
		Long: `Run a launch from the IR on the simulator. Then run it from the PTX of each installed back end, on the
simulator and on the GPU if there is one, and compare the buffers. The flags are those of gonvvm run.

It exits with 0 if all agree. Otherwise it exits with 1, and names the back end, the first element that
differs and the line that stored it. Floats may differ as far as the stated errors of inexact functions explain.`,
		Example: `  gonvvm compare saxpy.ll --grid 1 --block 32 --arg 3 --arg 2.5 --arg 'f32[]=1,2,3' --arg 'f32[3]=1'
  gonvvm compare sums.go --grid 4 --block 64 --arg @x.npy --arg 'f32[4]' --reduce -o small.ll`,
		Args: cobra.MatchAll(flags.check, func(cmd *cobra.Command, _ []string) error {
			if out.path != "" && !reduce {
				return errors.New("-o names the file for --reduce; add that, or leave it out")
			}
			return out.checkName(cmd, irForm)
		}),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			r := runner{runFlags: flags, cmd: cmd, in: newInputs(cmd, out), out: cmd.OutOrStdout()}
			if reduce && out.isStandard() {
				r.out = cmd.ErrOrStderr()
			}
			return r.in.explain(r.compare(args[0], reduce))
		}),
	}
	flags.declare(cmd)
	cmd.Flags().BoolVar(&reduce, "reduce", false, "write a small module that still has the first difference")
	out.flag(cmd)
	return cmd
}

func (r *runner) compare(path string, reduce bool) error {
	ctx := r.cmd.Context()
	c, err := r.newCase(path)
	if err = cmp.Or(err, r.in.checkDataIsUsed()); err != nil {
		return err
	}
	dev, kind, err := choice.Open(ctx, r.device, r.sim)
	if err != nil {
		return err
	}
	defer dev.Close()
	if kind == choice.GPU {
		c.GPU = dev
	}
	var results, differing []compare.Result
	err = c.Run(ctx, func(result compare.Result) {
		if results = append(results, result); result.Difference != "" {
			differing = append(differing, result)
		}
		fmt.Fprintln(r.out, result)
	})
	if d := (ir.Diagnostic{}); errors.Is(err, device.ErrFault) && errors.As(err, &d) {
		r.in.show(ir.Diagnostics{d})
		return errors.Errorf("kernel %s failed on the simulator before any back end had it", c.Kernel)
	}
	if err != nil || len(differing) == 0 {
		return err
	}
	if reduce {
		text, err := c.Reduce(ctx, results)
		if err == nil {
			err = r.in.out.write(r.cmd, r.report(differing[0], c.Kernel)+text)
		}
		if err != nil {
			return err
		}
	}
	return errors.Errorf("%d of %d runs differ from the IR", len(differing), len(results))
}

func (r *runner) newCase(path string) (*compare.Case, error) {
	m, err := r.in.load(path)
	if err != nil {
		return nil, err
	}
	if r.compile.Link, err = r.in.libraries(); err != nil {
		return nil, err
	}
	var linked []*ir.Module
	for _, lib := range r.compile.Link {
		if lib.Module != nil {
			linked = append(linked, lib.Module)
		}
	}
	described, err := nvptx.Describe(m, linked...)
	if err != nil {
		return nil, err
	}
	name, err := r.kernelName(described.Kernels)
	return &compare.Case{Module: m, Kernel: name, Config: r.config, Compile: r.compile, Sim: r.sim, Bind: r.bind}, err
}

func (r *runner) bind(dev *device.Device, k *nvptx.Kernel) (args []any, buffers []compare.Buffer, err error) {
	values, err := runarg.Bind(dev, k, r.args)
	for i, v := range values {
		args, buffers = append(args, v.Launch), append(buffers, v.Buffers(runarg.Label(k, i))...)
	}
	return args, buffers, err
}

// report returns the comments that start a reduced module.
func (r *runner) report(wrong compare.Result, kernel string) string {
	launch := fmt.Sprintf("--kernel %s --grid %s --block %s", kernel, (*dimFlag)(&r.config.Grid).text(), (*dimFlag)(&r.config.Block).text())
	if r.config.Cluster != (device.Dim{}) {
		launch += " --cluster " + (*dimFlag)(&r.config.Cluster).text()
	}
	if r.config.Shared > 0 {
		launch += fmt.Sprint(" --shared ", r.config.Shared)
	}
	for _, arg := range r.argTexts {
		launch += " --arg '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	text := fmt.Sprintf("%s differs from what this module means. To see it:\ngonvvm compare FILE %s", wrong.Name, launch)
	return "; " + strings.NewReplacer("\n", "\n; ", "\r", " ").Replace(text) + "\n\n"
}
