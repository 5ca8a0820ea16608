package llc

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/proc"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// linker makes the runs of llvm-link for one job, and holds what they read.
type linker struct {
	path    string
	dir     *proc.Scratch // only a job with several inputs needs files
	answers *os.File
}

func (l *linker) close() {
	if l.dir != nil {
		l.dir.Remove()
	}
	if l.answers != nil {
		proc.Close(l.answers)
	}
}

func (l *linker) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := Command(ctx, l.path, append([]string{"--suppress-warnings"}, args...)...)
	if l.dir != nil {
		l.dir.Enter(cmd)
	}
	return cmd
}

// stages returns the commands that read the job's IR and add the rest to it.
func (l *linker) stages(ctx context.Context, job *backend.Job, reflect string) (stages []*exec.Cmd, log string, err error) {
	modules, err := l.store("module", job.Modules)
	if err != nil {
		return nil, "", err
	}
	libraries, err := l.store("library", job.Libraries)
	if err != nil {
		return nil, "", err
	}
	if len(modules) > 0 {
		stages = append(stages, l.command(ctx, append([]string{"-o", "-", "-"}, modules...)...))
	}
	if len(libraries) > 1 { // each file is searched once, so as one they can call each other in any order
		if _, log, err := proc.Pipe(nil, l.command(ctx, append([]string{"-o", "libraries"}, libraries...)...)); err != nil {
			return nil, log, err
		}
		libraries = []string{"libraries"}
	}
	if job.Libdevice != "" {
		libraries = append(libraries, job.Libdevice)
	}
	if len(libraries) == 0 {
		return stages, "", nil
	}
	// The module comes first: --only-needed takes from the others what it lacks.
	link := l.command(ctx, append([]string{"--only-needed", "--internalize", "-o", "-", "-"}, libraries...)...)
	if reflect != "" {
		if l.answers, err = filledPipe(reflect); err != nil {
			return nil, "", err
		}
		link.Args = append(link.Args, fmt.Sprintf("/dev/fd/%d", proc.Inherit(link, l.answers)))
	}
	return append(stages, link), "", nil
}

func (l *linker) store(stem string, inputs [][]byte) (names []string, err error) {
	for i, data := range inputs {
		if l.dir == nil {
			dir, err := proc.NewScratch()
			if err != nil {
				return nil, err
			}
			l.dir = &dir
		}
		names = append(names, fmt.Sprint(stem, i+1))
		if err := l.dir.Write(names[i], data); err != nil {
			return nil, err
		}
	}
	return names, nil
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
