package bitstream

// Abbrev is a short form for the records of one code.
type Abbrev struct {
	Code   uint64
	Fields []Field // one for each of the first operands
	Rest   Field   // for any number of further ones; zero if there are none
}

// Field says how an operand is written.
type Field struct {
	encoding encoding
	width    uint
}

// encoding has the values that stand in the stream.
type encoding uint8

const (
	fixed encoding = iota + 1
	vbr
	array
	char6
	blob
)

// Fixed is a field of 1 to 32 bits.
func Fixed(width uint) Field { return Field{fixed, width} }

// VBR is a field of as many chunks, of 2 to 32 bits, as the operand needs.
func VBR(width uint) Field { return Field{vbr, width} }

// Char6 is a field for a letter, a digit, '.' or '_'.
func Char6() Field { return Field{char6, 6} }

// Blob can be the Rest of an abbreviation: the text of a record, as aligned bytes.
func Blob() Field { return Field{encoding: blob} }

// char6Codes holds the code of each character plus one, and zero for those that have none.
var char6Codes = func() (codes [256]uint8) {
	for i, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._" {
		codes[c] = uint8(i + 1)
	}
	return codes
}()

// Record writes a record in the current block.
func (w *Writer) Record(code uint64, operands ...uint64) { w.Text(code, operands, "") }

// Text writes a record whose last operands are the bytes of text.
func (w *Writer) Text(code uint64, operands []uint64, text string) {
	for i := range w.abbrevs {
		if a := &w.abbrevs[i]; a.Code == code && a.fits(operands, text) {
			w.fixed(uint64(firstAbbrev+i), w.width)
			w.abbreviated(a, operands, text)
			return
		}
	}
	w.fixed(unabbreviated, w.width)
	w.vbr(code, 6)
	w.list(VBR(6), operands, text)
}

func (a *Abbrev) fits(operands []uint64, text string) bool {
	rest := len(operands) - len(a.Fields)
	if rest < 0 || a.Rest == (Field{}) && rest+len(text) > 0 || a.Rest == Blob() && rest > 0 {
		return false
	}
	for i, f := range a.Fields {
		if !f.holds(operands[i]) {
			return false
		}
	}
	for _, x := range operands[len(a.Fields):] {
		if !a.Rest.holds(x) {
			return false
		}
	}
	if a.Rest.encoding == char6 {
		return isChar6(text)
	}
	for i := range len(text) {
		if !a.Rest.holds(uint64(text[i])) {
			return false
		}
	}
	return true
}

func isChar6(text string) bool {
	for i := range len(text) {
		if char6Codes[text[i]] == 0 {
			return false
		}
	}
	return true
}

func (f Field) holds(x uint64) bool {
	switch f.encoding {
	case fixed:
		return x>>f.width == 0
	case char6:
		return x < uint64(len(char6Codes)) && char6Codes[x] != 0
	}
	return true
}

func (w *Writer) abbreviated(a *Abbrev, operands []uint64, text string) {
	for i, f := range a.Fields {
		w.field(f, operands[i])
	}
	switch a.Rest {
	case Field{}:
	case Blob():
		w.vbr(uint64(len(text)), 6)
		w.align()
		w.out = append(w.out, text...)
		w.out = append(w.out, make([]byte, -len(text)&3)...)
	default:
		w.list(a.Rest, operands[len(a.Fields):], text)
	}
}

// list writes the operands and the text, after their number.
func (w *Writer) list(f Field, operands []uint64, text string) {
	w.vbr(uint64(len(operands)+len(text)), 6)
	for _, x := range operands {
		w.field(f, x)
	}
	for f.encoding == char6 && text != "" { // names are much of a module, so they go five at a time
		n, chunk := min(len(text), 5), uint64(0)
		for i := n - 1; i >= 0; i-- {
			chunk = chunk<<6 | uint64(char6Codes[text[i]]-1)
		}
		w.fixed(chunk, uint(6*n))
		text = text[n:]
	}
	for i := range len(text) {
		w.field(f, uint64(text[i]))
	}
}

func (w *Writer) field(f Field, x uint64) {
	switch f.encoding {
	case vbr:
		w.vbr(x, f.width)
	case char6:
		w.fixed(uint64(char6Codes[x]-1), f.width)
	default:
		w.fixed(x, f.width)
	}
}

func (w *Writer) define(abbrevs []Abbrev) {
	for _, a := range abbrevs {
		fields := a.Fields[:len(a.Fields):len(a.Fields)]
		switch a.Rest {
		case Field{}:
		case Blob():
			fields = append(fields, a.Rest)
		default:
			fields = append(fields, Field{encoding: array}, a.Rest)
		}
		w.fixed(defineAbbrev, w.width)
		w.vbr(uint64(1+len(fields)), 5)
		w.fixed(1, 1) // the code is a literal
		w.vbr(a.Code, 8)
		for _, f := range fields {
			w.fixed(0, 1)
			if w.fixed(uint64(f.encoding), 3); f.encoding <= vbr {
				w.vbr(uint64(f.width), 5)
			}
		}
	}
}
