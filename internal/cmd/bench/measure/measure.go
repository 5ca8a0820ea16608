// Package measure holds what the benchmarks share: their results, and how two
// contenders are timed against each other.
package measure

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// Row is one result. Ours and Baseline are costs, so less is better.
type Row struct {
	Name     string  `json:"name"`
	Ours     float64 `json:"ours"`
	Baseline float64 `json:"baseline"`
	// Ratio is Baseline / Ours: above 1 when we are faster.
	Ratio float64 `json:"ratio"`
	// Unit is "" for seconds.
	Unit string `json:"unit,omitempty"`
	// Note is for the table, such as a rate or the winning variant.
	Note string `json:"note,omitempty"`
}

// Times returns the row for two durations.
func Times(name string, ours, baseline time.Duration) Row {
	return Costs(name, ours.Seconds(), baseline.Seconds())
}

// Costs returns the row for two costs.
func Costs(name string, ours, baseline float64) Row {
	return Row{Name: name, Ours: ours, Baseline: baseline, Ratio: baseline / ours}
}

// Benchmark checks its results and then times them. Its first row has its name.
type Benchmark struct {
	Name string
	Run  func(context.Context) ([]Row, error)
}

// Sample does one round of a contender's work and returns how long it took.
type Sample func() (time.Duration, error)

// Wall returns the sample that times work by the host's clock.
func Wall(work func() error) Sample {
	return func() (time.Duration, error) {
		start := time.Now()
		err := work()
		return time.Since(start), err
	}
}

// Medians warms each contender up and returns its median over so many rounds. They take
// turns in a shuffled order, so that a drift or a swing in load or clock rate falls on all alike.
func Medians(ctx context.Context, rounds int, contenders ...Sample) ([]time.Duration, error) {
	times := make([][]time.Duration, len(contenders))
	random := rand.New(rand.NewPCG(1, 1))
	for round := range rounds + 1 {
		for _, i := range random.Perm(len(contenders)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			elapsed, err := contenders[i]()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				times[i] = append(times[i], elapsed)
			}
		}
	}
	medians := make([]time.Duration, len(times))
	for i, t := range times {
		slices.Sort(t)
		medians[i] = t[len(t)/2]
	}
	return medians, nil
}
