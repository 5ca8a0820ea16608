package runarg

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParse(t *testing.T) {
	u8, _ := elementType("u8")
	pair := Spec{form: bufferForm, elem: u8, n: 2, data: []byte{1, 2}}
	for text, want := range map[string]Spec{
		" u8[] = 1, 2 ":  pair,
		"u8[2]=1,2":      pair,
		"u8[]=":          {form: bufferForm, elem: u8},
		"u8[0x10]":       {form: bufferForm, elem: u8, n: 16},
		"u8[9]=7":        {form: bufferForm, elem: u8, n: 9, data: []byte{7}},
		"@a,{b}.npy":     {form: fileForm, text: "a,{b}.npy"},
		"{u8[]={1,2},3}": {form: listForm, members: []Spec{pair, {text: "3"}}},
		"{{},null}":      {form: listForm, members: []Spec{{form: listForm, members: []Spec{}}, {form: nullForm}}},
	} {
		got, err := Parse(text)
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(Spec{}, numberType{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", text, err, diff)
		}
	}
}

func TestParseRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a number", "1,2": "a buffer is written", "1/2": "not a number", "1e999999999": "not a number", "f32[3": "a buffer is written",
		"x.npy": "@x.npy", "@": "name a file", "[1,2]": "not an element type", "f32[]": "give the buffer a length",
		"f32[-1]": "not a length", "f32[2,3]": "not a length", "f64[0x1000000000000000]": "more than any device",
		"f32[3]=1,2": "2 values cannot fill 3", "f32[3]=": "0 values cannot fill 3", "f32[]=1,,2": "value 2",
		"i8[]=128": "-128 to 127", "u8[]=-1": "0 to 255", "bool[]=2": "0 to 1", "i32[]=1.5": "whole numbers", "i32[]=nan": "whole numbers",
		"f16[]=65520": "too large", "f64[]=1e309": "too large",
		"{1,2": "closing brace is missing", "{1}2": "follows the closing brace", "{1,}": "not a number", "{f32[]=1,2}": "f32[]={1,2,3}",
		strings.Repeat("{", 200) + strings.Repeat("}", 200): "nested",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}
