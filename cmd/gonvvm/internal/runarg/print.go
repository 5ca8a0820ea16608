package runarg

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/pkg/errors"
)

// How many elements from each end of a long buffer the short form shows.
const head, tail = 12, 4

// WriteJSON writes a number as one, and a buffer or list as an array. NaN and the
// infinities are strings. The caller learns of a failed write from Flush.
func (v Value) WriteJSON(w *bufio.Writer) error {
	switch v.form {
	case numberForm:
		fmt.Fprint(w, quoteSpecial(v.text))
	case bufferForm:
		fmt.Fprint(w, "[")
		defer fmt.Fprint(w, "]")
		return v.buffer.write(w, 0, v.buffer.n, ",", quoteSpecial)
	case listForm:
		return v.writeMembers(w, "[", ",", "]", Value.WriteJSON)
	default:
		fmt.Fprint(w, "null")
	}
	return nil
}

// WriteShort writes one line, without its end, that leaves out the middle of a long buffer.
func (v Value) WriteShort(w *bufio.Writer) error {
	switch v.form {
	case numberForm:
		fmt.Fprint(w, v.text)
	case bufferForm:
		return v.buffer.writeShort(w)
	case listForm:
		return v.writeMembers(w, "{", ", ", "}", Value.WriteShort)
	default:
		fmt.Fprint(w, "null")
	}
	return nil
}

func (v Value) writeMembers(w *bufio.Writer, opening, separator, closing string, write func(Value, *bufio.Writer) error) error {
	fmt.Fprint(w, opening)
	for i, member := range v.members {
		if i > 0 {
			fmt.Fprint(w, separator)
		}
		if err := write(member, w); err != nil {
			return err
		}
	}
	fmt.Fprint(w, closing)
	return nil
}

func (b buffer) writeShort(w *bufio.Writer) error {
	plain := func(text string) string { return text }
	fmt.Fprintf(w, "%s[%d] [", b.elem.name, b.n)
	defer fmt.Fprint(w, "]")
	if b.n <= 2*(head+tail) {
		return b.write(w, 0, b.n, " ", plain)
	}
	if err := b.write(w, 0, head, " ", plain); err != nil {
		return err
	}
	fmt.Fprint(w, " ... ")
	return b.write(w, b.n-tail, b.n, " ", plain)
}

// write downloads and writes elements lo to hi-1.
func (b buffer) write(w *bufio.Writer, lo, hi int, separator string, spell func(string) string) error {
	before := ""
	for ; lo < hi; lo += chunk {
		view := b.view(lo, min(lo+chunk, hi))
		data := make([]byte, view.Len())
		if err := view.CopyTo(untyped(data)); err != nil {
			return err
		}
		for element := range slices.Chunk(data, b.elem.size()) {
			if _, err := w.WriteString(before + spell(b.elem.text(element))); err != nil {
				return errors.WithStack(err)
			}
			before = separator
		}
	}
	return nil
}

func quoteSpecial(text string) string {
	if last := text[len(text)-1]; last < '0' || last > '9' {
		return `"` + text + `"`
	}
	return text
}
