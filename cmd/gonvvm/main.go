// Command gonvvm checks, compiles and runs GPU kernels. It reads Go source, LLVM IR and templates of either.
//
//	gonvvm doctor                      # show the compilers and GPUs of this machine
//	gonvvm verify kernels.go           # report every error
//	gonvvm ptx kernels.go --arch sm_90 # compile
//	gonvvm run kernels.go --grid 1 --block 32 --arg 'f32[32]'
//	gonvvm gen kernels.go --package kernels -o kernels_gen.go
//
// "gonvvm help" lists all commands. Without a GPU, kernels run on a simulator.
//
// The exit status is 0 on success, 1 for an error in the input, a failed run or an
// interrupt, and 2 for wrong usage.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/internal/base/temporary"
	"github.com/gonvvm/gonvvm/nvptx"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// run carries out one command line and returns the exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	defer nvptx.Shutdown()

	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.As(err, new(failure)) {
		if !errors.Is(err, errShown) {
			fmt.Fprintln(stderr, "gonvvm:", err)
		}
		return exitFailure
	}
	fmt.Fprintf(stderr, "gonvvm: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
	return exitUsage
}

// version returns that of the module, as the go command has recorded it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gonvvm",
		Short: "Build NVVM IR, compile it to PTX and run it",
		Long: `Build NVVM IR, compile it to PTX and run it.

A FILE is Go source (.go, or the folder of a package), IR (.ll), a template of either
(.go.tmpl, .ll.tmpl), bitcode, or - for standard input.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(*cobra.Command, []string) error { return errors.New("name a command") },
	}
	root.AddCommand(irCommand(), ptxCommand(), buildCommand(), genCommand(), verifyCommand(), runCommand(), compareCommand(), intrinsicsCommand(), doctorCommand())
	return root
}

// failure is an error from a command's work. Any other error is wrong usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// work adapts the body of a command. Check flags before it, in Args or PreRunE.
func work(body func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		timeout, _ := cmd.Flags().GetDuration("timeout") // not every command has it
		if timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
			cmd.SetContext(ctx)
		}
		switch err := await(ctx, func() error { return body(cmd, args) }); {
		case err == nil:
			return nil
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return failure{errors.Errorf("%s did not end within the --timeout of %v", cmd.Name(), timeout)}
		case ctx.Err() != nil:
			return failure{errors.Errorf("%s was interrupted", cmd.Name())}
		default:
			return failure{err}
		}
	}
}

// await runs body, but leaves it behind soon after ctx has ended. Only the end of the
// process stops a GPU's kernel, the wait for a pipe, or a template.
func await(ctx context.Context, body func() error) error {
	const grace = 250 * time.Millisecond // for it to kill its compilers
	done := make(chan error, 1)
	go func() { done <- body() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(grace):
		temporary.RemoveAll()
		return ctx.Err()
	}
}
