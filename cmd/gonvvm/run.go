package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/cmd/gonvvm/internal/runarg"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/choice"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

func runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run FILE --grid X[,Y,Z] --block X[,Y,Z] --arg V...",
		Short: "Run a kernel on the GPU or the simulator",
		Long: `Launch a kernel once, and print its arguments as it left them. FILE is Go source, IR, bitcode, a
template, PTX, or an artifact of gonvvm build. Give one --arg for each parameter;
a slice takes a buffer, and has its length:

  2.5, -3, 0xff, true    a number, of the parameter's type
  i32[128]               a buffer of zeros: i8 to i64, u8 to u64, f16, bf16, f32, f64 or bool
  f32[]=1,2,3            a buffer of these values
  f32[8]=1               a buffer with this value in each element
  @file.npy              a buffer from numpy.save
  null                   a null pointer or a nil slice
  {1,2.5}                a struct, vector or array; quote it for the shell`,
		Example: `  gonvvm run saxpy.ll --grid 1 --block 32 --arg 3 --arg 2.5 --arg 'f32[]=1,2,3' --arg 'f32[3]=1'
  gonvvm run sums.go --kernel sum --grid 64 --block 256 --arg @x.npy --arg 'f32[64]' --device sim --json`,
		Args: flags.check,
		RunE: work(func(cmd *cobra.Command, args []string) error {
			r := runner{runFlags: flags, cmd: cmd, in: newInputs(cmd, output{}), out: cmd.OutOrStdout()}
			return r.in.explain(r.run(args[0]))
		}),
	}
	flags.declare(cmd)
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, `print {"device": ..., "args": [...]} with every element`)
	cmd.Flags().BoolVar(&flags.profile, "profile", false, "run on the simulator, and print each line's sectors, bank conflicts and active lanes")
	return cmd
}

// runner carries out one launch.
type runner struct {
	runFlags
	cmd *cobra.Command
	in  *inputs
	out io.Writer

	dev  *device.Device
	kind choice.Kind
}

func (r *runner) run(path string) error {
	load, err := r.loader(path)
	if err = cmp.Or(err, r.in.checkDataIsUsed()); err != nil {
		return err
	}
	ctx := r.cmd.Context()
	if err := r.open(ctx); err != nil {
		return err
	}
	return cmp.Or(r.launch(ctx, load), r.dev.Close())
}

// open opens the device. With --json, it keeps the kernel's printf out of the result.
func (r *runner) open(ctx context.Context) (err error) {
	stderr := r.cmd.ErrOrStderr()
	r.sim.Arch, r.sim.Stdout = r.compile.Arch, r.out
	if r.asJSON {
		r.sim.Stdout = stderr
	}
	if r.profile {
		r.device, r.sim.Profile = choice.Sim, new(sim.Profile)
	}
	if r.dev, r.kind, err = choice.Open(ctx, r.device, r.sim); err != nil || r.kind == choice.Sim {
		return err
	}
	for _, name := range simulatorFlags {
		if r.cmd.Flags().Changed(name) {
			fmt.Fprintf(stderr, "gonvvm: warning: --%s has no effect on a GPU; add --device sim\n", name)
		}
	}
	if r.asJSON {
		r.out, err = reserveStdout(r.out)
	}
	return err
}

// loader puts the input on the device, once that is open.
type loader func(context.Context) (*device.Module, error)

func (r *runner) loader(path string) (loader, error) {
	f, err := r.in.read(path)
	if err != nil {
		return nil, err
	}
	if r.compile.Link, err = r.in.libraries(); err != nil {
		return nil, err
	}
	if !f.isArtifact() && !f.isPTX() {
		m, err := r.in.module(f)
		return func(ctx context.Context) (*device.Module, error) { return r.dev.Compile(ctx, m, r.compile) }, err
	}
	if len(r.compile.Link) > 0 {
		return nil, errors.Errorf("%s is compiled already; give --link to gonvvm build", f.name)
	}
	if f.isPTX() {
		p, err := nvptx.ParsePTX(f.name, f.text)
		return func(context.Context) (*device.Module, error) { return r.dev.Load(p) }, err
	}
	var a nvptx.Artifact
	if err = a.UnmarshalBinary([]byte(f.text)); err == nil && r.compile.Arch != 0 {
		a.Programs[0], err = a.For(r.compile.Arch)
		a.Programs = a.Programs[:1]
	}
	return func(context.Context) (*device.Module, error) { return r.dev.Load(a.Programs...) }, errors.WithMessage(err, f.name)
}

func (r *runner) launch(ctx context.Context, load loader) error {
	mod, err := load(ctx)
	if err != nil {
		return err
	}
	program := mod.Program()
	r.in.show(program.Warnings)
	name, err := r.kernelName(program.Kernels)
	if err != nil {
		return err
	}
	k, err := mod.Kernel(name)
	if err != nil {
		return err
	}
	described, _ := program.Kernel(name) // the module has just found it
	values, err := runarg.Bind(r.dev, described, r.args)
	if err != nil {
		return err
	}
	args := make([]any, len(values))
	for i, v := range values {
		args[i] = v.Launch
	}
	if err := k.Launch(r.config, args...); err != nil {
		return err
	}
	if err := r.dev.Synchronize(); err != nil {
		if d := (ir.Diagnostic{}); errors.As(err, &d) {
			d.Hint = strings.ReplaceAll(d.Hint, "sim.Options.MaxSteps", "--max-steps")
			r.in.show(ir.Diagnostics{d})
			return errors.Errorf("kernel %s failed on %s", name, r.dev.Info().Name)
		}
		return err
	}

	w := bufio.NewWriter(r.out)
	if r.asJSON {
		err = r.writeJSON(w, values)
	} else {
		fmt.Fprintf(r.cmd.ErrOrStderr(), "ran %s on %s\n", name, r.dev.Info().Name)
		if err = writeShort(w, described, values); r.profile {
			writeProfile(w, r.sim.Profile.Lines())
		}
	}
	return cmp.Or(err, errors.WithStack(w.Flush()))
}

func (r *runner) kernelName(kernels []nvptx.Kernel) (string, error) {
	var names []string
	for _, k := range kernels {
		names = append(names, k.Name)
	}
	switch {
	case len(names) == 0:
		return "", errors.New("the module has no kernel; mark one, as in: define ptx_kernel void @name(...)")
	case r.kernel == "" && len(names) > 1:
		return "", errors.Errorf("the module has %d kernels; name one with --kernel: %.400s", len(names), strings.Join(names, ", "))
	}
	return cmp.Or(r.kernel, names[0]), nil
}

func (r *runner) writeJSON(w *bufio.Writer, values []runarg.Value) error {
	name, err := json.Marshal(r.dev.Info().Name)
	if err != nil {
		return errors.WithStack(err)
	}
	fmt.Fprintf(w, `{"device": %q, "name": %s, "args": [`, r.kind, name)
	for i, v := range values {
		if i > 0 {
			fmt.Fprint(w, ", ")
		}
		if err := v.WriteJSON(w); err != nil {
			return err
		}
	}
	if fmt.Fprint(w, "]"); r.profile {
		profile, err := profileJSON(r.sim.Profile.Lines())
		if err != nil {
			return err
		}
		fmt.Fprintf(w, `, "profile": %s`, profile)
	}
	fmt.Fprintln(w, "}")
	return nil
}

func writeShort(w *bufio.Writer, k *nvptx.Kernel, values []runarg.Value) error {
	for i, v := range values {
		fmt.Fprintf(w, "%s = ", runarg.Label(k, i))
		if err := v.WriteShort(w); err != nil {
			return err
		}
		fmt.Fprintln(w)
	}
	return nil
}
