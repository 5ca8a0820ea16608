package tmpl_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

func TestNumbersCompareByValue(t *testing.T) {
	numbers := map[any]float64{
		json.Number("9.5"): 9.5, json.Number("10.5"): 10.5, json.Number("1e1"): 10, json.Number("-0.0"): 0, json.Number("0.1"): 0.1,
		10: 10, int8(-3): -3, uint(9): 9, 0.1: 0.1, float32(9.5): 9.5, math.NaN(): math.NaN(), math.Inf(1): math.Inf(1),
	}
	const text = "{{lt .A .B}} {{le .A .B}} {{eq .A .B}} {{ne .A .B}} {{ge .A .B}} {{gt .A .B}} {{not .A}} {{if and .A .B}}true{{else}}false{{end}}"
	for a, x := range numbers {
		for b, y := range numbers {
			want := fmt.Sprint(x < y, x <= y, x == y, x != y, x >= y, x > y, x == 0, x != 0 && y != 0)
			if got, err := render(text, map[string]any{"A": a, "B": b}); got != want || err != nil {
				t.Errorf("%#v and %#v: got %s, %v; want %s", a, b, got, err, want)
			}
		}
	}
}

type label struct{ text string }

func (l *label) String() string { return l.text }

var oddValues = map[string]any{
	"Two": json.Number("2.0"), "Zero": json.Number("0.0"), "Big": json.Number("18446744073709551615"), "Less": uint64(math.MaxUint64 - 1),
	"Null": nil, "Pointer": (*int)(nil), "Gaps": []any{1, nil}, "Nil": "<nil>", "Held": &struct{ L label }{label{"held"}},
}

func TestValuesKeepTheirMeaning(t *testing.T) {
	for text, want := range map[string]string{
		`{{if $z := .Zero}}{{else}}{{$z}}{{end}} {{or .Null .Zero}} {{or .Zero 2}} {{.Zero | not}}`: "0.0 0.0 2 true",
		`{{gt .Big .Less}} {{eq .Zero "0.0"}} {{lt "10" "9"}} {{eq 3 1 2 3}} {{eq true false}}`:     "true true true true false",
		`{{range .Two}}x{{end}} {{add .Two 1}} {{lit "i32" .Two}}`:                                  "xx 3 2",
		`{{printf "%.2f %d %s" .Zero .Big .Zero}}`:                                                  "0.00 18446744073709551615 0.0",
		`{{with .Null}}1{{else}}0{{end}}{{range .Null}}1{{end}} {{eq .Null nil}} {{eq .Null 1}}`:    "0 true false",
		`{{len (dict "N" .Null)}} {{eq .Pointer nil}} {{.Nil}} {{.Held.L}}`:                         "1 true <nil> held",
	} {
		if got, err := render(text, oddValues); got != want || err != nil {
			t.Errorf("%s\ngot  %q, %v\nwant %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		`{{.Null}}`: ".Null is null", `{{kernel "k" .Null}}`: ".Null is null", `{{$.Null | lit "i32"}}`: "$.Null is null",
		`{{printf "%v" .Pointer}}`: ".Pointer is null", `{{len .Null}}`: ".Null is null", `{{print .Gaps}}`: ".Gaps holds a null",
		`{{lt .Null 1}}`: "null cannot be compared with the number 1", `{{lt .Zero "1"}}`: `cannot be compared with the text "1"`,
		`{{range .Nil}}{{end}}`: "range cannot take .Nil", `{{eq 1 "1"}}`: "cannot be compared", `{{eq .Gaps .Gaps}}`: "cannot be compared",
	} {
		if got, err := render(text, oddValues); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %q, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestPercentInAName(t *testing.T) {
	for _, text := range []string{"\n{{.U}}", "\n{{tyep 1}}", `{{range 1}}{{.U}}{{end}}`} {
		diag := func(name string) string {
			template, err := tmpl.Parse(name, text)
			if err == nil {
				_, err = template.Module()
			}
			return strings.ReplaceAll(fmt.Sprint(err), name, "NAME")
		}
		if got, want := diag("a%d.tmpl"), diag("plain.tmpl"); got != want || !strings.HasPrefix(got, "NAME:") {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestIncludesFollowLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Succeed(t, os.CopyFS(".", fstest.MapFS{
		"lib/sub/main": {Data: []byte(`{{include "../part"}}`)}, "lib/part": {Data: []byte("right")}, "part": {Data: []byte("wrong")},
		"store/one": {Data: []byte(`{{include "own"}}`)}, "own": {Data: []byte("right")}, "climb": {Data: []byte(`{{include "short/../part"}}`)},
		"lib/sub/lost": {Data: []byte(`{{include "../own"}}`)},
	}))
	for link, target := range map[string]string{"short": "lib/sub", "store/main": "../lib/sub/main", "one": "store/one"} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	for _, parse := range []func(string) (*tmpl.Template, error){
		tmpl.ParseFile, func(name string) (*tmpl.Template, error) { return tmpl.ParseFS(os.DirFS("."), name) },
	} {
		for _, name := range []string{"lib/sub/main", "short/main", "store/main", "one", "climb"} {
			if got, err := must.Get(parse(name)).Render(nil); got != "right" || err != nil {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
		if _, err := parse("short/lost"); err == nil || !strings.Contains(err.Error(), "through a link to lib/sub/lost") {
			t.Error(err)
		}
	}
}
