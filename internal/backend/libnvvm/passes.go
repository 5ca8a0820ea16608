package libnvvm

import (
	"context"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// flags are the options that avoid the library's bugs.
var flags = []struct {
	bug     *workaround.Workaround
	options string
}{
	{workaround.ReusedLocal, "-Xopt -reuse-lmem-very-long-live-range=0"},
	{workaround.StrictAliasing, "-Xopt -strict-aliasing=0"},
	{workaround.TrackedTripCount, "-Xopt -track-trip-count-more=0 -Xllc -track-trip-count-more=0"},
	{workaround.ExtendedDifference, "-Xllc -do-sign-ext-simplify=0"},
	{workaround.ExtendedCounter, "-Xllc -lsr-sxtopt=0"},
	{workaround.ExtendedOffset, "-Xllc -ignore-signed-32-bit-overflow=0"},
}

// faultyPasses are left out. The compiler up to sm_90a has an option for that. The later one must be given its whole pipeline without the pass.
var faultyPasses = []struct {
	bug          *workaround.Workaround
	option, name string
}{
	{workaround.IndexSplit, "-disable-loop-index-splitting", "loop(loop-index-split)"},
	{workaround.PropagatedAlignment, "-disable-propagate-alignment", "propagate-alignment"},
}

func isModern(arch target.Arch) bool { return arch.SM() >= target.SM100.SM() }

// avoid returns the options for a job's work-arounds, and the passes to take out of the pipeline.
func avoid(job *backend.Job) (options, passes []string) {
	for _, f := range flags {
		if job.Workarounds.Has(f.bug) {
			options = append(options, strings.Fields(f.options)...)
		}
	}
	for _, p := range faultyPasses {
		switch {
		case !job.Workarounds.Has(p.bug):
		case !isModern(job.Arch):
			options = append(options, "-Xopt", p.option)
		case job.Milder < 3 && !job.LTO && canStartChild() == nil: // the first two run no such pass
			passes = append(passes, p.name)
		}
	}
	return options, passes
}

var pipelines backend.Memo[string]

// pipelineWithout returns the option that has the library run its usual passes, less some.
func (c Compiler) pipelineWithout(ctx context.Context, passes []string) (string, error) {
	pipeline, err := pipelines.Get(c.Path, "", func() (string, error) { return c.askPipeline(ctx) })
	for _, name := range passes {
		pipeline = strings.ReplaceAll(pipeline, ","+name+",", ",")
	}
	return "-opt-passes=" + pipeline, errors.WithMessage(err, "asking for its passes")
}

// askPipeline has a child of its own print it. The library never flushes its output, so that is repeated until the first line must be out.
func (c Compiler) askPipeline(ctx context.Context) (string, error) {
	const times = 5
	w, err := startWorker()
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, w.kill)()
	req := &request{Library: c.Path, IR: []byte(emptyModule), Options: []string{"-arch=compute_100", "-Xopt", "-print-pipeline-passes"}}
	for i := 0; i < times && err == nil; i++ {
		_, _, err = w.exchange(req)
	}
	w.stop()
	for line := range strings.Lines(w.output.String()) { // an init function may have printed something first
		if strings.Contains(line, ",globaldce,") && strings.HasSuffix(line, "\n") {
			return strings.TrimSpace(line), nil
		}
	}
	if ctx.Err() != nil {
		return "", errors.WithStack(ctx.Err())
	}
	return "", errors.Errorf("it does not print them (%v): %.200q", err, w.output.String())
}
