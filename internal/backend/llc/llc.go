// Package llc compiles with LLVM's tools, joined by pipes:
//
//	[llvm-link |] opt -O3 | llc
package llc

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/proc"
)

// Compiler is the llc at an absolute path.
type Compiler struct{ Path string }

// namesPipes is set where a tool can open an inherited pipe as /dev/fd/N.
const namesPipes = runtime.GOOS != "windows"

// Compile implements [backend.Compiler].
func (c Compiler) Compile(ctx context.Context, job *backend.Job) (ptx, log string, err error) {
	in, err := c.install(ctx)
	if err != nil {
		return "", "", err
	}
	version := min(job.PTX, slices.Max(in.ptx)) // see labelledPTX
	machine := []string{"-mcpu=" + job.Arch.String(), fmt.Sprintf("-mattr=+ptx%d", version)}
	opt := command(ctx, in.opt, slices.Concat(machine, []string{"-O3", "-o", "-"})...)
	llc := command(ctx, in.llc, slices.Concat(machine, numerics(job.Numerics), []string{"-O3", "-o", "-"})...)
	stages := []*exec.Cmd{opt, llc}
	if job.LineInfo {
		llc.Args = append(llc.Args, "-dwarf-directory=0") // or llc 14 writes a .file that ptxas refuses
	}

	if job.Libdevice != "" {
		// The module comes first: --only-needed takes from the others what it lacks.
		link := command(ctx, in.link, "--only-needed", "--internalize", "--suppress-warnings", "-o", "-", "-", job.Libdevice)
		stages = []*exec.Cmd{link, opt, llc}
		if in.major >= firstReflect {
			opt.Args = append(opt.Args, "-nvvm-reflect-add=__CUDA_PREC_SQRT="+backend.Bit(!job.Approximate))
		} else {
			answers, err := filledPipe(reflectModule(job))
			if err != nil {
				return "", "", err
			}
			defer proc.Close(answers)
			link.Args = append(link.Args, fmt.Sprintf("/dev/fd/%d", proc.Inherit(link, answers)))
			opt.Args = append(opt.Args, "-nvvm-reflect-enable=false")
		}
	}

	out, log, err := proc.Pipe(job.IR, stages...)
	if err == nil && strings.Contains(log, "is not a recognized") {
		err = errors.New("it ignored the target or PTX version that it was asked for")
	}
	if ptx = string(out); version != job.PTX {
		ptx = strings.Replace(ptx, "\n.version "+version.String(), "\n.version "+job.PTX.String(), 1)
	}
	return ptx, log, err
}

func command(ctx context.Context, tool string, args ...string) *exec.Cmd {
	cmd := proc.Command(ctx, tool, args...)
	// After a crash LLVM would spend seconds on naming its own stack frames.
	cmd.Env = append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1", "LLVM_DISABLE_CRASH_REPORT=1")
	return cmd
}

// numerics returns llc's flags. Flushing to zero is stated in the IR.
func numerics(n backend.Numerics) []string {
	var flags []string
	if n.Contract {
		flags = append(flags, "-fp-contract=fast")
	}
	if n.Approximate {
		flags = append(flags, "-nvptx-prec-divf32=1", "-nvptx-prec-sqrtf32=0")
	}
	return flags
}

// reflectModule defines the function through which libdevice asks about its
// options. Before LLVM 21 the pass that answers cannot be told __CUDA_PREC_SQRT and
// says 0, which makes sqrtf, hypotf and others approximate. Once inlined, this
// definition folds to a constant: the letter after "__CUDA_" tells the keys apart.
func reflectModule(job *backend.Job) string {
	return fmt.Sprintf(`target datalayout = %q
target triple = %q

define i32 @__nvvm_reflect(i8* %%key) alwaysinline nounwind {
  %%at = getelementptr i8, i8* %%key, i64 7
  %%letter = load i8, i8* %%at
  switch i8 %%letter, label %%other [ i8 %d, label %%arch  i8 %d, label %%ftz  i8 %d, label %%prec ]
arch:
  ret i32 %d
ftz:
  ret i32 %s
prec:
  ret i32 %s
other:
  ret i32 0
}
`, ll.DataLayout, ll.Triple, 'A', 'F', 'P', job.Arch.SM()*10, backend.Bit(job.FlushToZero), backend.Bit(!job.Approximate))
}

// filledPipe returns a pipe from which text can be read. It must fit the pipe's buffer.
func filledPipe(text string) (*os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, errors.WithStack(err)
	}
	defer proc.Close(w)
	if _, err := w.WriteString(text); err != nil {
		proc.Close(r)
		return nil, errors.WithStack(err)
	}
	return r, nil
}
