package main

import (
	"bufio"
	"encoding/json"
	"fmt"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device/sim"
)

// writeProfile writes the worst lines. The caller learns of a failed write from Flush.
func writeProfile(w *bufio.Writer, lines []sim.Line) {
	const most = 20
	fmt.Fprintln(w, "\nsectors/request  bank conflicts  active lanes  line")
	for _, l := range lines[:min(len(lines), most)] {
		fmt.Fprintf(w, "%15.1f  %14.1f  %11.0f%%  %v\n", l.SectorsPerRequest, l.BankConflicts, 100*l.ActiveLanes, l.Pos)
	}
	if len(lines) > most {
		fmt.Fprintf(w, "and %d more lines, which --json lists\n", len(lines)-most)
	}
}

func profileJSON(lines []sim.Line) ([]byte, error) {
	type line struct {
		File      string  `json:"file"`
		Line      int     `json:"line"`
		Sectors   float64 `json:"sectors_per_request"`
		Conflicts float64 `json:"bank_conflicts"`
		Lanes     float64 `json:"active_lanes"`
	}
	list := make([]line, len(lines))
	for i, l := range lines {
		list[i] = line{l.Pos.File, l.Pos.Line, l.SectorsPerRequest, l.BankConflicts, l.ActiveLanes}
	}
	data, err := json.Marshal(list)
	return data, errors.WithStack(err)
}
