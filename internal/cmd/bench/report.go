package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
)

func report(w io.Writer, rows []measure.Row, asJSON bool) error {
	if asJSON {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(rows)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "name\tours\tbaseline\tratio\t")
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.3f\t%s\n", r.Name, cost(r.Ours, r.Unit), cost(r.Baseline, r.Unit), r.Ratio, r.Note)
	}
	return table.Flush()
}

func cost(x float64, unit string) string {
	switch {
	case unit != "":
		return fmt.Sprintf("%.4g %s", x, unit)
	case x < 1e-3:
		return fmt.Sprintf("%.4g µs", x*1e6)
	case x < 1:
		return fmt.Sprintf("%.4g ms", x*1e3)
	}
	return fmt.Sprintf("%.4g s", x)
}
