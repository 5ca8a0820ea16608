package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func TestWrongUsage(t *testing.T) {
	for _, args := range []string{"", "cpu", "host more", "host -llc x", "gpu -run ("} {
		var stderr strings.Builder
		if status := run(t.Context(), strings.Fields(args), io.Discard, &stderr); status != 2 || !strings.Contains(stderr.String(), usage) {
			t.Errorf("%q: status %d, and %q", args, status, &stderr)
		}
	}
}

func TestAFailureLeavesTheOtherRows(t *testing.T) {
	samples := func(times ...int) measure.Sample {
		return func() (first time.Duration, _ error) {
			first, times = time.Duration(times[0])*time.Second, times[1:]
			return first, nil
		}
	}
	good := func(ctx context.Context) ([]measure.Row, error) {
		times, err := measure.Medians(ctx, 3, samples(99, 1, 7, 2), samples(0, 8, 9, 5)) // the first is the warm-up
		return []measure.Row{measure.Times("good", times[0], times[1])}, err
	}
	bad := func(context.Context) ([]measure.Row, error) { return nil, errors.New("wrong result") }
	all := []measure.Benchmark{{Name: "bad", Run: bad}, {Name: "good", Run: good}, {Name: "other"}}
	rows, err := collect(t.Context(), all, regexp.MustCompile("d$"), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "[bad]") {
		t.Errorf("got %v", err)
	}
	var out strings.Builder
	var got []map[string]any
	must.Succeed(t, report(&out, rows, true))
	must.Succeed(t, json.Unmarshal([]byte(out.String()), &got))
	if diff := cmp.Diff([]map[string]any{{"name": "good", "ours": 2.0, "baseline": 8.0, "ratio": 4.0}}, got); diff != "" {
		t.Error(diff)
	}
}
