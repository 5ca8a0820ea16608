package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog"
)

// forms returns the forms of e. Probes that differ only in a constant which is
// merely printed, or not used at all, become one.
func (e *entry) forms() []catalog.Form {
	var list []catalog.Form
	for _, p := range e.usable() {
		f := catalog.Form{Overload: p.suffixes, Targets: p.targets, Always: e.late}
		if p.portable {
			f.Text, _ = p.inline()
		}
		for _, n := range p.constants {
			f.Constants = append(f.Constants, catalog.Values{First: n, Last: n, Step: 1})
		}
		list = append(list, f)
	}
	for k := range e.tried {
		list = merge(list, k, e.tried[k])
	}
	for i := range list {
		list[i].Text = abbreviate(list[i].Text)
	}
	return list
}

// merge joins the forms that differ only in constant k, for which the given values were tried.
func merge(list []catalog.Form, k int, tried []int64) (merged []catalog.Form) {
	complete := !slices.Equal(tried, samples[:min(len(tried), len(samples))]) // all that LLVM allows were tried
	open := map[string]int{}                                                  // the latest form of each group
	for _, f := range list {
		n, key := f.Constants[k].First, f
		key.Text, key.Constants = "", slices.Delete(slices.Clone(f.Constants), k, k+1)
		if i, ok := open[key.String()]; ok {
			values := merged[i].Constants[k]
			step := int64(1)
			if complete {
				step = n - values.Last
			}
			adjacent := complete && (values.First == values.Last || step == values.Step) || !complete && tried[slices.Index(tried, n)-1] == values.Last
			if text, ok := generalise(merged[i].Text, f.Text, k, values, n); ok && adjacent {
				merged[i].Text, merged[i].Constants[k] = text, catalog.Values{First: values.First, Last: n, Step: step}
				continue
			}
		}
		open[key.String()], merged = len(merged), append(merged, f)
	}
	return merged
}

var token = regexp.MustCompile(`[\w.:$%#]+|.`)

// generalise returns text that is both a, for some values of constant k, and b, for n.
func generalise(a, b string, k int, values catalog.Values, n int64) (string, bool) {
	as, bs, hole := token.FindAllString(a, -1), token.FindAllString(b, -1), fmt.Sprint("#", k)
	if len(as) != len(bs) {
		return "", false
	}
	is := func(word string, n int64) bool {
		v, err := strconv.ParseInt(strings.TrimSuffix(word, "U"), 0, 64)
		return err == nil && v == n
	}
	for i := range as {
		switch {
		case as[i] == bs[i]:
		case is(bs[i], n) && (as[i] == hole || values.First == values.Last && is(as[i], values.First)):
			as[i] = hole
		default:
			return "", false
		}
	}
	return strings.Join(as, ""), true
}

var registerList = regexp.MustCompile(`\$\d+(, \$\d+)+`)

// abbreviate writes runs of registers as $first:last.
func abbreviate(text string) string {
	return registerList.ReplaceAllStringFunc(text, func(list string) string {
		var runs []string
		for names := strings.Split(list, ", "); len(names) > 0; {
			first, _ := strconv.Atoi(names[0][1:])
			n := 1
			for n < len(names) && names[n] == fmt.Sprint("$", first+n) {
				n++
			}
			if runs = append(runs, names[0]); n > 1 {
				runs[len(runs)-1] += fmt.Sprint(":", first+n-1)
			}
			names = names[n:]
		}
		return strings.Join(runs, ", ")
	})
}
