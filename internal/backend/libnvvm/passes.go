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

func isModern(arch target.Arch) bool { return arch.SM() >= target.SM100.SM() }

// avoid returns the options for a job's work-arounds. From sm_100 on no option switches the splitting of loops off,
// so the job then also needs the one from withoutSplitting.
func avoid(job *backend.Job) (options []string, needsPipeline bool) {
	for _, f := range flags {
		if job.Workarounds.Has(f.bug) {
			options = append(options, strings.Fields(f.options)...)
		}
	}
	switch {
	case !job.Workarounds.Has(workaround.IndexSplit):
	case !isModern(job.Arch):
		options = append(options, "-Xopt", "-disable-loop-index-splitting")
	default:
		needsPipeline = job.Milder < 3 && !job.LTO && canStartChild() == nil // the first two do not split
	}
	return options, needsPipeline
}

var pipelines backend.Memo[string]

// withoutSplitting returns the option that has the library run all of its usual passes but that one.
func (c Compiler) withoutSplitting(ctx context.Context) (string, error) {
	pipeline, err := pipelines.Get(c.Path, "", func() (string, error) { return c.askPipeline(ctx) })
	return "-opt-passes=" + strings.ReplaceAll(pipeline, ",loop(loop-index-split)", ""), errors.WithMessage(err, "asking for its passes")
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
