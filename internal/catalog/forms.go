package catalog

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
)

// forms is a table with the forms of an entry on its line, separated by tabs.
//
//go:embed forms.txt
var forms string

// Form is one overload of an entry, for some values of its constant operands.
type Form struct {
	// Overload holds the suffixes of the overloaded types, as in "i32.p1".
	Overload string
	// Constants holds the values of each constant operand.
	Constants []Values
	Targets   Set
	// Text is inline PTX, or empty if only a compiler that knows the call can
	// translate it. $0, $1, ... are the registers of the results and then of the
	// operands that are not constant, and $2:4 is short for "$2, $3, $4". #0, #1, ...
	// stand for the constant operands.
	Text string
	// Always is set if Text is to be used even for back ends that know the call,
	// because some know it on fewer targets or from a later version.
	Always bool
}

// Values are the numbers from First to Last, Step apart.
type Values struct{ First, Last, Step int64 }

// Has reports whether n is one of the values.
func (v Values) Has(n int64) bool { return v.First <= n && n <= v.Last && (n-v.First)%v.Step == 0 }

// String returns text such as "3", "0..7" or "24..256/8".
func (v Values) String() string {
	switch {
	case v.First == v.Last:
		return fmt.Sprint(v.First)
	case v.Step == 1:
		return fmt.Sprintf("%d..%d", v.First, v.Last)
	}
	return fmt.Sprintf("%d..%d/%d", v.First, v.Last, v.Step)
}

// ParseValues is the inverse of [Values.String].
func ParseValues(text string) Values {
	text, step, _ := strings.Cut(text, "/")
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	return Values{number(first), number(last), max(number(step), 1)}
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64) // the text is our own
	return n
}

// String returns the form as the table holds it: "overload(constants) targets text",
// with a "!" before the text if it is always used.
func (f Form) String() string {
	constants := make([]string, len(f.Constants))
	for i, v := range f.Constants {
		constants[i] = v.String()
	}
	if f.Always {
		f.Text = "!" + f.Text
	}
	return strings.TrimSpace(fmt.Sprintf("%s(%s) %s %s", f.Overload, strings.Join(constants, ","), f.Targets, f.Text))
}

// Forms returns all that compile and assemble of the entry with the given full
// name. It is empty if a [Note] replaces the entry, or nothing need be known of it.
func Forms(name string) []Form {
	line, ok := Find(forms, name)
	if !ok {
		return nil
	}
	var list []Form
	for text := range strings.SplitSeq(line, "\t") {
		key, text, _ := strings.Cut(text, ") ")
		overload, constants, _ := strings.Cut(key, "(")
		targets, text, _ := strings.Cut(text, " ")
		f := Form{Overload: overload, Targets: Set(targets)}
		f.Text, f.Always = strings.CutPrefix(text, "!")
		for values := range strings.FieldsFuncSeq(constants, func(r rune) bool { return r == ',' }) {
			f.Constants = append(f.Constants, ParseValues(values))
		}
		list = append(list, f)
	}
	return list
}

// PTX returns the text for the given values of the constant operands.
func (f Form) PTX(constants []int64) string {
	var out strings.Builder
	for text := f.Text; ; {
		at := strings.IndexAny(text, "$#")
		if at < 0 {
			return out.String() + text
		}
		rest := strings.TrimLeft(text[at+1:], "0123456789:")
		first, last, _ := strings.Cut(text[at+1:len(text)-len(rest)], ":")
		if out.WriteString(text[:at]); text[at] == '#' {
			fmt.Fprint(&out, constants[number(first)])
		} else {
			out.WriteString("$" + first)
			for n := number(first) + 1; n <= number(last); n++ {
				fmt.Fprintf(&out, ", $%d", n)
			}
		}
		text = rest
	}
}
