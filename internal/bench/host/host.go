// Package host holds the benchmarks that need no GPU.
package host

import "github.com/gonvvm/gonvvm/internal/bench/measure"

// Benchmarks returns them in the order of the report.
func Benchmarks() []measure.Benchmark { return nil }
