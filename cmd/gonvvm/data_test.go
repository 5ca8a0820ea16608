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

func TestTemplateFaults(t *testing.T) {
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
