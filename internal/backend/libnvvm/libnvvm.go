// Package libnvvm compiles with NVIDIA's libNVVM, without cgo.
//
// The library can crash, hang or call exit, so it normally runs in a child: this
// program, started again and taken over by an init function (see child.go).
package libnvvm

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Compiler is the libNVVM at an absolute path.
type Compiler struct {
	Path string
	// InProcess loads the library into this process, where it cannot be interrupted.
	InProcess bool
	Cache     *cache.Cache
}

// emptyModule is compiled to learn about the library, which has no call that
// tells its release or its targets.
const emptyModule = `target datalayout = "` + ll.DataLayout + `"
target triple = "` + ll.Triple + `"
!nvvmir.version = !{!0}
!0 = !{i32 2, i32 0}
`

// The newest LLVM whose bitcode is offered to each of the library's two back ends. The
// older one is LLVM 7's, but takes most later bitcode that has typed pointers.
const (
	lastTypedLLVM = 14
	modernLLVM    = 19
)

var (
	probes backend.Memo[backend.Abilities]

	releaseLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`release (\d+\.\d+)`) })
	errorLine   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\berror:`) })
)

// Probe implements [backend.Compiler].
func (c Compiler) Probe(ctx context.Context, arch target.Arch) (backend.Abilities, error) {
	if !c.InProcess {
		if err := canStartChild(); err != nil {
			return backend.Abilities{}, err
		}
	}
	return probes.Get(c.Path, arch.String(), func() (backend.Abilities, error) { return c.probe(ctx, arch) })
}

func (c Compiler) probe(ctx context.Context, arch target.Arch) (backend.Abilities, error) {
	a := backend.Abilities{Name: "libNVVM", Dialect: lower.NVVM7, Backend: intrinsics.LibNVVM7, LinksLibdevice: true, WritesLTO: true}
	a.NewestProducer = lastTypedLLVM
	if arch.SM() >= target.SM100.SM() {
		a.Dialect, a.Backend, a.NewestProducer = lower.Opaque, intrinsics.LibNVVMModern, modernLLVM
	}
	r, err := c.run(ctx, &backend.Job{IR: []byte(emptyModule), Arch: arch})
	if r.Status == statusInvalidOption && arch != target.Default {
		other, err := c.Probe(ctx, target.Default)
		return backend.Abilities{Name: other.Name}, err
	}
	if err != nil {
		if first, _, _ := strings.Cut(strings.TrimSpace(r.Log), "\n"); first != "" {
			err = errors.Wrap(err, first)
		}
		return a, err
	}
	out, err := ptx.Scan(r.Output)
	if err != nil {
		return a, err
	}
	if match := releaseLine().FindStringSubmatch(r.Output); match != nil {
		a.Name += " " + match[1]
	}
	if out.Target == arch.String() {
		a.PTX = []target.PTX{out.Version}
	}
	return a, nil
}

// Compile implements [backend.Compiler].
func (c Compiler) Compile(ctx context.Context, job *backend.Job) (output, log string, err error) {
	r, err := c.run(ctx, job)
	return r.Output, r.Log, err
}

func (c Compiler) run(ctx context.Context, job *backend.Job) (r response, err error) {
	req := &request{Library: c.Path, IR: job.IR, Libdevice: job.Libdevice, Options: []string{
		"-arch=compute_" + strings.TrimPrefix(job.Arch.String(), "sm_"),
		"-fma=" + backend.Bit(job.Contract),
		"-ftz=" + backend.Bit(job.FlushToZero),
		"-prec-div=" + backend.Bit(!job.Approximate),
		"-prec-sqrt=" + backend.Bit(!job.Approximate),
	}}
	if job.Milder == 3 {
		req.Options = append(req.Options, "-opt=0")
	}
	if job.Debug && job.LineInfo {
		req.Options = append(req.Options, "-g")
	}
	req.Modules, req.Libraries = job.Modules, job.Libraries
	if req.Binary = job.LTO; job.LTO {
		req.Options = append(req.Options, "-gen-lto")
	}
	req.Options = append(req.Options, flagsFor(job.Workarounds)...)
	key := func() cache.Key {
		return cache.Key{}.Tool(c.Path).Text(req.Options...).File(job.Libdevice).Bytes(job.IR).Bytes(job.Modules...).Bytes(job.Libraries...)
	}
	e, err := c.Cache.Do(ctx, key, func() (_ cache.Entry, err error) {
		r, err = c.serve(ctx, req)
		return cache.Entry{Output: r.Output, Log: r.Log}, err
	})
	r.Output, r.Log = e.Output, e.Log
	return r, err
}

func (c Compiler) serve(ctx context.Context, req *request) (r response, err error) {
	switch {
	case ctx.Err() != nil:
		err = errors.WithStack(ctx.Err())
	case c.InProcess:
		r = req.serve()
	default:
		r, err = workers.serve(ctx, req)
	}
	switch {
	case err != nil:
	case r.Failure != "":
		err = errors.New(r.Failure)
	case errorLine().MatchString(r.Log):
		err = errors.New("it reported success, but logged an error")
	}
	return r, err
}
