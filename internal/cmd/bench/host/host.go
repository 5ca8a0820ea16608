// Package host holds the benchmarks that need no GPU. docs/performance.md gives their method.
package host

import (
	"runtime"
	"time"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// arch is the target of all benchmarks.
const arch = target.SM90

// Benchmarks returns them in the order of the report.
func Benchmarks() []measure.Benchmark {
	return []measure.Benchmark{
		{Name: "emit", Run: emit},
		{Name: "emit-typed", Run: emitTyped},
		{Name: "parse", Run: parseText},
		{Name: "compile", Run: compile},
		{Name: "cache", Run: cacheHit},
		scale("scale-instructions", mixed),
		scale("scale-blocks", branches),
		scale("scale-kernels", manyKernels),
		{Name: "memory", Run: memory},
		{Name: "startup", Run: startup},
	}
}

// collected is [measure.Wall] after a collection, so that work pays for its own garbage alone.
func collected(work func() error) measure.Sample {
	return func() (time.Duration, error) {
		runtime.GC()
		return measure.Wall(work)()
	}
}
