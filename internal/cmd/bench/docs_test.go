package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/testing/must"
)

var update = flag.Bool("update", false, "rewrite the chart, and the figures in docs/performance.md")

const docs = "../../../docs/"

// recorded returns the rows of the last recorded runs, by name.
func recorded(t *testing.T) map[string]measure.Row {
	t.Helper()
	all := map[string]measure.Row{}
	for _, file := range []string{"speed-gpu.json", "speed-host.json"} {
		var rows []measure.Row
		must.Succeed(t, json.Unmarshal(must.Get(os.ReadFile(docs+file)), &rows))
		for _, r := range rows {
			all[r.Name] = r
		}
	}
	return all
}

func keepCurrent(t *testing.T, file, want string) {
	t.Helper()
	if *update {
		must.Succeed(t, os.WriteFile(docs+file, []byte(want), 0o644))
	}
	if string(must.Get(os.ReadFile(docs+file))) != want {
		t.Errorf("docs/%s does not have the recorded figures; run go test ./internal/cmd/bench -update", file)
	}
}

var (
	tableRow = regexp.MustCompile("(?m)^\\| `([^`]+)` \\|([^|]*)\\|.*$") // a name and what it is, before the figures
	rates    = regexp.MustCompile(`^([\d.]+) against ([\d.]+) ([^,]+)`)
)

func TestThePageHasTheRecordedFigures(t *testing.T) {
	rows := recorded(t)
	keepCurrent(t, "performance.md", tableRow.ReplaceAllStringFunc(string(must.Get(os.ReadFile(docs+"performance.md"))), func(line string) string {
		cells := tableRow.FindStringSubmatch(line)
		r, ok := rows[cells[1]]
		if !ok {
			t.Errorf("no row %s has been recorded", cells[1])
		}
		ours, baseline, llc := cost(r.Ours, r.Unit), cost(r.Baseline, r.Unit), ""
		if m := rates.FindStringSubmatch(r.Note); m != nil {
			ours, baseline = m[1]+" "+m[3], m[2]+" "+m[3]
		}
		if other, ok := rows[r.Name+"-llc"]; ok {
			llc = fmt.Sprintf(" %.2f |", other.Ratio)
		}
		return fmt.Sprintf("| `%s` |%s| %s | %s | %.2f |%s", r.Name, cells[2], ours, baseline, r.Ratio, llc)
	}))
}

// headlines are the bars of the chart: a row, its work, and its baseline.
var headlines = [][3]string{
	{"histogram", "Histogram of bytes", "CUB"}, {"sort", "Sort", "CUB"}, {"select", "Select", "CUB"}, {"scan", "Scan", "CUB"}, {"sum", "Sum", "CUB"},
	{"attention-128-causal", "Causal attention", "cuDNN"}, {"attention-128", "Attention", "cuDNN"},
	{"gemm-bf16", "Matrix product, bfloat16", "cuBLAS"}, {"sgemm", "Matrix product, float32", "cuBLAS"},
	{"go-matmul-checked", "Go source with its checks", "the builder"}, {"clang-ir", "IR from clang", "clang"}, {"triton-ir", "IR from Triton", "Triton"},
	{"graph", "Replaying a graph", "C"}, {"launch", "Launching a kernel", "C"},
}

func TestTheChartHasTheRecordedFigures(t *testing.T) {
	const left, unit, top, pitch = 340, 200, 52, 22 // unit is the length of a bar of ratio 1; left has room for wide fonts
	rows, bottom := recorded(t), top+pitch*len(headlines)
	var svg strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	line(`<svg xmlns="http://www.w3.org/2000/svg" width="790" height="%d" font-family="sans-serif" font-size="13" fill="#222">`, bottom+30)
	line(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	line(`<text x="12" y="26" font-size="15" font-weight="bold">Speed on an H200, as a ratio to the baseline in the same run</text>`)
	for i, h := range headlines {
		r, ok := rows[h[0]]
		if !ok {
			t.Errorf("no row %s has been recorded", h[0])
		}
		y := top + pitch*i
		line(`<text x="%d" y="%d" text-anchor="end">%s <tspan fill="#666">against %s</tspan></text>`, left-8, y+12, html.EscapeString(h[1]), h[2])
		line(`<rect x="%d" y="%d" width="%.0f" height="15" fill="#3b7bbf"/>`, left, y, r.Ratio*unit)
		line(`<text x="%.0f" y="%d">%.2f</text>`, left+max(r.Ratio, 1)*unit+6, y+12, r.Ratio)
	}
	line(`<path d="M%d %dV%d" stroke="#222" stroke-dasharray="3 3"/>`, left+unit, top-6, bottom)
	line(`<text x="%d" y="%d" text-anchor="middle">as fast as the baseline</text>`, left+unit, bottom+16)
	line(`</svg>`)
	keepCurrent(t, "speed.svg", svg.String())
}
