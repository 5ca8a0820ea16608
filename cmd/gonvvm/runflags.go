package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/cmd/gonvvm/internal/runarg"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/nvptx"
)

// runFlags are what the command line asks of gonvvm run and gonvvm compare.
type runFlags struct {
	kernel          string
	config          device.Config
	args            []runarg.Spec
	device          choice.Kind
	sim             sim.Options
	compile         nvptx.Options
	timeout         time.Duration
	asJSON, profile bool

	argTexts []string
}

// simulatorFlags mean nothing to a GPU.
var simulatorFlags = []string{"seed", "no-race-checks", "max-steps"}

func (f *runFlags) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.kernel, "kernel", "", "the kernel's `name`, unless there is only one")
	flags.Var((*dimFlag)(&f.config.Grid), "grid", "blocks in the grid")
	flags.Var((*dimFlag)(&f.config.Block), "block", "threads in a block")
	flags.Var((*dimFlag)(&f.config.Cluster), "cluster", "blocks in a cluster, on sm_90 and later")
	flags.IntVar(&f.config.Shared, "shared", 0, "`bytes` of dynamic shared memory for each block")
	flags.StringArrayVar(&f.argTexts, "arg", nil, "the `value` of the next parameter")
	flags.TextVar(&f.device, "device", choice.Auto, "the `kind` of device: gpu, sim, or auto for $"+choice.Variable+" or else the GPU if there is one")
	flags.DurationVar(&f.timeout, "timeout", 0, "give up after this `time`, such as 30s (default never)")
	flags.Uint64Var(&f.sim.Seed, "seed", 0, "vary the simulator's schedule by this `number`")
	flags.BoolVar(&f.sim.NoRaceChecks, "no-race-checks", false, "have the simulator look for neither races nor reads of unwritten memory")
	flags.Int64Var(&f.sim.MaxSteps, "max-steps", 0, "have the simulator end an endless kernel after this `number` of steps")
	inputFlags(cmd)
	archFlag(cmd, &f.compile.Arch, "the GPU's, or the best in an artifact; sm_90 on the simulator")
	compileFlags(cmd, &f.compile)
}

// check finds wrong usage, and reads the arguments.
func (f *runFlags) check(cmd *cobra.Command, files []string) error {
	switch {
	case len(files) > 1 && len(f.argTexts) > 0:
		return errors.Errorf("name one file, not %.60q; each value needs its own --arg, and quotes if it has braces or spaces", files)
	case len(files) != 1:
		return oneFile(cmd, files)
	case f.config.Grid == device.Dim{} || f.config.Block == device.Dim{}:
		return errors.New("give the shape of the launch, as in --grid 1 --block 256")
	case f.profile && f.device == choice.GPU:
		return errors.New("--profile counts on the simulator; leave out --device gpu, or use ncu")
	case f.config.Shared < 0 || f.timeout < 0 || f.sim.MaxSteps < 0:
		return errors.New("--shared, --timeout and --max-steps cannot be negative")
	}
	for i, text := range f.argTexts {
		spec, err := runarg.Parse(text)
		if err != nil {
			return errors.WithMessagef(err, "--arg %d, %.40q", i+1, text)
		}
		f.args = append(f.args, spec)
	}
	return nil
}

// dimFlag is the extent of a grid, block or cluster.
type dimFlag device.Dim

func (*dimFlag) String() string { return "" }
func (*dimFlag) Type() string   { return "X[,Y,Z]" }

func (d *dimFlag) text() string {
	return strings.TrimSuffix(strings.TrimSuffix(fmt.Sprintf("%d,%d,%d", d.X, d.Y, d.Z), ",1"), ",1")
}

func (d *dimFlag) Set(text string) error {
	axes := [3]int{1, 1, 1}
	for i, part := range strings.Split(text, ",") {
		n, err := strconv.ParseInt(strings.TrimSpace(part), 10, 32)
		if err != nil || n < 1 || i == len(axes) {
			return errors.New("write one to three numbers from 1 to 2147483647, as in 256 or 16,16")
		}
		axes[i] = int(n)
	}
	*d = dimFlag{X: axes[0], Y: axes[1], Z: axes[2]}
	return nil
}
