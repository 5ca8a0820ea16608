package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(filepath.FromSlash(name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

var templateFiles = map[string]string{
	"k.ll.tmpl": "{{kernel \"k\" .T .N}}(ptr %p, i32 %n) {\n{{- range .N}}\n  {{include \"body.tmpl\" $}}\n{{- end}}\n  ret void\n}\n",
	"body.tmpl": "store {{type .T}} %n, ptr %p",
	"one.json":  "\ufeff{\"T\": \"int32\", \"N\": 1}\r\n",
	"many.json": `[{"T": "int32", "N": 1}, {"T": "uint32", "N": 2}]`,
	"bad.json":  "{\n\"T\": 'x'}",
	"cut.json":  "{\n\"T\": [\n",
	"void.json": " \r\n",
	"keys.json": "[{\"T\": {\"T\": \"T\", \"N\": [1e999]}, \"N\": 1},\n{\"N\": 1, \"T\": 1,\n\"T\": 2}]",
}

func TestTemplateData(t *testing.T) {
	writeFiles(t, templateFiles)
	for flags, want := range map[string]string{
		"--set T=int32 --set N=2":           "k_int32_2",
		"--set T=int32 --set N=2 --set N=4": "k_int32_2 k_int32_4",
		"--data one.json --set T=rune":      "k_rune_1",
		"--data many.json":                  "k_int32_1 k_uint32_2",
	} {
		status, stdout, stderr := gonvvm(append([]string{"ir", "k.ll.tmpl"}, strings.Fields(flags)...)...)
		var got []string
		for _, m := range regexp.MustCompile(`define void @(\w+)`).FindAllStringSubmatch(stdout, -1) {
			got = append(got, m[1])
		}
		if status != 0 || strings.Join(got, " ") != want {
			t.Errorf("%s: status %d, kernels %v\n%s", flags, status, got, stderr)
		}
	}
}

func TestTemplateErrors(t *testing.T) {
	writeFiles(t, templateFiles)
	for flags, want := range map[string]string{
		"--set T=float32 --set N=1": `body.tmpl:1:19: error: %n is i32, but is used as float [types]
  | store {{type .T}} %n, ptr %p
  |                   ^
  rendered: store float %n, ptr %p
  hint: correct the type, or convert the value
`,
		"--set T=int32":    "--set N=...",
		"--data bad.json":  "bad.json:2: the data is not JSON",
		"--data none.json": "none.json",
		"--data cut.json":  "cut.json:2: the data is not JSON: it is cut off",
		"--data void.json": "void.json is empty",
		"--data keys.json": `keys.json:3: the key "T" stands twice`,
	} {
		for _, command := range []string{"ir", "ptx", "verify"} {
			if status, _, stderr := gonvvm(append([]string{command, "k.ll.tmpl"}, strings.Fields(flags)...)...); status != exitFailure || !strings.Contains(stderr, want) {
				t.Errorf("%s %s: status %d\n%s", command, flags, status, stderr)
			}
		}
	}
	if status, _, stderr := gonvvm("ir", "k.ll.tmpl", "--set", "T"); status != exitUsage {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestSetValuesHaveTheMeaningThatTheySpell(t *testing.T) {
	for _, c := range []struct{ actions, flags, want string }{
		{"{{lt .A .B}} {{lt .A 10}} {{eq .B 10.5}}", "A=9.5 B=10.50", "true true true"},
		{"{{not .A}} {{not .B}} {{not .C}} {{not .D}} {{not .E}}", "A=0.0 B=00 C=-0 D=0x0 E=0.1", "true true true true false"},
		{"{{if .A}}on{{else}}{{.A}}{{end}} {{eq .A false}} {{eq .B true}} {{not .C}}", "A=False B=TRUE C=f", "False true true false"},
		{`{{.A}} {{len .A}} {{eq .B "off"}} {{index (dict "9.0" 1 .B 2) .C}}`, "A=007 B=off C=9.0", "007 3 true 1"},
		// Keys that are read without being named, or named without being read.
		{`{{range $k, $v := .}}{{$k}}{{end}}`, "A=1 B=2", "AB"},
		{`{{index . (print "A" 1)}}{{if 0}}{{.B}}{{index $ "C"}}{{end}}`, "A1=7 B=2 C=3", "7"},
	} {
		writeFiles(t, map[string]string{"k.ll.tmpl": `define ptx_kernel void @k() {
  call void asm sideeffect "// <` + c.actions + `>", ""()
  ret void
}`})
		want(t, "ir k.ll.tmpl --set "+strings.ReplaceAll(c.flags, " ", " --set "), 0, "<"+c.want+">")
	}
}

func TestDataMustBeUsedAndReadable(t *testing.T) {
	writeFiles(t, map[string]string{
		"k.ll": genInput, "fixed.ll.tmpl": genInput, "k.ll.tmpl": "; {{if .On}}{{end}}{{.On}}\n" + genInput,
		"on.json": `{"On": 1, "Spare": 2}`, "latin1.json": "{\n\"On\": \"caf\xe9\"}", "null.json": `{"On": null}`,
	})
	for _, command := range []string{"ir ", "ptx ", "build ", "verify ", "gen --package p ", "run --grid 1 --block 1 "} {
		want(t, command+"k.ll.tmpl --set On=1 --set Onn=1", exitFailure, `key "Onn" of --set; did you mean On\?`)
		want(t, command+"k.ll --data missing.json", exitFailure, "--data is for templates")
		want(t, command+"k.ll --set On=1", exitFailure, "--set is for templates")
	}
	want(t, "ir k.ll.tmpl --set On=no", exitFailure, `On is the text "no"`)
	want(t, "ir fixed.ll.tmpl --data on.json", exitFailure, "any key of --data")
	want(t, "ir k.ll.tmpl --data on.json --data null.json", exitUsage, "name one file")
	want(t, "ir k.ll.tmpl --data latin1.json", exitFailure, "latin1.json:2: the data is not UTF-8")
	want(t, "ir k.ll.tmpl --data null.json", exitFailure, "On is null")
	want(t, "verify k.ll fixed.ll.tmpl k.ll.tmpl --set On=1 --data on.json", 0, "^$")
}
