package cformat

import (
	"math"
	"os/exec"
	"strconv"
	"testing"
)

// The answers come from printf(1), which hands its verbs to the C library.
func TestAppendPrintsAsC(t *testing.T) {
	if _, err := exec.LookPath("printf"); err != nil {
		t.Skip("there is no printf on PATH")
	}
	var format string
	var args []string
	var values []uint64
	for _, flags := range []string{"", "8", "-8", "08", "+", " ", ".0", ".3", "+12.4", "#"} {
		for _, n := range []int64{0, 7, -1234567890123} {
			for _, letter := range "dxXou" {
				if flags != "#" || letter != 'd' && letter != 'u' {
					format, args, values = format+"%"+flags+"ll"+string(letter)+"|", append(args, strconv.FormatInt(n, 10)), append(values, uint64(n))
				}
			}
		}
		for _, x := range []float64{0, -2.5, 100000, 1234567, 0x1p-20, 0x1p80, math.Inf(1), math.NaN()} {
			for _, letter := range "feEgG" {
				format, args, values = format+"%"+flags+string(letter)+"%%", append(args, strconv.FormatFloat(x, 'x', -1, 64)), append(values, math.Float64bits(x))
			}
		}
		format += "\n"
	}
	command := exec.CommandContext(t.Context(), "printf", append([]string{format}, args...)...)
	command.Env = []string{"LC_ALL=C"}
	want, err := command.Output()
	verbs, bad := Arguments(format)
	if err != nil || bad != nil {
		t.Fatal(err, bad)
	}
	if got := Append(nil, format, verbs, values, nil); string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
