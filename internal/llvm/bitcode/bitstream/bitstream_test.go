package bitstream

import (
	"fmt"
	"strings"
	"testing"
)

// inOrder spells the bits as they are read: the lowest of each byte first.
func inOrder(stream []byte) string {
	var s strings.Builder
	for i := range 8 * len(stream) {
		fmt.Fprint(&s, stream[i/8]>>(i%8)&1)
	}
	return s.String()
}

// The bits are worked out from the description of the format, with a space between fields.
func TestRecords(t *testing.T) {
	block := &Block{Abbrevs: []Abbrev{
		{Code: 1, Fields: []Field{Fixed(3), VBR(4)}},
		{Code: 2, Rest: Char6()},
		{Code: 3, Rest: Blob()},
	}}
	for _, c := range []struct {
		name     string
		code     uint64
		operands []uint64
		text     string
		want     string
	}{
		{"abbreviated", 1, []uint64{6, 27}, "", "001 011 1101 1100"},
		{"too large for its field", 1, []uint64{8, 0}, "", "110 100000 010000 000100 000000"},
		{"too few operands", 1, []uint64{1}, "", "110 100000 100000 100000"},
		{"too many operands", 1, []uint64{1, 1}, "\x01", "110 100000 110000 100000 100000 100000"},
		{"64 bits", 9, []uint64{1 << 63}, "", "110 100100 100000" + strings.Repeat(" 000001", 12) + " 000100"},
		{"char6", 2, []uint64{'b'}, "Z_", "101 110000 100000 110011 111111"},
		{"no char6", 2, nil, "-", "110 010000 100000 101101 100000"},
		{"blob", 3, nil, "\x03", "011 100000 " + strings.Repeat("0", 23) + " 11000000"},
	} {
		w := Within(block)
		w.Text(c.code, c.operands, c.text)
		want := strings.ReplaceAll(c.want, " ", "")
		if got, want := inOrder(w.Bytes()), want+strings.Repeat("0", -len(want)&31); got != want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, want)
		}
	}
}
